"""The compiled steps of wave function collapse: observe, propagate and take back."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper, kernel
from game.learning.overlaps import Indices, Numbers, Overlaps

Floats = NDArray[np.float64]

TRAIL, DEPTH, DEEPEST, STUCK, DRAWS, BACKTRACKS = range(6)
"""The places in `State.tally`."""
TOTAL, LOGS, LIVING, PLACE, LINE = range(5)
"""The places in a cell's `State.sums`."""
PAUSED, COLLAPSED, IMPOSSIBLE, GAVE_UP = range(4)
PATIENCE = 12
"""After so many contradictions with no headway, the cause lies further back than the last few choices."""
STALE = -1.0
ONE = np.uint64(1)
"""Indices are kept unsigned, which spares a test for negative ones at every use."""


class State(NamedTuple):
    """Cells are numbered in reading order, and patterns as the members of their place."""

    overlaps: Overlaps
    weights: Numbers
    """By place and pattern: its weight there, and that times its logarithm. Whole numbers never drift."""
    beside: Indices
    """By cell and side. Past the border is one more cell, which has nothing alive."""
    alive: NDArray[np.bool_]
    """By cell and pattern."""
    support: NDArray[np.uint16]
    """By cell and edge, how many living patterns have it."""
    sums: Numbers
    """By cell: the sums of its living patterns' two weights, their number, and its place and line."""
    entropies: Floats
    """By cell. It is infinite once the cell is decided."""
    least: Floats
    """By line, the least of those."""
    trail: Indices
    """The cell and the pattern of every ban. Its end is also the queue of bans to propagate."""
    choices: Numbers
    """The trail's length, the cell and the pattern, for each observation that stands."""
    lapsed: Indices
    """Scratch, for the edges that a neighbour loses."""
    tally: Numbers


@kernel
def banish(state: State, count: int) -> bool:
    """Ban the patterns that are written just past the trail's end, and then all that lose their support.

    False if that leaves some cell with nothing.
    """
    edges, owners, starts = state.overlaps.edges, state.overlaps.owners, state.overlaps.starts
    trail, support, at = state.trail, state.support, np.uint64(state.tally[TRAIL])
    end = at + np.uint64(count)
    sound = _count(state, at, end, -1)
    while sound and at < end:
        # Bans come in runs on one cell. A run is taken a side at a time, and what it costs that neighbour is listed
        # without a branch, since the processor could not guess them.
        cell, run = trail[at, 0], at + ONE
        while run < end and trail[run, 0] == cell:
            run += ONE
        mine, my_edges = support[cell], edges[np.uint64(state.sums[cell, PLACE])]
        for side in range(4):
            other, lapsed = state.beside[cell, side], np.uint64(0)
            theirs = support[other]
            for entry in range(at, run):
                edge = my_edges[trail[entry, 1], side]
                state.lapsed[lapsed] = facing = np.uint32(edge ^ 1)
                lapsed += np.uint64((mine[edge] == 0) & (theirs[facing] != 0))
            if not lapsed:
                continue
            there, alive, first = np.uint64(state.sums[other, PLACE]), state.alive[other], end
            for facing in state.lapsed[:lapsed]:
                for owner in range(starts[there, facing], starts[there, facing + ONE]):
                    lost = owners[there, owner]
                    trail[end, 0], trail[end, 1] = other, lost
                    end += np.uint64(alive[lost])
                    alive[lost] = False
            sound &= _count(state, first, end, -1)
        at = run
    state.tally[TRAIL] = end
    return sound


@kernel
def take_back(state: State, mark: int) -> None:
    """Undo every ban since the trail was this long."""
    _count(state, np.uint64(mark), np.uint64(state.tally[TRAIL]), 1)
    state.tally[TRAIL] = mark


