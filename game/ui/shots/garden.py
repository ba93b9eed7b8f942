"""Staged scenes of the garden."""

import pygame

from game.flowers.species import chart
from game.ui.app import App, Scene
from game.ui.scenes.bench import Bench
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.herbarium import Herbarium
from game.ui.shots.puppeteer import Puppeteer, Shot, opening, then


def _arrival(app: App) -> Scene:
    app.garden.record.pouch.append(chart().species[app.garden.record.pinned or 0].specimen)
    return Blooming(app, app.garden.bloom())


def _litter(hands: Puppeteer) -> None:
    *_, mother, father = hands.app.garden.record.plants
    hands.app.garden.breed(mother, father)
    hands.wait(1.5)


def _garden(hands: Puppeteer) -> None:
    hands.wait(0.5)


SHOTS: dict[str, Shot] = {
    "garden": _garden,
    "bench": opening(lambda app: Bench(app, app.garden.record.plants[-1])),
    "litter": _litter,
    "bloom": opening(_arrival, 2.2),
    "discovery": opening(_arrival, 4.4),
    "herbarium": opening(Herbarium),
    "garden-dials": then(_garden, pygame.KSCAN_TAB),
}
