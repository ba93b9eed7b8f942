"""A level as the player sees it: backdrop, terrain, things and gardener, all reacting to the tick's events."""

import math
from collections.abc import Callable

import pygame
from pygame import Vector2

from game.analysis.realm_lore import Weather
from game.analysis.realms import realm_of
from game.engine import world as events
from game.engine.level import Level
from game.engine.world import TICKS_PER_SECOND, TILE, World, blank_world
from game.flowers.genome import Flower
from game.ui.art.backdrop import draw_motes, vignette
from game.ui.art.blocks import SAND
from game.ui.art.colours import CREAM, CRUMBLES, GOLD, LILAC, ROSE, Palette
from game.ui.art.hero import Hero
from game.ui.art.particles import Particles
from game.ui.art.weather import sky_of
from game.ui.camera import Camera, gait
from game.ui.fixtures import Fixtures
from game.ui.overview import PAINTED_TILE, draw_overview, landscape_of, terrain_picture, whole_view
from game.ui.things import Things
from game.ui.vaults.camera import VaultCamera
from game.ui.vaults.fittings import Fittings
from game.ui.vaults.interior import Interior
from game.ui.widgets.pen import Pen
from game.ui.wild_camera import WildCamera
from game.ui.wildlife import Wildlife


def feet(world: World) -> Vector2:
    return Vector2(int(world.x), int(world.y)) / TILE