@kernel
def collapse(state: State, luck: Floats, ties: Floats, observations: int, backtracks: int) -> int:
    """Make up to so many observations, or go on until the wave has had so many backtracks in all."""
    tally = state.tally
    for _ in range(observations):
        cell = _least_unsure(state, ties)
        if cell < 0:
            return COLLAPSED
        bans = _observe(state, cell, luck[tally[DRAWS] % len(luck)])
        tally[DRAWS] += 1
        while not banish(state, bans):
            if not tally[DEPTH]:
                return IMPOSSIBLE
            if tally[BACKTRACKS] >= backtracks:
                return GAVE_UP
            tally[BACKTRACKS] += 1
            tally[STUCK] += 1
            leap = 0 if tally[STUCK] % PATIENCE else 2 << min(tally[STUCK] // PATIENCE, 30)
            tally[DEPTH] = max(tally[DEPTH] - 1 - leap, 0)
            if leap and not tally[DEPTH]:  # It begins afresh, and so does its patience.
                tally[DEEPEST] = tally[STUCK] = 0
            choice = state.choices[tally[DEPTH]]
            take_back(state, choice[0])
            # The last choice has been refuted, and is banned. One that a leap lands on has not.
            state.trail[choice[0], 0], state.trail[choice[0], 1], bans = choice[1], choice[2], int(not leap)
        if tally[DEPTH] > tally[DEEPEST]:
            tally[DEEPEST], tally[STUCK] = tally[DEPTH], 0
    return PAUSED


@helper
def _count(state: State, at: np.uint64, end: np.uint64, change: int) -> bool:
    """Take the patterns in a part of the trail out of their cells, or put them back. False if one is left bare."""
    sound = True
    while at < end:
        cell, first, total, logs = state.trail[at, 0], at, 0, 0
        sums, alive, support = state.sums[cell], state.alive[cell], state.support[cell]
        edges, weights = state.overlaps.edges[np.uint64(sums[PLACE])], state.weights[np.uint64(sums[PLACE])]
        while at < end and state.trail[at, 0] == cell:
            pattern, at = state.trail[at, 1], at + ONE
            alive[pattern], total, logs = change > 0, total + weights[pattern, 0], logs + weights[pattern, 1]
            for side in range(4):
                support[edges[pattern, side]] += change
        sums[TOTAL] += change * total
        sums[LOGS] += change * logs
        sums[LIVING] += change * np.int64(at - first)
        state.entropies[cell] = state.least[np.uint64(sums[LINE])] = STALE
        sound &= sums[LIVING] > 0
    return sound


@helper
def _least_unsure(state: State, ties: Floats) -> int:
    """The undecided cell of the lowest entropy, or -1."""
    places, best, least = len(state.weights), 0, math.inf
    for line in range(len(state.least)):
        if state.least[line] == STALE:
            state.least[line] = math.inf
            for cell in range(line * places, (line + 1) * places):
                if state.entropies[cell] == STALE:
                    total, logs, count = state.sums[cell, TOTAL], state.sums[cell, LOGS], state.sums[cell, LIVING]
                    entropy = max(math.log(total) - logs / total, 0.0) if count > 1 else math.inf
                    state.entropies[cell] = entropy + ties[cell]
                state.least[line] = min(state.least[line], state.entropies[cell])
        if state.least[line] < least:
            best, least = line * places, state.least[line]
    while state.entropies[best] != least:
        best += 1
    return best if least < math.inf else -1


@helper
def _observe(state: State, cell: int, luck: float) -> int:
    """Choose a pattern by its weight, and write the others past the trail's end. Returns how many they are."""
    weights, first = state.weights[state.sums[cell, PLACE]], state.tally[TRAIL]
    left, end, choice = int(luck * state.sums[cell, TOTAL]), first, state.choices[state.tally[DEPTH]]
    for pattern in range(len(weights)):
        if state.alive[cell, pattern]:
            if 0 <= left < weights[pattern, 0]:
                choice[0], choice[1], choice[2] = first, cell, pattern
            else:
                state.trail[end, 0], state.trail[end, 1] = cell, pattern
                end += 1
            left -= weights[pattern, 0]
    state.tally[DEPTH] += 1
    return int(end - first)
