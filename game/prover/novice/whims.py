"""A newcomer's guesses and fancies: which lever to try, and which pollen to bother with."""

from collections import Counter

import numpy as np

from game.engine import tiles
from game.engine.level import Cell
from game.prover.forgiving import GENTLE_RISE
from game.prover.paths import NEVER, Graph
from game.prover.perches import Flags, Numbers
from game.prover.survey import Survey

HOP_COST = 15
"""The bother, in ticks, of each row that pollen hangs above the ground."""


class Guesses:
    """It remembers how the levers have stood, and knows nothing of the cave that a pull would grow."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._seen, self._tried = rng, set[int](), Counter[tuple[int, int]]()

    def pick(self, state: int, walks: list[int]) -> int | None:
        """Given the ticks to each lever: one least tried from here, leading somewhere new, the nearer the likelier."""
        self._seen.add(state)
        choices = [
            (self._tried[state, lever], state ^ 1 << lever in self._seen, walk * self._rng.lognormal(0, 0.7), lever)
            for lever, walk in enumerate(walks)
            if walk < NEVER
        ]
        if not choices:
            return None
        lever = min(choices)[-1]
        self._tried[state, lever] += 1
        return lever


class Cravings:
    """Each grain or pod is worth a detour of its own, drawn by chance, and is gone for only once."""

    def __init__(self, survey: Survey, lively: Flags, detour: int, rng: np.random.Generator) -> None:
        self._survey, self._lively = survey, lively
        self._cells = survey.level.cells(tiles.POLLEN, tiles.POD)
        self._worth = rng.exponential(detour, len(self._cells))
        self._perches: dict[int, tuple[Numbers, Numbers]] = {}

    def next(self, moves: Graph, here: int, to_go: Numbers) -> tuple[int, Cell] | None:
        """The nearest that is worth leaving the way for: the node beneath it, and its cell."""
        state = here // self._survey.spots
        if state not in self._perches:
            self._perches[state] = self._beneath(state)
        nodes, bother = self._perches[state]
        ahead = moves.costs_from([here])[nodes]
        handy = np.flatnonzero((ahead + to_go[nodes] - to_go[here] + bother < self._worth) & (ahead < NEVER))
        if not len(handy):
            return None
        nearest = handy[ahead[handy].argmin()]
        self._worth[nearest] = 0
        return int(nodes[nearest]), self._cells[nearest]

    def _beneath(self, state: int) -> tuple[Numbers, Numbers]:
        """For each, the firm and quiet ground from which a jump would touch it, and the bother, which may be NEVER."""
        survey, grid = self._survey, self._survey.terrains[state].grid
        nodes, bother = np.zeros(len(self._cells), np.int64), np.full(len(self._cells), NEVER)
        for number, (column, row) in enumerate(self._cells):
            for down, floor in enumerate(grid[row + 1 : row + GENTLE_RISE + 2, column].tolist()):
                if floor in (tiles.ROCK, tiles.LEDGE):
                    nodes[number] = survey.node(state, (column, row + down))
                    bother[number] = NEVER if self._lively[nodes[number] % survey.spots] else HOP_COST * down
                    break
        return nodes, bother
