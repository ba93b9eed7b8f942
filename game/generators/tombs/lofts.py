"""Lofts: shelves hung in the domes of a cave, out of reach of every jump, so that only a shy vine leads to them."""

import dataclasses

import numpy as np

from game.engine.tiles import AIR, LEDGE
from game.generators.tombs.cave import Caves, Field, beside
from game.prover.envelope import within_a_jump

MOST_LOFTS = 7
APART = 8


def hang_lofts(caves: Caves, luck: Field) -> Caves:
    open_air = (caves.distinct == AIR).all(axis=0)
    aloof = open_air & ~np.any([within_a_jump(cave) for cave in caves.distinct[::3]], axis=0)
    fits = aloof & beside(open_air, 0, 1) & beside(open_air, 0, -1) & beside(open_air, 0, 2)
    fits &= beside(aloof & beside(open_air, 0, 1), 1, 0)
    grids = caves.distinct.copy()
    for _ in range(MOST_LOFTS):
        if fits.any():
            row, column = divmod(int(np.where(fits, luck, -1).argmax()), fits.shape[1])
            grids[:, row + 1, column : column + 2] = LEDGE
            fits[max(row - APART // 2, 0) : row + APART // 2, max(column - APART, 0) : column + APART] = False
    return dataclasses.replace(caves, distinct=grids)
