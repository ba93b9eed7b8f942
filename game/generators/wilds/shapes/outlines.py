"""The shapes in a chunk: connected runs of one tile, each with the room and the support that it had there.

A chunk is a screen's slices. A set of its cells is one integer, so that trying a shape in a place takes a few `&`s.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.prover.perches import Flags

type Cells = int
type Offset = tuple[int, int]
"""Slices along, and cells across a slice."""

STRIDE = 2 * SCREEN
"""Bits to a slice. Half are spare, so that what is shifted off one slice never lands on the next."""
LONGEST = 11
"""Longer rock is cut at the middle of its chunk, or every chunk's ground would be one example's, whole."""
LOOSE = *tiles.CREATURES, tiles.POLLEN, tiles.KEY
"""These add to a chunk, where the others build it."""


def cells_of(flags: Flags) -> Cells:
    return int.from_bytes(np.packbits(flags, axis=1, bitorder="little").view("<u2").astype("<u4").tobytes(), "little")


def flags_of(cells: Cells) -> Flags:
    packed = np.frombuffer(cells.to_bytes(SCREEN * STRIDE // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(SCREEN, STRIDE)[:, :SCREEN].view(np.bool_)


def moved(cells: Cells, by: Offset) -> Cells:
    bits = by[0] * STRIDE + by[1]
    return cells << bits if bits >= 0 else cells >> -bits


def beside(cells: Cells) -> Cells:
    """These and the four neighbours of each."""
    return cells | cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE


def around(cells: Cells) -> Cells:
    """These and the eight neighbours of each."""
    cells |= cells << 1 | cells >> 1
    return cells | cells << STRIDE | cells >> STRIDE


WHOLE = cells_of(np.ones((SCREEN, SCREEN), np.bool_))
FIRST_HALF = WHOLE >> STRIDE * SCREEN // 2


@dataclass(frozen=True, eq=False, slots=True)
class Shape:
    tile: int
    body: Cells
    room: Cells
    """The cells about it that were no floor."""
    rests: Cells
    """The floors that it touched."""
    first: Offset
    last: Offset
    """The corners of its box."""
    symbols: Grid
    """What is in that box, with air for what is not part of it."""
    is_floor: bool
    is_loose: bool

    @property
    def is_frame(self) -> bool:
        """Whether it is ground, ceiling or wall."""
        return self.is_floor and self.is_pinned(1)

    def is_pinned(self, axis: int) -> bool:
        """What runs off the edge of its chunk must stay at that edge."""
        return not self.is_loose and (self.first[axis] == 0 or self.last[axis] == SCREEN - 1)

    def middle(self, by: Offset = (0, 0)) -> Offset:
        return (self.first[0] + self.last[0]) // 2 + by[0], (self.first[1] + self.last[1]) // 2 + by[1]

    def shift_to(self, middle: Offset) -> Offset:
        """How to move it as near to there as its chunk allows."""
        return self._slide(0, middle[0]), self._slide(1, middle[1])

    def _slide(self, axis: int, to: int) -> int:
        first, last = self.first[axis], self.last[axis]
        return 0 if self.is_pinned(axis) else min(max(to - (first + last) // 2, -first), SCREEN - 1 - last)


def shapes_in(chunk: Grid, plays_as: Grid, upward: bool) -> list[Shape]:
    """The largest first. A trunk's two halves are one shape, and so is a spray of pollen."""
    drawn = plays_as.take(chunk)
    drawn[drawn == tiles.TRUNK_RIGHT] = tiles.TRUNK_LEFT
    floors, found = cells_of(tiles.FLOOR.take(drawn)), []
    for tile in np.unique(drawn[drawn != tiles.AIR]).tolist():
        is_floor = bool(tiles.FLOOR[tile])
        for body in _runs(cells_of(drawn == tile), tile):
            near = around(body)
            near |= moved(near, (1, 0) if upward else (0, 1)) * is_floor  # Headroom.
            along, across = np.nonzero(flags := flags_of(body))
            first, last = (int(along[0]), int(across.min())), (int(along[-1]), int(across.max()))
            symbols = (chunk * flags)[first[0] : last[0] + 1, first[1] : last[1] + 1]
            room, rests = near & WHOLE & ~floors, beside(body) & floors & ~body
            found.append(Shape(tile, body, room, rests, first, last, symbols, is_floor, tile in LOOSE))
    return sorted(found, key=lambda shape: (shape.is_loose, -shape.body.bit_count()))


def _runs(cells: Cells, tile: int) -> Iterator[Cells]:
    while cells:
        run, before = cells & -cells, 0
        while run != before:
            run, before = (around(around(run)) if tile == tiles.POLLEN else beside(run)) & cells, run
        cells &= ~run
        if (
            tile == tiles.ROCK
            and (run.bit_length() - 1) // STRIDE - ((run & -run).bit_length() - 1) // STRIDE >= LONGEST
        ):
            yield from _runs(run & FIRST_HALF, tile)
            yield from _runs(run & ~FIRST_HALF, tile)
        else:
            yield run
