"""The herbarium's chart: a self-organizing map whose 80 nodes are the species."""

import functools
import hashlib
from typing import Literal

import msgspec
import numpy as np
import safetensors.numpy
from msgspec.structs import replace

from game.base.paths import shipped
from game.flowers.anatomy import half_angle
from game.flowers.breeding import drift, wild_flower
from game.flowers.features import features, looks
from game.flowers.genome import Flower
from game.flowers.ghosts import ghost
from game.flowers.painting import Picture
from game.learning.network import Floats
from game.learning.som import Map, Torus

COLUMNS, ROWS = 16, 5
GRID = Torus(COLUMNS, ROWS)
SEED_TRIES = 30

Rarity = Literal["common", "uncommon", "rare"]


class Species(msgspec.Struct, frozen=True):
    number: int
    name: str
    clue: str
    colour: tuple[int, int, int]
    rarity: Rarity
    wild: bool
    specimen: Flower


class Settings(msgspec.Struct, frozen=True):
    """How a chart was trained."""

    seed: int
    count: int
    epochs: int = 20
    radii: tuple[float, float] = (4.0, 0.48)
    restarts: int = 48
    spread: float = 1.6


class _Catalogue(msgspec.Struct, frozen=True):
    settings: Settings
    species: tuple[Species, ...]


def pack(som: Map, outlines: Floats, species: tuple[Species, ...], settings: Settings) -> bytes:
    """A model file. The catalogue is JSON in a tensor of bytes, because safetensors reads metadata only from paths."""
    catalogue = np.frombuffer(msgspec.json.encode(_Catalogue(settings, species)), np.uint8)
    return safetensors.numpy.save(
        {"prototypes": som.prototypes, "handicaps": som.handicaps, "outlines": outlines, "catalogue": catalogue}
    )


class Chart:
    def __init__(self, model: bytes) -> None:
        tensors = safetensors.numpy.load(model)
        catalogue = msgspec.json.decode(tensors["catalogue"].tobytes(), type=_Catalogue)
        self.id = hashlib.sha256(model).hexdigest()[:16]
        self.settings = catalogue.settings
        self.species = catalogue.species
        self.map = Map(GRID, tensors["prototypes"], tensors["handicaps"])
        self._outlines = tensors["outlines"]

    def classify(self, flower: Flower) -> int:
        return int(self.map.winners(features(looks(flower))[None])[0])

    def distance(self, a: int, b: int) -> float:
        """In places on the chart, the short way round."""
        return float(GRID.distances[a, b])

    def ghost(self, number: int, size: int) -> Picture:
        """The species' mean petal, drawn as a faint outline in its colour."""
        species = self.species[number]
        return ghost(
            species.specimen.petals, half_angle(species.specimen), self._outlines[number], species.colour, size
        )

    def seed_of(self, number: int, rng: np.random.Generator) -> Flower:
        """A new wild flower, drawn closer to the specimen with each try until it is of that species."""
        specimen = self.species[number].specimen
        for attempt in range(SEED_TRIES):
            if attempt % 5 == 0:
                wild = wild_flower(rng)
            like = drift(specimen, rng, 0.5 * (1 - attempt / SEED_TRIES))
            outline = wild.outline if attempt < SEED_TRIES // 2 else specimen.outline
            flower = replace(wild, petals=like.petals, point=like.point, hue=like.hue, outline=outline)
            if self.classify(flower) == number:
                return flower
        return specimen


@functools.cache
def chart() -> Chart:
    return Chart(shipped("models/species.safetensors").read_bytes())
