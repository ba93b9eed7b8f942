"""Clusters whose number the data decides: k-means with the distortion ratio of Pham, Dimov and Nguyen, by levels."""

import numpy as np
from numpy.typing import NDArray

from game.learning.k_means import k_means

MOST_AT_ONCE = 5
TELLING = 0.85
"""A ratio under this means that the clusters are tighter than those of evenly spread points would be."""


def auto_clusters(points: NDArray[np.float64], fewest: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Each point's cluster. Each cluster is split again while that is telling and leaves none under `fewest`."""
    labels, waiting, count = np.zeros(len(points), np.int64), [np.arange(len(points))], 0
    while waiting:
        members = waiting.pop()
        if (parts := _best_split(points[members], fewest, rng)) is None:
            labels[members], count = count, count + 1
        else:
            waiting += [members[parts == part] for part in np.unique(parts)]
    return labels


def _best_split(points: NDArray[np.float64], fewest: int, rng: np.random.Generator) -> NDArray[np.int64] | None:
    if len(points) < 2 * fewest or not (dimensions := int(np.count_nonzero(np.ptp(points, axis=0)))):
        return None
    best, lowest = None, TELLING
    before, expected = _distortion(points, np.zeros(len(points), np.int64)), 1 - 3 / (4 * max(dimensions, 2))
    for clusters in range(2, min(MOST_AT_ONCE, len(points) // fewest) + 1):
        if before < 1e-9:
            break
        parts = k_means(points, clusters, rng)
        distortion, sizes = _distortion(points, parts), np.unique_counts(parts).counts
        if (ratio := distortion / (expected * before)) < lowest and len(sizes) > 1 and sizes.min() >= fewest:
            best, lowest = parts, ratio
        before, expected = distortion, expected + (1 - expected) / 6
    return best


def _distortion(points: NDArray[np.float64], parts: NDArray[np.int64]) -> float:
    return float(sum(points[parts == part].var(axis=0).sum() * (parts == part).sum() for part in np.unique(parts)))
