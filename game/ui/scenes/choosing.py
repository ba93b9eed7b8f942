"""Choosing among a few things to do, or among many plants."""

from collections.abc import Callable, Sequence
from functools import partial

from game.campaign.record import Plant
from game.ui.app import App
from game.ui.art.colours import CARD, GOLD, MUTED
from game.ui.scenes.page import Dialog, Page
from game.ui.widgets.parts import PlantGrid
from game.ui.widgets.pen import Pen
from game.ui.widgets.portrait import origin, portrait

KEYS = "[move]", "Move", "[accept]", "Choose", "[back]", "Back"
Choices = list[tuple[str, Callable[[], None]]]


class Errands(Dialog):
    """A short menu, which closes as one is chosen."""

    def __init__(self, app: App, title: str, choices: Choices) -> None:
        super().__init__(app)
        self._title, self._choices = title, choices

    def draw(self, pen: Pen) -> None:
        choices: Choices = [(label, partial(self._run, errand)) for label, errand in self._choices]
        y = self.begin_dialog(pen, self._title, 440, 172 + 56 * len(choices))
        self.menu(pen, [*choices, ("Back", self.leave)], 640, y)

    def _run(self, errand: Callable[[], None]) -> None:
        self.app.pop()
        errand()


class Picker(Page):
    def __init__(
        self,
        app: App,
        title: str,
        plants: Sequence[Plant],
        choose: Callable[[Plant], None],
        remark: Callable[[Plant], str] = origin,
    ) -> None:
        super().__init__(app)
        self._title, self._choose, self._remark, self._grid = title, choose, remark, PlantGrid(plants, None)

    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, self._title, KEYS)
        pen.purse(self.app.garden.record.pollen, 1190, 54)
        self._grid.draw(self, pen, {}, self._choose)
        pen.panel((760, 108, 480, 556), CARD, 1, 18)
        if plant := next((plant for plant in self._grid.page if plant.number == self.focus.on), None):
            portrait(pen, plant, 1000, 300, 320)
            pen.text(self._remark(plant), 1000, 612, 21, GOLD, "centre", 440)
        elif not self._grid.page:
            pen.text("No flowers yet", 1000, 386, 21, MUTED, "centre")
        self.focus.draw_ring(pen)
