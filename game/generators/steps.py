"""A level as it grows, step by step, and what the player paints on it between steps."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from game.engine import tiles
from game.engine.level import Level
from game.engine.tiles import Grid

FREE = 255
"""A cell that is left to the generator."""
BRUSHES = tiles.ROCK, tiles.AIR, tiles.LEDGE, tiles.VINE, tiles.THORNS
AFOOT, ALOFT = 1, 2
"""The marks of a path: where a player stands or climbs, and where they fly past."""


@dataclass(frozen=True, eq=False)
class Step:
    sketch: Callable[[], Level]
    """Called only if somebody looks, so that steps cost nothing unwatched. The level may lack a start and an exit."""
    caption: str
    curves: Mapping[str, Sequence[float]] = field(default_factory=dict)
    """What a search has scored so far, by name."""
    whole: bool = False
    """Whether the level has its final shape, and so can stand as a preview."""
    heat: Grid | None = None
    """By row and column, from 0 to 255, how much a network wants something there."""
    haze: Grid | None = None
    """By row and column, from 0 to 255, how far each cell is from being decided."""
    trail: Grid | None = None
    """By row and column, the marks of the path that the generator imagines."""
    thread: Grid | None = None
    """By row and column, the cells that were written in this step, numbered in turn from 1."""

    @staticmethod
    def of(level: Level, caption: str, curves: Mapping[str, Sequence[float]] | None = None) -> Step:
        return Step(lambda: level, caption, curves or {}, whole=True)

    @cached_property
    def level(self) -> Level:
        return self.sketch()


Watch = Callable[[Step], None]
"""Is shown each step, and may raise to cancel."""


class Dab(NamedTuple):
    """One of the BRUSHES on a cell, after the step of this number. The steps up to that one are as they were."""

    step: int
    column: int
    row: int
    tile: int


@dataclass(frozen=True)
class Painted:
    dabs: tuple[Dab, ...] = ()
    attempt: int = 0
    """The attempt that was being watched, at which the gate begins."""

    def fixed(self, shape: tuple[int, ...], before: float = math.inf) -> Grid:
        """The tiles that were painted before a step, and FREE elsewhere."""
        grid = np.full(shape, FREE, np.uint8)
        for step, column, row, tile in self.dabs:
            if step < before and 0 <= row < shape[0] and 0 <= column < shape[1]:
                grid[row, column] = tile
        return grid

    def over(self, grids: Grid, before: float = math.inf) -> Grid:
        """A grid, or a stack of them, with the paint on it."""
        return overlaid(grids, self.fixed(grids.shape[-2:], before)) if self.dabs else grids

    def lowered(self, rows: int) -> Painted:
        return replace(self, dabs=tuple(dab._replace(row=dab.row + rows) for dab in self.dabs))


UNPAINTED = Painted()


def overlaid(grids: Grid, fixed: Grid) -> Grid:
    return np.where(fixed == FREE, grids, fixed)


def as_symbols(fixed: Grid, plays_as: Sequence[int]) -> Grid:
    """In a model's own alphabet. A tile that it has no symbol for is FREE to it."""
    table = np.full(FREE + 1, FREE, np.uint8)
    table[list(plays_as)[::-1]] = np.arange(len(plays_as))[::-1]
    return table.take(fixed)
