"""Building one chunk, shape by shape: first what the placed shapes require, then what its counts still lack."""

import random
from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.wilds.shapes.grammar import ChunkStyle, relation
from game.generators.wilds.shapes.outlines import WHOLE, Cells, Offset, Shape, around, moved

STAND_INS = 8
"""Other shapes of its style that are tried before the very one that is needed."""
PATIENCE = 40
"""Proposals that may fail before a chunk is left short of its counts."""
MOST_SHAPES = 64


class Placed(NamedTuple):
    shape: Shape
    by: Offset
    needed_by: Shape | None = None


class Thresholds(NamedTuple):
    style: float
    """The share of the placed shapes that a new one must have been seen with, as it would lie from them."""
    playability: float
    """A neighbour is required if the chance of being without it is less than this."""


class Composition:
    def __init__(
        self, style: ChunkStyle, thresholds: Thresholds, painted: Cells, painted_floor: Cells, luck: random.Random
    ) -> None:
        self._style, self._thresholds, self._luck = style, thresholds, luck
        self.placed: list[Placed] = []
        self._painted, self._painted_floor = painted, painted_floor
        self._filled = self._floor = self._room = self._rests = 0
        self._of_tile: Counter[int] = Counter()
        self._marks: list[tuple[int, Offset]] = []
        self._lacking: Counter[int] = Counter()
        self._unmet: deque[Placed] = deque()

    @property
    def loose_ends(self) -> int:
        """Cells that some shape was built against, and that nothing has filled."""
        return (self._rests & WHOLE & ~self._floor & ~self._painted).bit_count()

    def grow(self, example: list[Shape]) -> None:
        """It begins with the example's first ground, and aims at the example's count of each tile."""
        if not example:
            return
        for shape in example:
            self._lacking[shape.tile] += shape.body.bit_count()
        self._place(Placed(min(example, key=lambda shape: (not shape.is_frame, shape.first)), (0, 0)))
        patience = PATIENCE
        while patience and len(self.placed) < MOST_SHAPES:
            if self._unmet:
                self._meet(self._unmet.popleft())
            elif max(self._lacking.values()) <= 0:
                break
            elif not self._propose():
                patience -= 1

    def _meet(self, need: Placed) -> None:
        shape, luck = need.shape, self._luck
        wanted = moved(shape.body, need.by) & WHOLE
        if shape.is_loose and not self._is_lacking(shape):
            return
        if not wanted or wanted & (self._floor if shape.is_floor else self._of_tile[shape.tile]):
            return
        peers, middle = self._style.members[self._style.style_of[shape]], shape.middle(need.by)
        joint, near = wanted & self._rests, around(wanted)
        for each in (*luck.sample(peers, min(len(peers), STAND_INS)), shape):
            by = each.shift_to(middle)
            body = moved(each.body, by)
            if body & near and not joint & ~body and self._fits(each, by) and (each is shape or self._suits(each, by)):
                self._place(Placed(each, by, need.needed_by))
                return

    def _propose(self) -> bool:
        """A neighbour that some shape of a placed one's style had, at the same offset."""
        luck, style = self._luck, self._style
        anchor, by, _ = luck.choice(self.placed)
        peer = luck.choice(style.members[style.style_of[anchor]])
        if not (others := [each for each in style.company[peer] if each is not peer and self._is_lacking(each)]):
            return False
        shape, (x, y), (from_x, from_y) = luck.choice(others), anchor.middle(by), peer.middle()
        by = shape.shift_to(shape.middle((x - from_x, y - from_y)))
        if moved(shape.rests, by) & WHOLE & ~(self._floor | self._painted_floor):
            return False  # Nothing asks for it, so it may not ask for more.
        if fits := self._fits(shape, by) and self._suits(shape, by):
            self._place(Placed(shape, by))
        return fits

    def _is_lacking(self, shape: Shape) -> bool:
        return 2 * self._lacking[shape.tile] >= shape.body.bit_count()

    def _fits(self, shape: Shape, by: Offset) -> bool:
        body = moved(shape.body, by)
        if body & (self._filled | self._room * shape.is_floor) or moved(shape.room, by) & self._floor:
            return False
        if shape.tile != tiles.ROCK and body & self._painted:
            return False
        bare = moved(shape.rests, by) & WHOLE & ~(self._floor | self._painted_floor)
        return not (bare if shape.is_loose else bare & self._room or body & self._rests * (not shape.is_floor))

    def _suits(self, shape: Shape, by: Offset) -> bool:
        style, at, seen = self._style.style_of[shape], shape.middle(by), self._style.seen
        known = sum(relation(other, other_at, style, at) in seen for other, other_at in self._marks)
        return known >= self._thresholds.style * len(self._marks)

    def _place(self, placed: Placed) -> None:
        shape, by, _ = placed
        body = moved(shape.body, by)
        self.placed.append(placed)
        self._marks.append((self._style.style_of[shape], shape.middle(by)))
        self._filled |= body
        self._floor |= body * shape.is_floor
        self._room |= moved(shape.room, by)
        self._rests |= moved(shape.rests, by)
        self._of_tile[shape.tile] |= body
        self._lacking[shape.tile] -= body.bit_count()
        for other, chance in self._style.needs(shape):
            if chance > 1 - self._thresholds.playability:
                (self._unmet.appendleft if chance == 1 else self._unmet.append)(Placed(other, by, shape))


def drawn(placed: Sequence[Placed]) -> Grid:
    """The chunk's slices."""
    chunk = np.zeros((SCREEN, SCREEN), np.uint8)
    for shape, by, _ in placed:
        (along, across), (length, breadth) = (shape.first[0] + by[0], shape.first[1] + by[1]), shape.symbols.shape
        chunk[along : along + length, across : across + breadth] |= shape.symbols
    return chunk
