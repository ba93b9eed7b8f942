"""The Sprout as a breeder: season after season it keeps the buds that it likes best, and crosses those."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np

from game.base.seeds import stream
from game.flowers.breeding import Breeding, breed
from game.flowers.features import Looks, looks
from game.flowers.genome import Flower
from game.flowers.naming import COLOURS
from game.generators.contract import dial
from game.learning.neat import pick

SEASONS, BUDS = 6, 8
Colour = Literal["any", "red", "orange", "yellow", "green", "turquoise", "blue", "purple", "pink"]


class Tastes(msgspec.Struct, frozen=True):
    stock: Annotated[int, dial("Starts from", "Which of the trader’s three flowers it begins with.", 1, 3)] = 1
    colour: Annotated[Colour, dial("Loves colour", "It keeps the buds nearest this colour.")] = "any"
    petals: Annotated[
        Literal["fewer", "any", "more"], dial("Loves petals", "Each love leaves less room for the others.")
    ] = "any"
    edge: Annotated[
        Literal["round", "any", "spiky"], dial("Loves edges", "What it does not love is free to wander.")
    ] = "any"
    wildness: Annotated[int, dial("Wildness", "Wild buds get far quickly, but they scatter.", 1, 5)] = 2
    parents: Annotated[int, dial("Keeps", "With one favourite it is quick. With many, its bed stays varied.", 1, 5)] = 3


class Season(NamedTuple):
    buds: tuple[Flower, ...]
    seen: tuple[Looks, ...]
    kept: tuple[int, ...]
    """The places of those that it likes best, its favourite first."""


def breed_alone(stock: Flower, tastes: Tastes, seed: int) -> list[Season]:
    """Each bud keeps its dice whatever the tastes, so the same tastes always give the same bed."""
    parents, seasons, how = [stock], [], Breeding(tastes.wildness / 5)
    for number in range(SEASONS):
        dice = [stream(seed, "show", number, place) for place in range(BUDS)]
        buds = tuple(_bud(parents, place, dice[place], how) for place in range(BUDS))
        seen = tuple(map(looks, buds))
        kept = sorted(range(BUDS), key=lambda place: _dislike(tastes, seen[place]))[: tastes.parents]
        seasons.append(Season(buds, seen, tuple(kept)))
        parents = [buds[place] for place in kept]
    return seasons


def from_colour(seen: Looks, colour: str) -> float:
    """In places round the wheel of twelve."""
    return abs((seen.hue - COLOURS.index(colour) / len(COLOURS) + 0.5) % 1 - 0.5) * len(COLOURS)


def _bud(parents: Sequence[Flower], place: int, rng: np.random.Generator, how: Breeding) -> Flower:
    mother, father = parents[place % len(parents)], pick(parents, rng)
    return breed(mother, None if father is mother else father, rng, how)


def _dislike(tastes: Tastes, seen: Looks) -> float:
    """Each trait counts by how far it usually moves in a season, so that no love drowns another."""
    colour = 0 if tastes.colour == "any" else from_colour(seen, tastes.colour)
    petals = {"fewer": 1, "any": 0, "more": -1}[tastes.petals] * seen.petals
    return colour + petals + 4 * {"round": 1, "any": 0, "spiky": -1}[tastes.edge] * seen.spikiness
