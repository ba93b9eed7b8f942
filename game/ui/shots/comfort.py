"""Staged scenes of the pause menu and the options."""

import pygame

from game.ui.app import App
from game.ui.scenes.options import Options
from game.ui.scenes.pause import Credits, Pause
from game.ui.scenes.rebinding import Rebinding
from game.ui.shots.puppeteer import Puppeteer, Shot, opening, then


def _paused_in_a_level(app: App) -> Pause:
    app.frame(0)
    app.to_title = app.pop
    seed = "underbloom play --generator tomb --seed 4821"
    return Pause(app, ("Start over", app.pop), footnote="Tomb of the Lagoon Thistle · seed 4821", seed=seed)


def _on_a_gamepad(hands: Puppeteer) -> None:
    hands.app.controls.on_pad = True
    hands.app.adjust(text_size=125)
    opening(_paused_in_a_level)(hands)


SHOTS: dict[str, Shot] = {
    "pause-seed": opening(_paused_in_a_level),
    "pause-gamepad": _on_a_gamepad,
    "options": opening(Options),
    "options-stick": then(opening(Options), *3 * [pygame.KSCAN_UP], seconds=0.2),
    "keys": opening(Rebinding),
    "keys-asking": then(opening(Rebinding), pygame.KSCAN_RETURN),
    "credits": opening(Credits),
}
