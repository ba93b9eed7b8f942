"""The whole of a level at once: a still picture, and the folded map of the wilds."""

import functools

import numpy as np
import pygame
from pygame import Vector2

from game.engine.level import Level
from game.engine.world import blank_world
from game.ui.art.backdrop import backdrop
from game.ui.art.colours import INK, Palette, mix
from game.ui.art.plan import plan
from game.ui.art.surfaces import scratch, tinted
from game.ui.art.vista import vista
from game.ui.camera import Camera, ease
from game.ui.fixtures import Fixtures
from game.ui.landscape import Landscape, lay_rock
from game.ui.things import Things
from game.ui.vaults.fittings import Fittings
from game.ui.vaults.interior import Interior
from game.ui.wild_camera import WildCamera
from game.ui.wilderness import Wilderness
from game.ui.wildlife import Wildlife

PAINTED_TILE = 8
"""With fewer pixels to a tile, a plan is clearer than a painting."""
LARGER_THAN_LIFE = 26
"""As the tile of play, it has what matters drawn large in a small picture."""


def whole_view(level: Level, tile: int, near_tile: int) -> Camera:
    """A camera that puts the level's corner at the corner of a picture."""
    camera = Camera((level.width, level.height), Vector2())
    camera.tile, camera.far_tile, camera.near_tile, camera.pulled_back = tile, tile, near_tile, 1
    return camera


def landscape_of(level: Level, state: int, colours: Palette) -> Landscape:
    if level.vault:
        return Interior(level, state, colours)
    return (Wilderness if colours.shares else Landscape)(level.grids[state], colours)


def paint_still(
    picture: pygame.Surface, camera: Camera, level: Level, state: int, colours: Palette, grassed: bool = False
) -> None:
    """All of a level that has not been played, over whatever air the picture holds."""
    world, land = blank_world(), landscape_of(level, state, colours)
    world.levers = state
    if isinstance(land, Interior):
        land.draw_walls(picture, camera)
    lay_rock(picture, camera, land.now, colours)
    if grassed:  # Grass shows only from near; but rock laid from near would crowd out a level's own.
        camera.pulled_back = 0
    if fittings := level.vault and Fittings(level, world, colours):
        fittings.draw_behind(picture, camera, 0.5)
    land.draw_growth(picture, camera, 0, None)
    Fixtures(level, world, colours).draw(picture, camera, 0, 0)
    Things(level, world).draw(picture, camera, level.grids[state], 0)
    Wildlife(level, world).draw(picture, camera, 0, 0)
    if fittings:
        fittings.draw_before(picture, camera, 0, 0)
        fittings.draw_doors(picture, camera, 0)


@functools.lru_cache(maxsize=3)
def terrain_picture(level: Level, colours: Palette, tile: int) -> pygame.Surface:
    """A vault's has its things in it too, since it is shown only before play."""
    if level.vault:
        picture = pygame.Surface((level.width * tile, level.height * tile), depth=32)
        picture.fill(mix(colours.sky[2], colours.glow, 0.15))
        paint_still(picture, whole_view(level, tile, LARGER_THAN_LIFE), level, 0, colours)
        return picture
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
    if colours.shares:
        vista(colours, size).draw(picture, 0, 0, 0)
    else:
        backdrop(colours, size).draw(picture, 0, 0)
    small = pygame.transform.box_blur(pygame.transform.smoothscale(picture, (size[0] // 3, size[1] // 3)), 1)
    small.fill(mix(colours.sky[3], (110, 104, 140), 0.75), special_flags=pygame.BLEND_RGB_MULT)
    return pygame.transform.smoothscale(small, size, picture)
