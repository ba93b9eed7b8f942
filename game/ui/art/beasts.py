"""The wilds' creatures. Crimson points hurt, wherever they are; a smooth or downy back can be jumped on."""

import functools
import math

from game.ui.art.colours import CREAM, GOLD, INK, WHITE, mix, rgb
from game.ui.art.sketch import Point, Sketch, mirrored

STING, STING_TIP, HIDE = rgb("#f01f5c"), rgb("#fff0e0"), rgb("#2a1830")
STRIDES, FLAPS, SWELLS = 4, 8, 6


def _spines(pad: Sketch, centre: Point, degrees: range, root: float, tip: float, half_width: float) -> None:
    for turn in map(math.radians, degrees):
        dx, dy = math.sin(turn), -math.cos(turn)
        for start, colour in ((0, STING), (0.55, STING_TIP)):
            base, half = root + (tip - root) * start, half_width * (1 - start)
            corners = (base, half), (tip, 0), (base, -half)
            pad.polygon([(centre[0] + a * dx - b * dy, centre[1] + a * dy + b * dx) for a, b in corners], colour)


@functools.cache
def burr(stride: int) -> Sketch:
    """Facing right."""
    pad, rock = Sketch(-0.65, -0.95, 0.65, 0.08), round(5 * math.sin(math.pi * stride / 2))
    for foot, x in enumerate((-0.14, 0.14)):
        pad.oval(x + 0.08 * math.sin(math.pi * (stride / 2 + foot)), -0.04, 0.1, 0.06, GOLD)
    _spines(pad, (0, -0.31), range(-112 + rock, 118, 32), 0.22, 0.55, 0.11)
    pad.oval(0, -0.31, 0.3, 0.27, rgb("#6a2458"), HIDE)
    for x, slope in ((-0.02, 1), (0.17, -1)):
        pad.oval(x, -0.3, 0.065, 0.075, GOLD)
        pad.dot(x + 0.018, -0.285, 0.03, INK)
        pad.stroke([(x - 0.08, -0.375 - 0.04 * slope), (x + 0.08, -0.375 + 0.04 * slope)], 0.06, HIDE)
    return pad.outlined(INK)


@functools.cache
def buzzing_wings(up: bool) -> Sketch:
    """What holds a walker up when its floor has crumbled. From their hinge."""
    pad = Sketch(-0.75, -0.65, 0.75, 0.3)
    for side in (-1, 1):
        pad.leaf(0, 0, side * (48 if up else 80), 0.72, WHITE, rgb("#bfe4ff"))
        pad.leaf(0, 0, side * (75 if up else 104), 0.52, rgb("#bfe4ff"))
    return pad.faded(0.8)


@functools.cache
def moth(flap: int) -> Sketch:
    """Head on, from its underside. Its back is a cushion."""
    pad, lift = Sketch(-0.8, -0.95, 0.8, 0.25), math.cos(math.tau * flap / FLAPS)

    def wing(side: int, points: list[Point]) -> list[Point]:
        return [(side * x * (1 - 0.14 * abs(lift)), y - 0.36 * lift * x) for x, y in points]

    for side in (-1, 1):
        pad.blob(wing(side, [(0.05, -0.3), (0.56, -0.24), (0.5, 0.1), (0.16, 0.02)]), rgb("#c9a0ff"), rgb("#8a62e0"))
        fore = [(0.02, -0.36), (0.4, -0.62), (0.86, -0.58), (0.66, -0.12), (0.1, -0.16)]
        pad.blob(wing(side, fore), WHITE, rgb("#d8c0ff"))
        pad.dot(*wing(side, [(0.5, -0.39)])[0], 0.09, rgb("#8a62e0"))
        pad.dot(*wing(side, [(0.5, -0.39)])[0], 0.045, GOLD)
        pad.stroke([(0.06 * side, -0.46), (0.1 * side, -0.68), (0.22 * side, -0.64)], 0.035, CREAM)
    for turn in range(0, 360, 36):
        pad.dot(0.17 * math.cos(math.radians(turn)), -0.27 + 0.18 * math.sin(math.radians(turn)), 0.085, CREAM)
    pad.oval(0, -0.27, 0.2, 0.22, WHITE, rgb("#f4d8c0"))
    for side in (-1, 1):
        pad.oval(0.09 * side + 0.02, -0.26, 0.045, 0.06, HIDE)
        pad.dot(0.09 * side + 0.03, -0.285, 0.016, WHITE)
    return pad.outlined(rgb("#3a2868"))


@functools.cache
def spitter(swell: int) -> Sketch:
    """A gourd with a mouth to each side. It fills its cell, and its top stays flat because it can be stood on."""
    pad, full = Sketch(-0.8, -1.15, 0.8, 0.06), swell / (SWELLS - 1)
    top, bottom = mix(rgb("#9ad85a"), rgb("#ffd050"), full), mix(rgb("#2c7a48"), rgb("#e8483c"), full)
    cheek = 0.47 + 0.17 * full
    pad.blob(mirrored((0.3, -1), (0.5, -1), (cheek, -0.6), (cheek, -0.3), (0.5, 0.02), (0.3, 0.02)), top, bottom)
    for side in (-1, 1):
        pad.stroke([(0.24 * side, -0.9), ((0.3 + 0.1 * full) * side, -0.5), (0.24 * side, -0.04)], 0.03, bottom)
        pad.oval((cheek + 0.01) * side, -0.48, 0.12, 0.25 - 0.08 * full, rgb("#ff7a8a"), STING)
        pad.oval((cheek + 0.04) * side, -0.48, 0.055, 0.16 - 0.09 * full, HIDE)
        pad.oval(0.13 * side, -0.52, 0.09, 0.11 - 0.05 * full, WHITE)
        pad.dot(0.115 * side, -0.51, 0.045, HIDE)
        pad.stroke([(0.04 * side, -0.6), (0.23 * side, -0.68)], 0.05, HIDE)
        pad.leaf(0.02 * side, -0.02, 72 * side, 0.5, rgb("#58b860"), rgb("#1f5a40"))
    pad.box(-0.5, -1.02, 0.5, -0.84, rgb("#58b860"), rgb("#2c7a48"))
    for x in (-0.36, -0.12, 0.12, 0.36):
        pad.leaf(x, -0.95, 180 - 40 * x, 0.24, rgb("#48a058"), rgb("#2c7a48"))
    return pad.outlined(INK)


@functools.cache
def pip(spin: int) -> Sketch:
    """From its middle."""
    pad = Sketch(-0.35, -0.35, 0.35, 0.35)
    _spines(pad, (0, 0), range(15 * spin, 360 + 15 * spin, 60), 0.1, 0.28, 0.1)
    pad.dot(0, 0, 0.14, STING)
    pad.dot(0, 0, 0.08, STING_TIP)
    return pad.outlined(INK)
