"""The window, and the main loop."""

import importlib.metadata
import os
import time

import pygame

from game.base.errors import BadInput
from game.ui.app import App
from game.ui.widgets.pen import PAGE

SMALLEST = 640, 360
LONGEST_FRAME = 0.1
SHORTEST_REST = 0.002
"""Between frames, for the threads that grow and paint."""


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
    app.pace, last = 1 / max(*pygame.display.get_desktop_refresh_rates(), 60), time.perf_counter()
    while app.running:
        began = time.perf_counter()
        pygame.event.pump()  # A resize replaces the window's surface, so it must come before the frame takes it.
        app.screen = window.get_surface()
        app.frame(min(began - last, LONGEST_FRAME))
        window.flip()
        last = began
        time.sleep(max(began + app.pace - time.perf_counter(), SHORTEST_REST))
