"""The examples, split into those to learn from and those to judge by, and the figures that need them."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from game.analysis.comparison import trodden_windows
from game.analysis.likeness import copies, pattern_divergence, tile_patterns
from game.analysis.texture import texture
from game.base.errors import BadInput
from game.engine.level import SCREEN, Level
from game.engine.tiles import Grid
from game.generators.corpus import Corpus, held_out
from game.learning.gaussian_process import Floats

MOST_WINDOWS = 2000
"""Of one style. Neighbouring windows overlap, so thinning them loses little."""
FEWEST_LEVELS = 3

ByStyle = Mapping[int, Sequence[Level]]


class Yardstick:
    """Each figure is taken style by style, and then averaged."""

    def __init__(self, levels: Mapping[str, Level]) -> None:
        if len(levels) < FEWEST_LEVELS:
            raise BadInput(f"a leaderboard needs {FEWEST_LEVELS} levels or more, since some are held out to judge by")
        taught, self.unseen = held_out(levels)
        self.corpus = Corpus.of(taught)
        self.teachers = _by_style(taught, self.corpus)
        unseen = _by_style(self.unseen, Corpus.of(levels))
        self._judges = {style: trodden_windows(unseen[style]) for style in self.teachers if style in unseen}
        if not self._judges:
            raise BadInput("no style has both levels to learn from and levels to judge by; give more of one style")

    def figures(self, drafts: ByStyle) -> dict[str, float | None]:
        windows = {style: _thinned(trodden_windows(levels)) for style, levels in drafts.items()}
        judged = [style for style in windows if style in self._judges]
        spreads = [self._diversity(style, levels) for style, levels in drafts.items()]
        return {
            "divergence": mean([pattern_divergence([windows[each]], [self._judges[each]]) for each in judged]),
            "copied": mean([copies(each, self._taught_windows).mean() for each in windows.values()]),
            "diversity": mean([spread for spread in spreads if spread is not None]),
        }

    def own_figures(self) -> dict[str, float | None]:
        """What real levels score: the teachers beside the held-out levels, and those as copies of the teachers."""
        copied = [copies(_thinned(each), self._taught_windows).mean() for each in self._judges.values()]
        return self.figures(self.teachers) | {"copied": mean(copied)}

    def originality(self, level: Level) -> tuple[float, float]:
        """The share of its screens that are copies, and of its 3×3 patterns that are distinct."""
        windows = trodden_windows([level])[:: SCREEN // 2]
        patterns = tile_patterns(windows, 3)
        return float(copies(windows, self._taught_windows).mean()), len(np.unique(patterns)) / patterns.size

    @cached_property
    def _taught_windows(self) -> Grid:
        return trodden_windows(level for levels in self.teachers.values() for level in levels)

    def _diversity(self, style: int, levels: Sequence[Level]) -> float | None:
        """Noise differs everywhere and yet is all alike, so levels are compared by their metrics, not their tiles."""
        theirs, ours = _textures(self.teachers[style]), _textures(levels)
        varied = theirs.std(axis=0) > 1e-9
        if len(ours) < 2 or not varied.any():
            return None
        unit = theirs.std(axis=0)[varied]
        return _apart(ours[:, varied] / unit) / _apart(theirs[:, varied] / unit)


def mean(figures: Sequence[float]) -> float | None:
    return round(float(np.mean(figures)), 4) if figures else None


def _by_style(levels: Mapping[str, Level], corpus: Corpus) -> dict[int, list[Level]]:
    found: dict[int, list[Level]] = {}
    for example in sorted(corpus.examples, key=lambda example: example.style):
        if example.name in levels:
            found.setdefault(example.style, []).append(levels[example.name])
    return found


def _thinned(windows: Grid) -> Grid:
    return windows.take(np.linspace(0, len(windows) - 1, min(len(windows), MOST_WINDOWS), dtype=int), axis=0)


def _textures(levels: Sequence[Level]) -> Floats:
    return np.array([texture(trodden_windows([level])[::4]).mean(axis=0) for level in levels])


def _apart(points: Floats) -> float:
    """The mean distance between two of them."""
    total = sum(np.linalg.norm(points - point, axis=1).sum() for point in points)
    return float(total / (len(points) * (len(points) - 1)))
