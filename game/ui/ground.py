"""One grid, ready to draw: its rock, what grows on it, and in the wilds the scenery just outside it."""

import functools
import itertools

import numpy as np

from game.base.seeds import stream
from game.engine.tiles import AIR, LEDGE, ROCK, THORNS, VINE, Grid
from game.ui.art import greenery
from game.ui.art.rock import EMPTY, PIECE, SOLID, RockFace
from game.ui.camera import VIEW

LOTS = 1 << 16
LUCK = stream("scenery").integers(0, LOTS, (32, 32))
GRASS, ROOTS, RELIC = 10, 11, 12
BORDER, WALL = 8, 2
"""Tiles of scenery around a level of the wilds, and how many of them are a tower's wall."""


class Ground:
    def __init__(self, grid: Grid, wild: bool) -> None:
        self.grid, border = grid, BORDER * wild
        grid = _with_scenery(grid) if wild else grid
        self.face = RockFace(grid, border)
        around = np.pad(grid, 1, constant_values=AIR)
        above, below, left, right = around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
        rows, columns = np.mgrid[: grid.shape[0], : grid.shape[1]]
        luck = LUCK[rows % 32, columns % 32]
        clear = (grid == AIR) | (grid == VINE)
        tufts = np.where(luck % 11 < 3, np.minimum(luck % 11, greenery.BLOSSOM), greenery.TUFTS - 1 - luck % 4)
        # A run of ledge is all of one style, so it shares the lot of the cell before it.
        runs = LUCK[rows % 32, np.maximum.accumulate(np.where(grid == LEDGE, 0, columns), axis=1) % 32]
        buried = (np.stack([grid, above, below, left, right]) == ROCK).all(axis=0) & (rows % 2 + columns % 2 == 0)
        kinds = (
            (RELIC, buried & (luck % 13 == 0) & wild, luck, luck),
            (ROOTS, (grid == AIR) & (above == ROCK) & (luck % 3 == 0), luck // 3 % 3, luck),
            (VINE, grid == VINE, rows % 2 + 2 * (below != VINE), luck),
            (LEDGE, grid == LEDGE, (left == AIR) + 2 * (right == AIR), runs),
            (GRASS, clear & (below == ROCK), tufts, luck),
            (THORNS, grid == THORNS, luck, luck),
        )
        self.growth = np.concatenate(
            [
                np.column_stack(
                    [columns[at] - border, rows[at] - border, np.full(at.sum(), kind), variety[at], lot[at]]
                )
                for kind, at, variety, lot in kinds
            ]
        )
        """Rows of column, row, kind, variety, and the lot that picks a style."""

    def windows(self) -> list[bytes]:
        """Those of all the pieces that have an edge of rock to paint."""
        height, width = self.grid.shape
        pieces = itertools.product(range(-1, width // PIECE + 2), range(-1, height // PIECE + 2))
        return [window for piece in pieces if (window := self.face.window(*piece)) not in (SOLID, EMPTY)]


def ground_of(grid: Grid, wild: bool = False) -> Ground:
    return _ground(grid.tobytes(), grid.shape[1], wild)


def is_tower(width: int) -> bool:
    """Whether a level of the wilds is narrow enough for its outside to be seen."""
    return width < VIEW[0]


@functools.lru_cache(maxsize=32)
def _ground(cells: bytes, width: int, wild: bool) -> Ground:
    return Ground(np.frombuffer(cells, np.uint8).reshape(-1, width), wild)


def _with_scenery(grid: Grid) -> Grid:
    """Wide land runs on as it ends. A tower gets outer walls, with balconies, and ground about its foot."""
    roofed, (height, width) = bool((grid[0] == ROCK).all()), grid.shape
    if not is_tower(width):
        wide = np.pad(grid, ((0, 0), (BORDER, BORDER)), "edge")
        return np.pad(wide, ((BORDER, 0), (0, 0)), constant_values=ROCK if roofed else AIR)
    wide = np.pad(grid, ((BORDER, 0), (BORDER, BORDER)))
    wide[BORDER - 2 : BORDER, BORDER:-BORDER] = ROCK if roofed else AIR
    for side, outward in enumerate((wide[:, BORDER - 1 :: -1], wide[:, -BORDER:])):
        outward[BORDER - 3 :, :WALL] = outward[BORDER - 4 : BORDER - 1, 1 : WALL + 1] = ROCK
        for row in range(BORDER + 6 + 7 * side, BORDER + height - 8, 15):
            reach = 1 + LUCK[row % 32, side] % 2
            outward[row, : WALL + reach] = outward[row + 1, : WALL + reach - 1] = ROCK
        outward[-2:] = outward[-4:, : WALL + 1] = outward[-3:, : WALL + 3] = ROCK
    return wide
