"""The editor's aids as commands."""

from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

from game.base.errors import BadInput
from game.cli import options
from game.cli.output import Row, batch, report
lazy from game.cli.aid_work import critique_file, critique_lines, propose_files
lazy from game.workshop.aids.advisers import model_of

FILE = click.argument("file", type=options.PATH)
COUNT = click.option("--count", type=int, default=4, show_default=True, help="How many proposals, up to 16.")
OUT = options.out("out", "The folder to write the proposals to.")


def box_option[Command: Callable[..., int]](
    name: str, help: str, required: bool = True
) -> Callable[[Command], Command]:
    def read(_context: click.Context, _option: click.Parameter, given: str | None) -> tuple[int, ...] | None:
        words = (given or "").replace(",", " ").split()
        if given is not None and (len(words) != 4 or not all(word.isdecimal() and len(word) < 9 for word in words)):
            raise BadInput(f"{name} {given}: write it as COLUMN,ROW,WIDTH,HEIGHT, counting from 0 at the top left")
        return tuple(map(int, words)) or None

    return click.option(name, metavar="COLUMN,ROW,WIDTH,HEIGHT", required=required, callback=read, help=help)


def _style[Command: Callable[..., int]](required: bool = False) -> Callable[[Command], Command]:
    return click.option("--style", required=required, metavar="STYLE", help="meadow, spire or works.")


def _proposing[Command: Callable[..., int]](command: Command) -> Command:
    shared = options.as_json, options.force, options.legends, options.model, options.seed, FILE
    return reduce(lambda wrapped, option: option(wrapped), shared, command)


@click.command()
@box_option("--region", "The hole to fill.")
@_style()
@COUNT
@OUT
@_proposing
def complete(**given: Any) -> int:
    """Fill a hole in a level to suit its surroundings, changing nothing outside it."""
    return _propose("complete", given)


@click.command()
@box_option("--after", "What to carry on from. Without it, from where the drawing stops.", required=False)
@_style()
@COUNT
@OUT
@_proposing
def suggest(**given: Any) -> int:
    """Suggest continuations: one more screen of a level."""
    return _propose("suggest", given)


@click.command()
@box_option("--region", "What to draw again.")
@_style(required=True)
@COUNT
@OUT
@_proposing
def restyle(**given: Any) -> int:
    """Draw a region of a level again in another style, keeping the way through it."""
    return _propose("restyle", given)


@click.command()
@box_option("--region", "What to change.")
@box_option("--toward", "What it turns into: a region of the same size.")
@click.option("--source", type=options.PATH, help="The level that --toward is in, if it is another.")
@COUNT
@OUT
@_proposing
def morph(**given: Any) -> int:
    """Turn one region of a level into another, by even steps."""
    return _propose("morph", given)


@click.command()
@click.option("--out", type=options.PATH, help="A folder to write the repaired levels to. Without it, none is written.")
@_proposing
def repairs(**given: Any) -> int:
    """List ways to repair a level, and the tiles that each would change."""
    return _propose("repairs", given)


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH)
@options.model
@options.legends
@options.as_json
def critique(files: tuple[Path, ...], model: Path | None, legends: tuple[str, ...], as_json: bool) -> int:
    """List the design patterns, unusual spots and hard stretches of levels."""
    return report(batch(partial(critique_file, model_of(model), legends), files, 1), as_json, critique_lines)


def _propose(aid: str, given: Row) -> int:
    return propose_files(aid, **given)


COMMANDS = complete, suggest, restyle, morph, repairs, critique
