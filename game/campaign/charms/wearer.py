"""What a simulated player does with charms."""

from collections.abc import Sequence

import numpy as np

from game.base.errors import BadInput
from game.campaign.charms.bough import Bough
from game.campaign.charms.cards import Card, Wish
from game.campaign.charms.casket import MOST_KEPT, MOST_WORN
from game.campaign.charms.quill import own_quill
from game.campaign.charms.terms import COSTS, EFFECTS, TRIGGERS
from game.campaign.descents import Expedition
from game.campaign.gardener import Gardener
from game.campaign.players import Hands
from game.engine.tick import step
from game.engine.world import copy_world, is_over
from game.learning.neat import pick

WANTED = "3 pollen", "8 pollen", "heart", "ward", "seed", "omen"


def wearable(cards: Sequence[Card]) -> list[Card]:
    if not all(isinstance(card, Card) for card in cards):
        raise BadInput("give a list of charms, such as write_charm and load_deck return")
    if len(cards) > MOST_WORN or len({card.cost for card in cards}) < len(cards):
        raise BadInput(f"up to {MOST_WORN} charms can be worn, and no two with the same cost")
    return list(cards)


def tend_charms(gardener: Gardener, given: list[Card] | None) -> None:
    """Write every blank, fixing the effect if it has a plan, and wear the three that promise most.

    Or else wear those `given`, new for each descent, once charms are open.
    """
    bough = Bough(gardener.garden)
    cards = bough.casket.cards
    if given is not None:
        cards[:] = given * bough.open
        bough.casket.worn = list(range(len(cards)))
        return
    while bough.blanks:
        if len(cards) == MOST_KEPT:
            bough.let_go(min(range(MOST_KEPT), key=lambda place: _promise(cards[place])))
        wish = Wish(effect=pick(WANTED, gardener.rng)) if gardener.has_a_plan() else Wish()
        bough.hang(bough.draft(wish, own_quill()))
        gardener.spend("charm")
    for place in bough.casket.worn.copy():
        bough.take_off(place)
    for place in sorted(range(len(cards)), key=lambda place: -_promise(cards[place])):
        if not bough.why_not_wear(place):
            bough.wear(place)


def _promise(card: Card) -> float:
    return min(card.wakings, TRIGGERS[card.trigger].often) * EFFECTS[card.effect].worth - COSTS[card.cost].pays / 2


def play_wearing(trip: Expedition, hands: Hands, rng: np.random.Generator) -> bool:
    """Play the level to its end, and say whether a hint was taken.

    No charm changes movement, so the hands play a copy of the world and their buttons are then pressed in the real one.
    """
    level, world, hinted = trip.level, trip.world, False
    if not trip.descent.charms.cards:
        return hands(level, world, rng).hinted
    while True:
        played = hands(level, rehearsal := copy_world(world), rng)
        hinted |= played.hinted
        for buttons in played.buttons.tolist():
            if happened := step(world, level.stage, buttons):
                trip.worn.notice(happened)
        if is_over(world) or rehearsal.hearts:  # Otherwise a charm saved the last heart, and there is more to play.
            return hinted
