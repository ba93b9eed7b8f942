"""A table of counts that is drawn from without replacement, and without luck, so that its output can be foreseen.

Each cue has an urn, with a bead for every time that a symbol followed it. Beads are dealt commonest first, the lower
symbol among equals, and an empty urn is filled again. So over each round, the output has just the learned frequencies.
Every function also takes a stack of cases, along leading axes.
"""

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
UNKNOWN = -1
"""Dealt for a cue that was never met. As a symbol to learn from, it is passed over."""


def tally(cues: Numbers, symbols: Numbers, shape: tuple[int, int]) -> Numbers:
    """Counts by cue and symbol."""
    at_cue, of_symbol = cues[..., np.newaxis] == np.arange(shape[0]), symbols[..., np.newaxis] == np.arange(shape[1])
    return np.asarray(np.matmul(at_cue.swapaxes(-1, -2), of_symbol, dtype=np.int64))


def draw(urns: Numbers, turns: Numbers | int) -> Numbers:
    """The bead that each urn gives after so many others."""
    order = np.argsort(-urns, kind="stable")
    ends = np.take_along_axis(urns, order, -1).cumsum(-1)
    passed = (ends[..., :-1] <= (turns % np.maximum(ends[..., -1], 1))[..., np.newaxis]).sum(-1, keepdims=True)
    return np.where(ends[..., -1] > 0, np.take_along_axis(order, passed, -1)[..., 0], UNKNOWN)


def deal(counts: Numbers, cues: Numbers) -> Numbers:
    """A symbol for each of one row of cues."""
    return draw(counts[..., cues, :], np.tril(cues[:, np.newaxis] == cues, -1).sum(-1))


def beads(urn: Numbers) -> list[int]:
    """One round of one urn."""
    return [symbol for symbol in np.argsort(-urn, kind="stable").tolist() for _ in range(urn[symbol])]
