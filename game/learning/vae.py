"""What both conditional VAEs take in and give out. Of the symbols, 0 is air, and the one past the last is unknown."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.learning.layers import Array, Floats, Namespace, Shapes, Weights
from game.learning.wavefront import CELLS, STEP, STEPS, UPRIGHT, Symbols

LATENTS = 32
WANTED, FREE, BARRED = 1, 0, -1
CHECKS = range(1, STEPS, 2)
"""The steps after which a growing segment is shown to the detectors."""

Labels = NDArray[np.int8]
Detect = Callable[[Symbols], NDArray[np.bool_]]
"""From upright segments, which may be partly unknown, to the labels that each already shows."""


class Order(NamedTuple):
    """What is asked of a batch of segments."""

    labels: Labels
    """WANTED, FREE or BARRED. Those that can be detected come first."""
    styles: Floats
    behind: Symbols
    """The neighbour's last slices, turned."""
    heading: int

    def part(self, which: slice) -> Order:
        return Order(self.labels[which], self.styles[which], self.behind[which], self.heading)

    def conditions(self) -> Floats:
        return np.concatenate([self.labels > 0, self.labels < 0, self.styles], axis=1, dtype=np.float32)


class Guidance(NamedTuple):
    """Classifier-free guidance: how much to magnify what a request changes in the logits."""

    insistence: float = 0
    """For wanted labels, until they show."""
    accent: float = 0
    """For the style, against..."""
    neutral: tuple[float, ...] = ()
    """...these style weights."""


UNGUIDED = Guidance()


class Lesson(NamedTuple):
    """A batch to learn from."""

    order: Order
    sources: Symbols
    """What the encoder sees. Where it differs from the segment, the decoder learns to trust the labels over it."""
    heeded: NDArray[np.bool_]
    """Where False, the latents come from the prior instead, and may flatly contradict the labels and the neighbour."""
    segments: Symbols
    met: NDArray[np.uint8]
    """For each label that can be detected, the step after which it shows."""


class Guess(NamedTuple):
    """One term of the loss: the weighted cross entropy of these cells."""

    logits: Array
    symbols: Symbols
    weights: Floats


@dataclass(frozen=True, eq=False)
class Vae(ABC):
    traits: Floats
    """A few numbers for each symbol, and for the unknown, that are alike for symbols that play alike."""
    conditions: int
    detected: int
    width: int

    @property
    def symbols(self) -> int:
        return len(self.traits) - 1

    @cached_property
    def one_hot(self) -> Floats:
        """The unknown is all zeros."""
        return np.eye(self.symbols + 1, self.symbols, dtype=np.float32)

    @abstractmethod
    def shapes(self) -> Shapes: ...

    @abstractmethod
    def encode(self, xp: Namespace, weights: Weights, segments: Symbols, order: Order) -> tuple[Array, Array]:
        """The mean and the log variance of each segment's latents."""

    @abstractmethod
    def guess(
        self, xp: Namespace, weights: Weights, latents: Array, lesson: Lesson, rng: np.random.Generator
    ) -> list[Guess]: ...

    @abstractmethod
    def decode(
        self, weights: Weights, latents: Floats, order: Order, luck: Floats, detect: Detect, guidance: Guidance
    ) -> Symbols:
        """Upright segments. `luck` is added to the logits, by segment, cell and symbol."""

    def luck(self, rng: np.random.Generator, count: int, heat: float, rarest: float) -> Floats:
        """Gumbel noise with its tail cut off, so that a symbol less likely than about `rarest` never wins."""
        even = rng.random((count, CELLS, self.symbols), np.float32).clip(1e-6, 1 - rarest)
        return np.asarray(-heat * np.log(-np.log(even)), np.float32)


def steps_met(segments: Symbols, heading: int, unknown: int, detect: Detect) -> NDArray[np.uint8]:
    """Replay the wavefront over finished segments, to see when each label first shows."""
    step_of = np.empty(CELLS, np.int64)
    step_of[UPRIGHT[heading]] = STEP
    met = np.full(detect(segments).shape, STEPS, np.uint8)
    for step in reversed(CHECKS):
        met[detect(np.where(step_of.reshape(segments.shape[1:]) <= step, segments, np.uint8(unknown)))] = step
    return met
