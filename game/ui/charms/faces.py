"""A card's own picture. The trigger gives its sky, the effect its rosette, the cost its frame, and the name the rest.

A card is 1 wide and 1.5 tall, and is centred on its origin.
"""

import functools
import math

import numpy as np
import pygame

from game.base.seeds import stream
from game.campaign.charms.terms import COSTS, EFFECTS
from game.ui.art.colours import CREAM, GOLD, INK, RAISED, WHITE, Colour, mix, rgb
from game.ui.art.sketch import Point, Sketch
from game.ui.charms.emblems import GIFTS, TRIGGERS

TALL = 1.5
ROSETTE = -0.31
"""The height of its middle."""
SILL, HALF = 0.06, 0.43
"""The foot of the window that holds the picture, and half its width."""
METALS = (6, rgb("#9ac888")), (18, rgb("#e09868")), (30, rgb("#c8d0f0")), (math.inf, GOLD)
"""By the most that a cost pays."""
PAPER, PAPER_DARK = rgb("#fff4dc"), rgb("#ecd4b0")
DUSK = rgb("#2a1858")
"""Shades are mixed with this, since black would turn the warm colours to mud."""
DETAIL = 640


def metal_of(cost: str) -> Colour:
    return next(metal for most, metal in METALS if COSTS[cost].pays <= most) if cost else rgb("#a098c0")


@functools.lru_cache(maxsize=48)
def face(name: str, trigger: str, effect: str, cost: str, width: int) -> pygame.Surface:
    """Kept at the size shown, since a sketch of one takes 5 MB."""
    return _sketch(name, trigger, effect, cost).at(width)


@functools.lru_cache(maxsize=1)
def _sketch(name: str, trigger: str, effect: str, cost: str) -> Sketch:
    """What is not yet written is left bare."""
    pad, metal = Sketch(-0.5, -TALL / 2, 0.5, TALL / 2, DETAIL), metal_of(cost)
    _landscape(pad, TRIGGERS[trigger][1] if trigger else RAISED, stream("sky", name))
    if effect:
        _rosette(pad, ROSETTE, 0.31, GIFTS[EFFECTS[effect].gift][1], stream("rosette", name))
    else:
        for turn in range(0, 360, 15):
            pad.dot(*_round(ROSETTE, 0.2, turn), 0.006, mix(RAISED, CREAM, 0.6))
    _frame(pad, metal, stream("frame", name))
    return pad


@functools.lru_cache(maxsize=8)
def medallion(name: str, trigger: str, effect: str, cost: str) -> Sketch:
    """The same picture as it is worn: a disc, one unit across."""
    pad, metal, sky = Sketch(-0.5, -0.5, 0.5, 0.5, 200), metal_of(cost), TRIGGERS[trigger][1]
    pad.oval(0, 0, 0.49, 0.49, mix(metal, WHITE, 0.5), mix(metal, INK, 0.3))
    pad.oval(0, 0, 0.43, 0.43, mix(sky, INK, 0.7), sky)
    _rosette(pad, 0, 0.42, GIFTS[EFFECTS[effect].gift][1], stream("rosette", name), hollow=0.72)
    return pad


@functools.cache
def blank_charm() -> Sketch:
    """A small paper tag, one unit tall."""
    pad = Sketch(-0.5, -0.55, 0.5, 0.55, 200)
    pad.box(-0.33, -0.48, 0.33, 0.48, PAPER, PAPER_DARK)
    pad.dot(0, -0.35, 0.05, INK)
    for turn in range(0, 360, 60):
        pad.leaf(0, 0.08, turn, 0.25, PAPER_DARK, mix(PAPER_DARK, GOLD, 0.6))
    return pad.outlined(INK, 0.015)


def _round(y: float, radius: float, degrees: float) -> Point:
    return radius * math.sin(math.radians(degrees)), y - radius * math.cos(math.radians(degrees))


