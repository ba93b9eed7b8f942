"""An adviser that needs only examples: it lays down, patch by patch, whichever of theirs best fits what is there.

This is the patch placement of Efros and Freeman's image quilting. Seams are left straight, and patches are matched on
every side that is known.
"""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.analysis.patterns import UNSEEN
from game.base.seeds import stream
from game.engine import tiles
from game.engine.tiles import Grid
from game.generators.contract import Progress
from game.learning.wavefront import HEADINGS, SIDE, turned
from game.prover.perches import Numbers
from game.workshop.aids.brief import Adviser, Brief
from game.workshop.aids.habits import KINDS

LENGTH, BEHIND = 10, 2
"""The slices of a window, and those before it that a patch must match as well."""
MOST_PATCHES = 8000
FEWEST_FOOTHOLDS = 4
TYPICAL = tiles.AIR, tiles.ROCK, tiles.LEDGE, tiles.VINE, tiles.THORNS, tiles.TRUNK_LEFT
"""Patches are compared by which of these each of their tiles is most like."""
SORT = np.zeros(KINDS, np.uint8)
SORT[: len(tiles.LETTERS)] = tiles.FLOOR * (2 - tiles.SOLID)
SORT[[tiles.VINE, tiles.THORNS, tiles.TRUNK_LEFT, UNSEEN]] = 3, 4, 5, len(TYPICAL)
ONE_HOT = np.eye(len(TYPICAL) + 1, len(TYPICAL), dtype=np.float32)
NEAR, FAR, HEAT, OTHER_STYLE = 2.0, 0.3, 1.5, 30.0
"""In nats: a match beside the hole, a match further off, the spread of luck, and a patch of the wrong style."""


class Quilting(Adviser):
    def draw(self, brief: Brief, takes: int, rng: np.random.Generator, progress: Progress) -> Grid:
        pictures = np.tile(brief.picture, (takes, 1, 1))
        lines, left = turned(pictures, brief.heading), turned(brief.free, brief.heading).copy()
        patches, styles = self._patches[brief.heading]
        looks = ONE_HOT[SORT[patches]].reshape(len(patches), -1)
        lean = np.moveaxis(turned(np.moveaxis(brief.lean[..., TYPICAL], 2, 0), brief.heading), 0, 2)
        windows = list(brief.windows(LENGTH))
        for number, window in enumerate(windows):
            progress(number / len(windows))
            cells = slice(window.along.start - BEHIND, window.along.stop), window.aside
            near = sliding_window_view(np.pad(left[cells], BEHIND), (2 * BEHIND + 1,) * 2).any(axis=(2, 3))
            wanted = ONE_HOT[SORT[lines[:, *cells]]] * np.where(near, NEAR, FAR)[..., None] + lean[cells]
            merits = wanted.reshape(takes, -1).astype(np.float32) @ looks.T - OTHER_STYLE * (brief.style[styles] == 0)
            chosen = (merits + HEAT * rng.gumbel(size=merits.shape)).argmax(axis=1)
            kept = left[cells] & (np.arange(BEHIND + LENGTH) < BEHIND + window.kept)[:, None]
            np.copyto(lines[:, *cells], patches[chosen], where=kept)
            left[cells] &= ~kept
        return pictures

    @cached_property
    def _patches(self) -> list[tuple[Grid, Numbers]]:
        """By heading, turned patches that have ground to stand on, and the style of each."""
        return [self._cut(heading) for heading in HEADINGS]

    def _cut(self, heading: int) -> tuple[Grid, Numbers]:
        shape, rng, found = (BEHIND + LENGTH, SIDE), stream("patches", heading), []
        for picture, style in self.habits.samples:
            picture = np.pad(picture, [(max(SIDE - side, 0), 0) for side in picture.shape], "edge")
            standing = sliding_window_view(turned(tiles.footholds(picture), heading), shape).sum(axis=(2, 3))
            places = np.argwhere(standing >= min(FEWEST_FOOTHOLDS, standing.max()))
            places = rng.permutation(places)[: -(-MOST_PATCHES // len(self.habits.samples))]
            patches = sliding_window_view(turned(picture, heading), shape)[*places.T]
            found.append((patches, np.full(len(patches), style)))
        return np.concatenate([each for each, _ in found]), np.concatenate([each for _, each in found])
