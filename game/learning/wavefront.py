"""The order in which a segment's cells are decided, and which earlier cells each one sees.

A segment is turned so that its first axis runs away from its neighbour: rightward if the neighbour is on the left,
upward if it is below. Each slice starts two steps after the one before, so 256 cells take 46 steps.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Symbols = NDArray[np.uint8]

SIDE = 16
CELLS = SIDE * SIDE
ACROSS, UPWARD = HEADINGS = (0, 1)
DEPTH = 8
"""How many slices of the neighbour can be seen."""
SKEW = 2

ALONG, ASIDE = np.divmod(np.arange(CELLS), SIDE)
STEP = SKEW * ALONG + ASIDE
STEPS = int(STEP.max()) + 1
WAVES = [np.flatnonzero(step == STEP) for step in range(STEPS)]

_REACH = {1: 5, 0: 6, -1: 6, -2: 6, -3: 6, -4: 5, -5: 4, -6: 2, -7: 1, -8: 1}
OFFSETS = sorted(
    ((along, aside) for along, far in _REACH.items() for aside in range(-far, far + 1) if SKEW * along + aside < 0),
    key=lambda offset: offset[0] ** 2 + offset[1] ** 2,
)
"""The cells that one sees, nearest first."""

_BORDER = max(_REACH.values())
_CANVAS = (DEPTH + SIDE + max(_REACH), SIDE + 2 * _BORDER)
PLACE = (ALONG + DEPTH) * _CANVAS[1] + ASIDE + _BORDER
"""Where each cell lies on a canvas."""
AROUND = PLACE[:, None] + [along * _CANVAS[1] + aside for along, aside in OFFSETS]


def turned(grids: NDArray[Any], heading: int) -> NDArray[Any]:
    """A view of upright grids by slice, and then from the bottom or from the left."""
    flipped = grids[..., ::-1, :]
    return flipped if heading == UPWARD else flipped.swapaxes(-1, -2)


def upright[Cell: np.generic](slices: NDArray[Cell], heading: int) -> NDArray[Cell]:
    """One turned grid, turned back."""
    return np.ascontiguousarray(slices[::-1] if heading == UPWARD else slices.T[::-1])


UPRIGHT = [turned(np.arange(CELLS).reshape(SIDE, SIDE), heading).ravel() for heading in HEADINGS]
"""For each heading and turned cell, its number in reading order."""


def canvases(behind: Symbols, unknown: int) -> Symbols:
    """Flat canvases that hold nothing but the last slices of each neighbour."""
    canvas = np.full((len(behind), *_CANVAS), unknown, np.uint8)
    canvas[:, :DEPTH, _BORDER:-_BORDER] = behind
    return canvas.reshape(len(behind), -1)
