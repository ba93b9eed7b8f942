"""The command that has a simulated player try the Sprout's trials."""

import dataclasses
from functools import partial

import click

from game.base.errors import BadInput
from game.cli import options
from game.cli.output import Row, report
lazy from game.campaign.trials.kinds import check_trial, play_trials
lazy from game.ui.launch import launch
lazy from game.ui.trials.visiting import practise

depth = click.option("--depth", type=int, help="A trial's depth, from 0 to 2.  [default: the seed modulo 3]")


def play_one(kind: str | None, seed: int, depth: int | None, also_a_level: bool) -> int:
    """For `play --trial`."""
    if kind is None:
        raise BadInput("--depth is for a trial; name one with --trial")
    if also_a_level:
        raise BadInput("--trial takes only --seed and --depth")
    check_trial(kind, seed, depth)
    launch(scene=partial(practise, kind=kind, seed=seed, depth=depth))
    return 0


@click.command()
@click.option("--player", type=click.Choice(["expert", "idle", "random"]), default="expert", show_default=True)
@options.seed
@options.count(1, "How many of each kind.")
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Only this kind. Repeats.")
@depth
@options.as_json
def trials(player: str, seed: int, count: int, kinds: tuple[str, ...], depth: int | None, as_json: bool) -> int:
    """Play the Sprout's trials with no screen: by their stored solutions, by doing nothing, or at random."""

    def say(row: Row) -> str:
        line = "{kind}, seed {seed}, depth {depth}: {end} after {actions} actions"
        return line.format(end="solved" if row["solved"] else "not solved", **row)

    return report(map(dataclasses.asdict, play_trials(player, seed, count, kinds, depth)), as_json, say)
