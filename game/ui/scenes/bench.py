"""The potting bench: choose one parent or two, a trait to hold and how wild the rest may go."""

from functools import partial
from typing import Annotated

import msgspec

from game.campaign.record import Plant
from game.flowers.breeding import Breeding, Hold
from game.generators.contract import Setting, dial, dials_of
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, FAINT, MUTED, ROSE
from game.ui.scenes.choosing import KEYS
from game.ui.scenes.litter import Litter
from game.ui.scenes.page import Page
from game.ui.widgets.parts import PlantGrid, button, slider
from game.ui.widgets.pen import Pen
from game.ui.widgets.portrait import portrait


class Choices(msgspec.Struct, frozen=True):
    hold: Annotated[Hold, dial("Inherit", "The first parent's trait that every bud keeps.")] = "nothing"
    wildness: Annotated[float, dial("Wildness", "How unlike their parents the buds may be.", 0.1, 1, 0.1)] = 0.6


DIALS = dials_of(Choices)


class Bench(Page):
    def __init__(self, app: App, plant: Plant) -> None:
        super().__init__(app)
        self._grid, self._parents, self._choices = PlantGrid(app.garden.living(), plant), [plant], Choices()
        # With a mate to be had, crossing is the first thing offered.
        self.focus.on = next(
            (other.number for other in self._grid.page if other is not plant and other.blooms), "breed"
        )

    def draw(self, pen: Pen) -> None:
        parents, garden = self._parents, self.app.garden
        self.begin_page(pen, "Potting bench", KEYS)
        pen.purse(garden.record.pollen, 1190, 54)
        self._grid.draw(self, pen, {plant.number: f"Parent {n + 1}" for n, plant in enumerate(parents)}, self._choose)

        pen.panel((760, 108, 480, 556), CARD, 1, 18)
        for place, x in enumerate((880, 1120)):
            if place < len(parents):
                portrait(pen, parents[place], x, 212, 168)
            else:
                pen.panel((x - 74, 148, 148, 148), FAINT, 0.6, 74, outline=2)
                pen.text("Choose another" if parents else "Choose a flower", x, 336, 17, MUTED, "centre")
                pen.text("to cross them" if parents else "", x, 360, 17, MUTED, "centre")
        pen.icon(icons.cross(FAINT), 1000, 222, 22)

        about = "Six buds open, and you keep one. Each parent spends a bloom."
        for number, each in enumerate(DIALS):
            box = 784, 406 + 50 * number, 432, 44
            if slider(self, pen, each, getattr(self._choices, each.name), box, partial(self._turn, each.name)):
                about = each.help
        obstacle = self._obstacle()
        pen.text(obstacle or about, 1000, 538, 17, ROSE if obstacle else MUTED, "centre", 440)
        label = f"Breed {'the two' if len(parents) == 2 else 'it alone'} for {garden.litter_cost} pollen"
        button(self, pen, label, (784, 580, 432, 60), self._breed, name="breed", dim=bool(obstacle))
        self.focus.draw_ring(pen)

    def _obstacle(self) -> str | None:
        return self.app.garden.why_not_breed(*self._parents) if self._parents else "Choose a parent"

    def _choose(self, plant: Plant) -> None:
        if plant in self._parents:
            self._parents.remove(plant)
        else:
            self._parents[1:] = [plant]
            self.focus.on = "breed" if len(self._parents) == 2 else self.focus.on

    def _turn(self, name: str, value: Setting) -> None:
        self._choices = msgspec.structs.replace(self._choices, **{name: value})

    def _breed(self) -> None:
        app, parents = self.app, self._parents
        if obstacle := self._obstacle():
            app.refuse(obstacle)
        else:
            app.garden.breed(parents[0], parents[-1], Breeding(self._choices.wildness, self._choices.hold))
            app.swap(Litter(app))
