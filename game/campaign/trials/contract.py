"""A kind of trial as the simulated players see it, and those players."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from game.learning.neat import pick

PATIENCE = 60
"""The actions that a person gets through: three minutes, at one in three seconds."""


class Attempt[Action](Protocol):
    """One trial, being played."""

    @property
    def solution(self) -> Sequence[Action]:
        """Found in advance: the actions that solve it from its start."""

    @property
    def solved(self) -> bool: ...

    def legal(self) -> Sequence[Action]:
        """What could be done now."""

    def act(self, action: Action) -> None:
        """Raises Unmet if it cannot be done now."""


class Kind(NamedTuple):
    make: Callable[[int, int], Attempt[Any]]
    """From a seed, and a depth from 0 to `diary.DEEPEST`."""
    patience: int = PATIENCE


def _expert(attempt: Attempt[Any], _patience: int, _rng: np.random.Generator) -> int:
    for action in attempt.solution:
        attempt.act(action)
    return len(attempt.solution)


def _random(attempt: Attempt[Any], patience: int, rng: np.random.Generator) -> int:
    for done in range(patience):
        if attempt.solved or not (legal := attempt.legal()):
            return done
        attempt.act(pick(legal, rng))
    return patience


PLAYERS: dict[str, Callable[[Attempt[Any], int, np.random.Generator], int]] = {
    "expert": _expert,
    "idle": lambda *_: 0,
    "random": _random,
}
"""Each plays an attempt, and returns how many actions it took."""
