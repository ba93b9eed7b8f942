"""New weights for old parts: those of two screens are crossed, and each content is then thinned or thickened."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.engine.level import SCREEN
from game.generators.wilds.nmf.contents import CONTENTS, GROUND, ROOF
from game.generators.wilds.nmf.kit import Kit
from game.learning.layers import Floats
from game.prover.perches import Numbers

ROCKY = np.array([content in (GROUND, ROOF) for content in CONTENTS])
"""These are scaled. Half of any other thing is nothing, so their parts are dropped or added whole."""
LEAST_GAIN, MOST_GAIN, ROCKY_GAIN = 0.05, 5, 0.3
CARICATURE = 4
"""At the furthest beyond, the power to which a source's habits are raised."""


@dataclass(frozen=True, eq=False)
class Recombiner:
    """For one style and heading of one level."""

    kit: Kit
    style: int
    leans: Floats
    """By source."""
    whims: Floats
    """By content, from a standard normal: what this level has more of, and less."""
    beyond: float
    crossings: int

    @cached_property
    def _screens(self) -> Numbers:
        return np.flatnonzero(self.kit.styles == self.style)

    @cached_property
    def _odds(self) -> Floats:
        odds = self.leans[self.kit.sources[self._screens]] + 1e-6
        return np.asarray(odds / odds.sum())

    @cached_property
    def _gains(self) -> Floats:
        """By content. Whatever the favoured sources have more of than the others, the level has still more of."""
        amounts = self.kit.amounts[self._screens] + 0.05
        gains = (self._odds @ amounts / amounts.mean(axis=0)) ** CARICATURE * np.exp(2 * self.whims)
        return np.asarray((gains**self.beyond).clip(LEAST_GAIN, MOST_GAIN) ** np.where(ROCKY, ROCKY_GAIN, 1))

    def lift(self, weights: Floats) -> int:
        """By how many tiles scaling has raised this screen's ground. What hangs over it must rise as far."""
        ground = weights[self.kit.spans[0]] @ self.kit.parts[0]
        return 0 if self.kit.upward else round(float(ground.mean() * (1 - 1 / self._gains[0])))

    def weights(self, challenge: float, ground: float | None, rng: np.random.Generator) -> Floats:
        """For a screen of this challenge, whose ground should begin at about this depth."""
        kit, perils = self.kit, self.kit.perils[self._screens]
        merits = np.log(self._odds) - abs(perils - np.quantile(perils, 0.95 * challenge))
        grounds, gains = kit.grounds[self._screens] * self._gains[0], self._gains[kit.contents]

        def pick(at: int, depth: float | None) -> int:
            misfit = 0 if depth is None or kit.upward else abs(grounds[:, at] - depth) / 2
            return int(np.argmax(merits - misfit + rng.gumbel(size=len(merits))))

        weights = kit.weights[self._screens[last := pick(0, ground)]]
        for cut in np.sort(rng.integers(3, SCREEN - 3, self.crossings)).tolist():
            last = pick(cut, grounds[last, cut])
            weights = np.where(kit.centres < cut - 0.5, weights, kit.weights[self._screens[last]])

        # A thing is often made of several parts, so they come and go by stretches of the screen.
        luck = rng.random((len(CONTENTS), 2))[kit.contents, (kit.centres >= rng.integers(4, SCREEN - 4)).astype(int)]
        things = weights * (luck < gains)
        for extra in range(1, int(np.ceil(gains.max()))):
            things = np.maximum(things, kit.weights[self._screens[pick(0, None)]] * (luck < gains - extra))
        return np.asarray(np.where(ROCKY[kit.contents], weights * gains, things), np.float32)
