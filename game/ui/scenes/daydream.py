"""What the gate shows: the first level that a flower grows, with a dreamed gardener running through it."""

import functools
import math
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np
import pygame

from game.campaign.journey import Route
from game.campaign.orders import first_order
from game.campaign.worlds import style_of, wild_dials
from game.engine.level import Level
from game.engine.tick import step
from game.engine.world import TICKS_PER_SECOND, Buttons, new_world
from game.flowers.genome import Flower
from game.nursery.worker import Growth
from game.prover.bot import travel
from game.prover.survey import gentle_survey
from game.ui.app import App
from game.ui.art.colours import INK, colour_of, level_palette, styled_palette
from game.ui.art.surfaces import Size, tinted
from game.ui.diorama import Diorama, feet
from game.ui.painting_ahead import paint_level_ahead

LINGER = 0.1
"""Seconds on a flower before its world starts to grow, so that passing over it costs nothing."""
PACE = 0.7
LONGEST = 14 * TICKS_PER_SECOND
"""The rest is the player's to find."""


class Dream(NamedTuple):
    flower: Flower | None
    level: Level
    replay: Buttons


def _dream(flower: Flower | None, level: Level, window: Size) -> Dream:
    survey = gentle_survey(level)
    replay = travel(survey, new_world(level), survey.to_exit)
    assert replay is not None, "the gate has had this level won"
    paint_level_ahead(level, level_palette(level, flower), window)
    return Dream(flower, level, replay[:LONGEST])


@functools.lru_cache(maxsize=1)
def _haze(flower: Flower, window: Size) -> pygame.Surface:
    """The world's colours, which can be shown at once. Such frames are cheap, which leaves time for the painter."""
    colours = styled_palette(style_of(wild_dials(flower)), colour_of(flower))
    sky = tinted(np.array([*colours.sky, colours.far, colours.deep])[:, np.newaxis], np.ones((len(colours.sky) + 2, 1)))
    return pygame.transform.scale(
        pygame.transform.smoothscale(sky, (1, window[1])).convert(pygame.Surface((1, 1), depth=32)), window
    )


class Daydream:
    def __init__(self, app: App, route: Route, beside: list[Route]) -> None:
        self._app, self._route, self._beside, self._lingered = app, route, beside, LINGER
        self._growth: Growth[Level] | None = None
        self._dreaming: Future[Dream] | None = None
        self._dream: Dream | None = None
        self._view: Diorama | None = None
        self._owed, self._was_at = 0.0, pygame.Vector2()

    @property
    def level(self) -> Level | None:
        """None until it has grown and been painted."""
        return self._dream.level if self._dream else None

    def turn_to(self, route: Route, beside: list[Route]) -> None:
        """`beside` are those likely to be looked at next, which grow once this one is shown."""
        if self._dreaming:
            self._dreaming.cancel()
        self._route, self._beside, self._lingered = route, beside, 0
        self._growth = self._dreaming = self._dream = self._view = None
        self._app.fade()

    def update(self, dt: float) -> None:
        self._lingered += dt
        if not self.level and self._lingered >= LINGER:
            self._conjure()
        if self._dream and self._view and (world := self._view.world):
            self._owed += dt * PACE * TICKS_PER_SECOND
            ticks, self._owed = math.floor(self._owed), self._owed % 1
            for buttons in self._dream.replay[world.tick : world.tick + ticks].tolist():
                self._was_at = feet(world)
                self._view.react(step(world, self._dream.level.stage, buttons))
            self._view.update(dt * PACE, self._was_at.lerp(feet(world), self._owed), False)
            if world.tick == len(self._dream.replay):
                self._begin(self._dream)

    def draw(self, screen: pygame.Surface, lift: int) -> None:
        """`lift` raises the ground by so many pixels, clear of what is drawn over the window's foot."""
        if self._view:
            self._view.draw(screen, screen.get_rect())
            screen.scroll(0, -lift)
            screen.fill(INK, (0, screen.height - lift, screen.width, lift))
        elif self._route.flower:
            screen.blit(_haze(self._route.flower, screen.size))

    def _conjure(self) -> None:
        app = self._app
        self._growth = self._growth or app.glasshouse.grow(first_order(self._route))[0]
        if (grown := self._growth.future).done() and not grown.exception() and not self._dreaming:
            self._dreaming = app.painter.submit(_dream, self._route.flower, grown.result(), app.screen.size)
        if self._dreaming and self._dreaming.done():
            self._begin(self._dreaming.result())
            app.glasshouse.grow(*map(first_order, (self._route, *self._beside)))

    def _begin(self, dream: Dream) -> None:
        world = new_world(dream.level)
        self._dream, self._was_at = dream, feet(world)
        self._view = Diorama(dream.level, world, level_palette(dream.level, dream.flower), dream.flower)
        self._view.steady, self._view.soft = True, not self._app.settings.flashes
        self._app.fade()
