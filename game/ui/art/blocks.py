"""Things that fill a cell and stop the body. Each has its origin at the middle of its foot."""

import functools
import math

from game.base.seeds import stream
from game.ui.art.colours import CREAM, GOLD, INK, LILAC, WHITE, Colour, Palette, mix, rgb
from game.ui.art.sketch import Point, Sketch, mirrored

WOOD, WOOD_DARK, HEARTWOOD = rgb("#9a6650"), rgb("#3c2430"), rgb("#f4d09a")
MOSS = rgb("#3c9a60")
SAND, SAND_DARK, CREVICE = rgb("#f6dcb4"), rgb("#c08c6c"), rgb("#4a2a38")
IRON, IRON_DARK = rgb("#8f78d8"), rgb("#40307c")
SHARDS: tuple[list[Point], ...] = (
    [(-0.5, -1), (0.08, -1), (-0.06, -0.78), (0.06, -0.56), (-0.2, -0.44), (-0.5, -0.54)],
    [(0.08, -1), (0.5, -1), (0.5, -0.4), (0.26, -0.36), (0.06, -0.56), (-0.06, -0.78)],
    [(-0.5, -0.54), (-0.2, -0.44), (-0.08, -0.22), (-0.18, 0), (-0.5, 0)],
    [(-0.2, -0.44), (0.06, -0.56), (0.26, -0.36), (0.5, -0.4), (0.5, 0), (-0.18, 0), (-0.08, -0.22)],
)


def _cell(margin: float = 0.1) -> Sketch:
    return Sketch(-0.5 - margin, -1 - margin, 0.5 + margin, margin)


@functools.cache
def trunk(right: bool, cut: bool, rooted: bool, knotted: bool) -> Sketch:
    """One half of one tile's height. The pad crops a whole trunk, so that halves and heights meet without a seam."""
    pad = Sketch(-0.5 if right else -0.8, -1.2 if cut else -1, 0.8 if right else 0.5, 0.1 if rooted else 0, detail=120)
    pith, top = -0.5 if right else 0.5, -0.88 if cut else -1.5

    def shade(x: float, darker: float = 0) -> Colour:
        return mix(WOOD, WOOD_DARK, min(0.5 * (x + 0.35) ** 2 + darker, 0.9))

    for step in range(40):
        x = step / 20 - 1
        pad.polygon([(pith + x, top), (pith + x + 0.05, top), (pith + x + 0.05, 0.04), (pith + x, 0.04)], shade(x))
    for x, wave in ((-0.8, 0.04), (-0.52, -0.06), (-0.2, 0.07), (0.14, -0.06), (0.45, 0.06), (0.74, -0.04)):
        groove = [(pith + x, -1), (pith + x + wave, -0.7), (pith + x - wave, -0.3), (pith + x, 0)]
        pad.stroke(groove[cut:], 0.05, shade(x, 0.45))
        pad.stroke([(pith + x + 0.12, -0.7 + 3 * wave), (pith + x + 0.13, -0.35 + 3 * wave)], 0.025, shade(x, 0.25))
    if knotted:
        for size, darker in ((1, 0.5), (0.72, 0), (0.42, 0.8)):
            pad.oval(0, -0.5, 0.17 * size, 0.24 * size, shade(-0.3, darker))
    if rooted:
        for x in (-0.86, -0.3, 0.36, 0.86):
            root = [(pith + x * 0.96, -0.42), (pith + x, -0.1), (pith + x * 1.42, 0.03)]
            pad.stroke([(a + 0.04, b + 0.03) for a, b in root], 0.24, shade(x, 0.5), 0.1)
            pad.stroke(root, 0.28, shade(0.8 * x), 0.09)
    if cut:
        for x, long in stream("trunk moss").random((9, 2)).tolist():
            pad.oval(pith + 1.7 * x - 0.85, -0.76, 0.14, 0.08 + 0.16 * long, MOSS)
        pad.oval(pith, -0.9, 1.02, 0.2, WOOD, WOOD_DARK)
        for ring, reach in enumerate((0.93, 0.74, 0.68, 0.48, 0.42, 0.22, 0.16)):
            pad.oval(pith, -0.92, reach, 0.165 * reach, mix(HEARTWOOD, WOOD, 0.6 * (ring % 2)))
    return pad


