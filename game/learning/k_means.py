"""Lloyd's k-means. It is here because scikit-learn takes longer to import than this takes to run."""

import numpy as np
from numpy.typing import NDArray

ROUNDS = 12


def k_means(points: NDArray[np.float64], clusters: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Each point's cluster. There are fewer if there are too few different points."""
    centres = rng.permutation(np.unique(points, axis=0))[:clusters]
    for _ in range(ROUNDS):
        nearest = (np.square(centres).sum(axis=1) - 2 * points @ centres.T).argmin(axis=1)
        for cluster in np.unique(nearest):
            centres[cluster] = points[nearest == cluster].mean(axis=0)
    return np.asarray(nearest)
