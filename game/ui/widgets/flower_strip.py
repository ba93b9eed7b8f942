"""One row of plants to choose from, in an order that the player picks."""

from collections.abc import Callable, Sequence
from functools import partial

from game.campaign.heart import dials_for
from game.campaign.record import Plant
from game.ui.app import Scene
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GAINED, GOLD, INK, MUTED, RAISED, ROSE
from game.ui.widgets.pen import Pen

ORDERS: dict[str, Callable[[Plant], float]] = {
    "Newest first": lambda plant: plant.number,
    "By petals": lambda plant: plant.flower.petals,
    "By layers": lambda plant: plant.flower.layers,
    "By spikes": lambda plant: dials_for(plant.flower).spikiness,
    "By warmth": lambda plant: dials_for(plant.flower).warmth,
}
ROW, PITCH, HEIGHT = 12, 92, 98
LEFT = 640 - (ROW * PITCH - 6) / 2


class FlowerStrip:
    def __init__(
        self, scene: Scene, plants: Sequence[Plant], choose: Callable[[Plant], None], confirm: Callable[[], None]
    ) -> None:
        """Moving along the row chooses. Pressing the one already chosen confirms it."""
        self._scene, self._choose, self._confirm = scene, choose, confirm
        self.order, self._plants = next(iter(ORDERS)), list(plants)[::-1]
        self.chosen = self._plants[0]
        self._first = 0

    def reorder(self) -> None:
        names = list(ORDERS)
        self.order = names[(names.index(self.order) + 1) % len(names)]
        self._plants.sort(key=ORDERS[self.order], reverse=True)
        self._first = 0

    def draw(self, pen: Pen, y: float, verdicts: dict[int, bool]) -> None:
        """`verdicts` says, by number, whether each plant tried so far opened the way."""
        focus, shown = self._scene.focus, self._plants[self._first : self._first + ROW]
        for place in range(ROW):
            x = LEFT + PITCH * place
            box = x, y, PITCH - 6, HEIGHT
            if place >= len(shown):
                pen.panel(box, CARD, 0.4, 13)
                continue
            plant, middle = shown[place], x + PITCH / 2 - 3
            focus.offer(plant.number, box, partial(self._press, plant), partial(self._step, self._first + place))
            chosen = plant is self.chosen
            pen.panel(box, RAISED if chosen else CARD, 1, 13)
            pen.flower(plant.flower, middle, y + 40, 72 if chosen else 62)
            pen.text(plant.name, middle, y + 85, 14, GOLD if chosen else MUTED, "centre", PITCH - 16)
            if (opens := verdicts.get(plant.number)) is not None:
                pen.panel((x + 4, y + 4, 18, 18), GAINED if opens else INK, 1, 9)
                pen.icon(icons.heart(INK) if opens else icons.cross(ROSE), x + 13, y + 13, 11)
        for way, x, step in (("left", LEFT - 48, -1), ("right", 1280 - LEFT + 6, 1)):
            more, box = 0 <= self._first + step * ROW < len(self._plants), (x, y, 42, HEIGHT)
            if more:
                end = self._first if step < 0 else self._first + ROW - 1
                focus.offer(way, box, partial(self._turn, step), partial(self._step_off, end, step))
            pen.panel(box, CARD, 1 if more else 0.4, 13)
            pen.icon(icons.arrow(way, CREAM if more else FAINT), x + 21, y + HEIGHT / 2, 20)

    def _press(self, plant: Plant) -> None:
        if plant is self.chosen:
            self._confirm()
        else:
            self.chosen = plant
            self._choose(plant)

    def _step(self, place: int, way: int) -> None:
        """Past the end of the row is its arrow, which turns a whole page."""
        if 0 <= place + way < len(self._plants) and (place + way) // ROW != place // ROW:
            self._scene.focus.on = "left" if way < 0 else "right"
        else:
            self._go_to((place + way) % len(self._plants))

    def _step_off(self, end: int, side: int, way: int) -> None:
        self._go_to(end + side if way == side else end)

    def _go_to(self, place: int) -> None:
        self.chosen, self._first = self._plants[place], place // ROW * ROW
        self._scene.focus.on = self.chosen.number
        self._scene.app.audio.play("move")
        self._choose(self.chosen)

    def _turn(self, way: int) -> None:
        self._first += way * ROW
