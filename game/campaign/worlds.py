"""The link between the garden and the ruin: a flower's looks set the tomb's dials and choose its seeds."""

import math

import numpy as np

from game.flowers.genome import PETALS, Flower
from game.flowers.species import chart
from game.flowers.traits import traits
from game.generators.tombs.dials import TombDials

LEVERS_AND_PULLS = {1: (3, 2), 2: (4, 3), 3: (4, 4), 4: (5, 4)}
"""By the flower's layers."""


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


def wild_seed(near: int | None, found: set[int], prize: bool, rng: np.random.Generator) -> Flower:
    """A seed of a wild species, likelier the nearer it is on the chart. A prize is undiscovered, if any is left."""
    wild = [species for species in chart().species if species.wild]
    odds = np.array([1.0 if near is None else math.exp(-chart().distance(near, each.number)) for each in wild])
    odds *= [1 if each.number in found else 1e9 if prize else 4 for each in wild]
    odds *= [3 if prize and each.rarity != "common" else 1 for each in wild]
    return chart().seed_of(wild[rng.choice(len(wild), p=odds / odds.sum())].number, rng)
