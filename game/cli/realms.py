"""Commands that list the realms, place levels in them, and chart them anew."""

from functools import partial
from pathlib import Path

import click

from game.cli import options
from game.cli.output import batch, progress_bar, report
lazy from game.analysis.realm_training import chart_realms
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.cli.realm_work import classify_file, open_chart, realm_row
lazy from game.formats.model_file import model_bytes
lazy from game.nursery.roaming import roam

FEWEST, MOST = 100, 20_000
chart = click.option("--model", type=options.PATH, help="A chart from `realms train`, to use instead of the game's.")


@click.group()
def realms() -> None:
    """List the realms, find a level's realm, or chart them anew. Realms are clusters of levels."""


@realms.command("list")
@chart
@options.as_json
def list_realms(model: Path | None, as_json: bool) -> int:
    """Name and describe every realm."""
    line = "{realm:>2}  {place:<6}{name:<25}{weather:<19}{blurb}"
    return report(map(realm_row, open_chart(model).everywhere), as_json, line.format_map)


@realms.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.legends
@chart
@options.as_json
def classify(files: tuple[Path, ...], legends: tuple[str, ...], model: Path | None, as_json: bool) -> int:
    """Name each level's realm."""
    work = partial(classify_file, open_chart(model), legends)
    return report(batch(work, files, 1), as_json, "{file}: realm {realm}, {name}".format_map)


@realms.command()
@options.seed
@click.option("--count", type=click.IntRange(FEWEST, MOST), default=750, show_default=True, help="Levels to grow.")
@options.out("out/realms.safetensors", "The model file to write.")
@options.force
@options.as_json
def train(seed: int, count: int, out: Path, force: bool, as_json: bool) -> int:
    """Grow levels from across the dials, and chart them. The defaults are those of the shipped chart."""
    refuse_overwrite(out, force)
    with progress_bar("Growing levels") as tell:
        levels = roam(seed, count, tell)
    write_output(out, model_bytes(chart_realms(levels, seed)), force)
    return report([{"file": str(out)}], as_json, "{file}".format_map)
