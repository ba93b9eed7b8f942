"""A level: plain, immutable data with one baked grid for each state of its levers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

import msgspec
import numpy as np

from game.engine import tiles
from game.engine.stage import Stage, set_stage
from game.engine.tiles import Grid
from game.engine.vault import Cell as Cell
from game.engine.vault import Vault

MAX_SIDE = 1024
MAX_CELLS = 65_536
MAX_CELLS_IN_ALL_STATES = 1_048_576
MAX_SWITCHES = 8
"""Levers, keys and doors together: each doubles the states that a proof covers."""
MAX_VAULT_LEVERS, MAX_VAULT_KEYS, MAX_VAULT_DOORS = 3, 4, 8
MAX_CELLS_IN_A_VAULT = 16 * MAX_CELLS_IN_ALL_STATES
"""Over its lever and door states. A vault's proof does not grow with these as other levels' do."""
MAX_PICKUPS = 4096
MAX_CREATURES = 256
SCREEN = 16
"""The side of a set piece, and of the segments that models learn from."""

Share = Annotated[float, msgspec.Meta(ge=0, le=1000)]


class Lever(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A lever's label: the parameter that it moves, and how far. Its effect is baked into the level's grids."""

    kind: str = "shift"
    step: float = 1

    def __post_init__(self) -> None:
        msgspec.structs.force_setattr(self, "step", float(self.step))  # Or its text would change on a round trip.


class Origin(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The settings that grew a level."""

    generator: str
    seed: int
    dials: dict[str, int | float | str]
    model: str = ""
    """The fingerprint of a learned generator's model."""


class Style(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How much of each of the wilds' styles a level has."""

    meadow: Share = 0.0
    spire: Share = 0.0
    works: Share = 0.0

    @property
    def shares(self) -> tuple[float, float, float]:
        total = self.meadow + self.spire + self.works
        return (self.meadow / total, self.spire / total, self.works / total) if total else (1.0, 0.0, 0.0)


STYLES: tuple[str, ...] = Style.__struct_fields__


class Piece(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One designed screen of a level, and what it is for."""

    at: Cell
    name: str
    idea: Literal["teach", "vary", "twist", "reward"]
    note: str = ""


@dataclass(frozen=True, eq=False)
class Foreign:
    """Another game's level, as its file spells it."""

    letters: Grid
    """By row and column, each letter's code."""
    legend: dict[str, str]
    """For each of its letters, one of ours, or a space for the void outside its screens."""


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
    style: Style | None = None
    """None for a tomb."""
    time_to_beat: int | None = None
    """In seconds."""
    pieces: tuple[Piece, ...] = ()
    foreign: Foreign | None = None
    guesses: tuple[str, ...] = ()
    """What had to be inferred in reading it, in words for the user."""
    vault: Vault | None = None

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
    def keys(self) -> list[Cell]:
        return self.cells(tiles.KEY)

    @cached_property
    def lever_cells(self) -> list[Cell]:
        return self.cells(tiles.LEVER)

    def cells(self, *things: int) -> list[Cell]:
        """Where these things are, in reading order."""
        return [(column, row) for row, column in np.argwhere(tiles.among(self.things, *things)).tolist()]

    @cached_property
    def picture(self) -> Grid:
        """The level in one layer, as its file shows it."""
        return np.where(self.things != tiles.NOTHING, self.things, self.grids[0])

    @cached_property
    def stage(self) -> Stage:
        return set_stage(self.grids, self.things, self.vault)


def layers(picture: Grid) -> tuple[Grid, Grid]:
    """The grids and the things of a level with no levers."""
    is_thing = picture > tiles.THORNS
    return (picture * ~is_thing)[np.newaxis], picture * is_thing
