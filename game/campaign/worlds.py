"""The link between the garden and the ruin: a flower's looks set the tomb's dials and choose its seeds."""

import math

import numpy as np
from msgspec.structs import replace

from game.flowers.genome import PETALS, Flower
from game.flowers.species import Species, chart
from game.flowers.traits import traits
from game.generators.tombs.dials import TombDials
from game.learning.neat import pick

LEVERS_AND_PULLS = {1: (2, 2), 2: (3, 2), 3: (4, 3), 4: (5, 4)}
"""By the flower's layers."""
SOFT = 0.4


def tomb_dials(flower: Flower) -> TombDials:
    seen = traits(flower)
    size = min((seen.petals - PETALS[0]) / 4, 1)
    levers, pulls = LEVERS_AND_PULLS[seen.layers]
    coolness = -math.cos(2 * math.pi * (seen.hue - 0.08))
    return TombDials(
        width=48 + 2 * round(8 * size),
        height=27 + round(9 * size),
        levers=levers,
        pulls=pulls,
        rule="shelves" if coolness < -0.6 else "chimneys" if coolness > 0.5 else "caverns",
        vines=round(4 + 3 * math.cos(2 * math.pi * (seen.hue - 0.35))),
        thorns=round(7 * seen.spikiness),
        beetles=round(1 + 5 * seen.spikiness),
    )


def describe(dials: TombDials) -> tuple[str, str, str]:
    """The tomb in the player's words: its shape, its puzzle and its danger."""
    size = "Snug" if dials.width < 54 else "Wide" if dials.width < 62 else "Vast"
    danger = "Calm" if dials.thorns < 2 else "A few thorns and beetles" if dials.thorns < 5 else "Thorny, many beetles"
    return f"{size} {dials.rule}", f"{dials.levers} levers, {dials.pulls}+ pulls", danger


def first_seed(rng: np.random.Generator) -> Flower:
    """A wild flower, soft and of two layers, so that the second tomb is only a step up from the first."""
    while True:
        flower = replace(chart().seed_of(pick(_wild(), rng).number, rng), layers=2)
        if traits(flower).spikiness < SOFT and chart().species[chart().classify(flower)].wild:
            return flower


def _wild() -> tuple[Species, ...]:
    return tuple(species for species in chart().species if species.wild)


def wild_seed(near: int, found: set[int], prize: bool, rng: np.random.Generator) -> Flower:
    """A seed of a wild species, likelier the nearer it is on the chart. A prize is undiscovered, if any is left."""
    wild = _wild()
    odds = np.array([math.exp(-chart().distance(near, each.number)) for each in wild])
    odds *= [1 if each.number in found else 1e9 if prize else 4 for each in wild]
    odds *= [3 if prize and each.rarity != "common" else 1 for each in wild]
    return chart().seed_of(wild[rng.choice(len(wild), p=odds / odds.sum())].number, rng)
