"""A realm's picture: a corner of one of its levels, in the game's own art, with its weather moving."""

import functools

import pygame
from pygame import Vector2

from game.analysis.realms import Realm
from game.engine.world import blank_world
from game.ui.art.backdrop import Backdrop
from game.ui.art.colours import WHITE, level_palette, palette, rgb
from game.ui.art.surfaces import Size, rounded
from game.ui.art.vista import Vista
from game.ui.art.weather import Sky
from game.ui.camera import Camera
from game.ui.fixtures import Fixtures
from game.ui.landscape import Landscape, lay_rock
from game.ui.things import Things
from game.ui.widgets.pen import Box, Pen
from game.ui.wilderness import Wilderness
from game.ui.wildlife import Wildlife

TILE = 36
TICK = 30
WEATHER_ZOOM = 2.0
DUSK, DIMMEST = (84, 78, 128), (20, 17, 40)


class RealmPicture:
    """Slow to make, so make it on the painter's thread; quick to draw. A `ghost` is dim, and has no weather."""

    def __init__(self, realm: Realm, size: Size, ghost: bool) -> None:
        whole = _painting(realm)
        shown = pygame.Rect((0, 0), size).fit(whole.get_rect())
        shown.top = round(0.7 * (whole.height - shown.height))
        self._still = pygame.transform.smoothscale(whole.subsurface(shown), size)
        if ghost:
            self._still = pygame.transform.grayscale(self._still)
            self._still.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
            self._still.fill(DIMMEST, special_flags=pygame.BLEND_RGB_ADD)
        self._sky = None if ghost else Sky(realm.weather, size, WEATHER_ZOOM)
        self._sheet = pygame.Surface(size, pygame.SRCALPHA)

    def draw(self, pen: Pen, box: Box, now: float, opacity: float = 1) -> None:
        sheet = self._sheet
        sheet.blit(self._still)
        if self._sky:
            self._sky.draw(sheet, (0, 0), now)
        sheet.blit(rounded(sheet.size, pen.pixels(12), WHITE, 1), special_flags=pygame.BLEND_RGBA_MULT)
        sheet.set_alpha(round(255 * opacity))
        pen.screen.blit(sheet, pen.rect(box))


@functools.lru_cache(maxsize=64)
def realm_picture(realm: Realm, size: Size, ghost: bool) -> RealmPicture:
    return RealmPicture(realm, size, ghost)


@functools.cache
def _painting(realm: Realm) -> pygame.Surface:
    level, world = realm.glimpse, blank_world()
    # With no flower to tint it, a tomb takes the colour of its air.
    red, green, blue = (255 * part // max(rgb(realm.weather.tint)) for part in rgb(realm.weather.tint))
    colours, grid = level_palette(level, None) if level.style else palette("tomb", (red, green, blue)), level.grids[0]
    picture = pygame.Surface(((level.width - 2) * TILE, (level.height - 2) * TILE), depth=32)
    camera = Camera((level.width, level.height), Vector2())
    camera.tile = camera.near_tile = camera.far_tile = TILE
    camera.left = camera.top = -TILE
    if colours.shares:
        Vista(colours, picture.size).draw(picture, 700 * realm.number, 0, 0)
    else:
        Backdrop(colours, picture.size).draw(picture, 700 * realm.number, 0.5)
    land = (Wilderness if colours.shares else Landscape)(grid, colours)
    lay_rock(picture, camera, land.now, colours)
    land.draw_growth(picture, camera, 0, None)
    Fixtures(level, world, colours).draw(picture, camera, TICK, 0)
    Things(level, world).draw(picture, camera, grid, 0)
    Wildlife(level, world).draw(picture, camera, TICK, 0)
    return picture
