"""Staged scenes of the pause menu and the options."""

from game.ui.shots.puppeteer import Shot

SHOTS: dict[str, Shot] = {}
