"""A stack of LSTMs that foretells each letter of a string which is folded into slices, as a grid is.

Besides the letter before, it is told its place in the fold, some cues for each slice and, if it glances, the letters
that lie beside it in the grid, which the string puts up to four slices back.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.learning.layers import Array, Floats, Namespace, Shapes, Weights, dense, layer_shapes
from game.learning.lstm import Memory, lstm_shapes, read
from game.learning.wavefront import HEADINGS, SIDE

type Letters = NDArray[np.int16]

FOLD = 2 * SIDE
"""Two slices: there and back."""
LEAD = 4
"""The slices before a passage that it may glance at."""
GLANCES = [
    (-back, aside) for back, far in enumerate((2, 3, 2, 1, 0)) for aside in range(-far, far + 1) if back or aside
]
"""By slices along and cells aside."""
SENSE = 12
"""How many numbers stand for a letter."""
VIVID = 12
"""Fresh weights shrink with the size of the alphabet, which would leave the letters too faint."""


class Passage(NamedTuple):
    """A batch of strings, as slices. They begin on an even slice."""

    letters: Letters
    """By string, slice and cell, with LEAD slices more in front. Each slice is as in the grid, not yet snaked."""
    cues: Floats
    """By string, slice and cue. The first cue is the heading."""


@dataclass(frozen=True)
class Penman:
    letters: int
    cues: int
    width: int
    depth: int
    snaking: bool
    glancing: bool

    @property
    def names(self) -> list[str]:
        return [f"memory {number}" for number in range(self.depth)]

    def shapes(self) -> Shapes:
        inputs = self.looks.shape[1] * SENSE + self.cues + FOLD
        senses = {"senses": (len(HEADINGS) * self.letters, SENSE)}
        return senses | lstm_shapes(self.names, inputs, self.width) | layer_shapes(next=(self.width, self.letters))

    @cached_property
    def order(self) -> NDArray[np.intp]:
        """For each place in the fold, its cell, counted through both slices."""
        cells = np.arange(FOLD).reshape(2, SIDE)
        return np.concatenate([cells[0], cells[1, ::-1] if self.snaking else cells[1]])

    @cached_property
    def looks(self) -> NDArray[np.intp]:
        """By place in the fold and glance, how many cells back in the grid it falls, or 0 if on nothing written."""
        cells = (self.order + FOLD * np.arange(LEAD // 2 + 1)[:, None]).ravel()
        here = cells[-FOLD:, None]
        if not self.glancing:
            return np.asarray(here - cells[-FOLD - 1 : -1, None])
        along, aside = np.array(GLANCES).T
        there = here + SIDE * along + aside
        written = np.argsort(cells)[there.clip(0, len(cells) - 1)] < np.argsort(cells)[here]
        return np.where(written & (there // SIDE == here // SIDE + along), here - there, 0)

    def cells(self, slices: int) -> NDArray[np.intp]:
        """Those of a passage, in the order of the string."""
        return np.asarray(LEAD * SIDE + self.order + FOLD * np.arange(slices // 2)[:, None]).ravel()

    def foretell(
        self, xp: Namespace, weights: Weights, passage: Passage, memories: list[Memory], spared: Array = None
    ) -> tuple[Array, list[Memory]]:
        """Logits for each letter in the order of the string. `spared` scales each layer's output, for dropout."""
        batch, slices, _ = passage.cues.shape
        headings = np.pad(passage.cues[..., :1], ((0, 0), (LEAD, 0), (0, 0)), "edge").astype(np.int64)
        kinds = xp.array((passage.letters + self.letters * headings).reshape(batch, -1, 1))
        senses = (kinds == xp.array(np.arange(len(weights["senses"])))) * xp.array(np.full(1, VIVID, np.float32))
        looks = np.tile(self.looks, (slices // 2, 1))
        seen = (senses @ weights["senses"])[:, xp.array(self.cells(slices)[:, None] - looks)]
        seen = (seen * xp.array((looks != 0).astype(np.float32)[..., None])).reshape(batch, slices * SIDE, -1)
        cues = xp.array(passage.cues)[:, xp.array(np.arange(slices * SIDE) // SIDE)]
        places = xp.array(np.tile(np.eye(FOLD, dtype=np.float32), (batch, slices // 2, 1)))
        strings, after = xp.join([seen, cues, places]), list[Memory]()
        for number, (name, memory) in enumerate(zip(self.names, memories, strict=True)):
            strings, last = read(xp, weights, [name], strings, [memory])
            strings, after = strings if spared is None else strings * spared[number], after + last
        return dense(weights, "next", strings), after
