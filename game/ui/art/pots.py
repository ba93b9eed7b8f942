"""The styles of pot. Each has its origin at the middle of its foot, and its rim about 0.65 above."""

import functools
from collections.abc import Callable

from game.ui.art import props
from game.ui.art.colours import CREAM, GOLD, WHITE, mix, rgb
from game.ui.art.greenery import BARK, BARK_LIGHT
from game.ui.art.props import MASONRY, MASONRY_DARK
from game.ui.art.sketch import Sketch, mirrored

STRAW, STRAW_DARK = rgb("#f2cf8a"), rgb("#a8703e")


def _pad() -> Sketch:
    return Sketch(-0.7, -0.8, 0.7, 0.06)


@functools.cache
def basket() -> Sketch:
    pad = _pad()
    pad.blob(mirrored((0.45, -0.58), (0.45, -0.58), (0.44, -0.1), (0.3, 0.04), (0.2, 0.04)), STRAW_DARK, BARK)
    for row, y in enumerate((-0.46, -0.33, -0.2, -0.07)):
        count = 4 - row % 2
        for strand in range(count):
            x = (strand - (count - 1) / 2) * (0.21 - 0.008 * row)
            pad.oval(x, y, 0.1, 0.06, mix(STRAW, STRAW_DARK, 0.15 * row), STRAW_DARK)
    for twist in range(7):
        x = 0.14 * twist - 0.42
        pad.stroke([(x - 0.04, -0.56), (x + 0.04, -0.64)], 0.11, mix(STRAW, BARK_LIGHT, 0.45 * (twist % 2)))
    return pad


@functools.cache
def glazed() -> Sketch:
    pad, blue, deep = _pad(), rgb("#6fd0f0"), rgb("#2a4aa8")
    pad.blob(mirrored((0.22, -0.6), (0.22, -0.6), (0.54, -0.42), (0.38, 0.04), (0.2, 0.04)), blue, deep)
    pad.stroke([(0.12 * step - 0.36, -0.3 + 0.09 * (-1) ** step) for step in range(7)], 0.045, CREAM)
    pad.box(-0.32, -0.68, 0.32, -0.55, WHITE, blue)
    pad.stroke([(-0.26, -0.47), (-0.35, -0.41)], 0.04, WHITE)
    return pad


@functools.cache
def teacup() -> Sketch:
    pad, china, pink = _pad(), rgb("#d9bfd8"), rgb("#f0709a")
    pad.stroke([(0.38, -0.5), (0.66, -0.58), (0.66, -0.26), (0.3, -0.2)], 0.08, CREAM)
    pad.oval(0, -0.03, 0.56, 0.07, WHITE, china)
    pad.blob(mirrored((0.46, -0.64), (0.46, -0.64), (0.44, -0.16), (0.18, -0.04), (0.18, -0.04)), WHITE, china)
    pad.stroke([(-0.45, -0.63), (0.45, -0.63)], 0.06, GOLD)
    for x, y in ((-0.27, -0.45), (0, -0.45), (0.27, -0.45), (-0.13, -0.26), (0.13, -0.26)):
        pad.dot(x, y, 0.055, pink)
    return pad


@functools.cache
def urn() -> Sketch:
    pad = _pad()
    for side in (-1, 1):
        pad.stroke([(0.3 * side, -0.56), (0.6 * side, -0.6), (0.52 * side, -0.34), (0.2 * side, -0.3)], 0.06, MASONRY)
    pad.box(-0.09, -0.3, 0.09, 0, MASONRY_DARK, MASONRY)
    pad.box(-0.3, -0.1, 0.3, 0.05, MASONRY, MASONRY_DARK)
    pad.blob(mirrored((0.36, -0.62), (0.36, -0.62), (0.38, -0.24), (0.08, -0.17)), MASONRY, MASONRY_DARK)
    for x in (-0.22, -0.075, 0.075, 0.22):
        pad.stroke([(x, -0.52), (0.75 * x, -0.3)], 0.035, MASONRY_DARK)
    pad.box(-0.44, -0.72, 0.44, -0.59, CREAM, MASONRY)
    return pad


@functools.cache
def moon_bowl() -> Sketch:
    pad, night, deep = _pad(), rgb("#5a48c8"), rgb("#2c2270")
    for x in (-0.25, 0.25):
        pad.dot(x, -0.03, 0.075, GOLD)
    pad.blob(mirrored((0.48, -0.62), (0.48, -0.62), (0.54, -0.16), (0.2, 0)), night, deep)
    pad.dot(0, -0.31, 0.17, GOLD)
    pad.dot(0.08, -0.35, 0.14, mix(night, deep, 0.45))
    for x, y in ((-0.33, -0.42), (-0.26, -0.22), (0.3, -0.44), (0.27, -0.2), (0.11, -0.36)):
        pad.dot(x, y, 0.028, CREAM)
    pad.stroke([(-0.48, -0.62), (0.48, -0.62)], 0.08, GOLD)
    return pad


POTS: dict[str, Callable[[], Sketch]] = {
    "clay pot": props.pot,
    "basket": basket,
    "glazed pot": glazed,
    "teacup": teacup,
    "stone urn": urn,
    "moon bowl": moon_bowl,
}
