"""Sequence to sequence (Sutskever and others 2014): one LSTM reads a string, and another writes one.

The writer also attends to what was read, without which a small network cannot repeat a long string.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.learning import lstm
from game.learning.layers import NUMPY, Array, Namespace, Shapes, Weights, dense, layer_shapes

END = 0
"""Closes a string and pads it, and is what the writer sees before its first token."""
ENCODER, DECODER = ("encoder",), ("decoder",)
Tokens = NDArray[np.int64]
"""A row for each string."""


class Reading(NamedTuple):
    gist: Array
    """The encoder's output at the end of each string."""
    keys: Array
    values: Array
    present: Array
    """1 up to the end of each string, and 0 in its padding."""


class Seq2Seq(NamedTuple):
    tokens: int
    longest: int
    """Of a string, with its END."""
    breadth: int
    """Of a token's vector."""
    width: int

    def shapes(self) -> Shapes:
        tokens, longest, breadth, width = self
        layers = layer_shapes(
            key=(width, breadth), query=(width, breadth), blend=(2 * width + breadth, width), out=(width, breadth)
        )
        stacks = lstm.lstm_shapes(ENCODER, breadth, width) | lstm.lstm_shapes(DECODER, breadth + width, width)
        return layers | stacks | {"tokens": (tokens, breadth), "tokens.bias": (tokens,), "places": (longest, breadth)}

    def encode(self, xp: Namespace, weights: Weights, sources: Tokens) -> Reading:
        batch, length = sources.shape
        vectors, ends = self._vectors(weights)[xp.array(sources)], (sources == END).argmax(axis=1)
        outputs, _ = lstm.read(xp, weights, ENCODER, vectors, lstm.blank(xp, ENCODER, batch, self.width))
        return Reading(
            outputs[xp.array(np.arange(batch)), xp.array(ends)],
            dense(weights, "key", outputs) + self._places(weights)[:length],
            xp.join([outputs, vectors]),
            xp.array((np.arange(length) <= ends[:, None, None]).astype(np.float32)),
        )

    def decode(
        self, xp: Namespace, weights: Weights, reading: Reading, before: Tokens, memory: list[lstm.Memory], at: int = 0
    ) -> tuple[Array, list[lstm.Memory]]:
        """The logits of the token that follows each of `before`, whose first stands at place `at`."""
        length, vectors = before.shape[1], self._vectors(weights)
        gist = reading.gist[:, None] * xp.array(np.ones((length, 1), np.float32))
        outputs, memory = lstm.read(xp, weights, DECODER, xp.join([vectors[xp.array(before)], gist]), memory)
        queries = dense(weights, "query", outputs) + self._places(weights)[at : at + length]
        # Each place is heeded by a sigmoid rather than a softmax, which needs only tanh.
        heed = (1 + xp.tanh(queries @ reading.keys.swapaxes(1, 2) / self.breadth**0.5 - 2)) * reading.present
        recalled = heed @ reading.values / (heed.sum(-1)[..., None] + 1e-2)
        thought = dense(weights, "out", xp.relu(dense(weights, "blend", xp.join([outputs, recalled]))))
        return thought @ vectors.T + weights["tokens.bias"], memory

    def sample(self, weights: Weights, sources: Tokens, rng: np.random.Generator, temperature: float) -> Tokens:
        """Each token is drawn from the whole vocabulary, with nothing forbidden or forced."""
        reading, memory = self.encode(NUMPY, weights, sources), lstm.blank(NUMPY, DECODER, len(sources), self.width)
        written = np.full((len(sources), self.longest + 1), END)
        writing = np.ones(len(sources), bool)
        for at in range(self.longest):
            logits, memory = self.decode(NUMPY, weights, reading, written[:, at : at + 1], memory, at)
            drawn = (logits[:, 0] / temperature + rng.gumbel(size=logits[:, 0].shape)).argmax(axis=1)
            written[writing, at + 1] = drawn[writing]
            if not (writing := writing & (drawn != END)).any():
                break
        return written[:, 1:]

    def _vectors(self, weights: Weights) -> Array:
        """Scaled, here and for places, so that fresh ones are of a useful size."""
        return weights["tokens"] * (self.tokens**0.5 / 2)

    def _places(self, weights: Weights) -> Array:
        return weights["places"] * self.longest**0.5


def padded(strings: list[list[int]]) -> Tokens:
    length = max(map(len, strings)) + 1
    return np.array([string + [END] * (length - len(string)) for string in strings], np.int64)
