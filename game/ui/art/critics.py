"""The three critics of the flower show. Each stands on its origin, a little over one unit high."""

import functools

from game.ui.art.colours import CREAM, GOLD, INK, LILAC, ROSE, WHITE, Colour, mix, rgb
from game.ui.art.sketch import Sketch, mirrored


def _pad() -> Sketch:
    return Sketch(-0.7, -1.3, 0.7, 0.05, detail=200)


def _face(pad: Sketch, x: float, eyes: float, apart: float, mouth: float, skin: Colour, pleased: bool) -> None:
    for eye in (x - apart, x + apart):
        if pleased:
            pad.stroke([(eye - 0.07, eyes + 0.03), (eye, eyes - 0.08), (eye + 0.07, eyes + 0.03)], 0.035, INK)
            pad.oval(eye + 0.3 * (eye - x), eyes + 0.14, 0.06, 0.04, mix(skin, ROSE, 0.7))
        else:
            pad.dot(eye, eyes, 0.085, WHITE)
            pad.dot(eye + 0.02, eyes + 0.02, 0.05, INK)
            pad.box(eye - 0.09, eyes - 0.09, eye + 0.09, eyes - 0.02, skin)
    wide = 0.7 * apart
    pad.stroke([(x - wide, mouth), (x, mouth + (0.13 if pleased else -0.04)), (x + wide, mouth)], 0.03, INK)


@functools.cache
def toad(pleased: bool) -> Sketch:
    pad, skin, dark = _pad(), rgb("#8fcf7a"), rgb("#3f7f62")
    pad.oval(0, -0.4, 0.56, 0.44, skin, dark)
    pad.oval(0, -0.16, 0.34, 0.18, CREAM, mix(CREAM, dark, 0.4))
    for side in (-1, 1):
        pad.dot(0.26 * side, -0.78, 0.17, skin)
        pad.oval(0.42 * side, -0.03, 0.2, 0.07, dark)
        pad.polygon([(0, -0.33), (0.2 * side, -0.43), (0.2 * side, -0.23)], ROSE)
    pad.dot(0, -0.33, 0.05, GOLD)
    _face(pad, 0, -0.79, 0.26, -0.57, skin, pleased)
    return pad


@functools.cache
def mole(pleased: bool) -> Sketch:
    pad, fur, dark = _pad(), rgb("#a295c4"), rgb("#4f4578")
    pad.blob(mirrored((0.3, -1.0), (0.52, -0.45), (0.5, 0.04), (0.5, 0.04)), fur, dark)
    pad.box(-0.19, -1.26, 0.19, -0.94, INK, dark)
    pad.box(-0.19, -1.06, 0.19, -0.98, ROSE)
    pad.oval(0, -0.95, 0.33, 0.05, INK)
    pad.dot(0.17, -0.7, 0.135, GOLD)
    pad.dot(0.17, -0.7, 0.105, fur)
    pad.stroke([(0.29, -0.66), (0.4, -0.45), (0.3, -0.3)], 0.02, GOLD)
    _face(pad, 0, -0.7, 0.17, -0.42, fur, pleased)
    pad.oval(0, -0.55, 0.08, 0.06, ROSE)
    for side in (-1, 1):
        pad.oval(0.2 * side, -0.18, 0.12, 0.08, mix(ROSE, CREAM, 0.5))
    return pad


@functools.cache
def bumblebee(pleased: bool) -> Sketch:
    pad, fuzz, stripe = _pad(), rgb("#ffcf5a"), rgb("#5a3a4a")
    for side in (-1, 1):
        pad.leaf(0.22 * side, -0.55, 55 * side, 0.55, WHITE, LILAC)
        pad.stroke([(0.1 * side, -0.95), (0.14 * side, -1.14), (0.26 * side, -1.18)], 0.03, LILAC)
        pad.dot(0.26 * side, -1.18, 0.05, GOLD)
    pad.oval(0, -0.3, 0.38, 0.32, fuzz, rgb("#e08a34"))
    for y, wide in ((-0.33, 0.33), (-0.16, 0.27)):
        pad.stroke([(-wide, y), (0, y + 0.12), (wide, y)], 0.085, stripe)
    pad.oval(0, -0.72, 0.35, 0.3, fuzz)
    for bead in range(-2, 3):
        pad.dot(0.1 * bead, -0.41 - 0.014 * bead**2, 0.05, WHITE)
    _face(pad, 0, -0.77, 0.15, -0.58, fuzz, pleased)
    return pad


CRITICS = {"Lady Bumble": bumblebee, "Doctor Mole": mole, "Old Toad": toad}
"""They judge colour, petals and edges."""
