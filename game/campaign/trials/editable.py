"""Editable: the player sets the odds. No lantern can always mean the same, and there are too few beads for a list."""

import itertools

import numpy as np

from game.campaign.trials.bridge import LEVEL, STEPS, Bridge, scattered
from game.campaign.trials.puzzle import Move, Settings, moved
from game.learning.urn import Numbers, deal

MOST_BEADS = 3
LANTERNS, UNEVEN = (2, 3, 3), (1, 1, 2)
"""By depth: how many lanterns there are, and how many of them need odds of two to one."""


class Editable(Bridge):
    """A setting is the number of beads for one step at one lantern."""

    name, title, drops = "editable", "Beads and odds", (10, 8, 6)
    gist = "Change its odds, a bead at a time"
    line = "Set its odds to gather the dew. At each lantern it takes the next bead, commonest first."

    def choices(self, slot: int) -> range:
        return range(MOST_BEADS + 1)

    def why_not(self, settings: Settings, move: Move) -> str:
        crowded = self.counts(np.array(moved(settings, move))).sum(-1).max() > MOST_BEADS
        return f"A lantern holds only {MOST_BEADS} beads. Take one off first" * bool(crowded)

    def nudged(self, settings: Settings, slot: int, way: int) -> Move:
        return Move(slot, min(max(settings[slot] + way, 0), MOST_BEADS))

    def pressed(self, settings: Settings, slot: int) -> Move:
        more = Move(slot, settings[slot] + 1)
        return Move(slot, 0) if settings[slot] and self.why_not(settings, more) else more

    def counts(self, settings: Numbers) -> Numbers:
        return settings.reshape(*settings.shape[:-1], -1, len(STEPS))

    def steps(self, settings: Numbers) -> Numbers:
        return deal(self.counts(settings), self.lanterns)

    def _invent(self, rng: np.random.Generator) -> bool:
        lanterns = LANTERNS[self.depth]
        self.lanterns, counts = scattered(lanterns, rng), np.zeros((lanterns, len(STEPS)), np.int64)
        for number, urn in enumerate(rng.permutation(lanterns)):
            counts[urn, rng.permutation(STEPS)[:2]] = 1 + (number < UNEVEN[self.depth]), 1
        self.start = tuple(int(step == LEVEL) for _ in range(lanterns) for step in STEPS)
        self.answer = tuple(counts.ravel().tolist())
        return self._mark_out(deal(counts, self.lanterns), rng)

    def _is_fair(self) -> bool:
        certainties = np.array(list(itertools.product(STEPS, repeat=LANTERNS[self.depth])))
        return not self.gathers(certainties[:, self.lanterns]).any()
