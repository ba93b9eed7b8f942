"""Paint a flower: shade the sector between two midribs once, repeat it round the centre, and add the heart."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.flowers import anatomy, brushes, palette
from game.flowers.genome import Flower
from game.flowers.hearts import heart
from game.learning.network import Floats

Picture = NDArray[np.uint8]

SIZES = (4, 4096)
REACHES = {1: (0.97,), 2: (0.97, 0.71), 3: (0.97, 0.77, 0.53), 4: (0.97, 0.81, 0.62, 0.43)}


def paint(flower: Flower, size: int) -> Picture:
    """(size, size, 4) straight RGBA, with one petal pointing up."""
    across, along = 8 + size // 32, 12 + size // 20
    pigment = palette.dye(*anatomy.pigments(flower, across, along))
    gloom = 0.8 * palette.dye(flower.hue, palette.DEEP)
    edges = anatomy.outlines(flower, 3 * across)
    picture = corolla(flower.petals, anatomy.half_angle(flower), edges, pigment, gloom, flower.point, size)
    brushes.dab(heart(flower), picture)
    return picture


def corolla(
    petals: int, half_angle: float, edges: Floats, pigment: Floats, gloom: Floats, fold: float, size: int
) -> Picture:
    if not SIZES[0] <= size <= SIZES[1]:
        raise BadInput(f"a flower's size must be {SIZES[0]} to {SIZES[1]} pixels, not {size}")
    steps = max(size // 2, 32)
    rays = 2 * math.ceil(0.45 * steps * math.tau / petals)
    layers = len(edges)
    pitch = math.tau / petals / rays
    table = np.empty((layers, rays + 1, 5), np.float32)
    sides = np.empty((layers, steps + 2, 3), np.float32)
    brushes.measure(edges, _reaches(layers), pitch, half_angle, table, sides)
    place = np.minimum(np.arange(rays + 1, dtype=np.float32) * (pitch / half_angle), 1)
    table[:, :, 2] = place * (pigment.shape[1] - 1.001)
    veins = 0.16 * min(size / 200, 1.2) * np.cos(place * (8 + 36 * half_angle)) * (0.6 + 0.4 * np.cos(place * 23))
    crease = np.exp(-place * (half_angle * min(size / 3, 70)))
    gloss = 0.3 - 0.55 * place * place - veins - 0.3 * crease
    tilt = (0.1 + 0.3 * fold) * (1 - crease)
    table[:, :, 3], table[:, :, 4] = gloss + tilt, gloss - tilt
    sector = np.empty((rays + 1, steps + 2), np.uint32)
    brushes.shade_sector(table, sides, pigment, gloom, size / 2, np.empty((steps + 2, 5), np.float32), sector)
    pixels = np.empty(size * size, np.uint32)
    brushes.unfold(sector, petals, _polar(size), pixels)
    return pixels.view(np.uint8).reshape(size, size, 4)


@functools.cache
def _reaches(layers: int) -> Floats:
    return np.array(REACHES[layers], np.float32)


@functools.lru_cache(32)
def _polar(size: int) -> NDArray[np.uint16]:
    across = (np.arange(size, dtype=np.float32) + 0.5) / size * 2 - 1
    turns = np.arctan2(across[None], -across[:, None]) / math.tau % 1
    radius = np.hypot(across[None], across[:, None])
    return np.minimum(np.stack([turns, radius], axis=2) * 65536, 65535).astype(np.uint16).reshape(-1, 2)
