"""The Heart itself: a great stone held in roots, with a socket for each of the three flowers that wake it."""

import functools
import math
from collections.abc import Sequence

import numpy as np
import pygame

from game.base.seeds import stream
from game.flowers.genome import Flower
from game.ui.art.colours import CREAM, GOLD, INK, WHITE, colour_of, mix, rgb
from game.ui.art.props import LEAF, LEAF_DARK, MASONRY, MASONRY_DARK
from game.ui.art.sketch import Point, Sketch
from game.ui.art.surfaces import bloom, shine

SOCKETS = (-1.35, -0.85), (1.35, -0.85), (0, 1.0)
"""In tiles from its middle."""
KEY_SIZE = 1.9
BEAT_SECONDS = 1.3
SWELLS = 4
CRIMSON, EMBER = rgb("#b8205a"), rgb("#ff8f78")
FACETS = 14


def _outline(scale: float, points: int = 84) -> list[Point]:
    turns = np.linspace(0, math.tau, points, endpoint=False)
    across = 16 * np.sin(turns) * (0.25 + 0.75 * np.sin(turns) ** 2)
    down = -13 * np.cos(turns) + 5 * np.cos(2 * turns) + 2 * np.cos(3 * turns) + np.cos(4 * turns)
    return list(zip(scale * across / 5, scale * (down - 1.5) / 5, strict=True))


@functools.cache
def stone(awake: bool) -> Sketch:
    pad, rng = Sketch(-3.7, -3.2, 3.7, 3.5, detail=100), stream("heartstone")
    light, dark = (EMBER, CRIMSON) if awake else (mix(MASONRY, MASONRY_DARK, 0.6), mix(MASONRY_DARK, INK, 0.5))
    vein = GOLD if awake else mix(dark, INK, 0.5)
    pad.polygon(_outline(1.03), mix(light, WHITE, 0.45), light)
    outer, inner, step = _outline(1), _outline(0.8), 84 // FACETS
    for first in range(0, len(outer), step):
        span = [(first + each) % len(outer) for each in range(step + 1)]
        shade = 0.5 + 0.1 * outer[first][0] + 0.1 * outer[first][1] + rng.uniform(-0.16, 0.16)
        pad.polygon([*(outer[at] for at in span), (0, 0)], mix(light, dark, min(max(shade, 0), 1)))
        pad.stroke([outer[first], inner[first]], 0.03, mix(vein, dark, 0.4))
    pad.polygon(_outline(0.815), mix(vein, dark, 0.3))
    pad.polygon(inner, mix(light, dark, 0.15), mix(light, dark, 0.9))
    for x, y in SOCKETS:
        pad.stroke([(0, -0.15), (0.5 * x + 0.2 * y, 0.5 * y - 0.2 * x), (x, y)], 0.09, vein, 0.04)
        pad.dot(x, y, 0.62, mix(light, WHITE, 0.3))
        pad.oval(x, y, 0.54, 0.54, mix(dark, INK, 0.7), dark)
    pad.dot(0, -0.15, 0.17, CREAM if awake else vein)
    for side in (-1, 1):
        ivy = [
            (0, 3.3),
            (1.3 * side, 2.1),
            (2.0 * side, 0.9),
            (3.3 * side, 0.1),
            (3.2 * side, -1.6),
            (2.3 * side, -2.7),
        ]
        pad.stroke(ivy, 0.17, LEAF_DARK if awake else mix(LEAF_DARK, dark, 0.6), 0.05)
        for number, (x, y) in enumerate([(0.9, 2.45), (1.6, 1.55), (2.4, 0.7), (3.05, -0.2), (3.1, -1.3), (2.6, -2.3)]):
            if awake or number % 2:
                tones = (LEAF, LEAF_DARK) if awake else (mix(LEAF_DARK, light, 0.5), dark)
                pad.leaf(x * side, y, side * (115 - 17 * number), 0.62, *tones)
    return pad


def throb(seconds: float) -> float:
    """A strong beat and a weak one, from 0 to 1."""
    phase = seconds % BEAT_SECONDS
    return math.exp(-(((phase - 0.1) / 0.08) ** 2)) + 0.6 * math.exp(-(((phase - 0.34) / 0.09) ** 2))


def swollen(tile: float, step: int) -> int:
    return round(tile * (1 + 0.018 * step))


def draw(
    screen: pygame.Surface,
    at: tuple[float, float],
    tile: float,
    seconds: float,
    keys: Sequence[Flower],
    opened: Sequence[float],
    awake: float,
) -> None:
    """`opened` is how far each key has opened in its socket, and `awake` runs from 0 to 1."""
    (x, y), beat = at, awake * throb(seconds)
    size = swollen(tile, round(beat * (SWELLS - 1)))
    shine(screen, EMBER, x, y, 7.5 * tile, round(awake * (6 + 2 * beat)) / 16)
    if awake < 1:
        stone(False).stamp(screen, x, y, size)
    if awake:
        stone(True).at(size).set_alpha(round(255 * awake))
        stone(True).stamp(screen, x, y, size)
    for flower, share, (across, down) in zip(keys, opened, SOCKETS, strict=True):
        if share > 0.01:
            middle, head = (x + across * size, y + down * size), bloom(flower, round(KEY_SIZE * tile))
            shine(screen, colour_of(flower), *middle, 1.8 * tile, 0.3 * min(share, 1))
            head = pygame.transform.rotozoom(head, 6 * seconds + 120 * (1 - share), share)
            screen.blit(head, head.get_rect(center=middle))
