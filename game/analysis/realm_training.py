"""Charting the realms from a sample of levels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.analysis.glimpses import best_glimpse
from game.analysis.lie_of_land import lie_of_land
from game.analysis.realm_lore import Place
from game.analysis.realms import GRIDS, KIND, WEIGHTS, Scale, place_of, roots
from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import Level, Style
from game.formats.model_file import Model, Notes
from game.learning import som

RADII, EPOCHS, RESTARTS = (1.5, 0.3), 30, 24
SPREAD = 1.5
"""No realm has more than this many times an even share of the sample, or less than its inverse."""
SPECIMENS = 12
"""A realm's picture comes from one of this many levels nearest its prototype."""


def chart_realms(levels: list[Level], seed: int) -> Model:
    arrays: dict[str, NDArray[Any]] = {}
    for place in GRIDS:
        part = _chart(place, [level for level in levels if place_of(level) == place], seed)
        arrays |= {f"{place}.{name}": array for name, array in part.items()}
    sources = tuple(
        sorted({f"{level.origin.generator} {level.origin.model}".strip() for level in levels if level.origin})
    )
    extra: dict[str, Any] = {str(place): WEIGHTS[place] for place in GRIDS}
    return Model(Notes(KIND, tiles.LETTERS, (), (), sources, seed, {"count": len(levels)}, extra), arrays)


def _chart(place: Place, levels: list[Level], seed: int) -> dict[str, NDArray[Any]]:
    measured = [lie_of_land(level) for level in levels]
    rooted = roots(place, measured)
    scale = Scale(place, np.median(rooted, axis=0), rooted.std(axis=0).clip(1e-3))
    points = scale.points(measured)
    tries = (som.train(points, GRIDS[place], stream(seed, KIND, place, n), RADII, EPOCHS) for n in range(RESTARTS))
    best = min(tries, key=lambda each: each.quantization_error(points) * (1 + each.topographic_error(points) / 2))
    best = som.balance(best, points, SPREAD)
    glimpses, styles = [], []
    for prototype, nature in zip(best.prototypes, scale.natures(best.prototypes), strict=True):
        nearest = np.linalg.norm(points - prototype, axis=1).argsort(kind="stable")[:SPECIMENS]
        views = [(*best_glimpse(levels[number], *nature), levels[number].style or Style()) for number in nearest]
        _, glimpse, style = max(views, key=lambda view: view[0])
        glimpses.append(glimpse)
        styles.append(style.shares)
    arrays = {"middles": scale.middles, "deviations": scale.deviations, "prototypes": best.prototypes}
    return arrays | {"handicaps": best.handicaps, "glimpses": np.array(glimpses), "styles": np.array(styles)}
