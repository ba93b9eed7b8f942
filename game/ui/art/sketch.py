"""A small vector pad. Sprites are drawn large, in tile units with y downward, and shrunk to the size wanted."""

import functools
import math
from functools import cached_property

import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageFilter

from game.ui.art.colours import Colour
from game.ui.art.surfaces import surface

Point = tuple[float, float]
MOST_SIZES = 96
_ALONG = np.linspace(0, 1, 8, endpoint=False)[:, np.newaxis, np.newaxis]
_BASIS = (1 - _ALONG) ** 2 / 2, 0.5 + _ALONG - _ALONG**2, _ALONG**2 / 2


class Sketch:
    def __init__(self, left: float, top: float, right: float, bottom: float, detail: int = 160) -> None:
        self.left, self.top, self.width, self.height = left, top, right - left, bottom - top
        self._detail = detail
        self._image = Image.new("RGBA", (round(self.width * detail), round(self.height * detail)))
        self._pad = ImageDraw.Draw(self._image)
        self._sizes: dict[tuple[int, bool], pygame.Surface] = {}

    def polygon(self, points: list[Point], colour: Colour, fading_to: Colour | None = None) -> None:
        pixels = (np.array(points) - (self.left, self.top)) * self._detail
        if fading_to is None:
            self._pad.polygon(pixels.ravel().tolist(), colour)
            return
        corner = pixels.min(axis=0).astype(int)
        width, height = (pixels.max(axis=0) - corner + 2).astype(int).tolist()
        mask = Image.new("L", (width, height))
        ImageDraw.Draw(mask).polygon((pixels - corner).ravel().tolist(), 255)
        fade = Image.fromarray(np.linspace((*colour, 255), (*fading_to, 255), height).astype(np.uint8)[:, np.newaxis])
        self._image.paste(fade.resize((width, height), Image.Resampling.NEAREST), tuple(corner.tolist()), mask)

    def blob(self, points: list[Point], colour: Colour, fading_to: Colour | None = None) -> None:
        """A polygon with its corners rounded away. Give a point twice to keep it sharp."""
        self.polygon(_smooth([*points, *points[:2]], keep_ends=False), colour, fading_to)

    def oval(
        self, x: float, y: float, across: float, down: float, colour: Colour, fading_to: Colour | None = None
    ) -> None:
        turns = np.linspace(0, 2 * math.pi, 40)
        self.polygon(list(zip(x + across * np.cos(turns), y + down * np.sin(turns), strict=True)), colour, fading_to)

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._pad.circle(((x - self.left) * self._detail, (y - self.top) * self._detail), radius * self._detail, colour)

    def box(
        self, left: float, top: float, right: float, bottom: float, colour: Colour, fading_to: Colour | None = None
    ) -> None:
        ease = min(0.14, (right - left) / 2, (bottom - top) / 2)
        side = [(left + ease, top), (right - ease, top), (right, top), (right, top + ease), (right, bottom - ease)]
        rest = [(right, bottom), (right - ease, bottom), (left + ease, bottom), (left, bottom), (left, bottom - ease)]
        self.blob([*side, *rest, (left, top + ease), (left, top)], colour, fading_to)

    def stroke(self, points: list[Point], width: float, colour: Colour, to_width: float | None = None) -> None:
        """A smooth line, which may taper."""
        path = np.array(_smooth(points, keep_ends=True))
        heading = np.gradient(path, axis=0)
        halves = np.linspace(width, width if to_width is None else to_width, len(path)) / 2
        side = heading[:, ::-1] * (1, -1) * (halves / (np.hypot(*heading.T) + 1e-9))[:, np.newaxis]
        self.polygon([*map(tuple, path + side), *map(tuple, (path - side)[::-1])], colour)
        for end in (0, -1):
            self.dot(path[end, 0], path[end, 1], halves[end], colour)

    def leaf(
        self, x: float, y: float, degrees: float, length: float, colour: Colour, fading_to: Colour | None = None
    ) -> None:
        """From its stalk, pointing this many degrees clockwise from straight up."""
        dx, dy = length * math.sin(math.radians(degrees)), -length * math.cos(math.radians(degrees))
        shape = ((0, 0), (0, 0), (0.45, 0.36), (1, 0), (1, 0), (0.45, -0.36))
        self.blob([(x + along * dx - out * dy, y + along * dy + out * dx) for along, out in shape], colour, fading_to)

    def outlined(self, colour: Colour, width: float = 0.03) -> Sketch:
        """A finished copy, set off from a bright sky."""
        spread = self._image.getchannel("A").filter(ImageFilter.BoxBlur(width * self._detail))
        edge = Image.new("RGBA", self._image.size, colour)
        edge.putalpha(spread.point([min(6 * level, 255) for level in range(256)]))
        return self._showing(Image.alpha_composite(edge, self._image))

    def faded(self, alpha: float) -> Sketch:
        """A finished copy that is seen through. It suits light colours."""
        cover = self._image.getchannel("A").point([round(alpha * level) for level in range(256)])
        image = Image.alpha_composite(Image.new("RGBA", self._image.size, "white"), self._image)
        image.putalpha(cover)
        return self._showing(image)

    def leaning(self, share: float) -> Sketch:
        """A finished copy, in which each point has moved right by this share of its height above the origin."""
        shear = 1, share, share * self.top * self._detail, 0, 1, 0
        return self._showing(self._image.transform(self._image.size, Image.Transform.AFFINE, shear))

    def _showing(self, image: Image.Image) -> Sketch:
        copy = Sketch(self.left, self.top, self.left + self.width, self.top + self.height, self._detail)
        copy._image.paste(image)
        return copy

    @cached_property
    def large(self) -> pygame.Surface:
        return surface(np.asarray(self._image))

    def at(self, tile: int, flipped: bool = False) -> pygame.Surface:
        """Sizes are kept here and not in a shared cache, which would keep every past palette's sketches alive."""
        if not (picture := self._sizes.get((tile, flipped))):
            size = max(round(self.width * tile), 1), max(round(self.height * tile), 1)
            picture = pygame.transform.flip(pygame.transform.smoothscale(self.large, size), flipped, False)
            if len(self._sizes) >= MOST_SIZES:
                self._sizes = {}
            self._sizes[tile, flipped] = picture
        return picture

    def stamp(self, screen: pygame.Surface, x: float, y: float, tile: float, flipped: bool = False) -> None:
        """Draw it with its origin at a pixel, where a tile is this many pixels."""
        size = round(tile)
        left = -self.left - self.width if flipped else self.left
        screen.blit(self.at(size, flipped), (round(x + left * size), round(y + self.top * size)))

    def stamp_bent(
        self, screen: pygame.Surface, x: float, y: float, wide: float, tall: float, degrees: float = 0
    ) -> None:
        """Draw it stretched, turned clockwise about its origin, and flipped if `wide` is negative."""
        picture, middle = _bent(self, round(wide), round(tall), round(degrees))
        screen.blit(picture, picture.get_rect(center=(round(x + middle.x), round(y + middle.y))))


