"""The seam between the aids and a model: what it is asked to draw, and what it must offer."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.analysis.patterns import UNSEEN
from game.engine import tiles
from game.engine.tiles import Grid
from game.generators.contract import Progress
from game.generators.wilds.autoencoder.packing import Compression
from game.learning.layers import Floats
from game.learning.wavefront import SIDE, turned
from game.prover.perches import Flags
from game.workshop.aids.habits import Habits

MARGIN = SIDE + SIDE // 2
"""How much of the level round a region a model is shown."""
UNUSUAL = 8.0
"""In nats: about one chance in three thousand."""
JOIN = 4
"""How many slices past a hole its last window takes in, so as to meet them."""


def known_footholds(picture: Grid) -> Flags:
    return tiles.footholds(picture * (picture != UNSEEN))


class Likeness(NamedTuple):
    """A picture, of the brief's size, whose layout the drawing should have so large a share of."""

    picture: Grid
    style: Floats
    share: float


class Window(NamedTuple):
    """Part of a turned picture."""

    along: slice
    aside: slice
    kept: int
    """How many of its slices are kept. The next window draws the rest again."""


@dataclass(frozen=True, eq=False)
class Brief:
    picture: Grid
    """A region in its margin. Cells to draw, and those outside the level, are UNSEEN."""
    free: Flags
    """The cells to draw."""
    heading: int
    band: int
    """Once turned, the first line of the band, one screen broad, along which the way runs."""
    style: Floats
    lean: Floats
    """By row, column and tile, what to add to its log odds."""
    likes: tuple[Likeness, ...] = ()
    licence: float = 0
    """From 0 to 1, how far the boldest take may stray from those likenesses."""
    alone: bool = False
    """Whether to draw as if nothing lay before or after."""

    def windows(self, length: int) -> Iterator[Window]:
        """Windows of so many slices that cover the free cells in each band that can be walked, in order."""
        free = turned(self.free, self.heading)
        slices, lines = np.flatnonzero(free.any(axis=1)), np.flatnonzero(free.any(axis=0))
        if not len(slices):
            return
        first, end = int(slices[0]), int(slices[-1]) + 1
        last = max(end - length, first) if self.alone else end + JOIN - length
        near = np.s_[first - JOIN : end + JOIN]
        standing = turned(known_footholds(self.picture), self.heading)[near]
        for band in sorted(range(self.band % SIDE, free.shape[1] - SIDE, SIDE), key=lambda at: abs(at - self.band)):
            aside = slice(band, band + SIDE)
            if (
                band <= lines[-1]
                and band + SIDE > lines[0]
                and (self.alone or band == self.band or standing[:, aside].any())
            ):
                for start in [*range(first, last, length - JOIN), last]:
                    yield Window(slice(start, start + length), aside, length - JOIN * (start != last))


class Adviser(ABC):
    """A model, as the aids use it."""

    unusual = UNUSUAL
    """The surprise past which a tile is worth a remark."""
    scores_windows = False
    """Whether its surprise, summed over a window, says how unusual that is."""
    keeps: tuple[int, ...] = ()
    """The tiles in a hole that it completes round, where others would draw over them."""

    def __init__(self, styles: tuple[int, ...], habits: Habits) -> None:
        self.styles, self.habits = styles, habits

    @abstractmethod
    def draw(self, brief: Brief, takes: int, rng: np.random.Generator, progress: Progress) -> Grid:
        """So many pictures like the brief's. Free cells that are left UNSEEN get the nearest rock or air."""

    def opinion(self, picture: Grid) -> tuple[Floats, Grid]:
        """For each cell, its surprise in nats, and the tile that would be usual there."""
        return self.habits.surprise(picture), self.habits.usual(picture)

    def mended(self, picture: Grid, free: Flags) -> Grid | None:
        """With its free cells put right, if the model can do so without being told where the faults are."""
        return None

    def packed(self, picture: Grid) -> Compression | None:
        """How small the model packs it, if it can."""
        return None
