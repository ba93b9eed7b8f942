"""A level's terrain on screen, and the wave that rolls one grid into another."""

import functools
import math
from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Vector2

from game.base.seeds import stream
from game.engine.tiles import AIR, LEDGE, ROCK, THORNS, VINE, Grid
from game.ui.art import greenery
from game.ui.art.colours import CRUMBLES, GROWS, Palette
from game.ui.art.particles import Particles
from game.ui.art.rock import EMPTY, PIECE, SOLID, RockFace, far_piece, near_piece
from game.ui.art.surfaces import shine
from game.ui.camera import Camera

WAVE_SPEED = 58
"""Tiles a second."""
SMALLEST_GRASS = 26
LUCK = stream("scenery").integers(1 << 16, size=(32, 32))
GRASS, ROOTS = 10, 11


class Ground:
    """One grid, ready to draw."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.face = grid, RockFace(grid)
        around = np.pad(grid, 1, constant_values=AIR)
        above, below, left, right = around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]
        rows, columns = np.indices(grid.shape)
        luck = LUCK[rows % 32, columns % 32]
        clear = (grid == AIR) | (grid == VINE)
        tufts = np.where(luck % 11 < 4, np.minimum(luck % 11, greenery.BLOSSOM), greenery.TUFTS - 1 - luck % 4)
        kinds = (
            (ROOTS, (grid == AIR) & (above == ROCK) & (luck % 3 == 0), luck // 3 % 3),
            (VINE, grid == VINE, rows % 2 + 2 * (below != VINE)),
            (LEDGE, grid == LEDGE, (left == AIR) + 2 * (right == AIR)),
            (GRASS, clear & (below == ROCK), tufts),
            (THORNS, grid == THORNS, luck),
        )
        self.growth = np.concatenate(
            [
                np.column_stack([columns[at], rows[at], np.full(at.sum(), kind), variety[at]])
                for kind, at, variety in kinds
            ]
        )

    def paint_ahead(self, colours: Palette, near_tile: int, far_tile: int) -> None:
        """Fill the caches, on another thread. A level too big for them is painted as it comes into view."""
        height, width = self.grid.shape
        pieces = [(x, y) for y in range(-1, height // PIECE + 1) for x in range(-1, width // PIECE + 2)]
        windows = [window for piece in pieces if (window := self.face.window(*piece)) not in (SOLID, EMPTY)]
        for paint, tile, most in ((far_piece, far_tile, 200), (near_piece, near_tile, 60)):
            for window in windows if len(windows) <= most and tile else ():
                paint(window, tile, colours)


def ground_of(grid: Grid) -> Ground:
    return _ground(grid.tobytes(), grid.shape[1])


@functools.lru_cache(maxsize=32)
def _ground(cells: bytes, width: int) -> Ground:
    return Ground(np.frombuffer(cells, np.uint8).reshape(-1, width))


class Landscape:
    def __init__(self, grid: Grid, colours: Palette) -> None:
        self.colours, self.now = colours, ground_of(grid)
        self._was: Ground | None = None
        self._source, self._radius = Vector2(), 0.0

    @property
    def shifting(self) -> bool:
        return self._was is not None

    def shift_to(self, grid: Grid, source: Vector2) -> None:
        self._was, self.now = self.now if grid.shape == self.now.grid.shape else None, ground_of(grid)
        self._source, self._radius = source, 1.5

    def update(self, dt: float, particles: Particles) -> None:
        if not self._was:
            return
        inner, self._radius = self._radius, self._radius + WAVE_SPEED * dt
        before, after = self._was.grid, self.now.grid
        rows, columns = np.nonzero(before != after)
        distance = np.hypot(columns + 0.5 - self._source.x, rows + 0.5 - self._source.y)
        for index in np.flatnonzero((distance >= inner) & (distance < self._radius))[:8].tolist():
            row, column = int(rows[index]), int(columns[index])
            if before[row, column] == ROCK or after[row, column] == AIR:
                particles.crumbs(column + 0.5, row + 0.5, self.colours.rim, 2)
                particles.sparks(column + 0.5, row + 0.5, CRUMBLES, 1, speed=1)
            else:
                particles.sparks(column + 0.5, row + 0.5, GROWS, 2, speed=2)
        if self._radius > math.hypot(*after.shape):
            self._was = None

    def draw_growth(self, screen: pygame.Surface, camera: Camera, now: float, brushed_at: Vector2 | None) -> None:
        """Everything but rock. Grass leans in the breeze, and away from whoever passes."""
        tile, colours = camera.tile, self.colours
        for column, row, kind, variety in self._growth_in_view(screen, camera):
            x, y = camera.left + (column + 0.5) * tile, camera.top + row * tile
            if kind == GRASS:
                bend = 1.2 * math.sin(1.7 * now + 0.6 * column)
                if brushed_at and abs(away := column + 0.5 - brushed_at.x) < 1.1 and abs(row + 1 - brushed_at.y) < 0.7:
                    bend = math.copysign(greenery.BENDS, away)
                if variety == greenery.BLOSSOM:
                    shine(screen, colours.blossom, x, y + 0.6 * tile, 1.5 * tile, 0.2)
                greenery.tuft(colours, variety, round(bend)).stamp(screen, x, y + tile, tile)
            elif kind == VINE:
                sway = 0.05 * tile * math.sin(1.5 * now + 0.35 * row + column)
                greenery.vine(colours, bool(variety & 1), bool(variety & 2)).stamp(screen, x + sway, y, tile)
            elif kind == ROOTS:
                greenery.rootlets(colours, variety).stamp(screen, x, y, tile)
            elif kind == LEDGE:
                greenery.ledge(colours, bool(variety & 1), bool(variety & 2)).stamp(screen, x, y, tile)
            else:
                greenery.thorns().stamp(screen, x, y + tile, tile)

    def draw_rock(self, screen: pygame.Surface, camera: Camera) -> None:
        left, top, right, bottom = (math.floor(side / PIECE) for side in camera.in_view(screen.get_size(), -0.001))
        for down in range(top, bottom + 1):
            for across in range(left, right + 1):
                (x, y), (far_x, far_y) = (camera.to_screen((across + n) * PIECE, (down + n) * PIECE) for n in (0, 1))
                place = pygame.Rect(round(x), round(y), round(far_x) - round(x), round(far_y) - round(y))
                for shown, part in self._parts(camera, across, down, place):
                    self._draw_piece(screen, camera, shown.face.window(across, down), place, part)
        if self._was and (fade := 1 - self._radius / 50) > 0:
            lights, view = min(round(5 * self._radius), 120), screen.get_rect()
            for light in range(lights):
                at = camera.to_screen(*self._source + Vector2(self._radius, 0).rotate(360 * light / lights))
                if view.collidepoint(at):
                    shine(screen, self.colours.mote, *at, 1.6 * camera.tile, 0.35 * fade)

    def _growth_in_view(self, screen: pygame.Surface, camera: Camera) -> Iterator[list[int]]:
        left, top, right, bottom = camera.in_view(screen.get_size(), 1.5)
        for shown in (self._was, self.now):
            if shown:
                x, y, kind = shown.growth[:, 0] + 0.5, shown.growth[:, 1] + 0.5, shown.growth[:, 2]
                seen = (
                    (x > left)
                    & (x < right)
                    & (y > top)
                    & (y < bottom)
                    & ((kind < GRASS) | (camera.tile >= SMALLEST_GRASS))
                )
                if self._was:
                    seen &= (np.hypot(x - self._source.x, y - self._source.y) < self._radius) == (shown is self.now)
                yield from shown.growth[seen].tolist()

    def _parts(
        self, camera: Camera, across: int, down: int, place: pygame.Rect
    ) -> Iterator[tuple[Ground, pygame.Rect]]:
        """Which terrain shows in which part of a piece: the new one inside the wave, and the old one outside."""
        middle = Vector2(across + 0.5, down + 0.5) * PIECE
        beyond = middle.distance_to(self._source) - self._radius
        if not self._was or abs(beyond) > 0.75 * PIECE:
            yield self._was if self._was and beyond > 0 else self.now, place
            return
        for band in range(0, PIECE, 2):
            half = math.sqrt(max(self._radius**2 - (down * PIECE + band + 1 - self._source.y) ** 2, 0))
            cuts = [round(camera.left + round(self._source.x + way * half) * camera.tile) for way in (-1, 1)]
            edges = [place.left, *(min(max(cut, place.left), place.right) for cut in cuts), place.right]
            top, bottom = (place.top + place.height * n // PIECE for n in (band, band + 2))
            for shown, start, end in zip((self._was, self.now, self._was), edges, edges[1:], strict=False):
                if end > start:
                    yield shown, pygame.Rect(start, top, end - start, bottom - top)

    def _draw_piece(
        self, screen: pygame.Surface, camera: Camera, window: bytes, place: pygame.Rect, part: pygame.Rect
    ) -> None:
        if window == SOLID:
            screen.fill(self.colours.deep, part.clip(screen.get_rect()))
        elif window != EMPTY:
            far = camera.pulled_back > 0.5
            piece = (
                far_piece(window, camera.far_tile, self.colours)
                if far
                else near_piece(window, camera.near_tile, self.colours)
            )
            if piece.size != place.size:
                piece = _stretched(piece, place.size)
            screen.blit(piece, part, part.move(-place.left, -place.top))


@functools.lru_cache(maxsize=2)
def _stretched(piece: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Unfiltered, which is quick and is only ever seen in mid-zoom."""
    return pygame.transform.scale(piece, size)
