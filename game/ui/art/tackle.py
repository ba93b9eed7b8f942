"""Moving ledges, what they run on, and keys."""

import functools
import math

from game.ui.art.colours import CREAM, GOLD, INK, LILAC, WHITE, rgb
from game.ui.art.sketch import Sketch

BRASS, BRASS_DARK, GLASS = rgb("#ffd9a0"), rgb("#b06a3c"), rgb("#5ee0ff")
TURNS = 6
"""Pictures of a pulley, from one spoke to the next."""


@functools.lru_cache(maxsize=16)
def deck(breadth: int) -> Sketch:
    """From the left end of its top. Brass and blue glass, unlike any ledge that stays still."""
    pad = Sketch(-0.1, -0.1, breadth + 0.1, 0.6, detail=120)
    hull = [(0.1, 0.1), (0.1, 0.1), (0.3, 0.44), (0.7, 0.44)]
    pad.blob([*hull, *((breadth - x, y) for x, y in reversed(hull))], rgb("#3a78b8"), rgb("#243c78"))
    pad.box(0, -0.01, breadth, 0.2, BRASS, BRASS_DARK)
    for plank in range(1, 2 * breadth):
        pad.stroke([(plank / 2, 0.03), (plank / 2, 0.18)], 0.02, BRASS_DARK)
        pad.dot(plank / 2, 0.31, 0.06, GLASS)
    return pad.outlined(INK)


@functools.cache
def pulley(turn: int) -> Sketch:
    """From its axle."""
    pad = Sketch(-0.3, -0.3, 0.3, 0.3)
    pad.oval(0, 0, 0.21, 0.21, BRASS, BRASS_DARK)
    pad.dot(0, 0, 0.145, INK)
    for spoke in range(4):
        angle = math.pi / 2 * (spoke + turn / TURNS)
        pad.stroke([(0, 0), (0.16 * math.cos(angle), 0.16 * math.sin(angle))], 0.05, BRASS)
    pad.dot(0, 0, 0.055, GLASS)
    return pad.outlined(INK)


@functools.cache
def chain(upright: bool) -> Sketch:
    """One tile of it, from its start: too faint and broken to be taken for a floor or a vine."""
    pad = Sketch(-0.1, 0, 0.1, 1) if upright else Sketch(0, -0.1, 1, 0.1)
    for along in (0.125, 0.375, 0.625, 0.875):
        x, y, across, down = (0, along, 0.04, 0.085) if upright else (along, 0, 0.085, 0.04)
        pad.oval(x, y, across, down, CREAM)
    return pad.faded(0.5)


@functools.cache
def key() -> Sketch:
    """From its middle. Its stone is the colour of the doors."""
    pad = Sketch(-0.55, -0.4, 0.55, 0.4)
    pad.stroke([(-0.1, 0), (0.42, 0)], 0.11, GOLD)
    for x, long in ((0.22, 0.17), (0.39, 0.22)):
        pad.stroke([(x, 0), (x, long)], 0.1, GOLD)
    for turn in range(0, 360, 60):
        pad.dot(-0.23 + 0.15 * math.cos(math.radians(turn)), 0.15 * math.sin(math.radians(turn)), 0.1, GOLD)
    pad.stroke([(0.02, -0.025), (0.4, -0.025)], 0.03, WHITE)
    pad.oval(-0.23, 0, 0.125, 0.125, LILAC, rgb("#6a40c8"))
    return pad.outlined(INK)
