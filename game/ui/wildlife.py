"""Drawing a level's creatures, between ticks, and what becomes of them."""

import math
from collections.abc import Callable

import numpy as np
import pygame
from pygame import Vector2

from game.engine import tiles
from game.engine import world as events
from game.engine.brittle import is_gone
from game.engine.creatures import BEAT, PIP_SPEED, Patrol, creature_x, creature_y, pip_flight
from game.engine.level import Level
from game.engine.stage import FIRST, HOME, KIND, LAST, ROW, SPIT
from game.engine.world import TILE, World, is_set
from game.ui.art import beasts, props
from game.ui.art.colours import CREAM, LILAC, ROSE
from game.ui.art.particles import Particles
from game.ui.art.surfaces import shine
from game.ui.camera import Camera

SWELL_TICKS, RECOIL_TICKS = 54, 14
POP_SECONDS, DIP_SECONDS = 0.3, 0.6


def between(position: Callable[[int], int], tick: float) -> float:
    """In tiles, at a time between two ticks."""
    whole = math.floor(tick)
    before = position(whole)
    return (before + (position(whole + 1) - before) * (tick - whole)) / TILE


class Wildlife:
    def __init__(self, level: Level, world: World) -> None:
        self._level, self._world = level, world
        self._struck: dict[int, tuple[float, Vector2]] = {}
        """By creature, when and where it was last landed on."""

    def react(self, happened: int, at: Vector2, now: float, particles: Particles) -> None:
        if not happened & (events.STOMPED | events.BOUNCED):
            return
        world, kind = self._world, tiles.BEETLE if happened & events.STOMPED else tiles.MOTH
        patrols = self._level.stage.patrols[world.levers]
        places = {
            number: _place(patrol, int(world.tick))
            for number, patrol in enumerate(patrols)
            if patrol[KIND] == kind and (kind == tiles.MOTH or is_set(world.stomped, number))
        }
        if places := {n: place for n, place in places.items() if kind == tiles.MOTH or n not in self._struck}:
            number = min(places, key=lambda number: places[number].distance_to(at))
            self._struck[number], (x, y) = (now, places[number]), places[number]
            particles.dust(x, y - 0.2, CREAM if kind == tiles.MOTH else ROSE, 7)
            particles.crumbs(x, y - 0.3, LILAC if kind == tiles.MOTH else ROSE, 5)

    def draw(self, screen: pygame.Surface, camera: Camera, tick: float, now: float) -> None:
        patrols = self._level.stage.patrols[self._world.levers]
        left, top, right, bottom = camera.in_view(screen.size, 1)
        rows, homes = patrols[:, ROW], patrols[:, HOME]
        seen = (homes > left - SPIT) & (homes < right + SPIT) & (rows > top - 1) & (rows < bottom)
        for number in np.flatnonzero(seen).tolist():
            patrol, (when, where) = patrols[number], self._struck.get(number, (-math.inf, Vector2()))
            if is_set(self._world.stomped, number):
                _pop(screen, camera, where, (now - when) / POP_SECONDS)
            elif patrol[KIND] == tiles.SPITTER:
                _spit(screen, camera, patrol, tick)
            elif patrol[KIND] == tiles.MOTH:
                _fly(screen, camera, _place(patrol, tick), tick + 5 * number, (now - when) / DIP_SECONDS)
            else:
                self._walk(screen, camera, patrol, tick)

    def _walk(self, screen: pygame.Surface, camera: Camera, patrol: Patrol, tick: float) -> None:
        at, whole, tile = _place(patrol, tick), math.floor(tick), camera.tile
        (x, y), stride = camera.to_screen(*at), whole // 6 % beasts.STRIDES
        if is_gone(self._world, int(at.x), int(at.y)):
            y, stride = y - tile * (0.08 + 0.04 * math.sin(0.5 * tick)), 0
            beasts.buzzing_wings(whole // 2 % 2 == 0).stamp(screen, x, y - 0.45 * tile, tile)
        if patrol[KIND] == tiles.BURR:
            shine(screen, beasts.STING, x, y - 0.4 * tile, 1.1 * tile, 0.45)
        walker = beasts.burr(stride) if patrol[KIND] == tiles.BURR else props.beetle(stride)
        walker.stamp(screen, x, y, tile, creature_x(patrol, whole + 1) < creature_x(patrol, whole))


def _place(patrol: Patrol, tick: float) -> Vector2:
    return Vector2(between(lambda at: creature_x(patrol, at), tick), between(lambda at: creature_y(patrol, at), tick))


def _pop(screen: pygame.Surface, camera: Camera, at: Vector2, share: float) -> None:
    """Squashed flat, and then gone in a ring."""
    if share < 1:
        (x, y), tile = camera.to_screen(*at), camera.tile
        if share < 0.5:
            props.beetle(0).stamp_bent(screen, x, y, 1.35 * tile, 0.45 * tile)
        for ray in range(8):
            way = Vector2(tile, 0).rotate(45 * ray + 22)
            ends = (Vector2(x, y - 0.25 * tile) + way * (0.4 + 0.6 * share**power) for power in (1, 0.4))
            pygame.draw.aaline(screen, CREAM, next(ends), next(ends), max(round(tile / 16), 1))


def _fly(screen: pygame.Surface, camera: Camera, at: Vector2, tick: float, dipped: float) -> None:
    dip = 0.8 * math.sin(2 * math.pi * dipped) * (1 - dipped) ** 2 if dipped < 1 else 0
    (x, y), tile = camera.to_screen(at.x, at.y + dip), camera.tile
    shine(screen, LILAC, x, y - 0.3 * tile, 1.1 * tile, 0.25)
    beasts.moth(int(tick / (1.5 if dipped < 1 else 3)) % beasts.FLAPS).stamp(screen, x, y, tile)


def _spit(screen: pygame.Surface, camera: Camera, patrol: Patrol, tick: float) -> None:
    (x, y), tile, beat = camera.to_screen(patrol[HOME] + 0.5, patrol[ROW] + 1), camera.tile, tick % BEAT
    for end, way in ((FIRST, -1), (LAST, 1)):
        if flown := pip_flight(patrol, math.floor(tick), end):
            across = x + way * (flown + tick % 1 * PIP_SPEED) / TILE * tile
            for behind in range(3):
                shine(
                    screen,
                    beasts.STING,
                    across - 0.25 * way * behind * tile,
                    y - tile / 2,
                    tile / 2,
                    0.8 - 0.25 * behind,
                )
            beasts.pip(int(way * tick / 2) % 4).stamp(screen, across, y - tile / 2, tile)
        elif flown := pip_flight(patrol, math.floor(tick) - 6, end) * (beat > 6):
            shine(screen, ROSE, x + way * (flown / TILE + 0.3) * tile, y - tile / 2, 0.6 * tile, 0.7)
    full = max(beat - BEAT + SWELL_TICKS, 0) / SWELL_TICKS
    shine(screen, beasts.STING, x, y - tile / 2, 1.5 * tile, 0.7 * full)
    gourd = beasts.spitter(min(int(full * beasts.SWELLS + 0.6), beasts.SWELLS - 1))
    if beat < RECOIL_TICKS:
        gourd.stamp_bent(screen, x, y, tile * (0.82 + 0.06 * (beat // 4)), tile)
    else:
        gourd.stamp(screen, x + 0.035 * tile * math.sin(2.2 * tick) * (full > 0.65), y, tile)
