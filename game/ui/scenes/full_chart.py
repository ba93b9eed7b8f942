"""The last blank place is filled: the herbarium's flowers leave the page and become one great flower."""

import math

from pygame import Vector2

from game.flowers.genome import Flower
from game.flowers.species import COLUMNS, ROWS
from game.flowers.traits import traits
from game.ui.app import App
from game.ui.art.backdrop import draw_motes
from game.ui.art.colours import CREAM, GOLD, MUTED, RAISED
from game.ui.blossoms import burst
from game.ui.camera import ease
from game.ui.scenes.page import Page, night
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen

MIDDLE, PITCH, SIZE = Vector2(640, 300), 72, 62
RINGS = (6, 60), (12, 112), (17, 162), (20, 211), (24, 260)
"""How many flowers lie in each ring about the last one found, and its radius."""
GATHERS, GATHERED = 2.6, 5.4


class FullChart(Page):
    place = "ending"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        firsts = sorted(
            (next(each for each in plants if not each.gift) for plants in app.garden.herbarium().values()),
            key=lambda plant: plant.number,
        )
        self._last = firsts.pop()
        seats = [
            (360 * (seat + ring / 2) / count % 360, radius)
            for ring, (count, radius) in enumerate(RINGS)
            for seat in range(count)
        ]
        # By hue round the wheel, so that together they make a rainbow.
        by_hue = sorted(firsts, key=lambda plant: traits(plant.flower).hue)
        self._seats = [*zip(by_hue, sorted(seats), strict=False), (self._last, (0.0, 0))]
        app.audio.play("milestone")

    @property
    def muse(self) -> Flower:
        return self._last.flower

    def act(self, action: str) -> None:
        if self.age >= GATHERED:
            super().act(action)
        elif action in ("accept", "back", "other") and self.age > 1:
            self.age = GATHERED

    def update(self, dt: float) -> None:
        if self.age - dt < GATHERS <= self.age:
            self.app.audio.play("ending")

    def draw(self, pen: Pen) -> None:
        now = self.age
        pen.screen.blit(night(pen.screen.size))
        pen.glow(GOLD, MIDDLE.x, MIDDLE.y, 360, 0.45 * ease((now - GATHERS - 1) / 2))
        draw_motes(pen.screen, GOLD, 0, 0, now)
        for plant, (degrees, radius) in self._seats:
            row, column = divmod(plant.species, COLUMNS)
            home = MIDDLE + Vector2(column - (COLUMNS - 1) / 2, row - (ROWS - 1) / 2) * PITCH
            flown = ease((now - GATHERS - degrees / 360) / (GATHERED - GATHERS - 1))
            if (side := 2 * round(33 * (1 - ease((now - GATHERS) / 0.5)))) > 4:
                pen.panel((home.x - side / 2, home.y - side / 2, side, side), RAISED, 1, 12)
            seat = Vector2(0, -radius * (1 + 0.015 * math.sin(1.5 * now - radius / 50))).rotate(degrees + 4 * now)
            at = MIDDLE + (home - MIDDLE).lerp(seat, flown).rotate(-50 * math.sin(math.pi * flown))
            opened = burst((now - 0.2 - 0.08 * (column + row)) / 0.5)
            pen.flower(plant.flower, at.x, at.y, SIZE if radius or flown < 1 else 76, opened)
        if now >= GATHERED:
            pen.slide = 30 * (1 - ease((now - GATHERED) / 0.4))
            pen.text("The herbarium is full", 60, 640, 38, CREAM, widest=520)
            pen.text(f"All {len(self._seats)} species, and {self._last.name} came last", 60, 682, 19, MUTED, widest=700)
            button(self, pen, "Keep gardening", (968, 636, 252, 50), self.leave)
