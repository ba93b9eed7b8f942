"""Commands that learn from levels and repair them."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from game.cli import films, options
from game.cli.output import ms_since, progress_bar, report
lazy from game.base.errors import BadInput
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.base.paths import shipped
lazy from game.cli.level_work import repair_file
lazy from game.formats.model_file import Model, model_bytes
lazy from game.generators.contract import Progress
lazy from game.generators.corpus import own_corpus
lazy from game.nursery.registry import learner_named
lazy from game.workshop.examples import corpus_of
lazy from game.workshop.runs import runs_in


@click.command()
@click.argument("name")
@click.argument("files", nargs=-1, type=options.PATH)
@options.legends
@films.sheet
@click.option("--replays", type=options.PATH, help="A folder of a player's wins of those levels, for lstm.")
@options.seed
@options.settings
@options.preset
@click.option("--out", type=options.PATH, help="The model file to write.  [default: out/NAME.safetensors]")
@options.force
@options.as_json
def train(
    name: str,
    files: tuple[Path, ...],
    legends: tuple[str, ...],
    sheet: Path | None,
    replays: Path | None,
    seed: int,
    settings: dict[str, str],
    preset: str | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Train a generator's model on level files or folders of them or, with none, on Underbloom's own levels.

    A folder of gameplay frames, or an animated picture, is read as a level by a tile sheet.
    The vault learns from dungeon graphs instead, in DOT files.
    """
    learner, out = learner_named(name), out or Path("out", f"{name}.safetensors")
    chosen = (learner.tune_for_runs if replays else learner.tune)(settings, preset)
    if learner.study:
        return _teach(partial(learner.study, files), out, force, as_json)
    paths = list(
        dict.fromkeys(path for given in files or [shipped(learner.ours)] for path in films.examples_in(given, sheet))
    )
    runs = runs_in(replays, paths) if replays else {}
    if replays and not runs:
        raise BadInput(f"{replays}: no replay here is named after one of the levels, like {paths[0].stem}.replay")
    levels = {path: films.open_example(path, legends, sheet, False) for path in paths if files or runs}
    corpus = corpus_of(levels, runs) if levels else own_corpus()
    return _teach(partial(learner.fit, corpus, chosen, seed), out, force, as_json)


def _teach(learn: Callable[[Progress], Model], out: Path, force: bool, as_json: bool) -> int:
    refuse_overwrite(out, force)
    began = time.perf_counter()
    with progress_bar("Training") as progress:
        model = learn(progress)
    write_output(out, model_bytes(model), force)
    row = {"file": str(out), "model": model.fingerprint, "levels": len(model.notes.sources), "ms": ms_since(began)}
    return report([row], as_json, "{file}: levels learned from {levels}, {ms:.0f} ms".format_map)


@click.command()
@click.argument("file", type=options.PATH)
@options.legends
@click.option("--out", type=options.PATH, help="The level file to write.  [default: out/ and the same name]")
@options.force
@options.as_json
def repair(file: Path, legends: tuple[str, ...], out: Path | None, force: bool, as_json: bool) -> int:
    """Change as few tiles as it can, so that a level can be won and has no dead ends."""
    row = repair_file(file, legends, out or Path("out", file.name), force)
    return report([row], as_json, "{file}: tiles repaired {repaired_tiles}".format_map)


COMMANDS = train, repair
