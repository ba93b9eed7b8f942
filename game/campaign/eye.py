"""How a simulated player judges flowers: by hue, petal count and spikiness, as the clues put it. Never by species."""

import cmath
import functools
import math

import numpy as np
from numpy.typing import NDArray

from game.flowers.breeding import Breeding, Hold
from game.flowers.features import looks
from game.flowers.genome import Flower
from game.flowers.species import chart

Impression = NDArray[np.float64]
"""Hue as a point on a circle, then petals and spikiness. A step on the chart is about a half."""

PETALS, SPIKINESS = 2.0, 1.4
MATCHES = 0.25


@functools.lru_cache(maxsize=8192)
def impression(flower: Flower) -> Impression:
    seen = looks(flower)
    hue = cmath.rect(1, math.tau * seen.hue)
    return np.array([hue.real, hue.imag, PETALS * math.log(seen.petals), SPIKINESS * seen.spikiness])


def ghost_of(species: int) -> Impression:
    return impression(chart().species[species].specimen)


def unlikeness(flowers: list[Flower], ghosts: list[int], blur: float, rng: np.random.Generator) -> NDArray[np.float64]:
    """By flower and ghost. `blur` is the standard deviation of the eye's error."""
    seen = np.array([impression(flower) for flower in flowers]) + rng.normal(0, blur, (len(flowers), 4))
    return np.asarray(np.linalg.norm(seen[:, np.newaxis] - [ghost_of(ghost) for ghost in ghosts], axis=2))


def breeding_toward(flower: Flower, ghost: int) -> Breeding:
    """Hold what already matches, and let the rest go as far as it has to."""
    apart = impression(flower) - ghost_of(ghost)
    colour, shape = float(np.linalg.norm(apart[:2])), float(np.linalg.norm(apart[2:]))
    hold: Hold = "colour" if colour < min(shape, MATCHES) else "outline" if shape < min(colour, MATCHES) else "nothing"
    return Breeding(min(0.5 + max(colour, shape), 1), hold)
