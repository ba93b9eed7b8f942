"""Staged scenes for screenshots, played through the real scenes."""

import contextlib
import io

import pygame

from game.ui.shots import (
    aids,
    charms,
    charts,
    comfort,
    editor,
    garden,
    heart,
    levels,
    menus,
    ranges,
    realms,
    sharing,
    tales,
    teach,
    trials,
    vaults,
    workshop,
)
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from game.ui.shots.scratch import scratch_home

AREAS = (
    menus,
    garden,
    charms,
    charts,
    levels,
    tales,
    vaults,
    realms,
    trials,
    heart,
    comfort,
    workshop,
    editor,
    aids,
    sharing,
    ranges,
    teach,
)
SHOTS = {name: shot for area in AREAS for name, shot in area.SHOTS.items()}


def take(name: str, seed: int, size: tuple[int, int]) -> bytes:
    """A PNG of one of the SHOTS."""
    with scratch_home(), contextlib.closing(staged(grown_garden(seed), size)) as app:
        SHOTS[name](Puppeteer(app))
        pygame.image.save(app.screen, file := io.BytesIO(), "shot.png")
    return file.getvalue()
