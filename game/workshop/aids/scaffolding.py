"""An adviser that keeps the rock which has been drawn, and has the other voices of `scaffold` play over it."""

import numpy as np

from game.analysis.patterns import UNSEEN
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Progress
from game.generators.wilds.scaffold.ensemble import ensemble_of, styles_in
from game.generators.wilds.scaffold.stave import Bar, Manner, Stave
from game.generators.wilds.scaffold.voices import CREATURES, GROUND, ROOF, VOICES
from game.learning.wavefront import turned
from game.workshop.aids.brief import Brief
from game.workshop.aids.habits import Habits
from game.workshop.aids.proposals import MOST_PROPOSALS
from game.workshop.aids.quilting import Quilting

AROUND = SCREEN // 2
"""The slices on each side of the region that are heard."""
CHALLENGE = 0.5


class Scaffolding(Quilting):
    """It cannot follow a likeness, and so quilts to restyle or morph, as it does for a heading that it has not seen."""

    keeps = (tiles.ROCK,)

    def __init__(self, model: Model, habits: Habits) -> None:
        super().__init__(model.notes.styles, habits)
        self._ensemble = ensemble_of(model)

    def draw(self, brief: Brief, takes: int, rng: np.random.Generator, progress: Progress) -> Grid:
        upward = bool(brief.heading)
        section, free = self._ensemble.section(upward), turned(brief.free, upward)
        if brief.likes or not styles_in(section) or not free.any():
            return super().draw(brief, takes, rng, progress)
        style, (first, last) = max(styles_in(section), key=brief.style.item), np.flatnonzero(free.any(axis=1))[[0, -1]]
        pictures = np.tile(brief.picture, (min(takes, MOST_PROPOSALS), 1, 1))
        for number, picture in enumerate(pictures):
            progress(number / len(pictures))
            for band in dict.fromkeys(window.aside.start for window in brief.windows(SCREEN)):
                cells = np.s_[first - AROUND : last + 1 + AROUND, band : band + SCREEN]
                view = turned(picture, upward)[cells]
                bars = [Bar(style, CHALLENGE)] * -(-len(view) // SCREEN)
                stave = Stave(view * (view != UNSEEN), free[cells], upward, bars, section, Manner())
                # Between stretches of drawn ground, a bare edge is a pit that was meant.
                drawn = [
                    voice for voice, edge in ((GROUND, 0), (ROOF, -1)) if not stave.free[AROUND:-AROUND, edge].all()
                ]
                for voice in VOICES:
                    if voice is CREATURES:
                        stave.bridge(rng)
                    if voice not in drawn:
                        stave.play(voice, rng)
                np.copyto(view, stave.lines, where=stave.free)
        return pictures
