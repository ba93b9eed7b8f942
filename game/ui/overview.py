"""The whole of a level of the wilds, as a folded map."""

import functools

import numpy as np
import pygame
from pygame import Vector2

from game.engine.level import Level
from game.ui.art.colours import INK, Palette, mix
from game.ui.art.plan import plan
from game.ui.art.surfaces import scratch, tinted
from game.ui.art.vista import vista
from game.ui.camera import Camera, ease
from game.ui.landscape import lay_rock
from game.ui.wild_camera import WildCamera
from game.ui.wilderness import Wilderness

PAINTED_TILE = 8
"""With fewer pixels to a tile, a plan is clearer than a painting."""


def whole_view(level: Level, tile: int, near_tile: int) -> Camera:
    """A camera that puts the level's corner at the corner of a picture."""
    camera = Camera((level.width, level.height), Vector2())
    camera.tile, camera.far_tile, camera.near_tile, camera.pulled_back = tile, tile, near_tile, 1
    return camera


@functools.lru_cache(maxsize=3)
def terrain_picture(level: Level, colours: Palette, tile: int) -> pygame.Surface:
    if tile < PAINTED_TILE:
        return plan(level, colours, tile)
    picture, camera = pygame.Surface((level.width * tile, level.height * tile)), whole_view(level, tile, tile)
    air = np.linspace([mix(colours.sky[1], colours.sky[2], 0.4)], [mix(colours.sky[2], colours.far, 0.45)], 16)
    pygame.transform.smoothscale(tinted(air.repeat(2, axis=1), np.ones((16, 2))), picture.size, picture)
    land = Wilderness(level.grids[0], colours)
    lay_rock(picture, camera, land.now, colours)
    land.draw_growth(picture, camera, 0, None)
    return picture


def draw_overview(screen: pygame.Surface, camera: WildCamera, picture: pygame.Surface, colours: Palette) -> None:
    """Over what is on screen, as strongly as the camera is pulled back."""
    sheet = screen if camera.pulled_back == 1 else scratch("map", screen.size)
    sheet.blit(haze(colours, screen.size))
    tile = camera.fold.tile
    for cells, corner in camera.fold.strips:
        part = pygame.Rect([side * tile for side in cells])
        frame = pygame.Rect(corner, part.size).inflate(6, 6)
        sheet.fill(INK, frame.inflate(-2, -2))
        sheet.blit(picture, corner, part)
        pygame.draw.rect(sheet, mix(colours.rim, INK, 0.45), frame, 2, 5)
    if sheet is not screen:
        sheet.set_alpha(round(255 * ease(camera.pulled_back)))
        screen.blit(sheet)
        sheet.set_alpha(None)


@functools.lru_cache(maxsize=3)
def haze(colours: Palette, size: tuple[int, int]) -> pygame.Surface:
    """The backdrop, dimmed and out of focus."""
    picture = pygame.Surface(size)
    vista(colours, size).draw(picture, 0, 0, 0)
    small = pygame.transform.box_blur(pygame.transform.smoothscale(picture, (size[0] // 3, size[1] // 3)), 1)
    small.fill(mix(colours.sky[3], (110, 104, 140), 0.75), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(small, size, picture)
