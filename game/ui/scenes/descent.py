"""One level of a descent, and the way from it to the landing or home."""

import math
from collections.abc import Callable
from functools import partial

from game.campaign.descents import Expedition
from game.campaign.doors import words_on
from game.campaign.journey import Route
from game.campaign.orders import blurb_of, first_order, woven_by
from game.campaign.tales.following import tale_for
from game.campaign.visions import ways_foreseen
from game.engine.level import Level
from game.engine.world import is_taken
from game.formats.level_text import parse_level
from game.ui.app import NOTICE_SECONDS, App, Scene
from game.ui.art.colours import colour_of, level_palette
from game.ui.charms.signs import Signs
from game.ui.painting_ahead import paint_level_ahead
from game.ui.scenes import hud
from game.ui.scenes.delve import OPENING_LOOK, Delve
from game.ui.scenes.homecoming import Homecoming
from game.ui.scenes.landing import Landing, paint_landing_ahead
from game.ui.scenes.page import Dialog
from game.ui.scenes.practice import Practice
from game.ui.scenes.waiting import Waiting
from game.ui.widgets.pen import Pen
from game.ui.widgets.tale_cards import Caption

SETTLING = 1.5
"""Seconds for which a level has the other threads to itself, before the next ones start to grow."""


def descend(app: App, route: Route) -> Scene:
    app.painter.submit(tale_for, app.garden.record, route)  # So that it is learned before a frame needs it.
    growth = app.glasshouse.grow(first_order(route))[0]
    return Waiting(app, growth, route.flower, lambda level: Descent(app, Expedition(app.garden, route, level)))


def take_up(app: App, trip: Expedition) -> Scene:
    """Wherever the descent has got to."""
    if not trip.at_landing:
        return Descent(app, trip)
    return Landing(app, trip, partial(Descent, app)) if trip.may_go_deeper() else Homecoming(app, trip.come_home())


def paint_waiting_descent_ahead(app: App) -> None:
    """While the title shows, for the descent that the save holds."""
    if descent := app.garden.record.descent:
        flower, window = descent.route.flower, app.screen.size
        if descent.at_landing:
            paint_landing_ahead(flower, window)
        else:
            paint_level_ahead(level := parse_level(descent.level), level_palette(level, flower), window)


class SecondThoughts(Dialog):
    def __init__(self, app: App, go_back: Callable[[], None], go_on: Callable[[], None]) -> None:
        super().__init__(app)
        self._go_back, self._go_on = go_back, go_on

    def act(self, action: str) -> None:
        if self.age > 0.4:  # The jump key also chooses, and may still be going.
            super().act(action)

    def leave(self) -> None:
        self._go_back()

    def draw(self, pen: Pen) -> None:
        y = self.begin_dialog(pen, "Leave without the seed?", 560, 250)
        self.menu(pen, [("Go back for it", self._go_back), ("Leave it", self._go_on)], 640, y + 8)


class Descent(Delve):
    def __init__(self, app: App, trip: Expedition) -> None:
        super().__init__(app, trip.level, trip.world, trip.route.flower, trip.descent.found_levers)
        self.trip, self._warned_until, self._looked_ahead = trip, -1.0, False
        seeds = dict(zip(trip.level.seeds, trip.descent.seeds, strict=True))
        self._signs = Signs(trip.worn, self.view, app.audio, seeds)
        self.view.things.seed_colours = {cell: colour_of(flower) for cell, flower in seeds.items()}
        self._fresh = not trip.world.tick and trip.route.flower
        self._caption = Caption(trip.descent.tale if self._fresh else None, OPENING_LOOK * (self.place == "tomb"))
        self._take_stock()
        self._rumoured = trip.rumour_is_here
        if self._fresh and self._rumoured:
            app.audio.play("rumour")

    def act(self, action: str) -> None:
        free = self.trip.descent.hinted or self.trip.worn.gifts["hint"]
        if action == "hint" and self.levers and not free and self.age > self._warned_until:
            self._warned_until = self.age + NOTICE_SECONDS
            feat = "seeing every chamber" if self.level.vault else "few pulls"
            self.app.tell((f"A hint forgoes the bonus for {feat}.", "[hint]", "Take one anyway"))
        else:
            super().act(action)

    def update(self, dt: float) -> None:
        if self.age > SETTLING and not self._looked_ahead:
            self._looked_ahead, app = True, self.app
            if app.glasshouse.grow(*self.trip.ways_on().values()):
                app.painter.submit(paint_landing_ahead, self.lantern, app.screen.size)
        sought = self._rumour_lies_here()
        super().update(dt)
        if self._signs.update():
            self._take_stock()
            self.made_progress()
        if sought and not self._rumour_lies_here():
            self.app.audio.play("discovery")
            self.app.tell("The rumoured seed! Now carry it home")

    def answer(self, happened: int) -> int:
        happened = self.trip.worn.notice(happened)
        if self.world.won and self.foresight.guide.done():  # So that a charm for par is seen to wake.
            self.trip.worn.judge_par(self.par or 0, self.trip.descent.hinted)
        return happened

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        self._signs.draw(pen)
        if self._fresh:
            trip = self.trip
            line = words_on(trip.descent.doors[-1]) if trip.depth else blurb_of(self.level)
            line += f". {weaver}" if trip.depth and (weaver := woven_by(self.level)) else ""
            line += ". The rumoured seed is here" * self._rumoured
            line += ". Just as you foresaw" * (() in ways_foreseen(trip.descent))
            hud.draw_banner(pen, self.level.title, line, self.age - OPENING_LOOK * (self.place == "tomb"))
            self._caption.draw(pen, self.age, math.dist(self.level.start, self.view.at))

    def _take_stock(self) -> None:
        trip, gifts = self.trip, self.trip.worn.gifts
        if trip.route.flower:
            pollen = trip.haul.gathered + gifts["pollen"]
            self.standing = hud.Standing(pollen, trip.depth, len(trip.route.places), gifts["time"])

    def _rumour_lies_here(self) -> bool:
        return self._rumoured and not is_taken(self.world, self.level, self.trip.prize)

    def made_progress(self, hinted: bool = False) -> None:
        self.trip.descent.hinted |= hinted
        self.trip.suspend()
        if hinted:
            self.app.tell("", 0)

    def finish(self) -> None:
        if self.trip.just_missed_a_seed():
            self.app.push(SecondThoughts(self.app, self._go_back, self.leave_level))
        else:
            self.leave_level()

    def _go_back(self) -> None:
        self.trip.go_back_for_it()
        self.app.show(self.app.scenes[0], Descent(self.app, self.trip))

    def leave_level(self) -> None:
        self.trip.leave_level(self.foresight.guide.result().par or 0)
        self.app.show(self.app.scenes[0], take_up(self.app, self.trip))

    def play_regrown(self, level: Level) -> None:
        self.app.push(Practice(self.app, level, self.lantern))
        self.app.tell(("A practice copy, with no rewards.", "[back]", "leads back to your descent"))

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        return "Give up: one seed, half the pollen", self.finish
