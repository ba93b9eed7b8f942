"""Monte Carlo tree search (UCT) over sequences."""

import math
from collections.abc import Callable, Hashable, Sequence

import numpy as np

CURIOSITY = 1.0


def tree_search[Step: Hashable](
    choices: Callable[[tuple[Step, ...]], Sequence[Step]],
    finish: Callable[[tuple[Step, ...]], tuple[Step, ...]],
    score: Callable[[tuple[Step, ...]], float],
    rollouts: int,
    rng: np.random.Generator,
) -> tuple[Step, ...]:
    """The best whole sequence met. `finish` plays a begun one out at random, and a whole one has no `choices`."""
    visits: dict[tuple[Step, ...], int] = {}
    totals: dict[tuple[Step, ...], float] = {}
    best: tuple[float, tuple[Step, ...]] = -math.inf, ()
    for _ in range(rollouts):
        path: list[tuple[Step, ...]] = [()]
        while path[-1] in visits and (children := [(*path[-1], step) for step in choices(path[-1])]):
            if untried := [child for child in children if child not in visits]:
                path.append(untried[rng.integers(len(untried))])
            else:
                wonder = CURIOSITY * math.sqrt(math.log(visits[path[-1]]))
                bounds = [totals[child] / visits[child] + wonder / math.sqrt(visits[child]) for child in children]
                path.append(children[int(np.argmax(bounds))])
        reward = score(whole := finish(path[-1]))
        best = max(best, (reward, whole), key=lambda scored: scored[0])
        for node in path:
            visits[node], totals[node] = visits.get(node, 0) + 1, totals.get(node, 0) + reward
    return best[1]
