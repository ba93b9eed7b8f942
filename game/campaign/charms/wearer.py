"""What a simulated player does with charms."""

import numpy as np

from game.campaign.charms.bough import Bough
from game.campaign.charms.cards import Card, Wish
from game.campaign.charms.casket import MOST_KEPT
from game.campaign.charms.quill import own_quill
from game.campaign.charms.terms import COSTS, EFFECTS, TRIGGERS
from game.campaign.descents import Expedition
from game.campaign.gardener import Gardener
from game.campaign.players import Hands
from game.engine.tick import step
from game.engine.world import copy_world, is_over
from game.learning.neat import pick

WANTED = "3 pollen", "8 pollen", "heart", "ward", "seed", "omen"


def tend_charms(gardener: Gardener) -> None:
    """Write every blank, fixing the effect if it has a plan, and wear the three that promise most."""
    bough = Bough(gardener.garden)
    cards = bough.casket.cards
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
