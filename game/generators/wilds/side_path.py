"""The seed's side path: a few ledges above the way, each a bold move from the last."""

import dataclasses
import itertools
from collections.abc import Iterator

import numpy as np

from game.base.errors import Unmet
from game.engine import tiles
from game.engine.level import Cell, Level, layers
from game.engine.tiles import Grid
from game.prover.forgiving import GENTLE_GAP, GENTLE_RISE
from game.prover.paths import NEVER
from game.prover.perches import Flags
from game.prover.proof import win_by_side_paths
from game.prover.survey import Survey, gentle_survey

PATHS = (
    ((2, 4), (8, 0)),
    ((3, 3), (4, 4)),
    ((2, 4), (-4, 4)),
    ((2, 3), (8, 0), (-3, 4)),
    ((1, 4), (3, 4), (8, 0)),
    ((0, 3), (2, 3), (-4, 4)),
    ((0, 3), (0, 3), (8, 0)),
)
"""Steps across and up from ledge to ledge; the last is always bold. Each is also tried mirrored."""
BREADTH = 2
HEADROOM = 3
SKY = 14
"""Rows that a level may gain on top, to make room."""
TRIES = 6


def add_side_path(level: Level, survey: Survey, underground: bool, rng: np.random.Generator) -> Level:
    """The level with a seed that gentle moves cannot fetch, and that the bot has. Raises Unmet.

    `survey` is of the same ground.
    """
    picture = np.pad(level.picture, ((SKY, 0), (0, 0)), constant_values=tiles.ROCK if underground else tiles.AIR)
    along = survey.soonest
    trodden = np.pad(along < NEVER, ((SKY, 0), (0, 0)))
    rows, columns = np.nonzero((along < NEVER)[:-1] & tiles.among(level.picture[1:], tiles.ROCK, tiles.LEDGE))
    # Somewhere past the middle if there is room; in a spire there is room only at the top.
    off_middle = abs(along[rows, columns] / max(survey.to_exit[survey.start], 1) - rng.uniform(0.35, 0.8))
    clear_above = _clear_above(trodden)
    feet = [(int(columns[each]), int(rows[each]) + SKY) for each in np.argsort(off_middle, kind="stable")]
    feet = [(column, row) for column, row in feet if clear_above[row - GENTLE_RISE - 1, column]]
    for drawn in itertools.islice(_drawings(picture, trodden, clear_above, feet, rng), TRIES):
        untouched = int((drawn[: SKY + 1] == picture[: SKY + 1]).all(axis=1).argmin() or SKY + 2)
        grids, things = layers(drawn[min(max(untouched - 2, 0), SKY) :])
        row, column = np.argwhere(things == tiles.SEED)[0].tolist()
        tried = dataclasses.replace(level, grids=grids, things=things, prize=(seed := (column, row)))
        survey = gentle_survey(tried)
        needs_skill = survey.from_start[survey.in_every_state([seed])].min() == NEVER
        if needs_skill and not survey.dead_ends.any() and win_by_side_paths(tried) is not None:
            return tried
    raise Unmet("there is no room for the seed's side path")


def _clear_above(trodden: Flags) -> Flags:
    """The cells with no trodden perch near enough, at their height or above, to drop onto them."""
    sums = np.pad(trodden, ((SKY + 1, 0), (GENTLE_GAP + 1, GENTLE_GAP))).cumsum(axis=0).cumsum(axis=1)
    tall = sums[SKY + 1 :] - sums[: -SKY - 1]
    return np.asarray(tall[:, 2 * GENTLE_GAP + 1 :] == tall[:, : -2 * GENTLE_GAP - 1])


def _drawings(
    picture: Grid, trodden: Flags, clear_above: Flags, feet: list[Cell], rng: np.random.Generator
) -> Iterator[Grid]:
    paths = [[(across * side, up) for across, up in path] for path in PATHS for side in (1, -1)]
    last_foot = -SKY, -SKY
    for foot in feet:
        if abs(foot[0] - last_foot[0]) + abs(foot[1] - last_foot[1]) < BREADTH:
            continue
        for number in rng.permutation(len(paths)):
            stops = list(
                itertools.accumulate(paths[number], lambda at, step: (at[0] + step[0], at[1] - step[1]), initial=foot)
            )
            if all(1 <= column < picture.shape[1] - 2 and row > HEADROOM for column, row in stops[1:]):
                column, row = stops[-1]
                aloof = clear_above[row + GENTLE_RISE, column - 1 : column + BREADTH + 1].all()
                if aloof and (drawn := _draw(picture, trodden, stops)) is not None:
                    last_foot = foot
                    yield drawn
                    break


def _draw(picture: Grid, trodden: Flags, stops: list[Cell]) -> Grid | None:
    """None if it would disturb anything but rock and pollen, or any ground that is trodden."""
    drawn = picture.copy()
    for (x, y), (column, row) in itertools.pairwise(stops):
        top, left, right = row - HEADROOM, min(x, column), max(x, column) + BREADTH
        room = drawn[top : min(y, row + 2) + 1, left:right]
        if (
            not tiles.among(room, tiles.AIR, tiles.ROCK, tiles.POLLEN).all()
            or trodden[top - 1 : row + 2, left:right].any()
        ):
            return None
        room[:] = drawn[row:y, x] = tiles.AIR
        if (x, y) != stops[0]:  # A shelf left in the rock would be an easy step.
            shelf = drawn[row : y + 1, left:right]
            shelf[(shelf == tiles.ROCK) & ~trodden[row - 1 : y, left:right]] = tiles.AIR
    beside = np.s_[row - 1 : row + GENTLE_RISE + 2, max(min(x, column) - 1, 0) : max(x, column) + BREADTH + 1]
    if tiles.footholds(drawn[beside]).any():
        return None
    for column, row in stops[1:]:
        drawn[row + 1, column : column + BREADTH] = tiles.LEDGE
        drawn[row, column] = tiles.POLLEN
    drawn[row, column : column + BREADTH] = tiles.SEED, tiles.AIR
    return drawn
