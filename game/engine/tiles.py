"""What a cell can hold. Terrain may differ between lever states; things stay where they are."""

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper

Grid = NDArray[np.uint8]

AIR, ROCK, LEDGE, VINE, THORNS = range(5)
POLLEN, SEED, BEETLE, START, EXIT, LEVER, CHECKPOINT = range(5, 12)
NOTHING = AIR

LETTERS = ".#=|^o*b@>L!"
"""Each tile's letter in a level file, in the order of the numbers above."""


@helper
def tile_at(grid: Grid, column: int, row: int) -> int:
    """Outside the grid there is wall to the left and right, open sky above and a pit below."""
    if column < 0 or column >= grid.shape[1]:
        return ROCK
    if row < 0 or row >= grid.shape[0]:
        return AIR
    return int(grid[row, column])


@helper
def is_foothold(grid: Grid, column: int, row: int) -> bool:
    """Whether one can stand in this cell unharmed."""
    here, below = tile_at(grid, column, row), tile_at(grid, column, row + 1)
    return here != ROCK and here != THORNS and (below == ROCK or below == LEDGE)


def footholds(grids: Grid) -> NDArray[np.bool_]:
    """`is_foothold` for every cell of a grid, or of a stack of grids."""
    floored = np.zeros(grids.shape, np.bool_)
    floored[..., :-1, :] = (grids[..., 1:, :] == ROCK) | (grids[..., 1:, :] == LEDGE)
    floored &= (grids != ROCK) & (grids != THORNS)
    return floored
