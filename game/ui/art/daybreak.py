"""The sky over the ruin as night gives way to morning."""

import dataclasses

import numpy as np
import pygame

from game.ui.art import skies
from game.ui.art.backdrop import waves
from game.ui.art.colours import WHITE, mix, palette, wild_palette
from game.ui.art.surfaces import Size, shine, tinted
from game.ui.art.vista import Horizon, Vista

SHARES = 0.2, 0.8, 0.0
"""A skyline of towers, with a few giant flowers."""
SUN_BELOW, SUN_RISEN, SUN_RADIUS = 0.85, 0.47, 0.14
"""In heights of the window."""
CLOUDS = (0.02, 0.1, 0.6), (0.68, 0.04, 0.75), (0.8, 0.3, 0.45), (-0.08, 0.33, 0.5)


class Daybreak:
    def __init__(self, size: Size) -> None:
        (width, height), self._colours = size, dataclasses.replace(palette("dawn"), shares=SHARES)
        self._night, self._sky = pygame.Surface(size, depth=32), pygame.Surface(size, depth=32)
        Vista(wild_palette(SHARES), size).draw(self._night, 0, 0, 0)
        self._sky.blit(pygame.transform.smoothscale(self._morning(width / height), size))
        for number, (across, down, breadth) in enumerate(CLOUDS):
            self._sky.blit(skies.cloud(self._colours, number, round(breadth * height)), (across * width, down * height))
        skyline = pygame.Surface(size, pygame.SRCALPHA)
        for depth in range(3):
            Horizon(self._colours, height, depth).draw(skyline, 0, 0, 0)
        self._skyline = skyline.subsurface(skyline.get_bounding_rect())

    def draw(self, screen: pygame.Surface, day: float) -> None:
        """`day` runs from 0, night, to 1. The sun is still climbing when the dark has gone."""
        (width, height), dark = screen.size, max(1 - 1.4 * day, 0)
        if dark < 1:
            screen.blit(self._sky)
            sun = width / 2, round(height * (SUN_BELOW + (SUN_RISEN - SUN_BELOW) * day))
            shine(screen, mix(self._colours.sky[3], WHITE, 0.2), *sun, 2.2 * SUN_RADIUS * height, 0.4)
            pygame.draw.aacircle(screen, mix(self._colours.glow, WHITE, 0.6), sun, SUN_RADIUS * height)
            screen.blit(self._skyline, self._skyline.get_offset())
        if dark:
            self._night.set_alpha(round(255 * dark) if dark < 1 else None)
            screen.blit(self._night)

    def _morning(self, aspect: float) -> pygame.Surface:
        y, x = np.mgrid[0:1:180j, -0.5:0.5:320j].astype(np.float32)
        stops, colours = np.linspace(0, 0.7, len(self._colours.sky)), self._colours
        air = np.stack([np.interp(y, stops, channel) for channel in zip(*colours.sky, strict=True)], axis=-1)
        across, down = x * aspect, y - SUN_RISEN
        far = np.hypot(across, down)
        rays = waves(np.arctan2(down, across) / (2 * np.pi), "dawn", octaves=(11, 17, 24)).clip(0, 1)
        light = 0.55 * np.exp(-4.5 * far) + 0.26 * rays * np.exp(-1.6 * far)
        return tinted(air + (np.array(colours.glow) - air) * light[..., np.newaxis], np.ones_like(x))
