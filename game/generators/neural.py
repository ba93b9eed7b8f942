"""What the learners that need torch share: a mark, so that the workshop can say so, and their weights in a file."""

from collections.abc import Mapping

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.formats.model_file import Model
from game.generators.contract import Learner
from game.learning.layers import Floats, Shapes


class NeuralLearner[Dials: msgspec.Struct](Learner[Dials]):
    """Its models are used without torch, like any other."""


def halved(weights: Mapping[str, Floats]) -> dict[str, NDArray[np.float16]]:
    """As a file holds them."""
    return {name: array.astype(np.float16) for name, array in weights.items()}


def weights_of(model: Model, shapes: Shapes) -> dict[str, Floats]:
    """These arrays of a model, at full precision. Raises BadInput unless they are sound."""
    for name, shape in shapes.items():
        array = model.arrays.get(name)
        if array is None or array.shape != shape or array.dtype != np.float16 or not np.isfinite(array).all():
            raise model.damaged(f"its array {name!r} is missing or malformed")
    return {name: model.arrays[name].astype(np.float32) for name in shapes}
