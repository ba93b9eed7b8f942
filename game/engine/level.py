"""A level: plain, immutable data with one baked grid for each state of its levers."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.base.lazy import lazy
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
AWAY = -1000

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
    """For each lever state and beetle: row (or AWAY), first column, last column, starting column."""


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

    @lazy
    def start(self) -> Cell:
        return self.cells(tiles.START)[0]

    @lazy
    def exits(self) -> list[Cell]:
        return self.cells(tiles.EXIT)

    @lazy
    def seeds(self) -> list[Cell]:
        return self.cells(tiles.SEED)

    @lazy
    def lever_cells(self) -> list[Cell]:
        return self.cells(tiles.LEVER)

    def cells(self, *things: int) -> list[Cell]:
        """Where these things are, in reading order."""
        return [(column, row) for row, column in np.argwhere(np.isin(self.things, things)).tolist()]

    @lazy
    def stage(self) -> Stage:
        numbers = np.zeros(self.things.shape, np.int64)
        for family in ((tiles.POLLEN, tiles.SEED), (tiles.LEVER,)):
            members = np.isin(self.things, family)
            numbers[members] = np.arange(members.sum())
        beetles = self.cells(tiles.BEETLE)
        patrols = np.empty((len(self.grids), len(beetles), 4), np.int64)
        if beetles:
            # A player at a lever is studying the tomb, so beetles turn back short of it.
            levers = self.things == tiles.LEVER
            quiet = levers | np.pad(levers, ((0, 0), (1, 0)))[:, :-1] | np.pad(levers, ((0, 0), (0, 1)))[:, 1:]
            floor = tiles.footholds(self.grids) & (~quiet | (self.things == tiles.BEETLE))
            np.stack([_patrols(floor, cell) for cell in beetles], axis=1, out=patrols)
        return Stage(self.grids, self.things, numbers, patrols)


def _patrols(floor: NDArray[np.bool_], cell: Cell) -> NDArray[np.int64]:
    """A beetle drops to the ground below it. In a state that has no ground there, it is away, burrowed."""
    column, row = cell
    row += int(floor[0, row:, column].argmax())
    left, right = floor[:, row, column::-1][:, 1 : PATROL + 1], floor[:, row, column:][:, 1 : PATROL + 1]
    first, last = column - left.cumprod(axis=1).sum(axis=1), column + right.cumprod(axis=1).sum(axis=1)
    return np.column_stack([np.where(floor[:, row, column], row, AWAY), first, last, np.full(len(floor), column)])