class Diorama:
    """With a palette of the wilds, it has their backdrop, plants and camera. A vault has its own."""

    steady = False
    """No screen shake."""
    soft = False
    """Flashes and bursts are toned down."""

    def __init__(self, level: Level, world: World | None, colours: Palette, lantern: Flower | None = None) -> None:
        self.colours, self.now, self._shake = colours, 0.0, 0.0
        self.at = feet(world) if world else Vector2()
        self.camera = (WildCamera if colours.shares else Camera)((level.width, level.height), self.at)
        self.landscape = landscape_of(level, int(world.levers) if world else 0, colours)
        if isinstance(self.landscape, Interior):
            self.camera = VaultCamera(level, self.at)
            self.landscape.kindle(int(world.entered) if world and world.tick else 1 << self.camera.chamber)
        self.hero, self.particles = Hero(lantern), Particles(daylight=colours.glimmers)
        self._tick = 0.0
        self._map: pygame.Surface | None = None
        self.weather: Weather | None = None
        self.people(level, world)

    def regrow(self, level: Level, world: World | None, colours: Palette | None = None) -> None:
        """Roll another level in over this one. In the wilds, it may bring another blend's colours."""
        self.colours = self.landscape.colours = colours or self.colours
        if level.vault:
            self.landscape = Interior(level, 0, self.colours)
        elif level.grids[0].tobytes() != self.landscape.now.grid.tobytes():
            self.landscape.shift_to(level.grids[0], Vector2(level.width, level.height / 2))
        self.camera.level_size = level.width, level.height
        self.hero.react(events.RETURNED)
        self.people(level, world)

    def react(self, happened: int) -> None:
        assert self.world
        at, particles = feet(self.world), self.particles
        x, y = at
        self.hero.react(happened)
        self.wildlife.react(happened, at, self.now, particles)
        self.fixtures.react(happened, at, self.now, particles)
        if self.fittings:
            self.fittings.react(happened, at, self.now, particles)
        if happened & (events.JUMPED | events.LANDED):
            particles.dust(x, y, self.colours.mote, 6)
        for event, height, colour, count in (
            (events.GRABBED, 0.6, self.colours.moss, 3),
            (events.BONKED, 0.9, self.colours.rim, 2),
            (events.CRACKED, -0.9, SAND, 4),
            (events.SHATTERED, 1.3, SAND, 10),
        ):
            if happened & event:
                particles.crumbs(x, y - height, colour, count)
        for event, height, colour, count in (
            (events.GOT_POLLEN, 0.5, GOLD, 6),
            (events.GOT_SEED | events.WON, 0.5, CREAM, 26),
            (events.MARKED | events.RETURNED, 0.5, self.colours.mote, 12),
            (events.HURT | events.STOMPED, 0.5, ROSE, 14),
            (events.GOT_KEY, 0.5, LILAC, 20),
            (events.SPRUNG, -0.5, CRUMBLES, 10),
            (events.BOARDED, -0.3, CRUMBLES, 4),
        ):
            if happened & event:
                particles.sparks(x, y - height, colour, count, speed=3 + count / 4)
        if happened & (events.HURT | events.PULLED | events.STRUCK):
            self._shake = 0.16
        elif happened & (events.SHATTERED | events.UNLOCKED | events.UNSEALED | events.THUDDED):
            self._shake = 0.06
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
        self.at, tick = at, int(world.tick)
        # Like the player, everything that moves is drawn somewhere between the last two ticks.
        self._tick = min(max(self._tick + dt * TICKS_PER_SECOND, tick - 1, 0), tick)
        if isinstance(self.camera, WildCamera):
            self.camera.pursue(at, world, self.level.stage.grids[world.levers], dt)
        elif isinstance(self.camera, VaultCamera) and isinstance(self.landscape, Interior):
            self.camera.pursue(at, world, dt)
            self.landscape.kindle(int(world.entered), dt)
        else:
            self.camera.follow(at, *gait(world), dt)
        self.things.update(dt)
        if (stepped := self.hero.update(world, at, dt, self.now)) and world.grounded:
            self.particles.dust(at.x, at.y, self.colours.mote, 1)
        return stepped

    def draw(
        self, screen: pygame.Surface, whole_in: pygame.Rect, before_hero: Callable[[], None] = lambda: None
    ) -> None:
        camera = self.camera
        camera.frame(screen.size, whole_in)
        mapped = camera.pulled_back if isinstance(camera, WildCamera) else 0
        if mapped < 1:
            self._draw_view(screen, before_hero)
        if isinstance(camera, WildCamera) and mapped:
            draw_overview(screen, camera, self._map_picture(), self.colours)
        else:
            self._map = None
        if mapped == 1 and self.world:
            self.hero.mark(screen, *camera.to_screen(*self.at), max(1.5 * camera.far_tile, camera.near_tile / 2.5))

    def spot(self, pen: Pen, column: float, row: float) -> tuple[float, float]:
        """A point of the level, on the page."""
        return pen.from_pixels(self.camera.to_screen(column, row))

    def people(self, level: Level, world: World | None) -> None:
        """Without a world, as in a half-grown level, nothing has been taken or pulled."""
        self.level, self.world, state = level, world, world or blank_world()
        self.things, self.wildlife = Things(level, state), Wildlife(level, state)
        self.fixtures, self._tick = Fixtures(level, state, self.colours), float(state.tick)
        self.fittings = Fittings(level, state, self.colours) if level.vault else None
        self._map = None
        if level.origin and not level.vault:
            self.weather = realm_of(level).weather

    def _draw_view(self, screen: pygame.Surface, before_hero: Callable[[], None]) -> None:
        camera = self.camera
        self.landscape.draw_rock(screen, camera, self.now)
        if self.weather:
            # Behind all that can be touched, so that it hides nothing; and thinner while a tomb is being read.
            scroll = (camera.zoomed - 1) * camera.left, (camera.zoomed - 1) * camera.top
            sky_of(self.weather, screen.size).draw(screen, scroll, self.now, 1 - 0.7 * camera.zoomed)
        if self.fittings:
            self.fittings.draw_behind(screen, camera, self.now)
        self.landscape.draw_growth(screen, camera, self.now, self.at)
        self.fixtures.draw(screen, camera, self._tick, self.now)
        self.things.draw(screen, camera, self.landscape.now.grid, self.now)
        before_hero()
        self.wildlife.draw(screen, camera, self._tick, self.now)
        if self.fittings and isinstance(self.landscape, Interior):
            self.fittings.draw_before(screen, camera, self._tick, self.now)
            self.landscape.draw_dark(screen, camera)
            self.fittings.draw_doors(screen, camera, self.now)
        if self.world:
            self.hero.draw(screen, camera, self.world, self._footing(self.world), self.now)
        self.particles.draw(screen, camera, self.soft)
        if not self.weather:
            draw_motes(screen, self.colours.mote, camera.scroll.x, camera.scroll.y, self.now)
        if camera.zoomed == 0:
            screen.fblits(vignette(screen.size))
        if not self.steady and (shake := self._shake * camera.tile) > 0.5:
            screen.scroll(round(shake * math.sin(47 * self.now)), round(shake * math.sin(61 * self.now)))

    def _footing(self, world: World) -> Vector2:
        """A rider is placed from the very pixel of the ledge, or rounding would make the two jitter apart."""
        if not world.riding:
            return self.at
        number = world.riding - 1
        ledge = self.fixtures.ledge_at(number, self._tick)
        along = self.at.x - ledge.x if world.vx else feet(world).x - self.fixtures.ledge_at(number, int(world.tick)).x
        return self.camera.snapped(ledge) + self.camera.snapped(Vector2(along, 0))

    def _map_picture(self) -> pygame.Surface:
        """The level as it stood when the map was opened."""
        level, tile = self.level, self.camera.far_tile
        if not self._map or self._map.width != level.width * tile:
            self._map, view = (
                terrain_picture(level, self.colours, tile).copy(),
                whole_view(level, tile, self.camera.near_tile),
            )
            if level.vault:
                return self._map
            if tile >= PAINTED_TILE:
                self.fixtures.draw(self._map, view, self._tick, self.now)
                self.wildlife.draw(self._map, view, self._tick, self.now)
            self.things.draw(self._map, view, self.landscape.now.grid, self.now)
        return self._map
