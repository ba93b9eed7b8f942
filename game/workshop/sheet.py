"""A level's layers, loose, to be changed in any way and then sealed into a level that keeps the format's rules."""

import dataclasses
from typing import NamedTuple

import msgspec
import numpy as np

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import MAX_SWITCHES, SCREEN, Cell, Foreign, Level, Lever, Piece
from game.engine.tiles import Grid
from game.formats.legends import respell
from game.formats.level_text import count_things
from game.formats.vault_notes import check_vault
from game.prover.perches import Flags
from game.workshop.floor_plan import refitted

THINGS, LETTERS, TAGS, FIRST_STATE = range(4)
"""The layers. A tag says which lever a lever was, from 1, or that a seed is the prize."""
PRIZE = MAX_SWITCHES + 1
FOOTINGS = tiles.SPITTER, tiles.TRUNK_LEFT, tiles.TRUNK_RIGHT, tiles.POD
"""The things on which a lever or a key may stand."""
STAYERS = tiles.START, tiles.EXIT, tiles.LEVER, tiles.KEY
"""Those that do not make way for its ground."""


class Region(NamedTuple):
    """A box of cells."""

    column: int
    row: int
    width: int
    height: int

    @staticmethod
    def between(one: Cell, other: Cell) -> Region:
        """With these two cells as opposite corners."""
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
        return Region(left, top, right - left + 1, bottom - top + 1)

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and its columns, to index a grid with."""
        return slice(self.row, self.row + self.height), slice(self.column, self.column + self.width)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.column < self.width and 0 <= cell[1] - self.row < self.height


class Sheet:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.layers = np.zeros((FIRST_STATE + len(level.grids), level.height, level.width), np.uint8)
        """All in one array, so that whatever moves a cell moves all that belongs to it."""
        self.origin: Cell = 0, 0
        """Where the level's top left cell now lies."""
        self.remark = ""
        """What sealing had to put right, in words for the user."""
        self.layers[THINGS], self.layers[FIRST_STATE:] = level.things, level.grids
        self.layers[LETTERS] = level.foreign.letters if level.foreign else 0
        for number, (column, row) in enumerate(level.lever_cells, 1):
            self.layers[TAGS, row, column] = number
        if level.prize:
            self.layers[TAGS, level.prize[1], level.prize[0]] = PRIZE

    @property
    def things(self) -> Grid:
        return self.layers[THINGS]  # type: ignore[no-any-return]

    @property
    def grids(self) -> Grid:
        return self.layers[FIRST_STATE:]

    def seal(self) -> Level:
        """Raises BadInput if it is past a limit. A level whose tiles have changed is no longer its generator's."""
        old = self.level
        # Putting back one end can cover the other, which is then put back in turn.
        for end, was in ((tiles.EXIT, old.exits[0]), (tiles.START, old.start), (tiles.EXIT, old.exits[0])):
            if end not in self.things:
                self._put_back(end, was)
        self.grids[0][(self.things == tiles.START) & (self.grids[0] == tiles.ROCK)] = tiles.AIR
        self.things[lone_halves(self.things) & ~self._were_lone()] = tiles.NOTHING
        self._give_footings()
        count_things(self.things, old.vault is not None)
        grids, levers = self._states()
        prizes = np.argwhere((self.layers[TAGS] == PRIZE) & (self.things == tiles.SEED)).tolist()
        new = dataclasses.replace(
            old,
            grids=grids,
            things=self.things.copy(),
            levers=levers,
            origin=None,
            prize=(prizes[0][1], prizes[0][0]) if prizes else None,
            time_to_beat=None if old.origin else old.time_to_beat,
            pieces=self._pieces(),
            vault=refitted(old.vault, old.things, self.things, self.origin) if old.vault else None,
        )
        check_vault(new)
        if old.foreign:
            spelled = respell(new.picture, Foreign(self.layers[LETTERS], old.foreign.legend))
            new = dataclasses.replace(new, foreign=Foreign(*spelled))
        return old if same_tiles(old, new) else new

    def _holds(self, cell: Cell) -> bool:
        return Region(0, 0, self.layers.shape[2], self.layers.shape[1]).holds(cell)

    def _put_back(self, end: int, was: Cell) -> None:
        column, row = was[0] + self.origin[0], was[1] + self.origin[1]
        name = "start" if end == tiles.START else "exit"
        if self._holds((column, row)):
            self.grids[:, row, column] = self.level.grids[:, was[1], was[0]]
            self.remark = f"The {name} stays, as a level needs one. Paint it elsewhere to move it"
        else:
            free = ~tiles.among(self.things, tiles.START, tiles.EXIT)
            standing = tiles.footholds(self.grids).all(axis=0) & (self.things == tiles.NOTHING)
            rows, columns = np.nonzero(standing if standing.any() else free)
            nearest = np.argmin(np.hypot(columns - column, rows - row))
            column, row = int(columns[nearest]), int(rows[nearest])
            self.grids[:, row, column] = tiles.AIR
            self.remark = f"The {name} was moved, to stay inside the level"
        self.things[row, column] = end

    def _give_footings(self) -> None:
        for row, column in np.argwhere(tiles.among(self.things, tiles.LEVER, tiles.KEY)).tolist():
            thing = self.things[row, column]
            name = "lever" if thing == tiles.LEVER else "key"
            if row + 1 == len(self.things) or self.things[row + 1, column] in STAYERS:
                raise BadInput(f"a {name} needs ground beneath it, and there is no room for any there")
            here, below = self.grids[:, row, column], self.grids[:, row + 1, column]
            here[~tiles.ROOMY[here]] = tiles.AIR
            beneath = int(self.things[row + 1, column])
            unsound = (below != tiles.ROCK) & ((below != tiles.LEDGE) | (thing == tiles.KEY))
            if beneath not in FOOTINGS and (unsound.any() or tiles.FLOOR[beneath]):
                self.things[row + 1, column], below[unsound] = tiles.NOTHING, tiles.ROCK
                self.remark = f"A {name} always has ground beneath it"

    def _were_lone(self) -> Flags:
        """Another game's level may have half a trunk, and that is left alone."""
        were = np.zeros(self.things.shape, np.bool_)
        for row, column in (np.argwhere(lone_halves(self.level.things)) + self.origin[::-1]).tolist():
            if self._holds((column, row)):
                were[row, column] = True
        return were

    def _pieces(self) -> tuple[Piece, ...]:
        """Those that no trimming has cut."""
        old, (left, top) = self.level, self.origin
        kept = []
        for piece in old.pieces:
            column, row = piece.at
            far = min(column + SCREEN, old.width) - 1 + left, min(row + SCREEN, old.height) - 1 + top
            if self._holds(at := (column + left, row + top)) and self._holds(far):
                kept.append(msgspec.structs.replace(piece, at=at))
        return tuple(kept)

    def _states(self) -> tuple[Grid, tuple[Lever, ...]]:
        """Levers are numbered in reading order. One that has gone is left unpulled, and a new one changes nothing."""
        old, tags = self.level.levers, self.layers[TAGS][self.things == tiles.LEVER].tolist()
        states, were = np.arange(1 << len(tags)), np.zeros(1 << len(tags), np.int64)
        known = [tag if 0 < tag <= len(old) else 0 for tag in tags]
        for number, tag in enumerate(known):
            were |= (states >> number & 1) << tag >> 1
        if set(range(1, len(old) + 1)) - set(known) and (self.grids != self.grids[0]).any():
            self.remark = "A lever has gone, and with it whatever it changed"
        return self.grids[were], tuple(old[tag - 1] if tag else Lever() for tag in known)


def same_tiles(one: Level, other: Level) -> bool:
    return np.array_equal(one.things, other.things) and np.array_equal(one.grids, other.grids)


def lone_halves(things: Grid) -> Flags:
    lone = tiles.among(things, tiles.TRUNK_LEFT, tiles.TRUNK_RIGHT)
    whole = (things[:, :-1] == tiles.TRUNK_LEFT) & (things[:, 1:] == tiles.TRUNK_RIGHT)
    lone[:, :-1] &= ~whole
    lone[:, 1:] &= ~whole
    return lone
