"""Deck files: a card to a line, as `name | trigger | effect | cost`. A # begins a comment."""

from pathlib import Path

from game.base.errors import BadInput
from game.base.files import read_text
from game.base.paths import shipped
from game.campaign.charms.cards import FIELDS, Card, wish_for

MAX_BYTES, MOST_CARDS = 500_000, 3000
OWN_DECK = shipped("assets/charms.txt")


def read_deck(path: Path) -> list[Card]:
    deck = []
    for number, line in enumerate(read_text(path, MAX_BYTES).splitlines(), 1):
        if not (line := line.partition("#")[0]).strip():
            continue
        try:
            if len(fields := line.split("|")) != len(FIELDS):
                raise BadInput(f"a card is written as {' | '.join(FIELDS)}")
            wish = wish_for(*fields)
            deck.append(Card(wish.name, wish.trigger, wish.effect, wish.cost))
        except BadInput as error:
            raise BadInput(f"{path}: line {number}: {error}") from None
    if not 1 <= len(deck) <= MOST_CARDS:
        raise BadInput(f"{path}: a deck takes 1 to {MOST_CARDS:,} cards, and this has {len(deck):,}")
    return deck


def card_line(name: str, trigger: str, effect: str, cost: str) -> str:
    return f"{name:24} | {trigger:10} | {effect:9} | {cost}"
