"""Three ways to show flowers to a self-organizing map: the Petalz paper's two, and the herbarium's."""

import cmath
import math
from collections.abc import Hashable, Sequence
from typing import Literal, get_args

import numpy as np
from PIL import Image

from game.flowers.features import features, looks
from game.flowers.genome import LAYERS, PETALS, Flower
from game.flowers.painting import paint
from game.learning import neat
from game.learning.network import HEAVIEST, Floats
from game.learning.som import Points

Lens = Literal["silhouette", "genes", "looks"]

LENSES: tuple[Lens, ...] = get_args(Lens)
PAINTED, SHRUNK = 200, 50  # Pixels, as in the paper.


def see(lens: Lens, flowers: Sequence[Flower], landmarks: Sequence[Flower]) -> Points:
    """A row for each flower. Genes are seen as the distance to each of `landmarks`, the training flowers."""
    if lens == "genes":
        return neat.distances([*map(genes, flowers)], [*map(genes, landmarks)])
    if lens == "looks":
        return np.stack([features(looks(flower)) for flower in flowers])
    # The paper keeps a quadrant. A flower with an odd number of petals mirrors only from left to right.
    return np.stack([thumbnail(flower)[:, : SHRUNK // 2, 3].ravel() for flower in flowers])


def thumbnail(flower: Flower) -> Floats:
    """Premultiplied RGBA from 0 to 1, which is the flower on black, and its silhouette."""
    picture = Image.fromarray(paint(flower, PAINTED)).convert("RGBa").reduce(PAINTED // SHRUNK)
    return np.asarray(np.asarray(picture, np.float32) / 255, np.float32)


def genes(flower: Flower) -> neat.Genes:
    """The links of both networks. Petalz keeps in its network what we keep in plain genes, so those count as links."""
    hue = cmath.rect(0.5, math.tau * flower.hue) + 0.5 + 0.5j  # Two genes, because it wraps.
    counts = ((count - low) / (high - low) for count, (low, high) in ((flower.petals, PETALS), (flower.layers, LAYERS)))
    plain = *counts, flower.point, flower.breadth, flower.heart, flower.pallor, hue.real, hue.imag
    weights: dict[Hashable, float] = {place: HEAVIEST * (2 * share - 1) for place, share in enumerate(plain)}
    for name, network in (("outline", flower.outline), ("colouring", flower.colouring)):
        weights |= {(name, link.source, link.target): link.weight for link in network.links}
    return weights
