"""What a save holds of a tale: every line that may yet be told, so that no telling is needed to go on."""

from typing import Literal

import msgspec

from game.flowers.genome import Flower

Fortune = Literal["hurt", "pay", "mend", "gain", "seed", "light", "hurry"]


class Line(msgspec.Struct, frozen=True, omit_defaults=True):
    words: str
    fortunes: tuple[Fortune, ...] = ()


Lines = tuple[Line, ...]


class Passage(msgspec.Struct, frozen=True, omit_defaults=True):
    """What one door tells. Its first line is read at the door, and the rest beyond it."""

    lines: Lines = ()
    onward: tuple[Passage, ...] = ()
    """For the doors of the next landing or, after the last, the ending alone."""

    def through(self, door: int) -> Passage:
        """Doors count from the left. With more doors than choices, some tell the same."""
        return self.onward[door % len(self.onward)] if self.onward else Passage()


class Tale(msgspec.Struct):
    title: str
    farewell: str
    here: Passage
    """The opening, or the passage of the last door taken."""
    earlier: tuple[Lines, ...] = ()
    seeds: tuple[Flower, ...] = ()
    """Those that it has given."""

    @property
    def told(self) -> tuple[Lines, ...]:
        """On the way into each level."""
        return *self.earlier, self.here.lines

    def closing(self, at_the_bottom: bool) -> Lines:
        return self.here.through(0).lines if at_the_bottom else (Line(self.farewell),)


def fortunes_in(lines: Lines) -> list[Fortune]:
    return [fortune for line in lines for fortune in line.fortunes]
