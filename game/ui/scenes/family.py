"""The family tree: two generations above a flower and one below. Choosing a relative walks to it."""

from functools import partial

import pygame

from game.campaign.record import Plant
from game.ui.app import App
from game.ui.art.colours import CARD, CREAM, FAINT, MUTED, RAISED
from game.ui.camera import ease
from game.ui.scenes.page import Page
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen
from game.ui.widgets.portrait import origin

ROWS = {"Grandparents": 146, "Parents": 284, "": 438, "Children": 600}
ABREAST = 7


class Family(Page):
    def __init__(self, app: App, plant: Plant) -> None:
        super().__init__(app)
        self._walk_to(plant)

    def draw(self, pen: Pen) -> None:
        plant, plants = self._plant, self.app.garden.record.plants
        self.begin_page(pen, "Family tree", ("[move]", "Move", "[accept]", "Go to this flower", "[back]", "Back"))
        top, above, middle, below = ROWS.values()
        places, lines = [(plant, 640.0, middle)], []
        for number, x in zip(plant.parents, _spread(len(plant.parents), 640, 380), strict=True):
            places.append((parent := plants[number], x, above))
            lines.append((x, above, 640.0, middle))
            for elder, at in zip(parent.parents, _spread(len(parent.parents), x, 190), strict=True):
                places.append((plants[elder], at, top))
                lines.append((at, top, x, above))
        shown = self._children[self._first : self._first + ABREAST]
        for child, x in zip(shown, _spread(len(shown), 640, 126), strict=True):
            places.append((child, x, below))
            lines.append((640, middle, x, below))
        for x, y, to_x, to_y in lines:
            bend = (y + to_y) / 2
            path = (x, y + 50), (x, bend), (to_x, bend), (to_x, to_y - 50)
            pygame.draw.lines(pen.screen, FAINT, False, [pen.to_pixels(*point) for point in path], pen.pixels(2))
        for label, y in ROWS.items():
            if label and any(row == y for *_, row in places):
                pen.text(label, 40, y, 17, FAINT, widest=150)
        for place, (relative, x, y) in enumerate(places):
            box = x - 58, y - 58, 116, 116
            self.focus.offer(place, box, partial(self._walk_to, relative))
            pen.panel(box, CARD if place else RAISED, 1, 13)
            pen.flower(relative.flower, x, y - 12, 82, ease(0.4 + self.age / 0.25))
            pen.text(relative.name + " (sold)" * relative.gone, x, y + 43, 15, CREAM, "centre", 106)
        pen.text(origin(plant), 720, middle, 18, MUTED, widest=400)
        if len(self._children) > ABREAST:
            button(self, pen, f"More of {len(self._children)}", (1100, below - 22, 150, 44), self._more, "more")
        self.focus.draw_ring(pen)

    def _walk_to(self, plant: Plant) -> None:
        self._plant, self._first, self.age, self.focus.on = plant, 0, 0, 0
        self._children = [child for child in self.app.garden.record.plants if plant.number in child.parents]

    def _more(self) -> None:
        self._first = self._first + ABREAST if self._first + ABREAST < len(self._children) else 0


def _spread(count: int, middle: float, pitch: float) -> list[float]:
    return [middle + pitch * (place - (count - 1) / 2) for place in range(count)]
