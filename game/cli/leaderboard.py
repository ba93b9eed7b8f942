"""The command that judges every generator on the same levels."""

from pathlib import Path

import click

from game.cli import options
lazy from game.cli.leaderboard_work import write_leaderboard


@click.command()
@click.argument("files", nargs=-1, type=options.PATH)
@options.legends
@click.option("--only", "names", multiple=True, metavar="NAME", help="Judge this generator, and not all. Repeats.")
@options.count(60, "How many levels from each generator.")
@options.seed
@click.option("--thorough", is_flag=True, help="Train the networks in full, and not by their preset quick.")
@click.option("--model", "models", multiple=True, type=options.PATH, help="Judge a model that is trained. Repeats.")
@options.out("out", "The folder for leaderboard.csv and leaderboard.png.")
@options.force
@options.as_json
def leaderboard(
    files: tuple[Path, ...],
    legends: tuple[str, ...],
    names: tuple[str, ...],
    count: int,
    seed: int,
    thorough: bool,
    models: tuple[Path, ...],
    out: Path,
    force: bool,
    as_json: bool,
) -> int:
    """Train every generator on the same levels, and judge each on levels that it has not seen.

    Give level files or folders of them or, with none, it takes Underbloom's own. It takes some minutes.
    """
    return write_leaderboard(files, legends, names, models, (count, seed, thorough), out, force, as_json)
