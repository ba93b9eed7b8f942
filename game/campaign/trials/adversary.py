"""Adversary: the player draws a way, and the Sprout tries to copy it. It learns how often, and never in what order."""

import numpy as np

from game.campaign.trials.bridge import LEVEL, PLACES, STEPS, Bridge, bent, scattered
from game.campaign.trials.chasm import Leaf
from game.campaign.trials.puzzle import Move, Settings
from game.learning.urn import Numbers, deal, tally

LANTERNS, COPIES_ALLOWED = (5, 5, 3), (2, 0, 0)
"""By depth."""
WAYS_TRIED = 64


class Adversary(Bridge):
    """A setting is the player's own step at one place. What is crossed is the Sprout's answer."""

    name, title, drops = "adversary", "Copycat", (4, 4, 5)
    gist = "Draw a way that it cannot copy"

    @property
    def copies_allowed(self) -> int:
        return COPIES_ALLOWED[self.depth]

    def choices(self, slot: int) -> range:
        return STEPS

    def nudged(self, settings: Settings, slot: int, way: int) -> Move:
        return Move(slot, bent(settings[slot], way))

    def counts(self, settings: Numbers) -> Numbers:
        return tally(self.lanterns, settings, (LANTERNS[self.depth], len(STEPS)))

    def steps(self, settings: Numbers) -> Numbers:
        return deal(self.counts(settings), self.lanterns)

    def _fault(self, settings: Numbers, steps: Numbers, leaves: list[Leaf]) -> str:
        if (copied := int((steps == settings).sum())) > self.copies_allowed:
            return "Easy! I copied every step" if copied == PLACES else f"Ha! I copied {copied} of them"
        return "But your way misses the dew!" if not self.gathers(settings) else self._why_stopped(steps, leaves)

    def _invent(self, rng: np.random.Generator) -> bool:
        most = f"at most {self.copies_allowed}" if self.copies_allowed else "none"
        self.line = f"Draw a way through the dew, so that it copies {most} of your steps. It is bad at order."
        self.lanterns, ways = scattered(LANTERNS[self.depth], rng), rng.integers(len(STEPS), size=(WAYS_TRIED, PLACES))
        copies = self.steps(ways)
        best = (copies == ways).sum(-1).argmin()
        self.start, self.answer = (LEVEL,) * PLACES, tuple(ways[best].tolist())
        return (copies == ways)[best].sum() <= self.copies_allowed and self._mark_out(ways[best], rng, copies[best])
