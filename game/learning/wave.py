"""Gumin's overlapping wave function collapse, with fixed symbols and backtracking, on a grid of lines and places."""

import numpy as np
from numpy.typing import NDArray

from game.learning import wave_kernels as kernels
from game.learning.overlaps import Numbers, Overlaps, Symbols
from game.learning.wave_kernels import BACKTRACKS, DEPTH, IMPOSSIBLE, LIVING, STALE, TRAIL, Floats, State

MOST_PATTERNS = (1 << 16) - 1
GRAIN = 1 << 30
"""The heaviest pattern's weight."""
TIES = 1e-6
"""The noise that decides between cells of equal entropy."""


class Wave:
    """A cell for each window of the output, holding the patterns that could still go there."""

    def __init__(self, patterns: Symbols, overlaps: Overlaps, weights: Floats, lines: int) -> None:
        """`weights` is by place of window and pattern, and positive wherever the overlaps allow one."""
        self._patterns, self._members = patterns, overlaps.members
        self._shape = lines - self._patterns.shape[1] + 1, len(weights)
        self._state = state = _superposed(overlaps, weights, self._shape[0])
        self._luck = self._ties = np.zeros(len(state.sums))
        self.possible = bool(state.sums[:, LIVING].all()) and self._banish(*_unsupported(state))
        """False if the patterns plainly cannot fill the output."""
        self._mark = int(state.tally[TRAIL])

    @property
    def backtracks(self) -> int:
        return int(self._state.tally[BACKTRACKS])

    def pin(self, cells: Numbers, symbols: Symbols) -> int:
        """Fix the symbols at these lines and places, in order. Returns how many were dropped as contradictions."""
        state, windows, dropped = self._state, np.minimum(cells, np.array(self._shape) - 1), 0
        numbers = windows @ (self._shape[1], 1)
        self._mark, state.tally[DEPTH] = int(state.tally[TRAIL]), 0  # What has been observed now stands.
        for cell, (line, place), symbol in zip(numbers.tolist(), (cells - windows).tolist(), symbols, strict=True):
            shown = self._patterns[:, line, place].take(self._members[cell % self._shape[1]])
            (unfit,) = np.nonzero(state.alive[cell] & (shown != symbol))
            if len(unfit) == state.sums[cell, LIVING] or (len(unfit) and not self._banish(cell, unfit)):
                kernels.take_back(state, self._mark)
                dropped += 1
            self._mark = int(state.tally[TRAIL])
        return dropped

    def begin(self, rng: np.random.Generator) -> None:
        """Go back to how it was when pinned, with new luck."""
        state = self._state
        kernels.take_back(state, self._mark)
        state.entropies[:], state.least[:], state.tally[DEPTH:] = STALE, STALE, 0
        self._luck, self._ties = rng.random(4 * len(self._ties) + 999), TIES * rng.random(len(self._ties))

    def collapse(self, backtracks: int, observations: int = 1 << 62) -> int:
        """Returns PAUSED, COLLAPSED, IMPOSSIBLE or, past so many backtracks, GAVE_UP."""
        if not self.possible:
            return IMPOSSIBLE
        return kernels.collapse(self._state, self._luck, self._ties, observations, backtracks)

    def symbols(self) -> Symbols:
        """The output, once it has collapsed; until then, from the commonest pattern that each cell could have."""
        lines, places = (np.arange(side + self._patterns.shape[1] - 1) for side in self._shape)
        window = np.minimum(lines, self._shape[0] - 1)[:, None], np.minimum(places, self._shape[1] - 1)
        chosen = self._members[window[1], self._state.alive[:-1].argmax(axis=1).reshape(self._shape)[window]]
        return np.asarray(self._patterns[chosen, lines[:, None] - window[0], places - window[1]])

    def options(self) -> Numbers:
        """For each symbol of the output, the fewest patterns that are left to a window over it."""
        size, counts = self._patterns.shape[1], self._state.sums[:, LIVING].reshape(self._shape)
        fewest = np.full(np.add(self._shape, size - 1), MOST_PATTERNS)
        for line, place in np.ndindex(size, size):
            part = fewest[line : line + self._shape[0], place : place + self._shape[1]]
            np.minimum(part, counts, out=part)
        return fewest

    def _banish(self, cells: Numbers | int, patterns: Numbers) -> bool:
        bans = self._state.trail[self._state.tally[TRAIL] :][: len(patterns)]
        bans[:, 0], bans[:, 1] = cells, patterns
        return kernels.banish(self._state, len(patterns))


def _superposed(overlaps: Overlaps, weights: Floats, lines: int) -> State:
    places, cells, allowed = len(weights), lines * len(weights), overlaps.allowed
    whole = np.ceil(np.take_along_axis(weights, overlaps.members, 1) * (GRAIN / weights.max())) * allowed
    both = np.dstack([whole, whole * np.log(whole.clip(1))]).astype(np.int64)
    sums = np.tile(np.column_stack([both.sum(axis=1), allowed.sum(axis=1), range(places)]), (lines, 1))
    numbers = np.pad(np.arange(cells, dtype=np.uint32).reshape(lines, places), 1, constant_values=cells)
    beside = np.dstack([numbers[:-2, 1:-1], numbers[2:, 1:-1], numbers[1:-1, :-2], numbers[1:-1, 2:]])

    def on_every_line[Kind: np.generic](by_place: NDArray[Kind]) -> NDArray[Kind]:
        by_cell = np.empty((cells + 1, by_place.shape[1]), by_place.dtype)
        by_cell[:-1].reshape(lines, places, -1)[:], by_cell[-1] = by_place, 0
        return by_cell

    return State(
        overlaps,
        both,
        beside.reshape(cells, 4),
        on_every_line(allowed),
        on_every_line(overlaps.support),
        np.column_stack([sums, np.arange(cells) // places]),
        np.full(cells, STALE),
        np.full(lines, STALE),
        np.empty((int(allowed.sum()) * lines + 1, 2), np.uint32),
        np.empty((cells, 3), np.int64),
        np.empty(allowed.shape[1] + 1, np.uint32),
        np.zeros(BACKTRACKS + 1, np.int64),
    )


def _unsupported(state: State) -> tuple[Numbers, Numbers]:
    """The cells and patterns that no neighbour could ever agree with. Every line starts alike, so one is looked at."""
    overlaps, places = state.overlaps, np.arange(len(state.weights))[:, None, None]
    there = places + np.array([0, 0, -1, 1])
    lacking = (overlaps.support[there % len(places), overlaps.edges ^ 1] == 0) & (there % len(places) == there)
    doomed = np.tile(lacking[..., 2] | lacking[..., 3], (len(state.least), 1, 1))
    doomed[1:] |= lacking[..., 0]
    doomed[:-1] |= lacking[..., 1]
    cells, members = np.divmod(np.flatnonzero(doomed & overlaps.allowed), doomed.shape[2])
    return cells, members
