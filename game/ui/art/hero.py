"""The gardener: hood, trailing scarf, and the planted flower carried as a lantern."""

import functools
import itertools
import math

import pygame
from pygame import Vector2

from game.engine import world as events
from game.engine.movement import RUN_SPEED
from game.engine.world import World
from game.flowers.genome import Flower
from game.ui.art import props, tackle
from game.ui.art.colours import CREAM, GOLD, WHITE, colour_of, rgb
from game.ui.art.sketch import Sketch, mirrored
from game.ui.art.surfaces import bloom, shine
from game.ui.camera import Camera

SCARF, SCARF_LINKS, SCARF_LINK = rgb("#ff6a4a"), 7, 0.125
FACE, CLOAK_SHADE, BOOT = rgb("#2c1c3c"), rgb("#d3b9c4"), rgb("#d9925f")


@functools.cache
def _body(blinking: bool) -> Sketch:
    """Facing right, with room below for the feet."""
    pad = Sketch(-0.5, -1.15, 0.5, 0)
    pad.blob(mirrored((0.18, -0.56), (0.35, -0.18), (0.35, -0.18), (0, -0.12)), CREAM, CLOAK_SHADE)
    hood = [(-0.4, -1.08), (-0.4, -1.08), (0.06, -1.06), (0.4, -0.86), (0.36, -0.46), (-0.26, -0.44), (-0.34, -0.8)]
    pad.blob(hood, WHITE, rgb("#f0dcd0"))
    pad.oval(0.11, -0.72, 0.205, 0.175, FACE)
    for x in (0.05, 0.2):
        pad.oval(x, -0.725, 0.036, 0.012 if blinking else 0.062, rgb("#ffeeb0"))
    pad.stroke([(-0.2, -0.5), (0, -0.43), (0.23, -0.48)], 0.115, SCARF)
    return pad


@functools.cache
def _boot() -> Sketch:
    pad = Sketch(-0.12, -0.2, 0.16, 0.02)
    pad.blob([(-0.07, -0.2), (0.06, -0.2), (0.06, -0.1), (0.17, -0.06), (0.14, 0.02), (-0.09, 0.02)], BOOT)
    return pad


class Hero:
    def __init__(self, lantern: Flower | None) -> None:
        self.carry(lantern)
        self._squash = self._lean = self._stride = 0.0
        self._scarf: list[Vector2] = []
        self._lantern_at = Vector2()

    def carry(self, lantern: Flower | None) -> None:
        self._lantern, self._light = lantern, colour_of(lantern) if lantern else GOLD

    def react(self, happened: int) -> None:
        if happened & events.SPRUNG:
            self._squash = -0.42
        elif happened & (events.JUMPED | events.STOMPED | events.BOUNCED):
            self._squash = -0.26
        elif happened & (events.LANDED | events.PULLED | events.BONKED):
            self._squash = 0.28
        if happened & events.RETURNED:
            self._scarf = []

    def update(self, world: World, at: Vector2, dt: float, now: float) -> bool:
        """Returns whether a foot has just come down."""
        facing, pace = int(world.facing), float(world.vx) / RUN_SPEED
        self._squash *= math.exp(-11 * dt)
        self._lean += (9 * pace - self._lean) * min(14 * dt, 1)
        was = self._stride
        self._stride += dt * (abs(pace) * 22 if world.grounded else 14 * bool(world.climbing and world.vy))
        neck, held = (
            at + Vector2(-0.14 * facing, -0.48),
            at + Vector2(-0.42 * facing, -1.32 + 0.03 * math.sin(2.4 * now)),
        )
        if not self._scarf:
            self._scarf, self._lantern_at = [neck.copy() for _ in range(SCARF_LINKS)], held
        self._lantern_at = held + (self._lantern_at.lerp(held, min(26 * dt, 1)) - held).clamp_magnitude(0.3)
        self._scarf[0] = neck
        for link in range(1, SCARF_LINKS):
            breeze = Vector2(-3 * facing, 1.1 + (1.2 + 4 * abs(pace)) * math.sin(7 * now - 1.1 * link))
            trail = self._scarf[link] + breeze * dt - self._scarf[link - 1]
            self._scarf[link] = self._scarf[link - 1] + trail * (SCARF_LINK / max(trail.length(), 1e-6))
        return int(was / math.pi) != int(self._stride / math.pi)

    def draw(self, screen: pygame.Surface, camera: Camera, world: World, at: Vector2, now: float) -> None:
        tile, facing, (x, y) = camera.tile, int(world.facing), camera.to_screen(*at)
        light = camera.to_screen(*self._lantern_at)
        shine(screen, self._light, *light, 3 * tile, 0.3)
        if world.shield and int(now * 14) % 3 == 0:
            return
        pygame.draw.aaline(
            screen, props.LEAF, (x - 0.1 * facing * tile, y - 0.35 * tile), light, max(round(tile / 22), 1)
        )
        if self._lantern:
            head = bloom(self._lantern, 2 * round(0.36 * tile))
            screen.blit(head, head.get_rect(center=light))
        else:
            props.pollen().stamp(screen, *light, tile)
        for key in range(world.spare_keys) if self._scarf else ():
            trailing = self._scarf[-1] + Vector2(-0.3 * facing * (key + 1), -0.3 + 0.06 * math.sin(4 * now + key))
            tackle.key().stamp(screen, *camera.to_screen(*trailing), 0.7 * tile, facing < 0)
        self._draw_scarf(screen, camera)

        moving = bool(abs(world.vx) > 20 or world.climbing)
        for foot in (0, 1):
            phase = self._stride + math.pi * foot
            if world.grounded or world.climbing:
                reach, lift = (
                    (0.2 * math.cos(phase), 0.13 * max(-math.sin(phase), 0)) if moving else (0.24 * foot - 0.13, 0)
                )
            else:
                reach, lift = 0.3 * foot - 0.17, 0.07 * foot
            _boot().stamp(screen, x + reach * facing * tile, y - lift * tile, tile, facing < 0)
        squash = self._squash + 0.02 * math.sin(2.4 * now)
        bob = 0.05 * abs(math.sin(self._stride)) * bool(moving and world.grounded)
        tilt = self._lean + (25 * math.sin(40 * now) if world.stung else 0)
        _body(now % 3.7 < 0.12).stamp_bent(
            screen, x, y - bob * tile, facing * tile * (1 + squash), tile * (1 - squash), tilt
        )

    def mark(self, screen: pygame.Surface, x: float, y: float, size: float) -> None:
        """Standing still, on a map."""
        shine(screen, self._light, x, y - size / 2, 2 * size, 0.5)
        _body(False).stamp(screen, x, y + 0.1 * size, size)

    def _draw_scarf(self, screen: pygame.Surface, camera: Camera) -> None:
        """A ribbon that widens to a forked end."""
        upper, lower = [], []
        for link, (start, end) in enumerate(itertools.pairwise(self._scarf)):
            across = (end - start).rotate(90) * (0.3 + 0.09 * link)
            for point in (start, end) if link == 0 else (end,):
                upper.append(camera.to_screen(*point + across))
                lower.append(camera.to_screen(*point - across))
        if upper:
            outline = [*upper, camera.to_screen(*self._scarf[-2]), *lower[::-1]]
            pygame.draw.polygon(screen, SCARF, outline)
            pygame.draw.aalines(screen, SCARF, True, outline)
