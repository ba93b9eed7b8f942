"""What the page of every aid has: a heading, a choice of model, and work that is stopped when the page is left."""

from collections.abc import Callable

import numpy as np
from pygame import Vector2

from game.base.errors import BadInput, Unmet
from game.engine.level import Level
from game.generators.contract import Progress
from game.nursery.worker import Job
from game.ui.art import icons
from game.ui.art.colours import GAINED, GOLD, MUTED, ROSE
from game.ui.scenes.page import Page, night
from game.ui.widgets.pen import Box, Pen, Phrase
from game.ui.workshop import widgets
from game.ui.workshop.easel import ZOOMS, Easel
from game.ui.workshop.editing.glyphs import glyph
from game.ui.workshop.editing.report import HEADLINES
from game.ui.workshop.errand import sentence
from game.workshop.aids.advisers import Taught, offered, study
from game.workshop.sheet import Region
from game.workshop.verdict import Verdict
lazy from game.ui.workshop.workshop import Workshop

Adopt = Callable[[Level], None]
BUILT_IN = "Usual model"


class Desk[Result](Page):
    title = about = ""

    def __init__(self, workshop: Workshop, level: Level) -> None:
        super().__init__(workshop.app)
        self.workshop, self.level = workshop, level
        self.result: Result | None = None
        self.trouble = ""
        self.thinking: Job[float, Result] | None = None
        self.called_off = np.zeros(1, np.bool_)
        """For compiled searches, which cannot stop to tell their progress."""
        taught = {name: each.borrowed for name, each in workshop.generators.items() if each.borrowed}
        self._models = {BUILT_IN: None, **offered(self.title.lower(), taught)}
        self._chosen = BUILT_IN

    @property
    def model(self) -> Taught:
        return self._models[self._chosen]

    def job(self) -> Callable[[Progress], Result]:
        """The work for the choices as they stand. It runs on another thread."""
        raise NotImplementedError

    def arrive(self, result: Result) -> None:
        """The work is done."""

    def begin_work(self) -> None:
        self._stop()
        self.called_off = np.zeros(1, np.bool_)
        model, job = self.model, self.job()

        def work(progress: Progress) -> Result:
            study(model, progress)
            return job(progress)

        self.result, self.trouble, self.thinking = None, "", Job(self.app.grower, work)

    def update(self, dt: float) -> None:
        if self.thinking and (future := self.thinking.future).done():
            self.thinking = None
            try:
                self.result = future.result()
            except (BadInput, Unmet) as error:
                self.trouble = sentence(str(error))
            else:
                self.focus.withdraw()  # So that it can be put on what is about to be drawn.
                self.arrive(self.result)

    def leave(self) -> None:
        self._stop()
        super().leave()

    def interrupt(self) -> None:
        if self.thinking and (not self.app.running or self.app.scene is not self):
            self._stop()
            self.trouble = "It was stopped before it had an answer."

    def begin_desk(self, pen: Pen, keys: Phrase) -> None:
        heading(pen, self.title, self.about, keys)

    def offer_models(self, pen: Pen) -> None:
        if len(self._models) > 1:
            widgets.chooser(self, pen, "model", list(self._models), self._chosen, (1016, 16, 240, 38), self._consult)

    def _consult(self, name: str) -> None:
        self._chosen = name
        self.begin_work()

    def _stop(self) -> None:
        if self.thinking:
            self.thinking.cancel()
        self.thinking, self.called_off[0] = None, True


def heading(pen: Pen, title: str, about: str, keys: Phrase) -> None:
    pen.screen.blit(night(pen.screen.size))
    pen.phrase(keys, 640, 700, 15, widest=1240)
    pen.text(title, 28, 33, 28)
    left = 48 + pen.measure(title, 28)
    pen.text(about, left, 37, 16, MUTED, widest=1000 - left)


def look_at(easel: Easel, region: Region, box: Box, margin: int) -> None:
    """As close as shows the region and so many tiles round it."""
    assert easel.level
    wide, tall = min(region.width + 2 * margin, easel.level.width), min(region.height + 2 * margin, easel.level.height)
    easel.zoom = max(int(min((box[2] - 16) / wide, (box[3] - 16) / tall, ZOOMS[-2])), 1)
    easel.middle = Vector2(region[:2]) + Vector2(region[2:]) / 2


def show_verdict(pen: Pen, verdict: Verdict, x: float, y: float, widest: float) -> None:
    words, colour = HEADLINES[verdict.grade]
    if verdict.dead_ends.any():
        words, colour = f"{words}, with dead ends", GOLD
    pen.icon(
        icons.cross(colour) if colour == ROSE else glyph("Yes" if colour == GAINED else "Careful", colour, 0.2),
        x + 8,
        y,
        15,
    )
    pen.text(words, x + 24, y, 16, colour, widest=widest - 24)
