"""Paint a flower: shade the sector between two midribs once, repeat it round the centre, and add the heart."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.flowers import anatomy, palette, pixels, shading
from game.flowers.genome import Flower
from game.flowers.hearts import heart

Picture = NDArray[np.uint8]

SIZES = (1, 8192)  # Any larger, and a sector would have more cells than `unfold` can number.
LARGEST_CACHED = 1024
STRIP = 64  # Rows.
MARGIN = 0.97  # The outer petals' reach, which leaves room for their soft edge.
# Shadows are a deep shade of the petal's own colour: grey ones look dirty.
GLOOMS = 0.78 * palette.dye(np.arange(len(palette.WHEEL)) / len(palette.WHEEL), palette.DEEP)


def paint(flower: Flower, size: int) -> Picture:
    """(size, size, 4) straight RGBA, with one petal pointing up."""
    if not SIZES[0] <= size <= SIZES[1]:
        raise BadInput(f"size: a flower is painted at {SIZES[0]} to {SIZES[1]} pixels, not {size}")
    canvas = np.empty((size, size), np.uint32)
    sector = _sector(flower, size)
    copied = 0 if flower.petals % 2 else size // 2  # With an even count, the lower half is the upper half turned round.
    if size <= LARGEST_CACHED:
        places = polar(size)
    else:  # To save memory, each pixel holds its own place until it is painted.
        places = _fill_polar(canvas.view(np.uint16).reshape(size, size, 2).transpose(2, 0, 1)[:, : size - copied])
    pixels.unfold(sector.ravel(), sector.shape[1], flower.petals, places, canvas[: size - copied])
    canvas[size - copied :] = canvas[:copied][::-1, ::-1]
    pixels.dab(*heart(flower), canvas)
    return canvas.view(np.uint8).reshape(size, size, 4)


@functools.lru_cache(32)
def polar(size: int) -> NDArray[np.uint16]:
    """(2, size, size): each pixel's angle from straight up, and its radius, both out of 65,536."""
    return _fill_polar(np.empty((2, size, size), np.uint16))


def _fill_polar(places: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """Fill in as many of the top rows of `polar` as `places` has."""
    _, rows, size = places.shape
    across = (np.arange(size, dtype=np.float32) + 0.5) / size * 2 - 1
    for top in range(0, rows, STRIP):
        down = across[:rows][top : top + STRIP, None]
        turns, radius = np.arctan2(across, -down) / math.tau % 1, np.hypot(across, down)
        places[:, top : top + STRIP] = np.minimum(np.stack([turns, radius]) * 65536, 65535)
    return places


def _sector(flower: Flower, size: int) -> NDArray[np.uint64]:
    steps = max(round(0.44 * size), 32) + 2
    rays = 2 * math.ceil(0.39 * steps * math.tau / flower.petals)  # Even, as layers are turned by half a petal.
    pitch, half_angle = math.tau / flower.petals / rays, anatomy.half_angle(flower)
    across, along = 8 + size // 56, 12 + size // 40

    edges, sides = np.empty((flower.layers, rays + 1, 2)), np.empty((flower.layers, steps, 4))
    shading.measure(MARGIN * anatomy.outlines(flower, 4 * across), half_angle, pitch, edges, sides)
    pigment = palette.dye(*anatomy.pigments(flower, across, along))
    gloss = _gloss(round(half_angle / pitch), round(3 * flower.point), size)
    gloom = GLOOMS[palette.nearest(flower.hue)]
    sector = np.empty((rays + 1, steps), np.uint64)
    shading.shade(edges, sides, pigment, half_angle / pitch, gloss, gloom, 0.42 * size, np.empty((2, steps, 5)), sector)
    return sector


@functools.lru_cache(512)
def _gloss(width: int, fold: int, size: int) -> NDArray[np.float64]:
    """Extra light by ray, on each side of the midrib: a petal is cupped, veined, creased and, if pointed, folded."""
    place = np.arange(width + 1) / width
    veins = np.cos(place * min(0.8 * width, 10 + 60 * width / size)) * np.cos(7 * place)
    crease = np.exp(-place * min(0.6 * width, 25))
    tilt = (0.1 + 0.09 * fold) * (1 - crease)
    gloss = 0.35 - 0.6 * place * place - 0.2 * veins - 0.3 * crease
    return np.array([gloss + tilt, gloss - tilt])
