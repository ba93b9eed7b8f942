"""Staged scenes of the workshop's dials."""

import pygame

from game.generators.contract import Setting
from game.nursery.recipe import Recipe
from game.nursery.registry import GENERATORS
from game.ui.shots.puppeteer import Puppeteer, Shot
from game.ui.workshop.dials import Dials
from game.ui.workshop.workshop import Workshop


def at_tab(hands: Puppeteer, tab: str) -> Workshop:
    (workshop := Workshop(hands.app)).go(tab)
    hands.wait(0.5)
    return workshop


def _dials(name: str, *presses: str, **turned: Setting) -> Shot:
    def stage(hands: Puppeteer) -> None:
        workshop = at_tab(hands, "Dials")
        workshop.tune(Recipe(GENERATORS[name], GENERATORS[name].tune({}), hands.app.garden.record.seed))
        hands.wait(0.5)
        for widget in presses:
            hands.press(widget, 0.5)
        station = workshop.station("Dials")
        assert isinstance(station, Dials)
        for dial, value in turned.items():
            station.change(workshop.recipe.turned({dial: value}), dial)
            station.focus.on = dial
        hands.wait(0.5)

    return stage


def _painted(hands: Puppeteer) -> None:
    _dials("cvae", "Step by step")(hands)
    hands.wait(3.5)
    hands.press("easel")
    for key, times in ((pygame.KSCAN_DOWN, 10), (pygame.KSCAN_RIGHT, 118)):
        for _ in range(times):
            hands.tap(key)
    for _ in range(9):
        hands.tap(pygame.KSCAN_RETURN)
        hands.tap(pygame.KSCAN_RIGHT)
    hands.wait(0.3)


SHOTS: dict[str, Shot] = {
    "workshop": _dials("cvae", gaps=7),
    "workshop-tomb": _dials("tomb", "Route", "Reach", chance=48.5),
    "workshop-vault": _dials("vault"),
    "workshop-compare": _dials("ngram", "Compare", "Route", difficulty=9),
    "workshop-leaderboard": _dials("ngram", "Leaderboard"),
    "workshop-steps": _painted,
    "workshop-seed": _dials("mdmc", "seed"),
    "workshop-bot": _dials("cvae", "Watch the bot"),
}
