"""A level as the player sees it: backdrop, terrain, things and gardener, all reacting to the tick's events."""

import math
from collections.abc import Callable

import pygame
from pygame import Vector2

from game.engine import tiles
from game.engine import world as events
from game.engine.beetles import beetle_x
from game.engine.level import Cell, Level
from game.engine.movement import RUN_SPEED
from game.engine.world import TILE, World, is_set
from game.flowers.genome import Flower
from game.ui.art import props
from game.ui.art.backdrop import backdrop, vignette
from game.ui.art.colours import CREAM, GOLD, INK, ROSE, Colour, Palette, mix
from game.ui.art.hero import Hero
from game.ui.art.particles import Particles
from game.ui.art.surfaces import shine
from game.ui.camera import Camera
from game.ui.landscape import Landscape

LEVER_THROW = 32
THINGS = (tiles.EXIT, tiles.CHECKPOINT, tiles.LEVER, tiles.SEED, tiles.POLLEN)


def feet(world: World) -> Vector2:
    return Vector2(int(world.x), int(world.y)) / TILE


class Diorama:
    def __init__(self, level: Level, world: World | None, colours: Palette, lantern: Flower | None = None) -> None:
        self.colours, self.now = colours, 0.0
        self.at = feet(world) if world else Vector2()
        self.camera = Camera((level.width, level.height), self.at)
        self.landscape = Landscape(level.grids[world.levers if world else 0], colours)
        self.hero, self.particles = Hero(lantern), Particles()
        self.seed_colours: dict[Cell, Colour] = {}
        self._set(level, world)

    def regrow(self, level: Level, world: World | None) -> None:
        """Roll another level in over this one."""
        if level.grids[0].tobytes() != self.landscape.now.grid.tobytes():
            self.landscape.shift_to(level.grids[0], Vector2(level.width, level.height / 2))
        self.camera.level_size = level.width, level.height
        self.hero.react(events.RETURNED)
        self._set(level, world)

    def _set(self, level: Level, world: World | None) -> None:
        self.level, self.world = level, world
        self._things = [
            (thing, *cell, int(level.stage.numbers[cell[::-1]])) for thing in THINGS for cell in level.cells(thing)
        ]
        self._throws = [float(world.levers >> lever & 1) if world else 0.0 for lever in range(len(level.levers))]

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
            self.camera.shake = 0.12
        if happened & events.PULLED:
            self.landscape.shift_to(self.level.grids[self.world.levers], Vector2(x, y - 0.5))

    def update(self, dt: float, at: Vector2 | None, pulled_back: bool) -> bool:
        """`at` is where to draw the player's feet. Returns whether a footstep fell."""
        self.now += dt
        self.camera.zoom(pulled_back, dt)
        self.particles.update(dt)
        self.landscape.update(dt, self.particles)
        if not (world := self.world) or at is None:
            return False
        self.at, pulled = at, int(world.levers)
        self.camera.follow(at, float(world.vx) / RUN_SPEED, bool(world.grounded or world.climbing), dt)
        self._throws = [throw + ((pulled >> n & 1) - throw) * min(16 * dt, 1) for n, throw in enumerate(self._throws)]
        if (stepped := self.hero.update(world, at, dt, self.now)) and world.grounded:
            self.particles.dust(at.x, at.y, self.colours.mote, 1)
        return stepped

    def draw(
        self, screen: pygame.Surface, whole_in: pygame.Rect, before_hero: Callable[[], None] = lambda: None
    ) -> None:
        camera, size = self.camera, screen.get_size()
        camera.frame(size, whole_in, self.now)
        backdrop(self.colours, size).draw(screen, *camera.scroll, self.now)
        self.landscape.draw_rock(screen, camera)
        self._draw_things(screen)
        self.landscape.draw_growth(screen, camera, self.now, self.at)
        before_hero()
        self._draw_beetles(screen)
        if self.world:
            self.hero.draw(screen, camera, self.world, self.at, self.now)
        self.particles.draw(screen, camera)
        if camera.pulled_back == 0:
            screen.blit(vignette(size))

    def _draw_things(self, screen: pygame.Surface) -> None:
        world, tile, grid = self.world, self.camera.tile, self.landscape.now.grid
        left, top, right, bottom = self.camera.in_view(screen.get_size(), 3)
        taken = world.taken if world else None
        # Pulled back, what matters is drawn larger than life.
        large = tile * (1 + 0.4 * (1 - tile / self.camera.near_tile) * 2)
        for thing, column, row, number in self._things:
            if not (left < column < right and top < row < bottom):
                continue
            x, y = self.camera.to_screen(column + 0.5, row + 1)
            buried, bob = grid[row, column] == tiles.ROCK, 0.07 * tile * math.sin(2.6 * self.now + column)
            if thing == tiles.EXIT:
                shine(screen, GOLD, x, y - 0.6 * large, 3 * large, 0.15 if buried else 0.5)
                door = props.doorway(mix(GOLD, INK, 0.5), INK) if buried else props.doorway(CREAM, GOLD)
                screen.set_clip((0, 0, screen.width, y - 0.92 * tile) if buried else None)
                door.stamp(screen, x, y, large)
                screen.set_clip(None)
            elif thing == tiles.CHECKPOINT:
                lit = bool(world and (world.mark_x // TILE, world.mark_y // TILE) == (column, row + 1))
                props.lamp(lit).stamp(screen, x, y, tile)
                shine(screen, GOLD, x + 0.2 * tile, y - 0.7 * tile, 1.6 * tile, 0.5 * lit)
            elif thing == tiles.LEVER:
                colour = props.lever_colour(self.level.levers[number])
                shine(screen, colour, x, y - 0.8 * large, 2 * large, 0.4)
                turn = LEVER_THROW * (2 * self._throws[number] - 1)
                props.lever_arm(colour).stamp_bent(screen, x, y - 0.24 * large, large, large, turn)
                props.lever_base(colour).stamp(screen, x, y, large)
            elif taken is not None and is_set(taken, number):
                continue
            elif thing == tiles.SEED:
                colour = self.seed_colours.get((column, row), GOLD)
                shine(screen, colour, x, y - 0.5 * tile, 2 * large, 0.25 if buried else 0.55)
                props.seed(mix(colour, INK, 0.5 * buried), (column, row) == self.level.prize).stamp(
                    screen, x, y - 0.55 * tile + bob * (not buried), large
                )
            elif not buried:
                shine(screen, GOLD, x, y - 0.5 * tile + bob, 0.6 * tile, 0.45)
                props.pollen().stamp(screen, x, y - 0.5 * tile + bob, tile)

    def _draw_beetles(self, screen: pygame.Surface) -> None:
        tick, state = (int(self.world.tick), int(self.world.levers)) if self.world else (0, 0)
        left, top, right, bottom = self.camera.in_view(screen.get_size(), 6)
        for number, patrol in enumerate(self.level.stage.patrols[state]):
            row, _, _, home = patrol.tolist()
            if left < home < right and top < row < bottom and not (self.world and is_set(self.world.stomped, number)):
                across = beetle_x(patrol, tick)
                x, y = self.camera.to_screen(across / TILE, row + 1)
                props.beetle(tick // 6 % 4).stamp(screen, x, y, self.camera.tile, beetle_x(patrol, tick + 1) < across)
