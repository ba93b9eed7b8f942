"""The garden's buildings and its trader. Each has its origin at the middle of its foot."""

import functools
import itertools

from game.ui.art.colours import CREAM, GOLD, INK, LILAC, ROSE, WHITE, Colour, mix, rgb
from game.ui.art.greenery import BARK, BARK_LIGHT
from game.ui.art.ornaments import IRON, WATER
from game.ui.art.pots import STRAW, STRAW_DARK
from game.ui.art.props import CLAY, CLAY_DARK, LEAF, LEAF_DARK, MASONRY, MASONRY_DARK
from game.ui.art.sketch import Sketch, mirrored

TEAL, TEAL_DARK = rgb("#5cc8b8"), rgb("#24687c")
RED, RED_DARK = rgb("#f0605c"), rgb("#982848")


def _roof(pad: Sketch, wide: float, eaves: float, ridge: float, light: Colour, dark: Colour) -> None:
    """Rows of round shingles, from the eaves up."""
    pad.polygon(mirrored((0.5 * wide, ridge), (wide, eaves)), dark)
    rows = round((eaves - ridge) / 0.26)
    for row in range(rows):
        half, y = wide * (0.92 - 0.5 * row / rows), eaves + (ridge - eaves) * row / rows - 0.08
        count = round(half / 0.17)
        for shingle in range(count + 1):
            pad.oval(half * (2 * shingle / count - 1), y, 0.19, 0.2, dark, mix(light, dark, 0.25 * (shingle % 2)))
    pad.stroke([(-0.56 * wide, ridge), (0.56 * wide, ridge)], 0.16, mix(light, CREAM, 0.3))


@functools.cache
def shed() -> Sketch:
    pad = Sketch(-2.3, -3.9, 2.3, 0.06, detail=120)
    pad.box(0.55, -3.8, 0.95, -3, MASONRY, MASONRY_DARK)
    for plank in range(9):
        x = 0.36 * plank - 1.62
        pad.box(x, -2.3, x + 0.37, 0.1, BARK, mix(BARK_LIGHT, BARK, 0.25 * (plank % 2)))
    pad.blob(mirrored((0.44, -1.75), (0.44, -1.1), (0.44, 0.05), (0.44, 0.05)), TEAL, TEAL_DARK)
    pad.dot(0, -1.2, 0.17, GOLD)
    pad.dot(0.28, -0.7, 0.05, GOLD)
    for x in (-1.03, 1.03):
        pad.dot(x, -1.32, 0.38, CREAM)
        pad.oval(x, -1.32, 0.31, 0.31, rgb("#fff0b0"), rgb("#ffa850"))
        pad.stroke([(x, -1.62), (x, -1.02)], 0.04, BARK)
        pad.stroke([(x - 0.3, -1.32), (x + 0.3, -1.32)], 0.04, BARK)
        for dx, colour in ((-0.26, ROSE), (0, CREAM), (0.26, LILAC)):
            pad.leaf(x + dx, -0.8, 120 * dx + 20, 0.3, LEAF, LEAF_DARK)
            pad.dot(x + dx, -0.95, 0.075, colour)
        pad.box(x - 0.42, -0.86, x + 0.42, -0.64, CLAY, CLAY_DARK)
    _roof(pad, 2.05, -2.15, -3.3, TEAL, TEAL_DARK)
    for y in (0, -0.2, -0.4):
        pad.polygon([(1.68, y - 0.34), (2.2, y - 0.34), (2.1, y + 0.04), (1.78, y + 0.04)], CLAY, CLAY_DARK)
    pad.stroke([(-1.95, -0.3), (-1.68, -1.4)], 0.06, STRAW)
    pad.leaf(-1.9, -0.5, 194, 0.6, WHITE, MASONRY_DARK)
    return pad


@functools.cache
def well(full: bool) -> Sketch:
    """While it has water, the bucket hangs brimming. Afterwards it lies on its side."""
    pad = Sketch(-1.5, -3.1, 1.6, 0.06, detail=120)
    for x in (-0.75, 0.75):
        pad.box(x - 0.07, -2.3, x + 0.07, -0.7, BARK, BARK_LIGHT)
    pad.stroke([(-0.8, -1.85), (1, -1.85)], 0.09, BARK_LIGHT)
    pad.stroke([(1, -1.85), (1.05, -1.58), (1.22, -1.58)], 0.05, IRON)
    pad.box(-0.2, -1.95, 0.2, -1.75, STRAW, STRAW_DARK)
    pad.stroke([(0, -1.8), (0, -1.5 if full else -1.25)], 0.035, STRAW)
    if full:
        pad.stroke([(-0.25, -1.3), (0, -1.68), (0.25, -1.3)], 0.03, IRON)
        pad.oval(0, -1.32, 0.25, 0.08, WHITE, WATER)
        pad.polygon(mirrored((0.27, -1.3), (0.2, -0.92)), WATER, TEAL_DARK)
    else:
        pad.polygon([(1.02, -0.38), (1.42, -0.48), (1.42, 0.04), (1.02, 0)], MASONRY, MASONRY_DARK)
        pad.oval(1.42, -0.22, 0.08, 0.25, IRON)
    pad.box(-0.92, -0.75, 0.92, 0.1, MASONRY_DARK, IRON)
    for row, joints in enumerate(((-0.92, -0.45, 0, 0.46, 0.92), (-0.92, -0.66, -0.22, 0.24, 0.68, 0.92))):
        for left, right in itertools.pairwise(joints):
            pad.box(left + 0.015, -0.3 - 0.34 * row, right - 0.015, 0.02 - 0.34 * row, MASONRY, MASONRY_DARK)
    pad.box(-1.02, -0.84, 1.02, -0.66, CREAM, MASONRY)
    for x, y, turn in ((-0.95, 0, -30), (-0.9, -0.2, 40), (-0.95, -0.45, -50), (-0.8, -0.9, -30), (-0.75, -1.2, 50)):
        pad.leaf(x, y, turn, 0.3, LEAF, LEAF_DARK)
    _roof(pad, 1.2, -2.25, -2.9, CLAY, CLAY_DARK)
    return pad


