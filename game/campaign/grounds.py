"""Where things stand in the garden, and the actions that arrange them."""

import functools
from typing import Literal

from game.base.errors import Unmet
from game.campaign import prices
from game.campaign.garden import Garden
from game.campaign.pieces import MOST_PIECES, Kind, Piece, plan, unpot
from game.campaign.record import Plant
from game.engine import tiles
from game.engine.level import Cell

Landmark = Literal["shed", "well", "lectern", "stall", "postbox", "gate"]
BREADTHS: dict[Landmark, int] = {"shed": 2, "well": 1, "lectern": 1, "stall": 2, "postbox": 1, "gate": 2}
"""The cells that each keeps clear to either side, in the order of the plan's marks."""


@functools.cache
def landmarks() -> dict[Landmark, Cell]:
    return dict(zip(BREADTHS, (*sorted(plan().cells(tiles.CHECKPOINT)), plan().exits[0]), strict=True))


@functools.cache
def spots() -> tuple[Cell, ...]:
    """Every cell that a piece may stand in."""
    kept = {(x + dx, y) for name, (x, y) in landmarks().items() for dx in range(-BREADTHS[name], BREADTHS[name] + 1)}
    rows, columns = (tiles.footholds(plan().grids[0]) & (plan().grids[0] == tiles.AIR)).nonzero()
    return tuple(sorted(set(zip(columns.tolist(), rows.tolist(), strict=True)) - kept))


class Grounds:
    def __init__(self, garden: Garden) -> None:
        self._garden, self._pieces = garden, garden.record.pieces

    def at(self, cell: Cell) -> Piece | None:
        return next((piece for piece in self._pieces if piece.cell == cell), None)

    def potted(self) -> dict[Cell, Plant]:
        plants = self._garden.record.plants
        return {pot.cell: plants[pot.plant] for pot in self._pieces if pot.cell and pot.plant is not None}

    def stored(self, kind: Kind) -> list[Piece]:
        return [piece for piece in self._pieces if piece.kind == kind and not piece.cell]

    def set_out(self, kind: Kind, cell: Cell) -> None:
        """Take one from the shed, or else buy one. A pot gets the newest flower that has none."""
        if cell not in spots() or self.at(cell):
            raise Unmet("There is no room there")
        if not self.stored(kind):
            if len(self._pieces) >= MOST_PIECES:
                raise Unmet(f"The garden has room for {MOST_PIECES} things, and no more")
            self._garden.spend(prices.PIECES[kind])
            self._pieces.append(Piece(kind))
        piece, housed = self.stored(kind)[0], {pot.plant for pot in self._pieces}
        if piece.is_pot:
            piece.plant = max({plant.number for plant in self._garden.living()} - housed, default=None)
        self.move(piece, cell)

    def move(self, piece: Piece, cell: Cell) -> None:
        """Whatever stands there changes places with it."""
        if cell not in spots():
            raise Unmet("There is no room there")
        if other := self.at(cell):
            other.cell = piece.cell
        piece.cell = cell
        self._garden.save()

    def put_away(self, piece: Piece) -> None:
        piece.cell, piece.plant, piece.chosen = None, None, False
        self._garden.save()

    def pot_up(self, pot: Piece, plant: Plant) -> None:
        if plant.gone or not (pot.is_pot and pot.cell):
            raise Unmet(f"{plant.name} cannot stand there")
        unpot(self._pieces, plant.number)
        pot.plant, pot.chosen = plant.number, True
        self._garden.save()
