"""Commands that sample, breed and classify flowers, and train the chart."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from game.cli import options
from game.cli.output import batch, report

LINE = "{file}: species {species}, {name}"
picture_size = click.option("--size", type=click.IntRange(16, 2048), default=256, show_default=True, help="In pixels.")


@click.group()
def flowers() -> None:
    """Sample, breed and classify flowers. A flower file is a PNG that carries its genome."""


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
    from game.cli.flower_work import sample_file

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
    from game.cli.flower_work import child_file
    from game.flowers.breeding import breeding
    from game.flowers.pressing import read_flower

    parents = [(path.name, read_flower(path)) for path in (mother, father) if path]
    work = partial(child_file, parents, breeding(**how), size, out, force)
    return report(batch(work, range(seed, seed + count), jobs), as_json, LINE.format_map)


@flowers.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.jobs
@options.as_json
def classify(files: tuple[Path, ...], jobs: int, as_json: bool) -> int:
    """Name each flower's species."""
    from game.cli.flower_work import classify_file

    return report(batch(classify_file, files, jobs), as_json, LINE.format_map)


@flowers.command()
@options.seed
@options.count(4000, "How many bred flowers to train on.")
@options.out("out/species.safetensors", "The model file to write.")
@options.force
@options.as_json
def train(seed: int, count: int, out: Path, force: bool, as_json: bool) -> int:
    """Train a species chart. The defaults are those of the shipped one."""
    from game.base.files import refuse_overwrite, write_output
    from game.flowers.training import train_chart

    refuse_overwrite(out, force)
    write_output(out, train_chart(seed, count), force)
    return report([{"file": str(out)}], as_json, "{file}".format_map)
