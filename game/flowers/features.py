"""What the species map sees of a flower. Frozen with the shipped map, like anatomy.py."""

import cmath
import math
from typing import NamedTuple

import numpy as np

from game.flowers import anatomy
from game.flowers.genome import Flower
from game.learning.network import Floats

ACROSS, ALONG = 12, 8
# How much each aspect counts in the distance between two flowers. Players see colour first, then count and outline.
HUE, TONE, PETALS, LAYERS, SPIKINESS, OUTLINE = 1.0, 0.5, 2.1, 0.04, 1.45, 0.4

_EXPOSED = np.linspace(0, 1, ALONG, dtype=np.float32) ** 2  # Toward its base a petal is narrow and mostly hidden.
_EXPOSED /= _EXPOSED.sum()


class Looks(NamedTuple):
    hue: float  # On the palette's wheel.
    tone: float
    petals: int
    layers: int
    outline: Floats  # Of an outer petal.

    @property
    def spikiness(self) -> float:
        """How quickly the edge falls away from the tip, 0 to 1."""
        fullness = float(self.outline[: 2 * ACROSS // 3].mean())
        return min(max((0.96 - fullness) / 0.22, 0.0), 1.0)


def looks(flower: Flower) -> Looks:
    hue, tone = (float((table @ _EXPOSED).mean()) for table in anatomy.pigments(flower, ACROSS, ALONG))
    return Looks(hue % 1, tone, flower.petals, flower.layers, anatomy.outlines(flower, ACROSS)[0])


def features(seen: Looks) -> Floats:
    colour = cmath.rect(HUE, math.tau * seen.hue)
    plain = colour.real, colour.imag, TONE * seen.tone, PETALS * math.log(seen.petals), LAYERS * seen.layers
    return np.concatenate((plain, [SPIKINESS * seen.spikiness], OUTLINE * seen.outline), dtype=np.float32)
