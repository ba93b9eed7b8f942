"""From a film and a sheet to a level, cut to the screens that the learners think in."""

import itertools
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import MAX_CELLS, MAX_SIDE, SCREEN, Level, Piece, Style, layers
from game.engine.tiles import Grid
from game.formats.film_files import sheet_for
from game.formats.frames.joining import Stretch
from game.formats.frames.lattice import sight_of, tile_size
from game.formats.frames.pictures import Film
from game.formats.frames.sheet import HIDDEN, read_sheet
from game.formats.legends import infer_ends

SAMPLES = 9
NEIGHBOURS = np.array([[10, 17, 10], [11, 0, 12], [10, 16, 10]])
SCROLLS = SCREEN // 2
"""A camera that travels less than this one way is only following the jumps."""


def read_film(path: Path, sheet: Path | None = None, progress: Callable[[float], None] = lambda _: None) -> Level:
    """Without a sheet, it takes the one that lies with the frames. `guesses` says what was found."""
    if not path.exists():
        raise BadInput(f"{path}: there is no such file or folder")
    tile_sheet = read_sheet(sheet := sheet or sheet_for(path))
    film, stretches = Film(path, sheet), list[Stretch]()
    size = tile_size(list(film.frames(max(film.count // SAMPLES, 1))), tile_sheet)
    for number, frame in enumerate(film.frames(), 1):
        if (sight := sight_of(frame, size, tile_sheet)) and not any(each.join(sight) for each in stretches[:-3:-1]):
            stretches.append(Stretch(sight))
        if any(each.travel.max() > MAX_SIDE for each in stretches[-2:]):
            raise BadInput(f"{path}: by frame {number} it has scrolled past the limit of {MAX_SIDE} tiles; split it")
        progress(number / film.count)
    if not stretches:
        raise BadInput(f"{path}: no frame shows the tiles of {sheet.name}")
    # Among frames that do join, one that joins nothing was misread.
    stretches = [each for each in stretches if len(each) > 2 or 10 * len(each) >= max(map(len, stretches))]
    found = f"{sum(map(len, stretches))} of {film.count} frames were read, with tiles of {size:.1f} pixels"
    apart = [f"its {len(stretches)} stretches do not overlap, and are put end to end"] * (len(stretches) > 1)
    try:
        return _level_of(stretches, path.resolve().stem, (found, *apart))
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _level_of(stretches: list[Stretch], title: str, guesses: tuple[str, ...]) -> Level:
    climbs, runs = np.max([each.travel for each in stretches], axis=0) >= SCROLLS
    frame = _screened if climbs and runs else _tower if climbs else _strip
    parts = [frame(_filled(each.picture())) for each in stretches]
    if climbs and not runs:
        widest = max(part.shape[1] for part in parts)
        picture = np.vstack([np.pad(part, ((0, 0), (0, widest - part.shape[1])), "edge") for part in parts[::-1]])
    else:
        tallest = max(map(len, parts))
        picture = np.hstack([np.pad(part, ((tallest - len(part), 0), (0, 0)), "edge") for part in parts])
    if max(picture.shape) > MAX_SIDE or picture.size > MAX_CELLS:
        limits = f"{MAX_SIDE} a side and {MAX_CELLS:,} in all"
        raise BadInput(f"it shows {picture.shape[1]}×{len(picture)} tiles, past the limits of {limits}; split it")
    screens = np.argwhere(_screens_of(_trodden(picture))).tolist() if climbs and runs else []
    pieces = tuple(Piece((SCREEN * column, SCREEN * row), "seen", "vary") for row, column in screens)
    for thing, (column, row) in zip((tiles.START, tiles.EXIT), infer_ends(picture, None), strict=True):
        picture[row, column] = thing
    style = Style(**{"works" if climbs and runs else "spire" if climbs else "meadow": 1.0})
    return Level(*layers(picture), title=title, style=style, pieces=pieces, guesses=guesses)


def _filled(picture: Grid) -> Grid:
    """What no frame showed is rock or air, as most of its neighbours are, working inward. Pits carry on down."""
    picture[tiles.among(picture, *tiles.MARKERS) & (picture != HIDDEN)] = tiles.AIR
    for _ in range(max(picture.shape)):
        if not (hidden := picture == HIDDEN).any():
            break
        lean = np.where(picture == tiles.ROCK, 1, -1) * ~hidden
        lean = (sliding_window_view(np.pad(lean, 1), (3, 3)) * NEIGHBOURS).sum(axis=(2, 3))
        picture[hidden & (lean > 0)], picture[hidden & (lean < 0)] = tiles.ROCK, tiles.AIR
    picture[picture == HIDDEN] = tiles.AIR
    return picture


def _strip(picture: Grid) -> Grid:
    """A screen high, from the ground up: without a bar below it, or more of the depths than leaves room for the top."""
    floors = tiles.FLOOR.take(picture).mean(axis=1)
    picture = picture[: np.flatnonzero(floors >= floors.max() / 8)[-1] + 1]
    top = int(((picture != picture[0]) | (picture > tiles.ROCK)).any(axis=1).argmax())
    while len(picture) - top > SCREEN and (picture[-1] == picture[-2]).mean() > 0.9:
        picture = picture[:-1]
    return np.pad(picture, ((SCREEN, 0), (0, 0)))[-SCREEN:]


def _tower(picture: Grid) -> Grid:
    """The screen's breadth of columns that has the most in it."""
    within = np.convolve((picture > tiles.ROCK).sum(axis=0), np.ones(min(SCREEN, picture.shape[1])), "valid")
    left = int(np.median(np.flatnonzero(within >= 0.995 * within.max())))
    return picture[:, left : left + SCREEN]


def _screened(picture: Grid) -> Grid:
    """Padded so that a grid of screens covers what is trodden with as few as it can, and cuts through least."""

    def padded[Cell: np.generic](grid: NDArray[Cell], by: tuple[int, ...]) -> NDArray[Cell]:
        ends = [(before, -(side + before) % SCREEN) for before, side in zip(by, grid.shape, strict=True)]
        return np.pad(grid, ends, "edge")

    trodden, roomy = np.pad(_trodden(picture)[1:-1, 1:-1], 1), ~tiles.SOLID.take(picture)

    def cost(by: tuple[int, ...]) -> tuple[int, int]:
        used = _screens_of(padded(trodden, by))
        return int(used.sum()), int(_by_screen(padded(roomy, by))[~used].sum())

    return padded(picture, min(itertools.product(range(SCREEN), repeat=2), key=cost))


def _trodden(picture: Grid) -> NDArray[np.bool_]:
    return tiles.footholds(picture) | (picture > tiles.ROCK)


def _screens_of(trodden: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A stray cell or two was misread."""
    return _by_screen(trodden) > 2


def _by_screen(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
    return np.asarray(flags.reshape(len(flags) // SCREEN, SCREEN, -1, SCREEN).sum(axis=(1, 3)))
