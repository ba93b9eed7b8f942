"""Every kind of trial, by name, and the simulated players' turn at each."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.base.errors import BadInput
from game.base.seeds import checked, stream
from game.campaign.show.judging import SHOWINGS, Show
from game.campaign.show.planning import plan_show
from game.campaign.trials.adversary import Adversary
from game.campaign.trials.co_creator import CoCreator
from game.campaign.trials.contract import PATIENCE, PLAYERS, Kind
from game.campaign.trials.diary import DEEPEST
from game.campaign.trials.editable import Editable
from game.campaign.trials.guided import Guided
from game.campaign.trials.interrupted import Interrupted
from game.campaign.trials.puzzle import Puzzle
from game.campaign.trials.role_model import RoleModel
from game.campaign.trials.trainee import Trainee
from game.campaign.trials.trial import BURSTS_IN_THREE_MINUTES, Trial

PUZZLES: dict[str, type[Puzzle[Any]]] = {
    each.name: each for each in (Guided, Interrupted, Editable, RoleModel, Trainee, Adversary, CoCreator)
}


def check_trial(kind: str, seed: int, depth: int | None, kinds: Iterable[str] = PUZZLES) -> tuple[int, int]:
    """The seed and the depth. Unless it is given, the depth comes round with the seed."""
    if kind not in kinds:
        raise BadInput(f"there is no trial {kind!r}; choose from {', '.join(kinds)}")
    if depth is not None and (not isinstance(depth, int) or not 0 <= depth <= DEEPEST):
        raise BadInput(f"depth {depth!r} is not a whole number from 0 to {DEEPEST}")
    return checked(seed), seed % (DEEPEST + 1) if depth is None else depth


def new_trial(kind: str, seed: int = 0, depth: int | None = None) -> Trial:
    """One of the Sprout's trials, ready to be played."""
    settled = check_trial(kind, seed, depth)
    return Trial(PUZZLES[kind](*settled))


KINDS: dict[str, Kind] = {
    **{
        name: Kind(partial(new_trial, name), BURSTS_IN_THREE_MINUTES if puzzle.is_a_run else PATIENCE)
        for name, puzzle in PUZZLES.items()
    },
    "proxy": Kind(lambda seed, _depth: Show(plan_show(seed)), SHOWINGS),
}


@dataclass(frozen=True)
class Outcome:
    kind: str
    seed: int
    depth: int
    player: str
    solved: bool
    actions: int
    ms: float


def play_trials(
    player: str = "expert", seed: int = 0, count: int = 1, kinds: Iterable[str] = (), depth: int | None = None
) -> Iterator[Outcome]:
    """So many of each kind, or of those named, by the "expert", "idle" or "random" player."""
    if player not in PLAYERS:
        raise BadInput(f"there is no player {player!r}; choose from {', '.join(PLAYERS)}")
    names = [kinds] if isinstance(kinds, str) else list(kinds or KINDS)
    for name in names:
        check_trial(name, seed, depth, KINDS)
    return (_play(player, name, *check_trial(name, seed + n, depth, KINDS)) for name in names for n in range(count))


def _play(player: str, name: str, seed: int, depth: int) -> Outcome:
    began, kind = time.perf_counter(), KINDS[name]
    attempt = kind.make(seed, depth)
    actions = PLAYERS[player](attempt, kind.patience, stream(seed, "player of", name))
    return Outcome(name, seed, depth, player, attempt.solved, actions, round(1000 * (time.perf_counter() - began), 1))
