"""The learned grammar: which style of shape lies where from which, and which style of chunk follows which."""

import functools
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.level import SCREEN
from game.formats.model_file import Model
from game.generators.wilds.shapes.outlines import Offset, Shape, flags_of, shapes_in
from game.generators.wilds.shapes.styles import array_names, chunks_in
from game.generators.wilds.strips import Strips, strips_of

GRAIN = 4
"""Offsets within so many tiles of each other count as one."""
MOST_STYLES = 2000
"""More than the largest corpus can have."""
UNSEEN = 0.1
"""The count of a succession of styles that the examples do not have."""


def relation(style: int, at: Offset, other_style: int, other_at: Offset) -> tuple[int, int, int, int]:
    half = GRAIN // 2
    return style, other_style, (other_at[0] - at[0] + half) // GRAIN, (other_at[1] - at[1] + half) // GRAIN


class Need(NamedTuple):
    shape: Shape
    chance: float


class ChunkStyle:
    """The shapes of the chunks of one style."""

    def __init__(self, chunks: dict[int, list[Shape]], style_of: dict[Shape, int]) -> None:
        self.chunks, self.style_of = chunks, style_of
        self.company = {shape: shapes for shapes in chunks.values() for shape in shapes}
        self.members: dict[int, list[Shape]] = defaultdict(list)
        self.seen: Counter[tuple[int, int, int, int]] = Counter()
        """For each relation, the shapes that have it."""
        for shape, others in self.company.items():
            self.members[style_of[shape]].append(shape)
            self.seen.update({self._between(shape, other) for other in others if other is not shape})
        self.needs = functools.cache(self._needs)

    def _needs(self, shape: Shape) -> list[Need]:
        """The others of its chunk, each with the chance that a shape of this one's style has such a neighbour there.

        What it is built against is certain, and so is the rest of the ground.
        """
        peers, needs = len(self.members[self.style_of[shape]]), []
        for other in self.company[shape]:
            if other is not shape:
                joined = not other.is_loose and (other.rests & shape.body or shape.rests & other.body)
                certain = joined or (shape.is_frame and other.is_frame)
                needs.append(Need(other, 1 if certain else self.seen[self._between(shape, other)] / (peers + 1)))
        return needs

    def _between(self, shape: Shape, other: Shape) -> tuple[int, int, int, int]:
        return relation(self.style_of[shape], shape.middle(), self.style_of[other], other.middle())


class Grammar:
    """Of one style of level, running one way."""

    def __init__(self, strips: Strips, chunk_styles: NDArray[np.int64], shape_styles: NDArray[np.uint16]) -> None:
        lines = chunks_in(strips)
        self.strips, self.chunks, self._shape_styles = strips, strips.slices[lines], shape_styles
        self.styles = np.unique_inverse(chunk_styles).inverse_indices
        self.perils = strips.peril_of(self.chunks).sum(axis=1)
        self.solid = tiles.SOLID.take(strips.plays_as.take(self.chunks))
        # The last row is for the start of a strip.
        self._follows = np.full((self.styles.max() + 2, self.styles.max() + 1), UNSEEN)
        before = np.where(strips.places[lines[:, 0]] == 0, -1, np.roll(self.styles, 1))
        np.add.at(self._follows, (before, self.styles), 1)
        self.style = functools.cache(self._gather)

    def odds_after(self, style: int | None) -> NDArray[np.float64]:
        """For each example chunk, its share of how often its style followed this one."""
        return np.asarray((self._follows[-1 if style is None else style] / np.bincount(self.styles))[self.styles])

    def _gather(self, style: int) -> ChunkStyle:
        chunks = {
            number: shapes_in(self.chunks[number], self.strips.plays_as, self.strips.upward)
            for number in np.flatnonzero(self.styles == style).tolist()
        }
        style_of = {
            shape: int(self._shape_styles[number][flags_of(shape.body)][0])
            for number, shapes in chunks.items()
            for shape in shapes
        }
        return ChunkStyle(chunks, style_of)


@functools.lru_cache(maxsize=8)
def grammars_of(model: Model, upward: bool) -> dict[int, Grammar]:
    """By style of level."""
    grammars = {}
    for style, strips in strips_of(model, upward).items():
        if count := len(chunks_in(strips)):
            chunk_styles, shape_styles = (model.arrays.get(name, np.empty(0)) for name in array_names(style, upward))
            forms = [(each.dtype, each.shape) for each in (chunk_styles, shape_styles)]
            fitting = [(np.dtype(np.int64), (count,)), (np.dtype(np.uint16), (count, SCREEN, SCREEN))]
            if forms != fitting or not 0 <= chunk_styles.min() <= chunk_styles.max() < MOST_STYLES:
                raise model.damaged("its styles do not fit its chunks")
            grammars[style] = Grammar(strips, chunk_styles, shape_styles)
    return grammars