def _landscape(pad: Sketch, sky: Colour, rng: np.random.Generator) -> None:
    pad.polygon([(-HALF, -0.7), (HALF, -0.7), (HALF, -0.25), (-HALF, -0.25)], mix(sky, DUSK, 0.95), mix(sky, DUSK, 0.3))
    pad.polygon([(-HALF, -0.25), (HALF, -0.25), (HALF, SILL), (-HALF, SILL)], mix(sky, DUSK, 0.3), mix(sky, CREAM, 0.6))
    for x, y, size in rng.uniform((-HALF, -0.68, 0.002), (HALF, -0.15, 0.005), (46, 3)):
        pad.dot(x, y, size, mix(sky, WHITE, 0.8))
    pad.dot(rng.choice((-1, 1)) * rng.uniform(0.26, 0.35), rng.uniform(-0.16, -0.08), 0.05, mix(sky, CREAM, 0.85))
    across = np.linspace(-HALF, HALF, 40)
    for level, shade in ((-0.09, 0.3), (-0.035, 0.58), (0.02, 0.82)):
        hills = level + np.sum(
            [0.03 / n * np.sin(n * rng.uniform(5, 9) * across + rng.uniform(0, 7)) for n in (1, 2)], 0
        )
        colour = mix(sky, DUSK, shade + 0.12)
        pad.polygon([(-HALF, SILL), *zip(across, np.minimum(hills, SILL), strict=True), (HALF, SILL)], colour)
        for at in rng.choice([*range(2, 11), *range(29, 38)], 3, replace=False):
            x, top = across[at], hills[at] - rng.uniform(0.04, 0.06 + 0.12 * shade)
            pad.stroke([(x, hills[at] + 0.01), (x + 0.008, top + 0.03), (x, top)], 0.006, colour)
            for turn in range(0, 360, 60):
                pad.leaf(x, top, turn, 0.02 + 0.02 * shade, colour)


def _rosette(pad: Sketch, y: float, size: float, colour: Colour, rng: np.random.Generator, hollow: float = 0.5) -> None:
    petals = int(rng.choice((6, 8, 10, 12, 14)))
    for ring, (reach, shade) in enumerate(((1, 0.42), (0.9, 0.16), (0.74, -0.35))):
        waist, plump, pointed = rng.uniform(0.62, 0.88), rng.uniform(0.9, 1.4) * 180 / petals, rng.integers(1, 3)
        tint = mix(colour, DUSK if shade > 0 else WHITE, abs(shade))
        for petal in range(petals):
            turn = (petal + ring / 2) * 360 / petals
            sides = [_round(y, size * reach * waist, turn + side * plump) for side in (-1, 1)]
            tip = [_round(y, size * reach * (1 if pointed == 2 else 1.08), turn)] * pointed
            pad.blob([(0, y), sides[0], *tip, sides[1]], mix(tint, WHITE, 0.25), tint)
            if ring == 1 and hollow < 0.6:
                pad.dot(*_round(y, size * 1.06, turn), size / 40, CREAM)
    pad.dot(0, y, size * hollow * 1.07, CREAM)
    pad.oval(0, y, size * hollow, size * hollow, mix(INK, DUSK, 0.6), mix(colour, DUSK, 0.7))


def _rounded(half: float, top: float, bottom: float, crown: float, foot: float) -> list[Point]:
    corners = (half - crown, top + crown, crown), (half - foot, bottom - foot, foot)
    right = [
        (x + radius * math.sin(turn), y - radius * math.cos(turn))
        for quarter, (x, y, radius) in enumerate(corners)
        for turn in np.linspace(quarter, quarter + 1, 16) * math.pi / 2
    ]
    return [*right, *((-x, y) for x, y in reversed(right))]


def _frame(pad: Sketch, metal: Colour, rng: np.random.Generator) -> None:
    def ring(outer: list[Point], inner: list[Point], colour: Colour, fading_to: Colour) -> None:
        pad.polygon([*outer, outer[0], inner[0], *inner[::-1]], colour, fading_to)

    light, dark = mix(metal, WHITE, 0.45), mix(metal, INK, 0.25)
    edge, within = _rounded(0.495, -0.745, 0.745, 0.06, 0.06), _rounded(0.475, -0.725, 0.725, 0.045, 0.045)
    window = _rounded(HALF - 0.012, -0.675, SILL - 0.005, 0.27, 0.01)
    ring(edge, window, mix(metal, DUSK, 0.88), mix(INK, DUSK, 0.6))
    ring(edge, within, light, dark)
    ring(_rounded(HALF, -0.687, SILL + 0.007, 0.282, 0.02), window, light, metal)
    pad.polygon(_rounded(HALF, 0.2, 0.68, 0.03, 0.03), PAPER, PAPER_DARK)
    leaves = rng.choice((2, 3))
    for side in (-1, 1):
        for leaf in range(leaves):
            pad.leaf(
                0.44 * side,
                -0.69,
                side * (-92 - 86 * leaf / (leaves - 1)),
                0.05 + 0.05 * (leaf % (leaves - 1) == 0),
                metal,
            )
        pad.dot(0.44 * side, -0.69, 0.011, light)
