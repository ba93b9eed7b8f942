"""A marked region of a range."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.base.errors import BadInput
from game.workshop.ranges.metrics import Metric, metric_named
from game.workshop.ranges.points import Point

MOST_METRICS = 4


@dataclass(frozen=True)
class Bounds:
    """Both ends are inside."""

    metric: Metric
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.metric.name} {self.low:g} to {self.high:g}"


@dataclass(frozen=True)
class Target:
    bounds: tuple[Bounds, ...]

    @staticmethod
    def of(spans: Mapping[str, Sequence[float | str]]) -> Target:
        """From each metric's name, and its lowest and highest values. Raises BadInput."""
        if not isinstance(spans, Mapping) or not 1 <= len(spans) <= MOST_METRICS:
            raise BadInput(f"a region needs the bounds of 1 to {MOST_METRICS} metrics, such as density 0.2 to 0.3")
        return Target(tuple(_bounds(metric_named(name), span) for name, span in spans.items()))

    def holds(self, point: Point) -> bool:
        return all(each.low <= point.metrics.get(each.metric.name, math.nan) <= each.high for each in self.bounds)

    def share(self, points: Sequence[Point]) -> float:
        """A seed that grew no level counts as a miss."""
        return sum(map(self.holds, points)) / max(len(points), 1)


def _bounds(metric: Metric, span: Sequence[float | str]) -> Bounds:
    try:
        low, high = map(float, () if isinstance(span, str) else span)
    except TypeError, ValueError:
        low = high = math.nan
    if not (math.isfinite(low) and math.isfinite(high)):
        raise BadInput(f"region of {metric.name}: give two numbers, the lowest and the highest")
    if low > high:
        raise BadInput(f"region of {metric.name}: {low:g} is above {high:g}; give the lowest first")
    if metric.is_whole and math.ceil(low) > high:
        raise BadInput(f"region of {metric.name}: it is a whole number, and none lies from {low:g} to {high:g}")
    return Bounds(metric, low, high)
