"""Drawing in layout units: a 1280×720 page, scaled to fit the window and centred in it."""

import functools
import math
import textwrap
import time
from collections.abc import Callable, Hashable
from typing import Literal

import pygame

from game.flowers.genome import Flower
from game.ui.art import icons, props
from game.ui.art.colours import CARD, CREAM, INK, MUTED, Colour
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import bloom, ghost, lettering, line_width, rounded, shine

Box = tuple[float, float, float, float]
Align = Literal["left", "centre", "right"]
Phrase = tuple[str | Sketch, ...]
"""Words, icons and [actions] to set in a row."""

PAGE = 1280, 720
SHARE = {"left": 0, "centre": 0.5, "right": 1}
KEY_NAMES = {"use": "E", "accept": "Enter", "back": "Esc", "hint": "H", "map": "M", "rewind": "R", "jump": "Space"}
KEY_NAMES |= {"dials": "Tab", "move": "Arrows"}
REMEMBERED = 2000
_seen: dict[Hashable, None] = {}


class Pen:
    def __init__(self, screen: pygame.Surface) -> None:
        self.screen = screen
        self.paint_budget = math.inf
        """Seconds left for words and flowers not seen before. The rest wait a frame, so a new page never stalls."""
        self.scale = min(screen.width / PAGE[0], screen.height / PAGE[1])
        # The window's own edges, for what hugs them.
        self.left, self.top = (PAGE[0] - screen.width / self.scale) / 2, (PAGE[1] - screen.height / self.scale) / 2
        self.right, self.bottom = PAGE[0] - self.left, PAGE[1] - self.top
        self.slide = 0.0
        """Added to every y, for easing a whole page in."""

    def _painted(self, paint: Callable[..., pygame.Surface], *what: Hashable) -> pygame.Surface | None:
        if what in _seen:
            return paint(*what)
        if self.paint_budget <= 0:
            return None
        began, picture = time.perf_counter(), paint(*what)
        self.paint_budget -= time.perf_counter() - began
        _seen[what] = None
        if len(_seen) > REMEMBERED:
            del _seen[next(iter(_seen))]
        return picture

    def to_pixels(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self.left) * self.scale), round((y + self.slide - self.top) * self.scale)

    def from_pixels(self, point: tuple[float, float]) -> tuple[float, float]:
        return point[0] / self.scale + self.left, point[1] / self.scale + self.top

    def pixels(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def rect(self, box: Box) -> pygame.Rect:
        return pygame.Rect(self.to_pixels(*box[:2]), (self.pixels(box[2]), self.pixels(box[3])))

    def panel(self, box: Box, colour: Colour = CARD, alpha: float = 1, radius: float = 16, outline: float = 0) -> None:
        place = self.rect(box)
        self.screen.blit(
            rounded(place.size, self.pixels(radius), colour, alpha, self.pixels(outline) if outline else 0), place
        )

    def measure(self, text: str, size: float) -> float:
        return line_width(text, self.pixels(size)) / self.scale

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = CREAM,
        align: Align = "left",
        widest: float = 0,
    ) -> None:
        """One line whose middle is at `y`. It shrinks to fit `widest`."""
        if widest and len(text) * size * 0.7 > widest and (width := self.measure(text, size)) > widest:
            size *= 0.98 * widest / width
        if picture := self._painted(lettering, text, self.pixels(size), colour):
            left, middle = self.to_pixels(x, y)
            self.screen.blit(picture, (left - round(picture.width * SHARE[align]), middle - picture.height // 2))

    def paragraph(self, text: str, x: float, y: float, size: float, width: float, colour: Colour = MUTED) -> None:
        for number, line in enumerate(textwrap.wrap(text, int(width / size * 2.05))):
            self.text(line, x, y + number * size * 1.3, size, colour, widest=width)

    def picture(self, picture: pygame.Surface, x: float, y: float) -> None:
        self.screen.blit(picture, picture.get_rect(center=self.to_pixels(x, y)))

    def flower(self, flower: Flower, x: float, y: float, size: float, opened: float = 1, degrees: float = 0) -> None:
        if (picture := self._painted(bloom, flower, self.pixels(size))) and opened > 0.01:
            self.picture(
                picture if (opened, degrees) == (1, 0) else pygame.transform.rotozoom(picture, degrees, opened), x, y
            )

    def ghost(self, species: int, x: float, y: float, size: float) -> None:
        if picture := self._painted(ghost, species, self.pixels(size)):
            self.picture(picture, x, y)

    def icon(self, sketch: Sketch, x: float, y: float, size: float) -> None:
        sketch.stamp(self.screen, *self.to_pixels(x, y), size * self.scale)

    def glow(self, colour: Colour, x: float, y: float, radius: float, strength: float) -> None:
        shine(self.screen, colour, *self.to_pixels(x, y), radius * self.scale, strength)

    def purse(self, pollen: int, x: float, y: float) -> None:
        self.icon(props.pollen(), x, y, 52)
        self.text(str(pollen), x + 18, y, 22)

    def phrase(
        self, phrase: Phrase, x: float, y: float, size: float = 17, colour: Colour = MUTED, align: Align = "centre"
    ) -> None:
        picture, (left, middle) = _set_phrase(phrase, size, colour, self.scale), self.to_pixels(x, y)
        self.screen.blit(picture, (left - round(picture.width * SHARE[align]), middle - picture.height // 2))

    def prompt(self, phrase: Phrase, x: float, y: float, size: float = 19) -> None:
        """A phrase on a backing, kept inside the window."""
        width = _set_phrase(phrase, size, CREAM, self.scale).width / self.scale + 1.6 * size
        x = min(max(x, self.left + width / 2 + 8), self.right - width / 2 - 8)
        self.panel((x - width / 2, y - 1.15 * size, width, 2.3 * size), INK, 0.85, 1.15 * size)
        self.phrase(phrase, x, y, size, CREAM)


@functools.lru_cache(maxsize=64)
def _set_phrase(phrase: Phrase, size: float, colour: Colour, scale: float) -> pygame.Surface:
    size = round(size * scale)
    widths = [_width(part, size) for part in phrase]
    gaps = [_gap(part) * size for part in phrase[:-1]] + [0]
    pen = Pen(pygame.Surface((math.ceil(sum(widths) + sum(gaps)) + 2, 2 * size), pygame.SRCALPHA))
    pen.scale, pen.left, pen.top, x, y = 1, 0, 0, 0.0, size
    for part, width, gap in zip(phrase, widths, gaps, strict=False):
        if isinstance(part, Sketch):
            pen.icon(part, x + width / 2, y, size)
        elif key := _key(part):
            pen.panel((x, y - 0.7 * size, width, 1.4 * size), CREAM, 1, size / 3)
            if key in icons.ARROWS:
                pen.icon(icons.arrow(key, INK), x + width / 2, y, 0.8 * size)
            else:
                pen.text(key, x + width / 2 + 1, y, 0.85 * size, INK, "centre")
        else:
            pen.text(part, x, y, size, colour)
        x += width + gap
    return pen.screen


def _width(part: str | Sketch, size: float) -> float:
    if isinstance(part, Sketch):
        return size
    if key := _key(part):
        return 1.4 * size if key in icons.ARROWS else max(1.4 * size, line_width(key, round(0.85 * size)) + 0.8 * size)
    return line_width(part, round(size))


def _gap(part: str | Sketch) -> float:
    """After words there is more room than after a key or an icon, so that each reads with its own label."""
    return 0.8 if isinstance(part, str) and not _key(part) else 0.35


def _key(part: str) -> str:
    return KEY_NAMES.get(part[1:-1], part[1:-1]) if part.startswith("[") and part.endswith("]") else ""
