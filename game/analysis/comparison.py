"""How like one set of levels another is."""

from collections.abc import Iterable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.analysis.likeness import copies, energy_distance, pattern_divergence
from game.analysis.texture import texture
from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import SCREEN, Level
from game.engine.tiles import Grid

MOST_FOR_DISTANCE = 2000


def compare(levels: Iterable[Level], examples: Iterable[Level]) -> dict[str, float]:
    ours, theirs = trodden_windows(levels), trodden_windows(examples)
    samples = [texture(each[:: -(-len(each) // MOST_FOR_DISTANCE)]) for each in (ours, theirs)]
    return {
        "energy_distance": energy_distance(*samples),
        "pattern_divergence": pattern_divergence([ours], [theirs]),
        "copied": float(copies(ours, theirs).mean()),
    }


def trodden_windows(levels: Iterable[Level]) -> Grid:
    """Every window that lies within screens which have ground to stand on, counting screens from the bottom left."""
    found = [np.empty((0, SCREEN, SCREEN), np.uint8)]
    for level in levels:
        picture = level.picture * ~tiles.among(level.picture, *tiles.MARKERS)
        picture = np.pad(picture, ((max(SCREEN - level.height, 0), 0), (0, max(SCREEN - level.width, 0))))[::-1]
        rows, columns = np.nonzero(tiles.footholds(picture[::-1])[::-1])
        trodden = np.zeros((len(picture) // SCREEN + 1, picture.shape[1] // SCREEN + 1), np.bool_)
        trodden[rows // SCREEN, columns // SCREEN] = True
        trodden[len(picture) // SCREEN] &= picture.shape[1] == SCREEN  # Above the last whole screen is only sky.
        inside = trodden.repeat(SCREEN, axis=0).repeat(SCREEN, axis=1)[: len(picture), : picture.shape[1]]
        whole = sliding_window_view(inside, (SCREEN, SCREEN)).all(axis=(2, 3))
        found.append(sliding_window_view(picture, (SCREEN, SCREEN))[whole][:, ::-1])
    if not len(windows := np.concatenate(found)):
        raise BadInput("there is nothing to compare: give levels with some ground in them")
    return windows
