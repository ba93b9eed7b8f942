"""Staged scenes of tales and visions."""

import pygame

from game.campaign.tales.following import mark_of
from game.campaign.tales.shelf import own_plots
from game.ui.scenes.storybook import Storybook
from game.ui.shots.levels import SHOTS as LEVELS
from game.ui.shots.puppeteer import FRAME, Puppeteer, Shot


def _vision(hands: Puppeteer) -> None:
    LEVELS["landing"](hands)
    for key in (pygame.KSCAN_M, pygame.KSCAN_RIGHT, pygame.KSCAN_RETURN, pygame.KSCAN_RETURN):
        hands.tap(key, 3 * FRAME)
    hands.app.scene.age += 2
    hands.wait(0.3)


def _book(hands: Puppeteer) -> None:
    plot = own_plots()[0]
    hands.app.garden.record.journey.heard = {mark_of(plot.events[event].gist) for event in plot.walk(0)}
    hands.app.push(Storybook(hands.app))
    hands.wait(2 * FRAME)
    hands.press(plot.walk(1)[-3], 0.3)


SHOTS: dict[str, Shot] = {"vision": _vision, "book-of-tales": _book}
