"""Co-creator: the player and the Sprout lay steps in turn, and each of the player's is also a lesson and a question.

Here the cue is the step before. A copy always moves an even number of tiles, so an odd one has to be taught first.
"""

import functools
import itertools

import numpy as np

from game.campaign.trials.bridge import LEVEL, PLACES, STEPS, Bridge, bent
from game.campaign.trials.chasm import Leaf
from game.campaign.trials.puzzle import UNSET, Move, Settings
from game.learning.urn import UNKNOWN, Numbers, draw, tally

TURNS = PLACES // 2
LESSONS_NEEDED, MOST_SOLUTIONS = (1, 2, 2), 2
"""By depth, how many of its answers must come from lessons; and how many games may gather the dew."""


@functools.cache
def _every_game() -> Numbers:
    return np.array(list(itertools.product(STEPS, repeat=TURNS)))


class CoCreator(Bridge):
    """A setting is the player's step in one turn."""

    name, title, drops = "co-creator", "Turn and turn about", (5, 5, 4)
    gist = "Lay a way together, a step each"
    line = "Take turns to gather the dew. It copies your step, unless you have shown it what follows one."

    def choices(self, slot: int) -> range:
        return STEPS

    def why_not(self, settings: Settings, move: Move) -> str:
        return "Lay the steps before this one first" * (UNSET in settings[: move.slot])

    def nudged(self, settings: Settings, slot: int, way: int) -> Move:
        return Move(slot, bent(LEVEL if settings[slot] == UNSET else settings[slot], way))

    def pressed(self, settings: Settings, slot: int) -> Move:
        return self.nudged(settings, slot, 0)

    def counts(self, settings: Numbers) -> Numbers:
        return self._learned(settings, self.steps(settings)[..., 1:-1:2])

    def steps(self, settings: Numbers) -> Numbers:
        steps = settings.repeat(2, -1)
        for turn in range(1, TURNS):
            counts = self._learned(settings[..., : turn + 1], steps[..., 1 : 2 * turn : 2])
            asked = settings[..., turn]
            answer = draw(np.take_along_axis(counts, asked[..., np.newaxis, np.newaxis], -2)[..., 0, :], 0)
            steps[..., 2 * turn + 1] = np.where((answer == UNKNOWN) | (asked == UNSET), asked, answer)
        return steps

    def _learned(self, mine: Numbers, answers: Numbers) -> Numbers:
        """What the player laid after each of its answers."""
        return tally(answers, mine[..., 1:], (len(STEPS), len(STEPS)))

    def _why_stopped(self, steps: Numbers, leaves: list[Leaf]) -> str:
        return "Your turn!" if steps[min(len(leaves), PLACES - 1)] == UNKNOWN else super()._why_stopped(steps, leaves)

    def _invent(self, rng: np.random.Generator) -> bool:
        answer = rng.integers(len(STEPS), size=TURNS)
        steps, self.lanterns = self.steps(answer), np.empty(0, np.int64)
        self.start, self.answer = (UNSET,) * TURNS, tuple(answer.tolist())
        return int((steps[1::2] != answer).sum()) >= LESSONS_NEEDED[self.depth] and self._mark_out(steps, rng)

    def _dew_places(self) -> range:
        """All are on the Sprout's steps."""
        return range(1, PLACES, 2)[-self.drops[self.depth] :]

    def _is_fair(self) -> bool:
        games = _every_game()
        return (
            int(self.gathers(self.steps(games)).sum()) <= MOST_SOLUTIONS and not self.gathers(games.repeat(2, -1)).any()
        )
