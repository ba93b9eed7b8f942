"""Two kinds of scene without a level: a full page, and a dialog over whatever was on screen."""

import functools
from collections.abc import Callable

import numpy as np
import pygame

from game.ui.app import App, Scene
from game.ui.art.colours import CARD, CREAM, INK, NIGHT
from game.ui.art.surfaces import Size, tinted
from game.ui.camera import ease
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen, Phrase


@functools.lru_cache(maxsize=2)
def night(size: Size) -> pygame.Surface:
    sky = pygame.Surface(size, depth=32)
    sky.blit(
        pygame.transform.scale(tinted(np.linspace(NIGHT, INK, size[1])[:, np.newaxis], np.ones((size[1], 1))), size)
    )
    return sky


class Page(Scene):
    def act(self, action: str) -> None:
        if action == "back":
            self.leave()
        else:
            super().act(action)

    def leave(self) -> None:
        self.app.audio.play("back")
        self.app.pop()

    def begin_page(self, pen: Pen, title: str, keys: Phrase) -> None:
        pen.screen.blit(night(pen.screen.size))
        pen.phrase(keys, 640, 698, 15, widest=1240)
        pen.slide = 22 * (1 - ease(self.age / 0.3))
        pen.text(title, 40, 54, 38)


class Dialog(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        below = app.scene if app.scenes else None
        self._blurred: pygame.Surface = below._blurred if isinstance(below, Dialog) else _blur(app.screen)

    def begin_dialog(self, pen: Pen, title: str, width: float, height: float) -> float:
        """Draws the card, and returns the y at which its contents start."""
        if self._blurred.size != pen.screen.size:
            self._blurred = pygame.transform.smoothscale(self._blurred, pen.screen.size)
        pen.screen.blit(self._blurred)
        pen.slide = 22 * (1 - ease(self.age / 0.3))
        top = 360 - height / 2
        pen.panel((640 - width / 2, top, width, height), CARD, 0.96, 22)
        pen.text(title, 640, top + 50, 34, CREAM, "centre", width - 60)
        return top + 94

    def menu(
        self, pen: Pen, choices: list[tuple[str, Callable[[], None]]], x: float, y: float, width: float = 320
    ) -> None:
        for number, (label, press) in enumerate(choices):
            button(self, pen, label, (x - width / 2, y + 56 * number, width, 46), press, name=f"choice {number}")


def _blur(screen: pygame.Surface) -> pygame.Surface:
    small = pygame.transform.box_blur(pygame.transform.scale(screen, (213, 120)), 2)
    small.fill((140, 135, 160), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(small, screen.size)
