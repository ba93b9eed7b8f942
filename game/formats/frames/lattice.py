"""Where the tiles lie in a frame: how large they are, and how far they have scrolled."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from game.engine.tiles import Grid
from game.formats.frames.sheet import SIDE, Pixels, Sheet, cut

FINE = 2 * SIDE
"""The scroll is found to one part in so many of a tile."""
FEWEST_TILES, MOST_TILES = 6, 80
"""Along a frame's shorter side, and its longer."""
COARSE, NUDGE = np.arange(0, FINE, 2), 2
PROBES = 160
HARMONICS, LIKELY_SIZES, SPECTRUM = 4, 4, 1 << 17
FAINTEST = 1.0
"""A frame with less gain than this shows no tiles: a title, a menu or a fade."""


class Sight(NamedTuple):
    """What one frame shows."""

    grid: Grid
    corner: NDArray[np.float64]
    """Of the first whole cell, in tiles down and across the frame."""


class Scroll(NamedTuple):
    top: int
    left: int
    rise: tuple[float, float]
    """How far its gain stands above that of other offsets, down and across."""


class Probes:
    """A frame's cells of most contrast, on which offsets are tried."""

    def __init__(self, pixels: Pixels, sheet: Sheet) -> None:
        inner = pixels[SIDE:-FINE:2, SIDE:-FINE:2]
        contrast = cut(inner).var(axis=1).sum(axis=1)
        self._rows, self._columns = np.divmod(np.argsort(contrast)[-PROBES:], inner.shape[1] // SIDE)
        # Offsets do not wrap round, since a tile further on the probes would be other cells, with other gains.
        padded = np.pad(pixels, ((NUDGE, 0), (NUDGE, 0), (0, 0)), "edge")
        self._windows = sliding_window_view(padded, (FINE, FINE), (0, 1))[..., ::2, ::2].transpose(0, 1, 3, 4, 2)
        self._sheet = sheet

    def gains(self, tops: NDArray[np.int64], lefts: NDArray[np.int64]) -> Pixels:
        """How much of them the sheet explains, by offset down and across."""
        cells = self._windows[
            FINE * self._rows + NUDGE + tops[:, None, None], FINE * self._columns + NUDGE + lefts[:, None]
        ]
        return self._sheet.gains(cells.reshape(-1, SIDE * SIDE, 3)).reshape(cells.shape[:3]).sum(axis=2)

    def scroll(self) -> Scroll:
        """Floors give the height away wherever they lie across, so that is found first, and then refined."""
        downs = self.gains(COARSE, COARSE[::4]).max(axis=1)
        gains = self.gains(tops := COARSE[np.argsort(downs)[-2:]], COARSE)
        down, across = np.unravel_index(gains.argmax(), gains.shape)
        rise = float(gains.max() - np.median(downs)), float(gains.max() - np.median(gains[down]))
        tops, lefts = (each + np.arange(-NUDGE, NUDGE + 1) for each in (tops[down], COARSE[across]))
        top = tops[self.gains(tops, COARSE[[across]]).argmax()]
        return Scroll(int(top) % FINE, int(lefts[self.gains(np.array([top]), lefts).argmax()]) % FINE, rise)


def sight_of(frame: Image.Image, size: float, sheet: Sheet) -> Sight | None:
    top, left, rise = Probes(pixels := _softened(frame, size), sheet).scroll()
    if max(rise) < FAINTEST:
        return None
    seen = pixels[top::2, left::2]
    return Sight(sheet.read(cut(seen)).reshape(len(seen) // SIDE, -1), np.array([top, left]) / FINE)


def tile_size(frames: Sequence[Image.Image], sheet: Sheet) -> float:
    """In pixels. The rhythm of the frames' edges suggests a few sizes, and the sheet chooses among them."""

    def sharpness(frame: Image.Image, size: float) -> float:
        """Level ground fits at any size, but only at the right one does an offset stand out both ways."""
        return min(Probes(_softened(frame, size), sheet).scroll().rise)

    def ranked(sizes: list[float], by: Sequence[Image.Image]) -> list[float]:
        return sorted(sizes, key=lambda size: -sum(sharpness(frame, size) for frame in by or frames))

    return ranked(ranked(_likely_sizes(frames), frames[2::4])[:3], frames[1::2])[0]


def _likely_sizes(frames: Sequence[Image.Image]) -> list[float]:
    power = np.zeros(SPECTRUM // 2 + 1)
    for frame, axis in itertools.product(frames, (0, 1)):
        edges = np.abs(np.diff(np.asarray(frame, np.int16), axis=axis)).sum(axis=(1 - axis, 2))
        power += np.abs(np.fft.rfft(np.diff(edges) / (edges.std() + 1), SPECTRUM)) ** 2
    least, most = max(SIDE, max(frames[0].size) / MOST_TILES), min(frames[0].size) / FEWEST_TILES
    sizes = np.geomspace(0.99 * least, max(most, least), 6000)
    rhythm = power[np.rint(SPECTRUM / sizes[:, None] * np.arange(1, HARMONICS + 1)).astype(int).clip(0, len(power) - 1)]
    strength, found = np.sqrt(rhythm).sum(axis=1), []
    for _ in range(LIKELY_SIZES):
        found.append(size := float(sizes[strength.argmax()]))
        strength[abs(sizes / size - 1) < 0.03] = 0
    # Bricks beat faster than the tiles that they are drawn on.
    multiples = {round(size * times, 1): size * times for times in (4, 3, 2, 1) for size in found[::-1]}
    return [size for size in multiples.values() if size <= sizes[-1]]


def _softened(frame: Image.Image, size: float) -> Pixels:
    """At FINE pixels to a tile, each the mean of four: so every second one, from anywhere, makes SIDE to a tile."""
    width, height = (int(side * FINE / size) for side in frame.size)
    box = 0, 0, min(width * size / FINE, frame.width), min(height * size / FINE, frame.height)
    way = Image.Resampling.BILINEAR
    pixels = np.asarray(frame.resize((width, height), way, box), np.float32)
    pixels = np.pad(pixels, ((0, 1), (0, 1), (0, 0)), "edge")
    pixels = pixels[:-1] + pixels[1:]
    return (pixels[:, :-1] + pixels[:, 1:]) / 4
