"""The futures behind a door, drawn as roots that branch at each landing; and words that a vision half shows."""

import functools
import itertools
import math
from collections.abc import Sequence

import pygame
from pygame import Vector2

from game.ui.art.colours import CREAM, GOLD, LILAC, Colour
from game.ui.art.surfaces import Size, lettering, line_width
from game.ui.widgets.pen import Box, Pen
from game.ui.widgets.room import GROWTHS

FINE = 2
STEPS = 14


def spot(forks: Sequence[int], turns: Sequence[int]) -> Vector2:
    """Where these turns lead, as shares of the tree's box. `forks` counts the doors of each landing after the first."""
    top, height = 0.0, 1.0
    for doors, turn in zip(forks, turns, strict=False):
        height /= doors
        top += height * (turn % doors)
    return Vector2((len(turns) + 0.5) / (len(forks) + 1), top + height / 2)


def draw_futures(
    pen: Pen, box: Box, forks: tuple[int, ...], reach: int, seen: Sequence[int] | None, now: float
) -> None:
    """Those at `reach` twinkle. Once one is seen, light runs along the way to it."""
    corner, size = Vector2(box[:2]), Vector2(box[2:])
    pen.screen.blit(_roots(forks, pen.rect(box).size, pen.scale, seen is not None), pen.rect(box))
    if seen is None:
        futures = list(itertools.product(*map(range, forks[: reach - 1]))) if reach else []
        for number, turns in enumerate(futures):
            x, y = corner + size.elementwise() * spot(forks, turns)
            pen.glow(GOLD, x, y, 12 + 34 / math.sqrt(len(futures)), 0.75 + 0.25 * math.sin(4 * now + 2.4 * number))
        return
    way = [point for depth in range(len(seen) + 1) for point in _root(forks, seen[:depth])]
    pixels = [pen.to_pixels(*corner + size.elementwise() * point) for point in way]
    for nudge in (-1, 0, 1):
        pygame.draw.aalines(pen.screen, GOLD, False, [(x, y + nudge) for x, y in pixels])
    along = now % 2 / 2 * (len(way) - 1)
    for point, radius in ((way[int(along)].lerp(way[int(along) + 1], along % 1), 16), (way[-1], 44)):
        x, y = corner + size.elementwise() * point
        pen.glow(GOLD, x, y, radius, 0.8)


def draw_hazy(pen: Pen, words: tuple[tuple[str, bool], ...], x: float, y: float, size: float, width: float) -> None:
    pixels = pen.pixels(size * GROWTHS[pen.room.most])
    pen.picture(_hazy(words, pixels, pen.pixels(width), CREAM), x, y)


def _root(forks: Sequence[int], turns: Sequence[int]) -> list[Vector2]:
    start, end = spot(forks, turns[:-1]) if turns else Vector2(0, 0.5), spot(forks, turns)
    shares = [step / STEPS for step in range(STEPS + 1)]
    return [Vector2(start.lerp(end, share).x, start.smoothstep(end, share).y) for share in shares]


@functools.lru_cache(maxsize=4)
def _roots(forks: tuple[int, ...], size: Size, scale: float, spent: bool) -> pygame.Surface:
    whole, sheet = FINE * Vector2(size), pygame.Surface(FINE * Vector2(size), pygame.SRCALPHA)
    sheet.fill((*LILAC, 0))
    for depth in reversed(range(len(forks) + 1)):
        for turns in itertools.product(*map(range, forks[:depth])):
            points, thick = [whole.elementwise() * at for at in _root(forks, turns)], FINE * scale * 0.68**depth
            pygame.draw.lines(sheet, (*LILAC, 60 if spent else 130), False, points, max(round(3.4 * thick), 1))
            pygame.draw.circle(sheet, (*CREAM, 90 if spent else 230), points[-1], 7 * thick)
    return pygame.transform.smoothscale(sheet, size)


@functools.lru_cache(maxsize=8)
def _hazy(words: tuple[tuple[str, bool], ...], size: int, width: int, colour: Colour) -> pygame.Surface:
    """In one or two centred rows. A word that is not legible is blurred past reading."""
    whole = line_width(" ".join(word for word, _ in words), size)
    halves = [words] if whole < width else [words[: len(words) // 2], words[len(words) // 2 :]]
    size = min(size, int(size * width * len(halves) / (1.15 * whole)) if len(halves) > 1 else size)
    clear, lost = (pygame.Surface((width + 2 * size, size * (len(halves) + 2)), pygame.SRCALPHA) for _ in range(2))
    for sheet in (clear, lost):
        sheet.fill((*colour, 0))
    for row, half in enumerate(halves):
        x = (clear.width - line_width(" ".join(word for word, _ in half), size)) / 2
        y = clear.height / 2 + size * (1.25 * (row - (len(halves) - 1) / 2) - 0.7)
        for word, legible in half:
            (clear if legible else lost).blit(lettering(word, size, colour), (x, y))
            x += line_width(f"{word} ", size)
    for _ in range(2):
        lost = pygame.transform.box_blur(lost, max(size // 3, 2))
    lost.blit(clear)
    return lost
