"""The Sprout's alcove on a landing: which trial it offers, how far that has got, and its reward."""

import contextlib
from typing import NamedTuple, get_args

import msgspec

from game.base.errors import Unmet
from game.base.seeds import derive, stream
from game.campaign.charms.blanks import grant_blank
from game.campaign.descents import Expedition
from game.campaign.players import Player
from game.campaign.trials.diary import DEEPEST, Diary, Name, Sitting
from game.campaign.trials.kinds import new_trial
from game.campaign.trials.puzzle import Move
from game.campaign.trials.trial import Trial
from game.learning.neat import pick

SPECIES = 3
"""The Sprout comes out once so many have been found."""
POLLEN, POLLEN_A_DEPTH, UNHINTED = 4, 2, 4
SURE_FOOTED, UNSTEADY = 1, 5
"""Falls in following the ghost: at most, for its next routes to be harder, and at least, for them to be easier."""
SECONDS = 60
"""What a trial takes a simulated player who does not dawdle."""


class Reward(NamedTuple):
    pollen: int
    charm: bool


def alcove_of(trip: Expedition) -> Alcove | None:
    # The first tomb can give three species, and the descent after it has enough to teach.
    met = trip.garden.species_earned() >= SPECIES and trip.garden.record.descents > 1
    return Alcove(trip) if met and trip.may_go_deeper() else None


class Alcove:
    def __init__(self, trip: Expedition) -> None:
        self._trip, self._diary = trip, (diary := trip.garden.record.trials)
        seed = derive(trip.route.seed, "trial", trip.garden.record.descents, trip.depth)
        if not diary.sitting or diary.sitting.seed != seed:
            diary.sitting = _next_sitting(diary, seed, trip.depth)
        self.sitting = diary.sitting

    def grow(self) -> Trial:
        """The trial, as it was left. It changes nothing, so it may run on a worker."""
        sitting = self.sitting
        trial = new_trial(sitting.kind, sitting.seed, sitting.depth)
        with contextlib.suppress(Unmet):  # Moves from another version's trial are kept as far as they make sense.
            for move in sitting.moves:
                trial.act(Move(*move))
        if sitting.crossings and trial.puzzle.after_crossing(trial.settings):
            trial.go_further()
        return trial

    def note(self, trial: Trial) -> Reward | None:
        """Save how far it has got. The reward comes with the first note that it is solved."""
        sitting, diary, reward = self.sitting, self._diary, None
        diary.met.setdefault(sitting.kind, 0)
        sitting.moves, sitting.crossings = list(trial.moves), trial.crossings
        sitting.hinted |= trial.hinted
        if sitting.kind == "role-model" and trial.falls >= UNSTEADY:
            diary.skill = max(sitting.depth - 1, 0)
        elif sitting.kind == "role-model" and trial.solved and trial.falls <= SURE_FOOTED:
            diary.skill = min(sitting.depth + 1, DEEPEST)
        if trial.solved and not sitting.solved:
            sitting.solved, reward = True, self._reward()
            diary.met[sitting.kind] += 1
        self._trip.garden.save()
        return reward

    def _reward(self) -> Reward:
        """The pollen goes in the satchel, with that of the level just won."""
        descent, sitting = self._trip.descent, self.sitting
        pollen = POLLEN + POLLEN_A_DEPTH * sitting.depth + UNHINTED * (not sitting.hinted)
        *before, last = descent.legs
        descent.legs = *before, msgspec.structs.replace(last, pollen=last.pollen + pollen, sprouted=pollen)
        return Reward(pollen, grant_blank(self._trip.garden))


def _next_sitting(diary: Diary, seed: int, landing: int) -> Sitting:
    """New kinds come first, and then the least solved. Each is at its easiest until it has been solved."""
    names: tuple[Name, ...] = get_args(Name)
    fewest = min(diary.met.get(name, -1) for name in names)
    due = [name for name in names if diary.met.get(name, -1) <= fewest + (fewest >= 0)]
    kind = due[0] if fewest < 0 else pick(due, stream(seed, "kind"))
    solved = diary.met.get(kind, 0)
    return Sitting(kind, seed, diary.skill if kind == "role-model" else min(solved, landing + solved // 2, DEEPEST))


def visit(trip: Expedition, player: Player) -> float:
    """A simulated player's call at the alcove, if it makes one. Returns the seconds that it took."""
    alcove = alcove_of(trip)
    if not alcove or stream(alcove.sitting.seed, "visit").random() >= player.plans:
        return 0
    trial = alcove.grow()
    for action in trial.solution:
        trial.act(action)
    alcove.note(trial)
    return SECONDS * player.dawdle
