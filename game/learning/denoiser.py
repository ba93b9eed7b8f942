"""A denoising autoencoder (Vincent et al. 2008) of windows four slices long, as Jain et al. (2016) used on levels.

Its decoder has two heads. One names each cell. The other names whole slices, since cells drawn one by one make rubble.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.learning.layers import NUMPY, Array, Floats, Namespace, Shapes, Weights, convolve, dense, layer_shapes, stack
from game.learning.training import Regime, descend, load_torch
from game.learning.wavefront import SIDE, Symbols

LENGTH = 4
CELLS = LENGTH * SIDE
TRAITS, PLANS, EYES = 5, 5, 32
"""For each cell: the numbers that stand for its symbol, those that the decoder gives it, and its hidden units."""
KEY = 48
"""The numbers that stand for a whole slice."""
AT_ONCE = 128
SLICE_WORTH = 2
"""In the loss, beside a cell."""


class Drill(NamedTuple):
    """A batch, with a row for each window. The first are judged by their slices, and the rest by their cells."""

    spoiled: Symbols
    hints: Floats
    """What both halves of the network are told."""
    kept: Floats
    """1 for each number of the code that the decoder gets, and 0 for the rest."""
    jitter: Floats
    """Added to the code, so that it will bear rounding."""
    slices: NDArray[np.int64]
    """The number of each slice that is to be named, and -1 for the others."""
    cells: Symbols
    seen: Floats
    """Of those judged by cells: 1 where the decoder sees the spoiled window too, and 0 where it has the code alone."""


def shapes_of(symbols: int, slices: int, hints: int, width: int, code: int) -> Shapes:
    return {"traits": (symbols + 2, TRAITS), "quirks": (slices, KEY)} | layer_shapes(
        look=(CELLS * TRAITS + hints, width),
        code=(width, code),
        open=(code + hints, width),
        ask=(width, LENGTH * KEY),
        key=(SIDE * TRAITS, KEY),
        draw=(width, CELLS * PLANS),
        near=(9 * TRAITS, EYES),
        plan=(PLANS, EYES),
        told=(hints, LENGTH * EYES),
        name=(EYES, symbols),
    )


def traits_of(xp: Namespace, weights: Weights, windows: Symbols, rim: int = 1) -> Array:
    """By window, slice and cell, in a rim. Of the two symbols past the alphabet, one means noise and one outside."""
    count = len(weights["traits"])
    rimmed = np.pad(windows, ((0, 0), (rim, rim), (rim, rim)), constant_values=count - 1)
    return xp.array(np.eye(count, dtype=np.float32).take(rimmed, axis=0)) @ (weights["traits"] * count**0.5)


def encode(xp: Namespace, weights: Weights, traits: Array, hints: Array) -> Array:
    """Codes, whose numbers lie between -1 and 1."""
    flat = traits[:, 1:-1, 1:-1].reshape(len(traits), -1)
    return xp.tanh(stack(xp, weights, ("look", "code"), xp.join([flat, hints])))


def decode_cells(xp: Namespace, weights: Weights, codes: Array, hints: Array, traits: Array) -> Array:
    """Log odds by window, slice, cell and symbol.

    A code has no room for every beetle, and what it dropped would seem spoiled. So each cell also sees the `traits` of
    the nine round it in the spoiled window. To decode from the code alone, give zeros.
    """
    plans = stack(xp, weights, ("open", "draw"), xp.join([codes, hints]))
    sums = dense(weights, "plan", plans.reshape(-1, PLANS)).reshape(-1, LENGTH, SIDE, EYES)
    sums = sums + dense(weights, "told", hints).reshape(-1, LENGTH, 1, EYES) + convolve(xp, weights, "near", traits)
    return dense(weights, "name", xp.relu(sums).reshape(-1, EYES)).reshape(len(codes), LENGTH, SIDE, -1)


def decode_slices(xp: Namespace, weights: Weights, codes: Array, hints: Array) -> Array:
    """By window and slice, numbers whose product with a slice's key is its log odds."""
    return stack(xp, weights, ("open", "ask"), xp.join([codes, hints])).reshape(-1, LENGTH, KEY)


def keys_of(xp: Namespace, weights: Weights, slices: Symbols) -> Array:
    """Slices that look alike have keys alike, but for a quirk of their own."""
    return dense(weights, "key", traits_of(xp, weights, slices[None], 0).reshape(len(slices), -1)) + weights["quirks"]


def denoise(weights: Weights, windows: Symbols, hints: Floats) -> Floats:
    """Log odds of what each cell was before it was spoiled."""
    parts = []
    for first in range(0, len(windows), AT_ONCE):
        traits, told = traits_of(NUMPY, weights, windows[first : first + AT_ONCE]), hints[first : first + AT_ONCE]
        parts.append(decode_cells(NUMPY, weights, encode(NUMPY, weights, traits, told), told, traits))
    return np.concatenate(parts)


def train_denoiser(
    shapes: Shapes,
    slices: Symbols,
    drills: Callable[[np.random.Generator], Drill],
    regime: Regime,
    rng: np.random.Generator,
    progress: Callable[[int, float], None],
) -> dict[str, Floats]:
    """The loss is the cross-entropy of one clean window. `slices` are those that can be named."""

    def entropy(xp: Namespace, odds: Array, answers: NDArray[np.integer]) -> Array:
        answers = xp.array(answers.astype(np.int64).ravel())
        return load_torch().nn.functional.cross_entropy(odds.flatten(0, -2), answers, reduction="sum")

    def loss(xp: Namespace, weights: Weights, _done: float) -> Array:
        drill = drills(rng)
        traits, hints, first = traits_of(xp, weights, drill.spoiled), xp.array(drill.hints), len(drill.slices)
        codes = (encode(xp, weights, traits, hints) + xp.array(drill.jitter)) * xp.array(drill.kept)
        asked = drill.slices >= 0
        wishes = decode_slices(xp, weights, codes[:first], hints[:first])[xp.array(asked)]
        seen = traits[first:] * xp.array(drill.seen)[:, None, None, None]
        total = SLICE_WORTH * entropy(xp, wishes @ keys_of(xp, weights, slices).T, drill.slices[asked])
        total += entropy(xp, decode_cells(xp, weights, codes[first:], hints[first:], seen), drill.cells)
        return total / len(codes)

    return descend(shapes, loss, regime, rng, progress)
