"""The Sprout: a bulb with two leaves, which show its mood as a dog's ears do."""

import functools
import math
from typing import Literal

import pygame

from game.ui.art.colours import GAINED, WHITE, rgb
from game.ui.art.sketch import Sketch, mirrored
from game.ui.art.surfaces import shine

Mood = Literal["calm", "happy", "puzzled", "sad", "smug", "asleep"]

SKIN, BELLY, EDGE, EYE, BLUSH = map(rgb, ("#d9f7a0", "#fffbe0", "#24402c", "#2c1c3c", "#ffab9e"))
LEAF, LEAF_SHADE, ROOT = map(rgb, ("#9cf07a", "#3fae62", "#e8c890"))
EARS: dict[Mood, tuple[int, int]] = {
    "calm": (-48, 40),
    "happy": (-26, 26),
    "puzzled": (-100, 12),
    "sad": (-118, 116),
    "smug": (-74, -14),
    "asleep": (-96, 92),
}
"""Where each leaf points, in degrees from straight up."""
CROWN = 0.98


def draw_sprout(
    screen: pygame.Surface,
    x: float,
    y: float,
    tile: float,
    now: float,
    mood: Mood = "calm",
    facing: int = 1,
    squash: float = 0,
    ghostly: bool = False,
) -> None:
    """Its feet are at a pixel, and it stands about 1.5 `tile` high. It breathes, blinks and, if happy, hops."""
    hop = abs(math.sin(5.5 * now)) if mood == "happy" else 0
    breath = 0.035 * math.sin((1.4 if mood == "asleep" else 2.8) * now)
    squash += 0.14 * (0.45 - hop) if mood == "happy" else breath
    tilt = facing * {"puzzled": -11, "sad": 7, "smug": -6}.get(mood, 0)
    y, wide, tall = y - 0.3 * hop * tile, facing * tile * (1 + squash), tile * (1 - squash)
    shine(screen, GAINED, x, y - tall / 2, 1.7 * tile, 0.45 if ghostly else 0.2)
    crown = pygame.Vector2(x, y) + pygame.Vector2(0, -CROWN * tall).rotate(tilt)
    for side, degrees in enumerate(EARS[mood]):
        sway = (16 if mood == "happy" else 6) * math.sin((11 if mood == "happy" else 2.3) * now + 1.3 * side)
        size = tile * (1 - 0.18 * side)
        _ear(ghostly).stamp_bent(screen, crown.x, crown.y, size, size, 2 * round((facing * degrees + sway + tilt) / 2))
    _bulb(mood, now % 3.1 < 0.13, ghostly).stamp_bent(screen, x, y, wide, tall, tilt)


def paint_moods_ahead() -> None:
    for mood in EARS:
        for blinking in (False, True):
            _bulb(mood, blinking, False)


@functools.cache
def _ear(ghostly: bool) -> Sketch:
    pad = Sketch(-0.3, -0.78, 0.3, 0.08)
    pad.stroke([(0, 0), (0, -0.16)], 0.06, LEAF_SHADE)
    pad.blob(mirrored((0, -0.74), (0, -0.74), (0.3, -0.44), (0.16, -0.14), (0, -0.1))[:-2], LEAF, LEAF_SHADE)
    pad.stroke([(0, -0.12), (0, -0.52)], 0.035, SKIN, 0.01)
    return pad.faded(0.72) if ghostly else pad.outlined(EDGE, 0.018)


@functools.cache
def _bulb(mood: Mood, blinking: bool, ghostly: bool) -> Sketch:
    """Facing right."""
    pad = Sketch(-0.6, -1.1, 0.6, 0.06)
    for side in (-1, 1):
        pad.oval(0.2 * side + 0.03, -0.055, 0.13, 0.07, ROOT)
        reach = -0.6 if mood == "happy" else -0.2
        pad.stroke([(0.38 * side, -0.36), (0.5 * side, reach)], 0.12, SKIN, 0.08)
    pad.blob(mirrored((0.03, -1.06), (0.08, -0.86), (0.42, -0.72), (0.54, -0.3), (0.3, -0.05)), SKIN, BELLY)
    for x in (-0.22, 0.35):
        pad.oval(x, -0.33, 0.075, 0.048, BLUSH)
    for x in (-0.11, 0.24):
        _eye(pad, x, -0.47, "asleep" if blinking and mood != "happy" else mood, 1 if x < 0 else -1)
    _mouth(pad, 0.065, -0.31, mood)
    return pad.faded(0.72) if ghostly else pad.outlined(EDGE, 0.018)


def _eye(pad: Sketch, x: float, y: float, mood: Mood, inward: int) -> None:
    if mood in ("happy", "asleep"):
        bow = -0.11 if mood == "happy" else 0.08
        pad.stroke([(x - 0.07, y + 0.02), (x, y + 0.02 + bow), (x + 0.07, y + 0.02)], 0.042, EYE)
        return
    pad.oval(x, y, 0.068, 0.062 if mood == "smug" else 0.092, EYE)
    pad.dot(x + 0.02, y - (0.01 if mood == "smug" else 0.035), 0.028, WHITE)
    if mood == "smug":
        pad.stroke([(x - 0.09 * inward, y - 0.085), (x + 0.09 * inward, y - 0.045)], 0.04, EYE)
    elif mood == "sad" or (mood == "puzzled" and inward < 0):
        pad.stroke([(x - 0.08 * inward, y - 0.13), (x + 0.05 * inward, y - 0.18)], 0.028, EYE)


def _mouth(pad: Sketch, x: float, y: float, mood: Mood) -> None:
    if mood == "happy":
        pad.blob(
            [(x - 0.1, y - 0.04), (x - 0.1, y - 0.04), (x + 0.1, y - 0.04), (x + 0.1, y - 0.04), (x, y + 0.2)], EYE
        )
        pad.oval(x, y + 0.075, 0.04, 0.03, BLUSH)
    elif mood in ("puzzled", "asleep"):
        pad.oval(x, y + 0.02, 0.03, 0.036, EYE)
    else:
        bow, smirk = -0.06 if mood == "sad" else 0.07, 0.04 * (mood == "smug")
        y += 0.04 * (mood == "sad")
        pad.stroke([(x - 0.06, y), (x, y + bow), (x + 0.06 + smirk, y - smirk)], 0.03, EYE)
