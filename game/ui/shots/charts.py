"""Staged scenes of the three charts."""

from game.ui.shots.puppeteer import Shot

SHOTS: dict[str, Shot] = {}
