"""Long short-term memory (Hochreiter and Schmidhuber 1997, with forget gates): a cell, and a stack of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.learning.layers import Array, Namespace, Shapes, Weights, dense, layer_shapes

GATES = 4
"""Side by side in each matrix: admit, keep, the news itself, and show."""
RETENTIVE = 1.0
"""Added to the gate that keeps, so that a fresh cell begins by remembering."""


class Memory(NamedTuple):
    """One layer's state, a row for each string of the batch."""

    hidden: Array
    kept: Array


def lstm_shapes(names: Sequence[str], inputs: int, width: int) -> Shapes:
    """The arrays of a stack, from the layer that reads the inputs upward."""
    entries = {name: (width if depth else inputs, GATES * width) for depth, name in enumerate(names)}
    return layer_shapes(**entries) | {f"{name}.loop": (width, GATES * width) for name in names}


def blank(xp: Namespace, names: Sequence[str], batch: int, width: int) -> list[Memory]:
    nothing = xp.array(np.zeros((batch, width), np.float32))
    return [Memory(nothing, nothing) for _ in names]


def cell(xp: Namespace, weights: Weights, name: str, inputs: Array, memory: Memory) -> Memory:
    """One layer reads one letter of each string."""
    sums = dense(weights, name, inputs) + memory.hidden @ weights[name + ".loop"]
    width = memory.kept.shape[-1]
    admit, keep, news, show = (sums[:, gate * width : (gate + 1) * width] for gate in range(GATES))
    kept = _sigmoid(xp, keep + RETENTIVE) * memory.kept + _sigmoid(xp, admit) * xp.tanh(news)
    return Memory(_sigmoid(xp, show) * xp.tanh(kept), kept)


def read(
    xp: Namespace, weights: Weights, names: Sequence[str], strings: Array, memories: Sequence[Memory]
) -> tuple[Array, list[Memory]]:
    """A stack reads `strings` (batch, length, inputs): its top layer's output at each letter, and what it is left with.

    To write a letter at a time, give it strings of length 1.
    """
    after = []
    for name, memory in zip(names, memories, strict=True):
        strings, last = _read_layer(xp, weights, name, strings, memory)
        after.append(last)
    return strings, after


def full_bias(xp: Namespace, weights: Weights, name: str) -> Array:
    """With RETENTIVE folded in, for other forms of the same cell."""
    bias = weights[name + ".bias"]
    return bias + xp.array(np.repeat(np.array([0, RETENTIVE, 0, 0], np.float32), len(bias) // GATES))


def _read_layer(xp: Namespace, weights: Weights, name: str, strings: Array, memory: Memory) -> tuple[Array, Memory]:
    if xp.fused_lstm:
        arrays = weights[name], weights[name + ".loop"], full_bias(xp, weights, name)
        outputs, hidden, kept = xp.fused_lstm(strings, *memory, *arrays)
        return outputs, Memory(hidden, kept)
    batch, length, _ = strings.shape
    each = []
    for place in range(length):
        memory = cell(xp, weights, name, strings[:, place], memory)
        each.append(memory.hidden)
    return xp.join(each).reshape(batch, length, -1), memory


def _sigmoid(xp: Namespace, values: Array) -> Array:
    """By tanh, which cannot overflow."""
    return 0.5 + 0.5 * xp.tanh(0.5 * values)
