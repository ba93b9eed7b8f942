"""A point of a range: one level, grown or given, with all its metrics."""

import dataclasses
import statistics
from collections.abc import Mapping, Sequence

from game.analysis.metrics import measure
from game.base.errors import Unmet
from game.engine.level import Level
from game.generators.contract import Setting
from game.nursery.gate import Grown, raise_level
from game.nursery.recipe import Recipe
from game.prover.proof import Proof, prove
from game.workshop.ranges.metrics import METRICS


@dataclasses.dataclass(frozen=True, eq=False)
class Point:
    metrics: Mapping[str, float]
    """Lacks those that do not apply, and is empty if no level grew."""
    level: Level | None
    seed: int | None = None
    dials: Mapping[str, Setting] = dataclasses.field(default_factory=dict)
    name: str = ""
    """An example has a name, in place of a seed and dials."""
    unmet: str = ""
    """Why no level grew."""


def grow_point(recipe: Recipe) -> Point:
    try:
        grown = raise_level(recipe.generator, recipe.dials, recipe.seed)
    except Unmet as unmet:
        return Point({}, None, recipe.seed, recipe.settings, unmet=str(unmet))
    return point_of(recipe, grown)


def point_of(recipe: Recipe, grown: Grown) -> Point:
    assert grown.proof
    gate = {"repaired_tiles": grown.repaired_tiles, "attempts": grown.attempts}
    # A copy leaves behind what the prover cached on the level, which is far larger than the level.
    return Point(
        _measure(grown.level, grown.proof) | gate, dataclasses.replace(grown.level), recipe.seed, recipe.settings
    )


def example_point(name: str, level: Level, timed: bool = True) -> Point:
    """Having the bot play it takes ten times as long as the rest."""
    return Point(_measure(level, prove(level, try_harder=False) if timed else None), level, name=name)


def to_scale(examples: Sequence[Point], points: Sequence[Point]) -> list[Point]:
    """The examples, with their counts as they would be at the usual length of these levels."""
    if not (lengths := [point.metrics["screens"] for point in points if point.level]):
        return list(examples)
    usual = statistics.median_low(lengths)

    def scaled(metrics: Mapping[str, float]) -> dict[str, float]:
        stretch = usual / metrics["screens"]
        return {
            name: round(value * stretch, 2) if METRICS[name].kind == "count" else value
            for name, value in metrics.items()
        }

    return [dataclasses.replace(each, metrics=scaled(each.metrics)) for each in examples]


def _measure(level: Level, proof: Proof | None) -> dict[str, float]:
    found = {**measure(level), **({"ticks": proof.ticks, "par": proof.par} if proof else {})}
    return {name: value for name, value in found.items() if name in METRICS and value is not None}
