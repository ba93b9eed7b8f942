"""A postcard: a picture of a garden that carries its layout and potted flowers."""

from pathlib import Path
from typing import Annotated

import msgspec

from game.campaign.garden import Garden
from game.campaign.grounds import Grounds, spots
from game.campaign.names import LONGEST_NAME
from game.campaign.pieces import MOST_PIECES, POTS, Kind, Piece
from game.campaign.record import Plant
from game.engine.level import Cell
from game.flowers.genome import Flower
from game.flowers.labels import Versioned, read_label
from game.flowers.species import chart

KEYWORD = "underbloom-postcard"
VERSION = 1


class Cutting(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
    flower: Flower

    def __post_init__(self) -> None:
        if not self.name.isprintable():
            raise ValueError("a flower's name cannot be printed")


class Exhibit(msgspec.Struct, frozen=True):
    kind: Kind
    cell: Cell
    cutting: Cutting | None = None

    def __post_init__(self) -> None:
        if self.cell not in spots() or (self.cutting and self.kind not in POTS):
            raise ValueError(f"no such {self.kind} can stand at {self.cell}")


class Postcard(Versioned):
    species: Annotated[int, msgspec.Meta(ge=0, le=80)]
    crest: Flower | None
    """The flower at the gate."""
    exhibits: Annotated[list[Exhibit], msgspec.Meta(max_length=MOST_PIECES)]

    def pieces(self) -> list[Piece]:
        return [Piece(each.kind, each.cell) for each in self.exhibits]

    def potted(self) -> dict[Cell, Plant]:
        return {
            each.cell: Plant(number, each.cutting.name, each.cutting.flower, chart().classify(each.cutting.flower))
            for number, each in enumerate(self.exhibits)
            if each.cutting
        }


def postcard_of(garden: Garden) -> Postcard:
    cuttings = {cell: Cutting(plant.name, plant.flower) for cell, plant in Grounds(garden).potted().items()}
    standing = [(piece.kind, piece.cell) for piece in garden.record.pieces if piece.cell and piece.cell in spots()]
    exhibits = [Exhibit(kind, cell, cuttings.get(cell)) for kind, cell in standing]
    return Postcard(VERSION, garden.species_earned(), garden.planted.flower if garden.planted else None, exhibits)


def read_postcard(path: Path) -> Postcard:
    return read_label(path, KEYWORD, Postcard, VERSION)
