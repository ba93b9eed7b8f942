"""Making a level of a course's screens: the cliff and sky round them, doorways at the turns, a start and an exit."""

import itertools

import numpy as np

from game.engine import tiles
from game.engine.level import MAX_CREATURES, MAX_PICKUPS, SCREEN, Cell, Level, layers
from game.engine.tiles import Grid
from game.generators.steps import Painted
from game.generators.wilds.course import Course, Screen
from game.prover.tidying import keep_one_lock

UNDERGROUND = 0.6
"""With this much of the works, there is rock overhead instead of sky."""
PIT_DEPTH = 3
DOORWAY_HEIGHT, DOORWAY_DEPTH = 3, 5
CLEARING = 3
LID = 2


def surround(screens: Grid, course: Course, length: int, painted: Painted) -> Level:
    """`screens` is a picture of the course's shape, in which only the screens have been drawn."""
    picture = _in_the_cliff(screens, course)
    first, last = course.screens[0], course.screens[-1]
    for run in course.runs:
        for screen in run[:1] if run[0].upward else run:
            _lay_floor(picture, screen)
    for before, after in itertools.pairwise(course.screens):
        if before.upward != after.upward:
            _open_doorway(picture, after, 1 if after.upward else -1)

    picture = painted.over(trimmed(picture, course, length))
    height, width = picture.shape
    _set_down(
        picture, tiles.START, (SCREEN // 2 if first.upward else 2, height - 3), (1, 3) if first.upward else (3, 1)
    )
    _set_down(
        picture,
        tiles.EXIT,
        (width - SCREEN // 2, 2) if last.upward else (width - 3, 11),
        (0.2, 3) if last.upward else (3, 0.5),
    )
    _keep_within_limits(picture)
    return Level(*layers(picture), style=course.style)


def half_made(screens: Grid, course: Course, length: int) -> Level:
    """The screens drawn so far, where they will be in the level."""
    picture = trimmed(_in_the_cliff(screens, course), course, length)
    _keep_within_limits(picture)
    return Level(*layers(picture), style=course.style)


def rows_added(course: Course, length: int) -> int:
    """From a row of the course to that row of the level."""
    return LID * is_underground(course) - (len(course.screens) * SCREEN - length) * course.screens[-1].upward


def _in_the_cliff(screens: Grid, course: Course) -> Grid:
    picture = np.full(course.shape, tiles.ROCK if is_underground(course) else tiles.AIR, np.uint8)
    for screen in course.screens:
        picture[screen.row :, screen.column :] = tiles.ROCK
    for screen in course.screens:
        picture[screen.cells] = screens[screen.cells]
    return picture


def trimmed(picture: Grid, course: Course, length: int, lid: int = tiles.ROCK) -> Grid:
    """What is too long comes off the far end."""
    spare = len(course.screens) * SCREEN - length
    picture = picture[spare:] if course.screens[-1].upward else picture[:, : picture.shape[1] - spare]
    return np.pad(picture, ((LID * is_underground(course), 0), (0, 0)), constant_values=lid)


def _keep_within_limits(picture: Grid) -> None:
    """Even a draft from a poor model must be a level that can be saved and opened."""
    keep_one_lock(picture)
    for kinds, limit in ((tiles.CREATURES, MAX_CREATURES), ((tiles.POLLEN, tiles.POD), MAX_PICKUPS - SCREEN)):
        picture.flat[np.flatnonzero(tiles.among(picture, *kinds))[limit:]] = tiles.AIR


def is_underground(course: Course) -> bool:
    return course.style.works >= UNDERGROUND


def _lay_floor(picture: Grid, screen: Screen) -> None:
    """A climb starts from solid ground. High up, a pit ends in thorns, so that a fall is over as soon as any other."""
    bottom, columns = screen.row + SCREEN - 1, screen.cells[1]
    if screen.upward:
        picture[bottom, columns] = tiles.ROCK
    elif bottom + 1 < len(picture):
        pit = np.flatnonzero(tiles.ROOMY.take(picture[bottom, columns])) + screen.column
        picture[bottom + 1 : bottom + PIT_DEPTH, pit] = tiles.AIR
        picture[bottom + PIT_DEPTH, pit] = tiles.THORNS


def _open_doorway(picture: Grid, after: Screen, inward: int) -> None:
    """Carry the ground of a run across through the wall of the climb that lies `inward` of it."""
    edge = after.column - (inward > 0)
    outside = picture[after.cells[0], edge::-inward][:, :DOORWAY_DEPTH]
    rows, depths = np.nonzero((tiles.footholds(outside) & (outside != tiles.LIFT))[DOORWAY_HEIGHT + 1 :])
    best = int(np.argmin(3 * depths - rows)) if len(rows) else None
    floor = after.row + (SCREEN - 3 if best is None else rows[best] + DOORWAY_HEIGHT + 2)
    # At the top of a tower under open sky, a lintel would hang from nothing.
    lintel = after.row if inward < 0 and not tiles.SOLID[picture[after.row, after.column]] else floor - DOORWAY_HEIGHT
    for depth in range(DOORWAY_DEPTH + 1):
        gap = picture[lintel:floor, edge + inward * depth]
        if depth > 1 and tiles.ROOMY.take(gap[-DOORWAY_HEIGHT:]).all():
            break
        if not tiles.ROOMY.take(gap).all():
            gap[~tiles.ROOMY.take(gap)] = tiles.AIR
            if depth and not tiles.FLOOR[picture[floor, edge + inward * depth]]:
                picture[floor, edge + inward * depth] = tiles.ROCK


def _set_down(picture: Grid, thing: int, near: Cell, weights: tuple[float, float]) -> None:
    """Put a thing on roomy, firm ground close to a cell, making the ground if there is none, and clear away harm."""
    left, top = max(near[0] - SCREEN // 2, 0), max(near[1] - 3 * SCREEN // 4, 0)
    view = picture[top : near[1] + SCREEN // 2, left : near[0] + SCREEN // 2]
    roomy = tiles.ROOMY.take(view) & ~tiles.among(view, tiles.START, tiles.VINE, *tiles.TRACKS)
    good = np.zeros_like(roomy)
    good[1:-1] = roomy[1:-1] & roomy[:-2] & tiles.among(view[2:], tiles.ROCK, tiles.LEDGE)
    good &= np.pad(good, ((0, 0), (1, 0)))[:, :-1] | np.pad(good, ((0, 0), (0, 1)))[:, 1:]
    rows, columns = np.nonzero(good)
    if len(rows):
        best = np.argmin(weights[0] * abs(columns + left - near[0]) + weights[1] * abs(rows + top - near[1]))
        column, row = int(columns[best]) + left, int(rows[best]) + top
    else:
        column, row = near
        picture[row - 2 : row + 1, column - 2 : column + 3] = tiles.AIR
        picture[row + 1, column - 2 : column + 3] = tiles.ROCK
    around = picture[max(row - CLEARING, 0) : row + 1, max(column - CLEARING, 0) : column + CLEARING + 1]
    around[tiles.among(around, tiles.BEETLE, tiles.BURR, tiles.MOTH)] = tiles.AIR
    picture[row, column] = thing
