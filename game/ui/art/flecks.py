"""What the weather carries: petals, leaves, rain and the rest, each drawn about its middle and one unit across."""

import functools
import math
from collections.abc import Callable

import numpy as np
import pygame
from numpy.typing import NDArray

from game.base.seeds import stream
from game.ui.art.colours import BLACK, WHITE, Colour, mix
from game.ui.art.rock import Field
from game.ui.art.sketch import Sketch, mirrored
from game.ui.art.surfaces import tinted

POSES = 24
SIDE = 96


def _petal(pad: Sketch, colour: Colour) -> None:
    pad.blob(mirrored((0, -0.42), (0.14, -0.5), (0.4, -0.02), (0.04, 0.5)), colour, mix(colour, (255, 110, 170), 0.45))


def _leaf(pad: Sketch, colour: Colour) -> None:
    pad.leaf(0, 0.36, 0, 0.86, colour, mix(colour, BLACK, 0.2))
    pad.stroke([(0.03, 0.48), (0, 0.2), (0, -0.3)], 0.05, mix(colour, BLACK, 0.4), 0.02)


def _blossom(pad: Sketch, colour: Colour) -> None:
    for turn in np.arange(5) * math.tau / 5:
        pad.dot(0.28 * math.sin(turn), 0.28 * math.cos(turn), 0.19, colour)
    pad.dot(0, 0, 0.13, mix(colour, WHITE, 0.7))


def _flake(pad: Sketch, colour: Colour) -> None:
    for arm in range(6):
        way = pygame.Vector2(0, 0.44).rotate(60 * arm)
        pad.stroke([(0, 0), (way.x, way.y)], 0.12, colour)
        ends = [0.62 * way + 0.34 * way.rotate(side) for side in (-65, 65)]
        pad.stroke([(ends[0].x, ends[0].y), (0.6 * way.x, 0.6 * way.y), (ends[1].x, ends[1].y)], 0.09, colour)


def _down(pad: Sketch, colour: Colour) -> None:
    for degrees in range(-90, 91, 20):
        tip = pygame.Vector2(0, -0.42).rotate(degrees)
        pad.stroke([(0, -0.04), (tip.x, tip.y - 0.04)], 0.03, colour)
        pad.dot(tip.x, tip.y - 0.04, 0.035, colour)
    pad.stroke([(0, -0.04), (0, 0.3)], 0.035, colour)
    pad.oval(0, 0.37, 0.045, 0.11, mix(colour, (150, 110, 90), 0.5))


def _feather(pad: Sketch, colour: Colour) -> None:
    vane = [(-0.3, 0.08), (-0.2, -0.12), (0.15, -0.1), (0.5, -0.24), (0.5, -0.24), (0.36, 0.1), (0, 0.22)]
    pad.blob(vane, colour, mix(colour, (170, 160, 220), 0.4))
    pad.stroke([(-0.48, 0), (0, 0.14), (0.42, -0.16)], 0.035, WHITE, 0.015)


def _spore(pad: Sketch, colour: Colour) -> None:
    pad.dot(0, 0, 0.13, colour)
    for arm in range(7):
        tip = pygame.Vector2(0, 0.38).rotate(360 * arm / 7)
        pad.dot(tip.x, tip.y, 0.065, colour)


def _bird(pad: Sketch, colour: Colour, beat: float) -> None:
    for side in (-1, 1):
        pad.stroke([(0, 0.08), (0.2 * side, -0.1 - 0.1 * beat), (0.47 * side, -0.24 * beat)], 0.12, colour, 0.03)


def _bubble(x: Field, y: Field) -> Field:
    radius = np.hypot(x, y)
    skin = ((0.95 - radius) * 14).clip(0, 1) * (0.08 + 0.9 * radius**7)
    return np.asarray(skin + _soft(np.hypot(x + 0.38, y + 0.42), 0.17))


def _thread(x: Field, y: Field) -> Field:
    """A string of lit beads."""
    beads = sum(_soft(np.hypot(x, y - down), size) for down, size in ((-0.3, 0.035), (0.05, 0.045), (0.38, 0.055)))
    lamp = np.hypot(x, y - 0.68)
    return np.asarray(
        0.3 * _soft(x, 0.025) * (y + 1) * (y < 0.68) + beads + _soft(lamp, 0.08) + 0.45 * _soft(lamp, 0.17)
    )


