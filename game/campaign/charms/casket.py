"""What a save holds of charms."""

from typing import Annotated

import msgspec

from game.campaign.charms.cards import Card
from game.campaign.charms.terms import DEARER, Gift
from game.campaign.counts import Count

MOST_WORN, MOST_KEPT = 3, 17


class Gifts(msgspec.Struct):
    """What charms have given, and has yet to be used."""

    held: dict[Gift, Count] = {}

    def __getitem__(self, gift: Gift) -> int:
        return self.held.get(gift, 0)

    def add(self, gift: Gift, amount: int) -> None:
        if amount:
            self.held[gift] = self[gift] + amount

    def use(self, gift: Gift, most: int | None = None) -> int:
        """Returns how much there was to use."""
        held = self.held.pop(gift, 0)
        used = held if most is None else min(held, most)
        self.add(gift, held - used)
        return used


class Wearing(msgspec.Struct):
    """The charms on one descent. They are settled at the gate."""

    cards: Annotated[tuple[Card, ...], msgspec.Meta(max_length=MOST_WORN)] = ()
    woken: list[Count] = []
    """For each card, how many times."""
    gifts: Gifts = msgspec.field(default_factory=Gifts)
    marks: set[str] = set()
    """All that has happened in this level and cannot count again, such as the lighting of one lamp."""

    def __post_init__(self) -> None:
        if len(self.woken) != len(self.cards):
            raise ValueError("its charms and their wakings do not match")

    def asks(self, cost: str) -> bool:
        return any(card.cost == cost for card in self.cards)

    def pollen_after_a_fall(self, gathered: int) -> int:
        return min(gathered // 2 + self.gifts["purse"], gathered)

    def seeds_kept(self, carried: int, safe: bool) -> int:
        kept = carried if safe else min(1 + self.gifts["clasp"], carried)
        return kept - (self.asks("a seed") and kept > 0)


class Casket(msgspec.Struct):
    granted: Count = 0
    """Blank charms won, besides the milestone's."""
    written: Count = 0
    cards: Annotated[list[Card], msgspec.Meta(max_length=MOST_KEPT)] = []
    worn: Annotated[list[Count], msgspec.Meta(max_length=MOST_WORN)] = []
    """Places among the cards."""
    boons: Gifts = msgspec.field(default_factory=Gifts)
    dear: bool = False
    """Whether litters are, until the next descent."""

    def __post_init__(self) -> None:
        if max(self.worn, default=-1) >= len(self.cards) or len({c.cost for c in self.wearing}) < len(self.worn):
            raise ValueError("it wears charms that it cannot")

    @property
    def wearing(self) -> tuple[Card, ...]:
        return tuple(self.cards[place] for place in self.worn)

    def litter_cost(self, usual: int) -> int:
        return max(usual + DEARER * self.dear - self.boons["litter"], 0)

    def pay_for_litter(self, usual: int) -> None:
        self.boons.use("litter", usual + DEARER * self.dear)

    def discard(self, place: int) -> None:
        del self.cards[place]
        self.worn = [each - (each > place) for each in self.worn if each != place]
