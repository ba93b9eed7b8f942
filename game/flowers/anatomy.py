"""From genome to the bare petal: its outline and its pigment, with no light or shade.

Species are told apart by what this file computes, and saves hold species numbers. So it is frozen with the shipped map,
while the painter is free to change. A petal is symmetric, so every table covers half of one, from midrib to side.
"""

import functools
import math

import numpy as np

from game.base.compile import kernel
from game.flowers.genome import INPUTS, Flower
from game.learning.network import Floats, Network, evaluate

# The networks are asked at fixed knots, across and along: a flower is the same at every size, and is never noise.
OUTLINE_KNOTS, COLOUR_KNOTS = (15, 1), (9, 16)
RUFFLE = 0.12  # The most by which the network moves the edge, as a share of the petal's length.
HUE_PLAY = 0.05
TONE_PLAY = 0.19
REACHES = {1: (1.0,), 2: (1.0, 0.7), 3: (1.0, 0.77, 0.52), 4: (1.0, 0.82, 0.62, 0.43)}


def half_angle(flower: Flower) -> float:
    """Radians from a petal's midrib to its side. Never as far as the next midrib."""
    share = (
        0.42 + (0.28 + 0.12 * flower.point) * flower.breadth + 0.1 * flower.point
    )  # Blunt, broad petals make a disc.
    return min(share * math.tau / flower.petals, 0.8 + 0.3 * flower.breadth)


def outlines(flower: Flower, across: int) -> Floats:
    """(layers, across): how far the edge reaches at even steps of angle, outermost layer first, at most 1."""
    ripple = np.tanh(0.7 * _ask(flower.outline, flower.layers, OUTLINE_KNOTS)[0, :, :, 0])
    ripple = ripple.dot(_smoothing(OUTLINE_KNOTS[0], across))
    # The network ripples a plain petal. Left to itself it would draw specks and discs.
    plain = (1 - _steps(across) ** (2.35 * 0.41**flower.point)) ** (0.5 + 0.22 * flower.point)
    edge: Floats = plain * (1 + RUFFLE * (1 - 0.4 * flower.point) * ripple)
    # A layer whose tip the network draws short is set further in.
    tips = zip(REACHES[flower.layers], ripple[:, 0].tolist(), edge.max(axis=1).tolist(), strict=True)
    edge *= np.array([[reach ** (1 - 0.4 * tip) / longest] for reach, tip, longest in tips], np.float32)
    return edge


def pigments(flower: Flower, across: int, along: int) -> tuple[Floats, Floats]:
    """Hue and tone on the palette, each (layers, across, along). `along` runs from the base to the edge."""
    signals = _ask(flower.colouring, flower.layers, COLOUR_KNOTS)
    rows = _smoothing(COLOUR_KNOTS[0], across).T @ signals
    table = rows.reshape(-1, COLOUR_KNOTS[1]).dot(_smoothing(COLOUR_KNOTS[1], along))
    tint, shade, marking = table.reshape(-1, flower.layers, across, along)
    ground = 0.27 + 0.47 * flower.pallor
    # Pale petals are marked in a deep tone, and deep ones in a pale tone.
    contrast = 0.28 * math.tanh(9 * (0.45 - flower.pallor))
    return flower.hue + HUE_PLAY * tint, ground + contrast + TONE_PLAY * shade + contrast * np.tanh(3.5 * marking - 3)


def _ask(network: Network, layers: int, knots: tuple[int, int]) -> Floats:
    """(outputs, layers, *knots), centred and scaled so that no network is too timid or too violent."""
    signals = evaluate(network, _queries(layers, *knots))
    _standardize(signals)
    return signals.reshape(-1, layers, *knots)


@kernel
def _standardize(signals: Floats) -> None:
    count = signals.shape[1]
    for row in range(signals.shape[0]):
        total = squares = 0.0
        for point in range(count):
            total += signals[row, point]
            squares += signals[row, point] * signals[row, point]
        mean = total / count
        scale = 1 / math.sqrt(squares / count - mean * mean + 0.05)
        for point in range(count):
            signals[row, point] = (signals[row, point] - mean) * scale


@functools.lru_cache(256)
def _steps(count: int) -> Floats:
    return np.linspace(0, 1, count, dtype=np.float32)


@functools.lru_cache(256)
def _smoothing(knots: int, count: int) -> Floats:
    """(knots, count): weights that draw a smooth curve by the knots."""
    weights = np.exp(-0.8 * np.square((_steps(knots)[:, None] - _steps(count)) * (knots - 1)))
    weights[weights < 1e-6] = 0  # Tiny floats are slow to multiply.
    return np.asarray(weights / weights.sum(axis=0))


@functools.cache
def _queries(layers: int, across: int, along: int) -> Floats:
    """The networks' inputs. With one knot along, the radius is 0, which is how an outline is asked for."""
    layer, angle, radius = np.meshgrid(_steps(layers), _steps(across), _steps(along), indexing="ij")
    wave, depth = np.cos(np.pi * angle), (layer - 0.5) * (layers > 1)
    if along == 1:
        inputs = (1.6 * wave, radius, depth, np.ones_like(wave))
    else:
        # Squared, because inner layers hide a petal's base: most of the pattern belongs near the edge.
        inputs = (0.55 * wave, 2.2 * radius**2 - 1.1, 1.1 * depth, np.full_like(wave, 0.6))
    return np.stack(inputs, dtype=np.float32).reshape(INPUTS, -1)
