"""The still parts of the garden's ornaments. Each has its origin at the middle of its foot."""

import functools
import math

from game.base.seeds import stream
from game.ui.art.colours import CREAM, CRUMBLES, GOLD, INK, LILAC, ROSE, WHITE, Colour, mix, rgb
from game.ui.art.greenery import BARK, BARK_LIGHT
from game.ui.art.pots import STRAW, STRAW_DARK
from game.ui.art.props import LEAF, LEAF_DARK, MASONRY, MASONRY_DARK
from game.ui.art.sketch import Sketch, mirrored

IRON, BLOSSOM, BLOSSOM_DARK = rgb("#352a52"), rgb("#ffd6e6"), rgb("#c8609e")
WATER = rgb("#9fe8ff")


@functools.cache
def toadstools() -> Sketch:
    pad = Sketch(-0.85, -1.2, 0.85, 0.06)
    for x, tall, wide in ((-0.05, 0.72, 0.46), (0.46, 0.36, 0.3), (-0.5, 0.24, 0.22)):
        pad.stroke([(x, 0), (x - 0.05, -tall / 2), (x, -tall)], 0.45 * wide, CREAM, 0.3 * wide)
        dome = mirrored((0.7 * wide, -0.85 * wide), (wide, 0.05), (wide, 0.05))
        pad.blob([(x + dx, dy - tall) for dx, dy in dome], rgb("#ff8a70"), rgb("#c82858"))
        for dx, dy, size in ((-0.45, -0.25, 0.13), (0.05, -0.55, 0.15), (0.48, -0.2, 0.11)):
            pad.dot(x + dx * wide, dy * wide - tall, size * wide, CREAM)
    return pad


@functools.cache
def bench() -> Sketch:
    pad = Sketch(-1.2, -1.5, 1.2, 0.06)
    for side in (-1, 1):
        pad.stroke([(0.92 * side, 0), (0.78 * side, -0.3), (0.85 * side, -1.12)], 0.09, IRON)
    for y in (-1.1, -0.84):
        pad.box(-1, y, 1, y + 0.18, mix(BARK_LIGHT, CREAM, 0.3), BARK_LIGHT)
    pad.box(-1.08, -0.5, 1.08, -0.34, mix(BARK_LIGHT, CREAM, 0.4), BARK)
    fur, stripe = rgb("#ffb060"), rgb("#d0683c")  # A sleeping cat.
    pad.stroke([(0.66, -0.56), (0.84, -0.45), (0.74, -0.18)], 0.09, stripe, 0.07)
    pad.oval(0.38, -0.67, 0.35, 0.19, fur, stripe)
    for x in (-0.03, 0.17):
        pad.polygon([(x - 0.08, -0.74), (x, -0.92), (x + 0.08, -0.74)], fur)
    pad.oval(0.07, -0.65, 0.19, 0.16, fur)
    for x in (0, 0.15):
        pad.stroke([(x - 0.04, -0.66), (x, -0.62), (x + 0.04, -0.66)], 0.022, INK)
    return pad


@functools.cache
def lamp_post() -> Sketch:
    pad = Sketch(-0.45, -2.9, 0.45, 0.06)
    pad.stroke([(0, 0), (0, -2)], 0.13, IRON, 0.08)
    pad.box(-0.18, -0.3, 0.18, 0.05, MASONRY_DARK, IRON)
    pad.polygon(mirrored((0.28, -2.5), (0.17, -1.95)), IRON)
    pad.polygon(mirrored((0.22, -2.46), (0.13, -2.02)), CREAM, GOLD)
    pad.blob(mirrored((0.08, -2.8), (0.38, -2.46), (0.38, -2.46)), IRON)
    pad.dot(0, -2.8, 0.06, GOLD)
    for y, turn in ((-0.45, 60), (-0.7, -60), (-0.95, 55), (-1.2, -50)):
        pad.leaf(0, y, turn, 0.26, LEAF, LEAF_DARK)
    return pad


@functools.cache
def stick() -> Sketch:
    pad = Sketch(-0.1, -1.6, 0.1, 0.06)
    pad.stroke([(0, 0), (0, -1.5)], 0.07, CREAM)
    return pad


@functools.cache
def sails() -> Sketch:
    """A pinwheel's, from their middle."""
    pad = Sketch(-0.6, -0.6, 0.6, 0.6)
    for number, colour in enumerate((ROSE, GOLD, CRUMBLES) * 2):
        turn = math.tau * number / 6
        tip, heel, fold = (
            (reach * math.cos(turn + more), reach * math.sin(turn + more))
            for reach, more in ((0.58, 0), (0.36, 0.95), (0.26, 0.35))
        )
        pad.polygon([(0, 0), tip, heel], colour)
        pad.polygon([(0, 0), tip, fold], mix(colour, WHITE, 0.55))
    pad.dot(0, 0, 0.07, IRON)
    return pad


