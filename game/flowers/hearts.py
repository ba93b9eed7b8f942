"""The middle of a flower, as a list of dabs: a spiral of florets and, round a small one, a crown of stamens."""

import cmath
import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.flowers.genome import Flower

Colour = tuple[float, ...]
Dabs = NDArray[np.float64]

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
GRADES = 12
CREAM, WINE = (1.0, 0.98, 0.72), (0.42, 0.12, 0.2)


class Scheme(NamedTuple):
    bed: Colour
    inner: Colour
    outer: Colour
    anther: Colour


GOLD = Scheme(bed=(0.95, 0.58, 0.08), inner=CREAM, outer=(1.0, 0.86, 0.24), anther=(1.0, 0.86, 0.24))
RUSSET = Scheme(bed=WINE, inner=(0.5, 0.16, 0.2), outer=(0.85, 0.42, 0.14), anther=WINE)


def heart(flower: Flower) -> tuple[Dabs, float]:
    """The dabs, and their scale: more layers leave less room."""
    scheme = RUSSET if 0.13 < flower.hue < 0.3 else GOLD  # Gold would be lost on yellow petals.
    dabs = _disc(round(flower.heart * GRADES) / GRADES, scheme)
    if flower.heart < 0.6:
        dabs = np.concatenate((_stamens(flower.petals * max(1, round(12 / flower.petals)), scheme), dabs))
    return dabs, 1.14 - 0.11 * flower.layers


@functools.cache
def _stamens(count: int, scheme: Scheme) -> Dabs:
    dabs = []
    for stamen in range(count):
        length = 0.28 if stamen % 2 and count % 2 == 0 else 0.33
        tip = -1j * cmath.rect(length, math.tau * (stamen + 0.5) / count)
        dabs += [
            _dab(tip + 0.012j, 0.02, WINE, blur=0.02, opacity=0.4),
            _dab(0.25 * tip, 0.006, CREAM, stroke=0.7 * tip, opacity=0.9),
            _dab(0.93 * tip, 0.018, scheme.anther, stroke=0.11 * tip),
        ]
    return np.array(dabs)


@functools.cache
def _disc(fullness: float, scheme: Scheme) -> Dabs:
    radius, florets = 0.085 + 0.15 * fullness, round(14 + 46 * fullness)
    dabs = [_dab(0.012j, 1.1 * radius, WINE, blur=0.05, opacity=0.45), _dab(0, 0.95 * radius, scheme.bed, blur=0.01)]
    for floret in reversed(range(florets)):
        out = math.sqrt((floret + 0.5) / florets)
        colour = tuple(inner + (outer - inner) * out for inner, outer in zip(scheme.inner, scheme.outer, strict=True))
        place = cmath.rect(0.95 * radius * out, GOLDEN_ANGLE * floret)
        dabs.append(_dab(place, radius * (0.68 + 0.3 * out) / math.sqrt(florets), colour))
    return np.array(dabs)


def _dab(
    at: complex, radius: float, colour: Colour, stroke: complex = 0, blur: float = 0, opacity: float = 1
) -> tuple[float, ...]:
    return at.real, at.imag, stroke.real, stroke.imag, radius, blur, opacity, *colour
