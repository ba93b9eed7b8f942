"""Edits that change a window's element labels, so that the model meets label sets that no designer used."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.generators.corpus import AIR
from game.generators.wilds.labels import Vocabulary
from game.learning.wavefront import SIDE, Symbols

CUTTINGS = 60
"""How many are kept of each element."""
LARGEST = 20


class Cutting(NamedTuple):
    """One connected piece of an element."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    """Counted from its own left edge."""
    symbols: Symbols
    footed: NDArray[np.bool_]
    """Which of its cells stood on a floor."""


class Grafts:
    """For the windows of one style."""

    def __init__(self, windows: Symbols, words: Vocabulary, rng: np.random.Generator) -> None:
        self._words, self._floor = words, words.floor
        self._spellings = [words.spelling(element) for element in range(len(words.elements))]
        shown = words.detect(windows)
        self._cuttings = {
            element: cuttings
            for element in range(len(words.elements))
            if len(donors := np.flatnonzero(shown[:, element]))
            if (cuttings := [c for n in rng.choice(donors, CUTTINGS) if (c := self._cut(windows[n], element, rng))])
        }

    def edited(self, window: Symbols, rng: np.random.Generator) -> Symbols:
        """A few elements that it has are erased, and a few that it lacks are planted where they can stand."""
        window = window.copy()
        flipped = [element for element in self._cuttings if rng.random() < min(0.5, 3 / len(self._cuttings))]
        missing = [element for element in flipped if not self._spellings[element][window].any()]
        for element in flipped:
            window[self._spellings[element][window]] = AIR
        for element in missing:
            self._plant(window, self._cuttings[element][rng.integers(len(self._cuttings[element]))], rng)
        return window

    def _cut(self, window: Symbols, element: int, rng: np.random.Generator) -> Cutting | None:
        spelling = self._spellings[element]
        left = {(row, column) for row, column in np.argwhere(spelling[window]).tolist()}
        piece = [sorted(left)[rng.integers(len(left))]]
        left.remove(piece[0])
        for row, column in piece:
            touching = left & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            left -= touching
            piece += sorted(touching)
        rows, columns = np.array(piece).T
        halved = len(self._words.elements[element].block) > 1 and (columns.min() == 0 or columns.max() == SIDE - 1)
        if len(piece) > LARGEST or halved:
            return None
        under = window[(rows + 1).clip(max=SIDE - 1), columns]
        return Cutting(rows, columns - columns.min(), window[rows, columns], self._floor[under] & ~spelling[under])

    def _plant(self, window: Symbols, cutting: Cutting, rng: np.random.Generator) -> None:
        drops = np.arange(-cutting.rows.min(), SIDE - cutting.rows.max())
        rows = (drops[:, None] + cutting.rows)[:, None]
        columns = (np.arange(SIDE - cutting.columns.max())[:, None] + cutting.columns)[None]
        under = window[(rows + 1).clip(max=SIDE - 1), columns]
        fits = ((window[rows, columns] == AIR) & (self._floor[under] == cutting.footed)).all(axis=2)
        if fits.any():
            merit = np.where(fits, rng.gumbel(size=fits.shape) - np.abs(drops)[:, None], -np.inf)
            drop, shift = divmod(int(merit.argmax()), merit.shape[1])
            window[rows[drop, 0], columns[0, shift]] = cutting.symbols