@functools.cache
def stall() -> Sketch:
    """The counter and awning, which stand before the trader."""
    pad = Sketch(-2.1, -3.5, 2.1, 0.06, detail=120)
    for x in (-1.55, 1.55):
        pad.box(x - 0.06, -2.7, x + 0.06, 0, BARK, BARK_LIGHT)
    for stripe in range(7):
        x, colour = 0.55 * stripe - 1.65, CREAM if stripe % 2 else RED
        cloth = [(0.72 * (x - 0.28), -3.3), (0.72 * (x + 0.28), -3.3), (x + 0.28, -2.6), (x - 0.28, -2.6)]
        pad.oval(x, -2.6, 0.275, 0.26, mix(colour, RED_DARK, 0.3))
        pad.polygon(cloth, mix(colour, RED_DARK, 0.25), colour)
    pad.stroke([(-1.45, -3.3), (1.45, -3.3)], 0.1, GOLD)
    for plank in range(8):
        x = 0.4 * plank - 1.6
        pad.box(x, -0.85, x + 0.41, 0.1, mix(BARK_LIGHT, BARK, 0.3 * (plank % 2)), BARK)
    for flag, colour in enumerate((GOLD, TEAL, ROSE, LILAC) * 2):
        x = 0.38 * flag - 1.33
        pad.polygon([(x - 0.16, -0.8), (x + 0.16, -0.8), (x, -0.42)], colour)
    pad.box(-1.78, -0.95, 1.78, -0.77, mix(BARK_LIGHT, CREAM, 0.4), BARK_LIGHT)
    return pad


@functools.cache
def trader(blinking: bool) -> Sketch:
    """An owl in a straw hat."""
    pad, down, dark = Sketch(-0.8, -1.5, 0.8, 0.06, detail=220), rgb("#c99a80"), rgb("#6c4260")
    pad.oval(0, -0.48, 0.47, 0.56, down, dark)
    pad.oval(0, -0.26, 0.29, 0.3, CREAM, STRAW)
    for x, y in ((-0.12, -0.3), (0.12, -0.3), (0, -0.17)):
        pad.stroke([(x - 0.05, y), (x, y + 0.07), (x + 0.05, y)], 0.025, STRAW_DARK)
    for side in (-1, 1):
        x = 0.19 * side
        pad.leaf(0.38 * side, -0.62, 180 - 10 * side, 0.58, dark, BARK)
        pad.dot(x, -0.73, 0.2, CREAM)
        if blinking:
            pad.stroke([(x - 0.1, -0.73), (x, -0.65), (x + 0.1, -0.73)], 0.035, INK)
        else:
            pad.dot(x, -0.72, 0.105, INK)
            pad.dot(x - 0.035, -0.76, 0.035, WHITE)
    pad.leaf(0, -0.68, 180, 0.22, GOLD, STRAW_DARK)
    pad.blob(mirrored((0.24, -1.34), (0.32, -0.98), (0.32, -0.98)), STRAW, STRAW_DARK)
    pad.stroke([(-0.29, -1.07), (0.29, -1.07)], 0.09, TEAL_DARK)
    pad.oval(0, -0.97, 0.66, 0.08, STRAW, STRAW_DARK)
    for turn in range(0, 360, 60):
        pad.leaf(0.25, -1.12, turn, 0.16, ROSE)
    pad.dot(0.25, -1.12, 0.04, GOLD)
    return pad


@functools.cache
def signpost() -> Sketch:
    """Where the stall will be."""
    pad = Sketch(-0.7, -1.5, 0.7, 0.06)
    pad.box(-0.06, -1.4, 0.06, 0.05, BARK_LIGHT, BARK)
    pad.box(-0.6, -1.32, 0.6, -0.62, STRAW, BARK_LIGHT)
    for stripe in range(5):
        pad.box(0.16 * stripe - 0.4, -1.2, 0.16 * stripe - 0.24, -0.92, CREAM if stripe % 2 else RED)
    for x in (-0.32, 0.32):
        pad.stroke([(x, -0.92), (x, -0.74)], 0.04, BARK)
    return pad


@functools.cache
def postbox() -> Sketch:
    pad = Sketch(-0.6, -2, 0.8, 0.06)
    pad.box(-0.08, -0.9, 0.08, 0.05, BARK, BARK_LIGHT)
    pad.stroke([(0.46, -1.15), (0.46, -1.85)], 0.05, CREAM)
    pad.polygon([(0.46, -1.88), (0.76, -1.76), (0.46, -1.62)], GOLD)
    pad.blob(mirrored((0.44, -1.72), (0.44, -1.2), (0.44, -0.78), (0.44, -0.78)), RED, RED_DARK)
    pad.stroke([(-0.22, -1.42), (0.22, -1.42)], 0.07, INK)
    pad.box(-0.23, -1.24, 0.23, -0.92, WHITE, CREAM)
    pad.stroke([(-0.2, -1.21), (0, -1.05), (0, -1.05), (0.2, -1.21)], 0.025, RED_DARK)
    for turn in (-50, 15, 60):
        pad.leaf(0, 0, turn, 0.42, LEAF, LEAF_DARK)
    return pad
