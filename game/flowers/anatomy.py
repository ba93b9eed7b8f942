"""From genome to the bare petal: its outline and its pigment, with no light or shade.

Species are told apart by what this file computes, and saves hold species numbers. So it is frozen with the shipped map,
while the painter is free to change. A petal is symmetric, so every table covers half of one, from midrib to side.
"""

import functools
import math

import numpy as np

from game.flowers.genome import INPUTS, Flower
from game.learning.network import Floats, evaluate

RUFFLE = 0.13  # The most by which the network moves the edge, as a share of the petal's length.
HUE_PLAY = 0.045
TONE_PLAY = 0.17


def half_angle(flower: Flower) -> float:
    """Radians from a petal's midrib to its side. Never as far as the next midrib."""
    return min((0.56 + 0.34 * flower.breadth) * math.tau / flower.petals, 0.85 + 0.3 * flower.breadth)


def outlines(flower: Flower, across: int) -> Floats:
    """(layers, across): how far the edge reaches at even steps of angle, outermost layer first, at most 1."""
    ripple = _standardized(evaluate(flower.outline, _queries(flower.layers, across, 1)).reshape(flower.layers, across))
    # The network ripples a plain petal. Left to itself it would draw specks and discs.
    plain = (1 - _steps(across) ** (2.7 * 0.36**flower.point)) ** (0.5 + 0.22 * flower.point)
    edge = plain * (1 + RUFFLE * (1 - 0.45 * flower.point) * np.tanh(0.7 * ripple))
    return np.asarray(edge / edge.max(axis=1, keepdims=True))


def pigments(flower: Flower, across: int, along: int) -> tuple[Floats, Floats]:
    """Hue and tone on the palette, each (layers, across, along). `along` runs from the base to the edge."""
    signals = _standardized(evaluate(flower.colouring, _queries(flower.layers, across, along)))
    tint, shade, marking = signals.reshape(-1, flower.layers, across, along)
    marked = 0.5 + 0.5 * np.tanh(3.5 * marking - 3)
    ground = 0.24 + 0.54 * flower.pallor
    # Pale petals are marked in a deep tone, and deep ones in a pale tone.
    contrast = 0.55 * math.tanh(9 * (0.45 - flower.pallor))
    return flower.hue + HUE_PLAY * tint, ground + TONE_PLAY * shade + contrast * marked


def _standardized(signals: Floats) -> Floats:
    """Each row centred and scaled, so that neither a timid network nor a violent one spoils the flower."""
    count = signals.shape[1]
    centred = signals - signals.sum(axis=1, keepdims=True) / count
    return np.asarray(centred / np.sqrt((centred * centred).sum(axis=1, keepdims=True) / count + 0.05))


@functools.lru_cache(64)
def _steps(count: int) -> Floats:
    return np.linspace(0, 1, count, dtype=np.float32)


@functools.lru_cache(64)
def _queries(layers: int, across: int, along: int) -> Floats:
    """The networks' inputs. With one step along, the radius is held fixed, which is how an outline is asked for."""
    layer, angle, radius = np.meshgrid(_steps(layers), _steps(across), _steps(along), indexing="ij")
    wave, depth = np.cos(np.pi * angle), (layer - 0.5) * (layers > 1)
    if along == 1:
        inputs = (1.6 * wave, radius, depth, np.ones_like(wave))
    else:
        # Squared, because inner layers hide a petal's base: most of the pattern belongs near the edge.
        inputs = (0.55 * wave, 2.2 * radius**2 - 1.1, 1.1 * depth, np.full_like(wave, 0.6))
    return np.stack(inputs).reshape(INPUTS, -1)
