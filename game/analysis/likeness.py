"""How like one set of levels is to another."""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.base.compile import kernel
from game.engine.tiles import Grid

COPY_PERCENT = 95
SMOOTHING = 1e-5


def energy_distance(first: NDArray[np.floating], second: NDArray[np.floating]) -> float:
    """Between two samples of points, one a row. It is 0 only if they are spread alike."""

    def apart(these: NDArray[np.floating], those: NDArray[np.floating]) -> float:
        return float(np.mean([np.linalg.norm(those - point, axis=1).mean() for point in these]))

    return 2 * apart(first, second) - apart(first, first) - apart(second, second)


def tile_patterns(grid: Grid, size: int) -> NDArray[np.void]:
    """Every size×size block of a grid, or of a stack of grids, each as one value that can be sorted and compared."""
    blocks = np.ascontiguousarray(sliding_window_view(grid, (size, size), axis=(-2, -1)))
    return blocks.reshape(-1, size * size).view(f"V{size * size}").reshape(*grid.shape[:-2], -1)


def pattern_divergence(grown: Iterable[Grid], corpus: Iterable[Grid], size: int = 3) -> float:
    """The tile-pattern Kullback-Leibler divergence of Lucas and Volz, in nats: the mean of its two directions."""
    sets = [np.concatenate([tile_patterns(grid, size).ravel() for grid in grids]) for grids in (grown, corpus)]
    kinds, which = np.unique(np.concatenate(sets), return_inverse=True)
    counts = (np.bincount(part, minlength=len(kinds)) + SMOOTHING for part in np.split(which, [len(sets[0])]))
    ours, theirs = (count / count.sum() for count in counts)
    return float((ours - theirs) @ np.log(ours / theirs) / 2)


def copies(windows: Grid, corpus: Grid, air: int = 0) -> NDArray[np.bool_]:
    """For each window, whether one in the corpus matches 95% of its tiles that are not air. An empty one is a copy."""
    flat, known = (np.ascontiguousarray(stack).reshape(len(stack), -1) for stack in (windows, corpus))
    # Rare tiles first, since they are the likeliest to differ.
    commonness = np.bincount(flat.ravel(), minlength=air + 1)
    commonness[air] = flat.size + 1
    cells = np.argsort(commonness[flat], axis=1, kind="stable")
    copied = np.zeros(len(flat), np.bool_)
    _find_copies(flat, cells, (flat != air).sum(axis=1), known, copied)
    return copied


@kernel
def _find_copies(
    windows: Grid, cells: NDArray[np.intp], filled: NDArray[np.intp], corpus: Grid, copied: NDArray[np.bool_]
) -> None:
    for number in range(len(windows)):
        for other in range(len(corpus)):
            spare = filled[number] * (100 - COPY_PERCENT) // 100
            for cell in cells[number, : filled[number]]:
                spare -= windows[number, cell] != corpus[other, cell]
                if spare < 0:
                    break
            if spare >= 0:
                copied[number] = True
                break
