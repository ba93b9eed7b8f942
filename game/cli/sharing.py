"""Commands that share a level: as a code, or as another kind of file."""

import time
from pathlib import Path

import click

from game.base.errors import BadInput
from game.cli import films, options
from game.cli.output import Row, mention, ms_since, report
lazy from game.cli.level_work import file_or_code, open_level
lazy from game.formats.model_file import read_model
lazy from game.nursery.codes import code_of, regrows
lazy from game.nursery.gate import raise_level
lazy from game.nursery.registry import generator_named
lazy from game.ui.level_export import EXPORT_SUFFIXES, export_level


@click.command()
@click.argument("source", metavar="IN", type=options.PATH)
@click.argument("out", metavar="OUT", type=options.PATH)
@options.legends
@films.sheet
@options.force
@options.as_json
def convert(source: Path, out: Path, legends: tuple[str, ...], sheet: Path | None, force: bool, as_json: bool) -> int:
    """Write a level as text (.txt), a Tiled map (.tmx, .tmj or .json) or a picture (.png). IN may be frames."""
    if out.suffix.lower() not in EXPORT_SUFFIXES:
        raise BadInput(f"{out}: its name must end in one of {', '.join(EXPORT_SUFFIXES)}")
    began = time.perf_counter()
    export_level(level := films.open_example(source, legends, sheet), out, force)
    row = {"file": str(out), "width": level.width, "height": level.height, "inferred": level.guesses}
    return report([{**row, "ms": ms_since(began)}], as_json, "{file}".format_map)


@click.command()
@click.argument("given", metavar="[FILE or CODE]", nargs=-1)
@click.option("--generator", metavar="NAME", help="Make a code for a level from this generator.")
@click.option("--seed", type=click.IntRange(0, 2**62), help="That level's seed.  [default: 0]")
@options.settings
@options.preset
@options.model
@click.option("--out", type=options.PATH, help="Also write the level: .txt, .tmx, .tmj, .json or .png.")
@options.force
@options.as_json
def code(
    given: tuple[str, ...],
    generator: str | None,
    seed: int | None,
    settings: dict[str, str],
    preset: str | None,
    model: Path | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Give a level's share code, or say what a code grows. The answer is no if this version grows something else."""
    if bool(given) == bool(generator or seed is not None or settings or preset):
        raise BadInput("give either a level file, or a code, or --generator with its --seed, --set and --preset")
    models, doubt = [read_model(model)] if model else [], ""
    if (source := file_or_code(given, models)) is None:
        chosen = generator_named(generator or (models[0].notes.kind if models else "tomb"), model)
        shared = code_of(level := raise_level(chosen, chosen.tune(settings, preset), seed or 0).level)
    elif isinstance(source, Path):
        level = open_level(source, ())
        try:
            shared = code_of(level)
        except BadInput as error:
            raise BadInput(f"{source}: {error}") from None
        if not regrows(level, models):
            doubt = f"{source}: its code grows a different level: it is raw, edited, or from another version or model"
    else:
        shared, level = source, source.grow()
        doubt = shared.doubt(level)
    if doubt:
        mention(doubt)
    if out:
        export_level(level, out, force)
    recipe = shared.recipe
    row = {"code": str(shared), "generator": recipe.generator.name, "seed": recipe.seed, "dials": recipe.settings}

    def say(row: Row) -> str:
        if shared is not source:
            return str(shared)
        turned = [dial.name for dial in recipe.generator.dials if row["dials"][dial.name] != dial.default]
        dials = "".join(f" --set {name}={row['dials'][name]}" for name in turned)
        return "{code}: --generator {generator} --seed {seed}".format_map(row) + dials

    return report([{**row, "same": not doubt, "file": out and str(out)}], as_json, say, lambda row: row["same"])


COMMANDS = convert, code
