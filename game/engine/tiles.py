"""What a cell can hold. Terrain may differ between lever states; things stay where they are."""

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper

Grid = NDArray[np.uint8]

AIR, ROCK, LEDGE, VINE, THORNS = range(5)
POLLEN, SEED, BEETLE, START, EXIT, LEVER, CHECKPOINT = range(5, 12)
BURR, MOTH, SPITTER, TRUNK_LEFT, TRUNK_RIGHT, POD, BRITTLE, SPRING, FERRY, LIFT, KEY, DOOR = range(12, 24)
NOTHING = AIR

LETTERS = ".#=|^o*b@>L!tms[]?%S~:kD"
"""Each tile's letter in a level file, in the order of the numbers above."""

CREATURES = BEETLE, BURR, MOTH, SPITTER
BLOCKS = SPITTER, TRUNK_LEFT, TRUNK_RIGHT, POD, DOOR
"""Things that are rock to the body."""
MARKERS = START, EXIT, CHECKPOINT, SEED, LEVER
"""These belong to a whole level rather than to its ground, so no model learns them."""
TRACKS = FERRY, LIFT
"""The cells that a moving ledge passes through."""

_SOLID = sum(1 << tile for tile in (ROCK, BRITTLE, SPRING, *BLOCKS))
_FLOOR = _SOLID | sum(1 << tile for tile in (LEDGE, *TRACKS))
SOLID, FLOOR = (np.array([bool(mask >> tile & 1) for tile in range(len(LETTERS))]) for mask in (_SOLID, _FLOOR))
"""By tile: whether it stops the body, and whether it can hold it up."""
ROOMY = ~SOLID & (np.arange(len(LETTERS)) != THORNS)


@helper
def tile_at(grid: Grid, column: int, row: int) -> int:
    """Outside the grid there is wall to the left and right, open sky above and a pit below."""
    if column < 0 or column >= grid.shape[1]:
        return ROCK
    if row < 0 or row >= grid.shape[0]:
        return AIR
    return int(grid[row, column])


@helper
def is_solid(tile: int) -> bool:
    return _SOLID >> tile & 1 != 0


@helper
def is_track(tile: int) -> bool:
    return tile == FERRY or tile == LIFT


@helper
def is_foothold(grid: Grid, column: int, row: int) -> bool:
    """Whether one can stand in this cell unharmed, if only while a moving ledge passes."""
    here, below = tile_at(grid, column, row), tile_at(grid, column, row + 1)
    return _FLOOR >> below & 1 != 0 and not is_solid(here) and here != THORNS


@helper
def is_firm(grid: Grid, column: int, row: int) -> bool:
    """Whether one can stand in this cell for ever."""
    below = tile_at(grid, column, row + 1)
    return (below == ROCK or below == LEDGE) and is_foothold(grid, column, row)


def footholds(grids: Grid) -> NDArray[np.bool_]:
    """`is_foothold` for every cell of a grid, or of a stack of grids."""
    floored = np.zeros(grids.shape, np.bool_)
    floored[..., :-1, :] = FLOOR.take(grids[..., 1:, :]) & ROOMY.take(grids[..., :-1, :])
    return floored


def among(grid: Grid, *wanted: int) -> NDArray[np.bool_]:
    """Like `np.isin`, and ten times as quick on a small grid."""
    table = np.zeros(len(LETTERS), np.bool_)
    table[list(wanted)] = True
    return table.take(grid)
