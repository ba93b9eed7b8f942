"""Axes with round ends, which stand still while a plot fills in."""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np

from game.learning.gaussian_process import Floats
from game.workshop.ranges.metrics import Metric
from game.workshop.ranges.points import Point

MOST_TICKS = 9
ROOM = 3.5
"""Standard deviations on each side of the levels so far, for those to come."""
FENCE = 0.3
"""How far past the bulk of the examples an axis stretches, for the sake of the last few."""
SETTLED = 12
"""With fewer values than this, an axis is a guess."""
STRAYS = 0.03
"""The share of points that may lie past the ends, and be drawn on the edge, before an axis gives way."""


@dataclasses.dataclass(frozen=True)
class Axis:
    metric: Metric
    low: float
    high: float
    step: float
    is_guess: bool = False

    @staticmethod
    def over(metric: Metric, points: Sequence[Point], others: Sequence[Point] = (), *also: float) -> Axis:
        """With room for more `points` like these, for nearly all the `others`, and for the values `also`."""
        ours, theirs = values_of(metric, points), values_of(metric, others)
        ends = list(also)
        if len(theirs):
            first, last = np.quantile(theirs, (0.04, 0.96))
            ends += [
                max(theirs.min(), first - FENCE * (last - first)),
                min(theirs.max(), last + FENCE * (last - first)),
            ]
        if len(ours):
            middle, (first, last) = np.median(ours), np.quantile(ours, (0.01, 0.99))
            early = ROOM * ours.std() if len(ours) < 10 * SETTLED else 0
            ends += [min(first, middle - early), max(last, middle + early)]
        low, high = min(ends, default=0), max(ends, default=1)
        most = 1 if metric.kind == "share" else math.inf
        margin = 0.02 * (high - low) or min(0.25 * high, 4 * abs(most - high) + 0.005) or 0.5
        axis = _rounded(metric, max(low - margin, 0), min(high + margin, most))
        return dataclasses.replace(axis, is_guess=len(ours) + len(theirs) < SETTLED)

    def following(self, points: Sequence[Point], others: Sequence[Point] = ()) -> Axis:
        """This axis, unless it was a guess or too many points lie past it. Once settled it never shrinks."""
        if self.is_guess and len(points) + len(others) >= SETTLED:
            return Axis.over(self.metric, points, others)
        for these, spared in ((points, STRAYS), (others, 3 * STRAYS)):
            values = values_of(self.metric, these)
            if np.count_nonzero((values < self.low) | (values > self.high)) > spared * len(values) + 1:
                wanted = Axis.over(self.metric, points, others)
                wider = _rounded(self.metric, min(self.low, wanted.low), max(self.high, wanted.high))
                return dataclasses.replace(wider, is_guess=self.is_guess)
        return self

    @property
    def ticks(self) -> list[float]:
        return [round(self.low + self.step * n, 9) for n in range(round((self.high - self.low) / self.step) + 1)]

    def shares(self, values: Floats | float) -> Floats:
        """How far along it values lie, from 0 to 1."""
        return np.asarray((values - self.low + self._overhang) / (self.high - self.low + 2 * self._overhang))

    def value_at(self, share: float) -> float:
        """Rounded to what a hand could mean."""
        value = self.low - self._overhang + share * (self.high - self.low + 2 * self._overhang)
        digits = 0 if self.metric.is_whole else 2 - math.floor(math.log10(self.step * 2.01))
        return round(min(max(value, self.low), self.high), digits) + 0.0

    @property
    def _overhang(self) -> float:
        """So that points at the very ends, such as counts of none, are drawn whole."""
        return max(0.5 * self.metric.is_whole, 0.03 * (self.high - self.low))


def values_of(metric: Metric, points: Sequence[Point]) -> Floats:
    return np.array([point.metrics[metric.name] for point in points if metric.name in point.metrics], np.float64)


def _rounded(metric: Metric, low: float, high: float) -> Axis:
    least = max((high - low) / MOST_TICKS, 1 if metric.is_whole else 1e-4)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)
    first = math.floor(low / step + 1e-9)
    return Axis(metric, round(first * step, 9), round(max(math.ceil(high / step - 1e-9), first + 1) * step, 9), step)