@functools.cache
def beehive() -> Sketch:
    pad = Sketch(-0.65, -1.5, 0.65, 0.06)
    for side in (-1, 1):
        pad.stroke([(0.42 * side, 0), (0.3 * side, -0.4)], 0.09, BARK)
    for ring, wide in enumerate((0.5, 0.5, 0.45, 0.36, 0.22)):
        pad.box(-wide, -0.66 - 0.18 * ring, wide, -0.44 - 0.18 * ring, STRAW, STRAW_DARK)
    pad.oval(0, -0.55, 0.12, 0.15, BARK)
    pad.box(-0.6, -0.48, 0.6, -0.36, BARK_LIGHT, BARK)
    return pad


@functools.cache
def bee() -> Sketch:
    pad = Sketch(-0.15, -0.2, 0.15, 0.1)
    pad.oval(-0.01, -0.1, 0.05, 0.07, WHITE)
    pad.oval(0, 0, 0.11, 0.075, GOLD)
    for x in (-0.04, 0.03):
        pad.stroke([(x, -0.055), (x, 0.055)], 0.03, INK)
    return pad


@functools.cache
def crook() -> Sketch:
    """What the wind chimes hang from."""
    pad = Sketch(-0.7, -2.6, 0.7, 0.06)
    pad.stroke([(-0.4, 0), (-0.55, -1.6), (-0.4, -2.55), (0.2, -2.5), (0.2, -2.1)], 0.11, BARK, 0.05)
    pad.leaf(-0.46, -2.1, -40, 0.3, LEAF, LEAF_DARK)
    pad.box(-0.18, -2.1, 0.58, -2, BARK_LIGHT, BARK)
    return pad


@functools.cache
def chime() -> Sketch:
    """Hanging from its origin, one tile long."""
    pad = Sketch(-0.08, -0.02, 0.08, 1.02)
    pad.stroke([(0, 0), (0, 0.25)], 0.02, CREAM)
    pad.box(-0.05, 0.2, 0.05, 1, WHITE, CRUMBLES)
    return pad


@functools.cache
def snail() -> Sketch:
    pad = Sketch(-0.9, -1.3, 1, 0.06)
    for x in (0.55, 0.82):
        pad.stroke([(0.64, -0.6), (x, -1)], 0.05, MASONRY)
        pad.dot(x, -1.02, 0.065, MASONRY)
    body = [(-0.88, 0.04), (-0.88, 0.04), (-0.3, -0.3), (0.4, -0.25), (0.42, -0.8), (0.92, -0.75), (0.8, 0.04)]
    pad.blob([*body, (0.6, 0.04)], MASONRY, MASONRY_DARK)
    pad.oval(-0.14, -0.62, 0.54, 0.52, mix(MASONRY, CREAM, 0.4), MASONRY_DARK)
    coil = [(-0.14 + 0.03 * n * math.cos(0.8 * n), -0.62 + 0.03 * n * math.sin(0.8 * n)) for n in range(17)]
    pad.stroke(coil, 0.04, IRON, 0.06)
    pad.stroke([(0.64, -0.52), (0.72, -0.45), (0.8, -0.52)], 0.03, IRON)
    for x, y, wide in ((-0.32, -1.06, 0.2), (-0.08, -1.12, 0.2), (-0.52, -0.92, 0.1)):
        pad.oval(x, y, wide, 0.08, LEAF, LEAF_DARK)
    return pad


@functools.cache
def crystals() -> Sketch:
    pad = Sketch(-0.9, -1.6, 0.9, 0.06)
    for x, lean, tall, colour in (
        (-0.3, -0.4, 0.9, LILAC),
        (0.28, 0.35, 1.05, LILAC),
        (0, -0.05, 1.5, CRUMBLES),
        (0.4, 0.8, 0.45, CRUMBLES),
        (-0.2, -0.3, 0.5, CRUMBLES),
    ):
        wide, tip, neck = 0.1 + 0.07 * tall, (x + lean * tall, -tall), x + 0.75 * lean * tall
        for side, light in ((-1, 0.65), (1, 0.1)):
            facet = [(x, 0.04), tip, (neck + side * wide, -0.75 * tall), (x + 0.7 * side * wide, 0.04)]
            pad.polygon(facet, mix(colour, WHITE, light), mix(colour, IRON, 0.65 - 0.5 * light))
    return pad


