"""Staged scenes of the garden."""

import pygame

from game.campaign.grounds import Grounds, landmarks
from game.campaign.postcards import postcard_of
from game.engine.world import TILE
from game.flowers.species import chart
from game.ui.app import App, Scene
from game.ui.scenes.arranging import Catalogue
from game.ui.scenes.bench import Bench
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.family import Family
from game.ui.scenes.flower_card import FlowerCard
from game.ui.scenes.flower_show import FlowerShow
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.herbarium import Herbarium
from game.ui.scenes.post import Visit
from game.ui.scenes.stall import Trading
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


def _watering(hands: Puppeteer) -> None:
    scene, (x, y) = hands.app.scene, landmarks()["well"]
    assert isinstance(scene, GardenScene)
    scene.world.x, scene.world.y = (x + 1) * TILE, (y + 1) * TILE
    for plant in Grounds(hands.app.garden).potted().values():
        plant.blooms = 0
    hands.wait(0.3)
    hands.tap(pygame.KSCAN_E, 0.8)


def _card(app: App) -> Scene:
    return FlowerCard(app, app.garden.record.plants[-1])


def _family(app: App) -> Scene:
    garden = app.garden
    plants, garden.record.pollen = garden.record.plants, 1000
    for mother, father in ((0, 1), (2, 3), (-1, -2), (-1, 4), (-2, 5)):
        garden.breed(plants[mother], plants[father])
        garden.keep(0)
    return Family(app, plants[-3])


def _show(hands: Puppeteer) -> None:
    hands.app.push(scene := FlowerShow(hands.app))
    scene.planning.future.result()
    hands.wait(0.1)
    for _ in range(5):
        hands.tap(pygame.KSCAN_H)
    hands.press("go", 0.1)
    hands.press("go", 0.5)


SHOTS: dict[str, Shot] = {
    "garden": _garden,
    "bench": opening(lambda app: Bench(app, app.garden.record.plants[-1])),
    "watering": _watering,
    "arranging": then(_garden, pygame.KSCAN_M, seconds=0.4),
    "catalogue": opening(lambda app: Catalogue(app, (40, 14), lambda _: None), 0.4),
    "flower": opening(_card, 0.4),
    "naming": then(opening(_card, 0.1), *[pygame.KSCAN_DOWN] * 2, pygame.KSCAN_RETURN, seconds=0.3),
    "family": opening(_family, 0.4),
    "stall": opening(Trading, 0.5),
    "flower-show": _show,
    "visit": opening(lambda app: Visit(app, postcard_of(app.garden)), 0.4),
    "litter": _litter,
    "bloom": opening(_arrival, 2.2),
    "discovery": opening(_arrival, 4.4),
    "herbarium": opening(Herbarium),
    "garden-dials": then(_garden, pygame.KSCAN_TAB),
}
