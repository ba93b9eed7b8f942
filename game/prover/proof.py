"""The prover's answer for any level."""

import time
from dataclasses import dataclass

import numpy as np

from game.engine.level import Level
from game.engine.tick import run, step
from game.engine.world import Buttons, new_world
from game.prover.bot import travel
from game.prover.brute import COARSE, FINE, ransack
from game.prover.paths import NEVER
from game.prover.survey import Survey

GENTLE, BOLD, EXACTING = "gentle", "bold", "exacting"


@dataclass(frozen=True, eq=False)
class Proof:
    solvable: bool | None
    """None if the search gave up."""
    dead_ends: int
    """Perches, counted in each lever state, that a player might reach and cannot surely win from."""
    pulls: int | None = None
    """No win takes fewer pulls."""
    par: int | None = None
    """The pulls that the replay takes."""
    replay: Buttons | None = None
    moves: str | None = None
    """The hardest kind of move that the replay needs."""
    route_ms: float = 0

    @property
    def ticks(self) -> int | None:
        return None if self.replay is None else len(self.replay)


def prove(level: Level, try_harder: bool = True) -> Proof:
    """Find a win with gentle moves or, if `try_harder`, with bold ones, or else by raw buttons."""
    began = time.perf_counter()
    survey = Survey(level)
    replay, moves, solvable = _follow(survey), GENTLE, survey.pulls_needed is not None
    settled = replay is not None or not solvable
    if not settled and try_harder:
        survey = Survey(level, bold=True)
        replay, moves = _follow(survey), BOLD
        for grain in (COARSE, FINE):
            if replay is None:
                searched = ransack(level, grain)
                replay, moves, settled = searched.replay, EXACTING, searched.finished
    route_ms = (time.perf_counter() - began) * 1000
    if replay is None:
        return Proof(False if settled else None, int(survey.dead_ends.sum()), route_ms=route_ms)

    world = new_world(level)
    run(world, level.stage, replay)
    assert world.won, "a route must win when it is replayed"
    if try_harder and not survey.bold and survey.dead_ends.any():
        survey = Survey(level, bold=True)
    dead_ends = _stranded(survey, replay) if moves == EXACTING else int(survey.dead_ends.sum())
    return Proof(True, dead_ends, survey.pulls_needed, int(world.pulls), replay[: world.tick], moves, route_ms)


def _follow(survey: Survey) -> Buttons | None:
    if survey.pulls_needed is None or survey.to_exit[survey.start] == NEVER:
        return None
    return travel(survey, new_world(survey.level), survey.to_exit)


def _stranded(survey: Survey, replay: Buttons) -> int:
    """Count dead ends, knowing that the perches along an exacting route lead to a win as well."""
    world, winning = new_world(survey.level), [survey.start, *survey.exits]
    for buttons in replay.tolist():
        step(world, survey.level.stage, buttons)
        if world.grounded or world.climbing:
            winning.append(survey.node_of(world))
    return int(np.sum((survey.earliest < NEVER) & ~survey.sure.reversed().reach(winning)))
