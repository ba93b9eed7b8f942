"""A level's character: the six things that a door can turn, measured from its tiles."""

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.level import SCREEN, Level

PERILS = "gaps", "creatures", "thorns"
"""The parts of a character that can cost a heart."""


def frequency(level: Level, cells: NDArray[np.bool_]) -> float:
    """For each 100 tiles of the way across and up."""
    return 100 * int(cells.sum()) / max(level.width + level.height - SCREEN, SCREEN)


def character(level: Level) -> dict[str, float]:
    """Counts are frequencies. Height is the share of the way which is up."""
    picture, (column, row), (last_column, last_row) = level.picture, level.start, level.exits[0]
    rise, run = max(row - last_row, 0), abs(last_column - column)
    tracks = tiles.among(picture, *tiles.TRACKS)
    corners = tracks & ~np.roll(tracks, 1, axis=0) & ~np.roll(tracks, 1, axis=1)
    counts = {
        "gaps": ~tiles.SOLID.take(picture[-1]),
        "creatures": tiles.among(picture, *tiles.CREATURES),
        "thorns": picture == tiles.THORNS,
        "springs": picture == tiles.SPRING,
        "moving_ledges": corners,
    }
    return {name: frequency(level, cells) for name, cells in counts.items()} | {"height": rise / max(rise + run, 1)}
