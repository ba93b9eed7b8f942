"""A denoising autoencoder (Vincent et al. 2008) of windows four slices long, as Jain et al. (2016) used on levels."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.learning.layers import NUMPY, Array, Floats, Namespace, Shapes, Weights, convolve, dense, layer_shapes, stack
from game.learning.training import Regime, descend, load_torch
from game.learning.wavefront import SIDE, Symbols

LENGTH = 4
CELLS = LENGTH * SIDE
TRAITS, PLANS, EYES = 5, 5, 32
"""For each cell: the numbers that stand for its symbol, those that the decoder gives it, and its hidden units."""
AT_ONCE = 128


class Drill(NamedTuple):
    """A batch, with a row for each window."""

    spoiled: Symbols
    clean: Symbols
    hints: Floats
    """What both halves of the network are told."""
    kept: Floats
    """1 for each number of the code that the decoder gets, and 0 for the rest."""
    jitter: Floats
    """Added to the code, so that it will bear rounding."""
    seen: Floats
    """1 where the decoder sees the spoiled window too, and 0 where it has the code alone."""


def shapes_of(symbols: int, hints: int, width: int, code: int) -> Shapes:
    return {"traits": (symbols + 1, TRAITS)} | layer_shapes(
        look=(CELLS * TRAITS + hints, width),
        ponder=(width, width),
        code=(width, code),
        open=(code + hints, width),
        unfold=(width, width),
        draw=(width, CELLS * PLANS),
        near=(9 * TRAITS, EYES),
        plan=(PLANS, EYES),
        told=(hints, LENGTH * EYES),
        name=(EYES, symbols),
    )


def traits_of(xp: Namespace, weights: Weights, windows: Symbols) -> Array:
    """By window, slice and cell, in a rim of one more symbol, which means outside."""
    count = len(weights["traits"])
    rimmed = np.pad(windows, ((0, 0), (1, 1), (1, 1)), constant_values=count - 1)
    ones = xp.array(rimmed[..., None]) == xp.array(np.arange(count, dtype=np.uint8))
    return (ones * xp.array(np.float32([count**0.5]))) @ weights["traits"]


def encode(xp: Namespace, weights: Weights, traits: Array, hints: Array) -> Array:
    """Codes, whose numbers lie between -1 and 1."""
    flat = traits[:, 1:-1, 1:-1].reshape(len(traits), -1)
    return xp.tanh(stack(xp, weights, ("look", "ponder", "code"), xp.join([flat, hints])))


def decode(xp: Namespace, weights: Weights, codes: Array, hints: Array, traits: Array) -> Array:
    """Log odds by window, slice, cell and symbol.

    A code has no room for every beetle, and what it dropped would seem spoiled. So each cell also sees the `traits` of
    the nine round it in the spoiled window. To decode from the code alone, give zeros.
    """
    plans = stack(xp, weights, ("open", "unfold", "draw"), xp.join([codes, hints]))
    sums = dense(weights, "plan", plans.reshape(-1, PLANS)).reshape(-1, LENGTH, SIDE, EYES)
    sums = sums + dense(weights, "told", hints).reshape(-1, LENGTH, 1, EYES)
    sums = sums + convolve(xp, weights, "near", traits)
    return dense(weights, "name", xp.relu(sums).reshape(-1, EYES)).reshape(len(codes), LENGTH, SIDE, -1)


def denoise(weights: Weights, windows: Symbols, hints: Floats) -> Floats:
    """Log odds of what each cell was before it was spoiled."""
    parts = []
    for first in range(0, len(windows), AT_ONCE):
        traits, told = traits_of(NUMPY, weights, windows[first : first + AT_ONCE]), hints[first : first + AT_ONCE]
        parts.append(decode(NUMPY, weights, encode(NUMPY, weights, traits, told), told, traits))
    return np.concatenate(parts)


def train_denoiser(
    shapes: Shapes,
    drills: Callable[[np.random.Generator], Drill],
    regime: Regime,
    rng: np.random.Generator,
    progress: Callable[[int, float], None],
) -> dict[str, Floats]:
    """The loss is the cross-entropy of one clean window."""

    def loss(xp: Namespace, weights: Weights, _done: float) -> Array:
        drill = drills(rng)
        traits, (hints, kept, jitter, seen) = traits_of(xp, weights, drill.spoiled), map(xp.array, drill[2:])
        codes = (encode(xp, weights, traits, hints) + jitter) * kept
        odds = decode(xp, weights, codes, hints, traits * seen[:, None, None, None])
        answers = xp.array(drill.clean.astype(np.int64).ravel())
        return CELLS * load_torch().nn.functional.cross_entropy(odds.flatten(0, 2), answers)

    return descend(shapes, loss, regime, rng, progress)
