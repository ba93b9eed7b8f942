"""One flower, and all that can be done with it."""

from functools import partial

from game.campaign.names import LONGEST_NAME
from game.campaign.record import BLOOMS, Plant
from game.campaign.worlds import in_a_line
from game.ui.app import App
from game.ui.art.colours import CARD, GOLD, MUTED
from game.ui.scenes.bench import Bench
from game.ui.scenes.choosing import KEYS, Choices
from game.ui.scenes.family import Family
from game.ui.scenes.naming import Naming
from game.ui.scenes.page import Page
from game.ui.scenes.sending import send_flower
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen
from game.ui.widgets.portrait import origin, portrait


def _rename(app: App, plant: Plant) -> None:
    app.push(
        Naming(app, plant.name, LONGEST_NAME, lambda name: app.garden.rename(plant, name or plant.name), plant.flower)
    )


class FlowerCard(Page):
    def __init__(self, app: App, plant: Plant) -> None:
        super().__init__(app)
        self._plant, self._world = plant, in_a_line(plant.flower)

    def draw(self, pen: Pen) -> None:
        app, plant = self.app, self._plant
        self.begin_page(pen, "", KEYS)
        portrait(pen, plant, 380, 290, 440)
        pen.panel((740, 90, 480, 540), CARD, 1, 18)
        pen.text(origin(plant), 772, 124, 18, MUTED, widest=416)
        blooms = f"{plant.blooms} of {BLOOMS} blooms left. Breeding takes one"
        pen.text(blooms if plant.blooms else "No blooms left. The well restores them", 772, 154, 18, MUTED, widest=416)
        pen.paragraph(self._world, 772, 200, 19, 416, GOLD)
        planted = plant is app.garden.planted
        choices: Choices = [
            ("Breed", lambda: app.show(app.scenes[0], Bench(app, plant))),
            ("Already at the gate" if planted else "Plant at the gate", self._plant_it),
            ("Rename", partial(_rename, app, plant)),
            ("Family tree", lambda: app.push(Family(app, plant))),
            ("Export", lambda: send_flower(app, plant)),
        ]
        for place, (label, press) in enumerate(choices):
            button(self, pen, label, (772, 282 + 66 * place, 416, 56), press, f"choice {place}", place == 1 and planted)
        self.focus.draw_ring(pen)

    def _plant_it(self) -> None:
        self.app.garden.plant_at_gate(self._plant)
        self.app.audio.play("place")
