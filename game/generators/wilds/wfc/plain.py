"""Wave function collapse with nothing of the game's: any grid of characters, to any size, in one wave."""

import io
import unicodedata

import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput, Unmet
from game.base.seeds import checked, stream
from game.formats.level_text import DIVIDER
from game.generators.wilds.reading import read_number
from game.learning.overlaps import overlaps_of, patterns_of
from game.learning.wave import MOST_PATTERNS, Wave
from game.learning.wave_kernels import COLLAPSED, GAVE_UP
from game.learning.wavefront import ACROSS, turned

LARGEST_SIZE, LONGEST_SIDE, MOST_CHARACTERS = 8, 1000, 256
MOST_OPTIONS, NARROWEST = 12_000_000, 32
"""Patterns times the cells of the output, which sets the memory. An output counts as at least so wide."""
BACKTRACKS = 2000
BLANK = ord(" ")


def collapse(
    example: str,
    width: int,
    height: int,
    seed: int = 0,
    *,
    size: int = 3,
    periodic: bool = False,
    ground: bool = False,
    fixed: str = "",
) -> str:
    """A grid in which every `size`×`size` window is one of the example's. Both are text, a line to a row.

    A `periodic` example repeats without end. With `ground`, the windows of its bottom row are those of the output's.
    `fixed` is laid over the output from the top left, and its spaces are left free. Raises Unmet if none is found.
    """
    size = int(read_number(size, "size", 2, LARGEST_SIZE, whole=True))
    width, height = (
        int(read_number(side, name, size, LONGEST_SIDE, whole=True))
        for name, side in (("width", width), ("height", height))
    )
    rng, codes = stream(checked(seed), "collapse"), _codes(example, "example")
    codes = codes[np.logical_or.accumulate((codes != BLANK).any(axis=1))]
    if min(codes.shape) < size:
        raise BadInput(f"example: it is {codes.shape[1]}×{len(codes)}, and must be {size} or more each way")
    alphabet, symbols = np.unique(codes, return_inverse=True)
    if len(alphabet) > MOST_CHARACTERS:
        raise BadInput(f"example: it has {len(alphabet):,} different characters, past the limit of {MOST_CHARACTERS}")

    patterns, found = patterns_of(turned(symbols.astype(np.uint8), ACROSS), size, (periodic, periodic and not ground))
    if len(patterns) > (most := min(MOST_OPTIONS // (max(width, NARROWEST) * height), MOST_PATTERNS)):
        raise BadInput(f"example: it has {len(patterns):,} patterns, and the limit at {width}×{height} is {most:,}")
    weights = np.empty((height - size + 1, len(patterns)))
    weights[:] = np.bincount(found[:, int(ground) :].ravel(), minlength=len(patterns))
    if ground:
        weights[0] = np.bincount(found[:, 0], minlength=len(patterns))

    pins = turned(_pins(fixed, alphabet, width, height), ACROSS)
    wave = Wave(patterns, overlaps_of(patterns, weights), weights, width)
    if wave.possible and wave.pin(np.argwhere(pins >= 0), pins[pins >= 0].astype(np.uint8)):
        raise Unmet("the fixed characters contradict the example's patterns; fix fewer, or make the size smaller")
    wave.begin(rng)
    if (outcome := wave.collapse(BACKTRACKS)) != COLLAPSED:
        cause = f"none was found in {BACKTRACKS:,} backtracks" if outcome == GAVE_UP else "there is none"
        advice = "a smaller size" if size > 2 else "a larger example" if periodic else "periodic"
        raise Unmet(f"of {width}×{height} grids with only the example's patterns, {cause}; try {advice}")
    return "".join(row.tobytes().decode("utf-32-le") + "\n" for row in alphabet[wave.symbols().T[::-1]])


def _codes(text: str, name: str) -> NDArray[np.uint32]:
    """Short rows are filled out with spaces. The notes of a level's file are no part of its grid."""
    if not isinstance(text, str):
        raise BadInput(f"{name}: give the grid as text, a line to a row")
    text = unicodedata.normalize("NFC", text.removeprefix("\ufeff"))  # A letter and its accent are one cell.
    rows = [line.rstrip() for line in io.StringIO(text.rstrip(), newline=None)]
    rows = rows[: rows.index(DIVIDER)] if DIVIDER in rows else rows
    if max(width := max(map(len, rows), default=0), len(rows)) > LONGEST_SIDE:
        raise BadInput(f"{name}: it is {width:,}×{len(rows):,}, past the limit of {LONGEST_SIDE:,} a side")
    filled = "".join(row.ljust(width) for row in rows).encode("utf-32-le", "replace")
    return np.frombuffer(filled, "<u4").reshape(len(rows), width)


def _pins(fixed: str, alphabet: NDArray[np.uint32], width: int, height: int) -> NDArray[np.int64]:
    """By row and column of the output, its symbol, or -1."""
    codes, pins = _codes(fixed, "fixed"), np.full((height, width), -1)
    if len(codes) > height or codes.shape[1] > width:
        raise BadInput(f"fixed: it is {codes.shape[1]}×{len(codes)}, larger than the output of {width}×{height}")
    for row, column in np.argwhere((codes != BLANK) & ~np.isin(codes, alphabet))[:1].tolist():
        raise BadInput(f"fixed: line {row + 1}, column {column + 1}: {chr(codes[row, column])!r} is not in the example")
    pins[: len(codes), : codes.shape[1]] = np.where(codes == BLANK, -1, np.searchsorted(alphabet, codes))
    return pins
