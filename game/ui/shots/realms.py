"""Staged scenes of the atlas."""

from collections.abc import Iterable

import pygame

from game.ui.scenes.atlas import Atlas
from game.ui.shots.puppeteer import Puppeteer, Shot, opening, then


def _atlas(visited: Iterable[int]) -> Shot:
    def stage(hands: Puppeteer) -> None:
        hands.app.garden.record.journey.realms = set(visited)
        opening(Atlas)(hands)

    return stage


_begun = _atlas((0, 1, 4, 5, 9, 11, 12, 16, 19))

SHOTS: dict[str, Shot] = {
    "atlas": _begun,
    "atlas-clue": then(_begun, pygame.KSCAN_LEFT, seconds=0.5),
    "atlas-full": _atlas(range(22)),
}
