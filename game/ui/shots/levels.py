"""Staged scenes of the gate and of descents."""

import dataclasses
import itertools

import numpy as np
import pygame
from msgspec.structs import replace

from game.base.seeds import stream
from game.campaign.descents import Expedition
from game.campaign.doors import toward_rumour
from game.campaign.journey import Place
from game.campaign.milestones import RULE_LEVER
from game.campaign.orders import first_order
from game.campaign.players import PLAYERS
from game.campaign.routes import route_for
from game.engine.level import STYLES
from game.engine.world import RIGHT, USE
from game.generators.wilds.cvae import CVAE
from game.ui.scenes.delve import Delve
from game.ui.scenes.descent import Descent, SecondThoughts
from game.ui.scenes.gate import Gate
from game.ui.scenes.hud import BANNER_SECONDS
from game.ui.scenes.landing import Landing
from game.ui.scenes.lessons import LESSONS
from game.ui.shots.puppeteer import FRAME, Puppeteer, Shot, opening, then


def set_out(hands: Puppeteer, *places: Place) -> Descent:
    """Go down from the planted flower, by its own route or by these places."""
    app = hands.app
    route = route_for(app.garden, app.garden.planted)
    route = replace(route, places=places, rumour=None) if places else route
    app.push(scene := Descent(app, Expedition(app.garden, route, first_order(route).grow())))
    hands.wait(2 * FRAME)
    return scene


def _enter_tomb(hands: Puppeteer) -> None:
    set_out(hands, "tomb", "wilds", "wilds").age = 2 * BANNER_SECONDS


def win_unseen(hands: Puppeteer) -> None:
    """Drawing every frame of a whole level would take a minute."""
    scene = hands.app.scene
    assert isinstance(scene, Delve)
    PLAYERS["expert"].hands(scene.level, scene.world, stream("unseen"))
    scene.finish()
    hands.wait(2 * FRAME)


def go_deeper(hands: Puppeteer) -> None:
    """Walk to the door that rumour favours."""
    landing = hands.app.scene
    assert isinstance(landing, Landing)
    trip, doors = landing.trip, landing.columns
    door = toward_rumour(trip.route, trip.descent.doors, doors) or next(iter(doors))
    hands.play(np.full(6 * (landing.columns[door] - landing.level.start[0]), RIGHT, np.uint8))
    hands.wait(0.3)


def _milestone(hands: Puppeteer) -> None:
    hands.wait(0.3)
    hands.app.garden.record.lessons.remove(RULE_LEVER.name)
    hands.wait(1.2)


def _landing(hands: Puppeteer) -> None:
    set_out(hands)
    win_unseen(hands)
    go_deeper(hands)


def _missed_seed(hands: Puppeteer) -> None:
    scene = set_out(hands)
    hands.wait(0.3)
    hands.app.push(SecondThoughts(hands.app, hands.app.pop, scene.leave_level))
    hands.wait(0.5)


def _beyond(hands: Puppeteer) -> None:
    _landing(hands)
    hands.tap(pygame.KSCAN_E, 0.6)


def _tomb(hands: Puppeteer) -> None:
    _enter_tomb(hands)
    route = hands.way_out()
    pulls = [0, *(route & USE).nonzero()[0].tolist(), len(route)]
    start, end = max(itertools.pairwise(pulls), key=lambda leg: leg[1] - leg[0])
    hands.play(route[: (start + end) // 2])


def _lever(hands: Puppeteer) -> None:
    _enter_tomb(hands)
    route = hands.way_out()
    hands.play(route[: (route & USE).argmax()])
    hands.wait(1.2)


def _homecoming(hands: Puppeteer) -> None:
    set_out(hands)
    win_unseen(hands)
    while isinstance(hands.app.scene, Landing):
        go_deeper(hands)
        hands.tap(pygame.KSCAN_E, 5 * FRAME)
        win_unseen(hands)
    hands.wait(2)


def _in_the_wilds(share: float, **dials: float) -> Shot:
    def stage(hands: Puppeteer) -> None:
        garden = hands.app.garden
        garden.record.lessons |= {lesson[0] for lesson in LESSONS}
        order = first_order(route := route_for(garden, garden.planted))
        order = dataclasses.replace(order, dials=CVAE.tune(dials)) if dials else order
        hands.app.push(Descent(hands.app, Expedition(garden, route, order.grow())))
        hands.app.scene.age = 2 * BANNER_SECONDS
        hands.wait(2 * FRAME)
        way = hands.way_out()
        hands.play(way[: round(share * len(way))])

    return stage


SHOTS: dict[str, Shot] = {
    "gate": opening(Gate),
    "milestone": _milestone,
    "tomb": _tomb,
    "preview": _lever,
    "shift": then(_lever, pygame.KSCAN_E, seconds=0.3),
    "map": then(_tomb, pygame.KSCAN_M, pygame.KSCAN_RETURN),
    "hint": then(_tomb, pygame.KSCAN_H, pygame.KSCAN_H),
    "dials": then(_tomb, pygame.KSCAN_TAB, pygame.KSCAN_RIGHT, seconds=1.4),
    "pause": then(_tomb, pygame.KSCAN_ESCAPE),
    "landing": _landing,
    "beyond": _beyond,
    "missed-seed": _missed_seed,
    "homecoming": _homecoming,
    "wilds": _in_the_wilds(0.15),
    **{style: _in_the_wilds(0.2, **{style: 1}) for style in STYLES},
    "blend": _in_the_wilds(0.2, meadow=0.6, spire=0.4),
    "wilds-map": then(_in_the_wilds(0.05), pygame.KSCAN_M),
    "wilds-dials": then(_in_the_wilds(0.02), pygame.KSCAN_TAB, pygame.KSCAN_DOWN, pygame.KSCAN_RIGHT),
}
