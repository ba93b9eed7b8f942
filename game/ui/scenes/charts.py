"""The same flowers sorted into species in three ways. Point at one, and see the company that it keeps on each chart."""

import contextlib
import math
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import NamedTuple

from game.flowers.experiment import Experiment, Given, Trial, three_charts
from game.flowers.genome import Flower
from game.flowers.lenses import LENSES, Lens
from game.flowers.sorting import GRIDS, LEAST_EACH, grids_for
from game.learning.som import Torus
from game.ui.app import App
from game.ui.art.colours import CARD, CREAM, GOLD, INK, MUTED, RAISED
from game.ui.camera import ease
from game.ui.scenes.page import Page
from game.ui.widgets.chart_parts import TITLES, cells, draw_bar, draw_chart, draw_likeness
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Box, Pen, Phrase

FLOWERS = 500
"""How many are sorted, at most: more would keep the player waiting."""
TOP, PITCH, HEIGHT = 96, 196, 188
KIN_COLUMNS, KIN = 6, 12


class Order(NamedTuple):
    mine: bool
    grid: Torus


class Spot(NamedTuple):
    lens: Lens
    species: int


class Charts(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._mine = list(dict.fromkeys(plant.flower for plant in app.garden.record.plants[-FLOWERS:]))
        self._order = Order(False, GRIDS[-1])
        self._sorted: dict[Order, Experiment] = {}
        self._work: Future[None] | None = None
        self._done = self._bar = self._shown_for = 0.0
        self._spot, self._turn = Spot("looks", 0), 0
        """The species last pointed at, and which of its members is followed."""

    def update(self, dt: float) -> None:
        if self._work and self._work.done():
            self._work.result()
            self._work = None
        if self._order not in self._sorted:
            self._bar += (self._done - self._bar) * (1 - math.exp(-5 * dt))
            self._work = self._work or self.app.painter.submit(self._sort, self._order)
            return
        if not self._shown_for:
            self._greet(self._sorted[self._order])
        self._shown_for += dt
        if isinstance(spot := self.focus.on, Spot) and spot != self._spot and self._members(spot):
            self._spot, self._turn = spot, 0

    def draw(self, pen: Pen) -> None:
        experiment = self._sorted[self._order] if self._shown_for else None
        on_chart = experiment and isinstance(self.focus.on, Spot)
        keys: Phrase = "[move]", "Look", "[accept]", "Follow another flower" if on_chart else "Choose"
        self.begin_page(
            pen,
            "Three charts",
            ("Three ways to sort flowers. Your herbarium is not changed.", *keys, "[back]", "Close"),
        )
        self._draw_choices(pen)
        for row, lens in enumerate(LENSES):
            y = TOP + PITCH * row
            pen.panel((34, y, 1212, HEIGHT), CARD, 1, 18)
            pen.text(TITLES[lens][0], 54, y + 30, 26, widest=226)
            pen.text(TITLES[lens][1], 54, y + 59, 15, MUTED, widest=226)
            if experiment:
                self._draw_trial(pen, lens, experiment.trials[lens], y, self._followed())
            else:
                self._draw_waiting(pen, row, y)
        self.focus.draw_ring(pen, 9 if on_chart else 13)

    def _sort(self, order: Order) -> None:
        """On the painter's thread. It stops as soon as the player no longer waits for it."""

        def tell(share: float) -> None:
            if order != self._order or self not in self.app.scenes or not self.app.running:
                raise CancelledError
            self._done = share

        given: Given = self._mine if order.mine else FLOWERS
        with contextlib.suppress(CancelledError):
            self._sorted[order] = three_charts(given, order.grid.columns, order.grid.rows, 0, tell)

    def _greet(self, experiment: Experiment) -> None:
        self._spot = Spot("looks", experiment.trials["looks"].sorting.homes[experiment.trained_on[0]])
        self._turn = 0
        self.app.audio.play("bloom")

    def _members(self, spot: Spot) -> list[Flower]:
        """Empty, too, if the pointer has touched a species of the last chart as this one replaced it."""
        members = self._sorted[self._order].trials[spot.lens].sorting.members
        return members[spot.species] if spot.species < len(members) else []

    def _followed(self) -> Flower:
        members = self._members(self._spot)
        return members[self._turn % len(members)]

    def _follow_another(self) -> None:
        self._turn += 1

    def _choose_flowers(self, mine: bool) -> None:
        if not (grids := self._grids(mine)):
            needed = LEAST_EACH * len(GRIDS[0].distances)
            self.app.refuse(f"Grow {needed} different flowers first. You have {len(self._mine)}")
        elif mine != self._order.mine:
            self._ask(Order(mine, grids[-1]))

    def _resize(self, way: int) -> None:
        grids = self._grids(self._order.mine)
        if 0 <= (place := grids.index(self._order.grid) + way) < len(grids):
            self._ask(Order(self._order.mine, grids[place]))
        elif 0 <= place < len(GRIDS):
            self.app.refuse(f"A larger chart needs {LEAST_EACH * len(GRIDS[place].distances)} flowers")
        else:
            self.app.audio.play("refuse")

    def _grids(self, mine: bool) -> list[Torus]:
        return grids_for(len(self._mine) if mine else FLOWERS)

    def _ask(self, order: Order) -> None:
        self._order, self._done, self._bar, self._shown_for = order, 0, 0, 0

    def _draw_choices(self, pen: Pen) -> None:
        mine, grid = self._order
        for own, label, x in ((False, "Sample flowers", 430), (True, "My flowers", 622)):
            button(self, pen, label, (x, 34, 184, 40), partial(self._choose_flowers, own), dim=not self._grids(own))
            if own == mine:
                pen.panel((x + 52, 80, 80, 4), CREAM, 1, 2)
        grids = self._grids(mine)
        button(self, pen, "Fewer", (884, 34, 104, 40), partial(self._resize, -1), dim=grid == grids[0])
        pen.text(f"{grid.columns * grid.rows} species", 1065, 54, 20, CREAM, "centre", 136)
        button(self, pen, "More", (1142, 34, 104, 40), partial(self._resize, 1), dim=grid == grids[-1])

    def _draw_waiting(self, pen: Pen, row: int, y: float) -> None:
        """One wave of light passes over the three charts as the work is done."""
        columns = self._order.grid.columns
        for number, (x, top, pitch, _) in enumerate(cells(self._order.grid, _chart_box(y))):
            reached = (row + (number % columns + 0.5) / columns) / len(LENSES) < self._bar
            size = round(8 + 2 * math.sin(5 * self.age - 0.5 * (number % columns))) if reached else 6
            pen.panel((x + (pitch - size) / 2, top + (pitch - size) / 2, size, size), GOLD if reached else RAISED, 1, 5)
        if row == 1:
            pen.text("Sorting flowers…", 1066, y + 78, 20, CREAM, "centre", 320)
            draw_bar(pen, (956, y + 106, 220, 9), self._bar, GOLD)

    def _draw_trial(self, pen: Pen, lens: Lens, trial: Trial, y: float, followed: Flower) -> None:
        sorting, boxes = trial.sorting, cells(self._order.grid, _chart_box(y))
        draw_likeness(pen, trial.likeness, (54, y + 84, 226, 92), ease(self._shown_for / 0.8))
        for number, box in enumerate(boxes):
            if sorting.members[number]:
                self.focus.offer(Spot(lens, number), box, self._follow_another)
        home = sorting.homes[followed]
        pen.panel(boxes[home], RAISED, 1, 9)
        pen.panel(boxes[home], CREAM, 1, 9, outline=1.5)
        draw_chart(pen, sorting, _chart_box(y))
        self._draw_kin(pen, sorting.members[home], followed, y, lens == self._spot.lens)

    def _draw_kin(self, pen: Pen, members: list[Flower], followed: Flower, y: float, here: bool) -> None:
        place, count = members.index(followed), len(members)
        if here:  # The others hold still while the ring moves among them.
            shown = members[place // KIN * KIN :][:KIN]
            caption = f"{count} flowers in this species" if count > 1 else "The only one of its species"
        else:
            shown = [followed, *members[:place], *members[place + 1 :]][:KIN]
            caption = f"Here the same flower is {f'one of {count}' if count > 1 else 'alone'}"
        pen.panel((894, y + 8, 344, HEIGHT - 16), INK, 0.5, 13)
        pen.text(caption, 910, y + 32, 17, GOLD if here else MUTED, widest=312)
        for number, flower in enumerate(shown):
            x, middle = 928.5 + 55 * (number % KIN_COLUMNS), y + 83 + 58 * (number // KIN_COLUMNS)
            if flower == followed:
                pen.panel((x - 27.5, middle - 27.5, 55, 55), CREAM, 1, 12, outline=1.5)
            pen.flower(flower, x, middle, 50)


def _chart_box(y: float) -> Box:
    return 302, y + 4, 576, HEIGHT - 8
