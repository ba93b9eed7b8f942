"""How alike the members of each species look, judged from painted pictures alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.flowers.genome import Flower
from game.flowers.lenses import thumbnail
from game.learning.network import Floats


class Likeness(NamedTuple):
    """1 less the distance from a flower to others of its species over that to all others: 0 by chance, 1 for twins."""

    picture: float
    """Between colour pictures, pixel by pixel."""
    shape: float
    """Between silhouettes."""
    colour: float
    """Between mean colours."""


class Judge:
    def __init__(self, flowers: Sequence[Flower]) -> None:
        pixels = np.stack([thumbnail(flower) for flower in flowers]).reshape(len(flowers), -1, 4)
        pictures, shapes = pixels[..., :3], pixels[..., 3]
        colours = pictures.sum(axis=1) / shapes.sum(axis=1, keepdims=True)
        self._apart = [_apart(points) for points in (pictures.reshape(len(flowers), -1), shapes, colours)]

    def likeness(self, species: ArrayLike) -> Likeness:
        """`species` has a number for each flower. One that is alone in its species counts for nothing."""
        kin = np.equal.outer(species, species)
        np.fill_diagonal(kin, False)
        return Likeness(*(_closeness(apart, kin) for apart in self._apart))


def _apart(points: Floats) -> Floats:
    """The Euclidean distance between every two."""
    points = points - points.mean(axis=0)
    products = points @ points.T
    return np.asarray(np.sqrt(np.maximum(np.add.outer(products.diagonal(), products.diagonal()) - 2 * products, 0)))


def _closeness(apart: Floats, kin: NDArray[np.bool_]) -> float:
    judged = kin.any(axis=1)
    within = ((apart * kin).sum(axis=1)[judged] / kin.sum(axis=1)[judged]).sum()
    overall = apart.sum(axis=1)[judged].sum() / (len(apart) - 1)
    return float(1 - within / overall) if overall else 0.0
