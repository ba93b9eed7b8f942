"""A corpus cut into every 16×16 window that it has, each with a margin of what lies around it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.generators.corpus import AIR, Corpus, Example
from game.learning.vae import BARRED, FREE, WANTED, Labels
from game.learning.wavefront import DEPTH, SIDE, Symbols, turned

FRAME = SIDE + 2 * DEPTH
WINDOW = slice(DEPTH, DEPTH + SIDE)
"""Where the window lies in its frame, along either axis."""
LOW_CEILING = 4
"""A corridor that is up to this much lower than a window gets air above it."""


def frames_of(corpus: Corpus) -> tuple[Symbols, NDArray[np.intp]]:
    """Every window at stride 1 in its margin, and the style of each. Raises BadInput if there is none."""
    cut = [_frames(example, len(corpus.letters)) for example in corpus.examples]
    styles = np.repeat([example.style for example in corpus.examples], [len(frames) for frames in cut])
    if not len(styles):
        raise BadInput(f"no level has {SIDE} columns side by side outside its void, so there is no segment to learn")
    return np.concatenate(cut), styles


def _frames(example: Example, unknown: int) -> Symbols:
    grid = np.where(example.inside, example.symbols, np.uint8(unknown))
    grid = np.pad(grid, ((DEPTH + LOW_CEILING, DEPTH), (DEPTH, DEPTH)), constant_values=unknown)
    known = grid != unknown
    height = np.zeros(grid.shape, np.int64)
    for row in reversed(range(len(grid) - 1)):
        falls_short = (height[row + 1] >= SIDE - LOW_CEILING) & (height[row + 1] < SIDE)
        height[row] = (height[row + 1] + 1) * (known[row] | falls_short)
    grid[(height > 0) & ~known] = AIR
    whole = sliding_window_view(height >= SIDE, (FRAME, FRAME))[:, :, DEPTH, WINDOW].all(axis=2)
    return sliding_window_view(grid, (FRAME, FRAME))[whole]


def windows(frames: Symbols) -> Symbols:
    return np.ascontiguousarray(frames[..., WINDOW, WINDOW])


def behind(frames: Symbols, heading: int) -> Symbols:
    """The margin to the left or below, turned."""
    return turned(frames, heading)[..., :DEPTH, WINDOW]


def sides(frames: Symbols, unknown: int) -> Labels:
    """In the order of SIDES. An edge that the level passes only in part is left free."""
    before, after = DEPTH - 1, DEPTH + SIDE
    edges = [frames[:, WINDOW, before], frames[:, WINDOW, after], frames[:, before, WINDOW], frames[:, after, WINDOW]]
    known = np.stack(edges, axis=1) != unknown
    return np.select([known.all(axis=2), known.any(axis=2)], [WANTED, FREE], BARRED).astype(np.int8)
