"""The flowers that the trader's customers ask for."""

import functools
from dataclasses import dataclass

from game.base.seeds import stream
from game.campaign import prices
from game.campaign.record import Plant
from game.flowers.features import looks
from game.flowers.genome import Flower
from game.flowers.naming import COLOURS, FORMS, NUMBERS, aspects
from game.flowers.species import chart
from game.learning.neat import pick

CUSTOMERS = ("The miller", "A bride", "The ferryman", "An old bee-keeper", "The lamplighter", "A shy poet", "The baker")


@dataclass(frozen=True)
class Request:
    number: int
    customer: str
    example: Flower
    """One flower that fits."""
    petals: int
    colour: int | None
    form: int | None
    favour: int = 0
    """What charms add to the reward."""

    @property
    def words(self) -> str:
        named = ((FORMS, self.form), (COLOURS, self.colour))
        kind = " ".join(names[place] for names, place in named if place is not None)
        return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind} flower with {NUMBERS[self.petals]} petals"

    @property
    def reward(self) -> int:
        return prices.REWARDS[3 - (self.colour, self.form).count(None)] + self.favour

    def fits(self, plant: Plant) -> bool:
        """Gifts and the stall's own seeds never do."""
        if plant.gift or plant.bought or plant.gone or plant.flower.petals != self.petals:
            return False
        _, colour, form = _aspects(plant.flower)
        return self.colour in (None, colour) and self.form in (None, form)


@functools.lru_cache(maxsize=16)
def request(seed: int, number: int) -> Request:
    """Described from a real flower, so that it can always be met."""
    rng = stream(seed, "request", number)
    example = pick(chart().species, rng).specimen
    petals, colour, form = _aspects(example)
    wanted = pick(((colour, None), (colour, None), (None, form), (colour, form)), rng)
    return Request(number, pick(CUSTOMERS, rng), example, petals, *wanted)


@functools.lru_cache(maxsize=4096)
def _aspects(flower: Flower) -> tuple[int, int, int]:
    return aspects(looks(flower))
