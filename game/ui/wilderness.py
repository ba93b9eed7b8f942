"""The terrain of the wilds, which is too large to paint whole: rock is painted a little ahead of the camera."""

import functools
import itertools
import math

import numpy as np
import pygame
from pygame import Vector2

from game.engine.tiles import Grid
from game.ui.art import wild_plants
from game.ui.art.colours import WHITE, Palette, mix, style_by_lot
from game.ui.art.rock import EMPTY, PIECE, Piece, near_piece
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import tinted
from game.ui.art.vista import vista
from game.ui.camera import Camera
from game.ui.ground import LOTS, ground_of, is_tower
from game.ui.landscape import Landscape, lay_rock

AHEAD = 6
"""Tiles beyond the view within which rock is painted."""
PIT, STOREY = 4, 12
"""In tiles: the depth of the dark in a pit, and the height of one storey of a tower's back wall."""


class Wilderness(Landscape):
    def shift_to(self, grid: Grid, source: Vector2) -> None:
        self.now = ground_of(grid, wild=True)

    def draw_rock(self, screen: pygame.Surface, camera: Camera, now: float) -> None:
        (height, width), tile = self.now.grid.shape, camera.near_tile
        vista(self.colours, screen.size).draw(screen, camera.scroll.x, -camera.scroll.y, now)
        if is_tower(width):
            storey = back_wall(self.colours, width, tile)
            top = round(camera.top)
            for y in range(max(top, top % storey.height - storey.height), screen.height, storey.height):
                # The summit is open to the sky.
                screen.blit(fading_in(storey) if y == top else storey, (camera.left, y))
        screen.blit(pit_dark(self.colours, screen.width, tile), (0, camera.top + (height + 1 - PIT) * tile))
        lay_rock(screen, camera, self.now, self.colours)
        # A row of pieces coming into view unpainted would drop a frame; a band or two a frame does not.
        waiting = self.unfinished_pieces(screen.size, camera)
        for piece in waiting[: 1 + (len(waiting) > 4)]:
            piece.paint_band()

    def unfinished_pieces(self, window: tuple[int, int], camera: Camera) -> list[Piece]:
        """In view or near it."""
        left, top, right, bottom = (math.floor(side / PIECE) for side in camera.in_view(window, AHEAD))
        places = itertools.product(range(left, right + 1), range(top, bottom + 1))
        windows = (self.now.face.window(*place) for place in places)
        pieces = (near_piece(window, camera.near_tile, self.colours) for window in windows if window != EMPTY)
        return [piece for piece in pieces if not piece.finished]

    def _style(self, lot: int) -> int:
        return style_by_lot(self.colours.shares, lot / LOTS)

    def _tuft(self, variety: int, lot: int, bend: int) -> Sketch:
        return wild_plants.plant(self.colours, self._style(lot), variety, bend)

    def _ledge(self, variety: int, lot: int) -> Sketch:
        return wild_plants.ledge(self.colours, self._style(lot), bool(variety & 1), bool(variety & 2))

    def _vine(self, variety: int) -> Sketch:
        return wild_plants.vine(self.colours, bool(variety & 1), bool(variety & 2))

    def _thorns(self) -> Sketch:
        return wild_plants.thorns()


@functools.lru_cache(maxsize=2)
def pit_dark(colours: Palette, width: int, tile: int) -> pygame.Surface:
    depth = np.linspace(0, 1, PIT * tile)[:, np.newaxis]
    return pygame.transform.scale(tinted(colours.deep, 1.25 * depth**1.3), (width, PIT * tile))


@functools.lru_cache(maxsize=2)
def fading_in(storey: pygame.Surface) -> pygame.Surface:
    faded = pygame.transform.scale(tinted(WHITE, np.linspace([-0.6], [1], storey.height)), storey.size)
    faded.blit(storey, special_flags=pygame.BLEND_RGBA_MULT)
    return faded


@functools.lru_cache(maxsize=2)
def back_wall(colours: Palette, columns: int, tile: int) -> pygame.Surface:
    """One storey: pointed arches that the sky shows through, too faint to be taken for a floor."""
    bay = columns / max(round(columns / 5.3), 1)
    across = np.abs((np.arange(columns * tile, dtype=np.float32) + 0.5) / tile % bay - bay / 2)
    down = ((np.arange(STOREY * tile, dtype=np.float32) + 0.5) / tile)[:, np.newaxis]
    opening = np.minimum(0.62 * bay - np.hypot(across + 0.22 * bay, (4.6 - down).clip(0)), STOREY - 0.01 - down)
    wall, moulding = (0.5 - opening * tile).clip(0, 1), (0.5 - (opening + 0.16) * tile).clip(0, 1)
    mist = (down / 1.2).clip(0, 1) * (1 - down / STOREY) ** 0.5
    return tinted(mix(colours.near, colours.deep, 0.3), 0.3 + (0.25 * wall + 0.25 * moulding) * mist)
