"""OPTICS (Ankerst and others): an order of the points in which each cluster is a valley of reachability."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

type Points = NDArray[np.intp]

DEPTH = 0.85
"""Two valleys are apart if both floors lie under this share of the ridge between them."""


def reachability_plot(distances: NDArray[np.float64], fewest: int) -> tuple[Points, NDArray[np.float64]]:
    """The points in order, and how far each is from those before it. `fewest` neighbours count the point itself."""
    core = np.partition(distances, fewest - 1, axis=1)[:, fewest - 1]
    reach, waiting = np.full(len(distances), np.inf), np.ones(len(distances), bool)
    order = np.zeros(len(distances), np.intp)
    for place in range(len(order)):
        order[place] = point = waiting.nonzero()[0][reach[waiting].argmin()]
        waiting[point] = False
        np.minimum(reach, np.maximum(distances[point], core[point]), out=reach, where=waiting)
    return order, reach[order]


def valleys(
    order: Points, reach: NDArray[np.float64], fewest: int, ceiling: float, is_one: Callable[[Points], bool]
) -> list[Points]:
    """Cut the plot at its highest peak, again and again, until a stretch lies under the ceiling and is one thing."""
    found, stretches = [], [(0, len(order))]
    while stretches:
        start, end = stretches.pop()
        if end - start < fewest:
            continue
        peak = start + 1 + int(reach[start + 1 : end].argmax())
        if reach[peak] <= ceiling and is_one(order[start:end]) and not _forks(reach[start:end], fewest):
            found.append(order[start:end])
        else:
            stretches += [(peak, end), (start, peak)]
    return found


def _forks(reach: NDArray[np.float64], fewest: int) -> bool:
    return any(
        max(np.median(reach[1:ridge]), np.median(reach[ridge + 1 :])) < DEPTH * reach[ridge]
        for ridge in range(fewest, len(reach) - fewest + 1)
    )
