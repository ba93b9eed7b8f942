"""Wave function collapse and the random field as advisers. Both work inward from every side of a hole at once."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np

from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Progress
from game.generators.steps import FREE, as_symbols
from game.generators.wilds.lanes import excerpts_of
from game.generators.wilds.mrf.generator import MrfDials
from game.generators.wilds.mrf.melt import melt_of
from game.generators.wilds.strips import Strips
from game.generators.wilds.wfc.generator import WfcDials
from game.generators.wilds.wfc.lexicon import BACKTRACKS, lexicon_of
from game.learning.layers import Floats
from game.learning.wave_kernels import COLLAPSED
from game.learning.wavefront import turned
from game.prover.perches import Flags
from game.workshop.aids.brief import Brief
from game.workshop.aids.habits import Habits
from game.workshop.aids.quilting import Quilting

LONGEST, AROUND = 48, 6
"""The slices that are drawn at once, and those on either side that are heeded."""
MOST_TAKES = 24
ROAMING = 2
"""A level that somebody drew has its ground at any height."""


class Inlaying(Quilting):
    """It quilts only what is to be like something else, or runs a way that the model has not seen."""

    def __init__(self, model: Model, habits: Habits) -> None:
        super().__init__(model.notes.styles, habits)
        self._model, self._plays_as = model, np.array(model.notes.tiles, np.uint8)
        self._symbol_of = as_symbols(np.arange(FREE + 1, dtype=np.uint8), model.notes.tiles)

    @abstractmethod
    def inlay(
        self, strips: Strips, known: Grid, free: Flags, lean: Floats, rng: np.random.Generator
    ) -> Iterator[Grid | None]:
        """Endless ways to fill some slices, in the model's symbols, with None for a failure. Unknown cells are FREE."""

    def draw(self, brief: Brief, takes: int, rng: np.random.Generator, progress: Progress) -> Grid:
        if brief.likes or not (choices := excerpts_of(self._model, bool(brief.heading))):
            return super().draw(brief, takes, rng, progress)
        shares = brief.style[list(choices)].astype(np.float64) + 1e-9
        pictures = np.tile(brief.picture, (min(takes, MOST_TAKES), 1, 1))
        lines, left = turned(pictures, brief.heading), turned(brief.free, brief.heading).copy()
        lean = np.moveaxis(turned(np.moveaxis(brief.lean[..., self._plays_as], 2, 0), brief.heading), 0, 2)
        # A window reaches a few slices past the hole, and a short one should not reach back further than it need.
        windows = list(brief.windows(min(int(left.any(axis=1).sum()) + AROUND, LONGEST)))
        for number, window in enumerate(windows):
            cells = slice(window.along.start - AROUND, window.along.stop + AROUND // 2), window.aside
            kept = left[cells] & (np.arange(len(left[cells])) < AROUND + window.kept)[:, None]
            styles, last = sorted(rng.choice(list(choices), len(lines), p=shares / shares.sum()).tolist()), None
            for take, (line, style) in enumerate(zip(lines, styles, strict=True)):
                progress((number + take / len(lines)) / len(windows))
                known = self._symbol_of[line[cells]]
                if (asked := (style, known.tobytes())) != last:  # Takes that start alike share the work of starting.
                    last, ways = asked, self.inlay(choices[style], known, left[cells], lean[cells], rng)
                if (slices := next(ways)) is not None:
                    line[cells][kept] = self._plays_as[slices[kept]]
            left[cells] &= ~kept
        return pictures


class Collapsing(Inlaying):
    def inlay(
        self, strips: Strips, known: Grid, free: Flags, lean: Floats, rng: np.random.Generator
    ) -> Iterator[Grid | None]:
        """The known cells nearest the hole are pinned first, so it is the far ones that are dropped if they must be."""
        size = WfcDials().size
        rows = np.flatnonzero(free.any(axis=1)) if free.any() else np.array([size - 1])
        near, drawn = np.s_[max(rows[0] - size + 1, 0) : rows[-1] + size], known.copy()
        wave = lexicon_of(strips, size, ROAMING).wave(len(known[near]))
        cells, holes = np.argwhere(known[near] != FREE), np.argwhere(free[near])
        apart = abs(cells[:, None] - holes).max(axis=2).min(axis=1, initial=size)
        cells = cells[np.argsort(apart, kind="stable")][: np.sum(apart < size)]
        wave.pin(cells, known[near][*cells.T])
        while True:
            wave.begin(rng)
            collapsed = wave.collapse(BACKTRACKS) == COLLAPSED
            drawn[near] = wave.symbols()
            yield drawn if collapsed else None


class Settling(Inlaying):
    def inlay(
        self, strips: Strips, known: Grid, free: Flags, lean: Floats, rng: np.random.Generator
    ) -> Iterator[Grid | None]:
        dials = MrfDials()
        melt, slices = melt_of(strips, dials.reach), np.minimum(known, len(strips.plays_as))
        while True:
            perils = np.full(len(known), rng.choice(strips.perils_ahead))
            slices[free] = melt.noise(dials.start, perils, lean, rng)[free]
            for cooled in np.linspace(0, 1, dials.sweeps).tolist():
                melt.sweep(slices, free, dials.sampler, cooled, perils, lean, rng)
            yield slices
