"""Commands that sample, breed, classify and export flowers, and train and compare charts."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from game.cli import options
from game.cli.output import batch, mention, progress_bar, report
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.cli.flower_work import child_file, classify_by, classify_file, flowers_in, pictures_in, sample_file
lazy from game.flowers import pressing
lazy from game.flowers.breeding import breeding
lazy from game.flowers.experiment import own_chart, three_charts
lazy from game.flowers.lenses import Lens
lazy from game.flowers.pressing import read_flower
lazy from game.flowers.sorting import chart_bytes, read_chart
lazy from game.flowers.training import train_chart
lazy from game.ui.chart_poster import poster

LINE = "{file}: species {species}, {name}"
FIGURES = "by {by:<10}  picture {picture:z4.0%}  shape {shape:z4.0%}  colour {colour:z4.0%}  empty species {empty}"
own_flowers = click.argument("files", metavar="[FILES or FOLDERS]...", nargs=-1, type=options.PATH)
columns = click.option("--columns", type=int, help="2 to 24.  [default: 16, or fewer for few flowers]")
rows = click.option("--rows", type=int, help="2 to 24.  [default: 5, or fewer for few flowers]")
picture_size = click.option("--size", type=click.IntRange(16, 2048), default=256, show_default=True, help="In pixels.")


@click.group()
def flowers() -> None:
    """Sample, breed, classify and export flowers. A flower file is a PNG that carries its genome."""


@flowers.command()
@options.seed
@options.count(1, "How many flowers, from consecutive seeds.")
@picture_size
@options.out("out", "The folder to write to.")
@options.force
@options.jobs
@options.as_json
def sample(seed: int, count: int, size: int, out: Path, force: bool, jobs: int, as_json: bool) -> int:
    """Grow fresh wild flowers."""
    work = partial(sample_file, size, out, force)
    return report(batch(work, range(seed, seed + count), jobs), as_json, LINE.format_map)


@flowers.command()
@click.argument("mother", metavar="A", type=options.PATH)
@click.argument("father", metavar="[B]", type=options.PATH, required=False)
@options.seed
@options.count(6, "How many children, from consecutive seeds.")
@click.option("--wildness", type=float, default=0.5, show_default=True, help="How far children stray, 0 to 1.")
@click.option("--hold", default="nothing", show_default=True, help="A's trait to keep: petals, outline or colour.")
@picture_size
@options.out("out", "The folder to write to.")
@options.force
@options.jobs
@options.as_json
def breed(
    mother: Path,
    father: Path | None,
    seed: int,
    count: int,
    size: int,
    out: Path,
    force: bool,
    jobs: int,
    as_json: bool,
    **how: Any,
) -> int:
    """Pollinate one flower, or cross two."""
    parents = [(path.name, read_flower(path)) for path in (mother, father) if path]
    work = partial(child_file, parents, breeding(**how), size, out, force)
    return report(batch(work, range(seed, seed + count), jobs), as_json, LINE.format_map)


@flowers.command()
@click.argument("files", metavar="FILES or FOLDERS...", nargs=-1, required=True, type=options.PATH)
@click.option("--chart", type=options.PATH, help="A file from `flowers train`, to use instead of the herbarium's.")
@options.jobs
@options.as_json
def classify(files: tuple[Path, ...], chart: Path | None, jobs: int, as_json: bool) -> int:
    """Name each flower's species."""
    paths = pictures_in(files)
    outcomes = classify_by(read_chart(chart), paths, jobs) if chart else batch(classify_file, paths, jobs)
    return report(outcomes, as_json, LINE.format_map)


@flowers.command()
@click.argument("file", type=options.PATH)
@click.option("--size", type=int, help="Pixels, up to 8192, or millimetres, 30 to 500.  [default: 2048 or 80]")
@options.out("out/flower.png", "The .png, .stl or .ply file to write.")
@options.force
@options.as_json
def export(file: Path, size: int | None, out: Path, force: bool, as_json: bool) -> int:
    """Paint a flower at any size, or model it for a 3D printer: .stl is plain and .ply is coloured."""
    refuse_overwrite(out, force)
    write_output(out, pressing.export(pressing.read_flower(file), out, size), force)
    return report([{"file": str(out)}], as_json, "{file}".format_map)


@flowers.command()
@own_flowers
@columns
@rows
@click.option("--by", type=click.Choice(["silhouette", "genes", "looks"]), default="looks", show_default=True)
@options.seed
@options.count(4000, "With no files, how many sample flowers to train on.")
@options.out("out/species.safetensors", "The chart file to write.")
@options.force
@options.as_json
def train(files: tuple[Path, ...], by: Lens, count: int, out: Path, force: bool, as_json: bool, **how: Any) -> int:
    """Train a chart of species on your flowers, or on samples. The herbarium is left as it is.

    With no files, size or other way to sort, the chart is made as the herbarium's was.
    """
    refuse_overwrite(out, force)
    if (files, how["columns"], how["rows"], by) == ((), None, None, "looks"):
        write_output(out, train_chart(how["seed"], count), force)
        return report([{"file": str(out)}], as_json, "{file}".format_map)
    sorting = own_chart(flowers_in(files) if files else count, by, **how)
    write_output(out, chart_bytes(sorting.chart), force)
    grid, used = sorting.chart.map.grid, sum(map(len, sorting.members))
    row = {"file": str(out), "by": by, "columns": grid.columns, "rows": grid.rows, "flowers": used}
    line = "{file}: {columns}×{rows} species by {by}, from {flowers} flowers; {empty} empty"
    return report([row | {"empty": sorting.empty}], as_json, line.format_map)


@flowers.command()
@own_flowers
@columns
@rows
@options.seed
@options.count(2000, "With no files, how many sample flowers to train on: 4,000 at most.")
@options.out("out", "The folder to write charts.png to.")
@options.force
@options.as_json
def charts(files: tuple[Path, ...], count: int, out: Path, force: bool, as_json: bool, **how: Any) -> int:
    """Sort the same flowers by silhouette, by genes and by looks, and measure how alike each species' members are.

    Likeness is 0% if they are no more alike than any two flowers, and 100% if they are twins.
    """
    refuse_overwrite(picture := out / "charts.png", force)
    given = flowers_in(files) if files else count
    with progress_bar("Sorting") as progress:
        experiment = three_charts(given, progress=progress, **how)
    write_output(picture, poster(experiment), force)
    mention(f"wrote {picture}. {experiment.method}")
    return report(({**row, "file": str(picture)} for row in experiment.figures()), as_json, FIGURES.format_map)
