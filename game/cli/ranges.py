"""Commands that plot a generator's expressive range, and tune its dials to land in a part of it."""

from pathlib import Path
lazy from dataclasses import asdict

import click

from game.cli import options
lazy from game.cli import range_work
lazy from game.cli.output import report
lazy from game.workshop.ranges.metrics import METRICS
lazy from game.workshop.ranges.tuning import Tuner


@click.command()
@options.as_json
def metrics(as_json: bool) -> int:
    """List the metrics that `range` and `tune` know."""
    return report(map(asdict, METRICS.values()), as_json, "{name:<22}{help}".format_map)


@click.command("range")
@click.argument("name", default="tomb")
@click.option("--x", default="density", show_default=True, metavar="METRIC", help="Across the plot; see `metrics`.")
@click.option("--y", default="leniency", show_default=True, metavar="METRIC", help="Up the plot.")
@options.seed
@options.count(500, "How many levels, from consecutive seeds.")
@options.settings
@options.preset
@options.model
@click.option("--examples", multiple=True, type=options.PATH, help="A level or folder to plot on top. Repeats.")
@options.legends
@click.option("--out", "outs", multiple=True, type=options.PATH, help="A .png plot or a .csv table to write. Repeats.")
@options.force
@options.jobs
@options.as_json
def expressive_range(
    name: str,
    x: str,
    y: str,
    seed: int,
    count: int,
    settings: dict[str, str],
    preset: str | None,
    model: Path | None,
    examples: tuple[Path, ...],
    legends: tuple[str, ...],
    outs: tuple[Path, ...],
    force: bool,
    jobs: int,
    as_json: bool,
) -> int:
    """Grow many levels and measure each. With neither --out nor --json, it writes out/range.png."""
    recipe = range_work.recipe_of(name, model, settings, preset, seed)
    outs = outs or (() if as_json else (Path("out", "range.png"),))
    given = range_work.examples_in(examples, legends)
    return range_work.plot_range(recipe, (x, y), count, given, outs, force, jobs, as_json)


@click.command()
@click.argument("name", default="tomb")
@click.option(
    "--region", "spans", multiple=True, required=True, metavar="METRIC=LOW:HIGH", help="Where to land. Repeats."
)
@click.option("--hold", multiple=True, metavar="DIAL", help="A dial that must stay as it is set. Repeats.")
@options.seed
@options.count(100, "How many fresh levels test the dials that it finds.")
@click.option("--budget", default=600, show_default=True, help="The most levels to search with.")
@options.settings
@options.preset
@options.model
@click.option("--out", "outs", multiple=True, type=options.PATH, help="A .png or .csv of the fresh levels. Repeats.")
@options.force
@options.jobs
@options.as_json
def tune(
    name: str,
    spans: tuple[str, ...],
    hold: tuple[str, ...],
    seed: int,
    count: int,
    budget: int,
    settings: dict[str, str],
    preset: str | None,
    model: Path | None,
    outs: tuple[Path, ...],
    force: bool,
    jobs: int,
    as_json: bool,
) -> int:
    """Turn the dials until levels land in a region. The answer is no if under 80% of fresh levels do."""
    recipe = range_work.recipe_of(name, model, settings, preset, seed)
    tuner = Tuner(recipe, range_work.target_of(spans), hold, budget, count, jobs)
    return range_work.tune_dials(tuner, outs, force, as_json)


COMMANDS = metrics, expressive_range, tune
