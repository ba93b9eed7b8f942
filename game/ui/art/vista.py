"""What lies behind the play in the wilds: the sky, three horizons and passing clouds, each style in its share."""

import functools
import math

import numpy as np
import pygame

from game.base.seeds import stream
from game.ui.art import skies, skyline
from game.ui.art.backdrop import waves
from game.ui.art.colours import GOLD, MEADOW, SPIRE, WHITE, Colour, Palette, mix, style_by_lot
from game.ui.art.rock import Field
from game.ui.art.surfaces import Size, rounded, tinted

BREADTH = 2.6
"""A horizon repeats after this many window heights."""
PLACES = 10
TOP = 0.14
"""Nothing on a horizon reaches higher in the window than this."""
NEARNESS = 0.08, 0.17, 0.32
HILLS = (3, 5, 7), (2, 3, 5), (1, 3, 4)
GOLDEN = 0.618
WHEEL_STEPS = 48
CLOUDS = stream("clouds").random((12, 2)).tolist()


class Horizon:
    """A ridge with silhouettes along it. Depth 0 is the farthest."""

    def __init__(self, colours: Palette, height: int, depth: int) -> None:
        self._height, self._depth, width = height, depth, round(BREADTH * height)
        self._shade = mix(colours.far, colours.near, (0, 0.45, 0.86)[depth])
        self._sinking = 1 + 0.7 * colours.shares[SPIRE]
        self._wheels: list[tuple[int, int, int]] = []
        self._windows: list[pygame.Rect] = []
        ridge = (_ridge(colours, width, depth) - TOP) * height
        self._layer = layer = pygame.Surface((width, round((1 - TOP) * height)), pygame.SRCALPHA)
        for place, (nudge, size) in enumerate(stream("skyline", depth).random((PLACES, 2)).tolist()):
            x = int((place + 0.2 + 0.6 * nudge) * width / PLACES)
            style = style_by_lot(colours.shares, (GOLDEN * place + 0.31 * depth + 0.05) % 1)
            for repeat in (-width, 0, width):
                self._raise(style, place + depth, x + repeat, round(ridge[x]), size)
        top, bottom = int(ridge.min()), int(ridge.max()) + 2
        edge = (np.arange(top, bottom, dtype=np.float32)[:, np.newaxis] - ridge) / np.hypot(1, np.gradient(ridge))
        layer.blit(tinted(WHITE, edge), (0, top))
        layer.fill(WHITE, (0, bottom, width, height))
        self._colour(colours, float(ridge.mean()))
        self._top, self._solid = layer.get_bounding_rect().top, bottom

    def hides_below(self, risen: float) -> int:
        return self._y(risen) + self._solid

    def draw(self, screen: pygame.Surface, scroll: float, risen: float, now: float) -> None:
        layer, y = self._layer, self._y(risen)
        for x in range(-round(scroll * NEARNESS[self._depth] % layer.width), screen.width, layer.width):
            for across, down, size in self._wheels:
                if -size < x + across < screen.width + size:
                    wheel = _wheel(self._shade, size, int(now * 20) % WHEEL_STEPS)
                    screen.blit(wheel, wheel.get_rect(center=(x + across, y + down)))
            screen.blit(layer, (x, y + self._top), (0, self._top, layer.width, layer.height))

    def _y(self, risen: float) -> int:
        return round((TOP + risen * self._sinking * (0.1 + 0.6 * NEARNESS[self._depth])) * self._height)

    def _raise(self, style: int, variety: int, x: int, foot: int, size: float) -> None:
        layer, depth, height, flipped = self._layer, self._depth, self._height, bool(variety & 2)
        if not -0.4 * height < x < layer.width + 0.4 * height:
            return
        if style == MEADOW:
            if depth:
                tall = height * (0.1 + 0.11 * size) * (1, 1.55)[depth - 1]
                skyline.giant_flower(variety % 5).stamp(layer, x, foot, tall, flipped)
                if variety % 3 == 0:
                    skyline.giant_flower((variety + 2) % 5).stamp(layer, x + 0.3 * tall, foot, 0.6 * tall, not flipped)
        elif style == SPIRE:
            if depth < 2 or variety % 2:
                tall = height * (0.22 + 0.07 * depth + 0.18 * size)
                skyline.tower(variety % 6).stamp(layer, x, foot, tall, flipped)
                wide = max(round(0.016 * tall), 2)
                self._windows += [pygame.Rect(x - wide // 2, foot + y * tall, wide, 2 * wide) for y in skyline.WINDOWS]
        elif depth == 0:
            # Two places wide and level whatever the ground, so that neighbours join into one.
            place = x * PLACES // layer.width
            if place % 2 == 0 and place % PLACES != 6:
                span = layer.width / PLACES
                skyline.aqueduct().stamp(layer, place * span, (0.7 - TOP) * height, span / skyline.REACH)
        elif variety % (depth + 2) == 1:
            across = round(height * (0.09 + 0.07 * depth))
            skyline.trestle().stamp(layer, x, foot - 0.36 * across, across)
            if 0 <= x < layer.width:
                self._wheels.append((x, round(foot - 0.36 * across), across))
        elif variety % 4 == 2 * depth % 4:
            skyline.water_tower().stamp(layer, x, foot, height * (0.1 + 0.08 * depth + 0.06 * size), flipped)
        else:
            skyline.reeds().stamp(layer, x, foot, height * (0.04 + 0.04 * depth + 0.03 * size), flipped)

    def _colour(self, colours: Palette, ridge: float) -> None:
        """Flat above the ridge, and fading into mist below it."""
        layer, (meadow, _, _) = self._layer, colours.shares
        mist = mix(self._shade, mix(colours.far, colours.sky[3], 0.5), 0.5 - 0.25 * meadow)
        depths = np.linspace(-ridge, layer.height - ridge, layer.height) / (0.22 * self._height)
        shades = np.array(self._shade) + np.subtract(mist, self._shade) * depths.clip(0, 1)[:, np.newaxis, np.newaxis]
        pixels = pygame.surfarray.pixels2d(layer).T
        pixels &= 0xFF000000
        pixels |= pygame.surfarray.array2d(tinted(shades, np.zeros((layer.height, 1)))).T.astype(np.uint32)
        del pixels
        for window in self._windows:
            layer.blit(rounded(window.size, window.width // 2, mix(self._shade, GOLD, 0.5), 1), window)


class Vista:
    def __init__(self, colours: Palette, size: Size) -> None:
        (_, spire, works), height = colours.shares, size[1]
        self._sky = skies.sky(colours, size)
        self._horizons = [Horizon(colours, height, depth) for depth in range(3)]
        clouds = round(len(CLOUDS) * (0.85 * spire + 0.15 * works))
        self._clouds = [skies.cloud(colours, n % 4, round(height * (0.3 + 0.5 * _nearness(n)))) for n in range(clouds)]
        self._pipes = round(2.4 * works)
        self._pipe = _dyed(skyline.downpipe().at(height), mix(colours.near, colours.far, 0.1), 130)

    def draw(self, screen: pygame.Surface, scroll: float, climbed: float, now: float) -> None:
        """`scroll` is the camera's travel in pixels, and `climbed` its height in windows."""
        (width, height), risen = screen.size, climbed / (climbed + 4)
        # Nothing is drawn where a nearer horizon will cover it.
        floors = [*(horizon.hides_below(risen) for horizon in self._horizons), height]
        screen.set_clip((0, 0, width, floors[0]))
        screen.blit(self._sky, (0, round((risen - 1) * skies.HEADROOM * height)))
        for depth, horizon in enumerate(self._horizons):
            screen.set_clip((0, 0, width, floors[depth + 1]))
            horizon.draw(screen, scroll, risen, now)
            for number in range(depth, len(self._clouds), 3):
                cloud, (across, pace), nearness = self._clouds[number], CLOUDS[number], _nearness(number)
                x = (across * width * 2 - scroll * nearness + now * (4 + 8 * pace)) % (width + cloud.width)
                y = (GOLDEN * number + climbed * nearness / 1.3) % 1 * 1.3 * height
                screen.blit(cloud, (x - cloud.width, y - 0.3 * height))
        screen.set_clip(None)
        for pipe in range(self._pipes):
            x = (GOLDEN * (pipe + 0.2) * 2 * width - 0.5 * scroll) % (2 * width) - self._pipe.width
            y = round((GOLDEN * pipe + 0.5 * climbed) % 1 * height)
            screen.fblits([(self._pipe, (x, y)), (self._pipe, (x, y - height))])


@functools.lru_cache(maxsize=3)
def vista(colours: Palette, size: Size) -> Vista:
    return Vista(colours, size)


def _nearness(cloud: int) -> float:
    return 0.12 + 0.16 * (cloud % 3) + 0.012 * cloud


def _ridge(colours: Palette, width: int, depth: int) -> Field:
    """Hills, banks of cloud and flat water, averaged by their shares. In window heights from the top."""
    x = np.linspace(0, 1, width, endpoint=False, dtype=np.float32)
    hills = (0.6, 0.725, 0.85)[depth] + (0.085, 0.055, 0.03)[depth] * waves(
        x, "wild hills", depth, octaves=HILLS[depth]
    )
    billows = np.abs(np.sin(math.pi * (x * (23 - 4 * depth) + 0.5 * waves(x, "billow", depth)))) ** 0.7
    banks = 0.76 + 0.09 * depth + 0.035 * waves(x, "banks", depth) - 0.035 * billows
    water = 0.71 + 0.075 * depth - 0.03 * waves(x, "scrub", depth).clip(0) * (0.6 + 0.4 * billows)
    return np.asarray(np.dot(colours.shares, [hills, banks, water]), np.float32)


def _dyed(silhouette: pygame.Surface, colour: Colour, alpha: int = 255) -> pygame.Surface:
    dyed = silhouette.copy()
    dyed.fill((0, 0, 0, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    dyed.fill(colour, special_flags=pygame.BLEND_RGB_ADD)
    return dyed


@functools.lru_cache(maxsize=2 * WHEEL_STEPS)
def _wheel(colour: Colour, size: int, step: int) -> pygame.Surface:
    wheel = skyline.wheel().at(size)
    turned = pygame.transform.rotozoom(wheel, -360 / skyline.SPOKES * step / WHEEL_STEPS, 1)
    return _dyed(turned.subsurface(wheel.get_rect(center=turned.get_rect().center)), colour)
