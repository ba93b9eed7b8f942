"""Drawing in layout units: a 1280×720 page, scaled to fit the window and centred in it."""

import functools
import math
import textwrap
import time
from collections.abc import Callable, Hashable, Mapping
from typing import Literal

import pygame

from game.flowers.genome import Flower
from game.ui.art import props
from game.ui.art.caps import Cap
from game.ui.art.colours import CARD, CREAM, GOLD, INK, MUTED, Colour
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import bloom, ghost, lettering, line_width, rounded, shine
from game.ui.widgets import phrases
from game.ui.widgets.phrases import Phrase as Phrase
from game.ui.widgets.room import GROWTHS, Room
from game.ui.widgets.room import Box as Box

Align = Literal["left", "centre", "right"]

PAGE = 1280, 720
SHARE = {"left": 0, "centre": 0.5, "right": 1}
LEADING, PARAGRAPH_GAP = 1.3, 0.4
HEADING = 34
"""Text is not enlarged beyond this size."""
SOFT_GLOW = 0.35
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
        self.room, self.soft = Room(), False
        self.caps: Mapping[str, tuple[Cap, ...]] = {}
        self.pointer: tuple[float, float] | None = None
        self.spots: list[tuple[pygame.FRect, str]] = []
        """The prompts drawn so far, in pixels, and the action that a click on each stands for."""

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
        if not outline:
            self.room.panel((box[0], box[1], box[2], box[3]))
        self._fill(box, colour, alpha, radius, outline)

    def progress(self, box: Box, share: float, track: Colour = INK) -> None:
        x, y, width, height = box
        self.panel(box, track, 1, height / 2)
        if share > 0:  # In steps, so that a bar in motion asks for few pictures.
            self.panel((x, y, min(max(4 * round(width * share / 4), height), width), height), GOLD, 1, height / 2)

    def measure(self, text: str, size: float) -> float:
        """The width before any enlarging."""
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
        wide = functools.partial(line_width, text)
        self._write(text, x, y, self._sized(wide, x, y, size, align, widest, 1), colour, align)

    def paragraph(self, text: str, x: float, y: float, size: float, width: float, colour: Colour = MUTED) -> None:
        def block(growth: float) -> Box:
            tall, after = size * growth, PARAGRAPH_GAP if growth > 1 else 0
            return x, y - tall / 2, width, tall * (1 + after + LEADING * (len(_lines(text, width / tall)) - 1))

        size *= self.room.claim(block, HEADING / size)
        for number, line in enumerate(_lines(text, width / size)):
            pixels = self._shrunk(functools.partial(line_width, line), self.pixels(size), width)
            self._write(line, x, y + number * size * LEADING, pixels, colour, "left")

    def picture(self, picture: pygame.Surface, x: float, y: float) -> None:
        wide, tall = 0.9 * picture.width / self.scale, 0.9 * picture.height / self.scale
        self.room.thing((x - wide / 2, y - tall / 2, wide, tall))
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
        self.room.thing((x + sketch.left * size, y + sketch.top * size, sketch.width * size, sketch.height * size))
        sketch.stamp(self.screen, *self.to_pixels(x, y), size * self.scale)

    def glow(self, colour: Colour, x: float, y: float, radius: float, strength: float) -> None:
        strength = min(strength, SOFT_GLOW) if self.soft else strength
        shine(self.screen, colour, *self.to_pixels(x, y), radius * self.scale, strength)

    def purse(self, pollen: int, x: float, y: float) -> None:
        self.icon(props.pollen(), x, y, 52)
        self.text(str(pollen), x + 18, y, 22)

    def phrase(
        self,
        phrase: Phrase,
        x: float,
        y: float,
        size: float = 17,
        colour: Colour = MUTED,
        align: Align = "centre",
        widest: float = 0,
    ) -> None:
        parts = phrases.spell(phrase, self.caps)
        pixels = self._sized(functools.partial(phrases.width, parts), x, y, size, align, widest, 1.4)
        self._set(parts, x, y, pixels, colour, align)

    def prompt(self, phrase: Phrase, x: float, y: float, size: float = 19) -> None:
        """A phrase on a backing, kept inside the window."""
        parts, across = phrases.spell(phrase, self.caps), self.right - self.left - 16
        plain = self._shrunk(functools.partial(phrases.width, parts), self.pixels(size), across - 1.6 * size)

        def backing(growth: float) -> Box:
            pixels = int(plain * growth)
            wide, tall = phrases.width(parts, pixels) / self.scale + 1.6 * size, pixels / self.scale + 1.3 * size
            return min(max(x - wide / 2, self.left + 8), self.right - wide - 8), y - tall / 2, wide, tall

        box = backing(growth := self.room.claim(backing, HEADING / size, floating=True))
        self._fill(box, INK, 0.85, box[3] / 2)
        self._set(parts, box[0] + box[2] / 2, y, int(plain * growth), CREAM, "centre")

    def notice(self, phrase: Phrase, shown: float) -> None:
        """A message of any length that slides down over everything, as `shown` goes from 0 to 1."""
        size = 19 * GROWTHS[self.room.most]
        pixels, pitch = self.pixels(size), 1.6 * size
        rows = phrases.wrap(phrases.spell(phrase, self.caps), pixels, 1000 * self.scale)
        sizes = [self._shrunk(functools.partial(phrases.width, row), pixels, 1200) for row in rows]
        wide, tall = max(map(phrases.width, rows, sizes, strict=False)) / self.scale + 44, pitch * len(rows) + 12
        self.slide, top = 0, self.top + (tall + 88) * shown - tall
        self._fill((640 - wide / 2, top, wide, tall), INK, 0.94, 21)
        for number, row in enumerate(rows):
            self._set(row, 640, top + 6 + pitch * (number + 0.5), sizes[number], CREAM, "centre")

    def _shrunk(self, wide: Callable[[int], float], pixels: int, widest: float) -> int:
        if widest and wide(pixels) > widest * self.scale:
            return max(int(pixels * widest * self.scale / wide(pixels)), 1)
        return pixels

    def _sized(
        self, wide: Callable[[int], float], x: float, y: float, size: float, align: Align, widest: float, tall: float
    ) -> int:
        """The size in pixels for one line, which is `tall` times as high as its letters."""
        pixels = self._shrunk(wide, self.pixels(size), widest)
        if not self.room.most or not (across := wide(pixels) / self.scale):
            return pixels
        down = tall * pixels / self.scale
        limit = min(HEADING / size, (widest or math.inf) / across)
        growth = self.room.claim(
            lambda by: (x - by * across * SHARE[align], y - by * down / 2, by * across, by * down), limit
        )
        return int(pixels * growth)

    def _fill(self, box: Box, colour: Colour, alpha: float, radius: float, outline: float = 0) -> None:
        place, bend = self.rect(box), self.pixels(radius)
        if alpha == 1 and not outline and min(place.size) > 8 * bend:  # A picture of a large card is slow to make.
            top = pygame.Rect(place.x + bend, place.y, place.width - 2 * bend, bend)
            for band in (top, place.inflate(0, -2 * bend), top.move_to(bottom=place.bottom)):
                self.screen.fill(colour, band.clip(self.screen.get_rect()))
            disc = rounded((2 * bend + 1, 2 * bend + 1), bend, colour, 1)
            for corner in ("topleft", "topright", "bottomleft", "bottomright"):
                self.screen.blit(disc, disc.get_rect(**{corner: getattr(place, corner)}))
        else:
            self.screen.blit(rounded(place.size, bend, colour, alpha, self.pixels(outline) if outline else 0), place)

    def _write(self, text: str, x: float, y: float, pixels: int, colour: Colour, align: Align) -> None:
        if picture := self._painted(lettering, text, pixels, colour):
            left, middle = self.to_pixels(x, y)
            self.screen.blit(picture, (left - round(picture.width * SHARE[align]), middle - picture.height // 2))

    def _set(self, parts: phrases.Spelled, x: float, y: float, pixels: int, colour: Colour, align: Align) -> None:
        picture, (left, middle) = phrases.set_phrase(parts, pixels, colour), self.to_pixels(x, y)
        left -= round(picture.width * SHARE[align])
        for action, start, end in phrases.clickable(parts, pixels):
            spot = pygame.FRect(left + start, middle - pixels, end - start, 2 * pixels).inflate(0.7 * pixels, 0)
            self.spots.append((spot, action))
            if self.pointer and spot.collidepoint(self.pointer):
                self.screen.blit(rounded((round(spot.width), 2 * pixels), pixels // 2, CREAM, 0.16), spot)
        self.screen.blit(picture, (left, middle - picture.height // 2))


@functools.lru_cache(maxsize=256)
def _lines(text: str, ems: float) -> list[str]:
    return textwrap.wrap(text, int(ems * 2.05))
