"""The title, over the living garden."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from game.campaign.record import Plant
from game.campaign.slots import SLOTS, Slots, glimpse
from game.flowers.species import chart
from game.ui.app import App, Scene
from game.ui.art.colours import CREAM, GOLD, INK, MUTED, NIGHT
from game.ui.camera import ease
from game.ui.scenes.descent import paint_waiting_descent_ahead
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.options import Options
from game.ui.scenes.pause import Credits
from game.ui.scenes.slots import Gardens
from game.ui.scenes.storybook import open_tellings
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen
from game.ui.workshop.dropping import play_dropped
from game.ui.workshop.workshop import workshop_of

SHOWPIECES = 12
EMBLEM, ITS_NEIGHBOUR = 59, 55
"""The species in the logo."""


class Title(Scene):
    def __init__(self, app: App, garden: GardenScene, slots: Slots | None = None) -> None:
        super().__init__(app)
        self._garden, self._slots = garden, slots
        garden.carry_lantern()
        dreamed = [Plant(n, "", chart().species[(n * 23 + 11) % 80].specimen, 0) for n in range(SHOWPIECES)]
        self._pots = garden.fill_pots(dreamed) | garden.fill_pots(app.garden.record.plants)
        seen = glimpse(app.garden.record)
        self._caption = ""
        self._choices: list[tuple[str, Callable[[], None]]] = [
            ("Continue" if seen.begun else "Begin", partial(self._enter, garden)),
            ("Workshop", lambda: workshop_of(app).go()),
            ("Options", lambda: app.push(Options(app))),
            ("Credits", lambda: app.push(Credits(app))),
            ("Quit", app.quit),
        ]
        if slots:
            self._choices.insert(1, ("Gardens", partial(self._look_at_gardens, slots)))
            if not slots.current:
                del self._choices[0]  # Play would have nowhere to be saved.
            elif seen.begun or slots.current != SLOTS[0]:
                self._caption = f"Garden {slots.current}" + (f" · {seen.species} species" if seen.species else "")
        start, begin = self._choices[0]
        self.focus.offer(start, (0, 0, 0, 0), begin)  # For a key that comes before the first frame.

    def open_post(self) -> None:
        if not open_tellings(self.app):
            play_dropped(self.app, workshop_of)

    def update(self, dt: float) -> None:
        self._garden.view.update(dt, self._garden.view.at, False)

    def draw_garden(self, pen: Pen) -> None:
        self._garden.draw_scenery(pen, self._pots)

    def draw(self, pen: Pen) -> None:
        self.draw_garden(pen)
        # Two flowers stand in for the o's.
        size, y = 108, 128
        start, gap = pen.measure("Underbl", size), 72
        x = 640 - (start + 2 * gap + pen.measure("m", size)) / 2
        for colour, drop in ((NIGHT, 4), (CREAM, 0)):
            pen.text("Underbl", x, y + drop, size, colour)
            pen.text("m", x + start + 2 * gap, y + drop, size, colour)
        for number, species in enumerate((EMBLEM, ITS_NEIGHBOUR)):
            opened, turn = ease(self.age * 1.5 - 0.25 * number + 0.2), 10 * math.sin(0.7 * self.age + 2 * number)
            pen.flower(chart().species[species].specimen, x + start + gap * (number + 0.5), y + 10, 74, opened, turn)
        pen.text("Reshape the ruin. Breed what you bring home.", 640, y + 80, 23, CREAM, "centre")
        if self._slots and self._slots.notice:
            pen.prompt((self._slots.notice,), 640, y + 136)
        self._draw_choices(pen)

    def _draw_choices(self, pen: Pen) -> None:
        (start, begin), *others = self._choices
        pen.slide, y = 22 * (1 - ease(self.age / 0.5)), pen.bottom - 76
        if self.focus.on == start:
            pen.glow(GOLD, 640, y, 130, 0.16 + 0.05 * math.sin(2.5 * self.age))
            pen.phrase(("[accept]",), 512, y, 17, align="right")
        button(self, pen, start, (528, y - 22, 224, 44), begin)
        pen.text(self._caption, 770, y, 17, MUTED)
        for number, (label, press) in enumerate(others):
            x = 640 + 136 * (number - (len(others) - 1) / 2)
            if lit := self.focus.offer(label, box := (x - 62, y + 32, 124, 34), press):
                pen.panel(box, GOLD, 1, 13)
            pen.text(label, x, y + 49, 18, INK if lit else MUTED, "centre", 108)

    def _enter(self, garden: GardenScene) -> None:
        if self._slots and self._slots.notice:  # Again, for a player who was too quick to read it here.
            self.app.tell(self._slots.notice, 8)
            self._slots.notice = ""
        self.app.show(garden)

    def _look_at_gardens(self, slots: Slots) -> None:
        app = self.app
        app.push(Gardens(app, slots, lambda: self._enter(GardenScene(app)), partial(self._come_back, slots)))

    def _come_back(self, slots: Slots) -> None:
        show_title(self.app, slots)
        self.app.scene.age, self.app.scene.focus.on = self.age, self.focus.on


def show_title(app: App, slots: Slots) -> None:
    app.show(garden := GardenScene(app), Title(app, garden, slots))
    app.painter.submit(paint_waiting_descent_ahead, app)


def paint_title_ahead(app: App) -> None:
    """Fill the art caches by drawing its garden where nobody sees."""
    Title(app, GardenScene(app)).draw_garden(Pen(pygame.Surface(app.screen.size, depth=32)))
