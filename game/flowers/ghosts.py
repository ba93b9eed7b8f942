"""A species not yet found, drawn as a plan of itself: a thin line round a faint wash, with no shading and no heart."""

import numpy as np

from game.flowers.anatomy import half_angle
from game.flowers.genome import Flower
from game.flowers.painting import Picture, corolla
from game.learning.network import Floats


def ghost(specimen: Flower, outline: Floats, colour: tuple[int, int, int], size: int) -> Picture:
    pigment = np.empty((1, 2, 2, 3), np.float32)
    pigment[:] = np.array(colour) / 255
    picture = corolla(specimen.petals, half_angle(specimen), outline[None], pigment, np.zeros(3, np.float32), 0.0, size)
    picture[..., 3] //= 4
    return picture
