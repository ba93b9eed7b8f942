"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import os
import sys

import click

from game import __version__
from game.base.errors import BadInput, Unmet
from game.cli import (
    aids,
    charms,
    collapsing,
    descents,
    editing,
    films,
    flowers,
    gardens,
    layouts,
    leaderboard,
    levels,
    nets,
    playing,
    ranges,
    realms,
    sharing,
    songs,
    tales,
    teaching,
    trials,
)
from game.cli.output import complain


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
@click.pass_context
def underbloom(context: click.Context) -> object:
    """Underbloom: a platformer in which procedural generation is the thing you play with.

    With no command, the game starts. Exit status: 0 yes, 1 the answer is no, 2 bad input.
    """
    return None if context.invoked_subcommand else context.invoke(playing.play)


for command in (
    *playing.COMMANDS,
    descents.descent,
    tales.tales,
    *levels.COMMANDS,
    *teaching.COMMANDS,
    films.film,
    layouts.layout,
    collapsing.collapse,
    *ranges.COMMANDS,
    leaderboard.leaderboard,
    *editing.COMMANDS,
    *aids.COMMANDS,
    *nets.COMMANDS,
    *sharing.COMMANDS,
    flowers.flowers,
    gardens.postcard,
    charms.charms,
    songs.song,
    realms.realms,
    trials.trials,
):
    underbloom.add_command(command)


def run(arguments: list[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    try:
        return int(underbloom.main(arguments, "underbloom", standalone_mode=False) or 0)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        return complain(BadInput(error.format_message()))
    except (BadInput, Unmet) as error:
        return complain(error)
    except click.Abort:
        return 130


def main() -> None:
    # Our matrices are small: BLAS threads would only spin, and take the core that grows the next level.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    sys.exit(run())
