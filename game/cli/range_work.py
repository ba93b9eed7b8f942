"""What `range` and `tune` do."""

import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from game.base.errors import BadInput, Unmet
from game.base.files import refuse_overwrite, write_output
from game.cli.level_work import open_level, sweep_csv
from game.cli.output import Row, complain, ms_since, progress_bar, report
from game.engine.level import Level
from game.formats.level_files import levels_in
from game.nursery.recipe import Recipe
from game.nursery.registry import generator_named
from game.workshop.ranges.metrics import metric_named
from game.workshop.ranges.points import Point
from game.workshop.ranges.survey import USUAL_AXES, Range, range_of, survey_range
from game.workshop.ranges.target import Target
from game.workshop.ranges.tuning import Tuner
lazy from game.ui.workshop.ranging.plot_poster import poster

FORMULA_STARTS = tuple("=+-@\t\r")


def recipe_of(name: str, model: Path | None, settings: dict[str, str], preset: str | None, seed: int) -> Recipe:
    generator = generator_named(name, model)
    return Recipe(generator, generator.tune(settings, preset), seed)


def examples_in(places: Sequence[Path], legends: tuple[str, ...]) -> dict[str, Level] | None:
    return {str(path): open_level(path, legends, False) for place in places for path in levels_in(place)} or None


def target_of(given: Sequence[str]) -> Target:
    spans: dict[str, list[str]] = {}
    for text in given:
        name, _, span = text.partition("=")
        if span.count(":") != 1:
            raise BadInput(f"--region {text}: write it as METRIC=LOW:HIGH")
        if (name := metric_named(name).name) in spans:
            raise BadInput(f"--region {text}: {name} is given twice")
        spans[name] = span.split(":")
    return Target.of(spans)


def plot_range(
    recipe: Recipe,
    axes: tuple[str, str],
    count: int,
    examples: Mapping[str, Level] | None,
    outs: Sequence[Path],
    force: bool,
    jobs: int,
    as_json: bool,
) -> int:
    x, y = (metric_named(name).name for name in axes)
    for out in outs:
        check_out(out, force)
    with progress_bar("Growing") as progress:
        survey = survey_range(recipe, count, examples, jobs, progress)
    for out in outs:
        write_range(survey, out, (x, y), None, force)
    unmet = [point.unmet for point in survey.points if point.unmet]
    if as_json:
        points = (*survey.points, *survey.examples)
        placed = ({"x": each.metrics.get(x), "y": each.metrics.get(y), "metrics": each.metrics} for each in points)
        report(
            (_about(survey, each) | {"dials": each.dials} | more for each, more in zip(points, placed, strict=True)),
            True,
            str,
        )
    else:
        row = {"levels": count - len(unmet), "examples": len(survey.examples)}
        report(({"file": out, **row} for out in outs), False, "{file}: {levels} levels, {examples} examples".format_map)
    return complain(Unmet(f"{len(unmet)} of {count} seeds grew no level: {unmet[0]}")) if unmet else 0


def tune_dials(tuner: Tuner, outs: Sequence[Path], force: bool, as_json: bool) -> int:
    for out in outs:
        check_out(out, force)
    began = time.perf_counter()
    with progress_bar("Tuning") as progress:
        tuning = tuner.finish(progress)
    region = {each.metric.name: [each.low, each.high] for each in tuner.target.bounds}
    x, y, *_ = dict.fromkeys((*region, *USUAL_AXES))
    for out in outs:
        write_range(range_of(tuner.best, list(tuning.points)), out, (x, y), tuner.target, force)
    generator = tuner.best.generator
    row: Row = {"generator": generator.name, "model": generator.model and generator.model.fingerprint, "region": region}
    row |= {name: getattr(tuning, name) for name in ("dials", "moved", "share", "landed", "tried", "verdict")}
    row |= {"seed": tuner.best.seed, "count": len(tuning.points), "ms": ms_since(began)}
    moves = "".join(f"\n  --set {name}={now}  (was {was})" for name, (was, now) in tuning.moved.items())
    return report([row], as_json, lambda _: tuning.verdict + (moves or " No dial moved."), lambda _: tuning.landed)


def check_out(out: Path, force: bool) -> None:
    if out.suffix.lower() not in (".png", ".csv"):
        raise BadInput(f"{out}: give a name that ends in .png for the plot, or .csv for the table")
    refuse_overwrite(out, force)


def write_range(survey: Range, out: Path, axes: tuple[str, str], target: Target | None, force: bool) -> None:
    check_out(out, force)
    if out.suffix.lower() == ".csv":
        data = sweep_csv([_table_row(survey, point) for point in (*survey.points, *survey.examples)])
    else:
        data = poster(survey, (metric_named(axes[0]), metric_named(axes[1])), target)
    write_output(out, data, force)


def _about(survey: Range, point: Point) -> Row:
    made_by = {"generator": survey.generator, "model": survey.model or None}
    return {**made_by, "seed": point.seed, "example": point.name or None, "unmet": point.unmet or None}


def _table_row(survey: Range, point: Point) -> Row:
    """As in a sweep, a metric that shares its name with a dial is prefixed."""
    dials, row = survey.points[0].dials, _about(survey, point)
    if point.name.startswith(FORMULA_STARTS):  # A spreadsheet would run it.
        row["example"] = f"./{point.name}"
    measured = {f"measured_{name}" if name in dials else name: value for name, value in point.metrics.items()}
    return {**row, **point.dials, **measured}
