"""The wait for a level, which has usually grown already."""

import math
from collections.abc import Callable
from concurrent.futures import Future

from game.base.errors import Unmet
from game.engine.level import Level
from game.flowers.genome import Flower
from game.nursery.worker import Growth
from game.ui.app import App, Scene
from game.ui.art import props
from game.ui.art.colours import MUTED, level_palette
from game.ui.painting_ahead import paint_level_ahead
from game.ui.scenes.page import Page
from game.ui.widgets.pen import Pen

UNNOTICED = 0.4
"""Seconds for which the last picture simply stays."""


class Waiting(Page):
    """Gives way to the scene that `arrive` makes, with only the garden below it."""

    def __init__(
        self, app: App, growth: Growth[Level], lantern: Flower | None, arrive: Callable[[Level], Scene]
    ) -> None:
        super().__init__(app)
        self._growth, self._lantern, self._arrive = growth, lantern, arrive
        self._painting: Future[None] | None = None

    def update(self, dt: float) -> None:
        app = self.app
        if not self._growth.future.done():
            return
        try:
            level = self._growth.future.result()
            colours = level_palette(level, self._lantern)
            self._painting = self._painting or app.painter.submit(paint_level_ahead, level, colours, app.screen.size)
            if self._painting.done():
                app.show(app.scenes[0], self._arrive(level))
        except Unmet as unmet:
            app.pop()
            app.refuse(str(unmet))

    def draw(self, pen: Pen) -> None:
        if self.age < UNNOTICED:
            return
        self.begin_page(pen, "", ())
        for grain in range(8):
            turn = 2.5 * self.age + grain * math.tau / 8
            pen.icon(props.pollen(), 640 + 46 * math.cos(turn), 330 + 46 * math.sin(turn), 20 + 5 * grain)
        pen.text("The ruin is shifting…", 640, 430, 24, MUTED, "centre")
