"""Principal component analysis."""

from typing import NamedTuple

import numpy as np

from game.learning.layers import Floats


class Components(NamedTuple):
    mean: Floats
    axes: Floats
    """One a row, the most informative first."""

    @staticmethod
    def of(examples: Floats, most: int) -> Components:
        mean = examples.mean(axis=0)
        axes = np.linalg.svd(examples - mean, full_matrices=False).Vh
        return Components(mean, axes[: min(most, len(examples) - 1)])

    def weights(self, examples: Floats) -> Floats:
        return np.asarray((examples - self.mean) @ self.axes.T)

    def rebuilt(self, weights: Floats) -> Floats:
        return np.asarray(self.mean + weights @ self.axes)
