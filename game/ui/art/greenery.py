"""What grows on the rock: grass, ferns, toadstools, roots, vines, thorns and ledges."""

import functools

from game.base.seeds import stream
from game.ui.art.colours import BLACK, CREAM, Palette, mix, rgb
from game.ui.art.sketch import Sketch, mirrored

BENDS, LEAN = 3, 0.16
"""A tuft leans this many steps to either side, each by this share of its height."""
FERN, TOADSTOOLS, BLOSSOM, TUFTS = 0, 1, 2, 7
BARK, BARK_LIGHT = rgb("#5a3c4a"), rgb("#b58463")


@functools.lru_cache(maxsize=160)
def tuft(colours: Palette, variety: int, bend: int) -> Sketch:
    """Grass on a tile's top; some varieties add a plant. Scenery is small and rooted, unlike what can be picked up."""
    if bend:
        return tuft(colours, variety, 0).leaning(LEAN * bend)
    pad = Sketch(-0.75, -0.8, 0.75, 0.1, detail=100)
    if variety == FERN:
        for side in (-1, 0.3, 1):
            tip = 0.3 * side, -0.62 + 0.16 * abs(side)
            for share in (0.35, 0.55, 0.75, 0.92):
                for turn in (-60, 60):
                    x, y = tip[0] * share**1.6, tip[1] * share
                    pad.leaf(
                        x, y, turn + 30 * side, 0.22 - 0.12 * share, mix(colours.moss, colours.moss_light, 0.3 * share)
                    )
            pad.stroke([(0, 0.05), (0.15 * tip[0], 0.6 * tip[1]), tip], 0.035, colours.moss, 0.02)
    if variety == TOADSTOOLS:
        cap = mix(colours.rim, colours.blossom, 0.5)
        for x, tall, wide in ((-0.12, 0.3, 0.17), (0.16, 0.18, 0.12)):
            pad.stroke([(x, 0.05), (x, -tall)], 0.06, mix(CREAM, colours.stone, 0.5))
            dome = mirrored((0.8 * wide, -wide), (wide, 0.04), (wide, 0.04))
            pad.blob([(x + across, y - tall) for across, y in dome], cap, colours.stone)
    if variety == BLOSSOM:
        for x, tall, size in ((-0.26, 0.36, 0.05), (0.02, 0.58, 0.062), (0.27, 0.3, 0.045)):
            pad.stroke([(0.4 * x, 0.05), (0.7 * x, -0.6 * tall), (x, -tall)], 0.035, colours.moss)
            for turn in range(0, 360, 72):
                pad.leaf(x, -tall, turn, 2.7 * size, colours.blossom, mix(colours.blossom, colours.stone, 0.4))
            pad.dot(x, -tall, 0.7 * size, CREAM)
    blades(pad, colours, variety, 4 if variety <= BLOSSOM else 7)
    return pad


def blades(pad: Sketch, colours: Palette, variety: int, count: int) -> None:
    for x, tall, slant, shade in stream("tuft", variety).random((count, 4)).tolist():
        x, tall = 0.76 * x - 0.38, 0.12 + 0.24 * tall**2
        tip = x + 0.2 * slant - 0.1, -tall
        pad.stroke(
            [(x, 0.07), (x, -0.5 * tall), tip], 0.075, mix(colours.moss, colours.moss_light, 0.3 + 0.6 * shade), 0.01
        )


@functools.lru_cache(maxsize=160)
def rootlets(colours: Palette, variety: int) -> Sketch:
    pad = Sketch(-0.5, -0.1, 0.5, 0.6, detail=100)
    for x, long in stream("rootlets", variety).random((3, 2)).tolist():
        x, long = 0.6 * x - 0.3, 0.12 + 0.36 * long**2
        pad.stroke([(x, -0.04), (x + 0.02, long / 2), (x, long)], 0.13, mix(colours.stone, colours.deep, 0.35), 0.01)
    return pad


@functools.lru_cache(maxsize=160)
def vine(colours: Palette, odd: bool, tip: bool) -> Sketch:
    """One tile of vine, from the middle of its top edge."""
    pad, side = Sketch(-0.5, -0.2, 0.5, 1.15, detail=120), 1 if odd else -1
    bright = mix(colours.moss, colours.moss_light, 0.55)
    pad.stroke([(0, -0.05), (0.16 * side, 0.5), (0, 1.05)], 0.085, colours.moss, 0.03 if tip else 0.085)
    for y, way in ((0.2, 1), (0.48, -1), (0.76, 1)):
        pad.leaf(
            0.05 * side, y, (118 if tip else 108) * way * side, 0.38 - (0.14 * y if tip else 0), bright, colours.moss
        )
    return pad


@functools.lru_cache(maxsize=160)
def thorns() -> Sketch:
    pad, stem = Sketch(-0.6, -0.7, 0.6, 0.1), rgb("#8c2350")
    for x, tall, slant in (
        (-0.38, 0.42, -0.14),
        (-0.19, 0.56, -0.06),
        (0, 0.64, 0.01),
        (0.2, 0.52, 0.08),
        (0.38, 0.44, 0.14),
    ):
        pad.polygon([(x - 0.11, 0.04), (x + slant, -tall), (x + 0.11, 0.04)], rgb("#ffe0d8"), rgb("#e0245e"))
    pad.stroke([(-0.5, 0.03), (-0.3, -0.26), (0, 0.02), (0.28, -0.26), (0.5, 0.03)], 0.08, stem)
    pad.stroke([(-0.44, 0.03), (-0.05, -0.3), (0.42, 0.03)], 0.07, mix(stem, BLACK, 0.3))
    return pad


@functools.lru_cache(maxsize=160)
def ledge(colours: Palette, left_end: bool, right_end: bool) -> Sketch:
    """One tile of mossy bough, from the middle of its top edge."""
    pad = Sketch(-0.52, -0.1, 0.52, 0.5)
    left, right = -0.5 if left_end else -0.8, 0.5 if right_end else 0.8
    pad.box(left, 0, right, 0.28, BARK_LIGHT, BARK)
    pad.stroke([(-0.35, 0.17), (0, 0.21), (0.3, 0.16)], 0.025, BARK)
    pad.box(left, -0.03, right, 0.1, colours.moss_light, colours.moss)
    for x, size in ((-0.3, 0.07), (0.05, 0.05), (0.28, 0.08)):
        pad.oval(x, 0.09, 1.5 * size, size, colours.moss)
    pad.leaf(0.12, 0.24, 165, 0.22, colours.moss)
    return pad
