"""A realm's weather: coloured air, and flecks at three depths that ride the wind.

Everything is a function of the time and the scroll, so there is no state, and pausing or rewinding costs nothing.
"""

import functools
import math

import numpy as np
import pygame

from game.analysis.realm_lore import Weather
from game.base.seeds import stream
from game.ui.art.backdrop import waves
from game.ui.art.colours import WHITE, rgb
from game.ui.art.flecks import fleck, poses
from game.ui.art.surfaces import Size, tinted

DEPTHS = np.array([0.52, 0.74, 1.0])
"""Each layer's size and speed, from the farthest."""
DEPTH_SHARES = 0.5, 0.32, 0.18
OPACITIES = 0.55, 0.75, 0.92
FADES = 8
AIR_HEIGHT = 0.3
FAR_REACH, FAR_PARALLAX = 0.3, (0.2, 0)
GUST_SECONDS = 11


class Sky:
    """One weather, ready to draw at one size. `zoom` makes flecks larger and fewer, for a small picture."""

    def __init__(self, weather: Weather, size: Size, zoom: float) -> None:
        self._weather, self._unit = weather, size[1] * zoom / 100
        count = max(round(weather.count * min(size[0] / size[1] * 9 / 16, 1.5) / zoom**1.3), 3)
        layers = np.searchsorted(np.cumsum(DEPTH_SHARES), (np.arange(count) + 0.5) / count)
        rng = stream("weather", weather.name)
        self._margin = weather.size * self._unit
        reach = FAR_REACH if weather.far_off else 1
        self._parallax = FAR_PARALLAX if weather.far_off else (1.0, 1.0)
        self._span = np.add((size[0], size[1] * reach), 2 * self._margin)[:, np.newaxis]
        # Evenly strewn, by the plastic number's sequence, and then jostled.
        self._homes = (np.outer((0.7549, 0.5698), np.arange(count)) + 0.12 * rng.random((2, count))) * self._span
        self._depths, self._phases = DEPTHS[layers], rng.random(count)
        self._paces = rng.uniform(0.75, 1.25, count)
        self._steps = FADES if weather.blink else poses(weather.fleck)
        self._firsts = (layers * len(weather.colours) + np.arange(count) % len(weather.colours)) * self._steps
        sprites = [
            self._sprite(layer, code, step)
            for layer in range(len(DEPTHS))
            for code in weather.colours
            for step in range(self._steps)
        ]
        self._sprites = [sprite for sprite, _ in sprites]
        self._corners = np.array([corner for _, corner in sprites]).T - self._margin
        self._air = _air(weather, size)

    def draw(self, screen: pygame.Surface, scroll: tuple[float, float], now: float, share: float = 1) -> None:
        """`scroll` is the camera's travel in pixels. With a `share` under 1, the nearest flecks are left out."""
        weather, air = self._weather, self._air
        x = -round((0.25 * scroll[0] - self._unit * now * (0.6 + 0.05 * weather.wind)) % air.width)
        y = screen.height - air.height if weather.air == "mist" else 0
        screen.fblits([(air, (x, y)), (air, (x + air.width, y))], pygame.BLEND_RGB_ADD)

        blown = now + 0.45 * GUST_SECONDS / math.tau * math.sin(math.tau * now / GUST_SECONDS)
        turns = self._phases + now * self._paces * (weather.blink or weather.spin)
        swing = math.tau * self._phases * 7 + 0.9 * now * self._paces
        drift = np.outer((weather.wind * blown, weather.fall * now), self._paces)
        drift += weather.sway * np.array([np.sin(swing), 0.5 * np.sin(1.37 * swing)])
        drift = self._unit * drift - np.multiply(scroll, self._parallax)[:, np.newaxis]
        places = (self._homes + self._depths * drift) % self._span
        shares = 0.499 - 0.499 * np.cos(math.tau * turns) if weather.blink else turns % 1
        numbers = (self._firsts + shares * self._steps).astype(np.intp)[: round(share * len(turns))]
        corners = (places[:, : len(numbers)] + self._corners[:, numbers]).T.tolist()
        screen.fblits(zip(map(self._sprites.__getitem__, numbers.tolist()), corners, strict=True))

    def _sprite(self, layer: int, code: str, step: int) -> tuple[pygame.Surface, tuple[float, float]]:
        """Trimmed to what shows, with where its corner lies from its middle."""
        weather = self._weather
        size, heading = weather.size * self._unit * DEPTHS[layer], math.degrees(math.atan2(weather.fall, weather.wind))
        whole = fleck(weather.fleck, rgb(code), size, 0 if weather.blink else step, heading)
        shown = whole.get_bounding_rect(3)
        sprite = whole.subsurface(shown).convert(pygame.Surface((1, 1), pygame.SRCALPHA))
        opacity = OPACITIES[layer] * ((step / (FADES - 1)) ** 0.7 if weather.blink else 1)
        sprite.fill((*WHITE, round(255 * opacity)), special_flags=pygame.BLEND_RGBA_MULT)
        return sprite, (shown.x - whole.width / 2, shown.y - whole.height / 2)


@functools.lru_cache(maxsize=3)
def sky_of(weather: Weather, size: Size) -> Sky:
    return Sky(weather, size, 1)


def _air(weather: Weather, size: Size) -> pygame.Surface:
    """A band of light to add to the view, which repeats across."""
    y, x = np.mgrid[0:1:48j, 0:1:256j].astype(np.float32)
    if weather.air == "mist":
        banks = 0.3 + 0.14 * waves(x, "banks", octaves=(2, 3, 7)) + 0.05 * waves(x + y, "curls", octaves=(5, 11))
        light = ((y - banks.clip(0)) / 0.5).clip(0, 1) ** 1.5 * (0.85 + 0.15 * waves(x + 0.3 * y, "thick"))
    elif weather.air == "rays":
        light = (0.4 + 0.8 * waves(x + 0.08 * y, "rays", octaves=(3, 7, 12, 19))).clip(0.1) * (1 - y) ** 1.4
    else:
        hem = 0.62 + 0.2 * waves(x, "hem", octaves=(1, 3, 4))
        curtain = np.exp(-np.square((y - hem) / np.where(y < hem, 0.36, 0.08)))
        light = curtain * (0.7 + 0.25 * waves(x + 0.02 * y, "folds", octaves=(4, 17, 29, 43))) * (1 - y**8)
    band = tinted((light[..., np.newaxis] * rgb(weather.tint)).clip(0, 255), np.ones_like(light))
    return pygame.transform.smoothscale(band, (size[0], round(AIR_HEIGHT * size[1])))
