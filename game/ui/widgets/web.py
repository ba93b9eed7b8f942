"""The web: a map of the space of dials. Each spoke is a dial, and the shape caught in it is the level."""

import functools
import math

import pygame
from pygame import Vector2

from game.campaign.doors import SPOKES, bearing_after, lacking
from game.campaign.journey import Bearing, Door, Route, Rumour
from game.flowers.species import chart
from game.ui.art import props
from game.ui.art.colours import CREAM, GOLD, MUTED, Colour, colour_of, mix
from game.ui.art.emblems import emblem
from game.ui.art.sketch import Sketch
from game.ui.widgets.pen import Pen

RINGS = 0, 2.5, 5, 7.5, 10
SAG = 0.09
FINE = 2


def place_on(spoke: int, notches: float) -> Vector2:
    """As a share of the web's radius."""
    return Vector2(0, -(0.16 + 0.08 * notches)).rotate(30 + 60 * spoke)


def rumoured_seed(rumour: Rumour) -> Sketch:
    return props.seed(chart().species[rumour.species].colour, True)


def _corners(bearing: Bearing) -> list[Vector2]:
    return [place_on(number, getattr(bearing, spoke)) for number, spoke in enumerate(SPOKES)]


@functools.lru_cache(maxsize=3)
def _threads(radius: int) -> pygame.Surface:
    reach = FINE * radius
    sheet, middle = pygame.Surface((2 * reach, 2 * reach), pygame.SRCALPHA), Vector2(reach)
    sheet.fill((*MUTED, 0))
    for spoke in range(len(SPOKES)):
        pygame.draw.line(sheet, (*MUTED, 170), middle, middle + reach * place_on(spoke, 10.5), max(reach // 110, 2))
        for ring in RINGS:
            ends = place_on(spoke, ring), place_on(spoke + 1, ring)
            thread = [ends[0].lerp(ends[1], t / 8) * (1 - SAG * math.sin(math.pi * t / 8)) for t in range(9)]
            pygame.draw.lines(sheet, (*MUTED, 110), False, [middle + reach * at for at in thread], max(reach // 160, 2))
    return pygame.transform.smoothscale(sheet, (2 * radius, 2 * radius))


@functools.lru_cache(maxsize=4)
def _web(bearing: Bearing, radius: int, colour: Colour) -> pygame.Surface:
    picture, corners = _threads(radius).copy(), [radius * (corner + Vector2(1)) for corner in _corners(bearing)]
    shape = pygame.Surface(picture.size, pygame.SRCALPHA)
    pygame.draw.polygon(shape, (*colour, 150), corners)
    picture.blit(shape)
    for nudge in ((0, 0), (0.8, 0), (0, 0.8)):
        pygame.draw.aalines(picture, mix(colour, CREAM, 0.7), True, [corner + nudge for corner in corners])
    return picture


def draw_web(
    pen: Pen, middle: Vector2, radius: float, route: Route, taken: tuple[Door, ...], trying: Door | None, now: float
) -> None:
    """Dew marks where the player is, a dotted line where the door being tried leads, and a seed each rumoured turn."""
    assert route.flower
    here = bearing_after(route, taken)
    pen.picture(_web(here, pen.pixels(radius), colour_of(route.flower)), *middle)
    corners = [middle + radius * corner for corner in _corners(here)]
    for number, spoke in enumerate(SPOKES):
        lit = bool(trying and trying.spoke == spoke)
        x, y = middle + (radius + 26) * place_on(number, 10.5)
        pen.glow(CREAM, x, y, 60, 0.4 * lit)
        pen.icon(emblem(spoke), x, y, 48 if lit else 36)
        name, side = spoke.replace("_", " ").capitalize(), math.copysign(1, x - middle.x)
        if abs(y - middle.y) < 1:
            pen.text(name, x + 14 * side, y + 34, 16, GOLD if lit else MUTED, "centre", 116)
        else:
            pen.text(name, x + 30 * side, y, 16, GOLD if lit else MUTED, "left" if side > 0 else "right")
        pen.panel((corners[number].x - 4, corners[number].y - 4, 8, 8), CREAM, 1, 4)
    for door in lacking(route, taken):
        assert route.rumour
        x, y = middle + radius * _corners(bearing_after(route, (*taken, door)))[SPOKES.index(door.spoke)]
        pen.glow(GOLD, x, y, 44, 0.5 + 0.15 * math.sin(3 * now))
        pen.icon(rumoured_seed(route.rumour), x, y, 40)
    if trying:
        number = SPOKES.index(trying.spoke)
        there = middle + radius * _corners(bearing_after(route, (*taken, trying)))[number]
        for start in (corners[number - 1], corners[(number + 1) % len(SPOKES)]):
            dots = max(round(start.distance_to(there) / 11), 2)
            for dot in range(dots):
                x, y = start.lerp(there, (dot + 1.5 * now % 1) / dots)
                pen.panel((x - 2, y - 2, 4, 4), CREAM, 1, 2)
        pen.panel((there.x - 11, there.y - 11, 22, 22), CREAM, 1, 11, outline=2.5)
