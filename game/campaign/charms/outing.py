"""What charms do at the gate, and when they come home."""

from msgspec.structs import replace

from game.campaign import prices
from game.campaign.charms.cards import Card
from game.campaign.charms.casket import Wearing
from game.campaign.charms.terms import BOONS, LIFE, RENEWED_BY
from game.campaign.journey import Route
from game.campaign.record import Record


def put_on(record: Record, route: Route) -> Wearing:
    """The daily descent is the same for everyone, so charms stay at home, and ask nothing."""
    cards = () if route.date else record.charms.wearing
    return Wearing(cards, [card.spent for card in cards])


def bring_home(record: Record, wearing: Wearing, levels_won: int) -> None:
    """Bank the boons and pay the costs, once the new day has begun."""
    casket = record.charms
    for boon in BOONS if levels_won else ():
        casket.boons.add(boon, wearing.gifts[boon])
    casket.dear = wearing.asks("dear litters")
    if wearing.asks("dry well"):
        record.today.watered = not casket.boons.use("well", 1)
    if wearing.asks("bare stall"):
        record.today.bought = set(range(prices.WARES_A_DAY))
    for place in sorted(casket.worn, reverse=True):
        if (card := casket.cards[place]) in wearing.cards:
            spent, levels = wearing.woken[wearing.cards.index(card)], card.levels + levels_won
            spent, levels = (spent, levels) if levels < RENEWED_BY else (0, 0)
            casket.cards[place] = replace(card, descents=card.descents + 1, spent=spent, levels=levels)
            if on_its_last_descent(card):
                casket.discard(place)


def on_its_last_descent(card: Card) -> bool:
    return card.cost == "crumbles" and card.descents + 1 >= LIFE
