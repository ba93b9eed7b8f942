"""The pool in which a vision shows: a corner of its level, under as much mist as the vision is vague."""

import functools
import math
from typing import NamedTuple

import numpy as np
import pygame
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image, ImageFilter

from game.analysis.glimpses import SHOWN_BY
from game.analysis.realms import realm_of
from game.base.seeds import stream
from game.campaign.visions import Vision
from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.world import TILE, new_world
from game.flowers.genome import Flower
from game.ui.art.backdrop import Backdrop, draw_motes
from game.ui.art.colours import CREAM, INK, LILAC, WHITE, Colour, level_palette, mix
from game.ui.art.hero import Hero
from game.ui.art.surfaces import Size, tinted
from game.ui.art.vista import Vista
from game.ui.art.weather import Sky
from game.ui.camera import ease
from game.ui.overview import paint_still, whole_view
from game.ui.scenes.page import night

COLUMNS, ROWS = 21, 12
BLUR = 0.3
"""Of the vaguest vision, in tiles."""
CLEARING = 1.6
"""Seconds in which the mist parts."""
RIPPLES = 64


class Sight(NamedTuple):
    vision: Vision
    picture: pygame.Surface
    sky: Sky | None


def paint_sight(vision: Vision, lantern: Flower | None, size: Size) -> Sight:
    """Slow, and any thread may do it. The gardener is shown standing where there is most to see."""
    level, tile, picture = vision.level, size[0] // COLUMNS, pygame.Surface(size, depth=32)
    colours, (column, row) = level_palette(level, lantern), _vantage(level, vision.doors[-1].spoke)
    camera = whole_view(level, tile, tile)
    camera.left = min(max(size[0] // 2 - column * tile, size[0] - level.width * tile), 0)
    camera.top = min(max(round(0.62 * size[1]) - row * tile, size[1] - level.height * tile), 0)
    if colours.shares:
        Vista(colours, size).draw(picture, -camera.left, 0, 0)
    else:
        Backdrop(colours, size).draw(picture, -camera.left, 0.5)
    paint_still(picture, camera, level, 0, colours, grassed=True)
    world, hero, at = new_world(level), Hero(lantern), pygame.Vector2(column + 0.5, row + 1)
    world.x, world.y, world.grounded = round(at.x * TILE), round(at.y * TILE), 1
    for frame in range(40):  # The scarf and the lantern need a moment to settle.
        hero.update(world, at, 1 / 60, frame / 60)
    blurred = Image.frombytes("RGB", size, pygame.image.tobytes(picture, "RGB"))
    blurred = blurred.filter(ImageFilter.GaussianBlur(BLUR * tile * (1 - vision.clarity) ** 2))
    picture.blit(pygame.image.frombytes(blurred.tobytes(), size, "RGB"))
    hero.draw(picture, camera, world, at, 1)
    return Sight(vision, picture, None if level.vault else Sky(realm_of(level).weather, size, 1.5))


def draw_pool(
    screen: pygame.Surface, place: pygame.Rect, light: Colour, now: float, sight: Sight | None, since: float
) -> None:
    """`since` is the seconds for which the sight has been there."""
    sheet, (width, height) = screen.subsurface(place), place.size
    parted = ease(since / CLEARING) if sight else 0
    sheet.fill(mix(mix(light, LILAC, 0.6), INK, 0.8))
    if sight:
        sight.picture.set_alpha(round(255 * parted) if parted < 1 else None)
        sway = width * (0.001 + 0.008 * (1 - sight.vision.clarity * parted) + 0.03 * (1 - parted))
        band = math.ceil(height / RIPPLES)
        for top in range(0, height, band):
            shift = sway * math.sin(1.5 * now + 14 * top / height)
            sheet.blit(sight.picture, (round(shift), top), (0, top, width, band))
        if sight.sky:
            sight.sky.draw(sheet, (0, 0), now, parted * sight.vision.clarity)
    thickness = 1 - parted * (0.55 + 0.45 * sight.vision.clarity) if sight else 1
    for layer, pace in enumerate((0.035, -0.022) if thickness > 0.01 else ()):
        mist = _mist(place.size, mix(light, LILAC, 0.35) if layer else LILAC, layer)
        mist.set_alpha(round(255 * thickness))
        left = -round(now * pace * width) % width
        sheet.blits([(mist, (left, 0)), (mist, (left - width, 0))])
    draw_motes(sheet, CREAM, 0, 0, now)
    sheet.blit(_shore(screen.size, tuple(place)))


def _vantage(level: Level, spoke: str) -> Cell:
    """The safe foothold with the most kinds of thing in view, above all the kind that the door promised."""
    picture = np.where(level.grids[0] == tiles.ROCK, tiles.ROCK, level.picture)

    def in_view(cells: np.ndarray) -> np.ndarray:
        padded = np.pad(cells, ((ROWS // 2, ROWS // 4), (COLUMNS // 3,) * 2))
        return np.asarray(sliding_window_view(padded, (ROWS // 2 + ROWS // 4 + 1, 2 * (COLUMNS // 3) + 1)).sum((2, 3)))

    kinds = {name: tiles.among(picture, *kind) for name, kind in SHOWN_BY.items()}
    kinds |= {"seed": picture == tiles.SEED, "pollen": picture == tiles.POLLEN}
    score = sum((1 + (name in (spoke, "seed"))) * in_view(cells).clip(0, 3) ** 0.5 for name, cells in kinds.items())
    rock = in_view(picture == tiles.ROCK)
    crowded = sum(np.roll(level.things != tiles.NOTHING, by, (0, 1)) for by in ((0, -1), (0, 0), (0, 1), (-1, 0)))
    score = score - abs(rock - 35) / 20 - 3 * crowded
    row, column = np.unravel_index(np.where(tiles.footholds(picture), score, -np.inf).argmax(), picture.shape)
    return int(column), int(row)


@functools.lru_cache(maxsize=2)
def _mist(size: Size, colour: Colour, layer: int) -> pygame.Surface:
    """Noise with only its long waves left, which therefore wraps round."""
    rows, columns = 54, 96
    waves = np.hypot(np.fft.fftfreq(rows)[:, np.newaxis] * 1.1, np.fft.rfftfreq(columns) * 2.6)
    noise = np.fft.irfft2(np.fft.rfft2(stream("mist", layer).normal(size=(rows, columns))) / (0.07 + waves) ** 3.6)
    cloud = np.pad(0.24 + 0.14 * (noise - noise.mean()) / noise.std(), ((0, 0), (0, 1)), "wrap")
    return pygame.transform.smoothscale(tinted(colour, cloud), size)


@functools.lru_cache(maxsize=1)
def _shore(window: Size, place: tuple[int, ...]) -> pygame.Surface:
    """The page's night, with a clear middle and a wavering edge."""
    x, y = np.meshgrid(np.linspace(-1, 1, 192), np.linspace(-1, 1, 108))
    turn = np.arctan2(y, x)
    out = (abs(x) ** 3.4 + abs(y) ** 3.4) ** (1 / 3.4) + 0.014 * (np.sin(7 * turn) + np.sin(12 * turn + 1) + 2)
    edge = ((1 - out) / 0.2).clip(0, 1)
    shore = pygame.transform.smoothscale(tinted(WHITE, 1 - edge * edge * (3 - 2 * edge)), place[2:])
    shore.blit(night(window), (0, 0), place, pygame.BLEND_RGB_MULT)
    return shore
