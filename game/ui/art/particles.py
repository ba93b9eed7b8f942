"""Dust, sparks and crumbs. Their randomness never touches the world."""

import functools
import math
import random
from dataclasses import dataclass

import pygame

from game.ui.art.colours import WHITE, Colour, mix
from game.ui.art.sketch import Sketch, mirrored
from game.ui.art.surfaces import rounded, shine
from game.ui.camera import Camera

MOST = 160


@dataclass(slots=True)
class _Particle:
    x: float
    y: float
    vx: float
    vy: float
    weight: float
    size: float
    span: float
    colour: Colour
    glows: bool
    age: float = 0


@functools.lru_cache(maxsize=16)
def _star(colour: Colour) -> Sketch:
    pad = Sketch(-0.5, -0.5, 0.5, 0.5, detail=64)
    pad.polygon(mirrored((0, -0.5), (0.13, -0.13), (0.5, 0), (0.13, 0.13), (0, 0.5)), mix(colour, WHITE, 0.5), colour)
    return pad


class Particles:
    def __init__(self, daylight: bool = False) -> None:
        """Against a bright sky, glows would add up to a white blot; so in `daylight` sparks are small stars."""
        self._daylight = daylight
        self._live: list[_Particle] = []
        self._dice = random.Random(0)

    def dust(self, x: float, y: float, colour: Colour, count: int) -> None:
        self._burst(x, y - 0.08, colour, count, speed=(2.6, 0.7), weight=-1.5, size=0.13, span=0.4, glows=False)

    def crumbs(self, x: float, y: float, colour: Colour, count: int) -> None:
        self._burst(x, y, colour, count, speed=(4, 4), weight=24, size=0.13, span=0.6, glows=False)

    def sparks(self, x: float, y: float, colour: Colour, count: int, speed: float = 4) -> None:
        self._burst(x, y, colour, count, speed=(speed, speed), weight=-1, size=0.3, span=0.7, glows=True)

    def update(self, dt: float) -> None:
        drag = math.exp(-3 * dt)
        for each in self._live:
            each.age += dt
            each.vx, each.vy = each.vx * drag, each.vy * drag + each.weight * dt
            each.x, each.y = each.x + each.vx * dt, each.y + each.vy * dt
        self._live = [each for each in self._live[-MOST:] if each.age < each.span]

    def draw(self, screen: pygame.Surface, camera: Camera, soft: bool = False) -> None:
        """When `soft`, sparks are smaller and do not glow, so that a burst never adds up to a flash."""
        for each in self._live:
            left, (x, y) = 1 - each.age / each.span, camera.to_screen(each.x, each.y)
            if each.glows and soft:
                _star(each.colour).stamp(screen, x, y, 0.8 * each.size * camera.tile * left**0.6)
            elif each.glows and self._daylight:
                shine(screen, each.colour, x, y, each.size * camera.tile, round(2 * left) / 8)
                _star(each.colour).stamp(screen, x, y, 1.5 * each.size * camera.tile * left**0.6)
            elif each.glows:
                shine(screen, each.colour, x, y, each.size * camera.tile, round(6 * left) / 4)
            else:
                radius = max(round(each.size * camera.tile * left**0.5), 1)
                screen.blit(rounded((2 * radius, 2 * radius), radius, each.colour, 0.7), (x - radius, y - radius))

    def _burst(
        self,
        x: float,
        y: float,
        colour: Colour,
        count: int,
        *,
        speed: tuple[float, float],
        weight: float,
        size: float,
        span: float,
        glows: bool,
    ) -> None:
        for _ in range(count):
            turn, push, scale = (
                self._dice.uniform(0, math.tau),
                self._dice.uniform(0.4, 1),
                self._dice.uniform(0.7, 1.2),
            )
            vx, vy = speed[0] * push * math.cos(turn), speed[1] * push * math.sin(turn)
            self._live.append(_Particle(x, y, vx, vy, weight, size * scale, span * scale, colour, glows))
