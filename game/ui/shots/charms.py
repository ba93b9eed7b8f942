"""Staged scenes of charms."""

from game.campaign.charms.cards import Card
from game.campaign.charms.deck import OWN_DECK, read_deck
from game.engine import world as events
from game.ui.charms.bough import Charms
from game.ui.scenes.hud import BANNER_SECONDS
from game.ui.shots.levels import set_out
from game.ui.shots.puppeteer import FRAME, Puppeteer, Shot

WORN = (
    Card("Lamplighter's Honey", "lamp", "3 pollen", "bare stall", 2),
    Card("Candlelit Cloak", "lamp", "ward", "no rest", 1),
    Card("Evening Wisp", "lamp", "fireflies", "nothing", 3),
)


def _hang(hands: Puppeteer, more: int = 0) -> None:
    casket = hands.app.garden.record.charms
    casket.cards, casket.worn, casket.granted = [*WORN, *read_deck(OWN_DECK)[40::37][:more]], [0, 1, 2], 1


def _bough(hands: Puppeteer) -> None:
    _hang(hands, 5)
    hands.app.push(scene := Charms(hands.app))
    scene.focus.on, scene.age = 0, 1
    hands.wait(0.2)


def _inking(hands: Puppeteer) -> None:
    hands.app.push(Charms(hands.app))
    hands.wait(2 * FRAME)
    for widget in ("blank", "effect", "heart", "Write it"):
        hands.press(widget, 3 * FRAME)
    hands.app.scene.update(1.7)
    hands.wait(0.2)


def _woken(hands: Puppeteer) -> None:
    _hang(hands)
    scene = set_out(hands, "wilds", "tomb")
    scene.age = 2 * BANNER_SECONDS
    scene.answer(events.MARKED)
    hands.wait(0.4)


SHOTS: dict[str, Shot] = {"charms": _bough, "charm-writing": _inking, "charm-woken": _woken}
