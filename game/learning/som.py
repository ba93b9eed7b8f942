"""Kohonen's batch self-organizing map, on a grid that wraps both ways. Nodes are numbered row by row."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float32]
NEIGHBOURING = 1.5  # Reaches the eight nodes around one, and no further.


@dataclass(frozen=True)
class Torus:
    columns: int
    rows: int

    @cached_property
    def distances(self) -> NDArray[np.float64]:
        """Between every two nodes, the short way round."""
        places = np.stack(np.divmod(np.arange(self.columns * self.rows), self.columns), axis=1)
        apart = np.abs(places[:, None] - places[None])
        return np.asarray(np.linalg.norm(np.minimum(apart, (self.rows, self.columns) - apart), axis=2))


@dataclass(frozen=True)
class Map:
    grid: Torus
    prototypes: Points
    handicaps: Points  # Added to each node's squared distance, to even out the nodes' shares.

    def costs(self, points: Points) -> NDArray[np.float64]:
        """(points, nodes): the handicapped squared distance, less a constant for each point."""
        # In single precision, rounding that varies with the number of threads would change winners.
        prototypes = self.prototypes.astype(np.float64)
        costs: NDArray[np.float64] = points.astype(np.float64) @ (-2 * prototypes.T)
        costs += np.square(prototypes).sum(axis=1) + self.handicaps
        return costs

    def winners(self, points: Points) -> NDArray[np.intp]:
        return np.asarray(self.costs(points).argmin(axis=1))

    def shares(self, points: Points) -> NDArray[np.float64]:
        return np.bincount(self.winners(points), minlength=len(self.prototypes)) / len(points)

    def quantization_error(self, points: Points) -> float:
        return float(np.linalg.norm(points - self.prototypes[self.winners(points)], axis=1).mean())

    def topographic_error(self, points: Points) -> float:
        """The share of points whose best and second-best nodes are not neighbours."""
        best, second = np.argpartition(self.costs(points), 1, axis=1)[:, :2].T
        return float(np.mean(self.grid.distances[best, second] > NEIGHBOURING))


def train(points: Points, grid: Torus, rng: np.random.Generator, radii: tuple[float, float], epochs: int) -> Map:
    """The Gaussian neighbourhood shrinks from the first of `radii` to the last."""
    nodes = len(grid.distances)
    som = Map(grid, points[rng.choice(len(points), nodes)], np.zeros(nodes, np.float32))
    columns = points.T.astype(np.float64, order="C")
    for radius in np.geomspace(*radii, epochs):
        winners = som.winners(points)
        sums = np.stack([np.bincount(winners, column, nodes) for column in columns], axis=1)
        pull = np.exp(-0.5 * np.square(grid.distances / radius))
        prototypes = pull @ sums / (pull @ np.bincount(winners, minlength=nodes))[:, None]
        som = replace(som, prototypes=prototypes.astype(np.float32))
    return som


def balance(som: Map, points: Points, spread: float, rounds: int = 200) -> Map:
    """Fit handicaps that bring every node's share of `points` to within a factor `spread` of an even share."""
    step = 0.25 * som.quantization_error(points) ** 2
    for _ in range(rounds):
        shares = som.shares(points) * len(som.prototypes)
        excess = shares - shares.clip(1 / spread, spread)
        if not excess.any():
            break
        som = replace(som, handicaps=(som.handicaps + step * excess).astype(np.float32))
    return som
