"""What grows in each style of the wilds: plants, ledges and vines; and what lies buried in its rock."""

import functools
import math
from collections.abc import Callable

from game.ui.art import greenery
from game.ui.art.colours import CREAM, GOLD, INK, MEADOW, SPIRE, Palette, mix, palette, rgb
from game.ui.art.sketch import Sketch, mirrored

COPPER, COPPER_DARK, VERDIGRIS = rgb("#e8a070"), rgb("#7a3c30"), rgb("#58c8a8")
PLANTS = 3
"""In each style. Varieties past these are plain grass."""


def _barley(pad: Sketch, colours: Palette) -> None:
    for x, tall in ((-0.22, 0.55), (0.02, 0.8), (0.24, 0.62)):
        top = 1.3 * x
        pad.stroke([(0.6 * x, 0.05), (x, -0.6 * tall), (top, -tall)], 0.03, mix(colours.moss, colours.rim, 0.4))
        for grain in range(6):
            turn = 32 * (-1) ** grain
            pad.leaf(top, 0.045 * grain - tall, turn, 0.15, mix(colours.rim, colours.moss, 0.2))


def _lupins(pad: Sketch, colours: Palette) -> None:
    for x, tall in ((-0.14, 0.85), (0.17, 0.58)):
        pad.stroke([(x, 0.05), (x, -0.5 * tall), (x, -tall)], 0.035, colours.moss)
        for floret in range(8):
            up, colour = 1 - 0.075 * floret, mix(colours.blossom, colours.stone, 0.1 + 0.05 * floret)
            for side in (-1, 1):
                pad.leaf(x, -tall * up, 65 * side, 0.08 + 0.012 * floret, colour)
        for turn in (-70, 70):
            pad.leaf(x, -0.08, turn, 0.26, colours.moss)


def _harebells(pad: Sketch, colours: Palette) -> None:
    for side, tall in ((-1, 0.5), (1, 0.7)):
        x = 0.27 * side
        pad.stroke([(0, 0.05), (0.04 * side, -tall), (x, -tall - 0.06), (x, 0.08 - tall)], 0.03, colours.moss)
        bell = mirrored((0.08, 0), (0.08, 0.13), (0.13, 0.2), (0.13, 0.2))
        pad.blob([(x + a, b - tall + 0.04) for a, b in bell], colours.blossom, mix(colours.blossom, colours.stone, 0.5))


def _juniper(pad: Sketch, colours: Palette) -> None:
    pad.stroke([(0, 0.05), (0, -0.3)], 0.07, greenery.BARK)
    for tier in range(3):
        y, wide = -0.16 - 0.19 * tier, 0.32 - 0.075 * tier
        boughs = [(0, y - 0.42), (wide, y + 0.04), (0, y), (-wide, y + 0.04)]
        pad.blob(
            [corner for corner in boughs for _ in range(2)], colours.moss_light, mix(colours.moss, colours.deep, 0.35)
        )


def _feather_grass(pad: Sketch, colours: Palette) -> None:
    for x, tall in ((-0.2, 0.45), (-0.04, 0.66), (0.12, 0.52)):
        tip = x + 0.12, -tall
        pad.stroke([(x, 0.05), (x, -0.6 * tall), tip], 0.025, colours.moss)
        pad.leaf(*tip, 55, 0.26, colours.moss_light, mix(colours.moss_light, colours.moss, 0.5))


def _bulrushes(pad: Sketch, colours: Palette) -> None:
    for x, tall in ((-0.2, 0.62), (0.03, 0.9), (0.22, 0.5)):
        top = 1.2 * x
        pad.stroke([(x, 0.05), (x - 0.05, -0.3), (x - 0.2, -0.6 * tall)], 0.06, colours.moss, 0.01)
        pad.stroke([(x, 0.05), (x, -0.5 * tall), (top, -tall)], 0.03, colours.moss)
        pad.stroke([(top, 0.26 - tall), (top, 0.08 - tall)], 0.1, mix(COPPER, COPPER_DARK, 0.5))


def _standpipe(pad: Sketch, colours: Palette) -> None:
    metal = mix(mix(COPPER, COPPER_DARK, 0.5), colours.near, 0.25)
    pad.stroke([(-0.12, 0.03), (-0.12, -0.4), (-0.12, -0.56), (0.18, -0.56), (0.18, -0.36)], 0.12, metal)
    for x, y in ((-0.12, -0.2), (0.18, -0.34)):
        pad.box(x - 0.1, y - 0.035, x + 0.1, y + 0.035, mix(VERDIGRIS, colours.near, 0.3))
    for y, turn in ((-0.06, -65), (-0.28, -50), (-0.1, 70)):
        pad.leaf(-0.12, y, turn, 0.24, colours.moss_light, colours.moss)


