"""Entropy coding by an asymmetric numeral system (Duda 2013), whose state is one number of any size."""

import bisect

import numpy as np
from numpy.typing import NDArray

from game.learning.layers import Floats

BITS = 16
WHOLE = 1 << BITS


def fences(chances: Floats) -> NDArray[np.int64]:
    """For each row of chances, where each symbol's share of WHOLE begins and ends. None is empty."""
    count = chances.shape[-1]
    shares = np.pad(chances.astype(np.float64).cumsum(axis=-1), [(0, 0), (1, 0)])
    return np.asarray(np.floor(shares / shares[:, -1:] * (WHOLE - count)).astype(np.int64) + np.arange(count + 1))


def push(state: int, symbols: NDArray[np.integer], chances: Floats) -> int:
    """Add a symbol for each row of chances. The state grows by about minus the logarithm of its chance."""
    spans = np.take_along_axis(fences(chances), symbols.astype(np.int64)[:, None] + (0, 1), axis=1)
    for begins, ends in spans[::-1].tolist():
        high, low = divmod(state, ends - begins)
        state = high * WHOLE + begins + low
    return state


def pop(state: int, chances: Floats) -> tuple[int, NDArray[np.int64]]:
    """Undo `push`: the state before it, and the symbols."""
    symbols = []
    for row in fences(chances).tolist():
        high, slot = state >> BITS, state & WHOLE - 1
        symbols.append(symbol := bisect.bisect(row, slot) - 1)
        state = high * (row[symbol + 1] - row[symbol]) + slot - row[symbol]
    return state, np.array(symbols, np.int64)
