"""What the autoencoder practises: clearing noise from strips, mending any part of a level, and packing it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.learning.denoiser import LENGTH, Drill
from game.learning.layers import Floats
from game.learning.wavefront import SIDE, Symbols

STYLE, UPWARD, MOOD, NOISE, MENDING, PACKING, HINTS = slice(0, 3), 3, slice(4, 7), slice(7, 11), 11, 12, 13
"""Where each hint lies in a row of them. A mood is peril, ruggedness and height; noise is a share for each slice."""
SHARES = 0.55, 0.33, 0.12
"""Of a batch: clearing, mending and packing."""
VAGUENESS = 0.2
"""An exact mood would name its window, and the network would recite it."""
MOST_STRAYS, BLOTTED, MOST_JITTER = 0.08, 0.35, 0.3


def hints_for(task: int, count: int, upward: bool) -> Floats:
    """For MENDING or PACKING, which are told nothing of the level."""
    hints = np.zeros((count, HINTS), np.float32)
    hints[:, task], hints[:, UPWARD] = 1, upward
    return hints


def windows_of(slices: Symbols) -> Symbols:
    """By first slice, slice and cell."""
    return sliding_window_view(slices, LENGTH, axis=0).swapaxes(1, 2)


def drawn(shares: Floats, shape: tuple[int, ...], rng: np.random.Generator) -> Symbols:
    """Symbols at random, in these proportions."""
    return np.searchsorted(shares.cumsum()[:-1], shares.sum() * rng.random(shape, np.float32)).astype(np.uint8)


class Drills:
    def __init__(
        self, strips: tuple[Symbols, Floats], anywhere: tuple[Symbols, Floats], static: Floats, blots: Symbols
    ) -> None:
        """Two pools of windows with their hints, the proportions of noise, and the symbols that a blot may be of."""
        self._strips, self._anywhere, self._static, self._blots = strips, anywhere, static, blots
        self._strays = np.bincount(anywhere[0].ravel(), minlength=len(static)).astype(np.float32) ** 0.3

    def batch(self, size: int, code: int, rng: np.random.Generator) -> Drill:
        counts = [max(round(size * share), 1) for share in SHARES]
        parts = self._clearing(counts[0], rng), self._mending(counts[1], rng), self._any(PACKING, counts[2], rng)
        spoiled, clean, hints = map(np.concatenate, zip(*parts, strict=True))
        packing = hints[:, PACKING, None]
        # Nested dropout (Rippel et al. 2014) puts what matters most first, so that a code can be cut short.
        cut = np.arange(code) >= code * rng.random((len(hints), 1)) ** 2
        jitter = MOST_JITTER * rng.random((len(hints), 1)) * rng.uniform(-1, 1, cut.shape) * packing
        return Drill(spoiled, clean, hints, 1 - cut * packing, jitter.astype(np.float32), 1 - packing[:, 0])

    def _clearing(self, count: int, rng: np.random.Generator) -> tuple[Symbols, Symbols, Floats]:
        """Any share of the cells is noise, and in some windows less of it lies before or after a seam."""
        chosen = rng.integers(len(self._strips[0]), size=count)
        clean, hints = self._strips[0][chosen], self._strips[1][chosen]
        hints[:, MOOD] += rng.normal(0, VAGUENESS, (count, 3))
        much, seamed = rng.random((count, 1)), rng.random((count, 1)) < 0.3
        side = (np.arange(LENGTH) < rng.integers(1, LENGTH, (count, 1))) ^ (rng.random((count, 1)) < 0.5)
        hints[:, NOISE] = noise = much * ~(seamed & side)
        hit = rng.random(clean.shape, np.float32) < noise[..., None]
        return np.where(hit, drawn(self._static, clean.shape, rng), clean), clean, hints

    def _mending(self, count: int, rng: np.random.Generator) -> tuple[Symbols, Symbols, Floats]:
        """A few stray tiles and, in some, a blot: a box of air or rock."""
        _, clean, hints = self._any(MENDING, count, rng)
        hit = rng.random(clean.shape, np.float32) < MOST_STRAYS * rng.random((count, 1, 1)) ** 3
        spoiled = np.where(hit, drawn(self._strays, clean.shape, rng), clean)
        long, short = rng.integers(1, SIDE, (count, 1)), rng.integers(1, LENGTH, (count, 1))
        along, aside = (
            abs(np.arange(side) - rng.uniform(0, side - 1, (count, 1))) < reach / 2
            for side, reach in ((LENGTH, short), (SIDE, long))
        )
        blot = along[:, :, None] & aside[:, None] & (rng.random((count, 1, 1)) < BLOTTED)
        return np.where(blot, rng.choice(self._blots, (count, 1, 1)), spoiled), clean, hints

    def _any(self, task: int, count: int, rng: np.random.Generator) -> tuple[Symbols, Symbols, Floats]:
        chosen = rng.integers(len(self._anywhere[0]), size=count)
        clean, hints = self._anywhere[0][chosen], hints_for(task, count, False)
        hints[:, UPWARD] = self._anywhere[1][chosen]
        return clean, clean, hints
