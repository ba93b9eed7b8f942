"""The gate: look from flower to flower and the world changes with them. Plant one, and go down."""

import datetime
from collections.abc import Callable
from functools import partial

from game.campaign.journey import Route
from game.campaign.milestones import HEART
from game.campaign.record import Plant
from game.campaign.routes import daily_route, route_for
from game.engine.world import TICKS_PER_SECOND
from game.flowers.genome import Flower
from game.flowers.species import chart
from game.ui.app import App, Scene
from game.ui.art.colours import CARD, CREAM, GOLD, INK, MUTED, RAISED
from game.ui.camera import ease
from game.ui.scenes.atlas import Atlas
from game.ui.scenes.daydream import Daydream
from game.ui.scenes.descent import descend
from game.ui.scenes.gate_cards import draw_below, draw_links, paint_links_ahead, unfound_around
from game.ui.scenes.heart import HeartDoor
from game.ui.scenes.hud import clock
from game.ui.scenes.page import Page
from game.ui.widgets.focus import Focus
from game.ui.widgets.parts import PlantGrid, button
from game.ui.widgets.pen import Pen, Phrase

SHELF = 9
TODAY = "today"
CARD_WIDTH = 106


class Gate(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        garden = app.garden
        assert garden.planted
        newest = [plant for plant in reversed(garden.living()[-SHELF:]) if plant is not garden.planted]
        self._shelf = sorted([garden.planted, *newest[: SHELF - 1]], key=lambda plant: -plant.number)
        self._today = daily_route(datetime.date.today()) if garden.record.descents > 1 else None
        # A first bud has been kept so that it can be planted.
        first_child = newest[:1] if garden.record.descents == 1 and newest and newest[0].parents else []
        self._chosen: Plant | None = (*first_child, garden.planted)[0]
        """None for the flower of the day."""
        self._route, self._since = route_for(garden, self._chosen), 0.0
        self._daydream = Daydream(app, self._route, self._beside())
        self.focus.on = self._chosen.number
        app.audio.hum(self._flower)
        for plant in self._shelf:
            app.painter.submit(paint_links_ahead, app.pen, plant.flower)

    @property
    def _flower(self) -> Flower:
        assert self._route.flower
        return self._route.flower

    def update(self, dt: float) -> None:
        self._since += dt
        if self._today and self._today.date != datetime.date.today().isoformat():
            self.app.swap(Gate(self.app))
        if self.focus.on == TODAY:
            self._look_at(None)
        elif plant := next((plant for plant in self._shelf if plant.number == self.focus.on), None):
            self._look_at(plant)
        self._daydream.update(dt)

    def draw(self, pen: Pen) -> None:
        self._daydream.draw(pen.screen, pen.pixels(116))
        garden, chosen = self.app.garden, self._chosen
        species = chosen.species if chosen else chart().classify(self._flower)
        name = chosen.name if chosen else "Today’s flower"
        pen.prompt(self._keys(name), 640, 694, 16)
        pen.slide = 22 * (1 - ease(self.age / 0.3))
        kind = chart().species[species].name if chosen else "The same for everyone"
        draw_links(pen, self._flower, name, kind, self._since)
        draw_below(pen, garden, self._route, species)
        level = self._daydream.level
        pen.panel((470, 20, 390, 72), INK, 0.7, 20)
        pen.text(f"{name} grows", 665, 42, 16, MUTED, "centre", 360)
        growing = "." * (1 + int(4 * self.age) % 3)
        pen.text(level.title if level else growing, 665, 68, 24, GOLD, "centre", 360)
        self._draw_shelf(pen)
        self._draw_side_doors(pen)

    def _keys(self, name: str) -> Phrase:
        if self.focus.on == TODAY and (made := self.app.garden.record.journey.dailies.get(self._route.date)):
            taken = clock(made.ticks / TICKS_PER_SECOND)
            going: Phrase = (f"Today you won {made.levels} of {len(self._route.places)} levels in {taken}",)
        elif self.focus.on == TODAY:
            going = "[accept]", "Go down: one try a day"
        else:
            going = "[accept]", f"Go down with {name}" if isinstance(self.focus.on, int) else "Open"
        return "[left]", "[right]", "See each flower’s world", *going, "[back]", "Back"

    def _draw_shelf(self, pen: Pen) -> None:
        garden = self.app.garden
        cards: list[tuple[int | str, str, Flower | None, int]] = [
            (plant.number, plant.name, plant.flower, unfound_around(garden, plant.species)) for plant in self._shelf
        ]
        cards += [(TODAY, "Today", self._today.flower, 0)] if self._today else []
        left = min(640 - CARD_WIDTH * len(cards) / 2, 1080 - CARD_WIDTH * len(cards))
        for place, (key, name, flower, unfound) in enumerate(cards):
            x, y = left + CARD_WIDTH * place, 552
            box = x + 3, y, CARD_WIDTH - 6, 112
            self.focus.offer(key, box, self._go_down)
            lit = key == (self._chosen.number if self._chosen else TODAY)
            pen.panel(box, RAISED if lit else CARD, 1, 13)
            if key == self.focus.on:
                pen.panel(box, GOLD, 1, 13, outline=2.5)
            if flower:
                pen.flower(flower, x + CARD_WIDTH / 2, y + 48, 72)
            pen.text(name, x + CARD_WIDTH / 2, y + 96, 15, GOLD if key == TODAY else CREAM, "centre", 92)
            if unfound:
                pen.panel((x + 28, y - 11, 50, 20), GOLD, 1, 10)
                pen.text(f"{unfound} new", x + 53, y - 1, 14, INK, "centre", 44)

    def _draw_side_doors(self, pen: Pen) -> None:
        app, garden = self.app, self.app.garden
        others: list[tuple[str, Callable[[], Scene]]] = []
        if len(garden.living()) > len(self._shelf):
            others.append(("All flowers", partial(AllFlowers, app, self._shelf[0], self._bring)))
        if self._today:
            others.append(("Atlas", partial(Atlas, app)))
        if HEART.reached(garden):
            others.append(("The Heart", partial(HeartDoor, app)))
        for number, (label, scene) in enumerate(others):
            box = 1094, 664 - 46 * (len(others) - number) + 6, 166, 40
            button(self, pen, label, box, partial(self._open, scene))

    def _open(self, scene: Callable[[], Scene]) -> None:
        self.app.push(scene())

    def _look_at(self, plant: Plant | None) -> None:
        if plant is not self._chosen:
            self._chosen, self._since = plant, 0
            self._route = self._today if self._today and not plant else route_for(self.app.garden, plant)
            self._daydream.turn_to(self._route, self._beside())
            self.app.audio.hum(self._flower)

    def _beside(self) -> list[Route]:
        at = self._shelf.index(self._chosen) if self._chosen else len(self._shelf)
        return [route_for(self.app.garden, plant) for plant in self._shelf[max(at - 1, 0) : at + 2]]

    def _bring(self, plant: Plant) -> None:
        if plant not in self._shelf:
            self._shelf = [plant, *self._shelf[:-1]]
        self.focus = Focus(self.app.audio)
        self.focus.on = plant.number

    def _go_down(self) -> None:
        self.update(0)
        if self._route.date in self.app.garden.record.journey.dailies:
            self.app.refuse("Another grows at midnight")
            return
        if self._chosen:
            self.app.garden.plant_at_gate(self._chosen)
        self.app.push(descend(self.app, self._route))


class AllFlowers(Page):
    def __init__(self, app: App, showing: Plant, choose: Callable[[Plant], None]) -> None:
        super().__init__(app)
        self._grid, self._choose, self._plant = PlantGrid(app.garden.living(), showing), choose, showing

    def draw(self, pen: Pen) -> None:
        garden = self.app.garden
        self.begin_page(pen, "All flowers", ("[move]", "Look", "[accept]", "Take it to the gate", "[back]", "Back"))
        unfound = {plant.number: unfound_around(garden, plant.species) for plant in self._grid.page}
        self._grid.draw(self, pen, {number: f"{count} new" for number, count in unfound.items() if count}, self._take)
        self._plant = next((plant for plant in self._grid.page if plant.number == self.focus.on), self._plant)
        self.focus.draw_ring(pen)
        plant = self._plant
        draw_links(pen, plant.flower, plant.name, chart().species[plant.species].name, 9, (830, 108))
        pen.text("“New” counts the unfound species that grow wild near it.", 1005, 636, 15, MUTED, "centre", 440)

    def _take(self, plant: Plant) -> None:
        self._choose(plant)
        self.app.pop()
