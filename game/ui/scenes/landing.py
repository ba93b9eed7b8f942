"""The landing between two levels: the way home, the doors that lead deeper, and the web that maps them."""

import dataclasses
import functools
import math
from collections.abc import Callable

import numpy as np
from pygame import Vector2

from game.base.paths import shipped
from game.campaign.descents import Expedition
from game.campaign.doors import SPOKES, lacking, words_on
from game.campaign.journey import Door
from game.campaign.visions import ways_foreseen
from game.engine import tiles
from game.engine.level import Level
from game.engine.world import HEARTS, USE, new_world
from game.flowers.genome import Flower
from game.formats.level_text import read_level
from game.ui.app import App, Scene
from game.ui.art import icons, props
from game.ui.art.colours import (
    BLACK,
    CREAM,
    GOLD,
    INK,
    MUTED,
    RAISED,
    ROSE,
    Colour,
    colour_of,
    level_palette,
    mix,
    tomb_palette,
)
from game.ui.art.emblems import emblem, sign
from game.ui.art.omens import eye
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import Size
from game.ui.camera import near_tile
from game.ui.charms.signs import draw_worn
from game.ui.painting_ahead import paint_level_ahead
from game.ui.pool import Sight
from game.ui.scenes.beyond import PLACES, Beyond
from game.ui.scenes.homecoming import Homecoming
from game.ui.scenes.pause import Pause
from game.ui.scenes.playing import Playing
from game.ui.scenes.rumour import draw_rumour
from game.ui.scenes.waiting import Waiting
from game.ui.trials.nook import nook_of, paint_nook_ahead
from game.ui.widgets.pen import Pen, Phrase
from game.ui.widgets.tale_cards import draw_choice, draw_omens
from game.ui.widgets.web import draw_web, rumoured_seed

DOOR_SIZE = 2.3
DOOR_COLUMNS = {1: (19,), 2: (14, 23), 3: (12, 19, 26)}
REACH = 1.8
MENDING = 0.8
WEB, WEB_RADIUS = (16, 5.9), 138
SMALL_WEB, SMALL_RADIUS = (16, 4.75), 98
"""With a tale to make room for."""


@functools.cache
def landing() -> tuple[Level, tuple[int, int]]:
    """The room, and where its way home is. That is taken by choice, so it is no exit to the engine."""
    plan = read_level(shipped("levels/landing.txt"))
    things = np.where(plan.things == tiles.EXIT, tiles.NOTHING, plan.things)
    return dataclasses.replace(plan, things=things), plan.exits[0]


def _deeper(light: Colour) -> Sketch:
    return props.doorway(mix(light, BLACK, 0.85), mix(light, BLACK, 0.3))


def paint_landing_ahead(lantern: Flower | None, window: Size) -> None:
    paint_level_ahead(landing()[0], colours := tomb_palette(lantern), window)
    for sketch in (props.doorway(CREAM, GOLD), _deeper(colours.blossom), *map(emblem, SPOKES)):
        sketch.at(round(DOOR_SIZE * near_tile(window)))
    paint_nook_ahead(near_tile(window))


