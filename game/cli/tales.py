"""Commands that learn, show and walk tales, and look down a door."""

import datetime
from pathlib import Path

import click

from game.cli import options
from game.cli.descents import route_given, route_options
from game.cli.output import Row, batch, mention, report
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.campaign.scouting import foresee
lazy from game.campaign.tales.plot import Plot
lazy from game.campaign.tales.shelf import folder, plot_named, plot_of, shelf, take_in
lazy from game.formats.level_text import level_text

files = click.argument("files", nargs=-1, required=True, type=options.PATH)


@click.group()
def tales() -> None:
    """Learn, show and walk the tales of descents, or see a vision. A tale is named by any part of its title."""


@tales.command("list")
@options.as_json
def list_tales(as_json: bool) -> int:
    """The game's tales and yours. The status is 1 if any of yours was left out."""
    plots, troubles = shelf()
    for trouble in troubles:
        mention(f"left out: {trouble}")
    return max(report(map(_summary, plots), as_json, _say_summary), bool(troubles))


@tales.command()
@files
@options.as_json
def learn(files: tuple[Path, ...], as_json: bool) -> int:
    """Show the plot graph of these tellings alone. Nothing is kept."""
    return _show(plot_of(files), as_json)


@tales.command()
@files
@options.as_json
def add(files: tuple[Path, ...], as_json: bool) -> int:
    """Copy tellings to your tales folder, for descents to follow."""

    def added(path: Path) -> Row:
        whole, new = take_in(path)
        for trouble in (trouble for trouble in shelf().troubles if f"“{whole.title}”" in trouble):
            mention(f"kept, but not yet told: {trouble}")
        return {"file": str(path), "title": whole.title, "added": new, "folder": str(folder())}

    return report(batch(added, files, 1), as_json, "{file}: {added} new for “{title}”, in {folder}".format_map)


@tales.command()
@click.argument("tale")
@options.as_json
def show(tale: str, as_json: bool) -> int:
    """A tale's plot graph: each event, what it follows and what it rules out."""
    return _show(_plot(tale), as_json)


@tales.command()
@click.argument("tale")
@options.seed
@click.option("--choose", "choices", multiple=True, type=int, metavar="EVENT", help="At the next fork. Repeats.")
@options.as_json
def walk(tale: str, seed: int, choices: tuple[int, ...], as_json: bool) -> int:
    """Tell one story of a tale, or of a .txt file of tellings."""
    plot = _plot(tale)
    story, rows = plot.walk(seed, choices), list[Row]()
    for place, event in enumerate(story):
        line, others = plot.events[event].line(seed), sorted({*plot.ways[frozenset(story[:place])]} - {event})
        rows.append({"event": event, "line": line.words, "fortunes": line.fortunes, "instead": others})
    return report(rows, as_json, lambda row: f"{row['event']:>2}  {row['line']}{_notes(row, 'fortunes', 'instead')}")


@tales.command()
@route_options
@click.option("--look", required=True, metavar="DIAL+ or DIAL-", help="The door to look down, after those taken.")
@click.option("--reach", type=int, default=1, show_default=True, help="How many levels ahead.")
@options.out("out/vision.txt", "The level file to write.")
@options.force
@options.as_json
def vision(
    flower: Path | None,
    daily: datetime.date | None,
    seed: int | None,
    species: int | None,
    doors: tuple[str, ...],
    look: str,
    reach: int,
    out: Path,
    force: bool,
    as_json: bool,
) -> int:
    """Look down a door of a descent. `descent` with the doors that it prints leads to the same level and lines."""
    refuse_overwrite(out, force)
    seen = foresee(route_given(flower, daily, seed, species), doors, look, reach)
    write_output(out, level_text(seen.level).encode(), force)
    row = {"file": str(out), "realm": seen.level.title, "doors": [*doors, *seen.way]}
    words = {"event": seen.seen(seen.event), "ending": seen.seen(seen.ending)}

    def say(row: Row) -> str:
        way = f"{out}: {row['realm']}, one future of {seen.futures}, by {' '.join(row['doors'])}"
        return "\n".join(filter(None, (way, *words.values())))

    return report([row | words | {"futures": seen.futures, "clarity": seen.clarity}], as_json, say)


def _plot(tale: str) -> Plot:
    return plot_of([Path(tale)]) if tale.lower().endswith(".txt") else plot_named(tale)


def _summary(plot: Plot) -> Row:
    counts = {"tellings": len(plot.situation.tellings), "events": len(plot.events), "stories": plot.stories}
    return {"title": plot.title, **counts, "endings": int(plot.graph.ending.sum())}


def _say_summary(row: Row) -> str:
    return "{title} (tellings {tellings}, events {events}, stories {stories}, endings {endings})".format_map(row)


def _show(plot: Plot, as_json: bool) -> int:
    graph, arrows = plot.graph, plot.graph.arrows
    rows: list[Row] = [
        {
            "event": number,
            "keywords": event.keywords,
            "sentences": [*event.sentences.values()],
            "after": arrows[:, number].nonzero()[0].tolist(),
            "excludes": graph.excludes[number].nonzero()[0].tolist(),
            "optional": bool(graph.optional[number]),
            "ending": bool(graph.ending[number]),
            "fortunes": event.fortunes,
        }
        for number, event in enumerate(plot.events)
    ]

    def say(row: Row) -> str:
        notes = _notes(row, "after", "excludes", "optional", "ending", "fortunes")
        return f"{row['event']:>2}  {row['sentences'][0]}{notes}"

    return report([] if as_json else [_summary(plot)], False, _say_summary) or report(rows, as_json, say)


def _notes(row: Row, *keys: str) -> str:
    notes = [key if row[key] is True else f"{key} {' '.join(map(str, row[key]))}" for key in keys if row[key]]
    return f"  [{'; '.join(notes)}]" if notes else ""
