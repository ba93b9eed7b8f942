"""The Sprout's one trick. It crosses the chasm in ten steps, laying a leaf at each, and takes each from its beads."""

import math
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.campaign.trials.chasm import HIGHEST, NEAR_EDGE, Leaf, banks, with_leaves
from game.campaign.trials.puzzle import Growth, Puzzle, Settings
from game.engine.level import Level, layers
from game.learning.urn import UNKNOWN, Numbers
from game.prover.perches import Flags

PLACES, PITCH = 10, 3
STEPS = range(5)
"""From two tiles up to two down."""
LEVEL = 2
LOST = -99
"""The height of every place after a step that was not taken."""
LEAST_SWEEP = 3
"""A way that keeps within fewer tiles of height is dull."""


def column_of(place: int) -> int:
    return NEAR_EDGE + 1 + PITCH * place


def bent(step: int, way: int) -> int:
    return min(max(step - way, STEPS[0]), STEPS[-1])


def scattered(lanterns: int, rng: np.random.Generator) -> Numbers:
    """A lantern for each place, about as many of each, numbered in the order that they are met."""
    shuffled = rng.permutation(np.arange(PLACES) % lanterns).tolist()
    return np.array([list(dict.fromkeys(shuffled)).index(each) for each in shuffled])


@dataclass(frozen=True, eq=False)
class Span(Growth):
    steps: list[int] = field(default_factory=list)
    leaves: list[Leaf] = field(default_factory=list)
    """As far as it got."""
    counts: Numbers = field(default_factory=lambda: np.zeros((0, len(STEPS)), np.int64))
    """What it has learned, by cue and step."""


class Bridge(Puzzle[Span]):
    drops: ClassVar[tuple[int, ...]]
    """By depth, how many dewdrops mark the way."""
    lanterns: Numbers
    """The cue at each place."""
    near: int
    dew: dict[int, int]
    """Heights, by place."""

    @abstractmethod
    def steps(self, settings: Numbers) -> Numbers:
        """The step taken at each place, for one row of settings or a stack of them."""

    @abstractmethod
    def counts(self, settings: Numbers) -> Numbers: ...

    def grow(self, settings: Settings) -> Span:
        steps = self.steps(row := np.array(settings))
        leaves = self.leaves(steps)
        level = Level(*layers(with_leaves(self.arena, leaves)))
        return Span(level, self._fault(row, steps, leaves), steps.tolist(), leaves, self.counts(row))

    def heights(self, steps: Numbers) -> Numbers:
        heights = self.near + (LEVEL - steps).cumsum(-1)
        astray = (steps == UNKNOWN) | (heights < 0) | (heights > HIGHEST)
        return np.where(astray.cumsum(-1) > 0, LOST, heights)

    def leaves(self, steps: Numbers) -> list[Leaf]:
        heights = self.heights(steps).tolist()
        return [Leaf(column_of(place), height) for place, height in enumerate(heights) if height != LOST]

    def gathers(self, steps: Numbers) -> Flags:
        """Whether a way passes through every dewdrop."""
        return np.asarray((self.heights(steps)[..., list(self.dew)] == list(self.dew.values())).all(-1))

    def missed(self, leaves: list[Leaf]) -> list[int]:
        """The places whose dew is left hanging."""
        return [at for at, height in self.dew.items() if at >= len(leaves) or leaves[at].height != height]

    def _fault(self, settings: Numbers, steps: Numbers, leaves: list[Leaf]) -> str:
        missed = self.missed(leaves)
        if missed and missed[0] < len(leaves):
            return (
                "Too high for this drop" if leaves[missed[0]].height > self.dew[missed[0]] else "Too low for this drop"
            )
        return self._why_stopped(steps, leaves)

    def _why_stopped(self, steps: Numbers, leaves: list[Leaf]) -> str:
        if len(leaves) == PLACES:
            return ""
        if (step := steps[len(leaves)]) == UNKNOWN:
            return "What do I do at this lantern?"
        return "I’d bump the roof!" if step < LEVEL else "Not into the brambles!"

    def _dew_places(self) -> Iterable[int]:
        """Evenly spread, with one at the last."""
        drops = self.drops[self.depth]
        return (math.ceil(PLACES * (drop + 1) / drops) - 1 for drop in range(drops))

    def _mark_out(self, steps: Numbers, rng: np.random.Generator, *others: Numbers) -> bool:
        """Set the banks and the dew along this way, leaving room for the others. Returns whether they fit."""
        rises = np.append(0, (LEVEL - np.stack([steps, *others])).cumsum(-1))
        if (steps == UNKNOWN).any() or not LEAST_SWEEP <= np.ptp(rises) <= HIGHEST:
            return False
        self.near = int(rng.integers(-rises.min(), HIGHEST - rises.max() + 1))
        heights = self.heights(steps).tolist()
        self.dew = {place: heights[place] for place in self._dew_places()}
        self.arena = banks(self.near, heights[-1], rng)
        return True
