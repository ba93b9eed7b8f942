"""The air over the wilds: a gradient with each style's lights in it, and clouds."""

import functools
import math

import numpy as np
import pygame

from game.base.seeds import stream
from game.ui.art.backdrop import waves
from game.ui.art.colours import CREAM, WHITE, Palette, mix
from game.ui.art.rock import Field
from game.ui.art.surfaces import Size, shine, tinted

HEADROOM = 0.3
"""The sky is this much taller than the window. A climb brings the top of it into view."""
SUN_ACROSS, MOON = 0.66, (0.89, 0.18)
HORIZON = 0.64


def sky(colours: Palette, window: Size) -> pygame.Surface:
    (width, height), (meadow, spire, works) = window, colours.shares
    y, lights = _lights(width / height, sun := round(0.46 - 0.14 * works**0.5, 2))
    stops = np.array([-0.08, 0.22, 0.42, 0.6, 0.74]) * HORIZON / 0.74 * (1 + 0.3 * spire)
    air = np.stack([np.interp(y, stops, channel) for channel in zip(*colours.sky, strict=True)], axis=-1)
    for light, colour, strength in zip(
        lights,
        (mix(colours.sky[3], colours.glow, 0.3), (90, 240, 210), colours.glow, colours.glow),
        (meadow, spire, works, 1 - spire),
        strict=True,
    ):
        air = air + (np.array(colour, np.float32) - air) * (light * strength**0.7)[..., np.newaxis]
    picture = pygame.Surface((width, round(height * (1 + HEADROOM))))
    pygame.transform.smoothscale(tinted(air, np.ones(air.shape[:2])), picture.size, picture)
    for across, down, size in stream("wild stars").random((round(70 + 330 * spire), 3)).tolist():
        at = across * width, down**1.5 * height * (HEADROOM + 0.22 + 0.3 * spire)
        shine(picture, WHITE, *at, height / 200 * (1 + 1.4 * size**6), (0.35 + 0.8 * size) * (1 - down))
    if spire < 0.5:
        at = SUN_ACROSS * width, (sun + HEADROOM) * height
        pygame.draw.aacircle(picture, (255, 244, 212), at, height * (0.078 * meadow + 0.052 * works + 0.02 * spire))
    else:
        x, y_, radius = MOON[0] * width, (MOON[1] + HEADROOM) * height, round(height * (0.03 + 0.035 * spire))
        shine(picture, colours.glow, x, y_, 4 * radius, 0.25)
        picture.blit(_crescent(radius), (x - radius, y_ - radius))
    return picture


@functools.lru_cache(maxsize=12)
def _lights(aspect: float, sun: float) -> tuple[Field, tuple[Field, ...]]:
    """Heights down the window; then streaks of cloud, an aurora, shafts of light, and the sun's halo."""
    y = np.linspace(-HEADROOM, 1, 234, dtype=np.float32)[:, np.newaxis]
    x = np.linspace(0, 1, 160, dtype=np.float32)
    streaks = np.zeros((len(y), len(x)), np.float32)
    for across, down, long, thick in stream("streaks").random((26, 4)).tolist():
        rise = y - (0.68 * down - 0.26) - 0.012 * np.sin(7 * x + 9 * long)
        lens = 1 - ((x - across) / (0.08 + 0.16 * long)) ** 2 - (rise / (0.007 + 0.014 * thick**2)) ** 2
        streaks = np.maximum(streaks, (1.3 * lens).clip(0, 1) * (0.1 + 0.36 * down))
    above = 0.12 + 0.1 * waves(0.7 * x, "aurora") - y
    aurora = (
        0.26 * np.exp(-above.clip(0) * 8 + above.clip(None, 0) * 30) * (0.75 + 0.25 * waves(x, "veil", octaves=(9, 23)))
    )
    dx, dy = (x - SUN_ACROSS) * aspect, y - sun
    far = np.hypot(dx, dy)
    shafts = 0.15 * waves(np.arctan2(dy, dx) / (2 * np.pi), "rays", octaves=(9, 14, 23)).clip(0) * np.exp(-1.5 * far)
    return y, (streaks, aurora, shafts, 0.7 * np.exp(-6.5 * far))


def _crescent(radius: int) -> pygame.Surface:
    y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    disc = (radius - np.hypot(x, y)).clip(0, 1)
    return tinted(CREAM, disc * (np.hypot(x + 0.42 * radius, y + 0.22 * radius) - 0.88 * radius).clip(0.08, 1))


def cloud(colours: Palette, variety: int, width: int) -> pygame.Surface:
    cover, light = _billows(variety)
    shade, lit = np.array(mix(colours.sky[3], colours.far, 0.5)), np.array(mix(colours.sky[4], colours.glow, 0.6))
    small = tinted(shade + (lit - shade) * light[..., np.newaxis], 0.5 * cover)
    return pygame.transform.smoothscale(small, (width, width * small.height // small.width))


@functools.cache
def _billows(variety: int) -> tuple[Field, Field]:
    """How thick a cloud is, and how well lit."""
    y, x = np.mgrid[0:0.36:86j, 0:1:240j].astype(np.float32)
    cover, light = np.zeros_like(x), np.zeros_like(x)
    for across, size, lift in stream("billows", variety).random((22, 3)).tolist():
        room = math.sin(math.pi * across) ** 1.5
        radius, middle = 0.03 + 0.075 * room * (0.3 + 0.7 * size), 0.08 + 0.84 * across
        down = 0.27 - 0.3 * radius - 0.13 * room * lift
        inside = (radius - np.hypot((x - middle) / 1.25, y - down)) / radius
        cover = np.maximum(cover, (9 * inside).clip(0, 1))
        light = np.maximum(light, (3 * inside).clip(0, 1) * (0.5 - 0.6 * (y - down) / radius).clip(0, 1) * lift)
    cover = np.maximum.accumulate(cover) * 0.85 + 0.15 * cover
    light = (0.35 * light + (0.3 - y) * 3.6).clip(0, 1)
    return cover * ((0.31 - y) * 11).clip(0, 1) * (3.2 * np.sin(np.pi * x) ** 2).clip(0, 1), light
