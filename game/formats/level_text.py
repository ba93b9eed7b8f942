"""Level files: a grid of letters, then optionally a line `+++` and TOML."""

import io
import tomllib
from pathlib import Path

import msgspec
import numpy as np
import tomli_w

from game.base.errors import BadInput
from game.base.files import read_text
from game.engine import level as limits
from game.engine import tiles
from game.engine.level import Cell, Level, Lever, Origin
from game.engine.tiles import Grid

VERSION = 1
MAX_BYTES = 4_000_000
DIVIDER = "+++"
NUMBERS = bytes.maketrans(tiles.LETTERS.encode() + b" ", bytes([*range(len(tiles.LETTERS)), tiles.AIR]))


class _State(msgspec.Struct, forbid_unknown_fields=True):
    pulled: list[int]
    grid: str


class _Notes(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    version: int = 0
    title: str = ""
    prize: Cell | None = None
    origin: Origin | None = None
    levers: list[Lever] = []
    states: list[_State] = []


def read_level(path: Path) -> Level:
    return parse_level(read_text(path, MAX_BYTES), str(path))


def parse_level(text: str, name: str = "level") -> Level:
    try:
        return _parse(io.StringIO(text, newline=None).read().split("\n"))
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def level_text(level: Level) -> str:
    picture = np.where(level.things != tiles.NOTHING, level.things, level.grids[0])
    things_hide_terrain = bool(level.grids[0][level.things != tiles.NOTHING].any())
    states = [
        _State(_pulled(state), f"\n{_letters(grid)}")
        for state, grid in enumerate(level.grids)
        if state or things_hide_terrain
    ]
    notes = _Notes(VERSION, level.title, level.prize, level.origin, list(level.levers), states)
    return f"{_letters(picture)}{DIVIDER}\n{tomli_w.dumps(msgspec.to_builtins(notes), multiline_strings=True)}"


def _letters(grid: Grid) -> str:
    letters = np.frombuffer(tiles.LETTERS.encode(), np.uint8)[grid]
    return "".join(f"{row.tobytes().decode()}\n" for row in letters)


def _pulled(state: int) -> list[int]:
    return [lever + 1 for lever in range(state.bit_length()) if state >> lever & 1]


def _parse(lines: list[str]) -> Level:
    divider = next((number for number, line in enumerate(lines) if line.strip() == DIVIDER), len(lines))
    picture, first_line = _grid(lines[:divider])
    notes = _notes("\n" * (divider + 1) + "\n".join(lines[divider + 1 :]))
    things = np.where(picture > tiles.THORNS, picture, tiles.NOTHING).astype(np.uint8)
    _count_things(things)
    count = int((things == tiles.LEVER).sum())
    if notes.levers and len(notes.levers) != count:
        raise BadInput(f"the grid has {count} levers 'L' but there are {len(notes.levers)} [[levers]]")
    grids = _states(picture, notes.states, count)
    level = Level(grids, things, tuple(notes.levers or [Lever()] * count), notes.title, notes.origin, notes.prize)
    _check_places(level, first_line)
    return level


def _grid(lines: list[str]) -> tuple[Grid, int]:
    """The tiles, and the number of the line that holds their first row. Blank lines round a grid are not rows."""
    rows = [line.rstrip() for line in lines]
    filled = [number for number, row in enumerate(rows) if row]
    if not filled:
        raise BadInput("there is no grid of tiles")
    rows = rows[filled[0] : filled[-1] + 1]
    width = max(map(len, rows))
    if max(width, len(rows)) > limits.MAX_SIDE or width * len(rows) > limits.MAX_CELLS:
        raise BadInput(
            f"{width}×{len(rows)} tiles is past the limit of {limits.MAX_SIDE} a side and {limits.MAX_CELLS:,} in all"
        )
    for number, row in enumerate(rows, filled[0] + 1):
        if unknown := row.lstrip(tiles.LETTERS + " "):
            column = len(row) - len(unknown) + 1
            raise BadInput(f"line {number}, column {column}: {unknown[0]!r} is not a tile; use one of {tiles.LETTERS}")
    numbers = "".join(row.ljust(width) for row in rows).encode().translate(NUMBERS)
    return np.frombuffer(numbers, np.uint8).reshape(len(rows), width), filled[0] + 1


def _notes(text: str) -> _Notes:
    try:
        table = tomllib.loads(text)
        if isinstance(version := table.get("version"), int) and version > VERSION:
            raise BadInput(f"it is format version {version}, and this Underbloom reads up to {VERSION}; please upgrade")
        return msgspec.convert(table, _Notes)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise BadInput(f"in the TOML after {DIVIDER}: {error}") from None


def _count_things(things: Grid) -> None:
    counts = np.bincount(things.ravel(), minlength=len(tiles.LETTERS))
    if counts[tiles.START] != 1:
        raise BadInput(f"there must be one start '@', and there are {counts[tiles.START]}")
    if not counts[tiles.EXIT]:
        raise BadInput("there is no exit '>'")
    for what, count, limit in (
        ("levers", counts[tiles.LEVER], limits.MAX_LEVERS),
        ("beetles", counts[tiles.BEETLE], limits.MAX_BEETLES),
        ("pollen grains and seeds", counts[tiles.POLLEN] + counts[tiles.SEED], limits.MAX_PICKUPS),
    ):
        if count > limit:
            raise BadInput(f"{count} {what} is past the limit of {limit}")


def _states(picture: Grid, states: list[_State], levers: int) -> Grid:
    if picture.size << levers > limits.MAX_CELLS_IN_ALL_STATES:
        raise BadInput(f"its {1 << levers} lever states pass the limit of {limits.MAX_CELLS_IN_ALL_STATES:,} tiles")
    given: dict[int, Grid] = {}
    for entry in states:
        where = f"[[states]] with pulled = {entry.pulled}"
        if not all(1 <= lever <= levers for lever in entry.pulled):
            raise BadInput(f"{where}: levers are numbered from 1, and the grid has {levers}")
        if (state := sum({1 << (lever - 1) for lever in entry.pulled})) in given:
            raise BadInput(f"{where} is given twice")
        try:
            grid, _ = _grid(entry.grid.splitlines())
        except BadInput as error:
            raise BadInput(f"{where}: {error}") from None
        if len(grid) != len(picture) or grid.shape[1] > picture.shape[1]:
            found = f"{grid.shape[1]}×{len(grid)}"
            raise BadInput(
                f"{where}: its grid is {found}, not {picture.shape[1]}×{len(picture)}; indentation counts as air"
            )
        given[state] = np.pad(grid, ((0, 0), (0, picture.shape[1] - grid.shape[1])))
    given.setdefault(0, picture)
    for state in range(1 << levers):
        if state not in given:
            raise BadInput(f"there is no [[states]] entry with pulled = {_pulled(state)}")
    grids = np.stack([given[state] for state in range(1 << levers)])
    grids[grids > tiles.THORNS] = tiles.AIR
    return grids


def _check_places(level: Level, first_line: int) -> None:
    def refuse(cell: Cell, cause: str) -> BadInput:
        return BadInput(f"line {cell[1] + first_line}, column {cell[0] + 1}: {cause}")

    floor = np.all(tiles.footholds(level.grids), axis=0)
    for column, row in level.lever_cells:
        if not floor[row, column]:
            raise refuse((column, row), "a lever must stand on the ground, clear of rock and thorns, in every state")
    if level.grids[0, level.start[1], level.start[0]] == tiles.ROCK:
        raise refuse(level.start, "the start is inside rock")
    if level.prize and level.prize not in level.seeds:
        raise BadInput(f"prize = {list(level.prize)} is not the column and row of a seed '*', counting from 0")
