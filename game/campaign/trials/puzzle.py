"""What every kind of trial is made of: a row of settings, the moves that change one, and what grows from them."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from game.base.seeds import stream
from game.engine.level import Level
from game.engine.world import Buttons
from game.prover.proof import prove

WIDTH, HEIGHT = 40, 23
"""One screen, in tiles."""
BRAMBLES = 17
"""The row at the bottom of the chasm."""
Settings = tuple[int, ...]
UNSET = -1


class Move(NamedTuple):
    slot: int
    choice: int


@dataclass(frozen=True, eq=False)
class Growth:
    level: Level
    fault: str = ""
    """Why it is not ready to be crossed, in the player's words."""

    @cached_property
    def route(self) -> Buttons | None:
        """The bot's crossing by forgiving moves. Nobody is let onto a growth that has none."""
        return None if self.fault else prove(self.level, try_harder=False).replay


class Puzzle[Grown: Growth](ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    gist: ClassVar[str]
    is_a_run = False
    """Whether the crossing is all of the skill."""
    line: str
    """All that the player is told."""
    arena: Level
    """The ground before anything grows."""
    start: Settings
    answer: Settings

    def __init__(self, seed: int, depth: int) -> None:
        self.seed, self.depth = seed, depth
        for attempt in itertools.count():
            if self._invent(stream(seed, "trial", self.name, depth, attempt)):
                if self.grow(self.answer).route is not None and self._is_fair():
                    return

    @abstractmethod
    def _invent(self, rng: np.random.Generator) -> bool:
        """Set the arena, the start and the answer. Returns whether they are worth checking."""

    def _is_fair(self) -> bool:
        """Whether the answer is hard enough to come upon by chance."""
        return True

    @abstractmethod
    def grow(self, settings: Settings) -> Grown: ...

    @abstractmethod
    def choices(self, slot: int) -> Sequence[int]: ...

    def why_not(self, settings: Settings, move: Move) -> str:
        """The rule that forbids one of the choices just now, if any does."""
        return ""

    def nudged(self, settings: Settings, slot: int, way: int) -> Move | None:
        """What up (1) and down (-1) do."""
        return None

    def pressed(self, settings: Settings, slot: int) -> Move | None:
        """What choosing a slot does."""
        return None

    def after_crossing(self, settings: Settings) -> Settings | None:
        """The settings of a further crossing, if there is one."""
        return None

    def hint(self, settings: Settings) -> Move | None:
        """A move toward the answer. Followed from anywhere, these end at it."""
        wanted = (Move(slot, choice) for slot, choice in enumerate(self.answer) if choice != settings[slot])
        return next((move for move in wanted if not self.why_not(settings, move)), None)


def moved(settings: Settings, move: Move) -> Settings:
    return *settings[: move.slot], move.choice, *settings[move.slot + 1 :]
