"""The things that stand in a level or in the garden. Each has its origin at the middle of its foot."""

import functools
import math

from game.engine.level import Lever
from game.ui.art.colours import BLACK, CREAM, CRUMBLES, GOLD, GROWS, INK, LILAC, ROSE, WHITE, Colour, mix, rgb
from game.ui.art.greenery import BARK, BARK_LIGHT
from game.ui.art.sketch import Point, Sketch, mirrored

MASONRY, MASONRY_DARK = rgb("#c3b6e2"), rgb("#675a8e")
LEAF, LEAF_DARK = rgb("#7fd88a"), rgb("#2f8a5c")
CLAY, CLAY_DARK = rgb("#e89a72"), rgb("#94495a")


def lever_colour(lever: Lever) -> Colour:
    stone = GROWS if lever.step > 0 else CRUMBLES
    return {"stone": stone, "rule": LEAF, "start": ROSE}.get(lever.kind, LILAC)


@functools.cache
def lever_base(colour: Colour) -> Sketch:
    pad = Sketch(-0.5, -0.5, 0.5, 0.06)
    pad.blob([(-0.32, -0.1)] * 2 + [(-0.3, -0.45), (0.3, -0.45)] + [(0.32, -0.1)] * 2, MASONRY, MASONRY_DARK)
    pad.box(-0.46, -0.16, 0.46, 0.05, MASONRY, MASONRY_DARK)
    pad.dot(0, -0.26, 0.1, INK)
    pad.dot(0, -0.26, 0.06, colour)
    return pad


@functools.cache
def lever_arm(colour: Colour, degrees: int = 0) -> Sketch:
    """From its pivot."""
    pad, x, y = (
        Sketch(-0.65, -1, 0.65, 0.1),
        0.76 * math.sin(math.radians(degrees)),
        -0.76 * math.cos(math.radians(degrees)),
    )
    pad.stroke([(0, 0), (x, y)], 0.1, CREAM, 0.08)
    pad.oval(x, y, 0.2, 0.2, mix(colour, WHITE, 0.6), colour)
    pad.dot(x - 0.06, y - 0.07, 0.05, WHITE)
    return pad


def _arch(half_width: float, height: float) -> list[Point]:
    turns = [math.pi * step / 16 for step in range(17)]
    crown = [(-half_width * math.cos(turn), half_width - height - half_width * math.sin(turn)) for turn in turns]
    return [(-half_width, 0.02), *crown, (half_width, 0.02)]


@functools.lru_cache(maxsize=8)
def doorway(top: Colour, bottom: Colour) -> Sketch:
    """A stone arch filled with light: the way out of a tomb and, larger, the garden's gate."""
    pad = Sketch(-0.85, -1.75, 0.85, 0.06, detail=200)
    pad.polygon(_arch(0.66, 1.55), MASONRY, MASONRY_DARK)
    for turn in (math.pi * step / 7 for step in range(8)):
        pad.stroke([(0, -0.89), (0.65 * math.cos(turn), -0.89 - 0.65 * math.sin(turn))], 0.02, MASONRY_DARK)
    for y in (-0.6, -0.3):
        pad.stroke([(-0.65, y), (0.65, y)], 0.02, mix(MASONRY_DARK, INK, 0.3))
    pad.polygon(_arch(0.47, 1.36), mix(MASONRY_DARK, INK, 0.5))
    pad.polygon(_arch(0.43, 1.32), top, bottom)
    for step in range(3):
        half, tread = 0.4 - 0.07 * step, mix(bottom, top, 0.5 + 0.15 * step)
        pad.box(-half, -0.11 * (step + 1), half, 0.02 - 0.11 * step, tread, mix(bottom, INK, 0.2))
    pad.polygon([(-0.12, -1.63), (0.12, -1.63), (0.08, -1.33), (-0.08, -1.33)], CREAM, MASONRY)
    pad.stroke([(-0.7, 0), (-0.5, -0.5), (-0.74, -1), (-0.42, -1.5), (-0.15, -1.52)], 0.035, LEAF_DARK)
    ivy = (-0.6, -0.25, -60), (-0.57, -0.5, 50), (-0.65, -0.8, -55), (-0.63, -1.1, -30), (-0.5, -1.35, 80)
    for x, y, turn in (*ivy, (-0.35, -1.48, -10), (0.6, 0, 30), (0.62, 0, 75)):
        pad.leaf(x, y, turn, 0.2, LEAF, LEAF_DARK)
    return pad


@functools.lru_cache(maxsize=32)
def seed(colour: Colour, prize: bool) -> Sketch:
    """From its middle."""
    pad = Sketch(-0.5, -0.65, 0.5, 0.5)
    if prize:
        rays = [(0.48 if step % 2 else 0.3, math.pi * step / 8) for step in range(16)]
        pad.polygon([(reach * math.sin(turn), 0.02 + reach * math.cos(turn)) for reach, turn in rays], CREAM, GOLD)
    pad.leaf(0, -0.27, 42, 0.32, LEAF, LEAF_DARK)
    pad.leaf(0, -0.27, -48, 0.24, LEAF, LEAF_DARK)
    for size, top, bottom in ((1.18, CREAM, CREAM), (1, mix(colour, WHITE, 0.45), mix(colour, BLACK, 0.15))):
        drop = [(0, -0.32), (0, -0.32), (0.27, 0), (0.2, 0.28), (-0.2, 0.28), (-0.27, 0)]
        pad.blob([(x * size, y * size) for x, y in drop], top, bottom)
    pad.stroke([(-0.06, -0.1), (-0.14, 0.03), (-0.1, 0.14)], 0.045, WHITE, 0.02)
    return pad


