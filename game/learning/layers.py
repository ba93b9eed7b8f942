"""Layers as pure functions of their weights. Torch differentiates them in training, and NumPy runs them in play."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = Any
"""An array of whichever library is running the network."""
Weights = Mapping[str, Array]
Floats = NDArray[np.float32]
Shapes = dict[str, tuple[int, ...]]


class Namespace(NamedTuple):
    """All that NumPy and torch spell differently."""

    array: Callable[[NDArray[Any]], Array]
    relu: Callable[[Array], Array]
    join: Callable[[Sequence[Array]], Array]
    """Along the last axis."""
    tanh: Callable[[Array], Array]
    fused_lstm: Callable[..., tuple[Array, Array, Array]] | None = None
    """A whole string through one layer in a single call, if the library has that."""


NUMPY = Namespace(
    np.asarray, lambda values: np.maximum(values, 0), lambda parts: np.concatenate(parts, axis=-1), np.tanh
)


def layer_shapes(**layers: tuple[int, int]) -> Shapes:
    """The arrays of dense layers, given each one's inputs and outputs."""
    return {**layers, **{f"{name}.bias": (outputs,) for name, (_, outputs) in layers.items()}}


def dense(weights: Weights, name: str, inputs: Array) -> Array:
    return inputs @ weights[name] + weights[name + ".bias"]


def convolve(xp: Namespace, weights: Weights, name: str, maps: Array, dilation: int = 1) -> Array:
    """A 3×3 layer with no padding, over maps by row, column and channel: one product, of their shifted copies."""
    taps, (height, width) = (0, dilation, 2 * dilation), (side - 2 * dilation for side in maps.shape[-3:-1])
    rows = xp.join([maps[..., x : x + width, :] for x in taps])
    squares = xp.join([rows[..., y : y + height, :, :] for y in taps])
    return dense(weights, name, squares.reshape(-1, squares.shape[-1])).reshape(*squares.shape[:-1], -1)


def stack(xp: Namespace, weights: Weights, names: Sequence[str], inputs: Array) -> Array:
    """Dense layers in a row, with a ReLU between each two."""
    for name in names[:-1]:
        inputs = xp.relu(dense(weights, name, inputs))
    return dense(weights, names[-1], inputs)


def fresh_weights(shapes: Shapes, rng: np.random.Generator) -> dict[str, Floats]:
    return {
        name: (rng.uniform(-1, 1, shape) / np.sqrt(shape[0]) * (len(shape) > 1)).astype(np.float32)
        for name, shape in shapes.items()
    }
