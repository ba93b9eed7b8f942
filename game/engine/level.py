"""A level: plain, immutable data with one baked grid for each state of its levers."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.tiles import Grid

MAX_SIDE = 1024
MAX_CELLS = 65_536
MAX_CELLS_IN_ALL_STATES = 1_048_576
MAX_LEVERS = 8
MAX_PICKUPS = 4096
MAX_BEETLES = 256
PATROL = 4
"""A beetle strays at most this many cells from where it starts."""

Cell = tuple[int, int]
"""Column, then row, counted from the top left."""


class Lever(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A lever's label: the parameter that it moves, and how far. Its effect is baked into the level's grids."""

    kind: str = "shift"
    step: float = 1


class Origin(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The settings that grew a level."""

    generator: str
    seed: int
    dials: dict[str, int | float | str]


class Stage(NamedTuple):
    """A level as the tick reads it."""

    grids: Grid
    things: Grid
    numbers: NDArray[np.int64]
    """For each cell, which pickup or which lever stands there."""
    patrols: NDArray[np.int64]
    """For each beetle: row, first column, last column, starting column."""


@dataclass(frozen=True, eq=False)
class Level:
    grids: Grid
    """Terrain by lever state, row and column. Bit n of a state is set while lever n is pulled."""
    things: Grid
    levers: tuple[Lever, ...] = ()
    """In reading order of their cells."""
    title: str = ""
    origin: Origin | None = None
    prize: Cell | None = None
    """The seed that is hardest to fetch, and so the rarest."""

    def __post_init__(self) -> None:
        self.grids.flags.writeable = self.things.flags.writeable = False

    @property
    def width(self) -> int:
        return int(self.things.shape[1])

    @property
    def height(self) -> int:
        return int(self.things.shape[0])

    @cached_property
    def start(self) -> Cell:
        return self.cells(tiles.START)[0]

    @cached_property
    def exits(self) -> list[Cell]:
        return self.cells(tiles.EXIT)

    @cached_property
    def seeds(self) -> list[Cell]:
        return self.cells(tiles.SEED)

    @cached_property
    def lever_cells(self) -> list[Cell]:
        return self.cells(tiles.LEVER)

    def cells(self, *things: int) -> list[Cell]:
        """Where these things are, in reading order."""
        return [(column, row) for row, column in np.argwhere(np.isin(self.things, things)).tolist()]

    @cached_property
    def stage(self) -> Stage:
        numbers = np.zeros(self.things.shape, np.int64)
        for family in ((tiles.POLLEN, tiles.SEED), (tiles.LEVER,)):
            members = np.isin(self.things, family)
            numbers[members] = np.arange(members.sum())
        floor = tiles.footholds(self.grids).all(axis=0)
        patrols = [_patrol(floor, cell) for cell in self.cells(tiles.BEETLE)]
        return Stage(self.grids, self.things, numbers, np.array(patrols, np.int64).reshape(-1, 4))


def _patrol(floor: NDArray[np.bool_], cell: Cell) -> tuple[int, int, int, int]:
    """A beetle drops to ground that no lever moves, and keeps to it."""
    column, row = cell
    row += int(floor[row:, column].argmax())
    first = last = column
    while first > max(0, column - PATROL) and floor[row, first - 1]:
        first -= 1
    while last < min(floor.shape[1] - 1, column + PATROL) and floor[row, last + 1]:
        last += 1
    return row, first, last, column
