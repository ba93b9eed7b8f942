"""What the real loop costs while nobody is playing, in the garden. It needs a display, such as Xvfb.

python -m benchmarks.idling
"""

import contextlib
import os
import tempfile
import threading
import time

import pygame

from benchmarks.figures import show
from game.ui.app import App
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.pause import Pause
from game.ui.shots.puppeteer import grown_garden
from game.ui.window import AWAY_AFTER, DOZE_AFTER, REST_AFTER, loop, open_window

SECONDS = 6


def share_of_a_core(app: App, window: pygame.Window, idle: float, event: int, seconds: float = SECONDS) -> float:
    pygame.event.post(pygame.Event(event))
    app.frame(0)
    app.running, app.controls.idle = True, idle
    threading.Timer(seconds, app.quit).start()
    began, spent = time.perf_counter(), time.process_time()
    loop(app, window)
    return (time.process_time() - spent) / (time.perf_counter() - began)


def main() -> None:
    window = open_window()
    with tempfile.TemporaryDirectory() as home, contextlib.closing(App(window.get_surface(), grown_garden(1))) as app:
        os.environ["UNDERBLOOM_HOME"] = home
        app.show(garden := GardenScene(app))
        share_of_a_core(app, window, 0, pygame.WINDOWFOCUSGAINED, 3 * SECONDS)  # For the levels that it grows ahead.
        for what, paused, idle, event in (
            ("in the garden", False, 0, pygame.WINDOWFOCUSGAINED),
            (f"paused, after {REST_AFTER} s", True, REST_AFTER, pygame.WINDOWFOCUSGAINED),
            (f"in the garden, after {DOZE_AFTER} s", False, DOZE_AFTER, pygame.WINDOWFOCUSGAINED),
            ("unfocused", False, AWAY_AFTER, pygame.WINDOWFOCUSLOST),
            ("minimized", False, 0, pygame.WINDOWMINIMIZED),
        ):
            app.show(garden, *([Pause(app)] if paused else []))
            show(f"CPU {what}", f"{share_of_a_core(app, window, idle, event):.1%} of a core")


if __name__ == "__main__":
    main()
