"""Pots and ornaments, and the plan of the ground that they stand on."""

import functools
from typing import Literal, get_args

import msgspec

from game.base.paths import shipped
from game.campaign.counts import Count
from game.engine.level import Cell, Level
from game.formats.level_text import read_level

PotKind = Literal["clay pot", "basket", "glazed pot", "teacup", "stone urn", "moon bowl"]
OrnamentKind = Literal[
    "toadstools",
    "bench",
    "lamp post",
    "pinwheel",
    "beehive",
    "wind chimes",
    "stone snail",
    "crystals",
    "lantern arch",
    "fountain",
    "blossom tree",
]
Kind = Literal[PotKind, OrnamentKind]
POTS: tuple[Kind, ...] = get_args(PotKind)
MOST_PIECES = 120
FIRST_ORNAMENTS: dict[Cell, Kind] = {
    (26, 7): "blossom tree",
    (31, 13): "lamp post",
    (54, 6): "pinwheel",
    (48, 14): "toadstools",
    (3, 9): "bench",
}


class Piece(msgspec.Struct):
    kind: Kind
    cell: tuple[Count, Count] | None = None
    """None while it is put away."""
    plant: Count | None = None
    chosen: bool = False
    """The player put this flower here, so no newcomer takes its place."""

    @property
    def is_pot(self) -> bool:
        return self.kind in POTS


@functools.cache
def plan() -> Level:
    return read_level(shipped("levels/garden.txt"))


def first_pieces() -> list[Piece]:
    """What a new garden has, with the pots nearest the start first."""
    x, y = plan().start

    def distance(cell: Cell) -> float:
        return abs(cell[0] - x - 0.1) + 4 * abs(cell[1] - y)

    pots = [Piece("clay pot", cell) for cell in sorted(plan().seeds, key=distance)]
    return pots + [Piece(kind, cell) for cell, kind in FIRST_ORNAMENTS.items()]


def house(pieces: list[Piece], plant: int) -> None:
    """Give a newcomer a free pot, or else that of the oldest flower that the player did not place."""
    pots = [piece for piece in pieces if piece.is_pot and piece.cell and not piece.chosen]
    if pots:
        min(pots, key=lambda pot: -1 if pot.plant is None else pot.plant).plant = plant


def unpot(pieces: list[Piece], plant: int) -> None:
    for piece in pieces:
        if piece.plant == plant:
            piece.plant, piece.chosen = None, False
