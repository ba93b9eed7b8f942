"""A realm's picture: a corner of one of its levels, in the game's own art, with its weather moving."""

import functools
from concurrent.futures import Executor, Future

import pygame

from game.analysis.realms import Realm
from game.engine.world import blank_world
from game.flowers.genome import Flower
from game.ui.art.backdrop import Backdrop
from game.ui.art.colours import WHITE, level_palette, palette, rgb
from game.ui.art.surfaces import Size, rounded
from game.ui.art.vista import Vista
from game.ui.art.weather import Sky
from game.ui.fixtures import Fixtures
from game.ui.landscape import Landscape, lay_rock
from game.ui.overview import whole_view
from game.ui.things import Things
from game.ui.widgets.pen import Box, Pen
from game.ui.wilderness import Wilderness
from game.ui.wildlife import Wildlife

TILE = 36
TICK = 30
WEATHER_ZOOM = 2.0
FADE_STEP = 28
DUSK, DIMMEST = (84, 78, 128), (20, 17, 40)


class RealmPicture:
    """Slow to make and quick to draw. A `ghost` is dim, and has no weather."""

    def __init__(self, realm: Realm, size: Size, ghost: bool, muse: Flower | None) -> None:
        whole = _painting(realm, muse)
        shown = pygame.Rect((0, 0), size).fit(whole.get_rect())
        shown.top = round(0.7 * (whole.height - shown.height))
        self._still = pygame.transform.smoothscale(whole.subsurface(shown), size)
        if ghost:
            self._still = pygame.transform.grayscale(self._still)
            self._still.fill(DUSK, special_flags=pygame.BLEND_RGB_MULT)
            self._still.fill(DIMMEST, special_flags=pygame.BLEND_RGB_ADD)
        self._sky = None if ghost else Sky(realm.weather, size, WEATHER_ZOOM)
        self._sheet, self._opacity = pygame.Surface(size, pygame.SRCALPHA), 0
        self._moment: float | None = None

    def draw(self, pen: Pen, box: Box, now: float) -> None:
        """It fades in over its first few frames."""
        sheet = self._sheet
        if self._moment is None or (self._sky and now != self._moment):
            self._moment = now
            sheet.blit(self._still)
            if self._sky:
                self._sky.draw(sheet, (0, 0), now)
            sheet.blit(rounded(sheet.size, pen.pixels(12), WHITE, 1), special_flags=pygame.BLEND_RGBA_MULT)
        self._opacity = min(self._opacity + FADE_STEP, 255)
        sheet.set_alpha(self._opacity)
        pen.screen.blit(sheet, pen.rect(box))


@functools.lru_cache(maxsize=96)
def ordered(realm: Realm, size: Size, ghost: bool, muse: Flower | None, painter: Executor) -> Future[RealmPicture]:
    return painter.submit(RealmPicture, realm, size, ghost, muse)


@functools.lru_cache(maxsize=32)
def _painting(realm: Realm, muse: Flower | None) -> pygame.Surface:
    level, world = realm.glimpse, blank_world()
    # With no flower to tint it, a tomb takes the colour of its air.
    red, green, blue = (255 * part // max(rgb(realm.weather.tint)) for part in rgb(realm.weather.tint))
    colours = level_palette(level, muse) if level.style or muse else palette("tomb", (red, green, blue))
    grid = level.grids[0]
    picture = pygame.Surface(((level.width - 2) * TILE, (level.height - 2) * TILE), depth=32)
    camera = whole_view(level, TILE, TILE)
    camera.left = camera.top = -TILE
    if colours.shares:
        Vista(colours, picture.size).draw(picture, 700 * realm.number, 0, 0)
    else:
        Backdrop(colours, picture.size).draw(picture, 700 * realm.number, 0.5)
    land = (Wilderness if colours.shares else Landscape)(grid, colours)
    lay_rock(picture, camera, land.now, colours)
    camera.pulled_back = 0  # Grass shows only from near; but rock laid from near would crowd out a level's own.
    land.draw_growth(picture, camera, 0, None)
    Fixtures(level, world, colours).draw(picture, camera, TICK, 0)
    Things(level, world).draw(picture, camera, grid, 0)
    Wildlife(level, world).draw(picture, camera, TICK, 0)
    return picture
