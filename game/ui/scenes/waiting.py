"""The wait for a level, which has usually grown already."""

import math
from collections.abc import Callable

from game.base.errors import Unmet
from game.engine.level import Level
from game.nursery.worker import Growth
from game.ui.app import App, Scene
from game.ui.art import props
from game.ui.art.colours import MUTED
from game.ui.scenes.page import Page
from game.ui.widgets.pen import Pen


class Waiting(Page):
    """Gives way to the scene that `arrive` makes, with only the garden below it."""

    def __init__(self, app: App, growth: Growth[Level], arrive: Callable[[Level], Scene]) -> None:
        super().__init__(app)
        self._growth, self._arrive = growth, arrive

    def update(self, dt: float) -> None:
        if self._growth.future.done():
            try:
                self.app.show(self.app.scenes[0], self._arrive(self._growth.future.result()))
            except Unmet as unmet:
                self.app.pop()
                self.app.refuse(str(unmet))

    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "", ())
        for grain in range(8):
            turn = 2.5 * self.age + grain * math.tau / 8
            pen.icon(props.pollen(), 640 + 46 * math.cos(turn), 330 + 46 * math.sin(turn), 20 + 5 * grain)
        pen.text("The ruin is shifting…", 640, 430, 24, MUTED, "centre")
