"""Levels drawn tile by tile from a multi-dimensional Markov chain (Snodgrass and Ontañón 2014 to 2016).

Plain, it samples once. Constrained, it resamples each screen until that is passable, familiar and of the right danger.
Hierarchical, a second chain first lays out kinds of 4×4 block, and each tile heeds the kind that it is in.
"""

import functools
import statistics
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

import numpy as np

from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import dial
from game.generators.steps import FREE, Painted
from game.generators.wilds.course import Course, Screen
from game.generators.wilds.dials import WildDials
from game.generators.wilds.strips import PERIL, RUN_UP, Spin, Strips, counting_learner, fill_by_runs
from game.generators.wilds.wild import wild_generator
from game.learning import markov
from game.learning.k_means import k_means
from game.learning.markov import Chain
from game.prover.perches import Flags, Numbers

NEIGHBOURS = np.array(
    [
        *((0, -1), (1, 0), (1, -1), (1, 1), (2, 0), (0, -2), (1, 2), (2, 1), (2, -1), (3, 0), (1, -2), (0, -3)),
        *((1, 3), (3, 1), (3, -1), (4, 0), (2, 2), (2, -2), (0, -4), (1, 4), (3, 2), (3, -2), (5, 0), (6, 0)),
    ]
)
"""Slices back and tiles along. The first three are the paper's network."""
BLOCK, BLOCK_KINDS = 4, 24
ROUNDS, TAKES = 4, 8
FEWEST = 2


class MdmcDials(WildDials, frozen=True):
    method: Annotated[
        Literal["plain", "constrained", "hierarchical"],
        dial("Care", "Whether it draws once, redraws what is unfair, or sketches big shapes first."),
    ] = "constrained"
    neighbours: Annotated[
        int, dial("Memory", "How many tiles nearby it heeds. Few is rough; many copies.", 3, 24, 3)
    ] = 18


class Chains:
    def __init__(self, strips: Strips, neighbours: int) -> None:
        self._strips, self._neighbours = strips, NEIGHBOURS[:neighbours]

    @cached_property
    def tiles(self) -> Chain:
        return self._count(_heights(self._strips, len(self._strips.slices)))

    @cached_property
    def tiles_by_block(self) -> Chain:
        strips, kinds = self._strips, self._kinds
        return self._count(
            _with_blocks(_heights(strips, len(strips.slices)), kinds[(strips.places % BLOCK == 0).cumsum() - 1])
        )

    @cached_property
    def blocks(self) -> Chain:
        places = self._strips.places[self._strips.places % BLOCK == 0] // BLOCK
        return markov.count(self._kinds, places, _places_along(self._kinds.shape), NEIGHBOURS[:3], BLOCK_KINDS, 1)

    @cached_property
    def _kinds(self) -> Grid:
        """Each block's cluster by k-means, on where it is solid and where it has other floors."""
        strips = self._strips
        lines = np.minimum(
            np.flatnonzero(strips.places % BLOCK == 0)[:, None] + np.arange(BLOCK), len(strips.slices) - 1
        )
        drawn = strips.plays_as.take(strips.slices)[lines].reshape(len(lines), BLOCK, -1, BLOCK).swapaxes(1, 2)
        looks = np.concatenate(
            [table.take(drawn).reshape(-1, BLOCK**2) for table in (tiles.SOLID, tiles.FLOOR)], axis=1
        )
        return k_means(looks.astype(np.float64), BLOCK_KINDS, stream("blocks")).astype(np.uint8).reshape(len(lines), -1)

    def _count(self, given: Grid) -> Chain:
        strips = self._strips
        return markov.count(strips.slices, strips.places, given, self._neighbours, len(strips.plays_as), FEWEST)


chains_of = functools.lru_cache(maxsize=16)(Chains)


