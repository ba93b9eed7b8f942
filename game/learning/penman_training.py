"""Teaching a penman: many readers go through one long string, with their memories carried from batch to batch."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.learning.layers import Array, Floats, Namespace, Weights
from game.learning.lstm import Memory, blank
from game.learning.penman import LEAD, Letters, Passage, Penman
from game.learning.training import Regime, descend, load_torch

SPAN = 8
"""The slices through which an error is traced back."""
FORGETFUL = 0.05
"""How often a reader starts afresh somewhere else, as a penman does when it begins to write."""


class Reading(NamedTuple):
    letters: Letters
    """By slice and cell."""
    cues: Floats
    readers: int
    dropout: float


def train_penman(
    penman: Penman,
    reading: Reading,
    regime: Regime,
    rng: np.random.Generator,
    progress: Callable[[int, float], None],
    start: Weights | None = None,
) -> dict[str, Floats]:
    """The loss is that of one passage, in nats."""
    letters, cues, readers, dropout = reading
    places, memories = 2 * rng.integers(len(letters) // 2, size=readers), list[Memory]()

    def loss(xp: Namespace, weights: Weights, _done: float) -> Array:
        nonlocal places, memories
        goes_on = rng.random(readers) > FORGETFUL
        places = np.where(goes_on, places + SPAN, 2 * rng.integers(len(letters) // 2, size=readers))
        slices = (places[:, None] + np.arange(-LEAD, SPAN)) % (len(letters) // 2 * 2)
        passage, kept = Passage(letters[slices], cues[slices[:, LEAD:]]), xp.array(goes_on[:, None])
        before = [Memory(*(part.detach() * kept for part in memory)) for memory in memories]
        spared = (rng.random((penman.depth, readers, 1, penman.width)) >= dropout) / np.float32(1 - dropout)
        logits, memories = penman.foretell(
            xp, weights, passage, before or blank(xp, penman.names, readers, penman.width), xp.array(spared)
        )
        answers = xp.array(passage.letters.reshape(readers, -1)[:, penman.cells(SPAN)].astype(np.int64).ravel())
        return load_torch().nn.functional.cross_entropy(logits.flatten(0, 1), answers, reduction="sum") / readers

    return descend(penman.shapes(), loss, regime, rng, progress, start)
