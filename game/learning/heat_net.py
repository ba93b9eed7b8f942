"""A convolutional network that says, for each cell of a map, how likely each kind of find is there (Lee et al. 2016).

Its trunk reads the terrain. Its head also sees the finds that lie near already, so that it can finish a figure.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.learning.layers import Array, Floats, Namespace, Shapes, Weights, convolve, dense, layer_shapes
from game.learning.training import Regime, descend, load_torch

DILATIONS = 1, 2, 4, 1
RIM = sum(DILATIONS)
"""How far the trunk sees. No layer is padded, so a map loses this much on each side."""
NEAR = 3
"""How far the head sees other finds."""
KINDS = 2
RARE = -4.0
"""The log odds that a fresh network starts from."""


class Crops(NamedTuple):
    """By crop, row, column and channel."""

    terrain: Floats
    """With a rim."""
    shown: Floats
    """The finds that are given away, with no channels and a rim of NEAR."""
    finds: Floats
    counted: Floats
    """How much each answer counts."""


def shapes_of(channels: int, width: int) -> Shapes:
    layers = {f"trunk {depth}": (9 * (width if depth else channels), width) for depth in range(len(DILATIONS))}
    return layer_shapes(**layers, near=((2 * NEAR + 1) ** 2, width), mix=(2 * width, 2 * width), say=(2 * width, KINDS))


def trunk(xp: Namespace, weights: Weights, maps: Array) -> Array:
    for depth, dilation in enumerate(DILATIONS):
        news = xp.relu(convolve(xp, weights, f"trunk {depth}", maps, dilation))
        maps = news + maps[..., dilation:-dilation, dilation:-dilation, :] if depth else news
    return maps


def head(xp: Namespace, weights: Weights, features: Array, near: Array) -> Array:
    """Log odds of each kind, for any stack of cells. `near` has the square of shown finds round each, in one row."""
    both = xp.join([features, xp.relu(dense(weights, "near", near) * NEAR)])
    return dense(weights, "say", xp.relu(dense(weights, "mix", both))) + RARE


def squares(shown: Floats) -> Floats:
    """For each cell of maps with a rim of NEAR, a view of the square round it."""
    return np.lib.stride_tricks.sliding_window_view(shown, (2 * NEAR + 1,) * 2, axis=(-2, -1))


def train_heat_net(
    shapes: Shapes,
    crops: Callable[[np.random.Generator], Crops],
    regime: Regime,
    rng: np.random.Generator,
    progress: Callable[[int, float], None],
) -> dict[str, Floats]:
    """The loss is the cross-entropy of one crop."""

    def loss(xp: Namespace, weights: Weights, _done: float) -> Array:
        batch = crops(rng)
        near = squares(batch.shown).reshape(*batch.finds.shape[:-1], -1)
        odds = head(xp, weights, trunk(xp, weights, xp.array(batch.terrain)), xp.array(near))
        entropy = load_torch().nn.functional.binary_cross_entropy_with_logits
        return entropy(odds, xp.array(batch.finds), xp.array(batch.counted), reduction="sum") / len(near)

    return descend(shapes, loss, regime, rng, progress)
