"""What the autoencoder practises: clearing noise from strips, mending any part of a level, and packing it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.learning.denoiser import LENGTH, Drill
from game.learning.layers import Floats
from game.learning.wavefront import SIDE, Symbols

UPWARD, MOOD, MENDING, PACKING, HINTS = 3, slice(4, 7), 7, 8, 9
"""Where each hint lies in a row of them, after one for each style. A mood is peril, ruggedness and height."""
SHARES = 0.65, 0.3, 0.05
"""Of a batch: clearing, mending and packing."""
VAGUENESS = 0.2
"""An exact mood would name its window, and the network would recite it."""
WANTED, NOISY = (0.04, 0.16, 0.3, 0.5), (0.06, 0.4)
"""How often each slice of a window is asked for; and how often one before it, and one after, is noise too."""
BLOT_SIDES = 1, 2, 3, 4, 12, 2 * SIDE, 2 * SIDE
"""A blot is at most two cells thick, like a wall or a shaft."""
MOST_SLICES = 2048
MOST_STRAYS, BLOTTED, MOST_JITTER = 0.15, 0.7, 0.3


def hints_for(task: int, count: int, upward: bool) -> Floats:
    """For MENDING or PACKING, which are told nothing of the level."""
    hints = np.zeros((count, HINTS), np.float32)
    hints[:, task], hints[:, UPWARD] = 1, upward
    return hints


def windows_of[Cell: np.generic](slices: NDArray[Cell]) -> NDArray[Cell]:
    """By first slice, slice and cell."""
    return sliding_window_view(slices, LENGTH, axis=0).swapaxes(1, 2)


def drawn(shares: Floats, shape: tuple[int, ...], rng: np.random.Generator) -> Symbols:
    """Symbols at random, in these proportions."""
    return np.searchsorted(shares.cumsum()[:-1], shares.sum() * rng.random(shape, np.float32)).astype(np.uint8)


class Drills:
    def __init__(
        self, strips: tuple[Symbols, Floats], anywhere: tuple[Symbols, Floats], symbols: int, blots: Symbols
    ) -> None:
        """Two pools of windows with their hints, the size of the alphabet, and the symbols that a blot may be of."""
        self._strips, self._anywhere, self._blots = strips, anywhere, blots
        self._strays = np.bincount(anywhere[0].ravel(), minlength=symbols).astype(np.float32) ** 0.3
        kinds, which, counts = np.unique(strips[0].reshape(-1, SIDE), axis=0, return_inverse=True, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        self.slices: Symbols = kinds[order[:MOST_SLICES]]
        """Those that can be named, the commonest first."""
        numbers = order.argsort()[which].reshape(-1, LENGTH)
        self._numbers = np.where(numbers < MOST_SLICES, numbers, -1)

    def batch(self, size: int, code: int, rng: np.random.Generator) -> Drill:
        counts = [max(round(size * share), 1) for share in SHARES]
        cleared, slices, told = self._clearing(counts[0], rng)
        mending, whole = self._mending(counts[1], rng), self._any(PACKING, counts[2], rng)
        spoiled, cells = np.concatenate([cleared, mending[0], whole[0]]), np.concatenate([mending[1], whole[1]])
        hints = np.concatenate([told, mending[2], whole[2]])
        packing = hints[:, PACKING, None]
        # Nested dropout (Rippel et al. 2014) puts what matters most first, so that a code can be cut short.
        cut = np.arange(code) >= code * rng.random((len(hints), 1)) ** 2
        jitter = (MOST_JITTER * rng.random((len(hints), 1)) * rng.uniform(-1, 1, cut.shape)).astype(np.float32)
        return Drill(spoiled, hints, 1 - cut * packing, jitter * packing, slices, cells, 1 - packing[counts[0] :, 0])

    def _clearing(self, count: int, rng: np.random.Generator) -> tuple[Symbols, NDArray[np.int64], Floats]:
        """Some slices are noise, and one of those is to be named."""
        chosen, wanted = rng.integers(len(self._numbers), size=count), rng.choice(LENGTH, (count, 1), p=WANTED)
        hints, places = self._strips[1][chosen], np.arange(LENGTH)
        hints[:, MOOD] += rng.normal(0, VAGUENESS, (count, 3))
        noisy = (places == wanted) | (rng.random((count, LENGTH)) < np.where(places < wanted, *NOISY))
        spoiled = np.where(noisy[..., None], np.uint8(len(self._strays)), self._strips[0][chosen])
        return spoiled, np.where(places == wanted, self._numbers[chosen], -1), hints

    def _mending(self, count: int, rng: np.random.Generator) -> tuple[Symbols, Symbols, Floats]:
        """A few stray tiles and, in some, a blot: a box of air or rock."""
        _, clean, hints = self._any(MENDING, count, rng)
        hit = rng.random(clean.shape, np.float32) < MOST_STRAYS * rng.random((count, 1, 1)) ** 3
        spoiled = np.where(hit, drawn(self._strays, clean.shape, rng), clean)
        broad, long = rng.choice(BLOT_SIDES, (2, count, 1))
        long = np.where(broad > 2, rng.integers(1, 3, (count, 1)), long)
        along, aside = (
            abs(np.arange(side) - rng.uniform(0, side - 1, (count, 1))) < reach / 2
            for side, reach in ((LENGTH, long), (SIDE, broad))
        )
        blot = along[:, :, None] & aside[:, None] & (rng.random((count, 1, 1)) < BLOTTED)
        return np.where(blot, rng.choice(self._blots, (count, 1, 1)), spoiled), clean, hints

    def _any(self, task: int, count: int, rng: np.random.Generator) -> tuple[Symbols, Symbols, Floats]:
        chosen = rng.integers(len(self._anywhere[0]), size=count)
        clean, hints = self._anywhere[0][chosen], hints_for(task, count, False)
        hints[:, UPWARD] = self._anywhere[1][chosen]
        return clean, clean, hints
