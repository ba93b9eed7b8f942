"""Staged scenes of the atlas and the weather."""

from game.ui.shots.puppeteer import Shot

SHOTS: dict[str, Shot] = {}
