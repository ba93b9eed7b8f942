"""A Markov random field over a grid of lines and places: each symbol by its four neighbours, and two ways to sample."""

import numpy as np
from numpy.typing import NDArray

from game.learning import markov
from game.learning.markov import Numbers, Symbols

Odds = NDArray[np.float32]
Flags = NDArray[np.bool_]

FEWEST, SMOOTHING = 2, 0.01
SWAP_ROUNDS = 12


class Neighbourly:
    """How often each symbol lay among each four neighbours. It forgets the last of them where it must."""

    def __init__(self, example: Symbols, kinds: int) -> None:
        self._kinds = kinds
        none, clues = np.empty((0, 2), np.int64), np.moveaxis(self._neighbours(example), 0, -1)
        chain = markov.count(example, np.zeros(len(example), np.int64), clues, none, kinds, FEWEST)
        counts = chain.counts + SMOOTHING
        self._children, self._odds = chain.children, np.log(counts / counts.sum(axis=1)[:, None]).astype(np.float32)

    def odds(self, grid: Symbols) -> Odds:
        """By cell and symbol, the log of its chance among the neighbours that the cell has now."""
        return np.asarray(self._odds.take(self._contexts(grid), axis=0))

    def log_likelihood(self, grid: Symbols) -> float:
        """The sum of those logs for the symbols that are there."""
        return float(self._odds[self._contexts(grid), grid].sum())

    def _contexts(self, grid: Symbols) -> Numbers:
        nodes, going = np.zeros(grid.shape, np.int64), np.ones(grid.shape, np.bool_)
        for clues in self._neighbours(grid):
            deeper = self._children[nodes, clues]
            going &= deeper > 0
            np.copyto(nodes, deeper, where=going)
        return nodes

    def _neighbours(self, grid: Symbols) -> Symbols:
        """The two ends of a line meet one more symbol, the border. Before and after, things carry on as they are."""
        around = np.full((4, *grid.shape), self._kinds, np.uint8)
        around[0, :, 1:], around[1, :, :-1], around[2:] = grid[:, :-1], grid[:, 1:], grid
        around[2, 1:], around[3, :-1] = grid[:-1], grid[1:]
        return around


def drawn(odds: Odds, rng: np.random.Generator) -> Symbols:
    """A symbol for each row of log odds."""
    by_symbol = np.ascontiguousarray(np.moveaxis(odds, -1, 0))  # Sums along a short last axis are slow.
    running = np.exp(by_symbol - by_symbol.max(axis=0))
    for symbol in range(1, len(running)):
        running[symbol] += running[symbol - 1]
    return np.asarray((running[:-1] <= rng.random(odds.shape[:-1], np.float32) * running[-1]).sum(axis=0), np.uint8)


def gibbs(grid: Symbols, free: Flags, odds: Odds, rng: np.random.Generator) -> None:
    """Draw each free cell anew. No free cell's odds may depend on another."""
    grid[free] = drawn(odds[free], rng)


def swap(grid: Symbols, free: Flags, odds: Odds, rng: np.random.Generator) -> None:
    """Pair the free cells at random and swap each pair by Metropolis's rule, several times. Counts never change."""
    symbols, odds = grid[free], odds[free]
    for _ in range(SWAP_ROUNDS):
        here, there = rng.permutation(len(symbols))[: len(symbols) // 2 * 2].reshape(2, -1)
        mine, theirs = symbols[here], symbols[there]
        gain = odds[here, theirs] + odds[there, mine] - odds[here, mine] - odds[there, theirs]
        taken = gain > -rng.standard_exponential(len(gain))
        symbols[here[taken]], symbols[there[taken]] = theirs[taken], mine[taken]
    grid[free] = symbols
