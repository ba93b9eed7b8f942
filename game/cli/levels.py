"""Commands that grow, check, replay and sweep levels."""

from functools import partial
from pathlib import Path

import click

from game.cli import options
from game.cli.output import Row, batch, complain, progress_bar, report
lazy from game.base.errors import Unmet
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.cli.level_work import (
    check_file,
    describe_generator,
    dial_table,
    generate_file,
    replay_files,
    replay_paths,
    sweep_csv,
    sweep_row,
)
lazy from game.formats.legends import read_legend
lazy from game.nursery.registry import GENERATORS, generator_named


@click.command()
@options.as_json
def generators(as_json: bool) -> int:
    """List the generators and their dials."""
    return report(map(describe_generator, GENERATORS.values()), as_json, dial_table)


@click.command()
@click.argument("name", default="tomb")
@options.seed
@options.count(1, "How many levels, from consecutive seeds.")
@options.settings
@options.preset
@options.model
@click.option("--raw", is_flag=True, help="Skip the gate: no repair and no proof.")
@options.out("out", "The folder to write to.")
@options.force
@options.jobs
@options.as_json
def generate(
    name: str,
    seed: int,
    count: int,
    settings: dict[str, str],
    preset: str | None,
    model: Path | None,
    raw: bool,
    out: Path,
    force: bool,
    jobs: int,
    as_json: bool,
) -> int:
    """Grow levels that are proven winnable, with no dead ends."""
    work = partial(generate_file, name, model, generator_named(name, model).tune(settings, preset), raw, out, force)
    line = "{file}: {ms:.0f} ms, attempts {attempts}, tiles repaired {repaired_tiles}"
    return report(batch(work, range(seed, seed + count), jobs), as_json, line.format_map)


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.legends
@click.option("--replays", type=options.PATH, help="A folder for the winning replays.")
@options.force
@options.jobs
@options.as_json
def check(
    files: tuple[Path, ...], legends: tuple[str, ...], replays: Path | None, force: bool, jobs: int, as_json: bool
) -> int:
    """Say whether levels can be won, in how many pulls, and with how many dead ends."""

    def say(row: Row) -> str:
        if not row["solvable"]:
            return f"{row['file']}: {'the search gave up' if row['solvable'] is None else 'cannot be won'}"
        line = "{file}: won in {ticks} ticks by {moves} moves; pulls needed {pulls}, par {par}, dead ends {dead_ends}"
        return line.format_map(row)

    for legend in legends:
        read_legend(legend)
    pairs = list(zip(files, replay_paths(files, replays), strict=True))
    return report(batch(partial(check_file, legends, force), pairs, jobs), as_json, say, lambda row: row["solvable"])


@click.command()
@click.argument("level", type=options.PATH)
@click.argument("replay_file", metavar="REPLAY", type=options.PATH)
@options.legends
@options.as_json
def replay(level: Path, replay_file: Path, legends: tuple[str, ...], as_json: bool) -> int:
    """Play a replay through a level in the real engine."""

    def say(row: Row) -> str:
        return f"{'won' if row['won'] else 'not won'} after {row['ticks']} ticks; state {row['state_hash']}"

    return report([replay_files(level, legends, replay_file)], as_json, say, lambda row: row["won"])


@click.command()
@click.argument("name", default="tomb")
@click.option("--vary", required=True, metavar="DIAL", help="The dial to turn through its range.")
@options.seed
@options.count(5, "How many levels at each stop of the dial.")
@options.settings
@options.preset
@options.model
@options.out("out/sweep.csv", "The CSV file to write.")
@options.force
@options.jobs
@options.as_json
def sweep(
    name: str,
    vary: str,
    seed: int,
    count: int,
    settings: dict[str, str],
    preset: str | None,
    model: Path | None,
    out: Path,
    force: bool,
    jobs: int,
    as_json: bool,
) -> int:
    """Turn one dial through its range, and write each level's metrics to CSV."""
    generator = generator_named(name, model)
    mixes = [generator.tune({**settings, vary: stop}, preset) for stop in generator.dial(vary).stops]
    refuse_overwrite(out, force)
    items = [(dials, each) for dials in mixes for each in range(seed, seed + count)]
    rows = []
    with progress_bar("Growing") as progress:
        for row in batch(partial(sweep_row, name, model), items, jobs):
            if not isinstance(row, dict):
                raise row
            rows.append(row)
            progress(len(rows) / len(items))
    write_output(out, sweep_csv(rows), force)
    unmet = sum(bool(row["unmet"]) for row in rows)
    report([{"file": str(out), "rows": len(rows), "unmet": unmet}], as_json, "{file}: {rows} rows".format_map)
    return complain(Unmet(f"{out}: {unmet} rows have no level; see the column 'unmet'")) if unmet else 0


COMMANDS = generators, generate, check, replay, sweep