class Landing(Playing):
    place = "landing"

    def __init__(self, app: App, trip: Expedition, below: Callable[[Expedition], Scene]) -> None:
        (room, self._home), flower = landing(), trip.route.flower
        super().__init__(app, room, new_world(room), tomb_palette(flower), flower)
        self.trip, self._below, ways = trip, below, trip.ways_on()
        self.nook = nook_of(app, trip, self.view)  # First, so that a trial never queues behind the doors' levels.
        self._growths = dict(zip(ways, app.glasshouse.grow(*ways.values()), strict=True))
        self.columns = dict(zip(ways, DOOR_COLUMNS[len(ways)], strict=True))
        self._seeds = [colour_of(seed) for seed in trip.haul.seeds]
        self._painted: Door | None = None
        self._sights: dict[Door, Sight] = {}

    @property
    def muse(self) -> Flower | None:
        return self.lantern

    def act(self, action: str) -> None:
        if action == "back":
            self.app.push(
                Pause(
                    self.app,
                    ("Go home with everything", self._go_home),
                    footnote="Your descent waits here if you quit.",
                    dials="",
                )
            )
        elif action == "map":
            self.app.audio.play("accept")
            at_hand = self._door_at_hand()
            self.app.push(Beyond(self.app, self.trip, self._growths, self._sights, at_hand, self._go_through))

    def update(self, dt: float) -> None:
        self.play(dt)
        if self.age - dt <= MENDING < self.age and self.trip.world.hearts < self.trip.hearts_onward:
            self.app.audio.play("checkpoint")
        self._paint_ahead()
        if self.pressed & USE:
            if door := self._door_at_hand():
                self._go_through(door)
            elif self._at_home():
                self._go_home()
            elif self.nook and self.nook.at_hand:
                self.nook.enter()

    def draw(self, pen: Pen) -> None:
        self.view.draw(pen.screen, pen.screen.get_rect(), lambda: self._draw_room(pen))
        trip, (x, y) = self.trip, self.view.spot(pen, *WEB)
        draw_rumour(pen, trip, x + 290, y - 150)
        self._draw_satchel(pen, x - 570, y - 150)
        if not trip.descent.tale:
            pen.text("The next level", x, y - 176, 18, CREAM, "centre")
        pen.prompt(self._prompt(), 640, pen.bottom - 24, 17)

    def _door_at_hand(self) -> Door | None:
        return next((door for door, column in self.columns.items() if abs(column + 0.5 - self.view.at.x) < REACH), None)

    def _at_home(self) -> bool:
        return abs(self._home[0] + 0.5 - self.view.at.x) < REACH

    def _prompt(self) -> Phrase:
        if self._at_home():
            return "[use]", "Go home with everything"
        if self.nook and self.nook.at_hand:
            return self.nook.prompt
        if self._door_at_hand():
            place = self.trip.route.places[self.trip.depth + 1]
            look = "Look ahead, once" if self.trip.descent.tale else "Peer through"
            return "[use]", f"Go deeper, into {PLACES[place]}", "[map]", look
        return ("Go home with everything, or go deeper for rarer seeds. Each door changes one thing",)

    def _paint_ahead(self) -> None:
        """The walk to a door is time enough to paint what is behind it."""
        door = min(self.columns, key=lambda door: abs(self.columns[door] - self.view.at.x))
        grown = self._growths[door].future
        if door != self._painted and grown.done() and not grown.exception():
            self._painted, level = door, grown.result()
            self.app.painter.submit(paint_level_ahead, level, level_palette(level, self.lantern), self.app.screen.size)

    def _go_through(self, door: Door) -> None:
        def arrive(level: Level) -> Scene:
            self.trip.go_through(door, level)
            return self._below(self.trip)

        self.app.audio.play("door")
        self.app.push(Waiting(self.app, self._growths[door], self.lantern, arrive))

    def _go_home(self) -> None:
        self.app.show(self.app.scenes[0], Homecoming(self.app, self.trip.come_home()))

    def _draw_room(self, pen: Pen) -> None:
        trip, now, near, floor = self.trip, self.view.now, self._door_at_hand(), self._home[1] + 1
        tale, foreseen = trip.descent.tale, {door for way in ways_foreseen(trip.descent) for door in way[:1]}
        middle, radius = (SMALL_WEB, SMALL_RADIUS) if tale else (WEB, WEB_RADIUS)
        draw_web(pen, Vector2(self.view.spot(pen, *middle)), radius, trip.route, trip.descent.doors, near, now)
        if tale:
            chosen = list(self.columns).index(near) if near else None
            draw_choice(pen, tale, self.view.spot(pen, *WEB)[1] + 88, chosen, self._at_home())
        size, light = DOOR_SIZE * self.view.camera.tile / pen.scale, self.view.colours.blossom
        x, y = self.view.spot(pen, self._home[0] + 0.5, floor)
        pen.icon(props.doorway(CREAM, GOLD), x, y, size)
        pen.glow(GOLD, x, y - 50, 130, 0.3)
        pen.text("Home", x, y + 32, 21, GOLD if self._at_home() else CREAM, "centre")
        if self.nook:
            self.nook.draw(pen)
        for number, (door, column) in enumerate(self.columns.items()):
            (x, y), lit = self.view.spot(pen, column + 0.5, floor), door == near
            pen.icon(_deeper(light), x, y, size)
            pen.glow(light, x, y - 50, 130, 0.5 if lit else 0.2)
            pen.icon(emblem(door.spoke), x, y - 76 + 3 * lit * math.sin(3 * now), 58)
            pen.icon(sign(door.way, CREAM), x, y - 140, 32)
            pen.text(words_on(door), x, y + 32, 21, GOLD if lit else CREAM, "centre", 250)
            if tale:
                draw_omens(pen, tale, number, x - 54, y - 138, now)
            toward = ["your vision"] * (door in foreseen)
            if toward:
                pen.icon(eye(), x + 78, y - 92, 30)
            if trip.route.rumour and door in lacking(trip.route, trip.descent.doors):
                toward.append("the rare seed")
                pen.icon(rumoured_seed(trip.route.rumour), x + 58, y - 138 + 2 * math.sin(2 * now), 40)
            if toward:
                pen.text(f"Toward {' and '.join(toward)}", x, y + 57, 15, GOLD, "centre", 270)

    def _draw_satchel(self, pen: Pen, x: float, y: float) -> None:
        trip = self.trip
        pen.panel((x, y, 280, 204), INK, 0.85, 18)
        pen.text(f"Level {trip.depth + 1} of {len(trip.route.places)} is behind you", x + 20, y + 26, 18, widest=240)
        for heart in range(HEARTS):
            mended = heart == trip.world.hearts
            full = heart < trip.hearts_onward and (self.age > MENDING or not mended)
            pen.glow(ROSE, x + 34 + 30 * heart, y + 64, 46, (full and mended) * math.exp(MENDING - self.age))
            pen.icon(icons.heart(ROSE if full else RAISED), x + 34 + 30 * heart, y + 64, 25 if full else 19)
        pen.purse(trip.haul.pollen, x + 146, y + 64)
        for number, colour in enumerate(self._seeds):
            pen.icon(props.seed(colour, False), x + 34 + 30 * number, y + 102, 32)
        if not self._seeds:
            pen.text("No seeds yet", x + 20, y + 100, 16, MUTED)
        if trip.descent.charms.cards:  # Whoever has charms has long since read the advice.
            draw_worn(pen, trip.worn, x + 50, y + 158, 76, 56)
            return
        pen.paragraph(
            "Resting here heals a heart. Lose all three, and you keep only one seed and half the pollen.",
            x + 20,
            y + 134,
            15,
            250,
        )
