"""Staged scenes of the gate and of descents."""

import dataclasses
import itertools
from collections.abc import Callable

import pygame

from game.campaign.descents import Expedition, next_order
from game.engine.level import STYLES
from game.engine.world import USE
from game.generators.wilds.cvae import CVAE
from game.prover.bot import gather_seeds
from game.prover.survey import Survey
from game.ui.scenes.descent import Descent
from game.ui.scenes.gate import Gate
from game.ui.scenes.lessons import LESSONS
from game.ui.scenes.playing import Playing
from game.ui.shots.puppeteer import FRAME, Puppeteer, Shot, opening, then


def _enter_tomb(hands: Puppeteer) -> None:
    app = hands.app
    app.push(Descent(app, Expedition(app.garden, next_order(app.garden).grow())))
    hands.wait(2 * FRAME)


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
    _enter_tomb(hands)
    tomb = hands.app.scene
    assert isinstance(tomb, Playing)
    if (errand := gather_seeds(Survey(tomb.level), tomb.world)) is not None:
        hands.play(errand)
    hands.play(hands.way_out())
    hands.wait(2.5)


def _in_the_wilds(share: float, **dials: float) -> Callable[[Puppeteer], None]:
    def stage(hands: Puppeteer) -> None:
        garden = hands.app.garden
        garden.record.descents |= 1
        garden.record.lessons |= {lesson[0] for lesson in LESSONS}
        order = next_order(garden)
        order = dataclasses.replace(order, dials=CVAE.tune(dials)) if dials else order
        hands.app.push(Descent(hands.app, Expedition(garden, order.grow())))
        hands.wait(2 * FRAME)
        route = hands.way_out()
        hands.play(route[: round(share * len(route))])

    return stage


SHOTS: dict[str, Shot] = {
    "gate": opening(Gate),
    "tomb": _tomb,
    "preview": _lever,
    "shift": then(_lever, pygame.KSCAN_E, seconds=0.3),
    "map": then(_tomb, pygame.KSCAN_M, pygame.KSCAN_RETURN),
    "hint": then(_tomb, pygame.KSCAN_H, pygame.KSCAN_H),
    "dials": then(_tomb, pygame.KSCAN_TAB, pygame.KSCAN_RIGHT, seconds=1.4),
    "pause": then(_tomb, pygame.KSCAN_ESCAPE),
    "homecoming": _homecoming,
    "wilds": _in_the_wilds(0.15),
    **{style: _in_the_wilds(0.2, **{style: 1}) for style in STYLES},
    "blend": _in_the_wilds(0.2, meadow=0.6, spire=0.4),
    "wilds-map": then(_in_the_wilds(0.05), pygame.KSCAN_M),
    "wilds-dials": then(_in_the_wilds(0.02), pygame.KSCAN_TAB, pygame.KSCAN_DOWN, pygame.KSCAN_RIGHT),
}
