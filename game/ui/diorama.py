"""A level as the player sees it: backdrop, terrain, things and gardener, all reacting to the tick's events."""

import math
from collections.abc import Callable

import pygame
from pygame import Vector2

from game.engine import world as events
from game.engine.level import Level
from game.engine.movement import RUN_SPEED
from game.engine.world import TILE, World
from game.flowers.genome import Flower
from game.ui.art.backdrop import draw_motes, vignette
from game.ui.art.colours import CREAM, GOLD, ROSE, Palette
from game.ui.art.hero import Hero
from game.ui.art.particles import Particles
from game.ui.camera import Camera
from game.ui.landscape import Landscape
from game.ui.things import Things


def feet(world: World) -> Vector2:
    return Vector2(int(world.x), int(world.y)) / TILE


class Diorama:
    def __init__(self, level: Level, world: World | None, colours: Palette, lantern: Flower | None = None) -> None:
        self.colours, self.now, self._shake = colours, 0.0, 0.0
        self.at = feet(world) if world else Vector2()
        self.camera = Camera((level.width, level.height), self.at)
        self.landscape = Landscape(level.grids[world.levers if world else 0], colours)
        self.hero, self.particles = Hero(lantern), Particles()
        self.level, self.world, self.things = level, world, Things(level, world)

    def regrow(self, level: Level, world: World | None) -> None:
        """Roll another level in over this one."""
        if level.grids[0].tobytes() != self.landscape.now.grid.tobytes():
            self.landscape.shift_to(level.grids[0], Vector2(level.width, level.height / 2))
        self.camera.level_size = level.width, level.height
        self.hero.react(events.RETURNED)
        self.level, self.world, self.things = level, world, Things(level, world)

    def react(self, happened: int) -> None:
        assert self.world
        (x, y), particles = feet(self.world), self.particles
        self.hero.react(happened)
        if happened & (events.JUMPED | events.LANDED):
            particles.dust(x, y, self.colours.mote, 6)
        if happened & events.GRABBED:
            particles.crumbs(x, y - 0.6, self.colours.moss, 3)
        for event, colour, count in (
            (events.GOT_POLLEN, GOLD, 6),
            (events.GOT_SEED | events.WON, CREAM, 26),
            (events.MARKED | events.RETURNED, self.colours.mote, 12),
            (events.HURT | events.STOMPED, ROSE, 14),
        ):
            if happened & event:
                particles.sparks(x, y - 0.5, colour, count, speed=3 + count / 4)
        if happened & (events.HURT | events.PULLED):
            self._shake = 0.16
        if happened & events.PULLED:
            self.landscape.shift_to(self.level.grids[self.world.levers], Vector2(x, y - 0.5))

    def update(self, dt: float, at: Vector2 | None, pulled_back: bool) -> bool:
        """`at` is where to draw the player's feet. Returns whether a footstep fell."""
        self.now += dt
        self._shake *= math.exp(-5 * dt)
        self.camera.zoom(pulled_back, dt)
        self.particles.update(dt)
        self.landscape.update(dt, self.particles)
        if not (world := self.world) or at is None:
            return False
        self.at = at
        self.camera.follow(at, float(world.vx) / RUN_SPEED, bool(world.grounded or world.climbing), dt)
        self.things.update(dt)
        if (stepped := self.hero.update(world, at, dt, self.now)) and world.grounded:
            self.particles.dust(at.x, at.y, self.colours.mote, 1)
        return stepped

    def draw(
        self, screen: pygame.Surface, whole_in: pygame.Rect, before_hero: Callable[[], None] = lambda: None
    ) -> None:
        camera, size = self.camera, screen.get_size()
        camera.frame(size, whole_in)
        self.landscape.draw_rock(screen, camera)
        self.landscape.draw_growth(screen, camera, self.now, self.at)
        self.things.draw(screen, camera, self.landscape.now.grid, self.now)
        before_hero()
        self.things.draw_beetles(screen, camera)
        if self.world:
            self.hero.draw(screen, camera, self.world, self.at, self.now)
        self.particles.draw(screen, camera)
        draw_motes(screen, self.colours.mote, camera.scroll.x, camera.scroll.y, self.now)
        if camera.pulled_back == 0:
            screen.fblits(vignette(size))
        if (shake := self._shake * camera.tile) > 0.5:
            screen.scroll(round(shake * math.sin(47 * self.now)), round(shake * math.sin(61 * self.now)))
