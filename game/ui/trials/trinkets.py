"""The pieces of a trial: lanterns, beads, dew, leaves and burrs. Shape tells them apart as well as colour."""

import functools
import itertools
import math

from game.campaign.trials.bridge import LEVEL, STEPS
from game.ui.art.colours import CREAM, GOLD, INK, RAISED, WHITE, Colour, mix, rgb
from game.ui.art.sketch import Sketch, mirrored
from game.ui.art.sprout import EDGE, LEAF, LEAF_SHADE, SKIN, paint_moods_ahead

LANTERN_COLOURS = [*map(rgb, ("#ffe9a0", "#ff8fa8", "#c9a2ff", "#ffa860", "#86b4ff"))]
DEW, THORN = rgb("#7fe6ff"), rgb("#ff6a7a")
STEP_NAMES = "two up", "one up", "level", "one down", "two down"


def _pad() -> Sketch:
    return Sketch(-0.55, -0.55, 0.55, 0.55, detail=120)


def _ring(points: int, outer: float, inner: float, x: float = 0, y: float = 0) -> list[tuple[float, float]]:
    turns = (math.pi * point / points for point in range(2 * points))
    return [(x + (r := inner if n % 2 else outer) * math.sin(t), y - r * math.cos(t)) for n, t in enumerate(turns)]


@functools.cache
def lantern(number: int) -> Sketch:
    """A moon, a heart, a star, a bell or a gem."""
    pad, colour = _pad(), LANTERN_COLOURS[number]
    light = mix(colour, WHITE, 0.5)
    if number == 0:
        horns = [(0.2, -0.47)] * 2, [(0.45, 0.2)] * 2
        pad.blob(
            [*horns[0], (-0.12, -0.16), (0.02, 0.26), *horns[1], (0.1, 0.56), (-0.5, 0.3), (-0.44, -0.42)],
            light,
            colour,
        )
    elif number == 1:
        pad.blob(mirrored((0, -0.22), (0.2, -0.5), (0.54, -0.34), (0.46, 0.08), (0, 0.48)), light, colour)
    elif number == 2:
        pad.polygon(_ring(5, 0.52, 0.26, y=0.04), light, colour)
    elif number == 3:
        pad.dot(0, 0.34, 0.13, light)
        pad.blob(mirrored((0.1, -0.48), (0.32, -0.3), (0.3, 0.1), (0.48, 0.3), (0.48, 0.3)), light, colour)
    else:
        pad.polygon(mirrored((0, -0.5), (0.4, 0), (0, 0.5)), light, colour)
        pad.polygon([(0, -0.5), (0.4, 0), (0, 0.5), (0.1, 0)], colour)
    return pad


@functools.cache
def bead(step: int, face: Colour) -> Sketch:
    """A chevron for each tile that the step climbs or drops, or a bar if it is level."""
    pad, rise = _pad(), LEVEL - step
    pad.oval(0, 0, 0.5, 0.5, mix(face, WHITE, 0.3 * (face != RAISED)), face)
    ink, way = CREAM if face == RAISED else INK, math.copysign(0.1, rise)
    for y in {0: (), 1: (0,), 2: (-0.125, 0.125)}[abs(rise)]:
        pad.stroke([(-0.23, y + way), (0, y - way), (0, y - way), (0.23, y + way)], 0.115, ink)
    if not rise:
        pad.stroke([(-0.24, 0), (0.24, 0)], 0.115, ink)
    return pad


@functools.cache
def dewdrop() -> Sketch:
    pad = _pad()
    pad.blob(mirrored((0, -0.52), (0.16, -0.2), (0.42, 0.14), (0.24, 0.48)), mix(DEW, WHITE, 0.7), rgb("#3fb0f0"))
    pad.oval(-0.13, 0.13, 0.06, 0.11, WHITE)
    return pad


@functools.cache
def leaf(width: int, own: bool, faint: bool) -> Sketch:
    """Its flat top runs from the origin for so many tiles. The player's `own` are golden."""
    pad = Sketch(-0.15, -0.2, width + 0.2, 0.75, detail=90)
    top, under = (GOLD, rgb("#d88a3c")) if own else (LEAF, LEAF_SHADE)
    belly = [(0.72 * width, 0.52), (0.25 * width, 0.6), (-0.08, 0.2)]
    pad.blob(
        [(-0.1, -0.02), (0.3, 0), (width - 0.3, 0), (width + 0.14, -0.14), (width + 0.14, -0.14), *belly], top, under
    )
    for vein in range(2 * width - 1):
        x = 0.25 + 0.45 * vein
        pad.stroke([(x, 0.1), (x + 0.24, 0.4 - 0.2 * x / width)], 0.045, mix(top, WHITE, 0.35), 0.015)
    pad.stroke([(0.02, 0.07), (width - 0.3, 0.06), (width + 0.04, -0.07)], 0.11, mix(top, WHITE, 0.55), 0.04)
    return pad.faded(0.26) if faint else pad.outlined(EDGE, 0.02)


@functools.cache
def blossom(colour: Colour) -> Sketch:
    pad = _pad()
    for petal in range(5):
        pad.dot(0.27 * math.sin(math.tau * petal / 5), -0.27 * math.cos(math.tau * petal / 5), 0.2, colour)
    pad.dot(0, 0, 0.16, CREAM)
    return pad


@functools.cache
def burr() -> Sketch:
    pad = _pad()
    pad.polygon(_ring(9, 0.52, 0.27), mix(THORN, WHITE, 0.35), THORN)
    pad.dot(0, 0, 0.23, mix(THORN, INK, 0.55))
    return pad


@functools.cache
def dry_drop() -> Sketch:
    return dewdrop().faded(0.22)


@functools.cache
def bud(variety: int, topmost: bool) -> Sketch:
    """One cell of stone that is still growing. Neighbours overlap, and make one bush."""
    pad, dark = Sketch(-0.75, -0.75, 0.75, 0.75, detail=80), mix(LEAF_SHADE, EDGE, 0.5)
    pad.oval(0, 0.04, 0.64, 0.6, LEAF if topmost else dark, dark)
    for number in range(3):
        x, y = 0.26 * math.sin(2.1 * number + 2 * variety), 0.24 * math.cos(2.1 * number + 2 * variety) + 0.1
        pad.leaf(x, y, 47 * variety + 70 * number - 110, 0.36, mix(LEAF_SHADE, LEAF, 0.6 * topmost), dark)
    return pad


def paint_ahead(tile: int) -> None:
    """Draw the larger pieces now, so that no frame has to."""
    for width, own, faint in itertools.product((2, 3), (False, True), (False, True)):
        leaf(width, own, faint).at(tile)
    for step, face in itertools.product(STEPS, (SKIN, GOLD, RAISED)):
        bead(step, face)
    paint_moods_ahead()