@functools.lru_cache(maxsize=2048)
def _bent(sketch: Sketch, wide: int, tall: int, degrees: int) -> tuple[pygame.Surface, pygame.Vector2]:
    """The picture, and where its middle lies from the origin."""
    size = max(round(sketch.width * abs(wide) * 2), 1), max(round(sketch.height * tall * 2), 1)
    doubled = pygame.transform.flip(pygame.transform.smoothscale(sketch.large, size), wide < 0, False)
    middle = pygame.Vector2((sketch.left + sketch.width / 2) * wide, (sketch.top + sketch.height / 2) * tall)
    return pygame.transform.rotozoom(doubled, -degrees, 0.5), middle.rotate(degrees)


def mirrored(*half: Point) -> list[Point]:
    """An outline from its right half, given from top to bottom."""
    return [*half, *((-x, y) for x, y in reversed(half))]


def _smooth(points: list[Point], keep_ends: bool) -> list[Point]:
    """A quadratic B-spline."""
    knots = np.array([points[0], *points, points[-1]] if keep_ends else points, float)
    curve = _BASIS[0] * knots[:-2] + _BASIS[1] * knots[1:-1] + _BASIS[2] * knots[2:]
    return [*map(tuple, curve.transpose(1, 0, 2).reshape(-1, 2)), *(points[-1:] if keep_ends else ())]
