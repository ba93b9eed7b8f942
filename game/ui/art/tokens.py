"""Small marks for flowers and letters, one unit across and centred on their origin."""

import functools
import math

from game.ui.art.colours import CREAM, CRUMBLES, GOLD, LILAC, MUTED, ROSE, WHITE, Colour, mix, rgb
from game.ui.art.sketch import Sketch, mirrored

RARITIES: dict[str, tuple[int, Colour]] = {"common": (1, MUTED), "uncommon": (2, CRUMBLES), "rare": (3, GOLD)}
"""Stars, and their colour."""


def _pad() -> Sketch:
    return Sketch(-0.5, -0.5, 0.5, 0.5, detail=120)


@functools.cache
def star(colour: Colour) -> Sketch:
    pad, points = _pad(), [(0.23 if step % 2 else 0.5, math.pi * step / 5) for step in range(10)]
    pad.polygon([(reach * math.sin(turn), 0.03 - reach * math.cos(turn)) for reach, turn in points], colour)
    return pad


@functools.cache
def drop() -> Sketch:
    pad = _pad()
    pad.blob(mirrored((0, -0.48), (0.4, 0.1), (0.26, 0.46)), WHITE, rgb("#40a8f0"))
    return pad


@functools.cache
def bow() -> Sketch:
    """The mark of a gift."""
    pad = _pad()
    pad.box(-0.4, -0.15, 0.4, 0.48, mix(LILAC, WHITE, 0.3), LILAC)
    pad.stroke([(0, -0.15), (0, 0.4)], 0.16, ROSE)
    for turn in (-58, 58):
        pad.leaf(0, -0.15, turn, 0.52, CREAM, ROSE)
    return pad


@functools.cache
def raindrop() -> Sketch:
    pad = Sketch(-0.12, -0.5, 0.12, 0.5)
    pad.stroke([(0.07, -0.42), (-0.07, 0.42)], 0.01, rgb("#c8f0ff"), 0.07)
    return pad.faded(0.75)


@functools.cache
def envelope() -> Sketch:
    pad = Sketch(-0.5, -0.5, 0.5, 0.5, detail=640)
    pad.box(-0.48, -0.32, 0.48, 0.32, CREAM, rgb("#e6cfb4"))
    pad.stroke([(-0.42, -0.26), (0, 0.08), (0, 0.08), (0.42, -0.26)], 0.025, rgb("#b58463"))
    pad.dot(0, 0.06, 0.09, ROSE)
    return pad
