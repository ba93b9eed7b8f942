"""The graphs' nodes. A perch is a cell where one can stay: a foothold or a vine."""

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper, kernel
from game.engine.tiles import SPRING, VINE, Grid, footholds

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]


@helper
def spot_of(width: int, column: int, row: int) -> int:
    """Cells are numbered in reading order from row -1, because the top of the grid can be stood on."""
    return (row + 1) * width + column


@helper
def cell_of(width: int, spot: int) -> tuple[int, int]:
    return spot % width, spot // width - 1


def stretches(grid: Grid) -> Numbers:
    """For each spot, the number of the unbroken floor or vine that it is part of, or 0 if it is no perch."""
    tall = np.pad(grid, ((1, 0), (0, 0)))
    floor = footholds(tall)
    numbers = np.zeros(tall.shape, np.int64)
    _number_stretches(tall, floor, numbers)
    return numbers.ravel()


@kernel
def _number_stretches(tall: Grid, floor: Flags, numbers: Numbers) -> None:
    count = 0
    for row in range(tall.shape[0]):
        for column in range(tall.shape[1]):
            if floor[row, column]:
                # Nobody strolls over a spring, so it is a stretch by itself.
                joins = column > 0 and floor[row, column - 1]
                joins = joins and tall[row + 1, column] != SPRING and tall[row + 1, column - 1] != SPRING
                count += not joins
                numbers[row, column] = numbers[row, column - 1] if joins else count
            elif tall[row, column] == VINE:
                joins = tall[row - 1, column] == VINE and not floor[row - 1, column]
                count += not joins
                numbers[row, column] = numbers[row - 1, column] if joins else count
