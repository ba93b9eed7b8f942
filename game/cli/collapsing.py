"""The command that runs plain wave function collapse on any grid."""

import time
from pathlib import Path

import click

from game.cli import options
from game.cli.output import Row, batch, ms_since, report
lazy from game.base.files import read_text
lazy from game.generators.wilds.wfc import plain

MAX_BYTES = 5_000_000


@click.command()
@click.argument("example", type=options.PATH)
@click.option("--width", type=int, default=64, show_default=True, help="Of the output.")
@click.option("--height", type=int, default=16, show_default=True, help="Of the output.")
@click.option("--size", type=int, default=3, show_default=True, help="The side of a pattern: N.")
@click.option("--periodic", is_flag=True, help="Read the example as if it repeated without end.")
@click.option("--ground", is_flag=True, help="Keep the patterns of its bottom row for the bottom row.")
@click.option("--fixed", type=options.PATH, help="A grid of characters to keep, from the top left. Spaces are free.")
@options.seed
@options.count(1, "How many, from consecutive seeds.")
@options.as_json
def collapse(
    example: Path,
    width: int,
    height: int,
    size: int,
    periodic: bool,
    ground: bool,
    fixed: Path | None,
    seed: int,
    count: int,
    as_json: bool,
) -> int:
    """Print a grid like EXAMPLE, any text file, by wave function collapse. It need not be a level."""
    text, kept = read_text(example, MAX_BYTES), read_text(fixed, MAX_BYTES) if fixed else ""

    def work(each: int) -> Row:
        began = time.perf_counter()
        grid = plain.collapse(text, width, height, each, size=size, periodic=periodic, ground=ground, fixed=kept)
        return {"seed": each, "size": size, "rows": grid.split("\n")[:-1], "ms": ms_since(began)}

    gap = [""] * (count > 1)
    return report(batch(work, range(seed, seed + count), 1), as_json, lambda row: "\n".join(row["rows"] + gap))
