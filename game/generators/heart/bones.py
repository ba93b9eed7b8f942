"""What the chambers share: their dials, and the automaton that grows stone round their bones."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import Cell
from game.engine.tiles import Grid
from game.generators.tombs.cave import Field, Mask, erode

GROWN = "+"
ITERATIONS = 3


class Dials(NamedTuple):
    petals: int
    layers: int
    spikiness: float
    warmth: float
    """From 0, at azure, to 1, at scarlet."""


class Stop(NamedTuple):
    """A place along the way, and what to tell a player whose ground ends just short of it."""

    cell: Cell
    advice: str
    dial: str
    """The one to blame."""


@dataclass(frozen=True)
class Draft:
    picture: Grid
    way: list[Stop]
    grown: dict[str, str]
    """What came of each dial that matters here, in the player's words."""


class Bones:
    """Drawn in the letters of a level file, with GROWN where the automaton decides."""

    def __init__(self, name: str, drawing: str) -> None:
        rows = drawing.split()
        self._free: Mask = np.array([[letter == GROWN for letter in row] for row in rows])
        self._picture = np.array([[max(tiles.LETTERS.find(letter), 0) for letter in row] for row in rows], np.uint8)
        self._noise = stream("heart", name).random(self._free.shape)

    def flesh_out(self, dials: Dials, extra_stone: Field | float = 0) -> Grid:
        """The noise is fixed, so like flowers grow like walls."""
        chance = 0.46 + 0.008 * dials.petals + 0.02 * dials.layers + 0.03 * dials.warmth + extra_stone
        fixed = self._picture == tiles.ROCK
        stone = self._noise < chance
        for _ in range(ITERATIONS):
            stone = erode(np.where(self._free, stone, fixed)[np.newaxis], "caverns")[0]
        return np.where(self._free & stone, tiles.ROCK, self._picture).astype(np.uint8)


def sow(picture: Grid, thing: int, *cells: Cell) -> None:
    """Wherever there is room."""
    for column, row in cells:
        if picture[row, column] == tiles.AIR:
            picture[row, column] = thing
