"""Charting the realms from a sample of levels."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.analysis.lie_of_land import lie_of_land
from game.analysis.realm_lore import Place, Trait, traits_of
from game.analysis.realms import GRIDS, KIND, WEIGHTS, Scale, place_of, roots
from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import Level, Style
from game.engine.tiles import Grid
from game.formats.model_file import Model, Notes
from game.learning import som

RADII, EPOCHS, RESTARTS = (1.5, 0.3), 30, 24
SPREAD = 1.5
"""No realm has more than this many times an even share of the sample, or less than its inverse."""
GLIMPSE = 11, 16
"""Rows and columns. The outermost are not shown, so that rock runs on past a picture's edge."""
SPECIMENS = 8
SHOWN_BY = {"thorns": (tiles.THORNS,), "creatures": tiles.CREATURES, "springs": (tiles.SPRING,), "vines": (tiles.VINE,)}
SHOWN_BY |= {"moving_ledges": tiles.TRACKS, "levers": (tiles.LEVER,), "gaps": ()}


def chart_realms(levels: list[Level], seed: int) -> Model:
    arrays = {}
    for place in GRIDS:
        part = _chart(place, [level for level in levels if place_of(level) == place], seed)
        arrays |= {f"{place}.{name}": array for name, array in part.items()}
    sources = tuple(
        sorted({f"{level.origin.generator} {level.origin.model}".strip() for level in levels if level.origin})
    )
    extra: dict[str, Any] = {place: weights for place, weights in WEIGHTS.items()}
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
    for prototype in best.prototypes:
        nearest = np.linalg.norm(points - prototype, axis=1).argsort(kind="stable")[:SPECIMENS]
        traits = traits_of(scale.leanings(prototype))
        views = [(*_best_view(levels[number], traits), levels[number].style or Style()) for number in nearest]
        _, glimpse, style = max(views, key=lambda view: view[0])
        glimpses.append(glimpse)
        styles.append(style.shares)
    arrays = {"middles": scale.middles, "deviations": scale.deviations, "prototypes": best.prototypes}
    return arrays | {"handicaps": best.handicaps, "glimpses": np.array(glimpses), "styles": np.array(styles)}


def _best_view(level: Level, traits: tuple[Trait, ...]) -> tuple[float, Grid]:
    """The window that best shows these traits, with ground below and air above; and its score."""
    picture = level.picture * ~tiles.among(level.picture, tiles.START, tiles.EXIT, tiles.SEED, tiles.KEY, tiles.DOOR)

    def count(cells: NDArray[np.bool_], rows: slice, columns: slice = slice(2, -2)) -> NDArray[np.float64]:
        return np.asarray(sliding_window_view(cells, GLIMPSE)[..., rows, columns].sum(axis=(2, 3)), np.float64)

    rock, middle = picture == tiles.ROCK, slice(3, -2)
    score = count(tiles.footholds(picture), slice(5, -2)).clip(0, 10) / 4
    score += count(rock, slice(-2, -1)).clip(0, 9) / 5 - count(rock, slice(1, 6), slice(1, -1)) / 12
    score -= (count(rock, slice(1, -1), slice(1, -1)) - 50).clip(0) / 10
    score += count(tiles.among(picture, tiles.POLLEN, tiles.LEDGE), middle).clip(0, 5) / 8
    for weight, trait in zip((3, 1.5), traits, strict=False):
        shown = count(tiles.among(picture, *SHOWN_BY[trait.feature]), middle)
        if trait.feature == "gaps":
            shown = count(~np.logical_or.accumulate(tiles.SOLID.take(picture)[::-1])[::-1], slice(-3, -2))
        score += weight * np.sqrt(shown.clip(0, 4)) * (1 if trait.more else -1)
    row, column = np.unravel_index(score.argmax(), score.shape)
    return float(score.max()), picture[row : row + GLIMPSE[0], column : column + GLIMPSE[1]]