@functools.cache
def arch() -> Sketch:
    pad, rng = Sketch(-1.6, -3.4, 1.6, 0.06, detail=120), stream("arch")
    crown = [(-1.2 * math.cos(math.pi * n / 12), -1.85 - 1.2 * math.sin(math.pi * n / 12)) for n in range(13)]
    path = [*((-1.2, -0.3 * n) for n in range(6)), *crown, *((1.2, -0.3 * n) for n in range(5, -1, -1))]
    pad.stroke(path, 0.12, CREAM)
    for x, y in path[1:-1] * 2:
        pad.leaf(x, y, rng.uniform(0, 360), 0.32, LEAF, LEAF_DARK)
    for x, y in path[2:-1:2]:
        _floret(pad, x + rng.uniform(-0.1, 0.1), y, 0.16, ROSE)
    return pad


@functools.cache
def paper_lantern(colour: Colour) -> Sketch:
    """Hanging from its origin."""
    pad = Sketch(-0.22, -0.02, 0.22, 0.7)
    pad.stroke([(0, 0), (0, 0.25)], 0.025, IRON)
    pad.box(-0.09, 0.2, 0.09, 0.66, IRON)
    pad.oval(0, 0.43, 0.19, 0.19, CREAM, colour)
    return pad


@functools.cache
def fountain() -> Sketch:
    pad = Sketch(-1.4, -1.9, 1.4, 0.06, detail=120)
    pad.blob(mirrored((0.1, -1.8), (0.08, -1.3), (0.1, -0.9), (0.26, -0.6), (0.2, -0.3)), MASONRY, MASONRY_DARK)
    for wide, y, deep in ((0.6, -1.3, 0.3), (1.25, -0.5, 0.56)):
        pad.oval(0, y - 0.04, 0.94 * wide, 0.08, WHITE, WATER)
        bowl = mirrored((wide, y), (wide, y), (0.9 * wide, y + deep), (0.3 * wide, y + deep))
        pad.blob(bowl, MASONRY, MASONRY_DARK)
        pad.stroke([(-wide, y + 0.03), (wide, y + 0.03)], 0.11, mix(MASONRY, CREAM, 0.6))
    for x in (-0.7, -0.35, 0, 0.35, 0.7):
        pad.leaf(x, -0.08, 0, 0.24, MASONRY_DARK)
    return pad


@functools.cache
def tree() -> Sketch:
    pad, rng = Sketch(-2.3, -4.9, 2.3, 0.06, detail=100), stream("blossom tree")
    pad.stroke([(0, 0), (0.2, -1), (-0.2, -1.9), (0, -3.2)], 0.42, BARK, 0.14)
    pad.blob([(-0.5, 0.05), (-0.5, 0.05), (0.05, -0.7), (0.55, 0.05), (0.55, 0.05)], BARK)
    for side in (-1, 1):
        pad.stroke([(0, -1.6 + 0.2 * side), (0.8 * side, -1.9), (1.3 * side, -2.8)], 0.2, BARK, 0.07)
    boughs = (0, -3.95), (-0.9, -3.55), (0.95, -3.6), (-1.4, -2.85), (1.4, -2.9), (-0.4, -3), (0.5, -3.05)
    for shade, lift, size in ((0, 0, 0.44), (0.45, 0.14, 0.34), (0.85, 0.28, 0.2)):
        for x, y in boughs:
            for dx, dy in rng.uniform(-1, 1, (7, 2)).tolist():
                pad.dot(x + 0.42 * dx, y - lift + 0.26 * dy, size, mix(BLOSSOM_DARK, BLOSSOM, shade))
    for x, y in boughs * 3:
        _floret(pad, x + rng.uniform(-0.6, 0.6), y + rng.uniform(-0.4, 0.5), 0.11, WHITE)
    return pad


@functools.cache
def speck(colour: Colour) -> Sketch:
    """A falling petal or a drop of spray."""
    pad = Sketch(-0.1, -0.1, 0.1, 0.1)
    pad.oval(0, 0, 0.06, 0.075, WHITE, colour)
    return pad


def _floret(pad: Sketch, x: float, y: float, size: float, colour: Colour) -> None:
    for turn in (math.tau * petal / 5 for petal in range(5)):
        pad.dot(x + 0.55 * size * math.sin(turn), y - 0.55 * size * math.cos(turn), 0.45 * size, colour)
    pad.dot(x, y, 0.3 * size, GOLD)
