"""Detectors for the ten design patterns of Dahlskog and Togelius, on windows of game tiles.

A window may be partly UNSEEN, as while it is being grown. A pattern is found only once every cell that it rests on is
seen, so one that is found stays found.
"""

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper, kernel
from game.engine import tiles
from game.engine.tiles import Grid, is_solid

PATTERNS = (
    *("horde", "gap", "pipe_valley", "gap_valley", "empty_valley", "enemy_valley"),
    *("multi_path", "risk_reward", "stair_up", "stair_down"),
)
HORDE, GAP, PIPE_VALLEY, GAP_VALLEY, EMPTY_VALLEY, ENEMY_VALLEY, MULTI_PATH, RISK_REWARD, STAIR_UP, STAIR_DOWN = range(
    10
)
UNSEEN = 31
REWARDS = tiles.POLLEN, tiles.SEED, tiles.POD, tiles.KEY

HORDE_REACH = 4, 2
GUARD_REACH = 3, 4
"""In columns and rows."""
VALLEY_DEPTH = 2
VALLEY_WIDTH = 2
PLATFORM_LENGTH = 4
STAIR_STEPS, STEP_RISE, STEP_TREAD = 3, 2, 3

_CREATURES, _REWARDS = (sum(1 << tile for tile in group) for group in (tiles.CREATURES, REWARDS))
_FLOORS = sum(1 << int(tile) for tile in np.flatnonzero(tiles.FLOOR))
_NO_GROUND = -1
"""The height of a column whose ground has no top in sight."""

Heights = NDArray[np.int64]
Found = NDArray[np.bool_]


def patterns_in(windows: Grid) -> Found:
    """By window and pattern."""
    found = np.zeros((len(windows), len(PATTERNS)), np.bool_)
    _find(windows.copy(), np.empty(windows.shape[2], np.int64), found)
    return found


@kernel
def _find(windows: Grid, ground: Heights, found: Found) -> None:
    for number in range(len(windows)):
        window, shows = windows[number], found[number]
        for column in range(len(ground)):
            ground[column] = _ground(window, column)
        shows[HORDE] = _near_creature(window, _CREATURES, HORDE_REACH[0], HORDE_REACH[1])
        shows[RISK_REWARD] = _near_creature(window, _REWARDS, GUARD_REACH[0], GUARD_REACH[1])
        shows[GAP] = _has_gap(ground)
        shows[MULTI_PATH] = _has_upper_path(window)
        shows[STAIR_UP], shows[STAIR_DOWN] = _has_stair(ground, 1), _has_stair(ground, -1)
        _find_valleys(window, ground, shows)


@helper
def _is_open(tile: int) -> bool:
    return tile != UNSEEN and not is_solid(tile)


@helper
def _ground(window: Grid, column: int) -> int:
    """How many solid cells are stacked on the bottom edge."""
    for height in range(len(window)):
        tile = window[len(window) - 1 - height, column]
        if not is_solid(tile):
            return _NO_GROUND if tile == UNSEEN else height
    return _NO_GROUND


@helper
def _near_creature(window: Grid, kinds: int, columns: int, rows: int) -> bool:
    height, width = window.shape
    for row in range(height):
        for column in range(width):
            if _CREATURES >> window[row, column] & 1:
                for y in range(max(row - rows, 0), min(row + rows + 1, height)):
                    for x in range(max(column - columns, 0), min(column + columns + 1, width)):
                        if kinds >> window[y, x] & 1 and (y != row or x != column):
                            return True
    return False


@helper
def _has_gap(ground: Heights) -> bool:
    after_ground = False
    for column in range(1, len(ground)):
        if ground[column - 1] != 0:
            after_ground = ground[column - 1] > 0
        elif after_ground and ground[column] > 0:
            return True
    return False


@helper
def _has_stair(ground: Heights, direction: int) -> bool:
    steps = tread = 0
    for column in range(1, len(ground)):
        rise = (ground[column] - ground[column - 1]) * direction
        tread += 1
        if min(ground[column], ground[column - 1]) <= 0 or not 0 <= rise <= STEP_RISE:
            steps = 0
        elif rise:
            steps, tread = steps + 1 if tread <= STEP_TREAD else 1, 0
            if steps == STAIR_STEPS:
                return True
    return False


@helper
def _has_upper_path(window: Grid) -> bool:
    for row in range(1, len(window) - 2):
        length = 0
        for column in range(window.shape[1]):
            floor = _FLOORS >> window[row, column] & 1 != 0
            floats = floor and _is_open(window[row - 1, column]) and _has_way_under(window, column, row)
            length = length + 1 if floats else 0
            if length == PLATFORM_LENGTH:
                return True
    return False


@helper
def _has_way_under(window: Grid, column: int, row: int) -> bool:
    for below in range(row + 2, len(window)):
        over = window[below - 1, column]
        if _FLOORS >> window[below, column] & 1 and _is_open(over) and not _FLOORS >> over & 1:
            return True
    return False


@helper
def _find_valleys(window: Grid, ground: Heights, shows: Found) -> None:
    lowest = len(window)
    for height in ground:
        if height > 0:
            lowest = min(lowest, height)
    for left in range(len(ground)):
        floor, pit = lowest, False
        for right in range(left + 2, len(ground)):
            if ground[right - 1] == _NO_GROUND:
                break
            floor, pit = max(floor, ground[right - 1]), pit or ground[right - 1] == 0
            rim = min(ground[left], ground[right])
            if right - left > VALLEY_WIDTH and rim >= floor + VALLEY_DEPTH:
                tops = window[len(window) - ground[left], left], window[len(window) - ground[right], right]
                shows[PIPE_VALLEY] |= tops[0] == tiles.TRUNK_RIGHT and tops[1] == tiles.TRUNK_LEFT
                shows[GAP_VALLEY] |= pit
                holds = _kinds_in(window[len(window) - rim :, left + 1 : right])
                shows[ENEMY_VALLEY] |= holds & _CREATURES != 0
                shows[EMPTY_VALLEY] |= not pit and holds & (_CREATURES | 1 << UNSEEN) == 0


@helper
def _kinds_in(cells: Grid) -> int:
    kinds = 0
    for row in range(cells.shape[0]):
        for column in range(cells.shape[1]):
            kinds |= 1 << cells[row, column]
    return kinds
