"""One trial being played: moves until what grows can be crossed, and then the crossing, in the real engine."""

import functools
import itertools
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from game.base.errors import BadInput, Unmet
from game.campaign.trials.puzzle import Growth, Move, Puzzle, Settings, moved
from game.engine.tick import run
from game.engine.tiles import POLLEN
from game.engine.world import HEARTS, JUMP, LEFT, RIGHT, TICKS_PER_SECOND, Buttons, World, new_world


class Run(NamedTuple):
    buttons: Buttons


type Action = Move | Run | Literal["undo"]

BURST_TICKS = 6, 12, 18
BURSTS = [
    Run(np.full(ticks, side | jump, np.uint8))
    for ticks, side, jump in itertools.product(BURST_TICKS, (RIGHT, RIGHT, LEFT, 0), (0, JUMP))
]
"""Where the run is the skill, these stand for all that the hands might do. They lean toward the way out."""
BURSTS_IN_THREE_MINUTES = 180 * TICKS_PER_SECOND * len(BURST_TICKS) // sum(BURST_TICKS)


class Trial:
    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self.puzzle, self.solved, self.hinted = puzzle, False, False
        self.crossings = self.falls = 0
        self.moves: list[Move] = []
        self._take_up(puzzle.start)

    @property
    def ready(self) -> bool:
        """Whether what has grown can be crossed."""
        return self.growth.route is not None

    @property
    def dew_left(self) -> int:
        """That the player has yet to touch."""
        return len(self.growth.level.cells(POLLEN)) - int(self.world.pollen)

    @cached_property
    def solution(self) -> list[Action]:
        puzzle, actions = self.puzzle, list[Action]()
        settings: Settings | None = puzzle.start
        while settings:
            while (route := puzzle.grow(settings).route) is None:
                move = puzzle.hint(settings)
                assert move, "the answer was crossed when it was found"
                actions.append(move)
                settings = moved(settings, move)
            actions.append(Run(route))
            settings = puzzle.after_crossing(settings)
        return actions

    def legal(self) -> Sequence[Action]:
        """Every move, or else the crossing. Undo is left out: it leads nowhere new."""
        puzzle, settings = self.puzzle, self.settings
        if self.solved:
            return []
        if (route := self.growth.route) is not None:
            return BURSTS if puzzle.is_a_run else [Run(route)]
        moves = (Move(slot, each) for slot, now in enumerate(settings) for each in puzzle.choices(slot) if each != now)
        return [move for move in moves if not puzzle.why_not(settings, move)]

    def act(self, action: Action) -> None:
        if self.solved:
            raise Unmet("This trial is over")
        match action:
            case Run(buttons):
                if not self.ready:
                    raise Unmet("It cannot be crossed yet")
                run(self.world, self.growth.level.stage, buttons)
                self.settle()
            case Move(slot, choice):
                if slot not in range(len(self.settings)) or choice not in self.puzzle.choices(slot):
                    raise Unmet("There is no such move")
                if reason := self.puzzle.why_not(self.settings, action):
                    raise Unmet(reason)
                self.moves.append(action)
                self._take_up(moved(self.settings, action))
            case "undo":
                if not self.moves:
                    raise Unmet("Nothing to undo")
                self.moves.pop()
                self._take_up(functools.reduce(moved, self.moves, self.puzzle.start))
            case _:
                raise BadInput(f'{action!r} is not a Move, a Run or "undo"')

    def settle(self) -> None:
        """Take in a fall or a win. Neither costs a heart; but a ghost is followed in one go, through all its dew."""
        world = self.world
        fell = world.hearts < HEARTS and not (world.stung and world.hearts)
        if (fell and self.puzzle.is_a_run) or (world.won and self.dew_left):
            self._take_up(self.settings)
        elif world.won:
            self.go_further()
        elif fell:
            world.hearts = HEARTS

    def go_further(self) -> None:
        """A crossing is behind the player."""
        self.crossings += 1
        if further := self.puzzle.after_crossing(self.settings):
            self._take_up(further)
        else:
            self.solved = True

    def hint(self) -> Move | None:
        """The next move toward the stored solution."""
        self.hinted = True
        return self.puzzle.hint(self.settings)

    def _take_up(self, settings: Settings) -> None:
        self.settings = settings
        self.growth: Growth = self.puzzle.grow(settings)
        self.world: World = new_world(self.puzzle.arena)
