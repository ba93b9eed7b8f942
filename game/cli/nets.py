"""Commands that put the placement network and the autoencoder to work on level files."""

import time
from functools import partial
from pathlib import Path
lazy import dataclasses

import click

from game.base.errors import Unmet
from game.cli import options
from game.cli.aids import box_option
from game.cli.output import Row, batch, ms_since, report
lazy from game.base.files import refuse_overwrite
lazy from game.cli.level_work import open_level
lazy from game.engine import tiles
lazy from game.formats.model_file import Model
lazy from game.nursery.warming import warm_prover
lazy from game.ui.level_export import export_level
lazy from game.workshop.aids import compressing, furnishing
lazy from game.workshop.aids.advisers import model_of

PACKED = (
    "{file}: {tiles} tiles. zlib {zlib} bytes; autoencoder {lossless} exactly, "
    "or {lossy} with {accuracy:.1%} of tiles right ({accuracy_of_things:.0%} of all but air and rock)"
)


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--amount", type=int, default=5, show_default=True, help="From 1 to 10. At 5, as much as the examples.")
@box_option("--region", "Change nothing outside this.", required=False)
@options.seed
@click.option("--model", type=options.PATH, help="A file from `train placement`.")
@options.legends
@click.option("--out", type=options.PATH, help="The level file to write.  [default: out/ and the same name]")
@options.force
@options.as_json
def furnish(
    file: Path,
    amount: int,
    region: tuple[int, int, int, int] | None,
    seed: int,
    model: Path | None,
    legends: tuple[str, ...],
    out: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Lay a level's pollen and seeds anew, where a network expects them and a player can fetch them."""
    refuse_overwrite(out := out or Path("out", file.name), force)
    level = open_level(file, legends)
    warm_prover()
    began = time.perf_counter()
    try:
        level = furnishing.furnish(level, amount, seed, region=region, model=model)
    except Unmet as unmet:
        raise Unmet(f"{file}: {unmet}") from None
    row = {"file": str(out), "pollen": len(level.cells(tiles.POLLEN)), "seeds": len(level.seeds), "ms": ms_since(began)}
    export_level(level, out, force)
    return report([row], as_json, "{file}: pollen {pollen}, seeds {seeds}".format_map)


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@click.option("--model", type=options.PATH, help="A file from `train autoencoder`.")
@options.legends
@options.as_json
def compress(files: tuple[Path, ...], model: Path | None, legends: tuple[str, ...], as_json: bool) -> int:
    """Say how small the autoencoder packs the tiles of levels, beside zlib. Nothing is written."""
    return report(batch(partial(_compress_file, model_of(model), legends), files, 1), as_json, PACKED.format_map)


def _compress_file(model: Model | None, legends: tuple[str, ...], path: Path) -> Row:
    return {"file": str(path), **dataclasses.asdict(compressing.compress(open_level(path, legends), model=model))}


COMMANDS = furnish, compress
