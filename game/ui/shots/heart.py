"""Staged scenes of the Heart and the ending."""

from game.ui.shots.puppeteer import Shot

SHOTS: dict[str, Shot] = {}
