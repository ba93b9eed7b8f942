"""The window, and the main loop, which keeps the window and the settings in step."""

import functools
import importlib.metadata
import math
import os
import time

import pygame
from pygame._sdl2 import controller

from game.base.errors import BadInput
from game.base.paths import home
from game.ui.app import App
from game.ui.settings import SMALLEST, Settings, SettingsFile
from game.ui.widgets.pen import PAGE

LONGEST_FRAME = 0.1
SHORTEST_REST = 0.002
"""Between frames, for the threads that grow and paint."""
RESTING_PACE, DOZING_PACE, AWAY_PACE = 1 / 30, 1 / 12, 1 / 4
REST_AFTER, DOZE_AFTER, AWAY_AFTER = 10, 60, 2
SETTLE = 0.5
"""Seconds for which a size or a setting must stand before it is kept, so that a drag is written once."""


def open_window() -> pygame.Window:
    if any(importlib.metadata.distributions(name="pygame")):
        raise BadInput("pygame and pygame-ce clash: run 'pip uninstall pygame pygame-ce', then install Underbloom anew")
    try:
        pygame.display.init()
        window = pygame.Window("Underbloom", PAGE, resizable=True)
    except pygame.error as error:
        raise BadInput(f"cannot open a window: {error}") from error
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise BadInput("there is no display to play on; the other commands need none (see --help)")
    window.minimum_size = SMALLEST
    return window


def loop(app: App, window: pygame.Window) -> None:
    keeper = _keeper(app, window)
    controller.init()
    fastest, last = 1 / max(*pygame.display.get_desktop_refresh_rates(), 60), time.perf_counter()
    try:
        while app.running:
            began = time.perf_counter()
            keeper.follow(began)
            pygame.event.pump()  # A resize replaces the window's surface, so it must come before the frame takes it.
            app.screen = window.get_surface()
            app.frame(min(began - last, LONGEST_FRAME))
            if not app.hidden:
                window.flip()
            app.pace, last = pace_for(app, fastest), began
            time.sleep(max(began + app.pace - time.perf_counter(), SHORTEST_REST))
    finally:
        keeper.finish()


def pace_for(app: App, fastest: float) -> float:
    """Frames come less often while nobody is playing."""
    idle = app.controls.idle
    if app.hidden or (idle > AWAY_AFTER and not app.focused):
        return AWAY_PACE
    if idle > DOZE_AFTER:
        return DOZING_PACE
    return RESTING_PACE if idle > REST_AFTER and not app.scene.in_play else fastest


class Keeper:
    """Opens the settings, makes the window follow them, and writes them when they change."""

    def __init__(self, app: App, window: pygame.Window) -> None:
        self._app, self._window, self._file = app, window, SettingsFile(home())
        self._writer = app.right_of_way.worker("settings")
        app.take_up(self._file.load())
        if self._file.notice:
            app.tell(self._file.notice, 12)
        size = tuple(map(min, app.settings.window, pygame.display.get_desktop_sizes()[0], strict=False))
        if size != window.size:
            window.size, window.position = size, pygame.WINDOWPOS_CENTERED
        self._kept, self._seen, self._due = app.settings, (app.settings, window.size), math.inf
        self._fullscreen, self._typing = False, True

    def follow(self, now: float) -> None:
        app, window = self._app, self._window
        if app.settings.fullscreen != self._fullscreen:
            self._note_size()
            self._fullscreen = app.settings.fullscreen
            if self._fullscreen:
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
        if app.scene.typing != self._typing:  # Left on, an input method would swallow the keys of play.
            self._typing = app.scene.typing
            (pygame.key.start_text_input if self._typing else pygame.key.stop_text_input)()
        pygame.mouse.set_visible(not self._fullscreen or app.controls.pointer is not None)
        if self._seen != (app.settings, window.size):
            self._seen, self._due = (app.settings, window.size), now + SETTLE
        elif now > self._due:
            self._keep()

    def finish(self) -> None:
        if self._due < math.inf or self._app.settings != self._kept:
            self._keep()
        self._writer.submit(int).result()

    def _note_size(self) -> None:
        # A window that fills a desktop may be on its way out of fullscreen.
        if not self._fullscreen and self._window.size not in pygame.display.get_desktop_sizes():
            self._app.adjust(window=tuple(map(max, self._window.size, SMALLEST, strict=False)))

    def _keep(self) -> None:
        self._note_size()
        self._due = math.inf
        if self._app.settings != self._kept:
            self._kept = self._app.settings
            self._writer.submit(self._store, self._kept)

    def _store(self, settings: Settings) -> None:
        try:
            self._file.store(settings)
        except OSError as error:
            self._app.tell(f"Your options could not be saved: {error.strerror}. They last until you quit", 8)


_keeper = functools.lru_cache(maxsize=1)(Keeper)
"""The loop starts again if quitting is thought better of, and must not then open the settings anew."""
