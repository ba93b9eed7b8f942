"""The trader's stall: seeds to buy, offers for flowers, and requests."""

import functools
from dataclasses import dataclass, replace

from game.base.errors import Unmet
from game.base.seeds import stream
from game.campaign import prices
from game.campaign.garden import Arrival, Garden
from game.campaign.milestones import STALL
from game.campaign.pieces import unpot
from game.campaign.record import Plant
from game.campaign.requests import Request, request
from game.flowers.genome import Flower
from game.flowers.species import chart


@dataclass(frozen=True)
class Ware:
    place: int
    """On the shelf."""
    flower: Flower
    species: int
    haggled: int = 0
    """What charms have won toward it."""

    @property
    def price(self) -> int:
        return prices.WARES[chart().species[self.species].rarity] - self.haggled


@functools.lru_cache(maxsize=4)
def _shelf(seed: int, day: int) -> tuple[Ware, ...]:
    rng = stream(seed, "wares", day)
    stocked = [species.number for species in chart().species if species.rarity in prices.WARES]
    chosen = rng.choice(stocked, prices.WARES_A_DAY, replace=False).tolist()
    return tuple(Ware(place, chart().seed_of(species, rng), species) for place, species in enumerate(chosen))


class Stall:
    def __init__(self, garden: Garden) -> None:
        self._garden, self._record = garden, garden.record

    @property
    def open(self) -> bool:
        return STALL.reached(self._garden)

    @property
    def wares(self) -> list[Ware]:
        today = self._record.today
        shelf = _shelf(self._record.seed, today.number) if self.open else ()
        haggled = min(self._record.charms.boons["haggle"], prices.MOST_HAGGLED)
        return [replace(ware, haggled=haggled) for ware in shelf if ware.place not in today.bought]

    @property
    def requests(self) -> list[Request]:
        """Oldest first. A request's number is the last day on which it stands."""
        record = self._record
        standing = range(record.today.number, record.today.number + prices.REQUEST_DAYS) if self.open else ()
        favour = record.charms.boons["favour"]
        return [replace(request(record.seed, n), favour=favour) for n in standing if n not in record.met]

    def descents_left(self, wanted: Request) -> int:
        """How many more descents a request will wait."""
        return wanted.number - self._record.today.number

    def buy(self, ware: Ware) -> Arrival:
        if ware not in self.wares:
            raise Unmet("That seed is not on the shelf")
        self._garden.spend(ware.price)
        self._record.charms.boons.use("haggle", ware.haggled)
        self._record.today.bought.add(ware.place)
        return self._garden.welcome(ware.flower, bought=True)

    def offer_for(self, plant: Plant) -> int:
        offers = prices.GROWN_OFFERS if plant.parents or plant.bought else prices.WILD_OFFERS
        return 0 if plant.gift else offers[chart().species[plant.species].rarity]

    def why_not_sell(self, plant: Plant) -> str | None:
        """Also what stops a flower from being delivered."""
        record = self._record
        if not self.open:
            return f"The stall opens at {STALL.species} species"
        if plant.gone:
            return f"{plant.name} has left the garden"
        if plant.gift:
            return "The trader takes no gifts, nor their offspring"
        if plant.number == record.planted:
            return f"{plant.name} is planted at the gate"
        if plant.number in record.heart.keys:
            return f"{plant.name} keeps the Heart company"
        if record.litter and plant.number in record.litter.parents:
            return f"{plant.name} has a litter waiting"
        return (
            None if any(other is not plant and not other.gone for other in record.plants) else "Keep your last flower"
        )

    def is_last_of_its_kind(self, plant: Plant) -> bool:
        return all(other.gone or other is plant for other in self._garden.herbarium()[plant.species])

    def sell(self, plant: Plant) -> None:
        self._hand_over(plant, self.offer_for(plant))
        self._garden.save()

    def deliver(self, wanted: Request, plant: Plant) -> None:
        if wanted not in self.requests:
            raise Unmet("Nobody is asking for that any more")
        if not wanted.fits(plant):
            reason = "The trader knows her own seeds" if plant.bought else f"They asked for {wanted.words}"
            raise Unmet(self.why_not_sell(plant) or reason)
        self._hand_over(plant, wanted.reward)
        self._record.charms.boons.use("favour")
        self._record.met.add(wanted.number)
        self._garden.save()

    def _hand_over(self, plant: Plant, pollen: int) -> None:
        if reason := self.why_not_sell(plant):
            raise Unmet(reason)
        plant.gone = True
        unpot(self._record.pieces, plant.number)
        self._record.pollen += pollen
