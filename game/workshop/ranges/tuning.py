"""Turning the dials until levels land in a region: Bayesian optimisation of the share that do."""

import dataclasses
import itertools
import math
from collections.abc import Collection, Generator, Iterable

import numpy as np

from game.base.seeds import derive, stream
from game.generators.contract import Progress, Setting
from game.learning.gaussian_process import Floats
from game.nursery.recipe import Recipe
from game.workshop.ranges.axes import values_of
from game.workshop.ranges.forecast import Forecast
from game.workshop.ranges.growers import grow_points
from game.workshop.ranges.limits import check_amounts
from game.workshop.ranges.mixes import Mix, Mixes
from game.workshop.ranges.points import Point
from game.workshop.ranges.target import Target

ENOUGH = 0.8
"""The share of fresh levels that must land inside."""
BUDGET, FRESH = 600, 100
"""The most levels that the search grows, and how many then test its answer."""
SCOUTS, VENTURES, RETRIALS = 56, 14, 12
CONVINCING = 0.885
"""The search ends once a mix's share is above this by a standard error."""
TRUST = 12
"""The forecast for a mix counts for as much as this many of its levels."""
KEEN, WARY = 0.95, 0.7
"""The highest forecast is usually too high. That is fine in choosing what to try, but not in choosing the answer."""
THRIFT = 0.06, 0.004
"""The gain in share that is worth turning a dial from end to end: at first, and late. So simple answers come first."""
DARING, HOPELESS = 1.2, 0.01
CROWD, GENERATIONS = 96, 8

Growing = Generator[Point]


@dataclasses.dataclass(frozen=True)
class Tuning:
    dials: dict[str, Setting]
    moved: dict[str, tuple[Setting, Setting]]
    """For each dial that was turned, where it was and where it is."""
    share: float
    """Of the `points`, inside the region."""
    points: tuple[Point, ...]
    """Levels of these dials, from seeds that the search never grew."""
    tried: int
    """How many levels the search grew."""
    verdict: str

    @property
    def landed(self) -> bool:
        return self.share >= ENOUGH


