"""The bough where charms hang, and its actions: write, wear, take off and let go."""

from game.base.errors import Unmet
from game.base.seeds import stream
from game.campaign.charms.cards import Card, Wish
from game.campaign.charms.casket import MOST_KEPT, MOST_WORN
from game.campaign.charms.quill import Quill
from game.campaign.garden import Garden
from game.campaign.milestones import CHARMS


class Bough:
    def __init__(self, garden: Garden) -> None:
        self._garden, self.casket = garden, garden.record.charms

    @property
    def open(self) -> bool:
        return CHARMS.reached(self._garden)

    @property
    def blanks(self) -> int:
        """The milestone gives one."""
        return max(self.open + self.casket.granted - self.casket.written, 0)

    def why_not_write(self) -> str | None:
        if not self.open:
            return f"Charms open at {CHARMS.species} species"
        if not self.blanks:
            return "You have no blank charm. The Sprout gives one for each trial that you solve"
        return "The bough is full. Let a charm go first" if len(self.casket.cards) >= MOST_KEPT else None

    def draft(self, wish: Wish, quill: Quill) -> Card:
        """What the next blank would become. It changes nothing, and is always the same for the same wish."""
        return quill.write(wish, stream(self._garden.record.seed, "charm", self.casket.written))

    def hang(self, card: Card) -> int:
        """Spend a blank on a draft, before it is seen. Returns its place."""
        if reason := self.why_not_write():
            raise Unmet(reason)
        self.casket.cards.append(card)
        self.casket.written += 1
        self._garden.save()
        return len(self.casket.cards) - 1

    def why_not_wear(self, place: int) -> str | None:
        casket = self.casket
        if twin := next((card for card in casket.wearing if card.cost == casket.cards[place].cost), None):
            return f"You wear {twin.name}, and no two worn charms may have the same cost"
        return "You wear three already. Take one off first" if len(casket.worn) >= MOST_WORN else None

    def wear(self, place: int) -> None:
        self._be_at_home()
        if reason := self.why_not_wear(place):
            raise Unmet(reason)
        self.casket.worn.append(place)
        self._garden.save()

    def take_off(self, place: int) -> None:
        self._be_at_home()
        self.casket.worn.remove(place)
        self._garden.save()

    def let_go(self, place: int) -> None:
        self._be_at_home()
        self.casket.discard(place)
        self._garden.save()

    def _be_at_home(self) -> None:
        if self._garden.record.descent:
            raise Unmet("Charms are settled at the gate. Finish your descent first")
