"""What a player can see of a flower, as numbers that set a world's dials."""

import colorsys
import functools

import msgspec

from game.flowers import palette
from game.flowers.features import looks
from game.flowers.genome import Flower


class Traits(msgspec.Struct, frozen=True):
    hue: float  # The HSV hue of `colour`, 0 to 1.
    petals: int
    layers: int
    spikiness: float
    colour: tuple[int, int, int]


@functools.lru_cache(maxsize=4096)
def traits(flower: Flower) -> Traits:
    seen = looks(flower)
    colour = palette.swatch(seen.hue, seen.tone)
    return Traits(colorsys.rgb_to_hsv(*colour)[0], seen.petals, seen.layers, seen.spikiness, colour)
