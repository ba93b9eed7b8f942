"""The N×N patterns of an example, and which of them may lie side by side."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Symbols = NDArray[np.uint8]
Numbers = NDArray[np.int64]
Indices = NDArray[np.uint32]
Flags = NDArray[np.bool_]

AXIS, AFTER = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
"""By side: the line before, the line after, the place before and the place after."""


class Overlaps(NamedTuple):
    """Everything here is first by place in a line. Each numbers its own patterns, so that a wave stays in the cache.

    An edge is the part of a pattern that its neighbour on one side shares. Two patterns agree where their edges differ
    in just the last bit, so no table of every pattern against every other is needed.
    """

    members: Numbers
    """The patterns that may go there, the heaviest first, and then as many others as fill the row."""
    allowed: Flags
    """Which of the members are the former."""
    edges: Indices
    """By member and side."""
    owners: Indices
    """The members that have each edge, one edge after another..."""
    starts: Indices
    """...and where each edge's begin."""
    support: NDArray[np.uint16]
    """By edge, how many of the allowed have it."""


def patterns_of(example: Symbols, size: int, wrap: tuple[bool, bool]) -> tuple[Symbols, Numbers]:
    """The distinct windows, and which each window is. The example repeats without end along the axes that `wrap`."""
    windows = sliding_window_view(np.pad(example, [(0, (size - 1) * each) for each in wrap], "wrap"), (size, size))
    flat = windows.reshape(-1, size, size)
    firsts, found = _numbered(flat)
    return flat[firsts], found.reshape(windows.shape[:2])


def overlaps_of(patterns: Symbols, weights: NDArray[np.float64]) -> Overlaps:
    """`weights` is by place and pattern. A pattern cannot go where it has none."""
    may_go = weights > 0
    parts = (np.concatenate([each[:, :-1], each[:, 1:]]) for each in (patterns, patterns.mT))
    shared = np.concatenate([_numbered(each)[1] for each in parts]).reshape(4, -1).T
    members = np.argsort(-weights, axis=1, kind="stable")[:, : max(may_go.sum(axis=1).max(), 1)]
    allowed, places = np.take_along_axis(may_go, members, 1), np.arange(len(may_go))[:, None, None]

    # Edges are numbered afresh along each place, and across each border between two.
    met = np.zeros((2, len(may_go) + 1, shared.max() + 1), np.bool_)
    keys = (AXIS * met.shape[1] + places + AXIS * AFTER) * met.shape[2] + shared[members]
    met.flat[keys[allowed]] = True
    ranks = (met.cumsum(axis=2) - 1).clip(0)
    edges = 2 * (ranks.take(keys) + AXIS * (ranks[0].max() + 1)) + AFTER

    kinds = (int(edges.max()) | 1) + 1
    every, support = (
        np.bincount(each.ravel(), minlength=len(may_go) * kinds).reshape(-1, kinds)
        for each in (edges + places * kinds, (edges + places * kinds)[allowed])
    )
    owners = np.argsort(edges.reshape(len(edges), -1), axis=1) // 4
    starts = np.pad(every.cumsum(axis=1), ((0, 0), (1, 0)))
    packed = [each.astype(np.uint32, "C") for each in (edges, owners, starts)]
    return Overlaps(members.copy(), allowed.copy(), packed[0], packed[1], packed[2], support.astype(np.uint16))


def _numbered(blocks: Symbols) -> tuple[Numbers, Numbers]:
    """Where each distinct block first comes, and which of them each block is."""
    flat = np.ascontiguousarray(blocks).reshape(len(blocks), -1)
    return np.unique(flat.view(f"V{flat.shape[1]}").ravel(), return_index=True, return_inverse=True)[1:]
