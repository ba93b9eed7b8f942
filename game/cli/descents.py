"""The command that grows a flower's descent."""

import datetime
from collections.abc import Callable, Iterator
from pathlib import Path

import click

from game.base.errors import BadInput
from game.cli import options
from game.cli.output import Row, report
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.campaign.journey import Route
lazy from game.campaign.routes import daily_route, route_of
lazy from game.campaign.scouting import scout
lazy from game.flowers.pressing import read_flower
lazy from game.formats.level_text import level_text


def _date(_context: click.Context, _option: click.Parameter, given: str | None) -> datetime.date | None:
    try:
        return datetime.date.today() if given == "today" else datetime.date.fromisoformat(given) if given else None
    except ValueError:
        raise BadInput(f"--daily {given}: write the date as YYYY-MM-DD, or leave it out for today") from None


def route_options[Command: Callable[..., int]](command: Command) -> Command:
    """Those that name a descent, and a way down it."""
    for option in (
        click.option(
            "--door", "doors", multiple=True, metavar="DIAL+ or DIAL-", help="The door to take next. Repeats."
        ),
        click.option("--species", type=click.IntRange(0, 80), help="How many the player has found.  [default: 0]"),
        click.option("--seed", type=click.IntRange(0, 2**62), help="[default: 0]"),
        click.option(
            "--daily", is_flag=False, flag_value="today", callback=_date, metavar="[DATE]", help="That day's descent."
        ),
        click.argument("flower", required=False, type=options.PATH),
    ):
        command = option(command)
    return command


def route_given(flower: Path | None, daily: datetime.date | None, seed: int | None, species: int | None) -> Route:
    if flower and not daily:
        return route_of(read_flower(flower), seed or 0, species or 0)
    if daily and (flower, seed, species) == (None, None, None):
        return daily_route(daily)
    raise BadInput("name a flower's PNG, or give --daily with no flower, --seed or --species")


@click.command()
@route_options
@options.out("out", "The folder for descent-1-of-3.txt and the rest.")
@options.force
@options.as_json
def descent(
    flower: Path | None,
    daily: datetime.date | None,
    seed: int | None,
    species: int | None,
    doors: tuple[str, ...],
    out: Path,
    force: bool,
    as_json: bool,
) -> int:
    """Grow the levels of the descent that a flower's PNG sets. Doors not named lead toward the rumour."""
    route = route_given(flower, daily, seed, species)
    paths = [out / f"descent-{depth + 1}-of-{len(route.places)}.txt" for depth in range(len(route.places))]
    for path in paths:
        refuse_overwrite(path, force)

    def rows() -> Iterator[Row]:
        for path, place, storey in zip(paths, route.places, list(scout(route, doors)), strict=True):
            write_output(path, level_text(level := storey.level).encode(), force)
            assert level.origin
            grown = {"file": str(path), "place": place, "realm": level.title, "dials": level.origin.dials}
            yield grown | {
                "lines": storey.lines,
                "door": storey.door,
                "doors": storey.doors,
                "character": storey.character,
            }

    def say(row: Row) -> str:
        return "{file}: {realm}".format_map(row) + f"; doors: {', '.join(row['doors'])}" * bool(row["doors"])

    return report(rows(), as_json, say)
