"""From arrays to surfaces, and the pictures that every scene uses: flowers, glows and lettering."""

import functools
from importlib.resources import files
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from game.flowers.genome import Flower
from game.flowers.painting import paint
from game.flowers.species import chart
from game.ui.art.colours import WHITE, Colour

Size = tuple[int, int]
WEIGHT = 600
FINE = 2
"""Letters are drawn this much too large and shrunk, because hinting spaces small ones unevenly."""


def surface(picture: NDArray[np.uint8]) -> pygame.Surface:
    """From RGBA by row and column, in the channel order that pygame blits fastest."""
    size = picture.shape[1], picture.shape[0]
    return pygame.image.frombuffer(picture.data, size, "RGBA").convert(pygame.Surface((1, 1), pygame.SRCALPHA))


def tinted(colour: Colour | NDArray[Any], alpha: NDArray[Any]) -> pygame.Surface:
    """One colour, or a field of them, seen through `alpha`, which runs from 0 to 1."""
    channels = np.asarray(colour).astype(np.uint32)
    pixels = (np.clip(alpha, 0, 1) * 255).astype(np.uint32, order="C") << 24
    pixels |= channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2]
    return pygame.image.frombuffer(pixels.data, (pixels.shape[1], pixels.shape[0]), "BGRA")


@functools.lru_cache(maxsize=8)
def scratch(purpose: str, size: Size, flags: int = 0) -> pygame.Surface:
    """A surface to reuse from frame to frame: getting a screenful of fresh memory takes several milliseconds."""
    room = pygame.Surface(size, flags, 32)
    room.fill(0)
    return room


@functools.lru_cache(maxsize=512)
def bloom(flower: Flower, size: int) -> pygame.Surface:
    return surface(paint(flower, max(size, 2)))


@functools.lru_cache(maxsize=256)
def ghost(species: int, size: int) -> pygame.Surface:
    return surface(chart().ghost(species, max(size, 2)))


@functools.lru_cache(maxsize=512)
def _glow(colour: Colour, radius: int, sixteenths: int) -> pygame.Surface:
    light = _white_glow(radius).copy()
    light.fill([min(channel * sixteenths // 16, 255) for channel in colour], special_flags=pygame.BLEND_RGB_MULT)
    return light


@functools.lru_cache(maxsize=64)
def _white_glow(radius: int) -> pygame.Surface:
    across = np.linspace(-1, 1, 48)
    light = np.clip(1 - np.hypot(across, across[:, np.newaxis]), 0, 1) ** 2
    small = tinted(light[..., np.newaxis] * WHITE, np.ones_like(light))
    return pygame.transform.smoothscale(small, (2 * radius, 2 * radius))


def shine(screen: pygame.Surface, colour: Colour, x: float, y: float, radius: float, strength: float) -> None:
    """Add a soft light. Sizes and strengths come in steps, so that few are ever drawn."""
    if sixteenths := round(strength * 16):
        step = max(4, 1 << max(int(radius).bit_length() - 3, 0))
        size = max(round(radius / step), 1) * step
        screen.blit(_glow(colour, size, sixteenths), (x - size, y - size), special_flags=pygame.BLEND_RGB_ADD)


@functools.lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    face = ImageFont.truetype(str(files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"), size)
    face.set_variation_by_axes([WEIGHT])
    return face


@functools.lru_cache(maxsize=1024)
def lettering(text: str, size: int, colour: Colour) -> pygame.Surface:
    """One line, whose middle is the middle of its capitals."""
    mask = Image.new("L", (FINE * (int(line_width(text, size)) + 2), FINE * round(size * 1.4)))
    ImageDraw.Draw(mask).text((0, FINE * round(size * 1.05)), text, 255, _font(FINE * size), anchor="ls")
    return tinted(colour, np.asarray(mask.reduce(FINE)) / np.float32(255))


@functools.lru_cache(maxsize=1024)
def line_width(text: str, size: int) -> float:
    return _font(FINE * size).getlength(text) / FINE


@functools.lru_cache(maxsize=256)
def rounded(size: Size, radius: int, colour: Colour, alpha: float, outline: int = 0) -> pygame.Surface:
    """A smooth rounded rectangle, filled or as an outline this many pixels wide."""
    radius = max(min(radius, size[0] // 2, size[1] // 2), 1)
    side = 2 * radius + 1
    offsets = np.maximum(np.abs(np.arange(side) - radius) - 0.5, 0)
    inside = radius - np.hypot(offsets, offsets[:, np.newaxis])
    cover = np.clip(inside + 0.5, 0, 1) - (np.clip(inside + 0.5 - outline, 0, 1) if outline else 0)
    stamp, panel = tinted(colour, cover * alpha), pygame.Surface(size, pygame.SRCALPHA)
    # The corners are kept as they are, and the pixel between them is stretched.
    spans = [
        ((0, radius, 0, radius), (radius, 1, radius, n - 2 * radius), (radius + 1, radius, n - radius, radius))
        for n in size
    ]
    for left, width, to_left, to_width in spans[0]:
        for top, height, to_top, to_height in spans[1]:
            if to_width > 0 and to_height > 0:
                piece, place = stamp.subsurface(left, top, width, height), (to_left, to_top, to_width, to_height)
                pygame.transform.scale(piece, (to_width, to_height), panel.subsurface(place))
    return panel
