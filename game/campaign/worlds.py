"""The link between the garden and the ruin: a flower's looks set a world's dials and choose its seeds."""

import math

import numpy as np
from msgspec.structs import replace

from game.engine.level import SCREEN, STYLES, Style
from game.flowers.genome import PETALS, Flower
from game.flowers.species import Species, chart
from game.flowers.traits import traits
from game.generators.tombs.dials import TombDials
from game.generators.wilds.cvae import CvaeDials
from game.learning.neat import pick

LEVERS_AND_PULLS = {1: (2, 2), 2: (3, 2), 3: (4, 3), 4: (5, 4)}
"""By the flower's layers."""
SOFT = 0.4
STYLE_HUES = 0.03, 0.72, 0.40
"""Warm flowers grow meadows, violet ones spires and green ones the works; hues between grow blends."""
PURE_WITHIN = 0.06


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


def wild_dials(flower: Flower) -> CvaeDials:
    seen = traits(flower)
    apart = abs((seen.hue - np.array(STYLE_HUES) + 0.5) % 1 - 0.5)
    nearest, second = np.argsort(apart)[:2].tolist()
    blended = round(max(apart[nearest] - PURE_WITHIN, 0) / (apart[nearest] + apart[second] - 2 * PURE_WITHIN), 1)
    shares = [0.0] * len(STYLES)
    shares[nearest], shares[second] = round(1 - float(blended), 1), float(blended)
    # Climbing is slower than running, so a spire is shorter.
    screens = (16 + seen.petals - PETALS[0]) * (1 - 0.4 * shares[STYLES.index("spire")])
    toys = 2 + 2 * seen.layers
    danger = round(2 + 6 * seen.spikiness)
    blend = CvaeDials(SCREEN * round(screens), shares[0], shares[1], shares[2])
    return replace(blend, difficulty=danger, thorns=danger, springs=toys, moving_ledges=toys)


def blend_of(style: Style) -> str:
    shares = sorted(((share, name) for name, share in zip(STYLES, style.shares, strict=True) if share), reverse=True)
    return " · ".join(f"{name} {share:.0%}" if share < 1 else name for share, name in shares)


def describe(dials: TombDials | CvaeDials) -> tuple[str, str, str]:
    """The world in the player's words: its shape, what is in it and its danger."""
    if isinstance(dials, CvaeDials):
        styles = sorted((name for name in STYLES if getattr(dials, name)), key=lambda name: -getattr(dials, name))
        length = "Short" if dials.length < 224 else "Long" if dials.length < 320 else "Far"
        toys = "Few" if dials.springs < 5 else "Some" if dials.springs < 7 else "Many"
        danger = "Calm" if dials.difficulty < 4 else "Lively" if dials.difficulty < 7 else "Thorny and fierce"
        return f"{length} {'-'.join(styles)}", f"{toys} springs and rides", danger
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


def in_a_line(flower: Flower) -> str:
    return " · ".join(describe(wild_dials(flower)))