@functools.cache
def pollen() -> Sketch:
    pad = Sketch(-0.2, -0.2, 0.2, 0.2)
    for turn in (math.pi * step / 4 for step in range(8)):
        pad.dot(0.14 * math.cos(turn), 0.14 * math.sin(turn), 0.04, GOLD)
    pad.oval(0, 0, 0.14, 0.14, CREAM, GOLD)
    return pad


@functools.cache
def wild_pollen() -> Sketch:
    """Outlined, or it would melt into a sunset; and round, because in the wilds whatever has points hurts."""
    pad = Sketch(-0.3, -0.3, 0.3, 0.3)
    pad.oval(0, 0, 0.19, 0.19, rgb("#fff0a0"), rgb("#ffb830"))
    pad.oval(-0.055, -0.07, 0.065, 0.055, WHITE)
    return pad.outlined(rgb("#b85c20"), 0.02)


@functools.cache
def lamp(lit: bool) -> Sketch:
    """A checkpoint."""
    pad = Sketch(-0.4, -1.2, 0.5, 0.06)
    pad.stroke([(-0.14, 0.03), (-0.24, -0.7), (-0.12, -1.16), (0.2, -1.1), (0.2, -0.9)], 0.08, BARK_LIGHT, 0.04)
    pad.oval(0.2, -0.7, 0.15, 0.19, *((CREAM, GOLD) if lit else (MASONRY_DARK, INK)))
    pad.blob([(0.02, -0.8)] * 2 + [(0.2, -1.02)] + [(0.38, -0.8)] * 2, LEAF, LEAF_DARK)
    return pad


@functools.cache
def beetle(stride: int) -> Sketch:
    """Facing right. Its shell is smooth, because it can be stomped."""
    pad, dark = Sketch(-0.5, -0.7, 0.65, 0.06), rgb("#2a1830")
    for leg, x in enumerate((-0.24, -0.03, 0.18)):
        swing = 0.07 * math.sin(math.pi * (stride / 2 + leg))
        pad.stroke([(x, -0.2), (x + swing, 0)], 0.06, rgb("#d9a0b0"))
    pad.stroke([(0.38, -0.32), (0.44, -0.55), (0.56, -0.54)], 0.03, CREAM)
    pad.oval(0.33, -0.25, 0.17, 0.15, rgb("#5a3860"), dark)
    pad.blob([(-0.44, -0.12)] * 2 + [(-0.42, -0.6), (0.26, -0.6)] + [(0.28, -0.12)] * 2, rgb("#ff8a70"), rgb("#d02858"))
    for x, y, size in ((-0.24, -0.28, 0.055), (-0.02, -0.42, 0.05), (0.1, -0.24, 0.045)):
        pad.dot(x, y, size, dark)
    pad.stroke([(-0.3, -0.42), (-0.24, -0.5), (-0.14, -0.52)], 0.035, CREAM)
    pad.dot(0.39, -0.28, 0.055, WHITE)
    pad.dot(0.405, -0.28, 0.025, dark)
    return pad


@functools.cache
def pot() -> Sketch:
    pad = Sketch(-0.5, -0.7, 0.5, 0.05)
    pad.blob(mirrored((0.36, -0.52), (0.36, -0.52), (0.36, -0.2), (0.24, 0.04), (0.2, 0.04)), CLAY, CLAY_DARK)
    pad.box(-0.43, -0.66, 0.43, -0.48, mix(CLAY, CREAM, 0.3), CLAY)
    for x in (-0.16, 0, 0.16):
        pad.dot(x, -0.29, 0.035, CREAM)
    return pad


@functools.cache
def stem() -> Sketch:
    """One tile tall."""
    pad = Sketch(-0.45, -1.05, 0.5, 0.05)
    pad.stroke([(0, 0), (0.06, -0.5), (0, -1)], 0.075, LEAF_DARK, 0.05)
    pad.leaf(0.02, -0.12, 58, 0.46, LEAF, LEAF_DARK)
    pad.leaf(0.03, -0.28, -58, 0.4, LEAF, LEAF_DARK)
    return pad


@functools.cache
def lectern() -> Sketch:
    """The herbarium, lying open."""
    pad = Sketch(-0.9, -1.75, 0.9, 0.06)
    pad.box(-0.13, -1, 0.13, 0, BARK, BARK_LIGHT)
    pad.box(-0.45, -0.16, 0.45, 0.05, BARK_LIGHT, BARK)
    pad.box(-0.82, -1.55, 0.82, -0.84, rgb("#a04070"), rgb("#5c2450"))
    for side in (-1, 1):
        page = [(0, -1.54), (0, -1.54), (0.35, -1.72), (0.72, -1.6), (0.72, -1.6)]
        page += [(x, y + 0.64) for x, y in reversed(page)]
        pad.blob([(side * (x + 0.012), y) for x, y in page], CREAM, rgb("#e6cfb4"))
    for turn in range(0, 360, 60):
        pad.leaf(-0.38, -1.33, turn, 0.22, rgb("#f0709a"))
    pad.dot(-0.38, -1.33, 0.05, GOLD)
    for y in (-1.46, -1.33, -1.2):
        pad.stroke([(0.16, y), (0.38, y - 0.05), (0.6, y)], 0.03, BARK_LIGHT)
    return pad
