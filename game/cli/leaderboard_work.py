"""What `leaderboard` does."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict

from game.base.errors import BadInput, Unmet
from game.base.files import refuse_overwrite, write_output
from game.cli.level_work import open_level, sweep_csv
from game.cli.output import Row, complain, progress_bar, report
from game.formats.level_files import levels_in
from game.formats.model_file import read_model
from game.workshop.leaderboard.judging import Contest, Entry, ranked
from game.workshop.leaderboard.standing import COLUMNS, Standing
lazy from game.ui.workshop.leaderboard.poster import poster

FILES = "leaderboard.csv", "leaderboard.png"


def write_leaderboard(
    files: Sequence[Path],
    legends: tuple[str, ...],
    names: Sequence[str],
    models: Sequence[Path],
    terms: tuple[int, int, bool],
    out: Path,
    force: bool,
    as_json: bool,
) -> int:
    for name in FILES:
        refuse_overwrite(out / name, force)
    paths = dict.fromkeys(path for given in files for path in levels_in(given))
    levels = {str(path): open_level(path, legends, False) for path in paths} if files else None
    contest = Contest.of(levels, names, map(read_model, models), *terms)
    with progress_bar("Judging") as progress:
        entries = ranked(contest.entries(progress))
    if not as_json:
        print(_line("", [column.label for column in COLUMNS], "Proven"))
    report((asdict(entry.standing) for entry in entries), as_json, _say)
    save_entries(entries, out, force)
    left_out = [
        Unmet(f"{each.standing.name} was left out: {each.standing.note}") for each in entries if each.standing.note
    ]
    return max(map(complain, left_out), default=0)


def save_entries(entries: Sequence[Entry], folder: Path, force: bool) -> None:
    if not any(entry.points for entry in entries):
        raise BadInput("none of the entries has a level to show")
    table, picture = (folder / name for name in FILES)
    refuse_overwrite(picture, force)
    write_output(table, sweep_csv([asdict(entry.standing) for entry in entries]), force)
    write_output(picture, poster(entries), force)


def _say(row: Row) -> str:
    standing = Standing(**row)
    proven = "–" if standing.proven is None else f"{standing.proven}/{standing.levels}"
    return _line(standing.name, [column.words(standing) for column in COLUMNS], proven)


def _line(name: str, cells: Sequence[str], proven: str) -> str:
    widths = (max(len(column.label), 7) + 1 for column in COLUMNS)
    return f"{name:<12}{proven:>8}" + "".join(map(str.rjust, cells, widths, strict=True))
