"""Tab in the garden: the breeding dials, tried on a litter that costs nothing and is never kept."""

import math

import msgspec

from game.campaign.practice import LitterDials, practice_litter
from game.flowers.species import chart
from game.generators.contract import Setting, dials_of
from game.ui.app import App
from game.ui.art.colours import MUTED
from game.ui.camera import DRAWER, ease
from game.ui.scenes.page import Page
from game.ui.widgets.parts import button, dial_drawer
from game.ui.widgets.pen import Pen

DIALS = dials_of(LitterDials)
STAND_IN = 59
"""The species shown before the garden has a flower of its own."""


class PracticeLitter(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._flower = app.garden.planted.flower if app.garden.planted else chart().species[STAND_IN].specimen
        self._dials, self._seed = LitterDials(self._flower.petals, self._flower.layers), 0
        self._breed()

    def act(self, action: str) -> None:
        super().act("back" if action == "dials" else action)

    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "Practice litter", ())
        pen.text("Free to try, and never kept", 42, 92, 17, MUTED)
        pen.phrase(("[left]", "[right]", "Turn", "[dials]", "Back"), 40, 690, 15, align="left")
        pen.glow((120, 100, 200), 470, 384, 200, 0.25)
        pen.flower(self.parent, 470, 384, 200)
        for number, bud in enumerate(self.buds):
            turn = math.tau * number / len(self.buds)
            if opened := ease((self.age - self._bred_at - 0.02 * number) / 0.12 + 0.6 * bool(self._bred_at)):
                pen.flower(bud, 470 + 300 * math.cos(turn), 384 + 228 * math.sin(turn), 176, opened)
        pen.slide = 0
        x = dial_drawer(self, pen, "Breeding dials", DIALS, self._dials, self._turn, ease(self.age / 0.3))
        button(self, pen, "Another litter", (x + 12, 664, DRAWER - 24, 40), self._reseed)
        self.focus.draw_ring(pen, 10)

    def _turn(self, name: str, value: Setting) -> None:
        self._dials = msgspec.structs.replace(self._dials, **{name: value})
        self._breed()

    def _reseed(self) -> None:
        self._seed += 1
        self._breed()

    def _breed(self) -> None:
        self.parent, self.buds = practice_litter(self._flower, self._dials, self._seed)
        self._bred_at = self.age