_PLANTS: tuple[tuple[Callable[[Sketch, Palette], None] | int, ...], ...] = (
    (_barley, _lupins, greenery.BLOSSOM),
    (_harebells, _juniper, _feather_grass),
    (_bulrushes, _standpipe, greenery.FERN),
)


@functools.lru_cache(maxsize=160)
def plant(colours: Palette, style: int, variety: int, bend: int) -> Sketch:
    """Muted and rooted, unlike what can be picked up."""
    grow = _PLANTS[style][variety] if variety < PLANTS else variety
    if isinstance(grow, int):
        return greenery.tuft(colours, grow, bend)
    if bend:
        upright = plant(colours, style, variety, 0)
        return upright if grow is _standpipe else upright.leaning(greenery.LEAN * bend)
    pad = Sketch(-0.8, -1.05, 0.8, 0.1, detail=100)
    grow(pad, colours)
    greenery.blades(pad, colours, variety, 4)
    return pad


@functools.lru_cache(maxsize=48)
def ledge(colours: Palette, style: int, left_end: bool, right_end: bool) -> Sketch:
    """A bough, a stone sill or a copper pipe: one tile, from the middle of its top edge."""
    if style == MEADOW:
        return greenery.ledge(colours, left_end, right_end).outlined(colours.deep)
    pad = Sketch(-0.5, -0.1, 0.5, 0.6)
    left, right = -0.5 if left_end else -0.8, 0.5 if right_end else 0.8
    if style == SPIRE:
        for x in (-0.25, 0.25):
            corbel = mirrored((0.13, 0.2), (0.13, 0.2), (0.1, 0.42))
            pad.blob([(x + a, b) for a, b in corbel], mix(colours.stone, colours.deep, 0.5), colours.stone)
        pad.box(left, 0, right, 0.26, colours.rim, mix(colours.stone, colours.deep, 0.2))
        pad.box(left, -0.03, right, 0.08, colours.moss_light)
        pad.oval(0.14, 0.07, 0.13, 0.06, colours.moss_light)
    else:
        pad.box(left, 0, right, 0.28, COPPER, COPPER_DARK)
        pad.stroke([(left + 0.1, 0.06), (right - 0.1, 0.06)], 0.04, mix(COPPER, CREAM, 0.6))
        for x in [-0.42] * left_end + [0.42] * right_end or [0]:
            pad.box(x - 0.07, -0.04, x + 0.07, 0.33, VERDIGRIS, mix(VERDIGRIS, INK, 0.5))
        pad.stroke([(0.2, 0.24), (0.22, 0.36), (0.2, 0.5)], 0.09, colours.moss, 0.02)
    return pad.outlined(colours.deep)


@functools.lru_cache(maxsize=16)
def vine(colours: Palette, odd: bool, tip: bool) -> Sketch:
    """Green in every style and outlined, because it must be told from the scenery against any sky."""
    return greenery.vine(palette("meadow"), odd, tip).outlined(colours.deep, 0.025)


@functools.cache
def thorns() -> Sketch:
    return greenery.thorns().outlined(INK)


@functools.lru_cache(maxsize=16)
def relic(colours: Palette, style: int) -> Sketch:
    """A fossil, a lit window or a cog, from its middle. They are dim, and only break up the dark of deep rock."""
    pad, dim = Sketch(-0.7, -0.7, 0.7, 0.7, detail=100), mix(colours.deep, mix(colours.near, colours.stone, 0.3), 0.55)
    if style == MEADOW:
        coil = [(0.035 * step * math.cos(step), 0.035 * step * math.sin(step)) for step in range(15)]
        pad.stroke(coil, 0.04, dim, 0.17)
    elif style == SPIRE:
        for size, top, bottom in ((1.35, dim, dim), (1, mix(dim, GOLD, 0.14), mix(dim, GOLD, 0.36))):
            lancet = mirrored((0, -0.46), (0.2, -0.24), (0.2, 0.36), (0.2, 0.36))
            pad.blob([(x * size, y * size) for x, y in lancet], top, bottom)
        pad.stroke([(0, -0.45), (0, 0.4)], 0.05, dim)
        pad.stroke([(-0.2, -0.02), (0.2, -0.02)], 0.05, dim)
    else:
        for tooth in (math.tau * step / 10 for step in range(10)):
            pad.stroke([(0, 0), (0.52 * math.cos(tooth), 0.52 * math.sin(tooth))], 0.17, dim)
        for radius, colour in ((0.46, dim), (0.3, colours.deep), (0.13, dim)):
            pad.dot(0, 0, radius, colour)
    return pad