def fill(dials: MdmcDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted) -> Iterator[Grid]:
    def spinner(rng: np.random.Generator) -> Spin:
        reached, last, blocks = None, None, np.empty((0, SCREEN // BLOCK), np.uint8)

        def spin(screen: Screen, strips: Strips, slices: Grid, fixed: Grid) -> Grid:
            nonlocal reached, last, blocks
            chains, given = chains_of(strips, dials.neighbours), _heights(strips, SCREEN)
            if strips is not last:
                last, blocks = strips, blocks[:0]  # Another style has other kinds.
            if dials.method == "hierarchical":
                shape = SCREEN // BLOCK, SCREEN // BLOCK
                blocks = _draw(chains.blocks, blocks, FREE, _places_along(shape), np.ones(BLOCK_KINDS), 1, rng)[0][0]
                given = _with_blocks(given, blocks.repeat(BLOCK, axis=0))
            chain = chains.tiles_by_block if dials.method == "hierarchical" else chains.tiles
            bias = np.where(PERIL.take(strips.plays_as) >= 1, 4 ** (2 * screen.challenge - 1), 1)
            tries = TAKES if dials.method == "constrained" else 1
            for _ in range(ROUNDS):
                takes, doubts = _draw(chain, slices, fixed, given, bias, tries, rng)
                chosen, onward = _least_at_fault(strips, screen, slices, reached, takes, doubts)
                if onward is not None or len(takes) == 1:
                    break
            reached = onward
            return chosen

        return spin

    return fill_by_runs(course, model, seed, attempt, painted, spinner)


def _draw(
    chain: Chain,
    before: Grid,
    fixed: Grid | int,
    given: Grid,
    bias: markov.Floats,
    takes: int,
    rng: np.random.Generator,
) -> tuple[Grid, Numbers]:
    """Several takes of what comes next, and how far each strayed from contexts that the chain knows."""
    before, doubts = before[-RUN_UP:], np.zeros(takes, np.int64)
    grids = np.zeros((takes, len(before) + len(given), given.shape[1]), np.uint8)
    grids[:, : len(before)], grids[:, len(before) :] = before, fixed
    luck = rng.random((takes, *given.shape[:2]))
    markov.sample(chain, grids, len(before), given, bias, luck, doubts)
    return grids[:, len(before) :], doubts


def _least_at_fault(
    strips: Strips, screen: Screen, before: Grid, reached: Flags | None, takes: Grid, doubts: Numbers
) -> tuple[Grid, Flags | None]:
    """Of the takes that can be got across, the one that best meets the softer constraints."""
    if len(takes) == 1:
        return takes[0], None
    faults = doubts / (statistics.median(doubts.tolist()) + 1) + 0.3 * abs(
        strips.peril_of(takes).sum(axis=1) - strips.peril_for(screen)
    )
    # A thicket of ledges is always passable, so without a cost it would always be chosen.
    faults += 3 * strips.is_dull(takes) + 0.15 * np.maximum(strips.ledges_in(takes) - strips.usual_ledges, 0)
    order = np.argsort(faults, kind="stable")
    for take in takes[order[: TAKES // 2]]:
        if (onward := strips.get_across(before, reached, take)) is not None:
            return take, onward
    return takes[order[0]], None


def _places_along(shape: tuple[int, ...]) -> Grid:
    return np.indices(shape, np.uint8)[1, ..., np.newaxis].copy()


def _heights(strips: Strips, lines: int) -> Grid:
    """The first clue is where a tile is in its slice, like the paper's row splits: near which edge, if either."""
    bands = (0, *[1] * 14, 2) if strips.upward else (0, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6)
    return np.array(bands, np.uint8)[_places_along((lines, SCREEN))]


def _with_blocks(given: Grid, kinds: Grid) -> Grid:
    return np.dstack([kinds.repeat(BLOCK, axis=1), given])


MDMC = wild_generator(
    "mdmc",
    "Wilds drawn tile by tile, each by the tiles around it.",
    MdmcDials,
    fill,
    counting_learner("mdmc"),
    {"paper": {"method": "plain", "neighbours": 3}},
)
