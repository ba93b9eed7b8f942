"""The Sprout's trials: who solves them, and how quickly the Sprout answers.

python -m benchmarks.trials [COUNT] [KIND ...]
"""

import sys
import time
from collections import Counter

from benchmarks.figures import show, spread
from game.base.seeds import stream
from game.campaign.trials.contract import PLAYERS
from game.campaign.trials.kinds import KINDS, PUZZLES, new_trial
from game.campaign.trials.puzzle import Move
from game.campaign.trials.trial import Action, Trial
from game.prover.survey import Survey

FIRST_SEED = 50_000
RANDOM_PLAYERS = 3


class Timed(Trial):
    """Notes the CPU time from each move to the verdict on what grew."""

    answers: list[float]

    def act(self, action: Action) -> None:
        began = time.process_time()
        super().act(action)
        if isinstance(action, Move):
            _ = self.ready
            self.answers.append(1000 * (time.process_time() - began))


def measure(kind: str, count: int) -> None:
    solved, growing, dead_ends, Timed.answers = Counter[str](), [], 0, []
    new_trial(kind)
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        began, puzzle = time.process_time(), new_trial(kind, seed).puzzle
        growing.append(1000 * (time.process_time() - began))
        for number, player in enumerate(("expert", "idle", *["random"] * RANDOM_PLAYERS)):
            PLAYERS[player](trial := Timed(puzzle), KINDS[kind].patience, stream(seed, "player", number))
            solved[player] += trial.solved
            dead_ends += int(trial.ready and Survey(trial.growth.level).dead_ends.any())
    show(f"{kind}: solved by the stored solution", f"{solved['expert']} of {count}", "all")
    show("  by doing nothing", f"{solved['idle']} of {count}", "none")
    show("  at random", f"{solved['random'] / count / RANDOM_PLAYERS:.1%} of {count * RANDOM_PLAYERS}", "under 10%")
    show("  crossings with a dead end", str(dead_ends), "none")
    show("  CPU to grow one: median / 99% / worst", spread(growing))
    if Timed.answers:
        show("  CPU from a move to its verdict", spread(Timed.answers), "100 ms")


if __name__ == "__main__":
    for name in sys.argv[2:] or PUZZLES:
        measure(name, int(sys.argv[1]) if sys.argv[1:] else 100)