@functools.cache
def pod(full: bool) -> Sketch:
    """A ribbed husk with pollen glowing in it; once burst it is dull and hollow, and as solid as ever."""
    pad = _cell()
    light, dark = (rgb("#ffd858"), rgb("#e87c24")) if full else (rgb("#b88c68"), rgb("#74484c"))
    pad.box(-0.48, -0.99, 0.48, -0.01, light, dark)
    for x in (-0.36, -0.14, 0.14, 0.36):
        pad.stroke([(0.8 * x, -0.95), (1.25 * x, -0.5), (0.8 * x, -0.05)], 0.03, mix(dark, CREVICE, 0.25))
    petals = [(0.33 if step % 2 else 0.2, math.pi * step / 8) for step in range(16)]
    for size, colour in ((1.16, mix(dark, CREVICE, 0.5)), (1, CREAM if full else CREVICE)):
        pad.polygon([(size * out * math.sin(turn), size * out * math.cos(turn) - 0.46) for out, turn in petals], colour)
    if full:
        pad.oval(0, -0.46, 0.14, 0.14, GOLD, dark)
    for turn in (-102, 102):
        pad.leaf(0, -0.97, turn, 0.42, *((rgb("#9ae070"), rgb("#3c9a54")) if full else (dark, CREVICE)))
    return pad.outlined(INK)


def _chip(pad: Sketch, corners: list[Point]) -> None:
    x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
    for size, top, bottom in ((1, CREVICE, CREVICE), (0.88, CREAM, SAND_DARK), (0.7, SAND, mix(SAND, SAND_DARK, 0.5))):
        pad.polygon([(x + (a - x) * size, y + (b - y) * size) for a, b in corners], top, bottom)
    pad.dot(x + 0.06, y + 0.04, 0.025, SAND_DARK)


@functools.cache
def brittle(*shards: int) -> Sketch:
    """Pale, and already in pieces: these, or else all of them."""
    pad = _cell()
    for number in shards or range(len(SHARDS)):
        _chip(pad, SHARDS[number])
    return pad


@functools.cache
def brittle_ghost() -> Sketch:
    """Where it will grow back."""
    pad = _cell()
    for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        corner = [(0.16 * x, 0.44 * y - 0.5), *[(0.44 * x, 0.44 * y - 0.5)] * 2, (0.44 * x, 0.16 * y - 0.5)]
        pad.stroke(corner, 0.05, CREAM)
    return pad.outlined(INK, 0.02).faded(0.45)


@functools.lru_cache(maxsize=8)
def sound_block(colours: Palette) -> Sketch:
    """Brittle rock that rests on a floor never breaks, so it is dressed stone in the ground's own colours."""
    pad = _cell()
    pad.box(-0.5, -1, 0.5, 0.02, mix(colours.stone, colours.rim, 0.7), mix(colours.stone, colours.deep, 0.5))
    pad.box(-0.4, -0.9, 0.4, -0.1, mix(colours.stone, colours.rim, 0.15), mix(colours.stone, colours.deep, 0.25))
    for turn in range(45, 360, 90):
        pad.leaf(0, -0.5, turn, 0.32, mix(colours.stone, colours.deep, 0.4))
    return pad.outlined(colours.deep, 0.02)


@functools.cache
def spring() -> Sketch:
    """A toadstool on a pleated stalk."""
    pad = _cell(0.15)
    for pleat in range(3):
        pad.box(-0.44 + 0.04 * pleat, -0.19 * (pleat + 1), 0.44 - 0.04 * pleat, 0.02 - 0.19 * pleat, WHITE, SAND_DARK)
    cap = mirrored((0.25, -1.03), (0.54, -0.98), (0.6, -0.5), (0.5, -0.48), (0.2, -0.52))
    pad.blob(cap, rgb("#7ff0ff"), rgb("#2a84e8"))
    for x, y, size in ((-0.35, -0.72, 0.085), (0.36, -0.74, 0.08), (-0.2, -0.92, 0.045), (0.22, -0.93, 0.04)):
        pad.oval(x, y, size * 1.15, size, WHITE)
    pad.stroke([(-0.14, -0.65), (0, -0.82), (0, -0.82), (0.14, -0.65)], 0.08, WHITE)
    return pad.outlined(INK)


@functools.cache
def gate() -> Sketch:
    """One cell of a locked door."""
    pad = Sketch(-0.5, -1, 0.5, 0)
    pad.polygon([(-0.6, -1.1), (0.6, -1.1), (0.6, 0.1), (-0.6, 0.1)], INK)
    for plank, x in enumerate((-0.47, -0.15, 0.17)):
        pad.polygon([(x, -1.1), (x + 0.3, -1.1), (x + 0.3, 0.1), (x, 0.1)], mix(IRON, IRON_DARK, 0.3 + 0.22 * plank))
    for y in (-1, 0):
        pad.box(-0.55, y - 0.1, 0.55, y + 0.1, LILAC, IRON)
        for x in (-0.32, 0, 0.32):
            pad.dot(x, y, 0.04, IRON_DARK)
    return pad


@functools.cache
def lock() -> Sketch:
    pad = _cell()
    pad.oval(0, -0.5, 0.33, 0.35, CREAM, rgb("#e8a030"))
    pad.dot(0, -0.58, 0.1, INK)
    pad.polygon([(0, -0.64), (0.09, -0.3), (-0.09, -0.3)], INK)
    return pad.outlined(INK)
