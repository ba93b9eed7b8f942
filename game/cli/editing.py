"""Commands that judge a level as the editor does, and change it with the editor's tools."""

from functools import partial
from pathlib import Path

import click

from game.cli import options
from game.cli.output import Row, batch, report
lazy from game.cli.editing_work import edit_file, judge_file


def _say(row: Row) -> str:
    return "{file}: {grade}, difficulty {difficulty}, pulls {pulls}, cells that are dead ends {dead_ends}".format_map(
        row
    )


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.legends
@options.as_json
def judge(files: tuple[Path, ...], legends: tuple[str, ...], as_json: bool) -> int:
    """Grade levels and rate their difficulty, from the graphs alone."""
    return report(batch(partial(judge_file, legends), files, 1), as_json, _say, lambda row: row["winnable"])


@click.command()
@click.argument("file", required=False, type=options.PATH)
@click.option("--do", "steps", multiple=True, metavar="STEP", help='Such as "box rock 8 10 3 4". Repeats.')
@options.legends
@options.out("out/edited.txt", "The level file to write.")
@options.force
@options.as_json
def edit(
    file: Path | None, steps: tuple[str, ...], legends: tuple[str, ...], out: Path, force: bool, as_json: bool
) -> int:
    """Change a level, or a blank one, with the editor's tools.

    \b
    Columns and rows count from 0 at the top left. A REGION is COLUMN ROW WIDTH HEIGHT. The steps:
      paint TILE COLUMN ROW [COLUMN ROW]...    box TILE REGION    fill TILE COLUMN ROW
      erase REGION    copy REGION    cut REGION    paste COLUMN ROW    move REGION COLUMN ROW
      resize WIDTH HEIGHT    extend LEFT TOP RIGHT BOTTOM    pull [LEVER]...    title WORDS    look LOOK
    """
    return report([edit_file(file, steps, legends, out, force)], as_json, _say)


COMMANDS = judge, edit
