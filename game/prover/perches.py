"""The graphs' nodes. A perch is a cell where one can stay: a foothold or a vine."""

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper
from game.engine.tiles import VINE, Grid, footholds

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
    floors = _number_runs(floor)
    vines = _number_runs(((tall == VINE) & ~floor).T).T
    return np.where(vines > 0, vines + floors.max(), floors).ravel()


def _number_runs(cells: Flags) -> Numbers:
    starts = cells.copy()
    starts[:, 1:] &= ~cells[:, :-1]
    return np.where(cells, starts.cumsum(dtype=np.int64).reshape(cells.shape), 0)
