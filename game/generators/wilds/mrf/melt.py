"""A style's random field: the noise that it starts from, and one sweep of its cooling."""

import functools
from typing import Literal

import numpy as np

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.wilds.strips import Floats, Strips
from game.learning.random_field import SMOOTHING, Flags, Neighbourly, Odds, drawn, gibbs, swap
from game.learning.wide_field import WideField

Sampler = Literal["gibbs", "swaps"]
Start = Literal["skyline", "noise"]

NARROW = 1
"""The reach at which a tile heeds just its four neighbours."""
STRICTNESS, SHARPNESS = (0.2, 1.0), (1.0, 4.0)
"""At the first sweep and the last: how closely windows are matched, and how firmly their votes are followed."""
PERIL_PULL, MOST_PULL = 0.7, 4.0
"""In nats, for each unit of peril by which an example misses that wanted."""
EXCERPT, JOIN = 12, 1.5
CHECKERS = 4
"""A sweep of the narrow field takes the two colours of a checkerboard so many times in all."""


class Melt:
    def __init__(self, strips: Strips, reach: int) -> None:
        self.strips, self.length, kinds = strips, min(2 * reach, int(strips.places.max()) + 1), len(strips.plays_as)
        self.narrow = Neighbourly(strips.slices, kinds)
        whole = np.roll(strips.places, 1 - self.length) >= self.length - 1
        self._wide = WideField(strips.slices, whole, _costs(strips.plays_as), self.length) if reach > NARROW else None
        self._perils = np.roll(strips.perils_ahead, (SCREEN - self.length) // 2)

        solid = tiles.SOLID.take(strips.plays_as.take(strips.slices))
        self._ground = np.minimum.accumulate(solid, axis=1) | np.minimum.accumulate(solid[:, ::-1], axis=1)[:, ::-1]
        self._footings = np.flatnonzero(self._ground[:, 0] == self._ground[:, 0].max())
        counts = np.full((2, SCREEN, kinds), SMOOTHING, np.float32)
        np.add.at(counts, (self._ground.astype(np.int64), np.arange(SCREEN), strips.slices), 1)
        # A wide window would take noise with no floor in it for a chasm.
        self._by_ground, self._bare = np.log(counts), np.log(counts.sum(axis=0 if self._wide else (0, 1)))

    def noise(self, start: Start, perils: Floats, lean: Odds, rng: np.random.Generator) -> Grid:
        """A slice for each wanted peril. Tiles are drawn by frequency, or by that in and out of the ground."""
        if start == "noise":
            return drawn(self._bare + lean, rng)
        ground = self._ground[rng.choice(self._footings, 1)]
        for peril in perils[::EXCERPT]:
            merits = self._pull(peril) - JOIN * (self._ground != ground[-1]).sum(axis=1)
            first = np.argmax(merits + rng.gumbel(size=len(merits)))
            ground = np.concatenate([ground, self._ground.take(first + 1 + np.arange(EXCERPT), axis=0, mode="wrap")])
        return drawn(self._by_ground[ground[1 : len(perils) + 1].astype(np.int64), np.arange(SCREEN)] + lean, rng)

    def sweep(
        self,
        slices: Grid,
        free: Flags,
        sampler: Sampler,
        cooled: float,
        perils: Floats,
        lean: Odds,
        rng: np.random.Generator,
    ) -> None:
        """Change the free cells once. `cooled` runs from 0 at the first sweep to 1 at the last."""
        move = gibbs if sampler == "gibbs" else swap
        if not self._wide:
            for colour in range(CHECKERS):
                checks = np.indices(free.shape).sum(axis=0) % 2 == colour % 2
                move(slices, free & checks, self.narrow.odds(slices) + lean, rng)
            return
        strictness, sharpness = (first * (last / first) ** cooled for first, last in (STRICTNESS, SHARPNESS))
        wanted, kinds = np.unique(perils, return_inverse=True)
        odds = self._wide.odds(slices, strictness, 1 - cooled**2, self._pull(wanted[:, None]), kinds, rng)
        move(slices, free, np.float32(sharpness) * odds + lean, rng)

    def _pull(self, peril: Floats) -> Odds:
        return np.asarray(-np.minimum(PERIL_PULL * abs(self._perils - peril), MOST_PULL), np.float32)


melt_of = functools.lru_cache(maxsize=8)(Melt)


def _costs(plays_as: Grid) -> Grid:
    """How unlike two symbols are. Pollen is nearly air, and what a body feels counts double."""
    slight = tiles.among(plays_as, tiles.AIR, tiles.POLLEN)
    felt = [table.take(plays_as) for table in (tiles.SOLID, tiles.FLOOR)]
    costs = 2 - np.outer(slight, slight) + sum(each[:, None] != each for each in felt)
    return np.asarray(costs * ~np.eye(len(plays_as), dtype=np.bool_), np.uint8)
