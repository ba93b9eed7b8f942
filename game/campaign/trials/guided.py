"""Guided: the player corrects fewer steps in each stretch. The best one to correct is the one whose lesson returns."""

import functools
import itertools

import numpy as np

from game.campaign.trials.bridge import PLACES, STEPS, Bridge, bent, scattered
from game.campaign.trials.puzzle import UNSET, Move, Settings, moved
from game.learning.urn import Numbers, tally

STRETCHES = {range(4): 2, range(4, 7): 1, range(7, PLACES): 0}
"""The places of each round, and how many of them may be corrected."""
LANTERNS = 4, 4, 5


@functools.cache
def _every_way_to_correct() -> Numbers:
    rounds = [
        [row for row in itertools.product((UNSET, *STEPS), repeat=len(places)) if len(row) - row.count(UNSET) <= most]
        for places, most in STRETCHES.items()
    ]
    return np.array([sum(rows, ()) for rows in itertools.product(*rounds)])


class Guided(Bridge):
    """A setting is the correction at one place. From there on, it takes the place of that lantern's bead."""

    name, title, drops = "guided", "Training wheels", (8, 6, 4)
    gist = "Correct a few steps, and it learns from them"
    line = "Correct a few steps so that it gathers the dew. It repeats each lesson at the same lantern."
    habits: Numbers
    """Its step at each lantern, to begin with."""

    def choices(self, slot: int) -> range:
        return range(UNSET, len(STEPS))

    def why_not(self, settings: Settings, move: Move) -> str:
        places = next(places for places in STRETCHES if move.slot in places)
        if self.corrections_left(moved(settings, move), places) >= 0:
            return ""
        return "No corrections left here. Take one back first" if STRETCHES[places] else "It does this stretch alone"

    def corrections_left(self, settings: Settings, places: range) -> int:
        return STRETCHES[places] - sum(settings[place] != UNSET for place in places)

    def nudged(self, settings: Settings, slot: int, way: int) -> Move:
        now, untaught = self.steps(np.array([settings, moved(settings, Move(slot, UNSET))]))[:, slot].tolist()
        return Move(slot, UNSET if bent(now, way) == untaught else bent(now, way))

    def pressed(self, settings: Settings, slot: int) -> Move:
        return Move(slot, UNSET)

    def counts(self, settings: Numbers) -> Numbers:
        latest = dict(zip(self.lanterns.tolist(), self.steps(settings).tolist(), strict=True))
        return tally(np.array(list(latest)), np.array(list(latest.values())), (len(latest), len(STEPS)))

    def steps(self, settings: Numbers) -> Numbers:
        steps, habits = np.empty_like(settings), list(self.habits)
        for place, lantern in enumerate(self.lanterns):
            taught = settings[..., place]
            steps[..., place] = habits[lantern] = np.where(taught == UNSET, habits[lantern], taught)
        return steps

    def _invent(self, rng: np.random.Generator) -> bool:
        lanterns = LANTERNS[self.depth]
        self.lanterns, self.habits = scattered(lanterns, rng), rng.integers(len(STEPS), size=lanterns)
        answer, untaught = np.full(PLACES, UNSET), self.habits[self.lanterns]
        for places, most in STRETCHES.items():
            answer[rng.permutation(places)[:most]] = rng.integers(len(STEPS), size=most)
        self.start, self.answer, steps = (UNSET,) * PLACES, tuple(answer.tolist()), self.steps(answer)
        alone = [*STRETCHES][-1]
        return (steps != untaught)[alone].sum() >= 2 and self._mark_out(steps, rng, untaught)

    def _is_fair(self) -> bool:
        return bool(self.gathers(self.steps(_every_way_to_correct())).sum() == 1)
