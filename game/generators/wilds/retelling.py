"""More strips than the examples have, spliced where their paths stand on like ground. A few dozen would be recited."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.steps import AFOOT
from game.generators.wilds.variations import UNCUT
from game.prover.perches import Flags, Numbers

LOOSENESS = 3, 6
"""By heading, in how many cells the floors of two slices may differ for one to pass as the other."""
DRIFT = 0.3
"""How far a splice may move toward the start or the end, as a share of the strip."""
MINGLING = 0.1
"""The share of the retellings that may pass from one style to another."""
LONGEST = 400
"""In slices. A retelling that wanders on is cut short."""


class Strip(NamedTuple):
    style: int
    symbols: Grid
    """By slice and cell, as are the others."""
    marks: Grid
    gathered: Grid


class Reteller:
    """For all the strips of one heading. A retelling is a list of their slices, numbered end to end."""

    def __init__(self, strips: Sequence[Strip], upward: bool, plays_as: Grid) -> None:
        lengths = np.array([len(strip.symbols) for strip in strips])
        self.symbols = np.concatenate([strip.symbols for strip in strips])
        self.marks = np.concatenate([strip.marks for strip in strips])
        self.styles = np.repeat([strip.style for strip in strips], lengths)
        self.trodden = np.repeat([strip.marks.any() for strip in strips], lengths)
        self._firsts, self._ends = lengths.cumsum() - lengths, np.repeat(lengths.cumsum(), lengths)
        self._depths = np.concatenate([np.arange(length) / length for length in lengths])
        gathered = np.concatenate([strip.gathered.sum(axis=1) for strip in strips])
        self._appeal = 1.0 + np.convolve(gathered, np.ones(SCREEN // 2))[SCREEN // 2 - 1 :] ** 2

        drawn, self._loose = plays_as.take(self.symbols), LOOSENESS[upward]
        floors = tiles.FLOOR.take(drawn)
        # With no path to go by, any floor with room above it may be the one that is stood on.
        afoot = np.where(self.trodden[:, None], self.marks == AFOOT, ~floors)
        self._floors, self._paths = _bits(floors), _bits((self.marks > 0) | ~self.trodden[:, None])
        self._onward = np.roll(self._paths | self._paths << 1 | self._paths >> 1, -1)
        self._footing = self._floors & (np.roll(_bits(afoot), -1) if upward else _bits(afoot) >> 1)
        whole = ~tiles.among(drawn, *UNCUT[upward]).any(axis=1)
        self._is_seam = (self._footing > 0) & whole & np.roll(whole, -1) & (np.arange(len(drawn)) + 1 < self._ends)
        if not upward:
            # A row or an arc of pollen stays in one piece.
            pollen = (drawn == tiles.POLLEN).any(axis=1)
            self._is_seam &= ~((pollen | np.roll(pollen, 1)) & (np.roll(pollen, -1) | np.roll(pollen, -2)))
        self._seams = np.flatnonzero(self._is_seam)
        self._fits: dict[tuple[int, bool], tuple[Numbers, NDArray[np.float64]]] = {}
        alike = (drawn == np.roll(drawn, 1, axis=0)) & (self.marks == np.roll(self.marks, 1, axis=0))
        self._repeats = alike.all(axis=1) & whole
        self._stretches = self._repeats & self._is_seam & (not upward)

    def retell(self, splicing: float, rng: np.random.Generator) -> Numbers:
        """`splicing` is the chance, at each slice that allows it, of going on as some other strip does."""
        at, mingles, told = int(rng.choice(self._firsts)), bool(rng.random() < MINGLING), list[int]()
        if not splicing:
            return np.arange(at, self._ends[at])
        for splice, stretch, pick in rng.random((LONGEST, 3)).tolist():
            # Level ground may lengthen or shorten. A gap may only narrow.
            told += [at] * (2 if self._stretches[at] and stretch > 0.85 else not (self._repeats[at] and stretch < 0.1))
            if self._is_seam[at] and splice < splicing:
                others, appeal = self._fitting(at, mingles)
                at = int(others[appeal.searchsorted(pick * appeal[-1])])
            if (at := at + 1) == self._ends[at - 1]:
                break
        return np.array(told, np.int64)

    def _fitting(self, at: int, mingles: bool) -> tuple[Numbers, NDArray[np.float64]]:
        """The slices that this one can stand in for, itself among them, and the running sum of their appeal."""
        if (at, mingles) not in self._fits:
            seams = self._seams
            seams = seams[(self._onward[seams] & self._paths[at] > 0) & (self._footing[seams] & self._footing[at] > 0)]
            fits = np.bitwise_count(self._floors[seams] ^ self._floors[at]) <= self._loose
            fits &= (self._footing[seams] & ~self._floors[at] == 0) & (self.trodden[seams] == self.trodden[at])
            fits &= abs(self._depths[seams] - self._depths[at]) < DRIFT
            fits &= mingles | (self.styles[seams] == self.styles[at])
            others = np.union1d(seams[fits], [at])
            self._fits[at, mingles] = others, self._appeal[others].cumsum()
        return self._fits[at, mingles]


def _bits(cells: Flags) -> Numbers:
    return np.asarray(cells @ (1 << np.arange(SCREEN)))
