"""Filming a level, and opening the frames of a film as one."""

import time
from pathlib import Path

import click

from game.cli import options
from game.cli.output import mention, ms_since, progress_bar, report
lazy from game.cli.level_work import open_level
lazy from game.engine.level import Level
lazy from game.formats.film_files import SHEET, is_film
lazy from game.formats.frames.reading import read_film
lazy from game.formats.level_files import LEVEL_SUFFIXES, levels_in
lazy from game.formats.replay_text import read_replay
lazy from game.ui.filming import film_level

sheet = click.option(
    "--sheet", type=options.PATH, help="The tile sheet to read frames by.  [default: sheet.png, among or beside them]"
)


@click.command()
@click.argument("level", type=options.PATH)
@options.legends
@click.option("--replay", type=options.PATH, help="A run to film, instead of the bot's.")
@click.option("--out", type=options.PATH, help="The folder to write.  [default: out/ and the level's name]")
@options.force
@options.as_json
def film(
    level: Path, legends: tuple[str, ...], replay: Path | None, out: Path | None, force: bool, as_json: bool
) -> int:
    """Write frames of a level being played, and a tile sheet by which `train` and `convert` can read them."""
    began, out = time.perf_counter(), out or Path("out", level.stem)
    frames = film_level(open_level(level, legends), out, force, read_replay(replay) if replay else None)
    row = {"folder": str(out), "frames": frames, "sheet": str(out / SHEET), "ms": ms_since(began)}
    return report([row], as_json, "{folder}: {frames} frames, and the sheet {sheet}".format_map)


def examples_in(path: Path, sheet: Path | None) -> list[Path]:
    """A folder of frames is one example."""
    return [path] if _shows_frames(path, sheet) else levels_in(path)


def open_example(path: Path, legends: tuple[str, ...], sheet: Path | None, tell_guesses: bool = True) -> Level:
    if not _shows_frames(path, sheet):
        return open_level(path, legends, tell_guesses)
    with progress_bar(f"Reading {path.name}") as progress:
        level = read_film(path, sheet, progress)
    mention(f"{path}: {level.width}×{level.height} tiles; {'; '.join(level.guesses)}")
    return level


def _shows_frames(path: Path, sheet: Path | None) -> bool:
    return is_film(path) or bool(sheet and path.is_file() and path.suffix.lower() not in LEVEL_SUFFIXES)
