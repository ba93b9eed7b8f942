"""Beyond the doors: the futures behind each, and one look down each, as near or as far as the player likes."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from game.base.errors import Unmet
from game.campaign.descents import Expedition
from game.campaign.doors import MOST_DOORS, SPOKES_OF, bearing_after, words_on
from game.campaign.journey import Door, Place
from game.campaign.orders import Order, blurb_of
from game.campaign.tales.fortunes import MEANINGS
from game.campaign.tales.tale import Line, fortunes_in
from game.campaign.visions import Vision, behold, outlook, reach_of
from game.engine.level import Level
from game.flowers.species import chart
from game.generators.steps import Watch
from game.nursery.worker import Growth
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, LILAC, MUTED, colour_of
from game.ui.art.emblems import emblem
from game.ui.art.omens import eye
from game.ui.pool import CLEARING, Sight, draw_pool, paint_sight
from game.ui.scenes.page import Page
from game.ui.scenes.rumour import rumour_says
from game.ui.widgets.futures import draw_futures, draw_hazy
from game.ui.widgets.pen import Pen, Phrase
from game.ui.widgets.tale_cards import consequences

POOL, MIDDLE = (556, 24, 716, 420), 914
TOP, TALL, DOOR_WIDTH, TREE = 150, 450, 136, (184, 360)
"""The rows of doors; and the left and width of their futures."""
NAMED = 0.5
"""From this clarity on, a vision names its level and what the tale does there."""
PLACES: dict[Place, str] = {"wilds": "the wilds", "tomb": "a tomb", "vault": "a vault"}


class Beyond(Page):
    """`sights` outlasts the page, so that a second visit grows nothing again."""

    def __init__(
        self,
        app: App,
        trip: Expedition,
        growths: dict[Door, Growth[Level]],
        sights: dict[Door, Sight],
        door: Door | None,
        go_through: Callable[[Door], None],
    ) -> None:
        super().__init__(app)
        self._trip, self._sights, self._go_through, self._outlook = trip, sights, go_through, outlook(trip)
        self._grown = {order: growths[door].future for door, order in trip.ways_on().items()}
        self._places = trip.route.places[trip.depth + 1 :][: None if trip.descent.tale else 1]
        self._forks = tuple(min(len(SPOKES_OF[place]), MOST_DOORS) for place in self._places[1:])
        self._doors, self._shown_at = list(growths), dict.fromkeys(sights, -CLEARING)
        bearings = {door: bearing_after(trip.route, (*trip.descent.doors, door)) for door in growths}
        here = bearing_after(trip.route, trip.descent.doors)
        self._dials = {door: (getattr(here, door.spoke), getattr(bearings[door], door.spoke)) for door in growths}
        self._growing: dict[Door, Growth[Vision]] = {}
        self._painting: dict[Door, Future[Sight]] = {}
        self._door = door or self._doors[0]
        self.focus.on = self._door, reach_of(trip.descent, self._door) or 1
        for each in self._doors:
            if each not in sights and (reach := reach_of(trip.descent, each)):
                self._look(each, reach)

    def act(self, action: str) -> None:
        farthest = self._door, reach_of(self._trip.descent, self._door) or len(self._places)
        # Wrapping round would bring one press too many to the door itself, from which there is no way back.
        if not (action == "right" and self.focus.on == farthest):
            super().act("back" if action == "map" else action)

    def leave(self) -> None:
        self._look_away()
        super().leave()

    def interrupt(self) -> None:
        if not self.app.running:
            self._look_away()

    def update(self, dt: float) -> None:
        for door in [door for door, growth in self._growing.items() if growth.future.done()]:
            try:
                behold(self._trip, vision := self._growing.pop(door).future.result())
                self._paint(vision)
            except Unmet as unmet:
                self.app.refuse(str(unmet))
        for door in [door for door, painting in self._painting.items() if painting.done()]:
            if door not in self._sights:
                self._shown_at[door] = self.age
                self.app.audio.play("rumour")
            self._sights[door] = self._painting.pop(door).result()

    def draw(self, pen: Pen) -> None:
        trip = self._trip
        self._door, reach = self.focus.on if isinstance(self.focus.on, tuple) else (self._door, 0)
        door, spent = self._door, reach_of(trip.descent, self._door)
        press: Phrase = ("[accept]", "Go through") if not reach else () if spent else ("[accept]", "Look")
        self.begin_page(pen, "Beyond the doors", ("[move]", "Choose", *press, "[back]", "Back"))
        rule = "One look down each. Near is vague; far is sharp, but may never be"
        pen.text(rule if self._forks else "One look down each", 40, 96, 16, MUTED, widest=510)
        for number, place in enumerate(self._places):
            x = TREE[0] + TREE[1] * (number + 0.5) / len(self._places)
            pen.phrase((emblem(place), place.capitalize()), x, TOP - 16, 15, widest=TREE[1] / len(self._places) - 8)
        for row, each in enumerate(self._doors):
            self._draw_row(pen, each, TOP + TALL * row / len(self._doors), reach * (each == door))
        self.focus.draw_ring(pen)
        if trip.route.rumour and (says := rumour_says(trip.route, trip.descent.doors)):
            pen.ghost(trip.route.rumour.species, 70, 638, 60)
            pen.text(f"Rumoured: {chart().species[trip.route.rumour.species].clue}", 112, 618, 16, GOLD, widest=430)
            pen.paragraph(says, 112, 641, 15, 430)
        self._draw_pool(pen, door, reach or 1)

    def _look(self, door: Door, reach: int) -> None:
        def foresee(watch: Watch) -> Vision:
            def grow(order: Order) -> Level:
                # The landing asked the same thread for the next levels first, so those have grown.
                return self._grown[order].result() if order in self._grown else order.grow(watch)

            return self._outlook.vision(door, reach, grow)

        if door not in (*self._sights, *self._painting):
            if earlier := self._growing.get(door):
                earlier.cancel()
            self._growing[door] = Growth(self.app.grower, foresee)

    def _paint(self, vision: Vision) -> None:
        size = self.app.pen.rect(POOL).size
        self._painting[vision.doors[0]] = self.app.painter.submit(paint_sight, vision, self._trip.route.flower, size)

    def _look_away(self) -> None:
        """A look that has shown nothing is not spent."""
        while self._growing:
            self._growing.popitem()[1].cancel()

    def _enter(self, door: Door) -> None:
        self._look_away()
        self._go_through(door)

    def _draw_row(self, pen: Pen, door: Door, y: float, reach: int) -> None:
        tall, (left, wide), trip = TALL / len(self._doors) - 8, TREE, self._trip
        pen.panel((40, y, left + wide - 40, tall), CARD, 1 if door == self._door else 0.45, 13)
        self.focus.offer((door, 0), (40, y, DOOR_WIDTH, tall), partial(self._enter, door))
        here, there = self._dials[door]
        x, middle = 40 + DOOR_WIDTH / 2, y + tall / 2
        pen.icon(emblem(door.spoke), x, middle - 24, 54)
        pen.text(words_on(door), x, middle + 22, 16, GOLD if door == self._door else CREAM, "centre", DOOR_WIDTH - 12)
        pen.text(f"{here} to {there}, of 10", x, middle + 44, 14, MUTED, "centre", DOOR_WIDTH - 12)
        spent, pitch, sight = reach_of(trip.descent, door), wide / len(self._places), self._sights.get(door)
        for each in [spent] if spent else range(1, len(self._places) + 1):
            self.focus.offer((door, each), (left + pitch * (each - 1), y, pitch, tall), partial(self._look, door, each))
        seen = sight.vision.turns[1:] if sight else None
        draw_futures(pen, (left - 24, y + 4, wide + 24, tall - 8), self._forks, reach, seen, self.age)

    def _draw_pool(self, pen: Pen, door: Door, reach: int) -> None:
        flower, sight = self._trip.route.flower, self._sights.get(door)
        place = pen.rect((POOL[0], POOL[1] - pen.slide, *POOL[2:]))  # Its shore is part of the night, which is still.
        assert flower
        if sight and sight.picture.size != place.size and door not in self._painting:
            self._paint(sight.vision)
        draw_pool(pen.screen, place, colour_of(flower), self.age, sight, self.age - self._shown_at.get(door, 0))
        if sight:
            self._draw_vision(pen, sight.vision)
            return
        looking = door in (*self._growing, *self._painting)
        pen.glow(LILAC, MIDDLE, 234, 120, 0.5)
        for grain in range(9):
            turn = (2.6 if looking else 0.35) * self.age + grain * math.tau / 9
            pen.glow(CREAM, MIDDLE + 92 * math.cos(turn), 234 + 74 * math.sin(turn), 12, 1.2)
        pen.icon(emblem(self._places[reach - 1]), MIDDLE, 234 + 4 * math.sin(1.5 * self.age), 84)
        far = "at the next level" if reach == 1 else f"{reach} levels ahead"
        pen.text("The mist is parting…" if looking else f"Look {far}", MIDDLE, 470, 28, CREAM, "centre", 660)
        sharpness = "Vague, but certain" if reach == 1 else "Sharp" if reach == len(self._places) else "Clearer"
        pen.text(sharpness + ", but only one of its futures" * (reach > 1), MIDDLE, 506, 18, MUTED, "centre", 660)

    def _draw_vision(self, pen: Pen, vision: Vision) -> None:
        named, place = vision.clarity >= NAMED, self._places[len(vision.doors) - 1]
        title = vision.level.title if named else f"Somewhere in {PLACES[place]}"
        pen.text(title, MIDDLE, 452, 28, GOLD, "centre", 660)
        pen.text(
            blurb_of(vision.level) if named else "It is too near to make out", MIDDLE, 480, 15, MUTED, "centre", 660
        )
        lines: tuple[Line, ...] = tuple(filter(None, (vision.event, vision.ending)))
        for row, line in enumerate(lines):
            draw_hazy(pen, vision.legible(line), MIDDLE, 544 + 46 * (row - (len(lines) - 1) / 2), 18, 670)
        if named:
            pen.phrase(consequences(lines), MIDDLE, 613, 15, GOLD, widest=660)
        elif kinds := {MEANINGS[fortune].kind for fortune in fortunes_in(lines)}:
            feeling = (
                "Something is lost, and something found"
                if len(kinds) > 1
                else "It bodes well"
                if True in kinds
                else "It bodes ill"
            )
            pen.text(feeling, MIDDLE, 613, 16, LILAC, "centre", 660)
        way = [part for door in vision.doors for part in (icons.arrow("right", FAINT), words_on(door))][1:]
        odds = f"One future of {vision.futures}:" if vision.futures > 1 else "Certain, through:"
        pen.phrase((eye(), odds, *way), MIDDLE, 652, 16, CREAM, widest=690)
