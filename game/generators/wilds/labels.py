"""What can be asked of a segment, and how to tell whether it obeyed."""

import difflib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.analysis.elements import Element, element_table, elements_in, elements_of
from game.analysis.patterns import PATTERNS, UNSEEN, patterns_in
from game.base.errors import BadInput
from game.engine import tiles
from game.engine.tiles import Grid
from game.learning.layers import Floats
from game.learning.wavefront import Symbols

SIDES = ("goes_left", "goes_right", "goes_up", "goes_down")
"""Whether the level carries on past each edge."""
EDITED = "edited"
"""Marks segments that were bent to teach rare labels, so that whole levels can ask for the designed kind."""

_TRAITS = {
    # Solid; a way to stand or climb; harm; a gift. Tiles that share a trait differ by its sign or size.
    tiles.ROCK: (1, 0, 0, 0),
    tiles.BRITTLE: (1, 0.5, 0, 0),
    tiles.TRUNK_LEFT: (1, -1, 0, 0),
    tiles.TRUNK_RIGHT: (1, -1, 0, -0.5),
    tiles.POD: (1, 0, 0, 1),
    tiles.SPRING: (1, 0, 0, -2),
    tiles.DOOR: (1, -1, 0, -2),
    tiles.SPITTER: (1, 0, 2, 0),
    tiles.LEDGE: (0, 1.5, 0, 0),
    tiles.FERRY: (0, 1.5, 0, -1),
    tiles.VINE: (0, -1.5, 0, 0),
    tiles.LIFT: (0, -1.5, 0, -1),
    tiles.THORNS: (0, 0, -1.5, 0),
    tiles.BEETLE: (0, 0, 2, 0),
    tiles.BURR: (0, 0, 2, -1),
    tiles.MOTH: (0, 1, 2, 0),
    tiles.POLLEN: (0, 0, 0, 1.5),
    tiles.SEED: (0, 0, 0, 1.5),
    tiles.KEY: (0, -1, 0, 2),
    UNSEEN: (-1, 0, 0, 0),
}


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A model's symbols and labels."""

    letters: str
    plays_as: tuple[int, ...]

    @cached_property
    def elements(self) -> tuple[Element, ...]:
        return elements_of(list(zip(self.letters, self.plays_as, strict=True)))

    @property
    def unknown(self) -> int:
        return len(self.letters)

    @cached_property
    def floor(self) -> NDArray[np.bool_]:
        return self.playing_as(*np.flatnonzero(tiles.FLOOR).tolist())

    @cached_property
    def tile_of(self) -> Grid:
        """By symbol, the unknown too."""
        return np.array([*self.plays_as, UNSEEN], np.uint8)

    @cached_property
    def traits(self) -> Floats:
        return np.array([_TRAITS.get(tile, (0, 0, 0, 0)) for tile in self.tile_of.tolist()], np.float32)

    @cached_property
    def detected(self) -> tuple[str, ...]:
        return (*(element.name for element in self.elements), *PATTERNS)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return (*self.detected, *SIDES, EDITED)

    @cached_property
    def _table(self) -> NDArray[np.int64]:
        return element_table(self.elements, self.unknown)

    def detect(self, segments: Symbols) -> NDArray[np.bool_]:
        found = elements_in(segments, self._table, len(self.elements)), patterns_in(self.tile_of.take(segments))
        return np.concatenate(found, axis=1)

    def playing_as(self, *wanted: int) -> NDArray[np.bool_]:
        """By symbol, the unknown too."""
        return np.array([tile in wanted for tile in self.tile_of.tolist()])

    def spelling(self, element: int) -> NDArray[np.bool_]:
        """By symbol, the unknown too: whether it is part of this element."""
        return np.asarray((self._table[: len(self.elements[element].block)] >> element & 1).any(axis=0))

    def number(self, label: str) -> int:
        if label not in self.labels:
            close = difflib.get_close_matches(str(label), self.labels, 1)
            advice = f"did you mean {close[0]}?" if close else f"it has {', '.join(self.labels)}"
            raise BadInput(f"the model has no label {label!r}; {advice}")
        return self.labels.index(label)
