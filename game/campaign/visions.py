"""Visions, after Sliding Doors: one look down each door. Near is certain but vague, and far is sharp but one of many.

A level follows from the route and the doors alone, and a tale's lines from the doors, so nothing can make one false.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.analysis.character import character
from game.base.errors import BadInput, Unmet
from game.base.seeds import derive
from game.campaign.descents import Expedition
from game.campaign.doors import code_of
from game.campaign.journey import Descent, Door, Look, Route
from game.campaign.orders import Character, Order, ways_on
from game.campaign.tales.tale import Line, Passage
from game.campaign.tales.wording import words_of
from game.engine.level import Level

SMUDGE = "·"
GLIMPSED = 2
"""Words of a line that the vaguest vision shows."""


@dataclass(frozen=True)
class Vision:
    doors: tuple[Door, ...]
    """From the landing where it was seen."""
    turns: tuple[int, ...]
    """Each door's place on its landing, from the left."""
    level: Level
    event: Line | None
    """Of the tale, on the way into that level."""
    ending: Line | None
    """Of the tale, if that level is the last."""
    futures: int
    """It is one of so many that lie this far behind its first door."""
    clarity: float
    """From 0, for the next level, to 1 for the last."""

    @property
    def way(self) -> tuple[str, ...]:
        """Its doors, as commands name them."""
        return tuple(map(code_of, self.doors))

    def legible(self, line: Line) -> tuple[tuple[str, bool], ...]:
        """Each word, and whether it can be made out. Small words clear last."""
        words = line.words.split()
        order = sorted(range(len(words)), key=lambda n: (not words_of(words[n]), derive(line.words, n)))
        shown = order[: max(GLIMPSED, math.ceil(self.clarity * len(words)))]
        return tuple((word, n in shown) for n, word in enumerate(words))

    def seen(self, line: Line | None) -> str:
        """As plain text, with a dot for each letter that is lost."""
        return " ".join(word if clear else SMUDGE * len(word) for word, clear in self.legible(line)) if line else ""


@dataclass(frozen=True)
class Outlook:
    """All that can be seen from one landing. It is a copy, so a worker may use it while play goes on."""

    route: Route
    taken: tuple[Door, ...]
    behind: tuple[Character, ...]
    passage: Passage

    @property
    def farthest(self) -> int:
        return len(self.route.places) - 1 - len(self.taken)

    def vision(self, door: Door, reach: int, grow: Callable[[Order], Level] = Order.grow) -> Vision:
        """Grow the levels on the way, in turn. Beyond the first door, the route's seed picks which future is shown."""
        if reach not in range(1, self.farthest + 1):
            raise BadInput(f"a vision from here reaches 1 to {self.farthest} levels ahead, not {reach!r}")
        taken, behind, passage, futures = self.taken, self.behind, self.passage, 1
        turns: tuple[int, ...] = ()
        for step in range(reach):
            doors = list(ways := ways_on(self.route, taken, behind))
            if step:
                door = doors[derive(self.route.seed, "vision", len(self.taken), repr(taken)) % len(doors)]
                futures *= len(doors)
            elif door not in ways:
                raise Unmet("There is no such door here")
            turns += (doors.index(door),)
            level, passage = grow(ways[door]), passage.through(turns[-1])
            taken, behind = (*taken, door), (*behind, character(level))
        # From near, the first line can be read at the door anyway.
        lines = passage.lines[reach == 1 :] or passage.lines
        event = max(lines, key=lambda line: bool(line.fortunes), default=None)
        ending = passage.through(0).lines[-1:] if reach == self.farthest else ()
        clarity = (reach - 1) / max(self.farthest - 1, 1)
        return Vision(taken[len(self.taken) :], turns, level, event, next(iter(ending), None), futures, clarity)


def outlook(trip: Expedition) -> Outlook:
    descent = trip.descent
    behind = tuple(leg.character for leg in descent.legs)
    return Outlook(trip.route, descent.doors, behind, descent.tale.here if descent.tale else Passage())


def reach_of(descent: Descent, door: Door) -> int | None:
    """How far the player has looked down a door of this landing, if at all."""
    looks = (look for look in descent.looks if look.landing == len(descent.doors) and look.doors[:1] == (door,))
    return next((len(look.doors) for look in looks), None)


def behold(trip: Expedition, vision: Vision) -> None:
    """Spend the door's one look. It is saved before anything is shown, so that reloading gives no other."""
    if (spent := reach_of(trip.descent, vision.doors[0])) is None:
        trip.descent.looks += (Look(trip.depth, vision.doors),)
        trip.suspend()
    elif spent != len(vision.doors):
        raise Unmet("You have had your one look down that door")


def ways_foreseen(descent: Descent) -> list[Sequence[Door]]:
    """For each far vision that can still come true, the doors that are left: none, if this is its level."""
    since = [(descent.doors[look.landing :], look.doors) for look in descent.looks if len(look.doors) > 1]
    return [doors[len(taken) :] for taken, doors in since if doors[: len(taken)] == taken]
