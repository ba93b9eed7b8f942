"""A small evolution strategy, for objectives that have no gradient."""

from collections.abc import Callable, Sequence

import numpy as np

from game.learning.layers import Floats

CHILDREN, PARENTS, GENERATIONS = 32, 8, 24
FIRST_STEP, LAST_STEP = 1.5, 0.4


def minimize(costs: Callable[[Floats], Sequence[float]], size: int, rng: np.random.Generator) -> Floats:
    """The best point found. Each generation is spread round the weighted mean of the best so far, ever more tightly.

    The mean is held within the bulk of a standard normal, where a VAE's decoder was trained.
    """
    weights = np.log(PARENTS + 0.5) - np.log(np.arange(1, PARENTS + 1))
    parents, parents_costs, mean = np.zeros((0, size), np.float32), np.zeros(0), np.zeros(size)
    for step in np.geomspace(FIRST_STEP, LAST_STEP, GENERATIONS):
        children = (mean + step * rng.standard_normal((CHILDREN, size))).astype(np.float32)
        all_costs = np.concatenate([parents_costs, costs(children)])
        best = np.argsort(all_costs, kind="stable")[:PARENTS]
        parents, parents_costs = np.concatenate([parents, children])[best], all_costs[best]
        if parents_costs[0] == 0:
            break
        mean = weights @ parents / weights.sum()
        mean /= max(np.linalg.norm(mean) / np.sqrt(size), 1)
    return np.asarray(parents[0])
