"""A seed or a bud opens, and only then is its species known."""

import math

from game.campaign.garden import Arrival
from game.flowers.species import chart
from game.ui.app import App
from game.ui.art import props
from game.ui.art.colours import CREAM, GOLD, MUTED, colour_of
from game.ui.camera import ease
from game.ui.scenes.herbarium import FLIGHT_FROM, Herbarium
from game.ui.scenes.page import Page
from game.ui.widgets.pen import Pen

SWELL, OPEN = 0.7, 0.9
"""Seconds for the seed to swell, and for the flower to open."""
SPARKS = 22


class Blooming(Page):
    def __init__(self, app: App, arrival: Arrival) -> None:
        super().__init__(app)
        self._arrival, self._colour = arrival, colour_of(arrival.plant.flower)
        self._sounded = False
        self.age = SWELL if arrival.plant.parents else 0

    def act(self, action: str) -> None:
        if self.age < SWELL + OPEN:
            self.age = SWELL + OPEN
        elif self._arrival.discovery:
            self.app.swap(Herbarium(self.app, self._arrival.plant))
        else:
            self.leave()

    def update(self, dt: float) -> None:
        if self.age >= SWELL and not self._sounded:
            self._sounded = True
            self.app.audio.play("bloom")
        if self._arrival.discovery and self.age > SWELL + OPEN + 1.4:
            self.act("accept")

    def draw(self, pen: Pen) -> None:
        plant, (x, y, size) = self._arrival.plant, FLIGHT_FROM
        done = self.age >= SWELL + OPEN
        self.begin_page(pen, "", ("[accept]", "Go on") if done else ())
        opened = 1 - (1 - min(max(self.age - SWELL, 0) / OPEN, 1)) ** 3
        pen.glow(self._colour, x, y, 380, 0.4)
        if opened < 0.3:
            shiver = 5 * self.age * math.sin(45 * self.age)
            pen.icon(props.seed(self._colour, False), x + shiver, y, 4 * round(26 + 12 * self.age))
        for spark in range(SPARKS if opened else 0):
            along, turn = (0.3 * self.age + spark * 0.414) % 1, spark * 2.4
            reach = opened * (140 + 170 * along)
            pen.glow(CREAM, x + reach * math.cos(turn), y + reach * math.sin(turn), 10, 1.5 * math.sin(math.pi * along))
        pen.flower(plant.flower, x, y, size, opened, 70 * (1 - opened))
        if done:
            species, pen.slide = chart().species[plant.species], 14 * (1 - ease((self.age - SWELL - OPEN) / 0.3))
            heading, colour = ("A new species", GOLD) if self._arrival.discovery else ("You know this species", MUTED)
            pen.text(heading, x, 528, 22, colour, "centre")
            pen.text(species.name, x, 576, 48, CREAM, "centre")
            if not self._arrival.discovery:
                kin = self.app.garden.herbarium()[plant.species][0]
                pen.flower(kin.flower, 1040, y, 150)
                pen.text(f"Kin to your {kin.name}", 1040, y + 104, 18, MUTED, "centre", 300)
            pen.text(f"This one is called {plant.name}", x, 626, 20, MUTED, "centre")
