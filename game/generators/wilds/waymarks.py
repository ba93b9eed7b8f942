"""What can be settled only once the route is known: where the checkpoints stand, and what is out of reach."""

import dataclasses

import numpy as np

from game.engine import tiles
from game.engine.level import Level
from game.engine.tiles import Grid
from game.generators.wilds.course import Course
from game.prover.boxy import sweep_jumps
from game.prover.paths import NEVER
from game.prover.survey import Survey

DETOUR = 30
"""In ticks: how far off the quickest route a checkpoint may stand."""


def waymark(survey: Survey, course: Course) -> Level:
    things = _without_the_unreachable(survey)
    _add_checkpoints(things, survey, course)
    return dataclasses.replace(survey.level, things=things)


def _without_the_unreachable(survey: Survey) -> Grid:
    """Pollen that nobody can fetch only teases, and a creature that nobody can meet looks walled in."""
    level = survey.level
    trodden = survey.soonest < NEVER
    passed = np.zeros_like(trodden)
    sweep_jumps(level.stage.grids[-1], trodden, passed)
    idle = tiles.among(level.things, tiles.POLLEN, tiles.BEETLE, tiles.BURR, tiles.MOTH) & ~passed
    return np.where(idle, tiles.NOTHING, level.things)


def _add_checkpoints(things: Grid, survey: Survey, course: Course) -> None:
    level, picture = survey.level, survey.level.picture
    detour = survey.by_cell(survey.from_start + survey.to_exit).min(axis=0) - survey.to_exit[survey.start]
    places = (detour < DETOUR) & tiles.among(picture, tiles.AIR, tiles.POLLEN)
    places[:-1] &= tiles.among(picture[1:], tiles.ROCK, tiles.LEDGE)
    rows, columns = np.nonzero(places)
    harm_rows, harm_columns = np.nonzero(tiles.among(picture, tiles.THORNS, *tiles.CREATURES))
    crowded = ((abs(rows[:, None] - harm_rows) < 2) & (abs(columns[:, None] - harm_columns) < 3)).any(axis=1)
    cropped = course.shape[0] - level.height  # Courses and levels share their bottom left corner.
    for screen in course.screens[1:]:
        if screen.rest and len(rows):
            apart = abs(rows + cropped - screen.row - 10) + abs(columns - screen.column - 8)
            best = np.argmin(apart + 20 * crowded)
            things[rows[best], columns[best]] = tiles.CHECKPOINT
