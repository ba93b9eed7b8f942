"""A random field whose neighbourhoods are too wide to count, since hardly any is met twice.

So it backs off softly. Each window of the grid draws a window of the example, the likelier the less they differ, and a
cell's odds are the votes of those drawn over it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.base.compile import kernel
from game.learning.markov import Numbers, Symbols
from game.learning.random_field import Flags, Odds

BREADTH, BANDS, STRIDE = 10, 3, 2
"""The places in a window, how many windows lie across a line, and the lines from one to the next."""
FLAT, ORDINARY = 0.2, 0.7
"""Many windows are near a flat one, or near one of the commonest symbols, so those would spread over everything. These
shares of its changes, and of its distance from noise, are forgiven a window to even that out."""
MOST_FORGIVEN = 0.7
"""A quantile of the example's windows."""
ABSTAINING = 1e-3
"""The vote of a symbol that no window has."""
SPARE_LUCK = 4096


class WideField:
    def __init__(self, example: Symbols, whole: Flags, costs: Symbols, length: int) -> None:
        """`whole` says which lines begin a window of this length. `costs` is by symbol and symbol, and at most 25."""
        self._example, self._length, self._kinds = example, length, len(costs)
        self._bands = np.linspace(0, example.shape[1] - BREADTH, BANDS).astype(np.int64).tolist()
        # One more symbol, for what is not known, is like everything.
        self._misfits = np.pad(costs[:, example].transpose(2, 0, 1), ((0, 0), (0, 1), (0, 0))).copy()
        shares = np.array([np.bincount(place, minlength=len(costs)) for place in example.T]) / len(example)
        from_noise = (shares @ costs)[np.arange(example.shape[1]), example]
        changes = costs[example, np.roll(example, 1, axis=0)]
        self._forgiven = FLAT * self._by_window(changes) + ORDINARY * self._by_window(from_noise)
        self._barred = np.float32(1e4) * ~whole[: len(example) - length + 1]
        self._luck = np.random.default_rng(0).gumbel(size=len(example) + SPARE_LUCK).astype(np.float32)

    def odds(
        self, grid: Symbols, strictness: float, lenience: float, leans: Odds, kinds: Numbers, rng: np.random.Generator
    ) -> Odds:
        """By cell and symbol. `strictness` is in nats for each unit of cost, and `lenience` scales what is forgiven.

        Each line of the grid is of one of `kinds`, and `leans` is by kind and line of the example, in nats.
        """
        last = len(grid) - self._length
        firsts = np.unique(np.arange(-rng.integers(STRIDE), last + STRIDE, STRIDE).clip(0, last))
        kinds, lines = kinds[firsts + self._length // 2], np.arange(self._length)[:, None]
        apart, scores = (
            np.empty((len(grid), len(self._example)), np.uint8),
            np.empty((len(firsts), len(self._barred)), np.float32),
        )
        total, votes = np.empty(len(self._barred), np.uint16), []
        for band, forgiven in zip(self._bands, self._forgiven, strict=True):
            places = np.arange(band, band + BREADTH)
            priors = leans[:, : len(forgiven)] + (np.float32(strictness * lenience) * forgiven - self._barred)
            windows = np.column_stack([firsts, kinds, rng.integers(SPARE_LUCK, size=len(firsts))])
            _score(
                self._misfits[band : band + BREADTH],
                grid[:, places].copy(),
                windows,
                np.float32(strictness),
                priors,
                self._luck,
                apart,
                total,
                scores,
            )
            shown = self._example[scores.argmax(axis=1)[:, None, None] + lines, places]
            votes.append(((firsts[:, None, None] + lines) * grid.shape[1] + places) * self._kinds + shown)
        counts = np.bincount(np.ravel(votes), minlength=grid.size * self._kinds).astype(np.float32)
        return np.log(counts + np.float32(ABSTAINING)).reshape(*grid.shape, -1)

    def _by_window(self, cells: NDArray[np.generic]) -> Odds:
        lines = np.array([cells[:, band : band + BREADTH].sum(axis=1) for band in self._bands])
        sums = sliding_window_view(lines, self._length, axis=1).sum(axis=2)
        return np.asarray(np.minimum(sums, np.quantile(sums, MOST_FORGIVEN, axis=1, keepdims=True)), np.float32)


@kernel
def _score(
    misfits: Symbols,
    grid: Symbols,
    windows: Numbers,
    strictness: np.float32,
    priors: Odds,
    luck: Odds,
    apart: Symbols,
    total: NDArray[np.uint16],
    scores: Odds,
) -> None:
    """Each window of the grid against each of the example, with Gumbel noise, so that the best is a fair draw."""
    for line in range(len(grid)):
        apart[line] = 0
        for place in range(grid.shape[1]):
            sums, more = apart[line], misfits[place, grid[line, place]]
            for other in range(len(sums)):
                sums[other] += more[other]
    for window in range(len(windows)):
        total[:] = 0
        for line in range(apart.shape[1] - len(total) + 1):
            more = apart[windows[window, 0] + line, line:]
            for other in range(len(total)):
                total[other] += more[other]
        row, prior, noise = scores[window], priors[windows[window, 1]], luck[windows[window, 2] :]
        for other in range(len(total)):
            row[other] = prior[other] + noise[other] - strictness * np.float32(total[other])
