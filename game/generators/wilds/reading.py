"""What a user hands to the studio, checked."""

import numbers
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import STYLES
from game.generators.corpus import AIR
from game.learning.layers import Floats
from game.learning.vae import LATENTS
from game.learning.wavefront import SIDE, Symbols

Blend = str | Mapping[str, float]
"""A style's name, or weights by name."""
FARTHEST = 1000


def read_number(given: object, name: str, low: float, high: float, whole: bool = False) -> float:
    if not isinstance(given, numbers.Integral if whole else numbers.Real) or not low <= float(given) <= high:
        raise BadInput(f"{name}: {given!r} is not a {'whole ' * whole}number from {low:g} to {high:g}")
    return float(given)


def read_blend(style: Blend, known: Sequence[str]) -> Floats:
    weights = np.zeros(len(STYLES), np.float32)
    for name, weight in style.items() if isinstance(style, Mapping) else [(style, 1)]:
        if name not in known:
            raise BadInput(f"the model has no style {name!r}; it has {', '.join(known)}")
        weights[STYLES.index(name)] = read_number(weight, f"style {name}", 0, FARTHEST)
    if not weights.any():
        raise BadInput("a style needs a weight above 0")
    return np.asarray(weights / weights.sum())


def read_latent(latent: ArrayLike) -> Floats:
    values = _array(latent)
    if values.shape != (LATENTS,) or values.dtype.kind not in "iuf" or not (np.abs(values) <= FARTHEST).all():
        raise BadInput(f"a latent is {LATENTS} numbers from {-FARTHEST} to {FARTHEST}")
    return values.astype(np.float32)


def read_segment(segment: str | ArrayLike, letters: str) -> Symbols:
    """In text, a start, an exit, a checkpoint or a seed counts as air, as it does in the corpus."""
    if isinstance(segment, str):
        rows = segment.split()
        if [len(row) for row in rows] != [SIDE] * SIDE:
            raise BadInput(f"a segment is {SIDE} lines of {SIDE} letters")
        symbols = {tiles.LETTERS[tile]: AIR for tile in tiles.MARKERS} | {
            letter: letters.find(letter) for letter in letters
        }
        for number, row in enumerate(rows):
            if strange := [letter for letter in row if letter not in symbols]:
                place = f"line {number + 1}, column {row.index(strange[0]) + 1}"
                raise BadInput(f"{place}: the model has no letter {strange[0]!r}; it has {letters}")
        segment = [[symbols[letter] for letter in row] for row in rows]
    grid = _array(segment)
    if grid.shape != (SIDE, SIDE) or grid.dtype.kind not in "iu" or grid.min() < 0 or grid.max() >= len(letters):
        raise BadInput(f"a segment's array is {SIDE}×{SIDE} whole numbers from 0 to {len(letters) - 1}")
    return grid.astype(np.uint8)


def _array(given: ArrayLike) -> Floats:
    try:
        return np.asarray(given)
    except ValueError:  # Its rows differ in length.
        return np.zeros(0, np.float32)
