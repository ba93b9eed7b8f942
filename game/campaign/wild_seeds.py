"""Which seeds lie below: the chart round the planted flower is also the map of its world."""

import functools
import math
from collections.abc import Container

import numpy as np
from msgspec.structs import replace

from game.flowers.genome import Flower
from game.flowers.species import Species, chart
from game.flowers.traits import traits
from game.learning.neat import pick

REACH = 2.3
"""In places on the chart."""
UNDISCOVERED = 1.5
RARENESS = {"common": 0, "uncommon": 1, "rare": 2}
SOFT = 0.4


@functools.cache
def wild_around(species: int) -> list[Species]:
    return [each for each in chart().species if each.wild and chart().distance(species, each.number) <= REACH]


def wild_seed(near: int, found: Container[int], depth: int, surely_new: bool, rng: np.random.Generator) -> Flower:
    """Nearer species are likelier, and so are those not yet found. Each level down favours the rarer."""
    wild = wild_around(near)
    wild = [each for each in wild if surely_new and each.number not in found] or wild
    odds = np.array([math.exp(-chart().distance(near, each.number)) for each in wild])
    odds *= [1 if each.number in found else UNDISCOVERED for each in wild]
    odds *= [(0.5 + 0.4 * depth) ** RARENESS[each.rarity] for each in wild]
    return chart().seed_of(wild[rng.choice(len(wild), p=odds / odds.sum())].number, rng)


def nearest_new_seed(near: int, found: Container[int], rng: np.random.Generator) -> Flower | None:
    new = [each.number for each in chart().species if each.wild and each.number not in found]
    return chart().seed_of(min(new, key=lambda number: chart().distance(near, number)), rng) if new else None


def rumoured_species(near: int, found: Container[int], rng: np.random.Generator) -> int:
    """The nearest rare species, or one within reach that is not yet found."""
    rare = [each.number for each in chart().species if each.rarity == "rare"]
    new = [number for number in rare if number not in found and chart().distance(near, number) <= REACH]
    return min(new or rare, key=lambda number: chart().distance(near, number) + rng.random())


def first_seeds(count: int, rng: np.random.Generator) -> tuple[Flower, ...]:
    """Soft and of two layers, so that the first descent is gentle; and of hues apart, so that their worlds differ."""
    wild = [each for each in chart().species if each.wild and each.rarity == "common"]
    wild = sorted((each for each in wild if traits(each.specimen).spikiness < SOFT), key=lambda each: each.number % 16)
    first = pick(range(len(wild)), rng)
    return tuple(_gentle(wild[(first + n * len(wild) // count) % len(wild)], rng) for n in range(count))


def _gentle(species: Species, rng: np.random.Generator) -> Flower:
    while True:
        flower = replace(chart().seed_of(species.number, rng), layers=2)
        if traits(flower).spikiness < SOFT and chart().classify(flower) == species.number:
            return flower
