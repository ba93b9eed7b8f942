"""The chasm that the Sprout bridges: two banks over a bed of brambles, and the leaves laid between them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.campaign.trials.puzzle import BRAMBLES, HEIGHT, WIDTH
from game.engine.level import Level, layers
from game.engine.tiles import EXIT, LEDGE, ROCK, START, THORNS, Grid

HIGHEST = 9
"""Heights count up from 0, just over the brambles."""
NEAR_EDGE, FAR_EDGE = 4, 35
"""The first column of the chasm, and the first beyond it."""


class Leaf(NamedTuple):
    column: int
    height: int
    width: int = 2


def row_of(height: int) -> int:
    return BRAMBLES - 2 - height


def banks(near: int, far: int, rng: np.random.Generator) -> Level:
    """The arena, with its banks at these heights."""
    picture = np.zeros((HEIGHT, WIDTH), np.uint8)
    picture[BRAMBLES], picture[BRAMBLES + 1 :], picture[:2] = THORNS, ROCK, ROCK
    for side, edge, height in ((picture, NEAR_EDGE, near), (picture[:, ::-1], WIDTH - FAR_EDGE, far)):
        top = row_of(height)
        side[top:, : edge - 1] = side[top : top + rng.integers(2, 4), :edge] = ROCK
        side[2, : rng.integers(2, edge + 1)] = ROCK
    picture[row_of(near) - 1, 1], picture[row_of(far) - 1, WIDTH - 2] = START, EXIT
    return Level(*layers(picture))


def with_leaves(arena: Level, leaves: Iterable[Leaf]) -> Grid:
    picture = arena.picture.copy()
    for column, height, width in leaves:
        picture[row_of(height), column : column + width] = LEDGE
    return picture