class Tuner:
    """Iterating does the work, and yields each level as it is grown. Then `result` is set."""

    def __init__(
        self,
        recipe: Recipe,
        target: Target,
        hold: Collection[str] = (),
        budget: int = BUDGET,
        fresh: int = FRESH,
        jobs: int = 1,
    ) -> None:
        """The fresh levels are of the recipe's seed and those after it."""
        check_amounts(count=fresh, budget=budget, jobs=jobs)
        self.target, self.tried = target, 0
        self.fresh: list[Point] = []
        self.best = recipe
        """So far."""
        self.result: Tuning | None = None
        self._start, self._budget, self._wanted, self._jobs = recipe, budget, fresh, jobs
        self._mixes, self._rng = Mixes(recipe, hold), stream(recipe.seed, "tuning")
        self._forecast = Forecast(target, self._mixes.places(self._mixes.start[np.newaxis]).shape[1])
        self._trials: dict[tuple[int, ...], list[Point]] = {}

    @property
    def progress(self) -> float:
        searched = self._budget if self.fresh else self.tried
        return (searched + len(self.fresh)) / (self._budget + self._wanted)

    @property
    def moved(self) -> dict[str, tuple[Setting, Setting]]:
        before, after = self._start.settings, self.best.settings
        return {name: (before[name], after[name]) for name in before if before[name] != after[name]}

    def __iter__(self) -> Growing:
        yield from self._search()
        for point in grow_points(self.best.onward(self._wanted), self._jobs):
            self.fresh.append(point)
            yield point
        share = self.target.share(self.fresh)
        self.result = Tuning(self.best.settings, self.moved, share, tuple(self.fresh), self.tried, self._verdict(share))

    def finish(self, progress: Progress) -> Tuning:
        for _ in self:
            progress(self.progress)
        assert self.result
        return self.result

    def _search(self) -> Growing:
        mixes, start = self._mixes, self._mixes.start
        yield from self._try([start] * RETRIALS)
        while self.tried < self._budget and self.target.share(self._trials[tuple(start)]) > CONVINCING:
            if self._convinces(start):
                return
            yield from self._try([start] * RETRIALS)
        yield from self._try(itertools.islice(filter(mixes.is_sound, mixes.thrown(8 * SCOUTS, self._rng)), SCOUTS))
        if not len(start) or not any(point.level for points in self._trials.values() for point in points):
            return
        while True:
            known = np.array(list(self._trials))
            self._forecast.learn(mixes.places(known), list(self._trials.values()))
            best, share = self._leader(known, WARY)
            self.best = mixes.recipe(best)
            if self._convinces(best) or self._spent == 1 or (self._spent > 0.5 and share < HOPELESS):
                return
            hope, ventures = self._climb(known, 0)[0], self._climb(known, DARING * (1.2 - self._spent))
            leader, share = self._leader(np.vstack([known, hope]), KEEN)
            # A mix that may well land is tried again and again. While there is none, levels are better spent looking.
            retrials = [leader] * round(1 + 2 * RETRIALS * share**4) + [hope] + [best] * 4 * (share > 0.5)
            yield from self._try([*retrials, *ventures[: VENTURES if self._spent < 0.8 else VENTURES // 3]])

    @property
    def _spent(self) -> float:
        return self.tried / self._budget

    @property
    def _thrift(self) -> float:
        return THRIFT[0] * math.pow(THRIFT[1] / THRIFT[0], min(1.5 * self._spent, 1))

    def _try(self, mixes: Iterable[Mix]) -> Growing:
        chosen = list(mixes)[: self._budget - self.tried]
        seeds = [derive(self._start.seed, "trial", self.tried + number) for number in range(len(chosen))]
        recipes = [self._mixes.recipe(mix).seeded(seed) for mix, seed in zip(chosen, seeds, strict=True)]
        for mix, point in zip(chosen, grow_points(recipes, self._jobs), strict=True):
            self._trials.setdefault(tuple(mix), []).append(point)
            self.tried += 1
            yield point

    def _climb(self, known: Mix, daring: float) -> Mix:
        """Sound mixes that the forecast likes, the best first. Each climbs on its own, so that they stay unlike."""
        mixes, rng = self._mixes, self._rng

        def worth(these: Mix) -> Floats:
            return self._forecast.log_chance(mixes.places(these), daring) - self._thrift * mixes.effort(these)

        crowd = np.unique(np.vstack([known, mixes.thrown(2 * CROWD, rng)]), axis=0)
        crowd = crowd[np.argsort(-worth(crowd), kind="stable")[: VENTURES + 4]]
        for _ in range(GENERATIONS):
            broods = np.stack([crowd, *(mixes.nudged(crowd, rng) for _ in range(9))])
            scores = worth(np.concatenate(broods)).reshape(len(broods), -1)
            crowd = broods[scores.argmax(axis=0), np.arange(len(crowd))]
        ranked = crowd[np.argsort(-scores.max(axis=0), kind="stable")]
        return np.array([*filter(mixes.is_sound, ranked), mixes.start])

    def _leader(self, mixes: Mix, belief: float) -> tuple[Mix, float]:
        """The mix with the best share, by its own levels and by the forecast, which is scaled by `belief`."""
        hits, counts = np.array([self._record(mix) for mix in mixes]).T
        foretold = self._forecast.log_chance(self._mixes.places(mixes))
        shares = (hits + TRUST * belief * np.exp(foretold)) / (counts + TRUST)
        doubts = np.sqrt(shares * (1 - shares) / (counts + TRUST))
        # With nothing inside yet, only the forecast can tell nearer from farther.
        best = int(
            np.argmax(shares - doubts / 2 - self._thrift / 2 * self._mixes.effort(mixes) * shares + 1e-3 * foretold)
        )
        return mixes[best], float(shares[best])

    def _record(self, mix: Mix) -> tuple[int, int]:
        points = self._trials.get(tuple(mix), [])
        return sum(map(self.target.holds, points)), len(points)

    def _convinces(self, mix: Mix) -> bool:
        hits, count = self._record(mix)
        share = (hits + 1) / (count + 2)
        return share - math.sqrt(share * (1 - share) / (count + 2)) > CONVINCING - 0.04 * self._spent

    def _verdict(self, share: float) -> str:
        landing = f"{sum(map(self.target.holds, self.fresh))} of {len(self.fresh)} fresh levels"
        if share >= ENOUGH:
            return f"{landing} land inside."
        if share > 0:
            return f"The best dials found land only {landing}."
        if not any(point.level for point in self.fresh):
            return "The region is out of reach: no dials were found that grow a level."
        usual = (
            f"{each.metric.name} {np.median(values_of(each.metric, self.fresh)):.4g}" for each in self.target.bounds
        )
        return f"The region is out of reach. The nearest is {', '.join(usual)}."
