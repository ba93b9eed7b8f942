"""Staged scenes of the three charts."""

import pygame

from game.ui.scenes.charts import Charts
from game.ui.shots.puppeteer import Shot, opening, then

_opened = opening(Charts, 0.4)

SHOTS: dict[str, Shot] = {
    "charts": then(_opened, *[pygame.KSCAN_DOWN] * 3, seconds=0.4),
    "charts-mine": then(_opened, pygame.KSCAN_RIGHT, pygame.KSCAN_RETURN, pygame.KSCAN_DOWN, seconds=0.5),
}
