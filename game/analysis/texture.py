"""The four tile metrics of Sarkar, Yang and Cooper. Each takes a grid of game tiles, or a stack of them."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.analysis.patterns import REWARDS
from game.engine import tiles
from game.engine.tiles import Grid

Figures = NDArray[np.float64]


def _share(cells: NDArray[np.bool_]) -> Figures:
    return np.asarray(cells.mean(axis=(-2, -1)))


def density(grids: Grid) -> Figures:
    return _share(grids != tiles.AIR)


def leniency(grids: Grid) -> Figures:
    return 1 - _share(tiles.among(grids, tiles.THORNS, *tiles.CREATURES))


def interestingness(grids: Grid) -> Figures:
    return _share(tiles.among(grids, tiles.DOOR, *REWARDS))


def nonlinearity(grids: Grid) -> Figures:
    """The mean squared error of the best line through the height of each column's topmost floor."""
    height, width = grids.shape[-2:]
    heights = (tiles.FLOOR.take(grids) * np.arange(height, 0, -1)[:, None]).max(axis=-2)
    across = np.arange(width) - (width - 1) / 2
    explained = np.square(heights @ across) / max(across @ across, 1e-9) / width
    return np.asarray(np.maximum(heights.var(axis=-1) - explained, 0))


TEXTURE: dict[str, Callable[[Grid], Figures]] = {
    metric.__name__: metric for metric in (density, leniency, nonlinearity, interestingness)
}


def texture(grids: Grid) -> Figures:
    """All four, along the last axis."""
    return np.stack([metric(grids) for metric in TEXTURE.values()], axis=-1)
