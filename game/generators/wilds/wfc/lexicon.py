"""The patterns of a style's strips, and how often each lies at each place in a slice."""

import functools

import numpy as np

from game.engine import tiles
from game.engine.tiles import Grid
from game.generators.wilds.strips import Floats, Strips
from game.learning.overlaps import overlaps_of, patterns_of
from game.learning.wave import Wave

FAINTEST = 0.08
"""A window's count fades as the peril around it departs from that wanted, but no further."""
SEAM = 1e-3
"""The count of a window that spans two strips. They are read as one ring, so that a wave of any length can collapse."""
STRAY = 0.2
"""What a pattern's count is worth at a place near its own."""
CALMING, LURE = 0.04, 0.8
"""What a notch of calm adds to the power, and what a unit of peril adds to the worth of a pattern with a creature. The
surest cells are decided first, and what is rare is mostly ruled out before its turn comes."""
BACKTRACKS = 60
"""For one window. One that needs more is better begun again."""


class Lexicon:
    def __init__(self, strips: Strips, size: int, roaming: int) -> None:
        self.strips, self.size, self._roaming = strips, size, roaming
        self._patterns, found = patterns_of(strips.slices, size, (True, False))
        self._shape = found.shape[1], len(self._patterns)
        self._found = (found + np.arange(self._shape[0]) * self._shape[1]).ravel()
        self._inhabited = tiles.among(strips.plays_as.take(self._patterns), *tiles.CREATURES).any(axis=(1, 2))
        self._whole = np.roll(strips.places, 1 - size) >= size - 1
        self._overlaps = overlaps_of(self._patterns, self._weights(None))

    def wave(self, slices: int, peril: float | None = None, calm: int = 0) -> Wave:
        """`calm` raises the counts to a power. Many small choices each stray a little, and together make clutter."""
        weights = self._weights(peril) ** (1 + calm * CALMING) * (1 + LURE * (peril or 0)) ** self._inhabited
        return Wave(self._patterns, self._overlaps, weights, slices)

    def opening(self, rng: np.random.Generator) -> Grid:
        """The first slices of one of the strips."""
        first = rng.choice(np.flatnonzero(self.strips.places == 0))
        return self.strips.slices.take(first + np.arange(self.size - 1), axis=0, mode="wrap")

    def _weights(self, peril: float | None) -> Floats:
        """The ground constraint: the two outer places, which are ground and sky or a climb's walls, keep their own."""
        counts = np.where(self._whole, 1, SEAM)
        if peril is not None:
            counts *= np.maximum(np.exp(-abs(np.roll(self.strips.perils_ahead, 7) - peril)), FAINTEST)
        weights = np.bincount(self._found, counts.repeat(self._shape[0]), np.prod(self._shape)).reshape(self._shape)
        if self._roaming:
            inner = np.arange(self._shape[0] - 2)
            near = abs(inner - inner[:, None]) <= self._roaming
            weights[1:-1] = (near if near.all() else np.maximum(STRAY * near, np.eye(len(near)))) @ weights[1:-1]
        return weights


lexicon_of = functools.lru_cache(maxsize=8)(Lexicon)
