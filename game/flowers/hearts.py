"""The middle of a flower, as a list of dabs: a spiral of florets and, round a small one, a crown of stamens."""

import cmath
import functools
import math

import numpy as np
from numpy.typing import NDArray

from game.flowers.genome import Flower

GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
GOLD, AMBER, CREAM, WINE = (1.0, 0.86, 0.24), (0.95, 0.58, 0.08), (1.0, 0.98, 0.72), (0.42, 0.12, 0.2)
GRADES = 12


def heart(flower: Flower) -> NDArray[np.float64]:
    golden = 0.13 < flower.hue < 0.3  # Gold would be lost on such petals.
    return _dabs(flower.petals, flower.layers, round(flower.heart * GRADES), golden)


@functools.cache
def _dabs(petals: int, layers: int, grade: int, golden: bool) -> NDArray[np.float64]:
    fullness, room = grade / GRADES, 1.14 - 0.11 * layers
    radius = room * (0.085 + 0.15 * fullness)
    bed = WINE if golden else AMBER
    dabs = [_dab(0.012j, radius * 1.1, WINE, blur=0.05, opacity=0.45)]
    if fullness < 0.6:
        count = petals * max(1, round(12 / petals))
        for stamen in range(count):
            length = room * (0.33 - 0.05 * (stamen % 2) * (count % 2 == 0))
            tip = -1j * length * cmath.exp(1j * math.tau * (stamen + 0.5) / count)
            dabs += [
                _dab(tip + 0.012j, 0.022, WINE, blur=0.025, opacity=0.4),
                _dab(0.25 * tip, 0.005, CREAM, stroke=0.75 * tip, opacity=0.9),
                _dab(0.93 * tip, 0.016, WINE if golden else GOLD, stroke=0.11 * tip),
            ]
    dabs.append(_dab(0, 0.95 * radius, bed, blur=0.1 * radius))
    florets = round(14 + 46 * fullness)
    for floret in reversed(range(florets)):
        out = math.sqrt((floret + 0.5) / florets)
        place = 0.95 * radius * out * cmath.exp(1j * GOLDEN_ANGLE * floret)
        inner, outer = ((0.5, 0.16, 0.2), (0.85, 0.42, 0.14)) if golden else (CREAM, GOLD)
        colour = tuple(a + (b - a) * out for a, b in zip(inner, outer, strict=True))
        dabs.append(_dab(place, radius * (0.68 + 0.3 * out) / math.sqrt(florets), colour))
    return np.array(dabs)


def _dab(
    at: complex, radius: float, colour: tuple[float, ...], stroke: complex = 0, blur: float = 0, opacity: float = 1
) -> tuple[float, ...]:
    return at.real, at.imag, stroke.real, stroke.imag, radius, blur, opacity, *colour
