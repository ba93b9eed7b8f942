"""A course's straight runs as strings of slices, for generators that go back over what they have drawn."""

import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.wilds.course import Course, Screen, cells_of
from game.generators.wilds.strips import Floats, Strips, strips_of, take_turns
from game.learning.wavefront import turned
from game.prover.tidying import LONGEST_TRACK

MOST_SLICES, EXCERPT = 4096, 64
"""Of more examples than this, excerpts are used: the work grows with them, and the levels no longer gain."""
DULL, THICKET = 3.0, 0.15


@dataclass(frozen=True)
class Lane:
    screens: tuple[Screen, ...]
    strips: list[Strips]
    """For each screen, what it is to be like."""

    def view(self, cells: NDArray[Any]) -> NDArray[Any]:
        """Its part of an array of the course's shape, by slice and place."""
        return turned(cells[cells_of(self.screens)], self.screens[0].upward)


def lanes_of(course: Course, model: Model, seed: int) -> list[Lane]:
    """Raises Hopeless if the model has seen nothing that runs the way of one."""
    return [
        Lane(run, take_turns(excerpts_of(model, run[0].upward), course, number, seed))
        for number, run in enumerate(course.runs)
    ]


@functools.lru_cache(maxsize=8)
def excerpts_of(model: Model, upward: bool) -> dict[int, Strips]:
    """By style, the strips of one heading, cut down to a size."""
    found = dict(strips_of(model, upward))
    for style, strips in found.items():
        if len(strips.slices) > MOST_SLICES:
            firsts = np.linspace(0, len(strips.slices) - EXCERPT, MOST_SLICES // EXCERPT).astype(np.int64)
            within = np.arange(MOST_SLICES) % EXCERPT
            kept = firsts.repeat(EXCERPT) + within
            found[style] = Strips(strips.slices[kept], np.minimum(strips.places[kept], within), upward, strips.plays_as)
    return found


def faults_of(strips: Strips, screen: Screen, takes: Grid) -> Floats:
    """How far each take of a screen is from the wanted peril, with more if it is flat, crowded or monotonous."""
    misses = abs(strips.peril_of(takes).sum(axis=-1) - strips.peril_for(screen))
    crowding = np.maximum(strips.ledges_in(takes) - strips.usual_ledges, 0)
    # A lift or a vine is always passable too, and left alone would go on for ever.
    endless = tiles.among(strips.plays_as.take(takes), tiles.VINE, *tiles.TRACKS)[..., -LONGEST_TRACK:, :].all(axis=-2)
    return np.asarray(0.3 * misses + DULL * (strips.is_dull(takes) | endless.any(axis=-1)) + THICKET * crowding)
