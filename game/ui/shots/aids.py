"""Staged scenes of the editor's aids."""

from collections.abc import Callable
from functools import partial

import pygame

from game.engine.level import Level
from game.nursery.gate import raise_level
from game.nursery.registry import generator_named
from game.ui.shots.puppeteer import Puppeteer, Shot, then
from game.ui.workshop.aids import AIDS
from game.ui.workshop.workshop import Workshop
from game.workshop.draft import Draft
from game.workshop.sheet import Region

SELECTION = Region(36, 0, 16, 16)


def _meadow() -> Level:
    generator = generator_named("cvae")
    return raise_level(generator, generator.tune({"meadow": 1, "length": 96}), 5).level


def _holed() -> Level:
    (draft := Draft(_meadow())).erase(SELECTION._replace(row=draft.level.height - SELECTION.height))
    return draft.level


def _flawed() -> Level:
    (draft := Draft(_meadow())).erase((38, 0, 11, draft.level.height))
    draft.paint("thorns", (33, 4))
    return draft.level


def _aid(label: str, make: Callable[[], Level], hands: Puppeteer) -> None:
    aid, level = next(aid for aid in AIDS if aid.label == label), make()
    region = SELECTION._replace(row=level.height - SELECTION.height) if aid.needs_region else None
    aid.opener(Workshop(hands.app), level, region, lambda _kept: None)
    hands.wait(0.6)


def _by_autoencoder(hands: Puppeteer) -> None:
    (draft := Draft(_meadow())).box("rock", (44, 0, 1, draft.level.height))
    draft.paint("thorns", (33, 6))
    _aid("Critique", lambda: draft.level, hands)
    hands.press("model", 0.6)
    hands.press("Unusual", 0.2)


SHOTS: dict[str, Shot] = {
    "workshop-complete": partial(_aid, "Complete", _holed),
    "workshop-continue": partial(_aid, "Continue", _meadow),
    "workshop-restyle": partial(_aid, "Restyle", _meadow),
    "workshop-morph-aim": partial(_aid, "Morph", _meadow),
    "workshop-morph": then(partial(_aid, "Morph", _meadow), pygame.KSCAN_RETURN, pygame.KSCAN_RIGHT, seconds=0.4),
    "workshop-critique-autoencoder": _by_autoencoder,
    "workshop-furnish": then(partial(_aid, "Furnish", _meadow), pygame.KSCAN_RIGHT, seconds=0.4),
    "workshop-repair": partial(_aid, "Repair", _flawed),
    "workshop-critique": then(partial(_aid, "Critique", _meadow), pygame.KSCAN_DOWN, pygame.KSCAN_DOWN, seconds=0.4),
}