def _gust(x: Field, y: Field) -> Field:
    lines = (
        share * _soft(y - lane - 0.05 * np.sin(3.5 * x + 9 * lane), 0.016) for lane, share in ((0, 1), (0.09, 0.5))
    )
    return np.asarray(0.9 * (1 - x * x) * sum(lines))


def _sand(x: Field, y: Field) -> Field:
    """A trickle of grains."""
    grains = stream("sand").normal(0, (0.42, 0.05), (26, 2)).tolist()
    return np.asarray(
        (0.16 * _soft(y, 0.08) + sum(_soft(np.hypot(x - a, y - b), 0.025) for a, b in grains)) * (1 - x**4)
    )


def _soft(distance: NDArray[np.floating], width: float) -> Field:
    return np.asarray(np.exp(-np.square(distance / width)))


TUMBLING = {"petal": _petal, "leaf": _leaf, "blossom": _blossom}
TURNING = {"flake": _flake, "spore": _spore}
ROCKING = {"down": _down, "feather": _feather}
GLOWS: dict[str, Callable[[Field, Field], Field]] = {
    "bubble": _bubble,
    "thread": _thread,
    "light": lambda x, y: 1.3 * _soft(np.hypot(x, y), 0.15) + 0.42 * _soft(np.hypot(x, y), 0.52),
    "glint": lambda x, y: 1.4 * _soft(np.sqrt(np.abs(x)) + np.sqrt(np.abs(y)), 0.8) * (1 - x * x) * (1 - y * y),
    "wisp": lambda x, y: 0.3 * _soft(y + 0.05 * np.sin(4 * x), 0.13) * (1 - x * x) ** 2,
}
TRAILS: dict[str, Callable[[Field, Field], Field]] = {
    "streak": lambda x, y: 0.5 * _soft(y, 0.05) * (x + 1) * (1 - x**8),
    "cinder": lambda x, y: 1.3 * _soft(y, 0.2) * ((x + 1) / 1.6) ** 2 * (1 - x**4),
    "comet": lambda x, y: (
        1.3 * _soft(y, 0.022) * ((x + 1) / 1.9) ** 1.5 * (x < 0.9) + 1.2 * _soft(np.hypot(x - 0.9, y), 0.05)
    ),
    "drop": lambda x, y: 1.2 * _soft(y / (x + 1.05), 0.09) * ((x + 1) / 1.7) ** 3 * (1 - x**6),
    "gust": _gust,
    "sand": _sand,
}
"""These point to the right, and are turned to fly head first."""


def poses(kind: str) -> int:
    return 1 if kind in GLOWS or kind in TRAILS else POSES


@functools.lru_cache(maxsize=32)
def _sketch(kind: str, colour: Colour, beat: float = 0) -> Sketch:
    pad = Sketch(-0.5, -0.5, 0.5, 0.5, SIDE)
    if kind == "bird":
        _bird(pad, colour, beat)
    else:
        (TUMBLING | TURNING | ROCKING)[kind](pad, colour)
    return pad


@functools.lru_cache(maxsize=8)
def fleck(kind: str, colour: Colour, size: float, pose: int, heading: float) -> pygame.Surface:
    """About `size` pixels across. `heading` is in degrees clockwise from the right."""
    turn, wide, degrees = math.tau * pose / POSES, 1.0, 0.0
    if kind in GLOWS or kind in TRAILS:
        y, x = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j].astype(np.float32)
        light = (GLOWS | TRAILS)[kind](x, y)
        large = tinted(np.add(colour, np.subtract(WHITE, colour) * (light[..., None] - 0.7).clip(0, 1)), light)
        degrees = -heading if kind in TRAILS else 0
    else:
        large = _sketch(kind, colour, round(math.sin(turn), 2) if kind == "bird" else 0).large
        if kind in TUMBLING:
            wide, degrees = 0.68 + 0.32 * math.cos(2 * turn), math.degrees(turn)
        else:
            degrees = math.degrees(turn) / 3 if kind in TURNING else 28 * math.sin(turn) * (kind != "bird")
    doubled = pygame.transform.smoothscale(large, (max(round(2 * size * wide), 2), max(round(2 * size), 2)))
    return pygame.transform.rotozoom(doubled, degrees, 0.5)
