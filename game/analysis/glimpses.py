"""Finding the corner of a level that would make the best picture of its realm."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.analysis.realm_lore import Land, Trait
from game.engine import tiles
from game.engine.level import Level
from game.engine.tiles import Grid

GLIMPSE = 11, 22
"""Rows and columns. The outermost are not shown, so that rock runs on past a picture's edge."""
ALL, UPPER, MIDDLE, LOWER, FOOT = slice(1, -1), slice(1, 4), slice(3, -2), slice(5, -2), slice(-2, -1)
CENTRE = slice(5, -5)
"""The columns that a small picture shows."""
SHOWN_BY = {"thorns": (tiles.THORNS,), "creatures": tiles.CREATURES, "springs": (tiles.SPRING,), "vines": (tiles.VINE,)}
SHOWN_BY |= {"moving_ledges": tiles.TRACKS, "levers": (tiles.LEVER,)}
LEFT_OUT = tiles.START, tiles.EXIT, tiles.SEED, tiles.KEY, tiles.DOOR


def best_glimpse(level: Level, land: Land, traits: tuple[Trait, ...]) -> tuple[float, Grid]:
    """A score, and the window that best shows this land and these traits, with ground below and room above."""
    picture = np.where(
        tiles.among(level.things, *LEFT_OUT) | (level.grids[0] == tiles.ROCK), level.grids[0], level.picture
    )
    picture = np.pad(picture, ((0, 0), (3, 3)), constant_values=tiles.ROCK)
    rock, ledges = picture == tiles.ROCK, picture == tiles.LEDGE
    score = _count(tiles.footholds(picture), LOWER).clip(0, 10) / 4 - (_count(rock, ALL) - 50).clip(0) / 8
    score += _count(picture == tiles.POLLEN, MIDDLE).clip(0, 4) / 6
    if land.overhead == "ledges":
        score += sum(_count(ledges, rows).clip(0, 5) for rows in (slice(2, 5), slice(5, 8), slice(8, 10))) / 3
    else:
        score += _count(rock, FOOT).clip(0, 8) / 5 - _count(rock, slice(3, 6)) / 8
        score += _count(rock, UPPER).clip(0, 18) / 6 * (1 if land.overhead == "roof" else -1)
    for weight, trait in zip((3, 1.5), traits, strict=False):
        if trait.feature == "gaps":
            bottomless = ~np.logical_or.accumulate(tiles.FLOOR.take(picture)[::-1])[::-1]
            shown = _count(bottomless, slice(-3, -2), slice(8, -8))
        else:
            cells = tiles.among(picture, *SHOWN_BY[trait.feature])
            shown = _count(cells, MIDDLE) if trait.more else _count(cells, ALL, ALL)
        score += weight * np.sqrt(shown.clip(0, 4)) * (1 if trait.more else -1)
    row, column = np.unravel_index(score.argmax(), score.shape)
    return float(score.max()), picture[row : row + GLIMPSE[0], column : column + GLIMPSE[1]]


def _count(cells: NDArray[np.bool_], rows: slice, columns: slice = CENTRE) -> NDArray[np.float64]:
    """In this part of every window."""
    return np.asarray(sliding_window_view(cells, GLIMPSE)[..., rows, columns].sum(axis=(2, 3)), np.float64)
