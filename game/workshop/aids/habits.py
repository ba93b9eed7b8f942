"""What a set of example levels usually does, by counting: each tile among its neighbours, and each style's blocks."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.analysis.patterns import UNSEEN
from game.engine import tiles
from game.engine.level import STYLES, Level
from game.engine.tiles import Grid
from game.learning import markov
from game.learning.layers import Floats

KINDS = UNSEEN + 1
AROUND = (1, 0), (0, -1), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, -1), (-1, 1)
"""Rows down and columns right of each neighbour, the most telling first."""
CAUTION = 4.0
"""How many examples a context needs, for each kind of tile seen in it, to be trusted as much as the shorter one."""


class Sample(NamedTuple):
    picture: Grid
    style: int


def ground_of(level: Level) -> Grid:
    """The level's first state as a model sees it: without the markers, or what lies hidden in rock."""
    return np.where(
        tiles.among(level.things, *tiles.MARKERS) | (level.grids[0] == tiles.ROCK), level.grids[0], level.picture
    )


class Habits:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self.samples = samples

    def surprise(self, pictures: Grid) -> Floats:
        """In nats, how unlikely each tile is among its eight neighbours. For one picture, or a stack."""
        chances = self._chances[self._contexts(pictures), pictures]
        return np.asarray(-np.log(chances) * (pictures != UNSEEN), np.float32)

    def usual(self, pictures: Grid) -> Grid:
        """The likeliest tile for each cell, given its neighbours."""
        return np.asarray(self._chances.argmax(axis=1)[self._contexts(pictures)], np.uint8)

    def kinship(self, pictures: Grid) -> Floats:
        """By style, the mean log likelihood of a picture's 2×2 blocks."""
        blocks = _blocks(pictures)
        known, likelihoods = self._styles
        places = np.searchsorted(known, blocks).clip(max=len(known) - 1)
        counted = (known[places] == blocks) & (blocks > 0)
        totals = (likelihoods[places] * counted[..., None]).sum(axis=(-3, -2))
        return np.asarray(totals / np.maximum(counted.sum(axis=(-2, -1)), 1)[..., None], np.float32)

    @cached_property
    def _chain(self) -> markov.Chain:
        """A tree of contexts, whose clues lie on every side. Mirror images count too."""
        pictures = [each for sample in self.samples for each in (sample.picture, _mirrored(sample.picture))]
        centres = np.concatenate([picture.ravel() for picture in pictures])[None]
        clues = np.concatenate([_neighbours(picture).reshape(len(AROUND), -1) for picture in pictures], axis=1)
        return markov.count(centres, np.zeros(1, np.int64), clues.T[None], np.empty((0, 2), np.int64), KINDS, 1)

    @cached_property
    def _chances(self) -> Floats:
        """By context and tile. Each context's counts are blended with its parent's chances.

        After Kneser and Ney, a short context counts the whole neighbourhoods that a tile was seen in, not the times.
        """
        children, nodes, rungs = self._chain.children, np.zeros(1, np.int32), []
        for _ in AROUND:
            rows, clues = np.nonzero(children[nodes])
            rungs.append((nodes[rows], nodes := children[nodes[rows], clues]))
        counts = np.zeros(self._chain.counts.shape, np.float32)
        counts[nodes] = self._chain.counts[nodes] > 0
        for parents, deeper in reversed(rungs):
            np.add.at(counts, parents, counts[deeper])
        counts[nodes] = self._chain.counts[nodes]
        chances = (counts + 1) / (counts[0].sum() + KINDS)
        for parents, deeper in rungs:
            seen = counts[deeper]
            doubt = CAUTION * np.count_nonzero(seen, axis=1)[:, None]
            chances[deeper] = (seen + doubt * chances[parents]) / (seen.sum(axis=1)[:, None] + doubt)
        return np.asarray(chances)

    def _contexts(self, pictures: Grid) -> NDArray[np.int32]:
        """For each cell, the longest of its contexts that the examples have."""
        nodes, going = np.zeros(pictures.shape, np.int32), np.ones(pictures.shape, np.bool_)
        for clues in _neighbours(pictures):
            deeper = self._chain.children[nodes, clues]
            going &= deeper > 0
            nodes = np.where(going, deeper, nodes)
        return nodes

    @cached_property
    def _styles(self) -> tuple[NDArray[np.int64], Floats]:
        """The blocks that occur, in order, and by block and style their log likelihood."""
        found = [_blocks(sample.picture).ravel() for sample in self.samples]
        styles = np.repeat([sample.style for sample in self.samples], [len(each) for each in found])
        known, places = np.unique(np.concatenate(found), return_inverse=True)
        counts = np.bincount(places * len(STYLES) + styles, minlength=len(known) * len(STYLES)).reshape(len(known), -1)
        smoothed = counts * (known > 0)[:, None] + 0.5
        return known, np.log(smoothed / smoothed.sum(axis=0)).astype(np.float32)


def _neighbours(pictures: Grid) -> Grid:
    """Past an edge, things carry on as they are."""
    height, width = pictures.shape[-2:]
    padded = np.pad(pictures, [(0, 0)] * (pictures.ndim - 2) + [(1, 1), (1, 1)], "edge")
    return np.stack([padded[..., 1 + y : 1 + y + height, 1 + x : 1 + x + width] for y, x in AROUND])


def _mirrored(picture: Grid) -> Grid:
    table = np.arange(KINDS, dtype=np.uint8)
    table[[tiles.TRUNK_LEFT, tiles.TRUNK_RIGHT]] = tiles.TRUNK_RIGHT, tiles.TRUNK_LEFT
    return table[picture[:, ::-1]]


def _blocks(pictures: Grid) -> NDArray[np.int64]:
    """A number for each 2×2 block. Bare rock gets 0, as bare air does: they tell only how much margin a level has."""
    corners = [pictures[..., y, x].astype(np.int64) for y in (np.s_[:-1], np.s_[1:]) for x in (np.s_[:-1], np.s_[1:])]
    numbers = sum(corner * KINDS**place for place, corner in enumerate(corners))
    return np.asarray(numbers * (numbers != tiles.ROCK * (KINDS**4 - 1) // (KINDS - 1)))
