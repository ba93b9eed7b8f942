"""Trainee: the player picks the examples. No clean set covers every lantern, so a bad habit has to be outvoted."""

import numpy as np

from game.campaign.trials.bridge import STEPS, Bridge, scattered
from game.campaign.trials.puzzle import Move, Settings
from game.learning.urn import Numbers, deal, tally

LANTERNS, CARDS, NEEDED = 5, 10, 4
STEPS_ON_A_CARD, FLAWS = (2, 2, 3), (1, 1, 2)
"""By depth."""
DECOYS_TRIED = 60


class Trainee(Bridge):
    """A setting says whether one example is shown."""

    name, title, drops = "trainee", "Show and tell", (10, 7, 7)
    gist = "Pick the examples that it learns from"
    line = "Pick examples that teach it to gather the dew. A bad habit can be outvoted."
    cards: Numbers
    """By card, then step: a lantern, and the step taken at it."""

    def choices(self, slot: int) -> range:
        return range(2)

    def pressed(self, settings: Settings, slot: int) -> Move:
        return Move(slot, 1 - settings[slot])

    def nudged(self, settings: Settings, slot: int, way: int) -> Move:
        return Move(slot, int(way > 0))

    def counts(self, settings: Numbers) -> Numbers:
        return np.tensordot(settings, tally(self.cards[..., 0], self.cards[..., 1], (LANTERNS, len(STEPS))), 1)

    def steps(self, settings: Numbers) -> Numbers:
        return deal(self.counts(settings), self.lanterns)

    def _invent(self, rng: np.random.Generator) -> bool:
        self.lanterns, right = scattered(LANTERNS, rng), rng.integers(len(STEPS), size=LANTERNS)
        if len(set(right)) < 3 or not self._mark_out(right[self.lanterns], rng):
            return False
        self.cards = np.stack([self._card(right, card < FLAWS[self.depth], rng) for card in range(NEEDED)])
        if not self.gathers(self.steps(np.ones(NEEDED, np.int64))) or self._solutions() > 1:
            return False
        for _ in range(DECOYS_TRIED):
            sound, decoy = self.cards, self._card(right, True, rng)
            self.cards = np.concatenate([sound, [decoy]])
            if (sound == decoy).all(axis=(1, 2)).any() or self._solutions() > 1:
                self.cards = sound
            if len(self.cards) == CARDS:
                order = rng.permutation(CARDS)
                self.cards = self.cards[order]
                self.start, self.answer = (0,) * CARDS, tuple(int(card < NEEDED) for card in order)
                return True
        return False

    def _card(self, right: Numbers, flawed: bool, rng: np.random.Generator) -> Numbers:
        lanterns = np.sort(rng.permutation(LANTERNS)[: STEPS_ON_A_CARD[self.depth]])
        steps = right[lanterns]
        # A flaw is at least two tiles out, so that it can be seen.
        steps[rng.integers(len(steps))] += flawed * rng.integers(2, len(STEPS) - 1)
        return np.column_stack([lanterns, steps % len(STEPS)])

    def _solutions(self) -> int:
        every_set = np.arange(1 << len(self.cards))[:, np.newaxis] >> np.arange(len(self.cards)) & 1
        return int(self.gathers(self.steps(every_set)).sum())
