"""Non-negative matrix factorization by multiplicative updates (Lee and Seung): data ≈ weights @ parts."""

import numpy as np

from game.learning.layers import Floats

TINY = np.float32(1e-6)
"""Nothing falls to 0, from which no multiplication could raise it."""


def factor(data: Floats, count: int, rounds: int, rng: np.random.Generator) -> tuple[Floats, Floats, list[float]]:
    """Weights by row, parts whose peaks are 1, and after each round the squared error as a share of the data's."""
    weights = rng.random((len(data), count), np.float32) + TINY
    parts = rng.random((count, data.shape[1]), np.float32) + TINY
    whole, errors = max(float(np.square(data).sum()), float(TINY)), []
    for _ in range(rounds):
        parts = _updated(parts.T, data.T @ weights, weights.T @ weights).T
        wanted, overlaps = data @ parts.T, parts @ parts.T
        weights = _updated(weights, wanted, overlaps)
        errors.append(max(1 + float((weights * (weights @ overlaps - 2 * wanted)).sum()) / whole, 0))
    peaks = parts.max(axis=1)
    return weights * peaks, parts / peaks[:, None], errors


def weigh(data: Floats, parts: Floats, near: Floats, rounds: int = 60) -> Floats:
    """The weights that make these data of parts that are given, found from some that are near."""
    weights, wanted, overlaps = near + np.float32(0.01), data @ parts.T, parts @ parts.T
    for _ in range(rounds):
        weights = _updated(weights, wanted, overlaps)
    return weights


def _updated(factors: Floats, wanted: Floats, overlaps: Floats) -> Floats:
    return np.asarray(np.maximum(factors * wanted / (factors @ overlaps + TINY), TINY))
