"""The title, over the living garden."""

import math

from game.campaign.record import Plant
from game.flowers.species import chart
from game.ui.app import App, Scene
from game.ui.art.colours import CREAM, GOLD, MUTED, NIGHT
from game.ui.camera import ease
from game.ui.scenes.garden import GardenScene
from game.ui.widgets.pen import Pen

SHOWPIECES = 12
EMBLEM, ITS_NEIGHBOUR = 59, 55
"""The species in the logo."""


class Title(Scene):
    def __init__(self, app: App, garden: GardenScene) -> None:
        super().__init__(app)
        self._garden = garden
        garden.carry_lantern()
        dreamed = [Plant(n, "", chart().species[(n * 23 + 11) % 80].specimen, 0) for n in range(SHOWPIECES)]
        self._pots = garden.fill_pots(dreamed) | garden.fill_pots(app.garden.record.plants)

    def act(self, action: str) -> None:
        self.app.audio.play("accept")
        self.app.pop()

    def update(self, dt: float) -> None:
        self._garden.view.update(dt, self._garden.view.at, False)

    def draw(self, pen: Pen) -> None:
        self._garden.draw_scenery(pen, self._pots)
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
        record = self.app.garden.record
        invitation = "Press any key to continue" if record.plants or record.descent else "Press any key"
        pen.text(invitation, 640, pen.bottom - 52 + 2 * math.sin(2.5 * self.age), 24, GOLD, "centre")
        if record.plants:
            pen.text(f"{len(self.app.garden.herbarium())} species found", 640, pen.bottom - 22, 15, MUTED, "centre")
