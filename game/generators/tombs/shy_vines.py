"""Shy vines grow only under some settings of the levers.

Thinner stone only ever opens a cave, so rock alone seldom asks for a lever to be pulled back. A vine that needs thick
stone, or no erosion, does. The search decides which vines grow, and under what settings.
"""

import functools
import itertools
import operator

import numpy as np

from game.base.compile import helper, kernel
from game.engine.level import Cell
from game.engine.tiles import AIR, VINE, Grid, is_foothold
from game.generators.tombs.cave import Field
from game.prover.envelope import RISE, Flood, flood_from, new_flood
from game.prover.perches import Flags, Numbers, cell_of, spot_of
from game.prover.terrain import Terrain

SHORTEST_SHAFT = 5
CLEAR_OF_FLOOR = 1
EASY_LEAP = 3
NEAR = 14
SURE_ONTO, POSSIBLY_ONTO, SURE_OFF, POSSIBLY_OFF = range(4)


def find_shafts(caves: Grid) -> list[Cell]:
    """A cell from each tall run of air that no lever blocks: the places where a shy vine could hang."""
    edges = np.diff((caves == AIR).all(axis=0).astype(np.int8), axis=0).T
    runs = zip(np.argwhere(edges > 0).tolist(), np.argwhere(edges < 0).tolist(), strict=True)
    return [(column, bottom) for (column, top), (_, bottom) in runs if bottom - top >= SHORTEST_SHAFT]


def habitats(settings: Field) -> Numbers:
    """Sets of lever states, a bit each, in which every setting lies within some range. The first is empty."""
    sides = [
        [(values >= low) & (values <= high) for low in np.unique(values) for high in np.unique(values) if low <= high]
        for values in settings.T
    ]
    bits = 1 << np.arange(len(settings))
    sets = itertools.product(*([int(bits[within].sum()) for within in side] for side in sides))
    return np.array([0, *sorted({functools.reduce(operator.and_, each) for each in sets})])


def tangled(caves: Grid, shafts: list[Cell]) -> Flags:
    """For each two shafts, whether they are near enough that one might lead to the other without a site between."""
    column = np.array([column for column, _ in shafts])
    top, floor = np.array([_span(caves.min(axis=0), *shaft) for shaft in shafts]).T
    far_above: Flags = top[:, np.newaxis] - floor > 2 * RISE
    near: Flags = abs(column[:, np.newaxis] - column) < NEAR
    return near & ~far_above & ~far_above.T


def hang(cave: Grid, shaft: Cell) -> None:
    top, floor = _span(cave, *shaft)
    cave[top : floor + 1 - CLEAR_OF_FLOOR, shaft[0]] = VINE


def connections(terrain: Terrain, shafts: list[Cell], marks: Numbers) -> Numbers:
    """For each shaft, the sites that lead onto a vine there and those that it leads to. An estimate: proof comes later.

    `marks` holds the same four sets for each perch of the bare cave.
    """
    cave = terrain.stage.grids[0]
    joined = np.zeros((4, len(shafts)), np.int64)
    cells = np.array(shafts, np.int64).reshape(-1, 2)
    _connect(cave, terrain.stage.things, terrain.stretch, new_flood(cave), cells, marks, joined)
    return joined


@kernel
def _connect(
    cave: Grid, things: Grid, stretch: Numbers, flood: Flood, shafts: Numbers, marks: Numbers, joined: Numbers
) -> None:
    width = cave.shape[1]
    for shaft in range(len(shafts)):
        column = shafts[shaft, 0]
        top, floor = _span(cave, column, shafts[shaft, 1])
        if is_foothold(cave, column, floor):
            joined[SURE_ONTO, shaft] = marks[SURE_ONTO, spot_of(width, column, floor)]
        for row in range(top, floor + 1):
            for side in range(-1, 2, 2):
                for beside in range(column + side, column + side * (EASY_LEAP + 1), side):
                    if cave[row, beside] != AIR and cave[row, beside] != VINE:
                        break
                    for kind in range(SURE_ONTO, SURE_OFF + 1, SURE_OFF):
                        joined[kind, shaft] |= marks[kind, spot_of(width, beside, row)]
            if (row - top) % (2 * RISE) == 0:
                for index in range(flood_from(spot_of(width, column, row), cave, things, stretch, flood, True, width)):
                    perch = flood.found[index]
                    joined[POSSIBLY_OFF, shaft] |= marks[POSSIBLY_OFF, perch]
                    if cell_of(width, perch)[1] <= floor + RISE - CLEAR_OF_FLOOR:
                        joined[POSSIBLY_ONTO, shaft] |= marks[POSSIBLY_ONTO, perch]


@helper
def _span(cave: Grid, column: int, row: int) -> tuple[int, int]:
    top = floor = row
    while cave[top - 1, column] == AIR:
        top -= 1
    while cave[floor + 1, column] == AIR:
        floor += 1
    return top, floor
