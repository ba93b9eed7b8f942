"""What a simulated player does between descents, through the same actions as the screens."""

from collections.abc import Callable

import numpy as np

from game.campaign import eye
from game.campaign.garden import Arrival, Garden
from game.campaign.heart import Heart
from game.campaign.players import Player
from game.campaign.record import Plant
from game.campaign.stall import Stall, Ware
from game.campaign.wild_seeds import REACH, wild_around
from game.engine.world import TICKS_PER_SECOND, new_world
from game.flowers.breeding import Breeding
from game.flowers.species import chart
from game.learning.neat import pick

SECONDS = {
    "bloom": 3,
    "discovery": 5,
    "litter": 20,
    "trade": 6,
    "water": 8,
    "gate": 15,
    "door": 8,
    "chamber": 8,
    "charm": 20,
}
"""What each action on a screen is taken to cost a practised player."""
AT_THE_BENCH = Breeding(wildness=0.6)
KEYS_TRIED = 3


class Gardener:
    def __init__(self, garden: Garden, player: Player, rng: np.random.Generator) -> None:
        self.garden, self.player, self.rng = garden, player, rng
        self.clock = 0.0
        """Seconds since the first key was pressed."""
        self.discoveries: list[float] = []
        """The clock at each."""
        self._tried: set[tuple[int, int]] = set()

    @property
    def ghosts(self) -> list[int]:
        return [species.number for species in chart().species if not self.garden.has_earned(species.number)]

    def spend(self, action: str) -> None:
        self.clock += SECONDS[action] * self.player.dawdle

    def has_a_plan(self) -> bool:
        return self.rng.random() < self.player.plans

    def open_seeds(self) -> None:
        while self.garden.record.pouch:
            self._admire(self.garden.bloom())

    def trade(self) -> None:
        """Fill requests with spare flowers, sell spare wild ones, and buy what is new."""
        stall = Stall(self.garden)
        # A deal may use up a charm's boon and so change the next one's terms, which are read afresh.
        while deal := next(
            ((r, plant) for r in stall.requests for plant in self._spares(stall) if r.fits(plant)), None
        ):
            stall.deliver(*deal)
            self.spend("trade")
        while plant := next((plant for plant in self._spares(stall) if not plant.parents), None):
            stall.sell(plant)
            self.spend("trade")
        while ware := next(filter(self._is_tempting, stall.wares), None):
            self._admire(stall.buy(ware))
            self.spend("trade")

    def _is_tempting(self, ware: Ware) -> bool:
        return not self.garden.has_earned(ware.species) and ware.price <= self.garden.record.pollen

    def breed(self) -> None:
        """Litter after litter, while the pollen lasts and there is something to breed for."""
        garden = self.garden
        while garden.living() and not garden.why_not_breed() and self.ghosts:
            if not any(plant.blooms for plant in garden.living()):
                if garden.why_not_water():
                    return
                garden.water()
                self.spend("water")
            if self._at_the_heart() and self.has_a_plan() and not garden.record.today.litters % 2:
                self._breed_a_key()
            else:
                self.breed_toward(self.ghosts)

    def breed_toward(self, ghosts: list[int]) -> Arrival:
        """Pin whichever ghost looks nearest to a flower in bloom, and keep the bud that looks most like a ghost."""
        garden, blur = self.garden, self.player.blur
        parents = [plant for plant in garden.living() if plant.blooms]
        apart = eye.unlikeness([plant.flower for plant in parents], ghosts, blur, self.rng)
        # Some luck, or one stubborn ghost would take every litter.
        parent, ghost = np.unravel_index((apart + self.rng.exponential(0.1, len(ghosts))).argmin(), apart.shape)
        mother, target = parents[parent], ghosts[ghost]
        if garden.record.pinned != target:
            garden.pin(target)
        how = eye.breeding_toward(mother.flower, target) if self.has_a_plan() else AT_THE_BENCH
        buds = list(garden.breed(mother, how=how).buds)
        self.spend("litter")
        sought = ghosts if self.has_a_plan() else [target]
        likeliest = int(eye.unlikeness(buds, sought, blur, self.rng).min(axis=1).argmin())
        return self._admire(garden.keep(next(iter(garden.foretold()), likeliest)))

    def plant(self) -> None:
        """The gate counts the new species that grow wild near each flower."""
        garden, ghosts = self.garden, set(self.ghosts)
        if not (plants := garden.living()):
            return

        def promise(plant: Plant) -> float:
            rare = [each for each in ghosts if chart().species[each].rarity == "rare"]
            rumoured = any(chart().distance(plant.species, each) <= REACH for each in rare)
            return sum(each.number in ghosts for each in wild_around(plant.species)) + rumoured + self.rng.random()

        kinds = list({plant.species: plant for plant in plants}.values())
        garden.plant_at_gate(max(kinds, key=promise) if self.has_a_plan() else pick(plants[-9:], self.rng))
        self.spend("gate")

    def try_the_heart(self) -> None:
        """Plant the likeliest few flowers in each chamber, and cross it if one grows a way."""
        heart = Heart(self.garden)
        while self._at_the_heart():
            untried = [plant for plant in heart.candidates() if (heart.chamber, plant.number) not in self._tried]
            if not any(self._cross(heart, plant) for plant in sorted(untried, key=self._as_a_key(heart))[:KEYS_TRIED]):
                return

    def _cross(self, heart: Heart, plant: Plant) -> bool:
        self.spend("chamber")
        if not (chamber := heart.grow(plant.flower)).passable:
            self._tried.add((heart.chamber, plant.number))
            return False
        self.player.hands(chamber.level, world := new_world(chamber.level), self.rng)
        self.clock += int(world.tick) / TICKS_PER_SECOND
        if world.won:
            heart.cross(plant, world)
        return bool(world.won)

    def _as_a_key(self, heart: Heart) -> Callable[[Plant], float]:
        return lambda plant: -heart.nearness(plant.flower) + self.rng.normal(0, self.player.blur / 4)

    def _breed_a_key(self) -> None:
        garden, heart = self.garden, Heart(self.garden)
        mother = min((plant for plant in garden.living() if plant.blooms), key=self._as_a_key(heart))
        buds = garden.breed(mother, how=AT_THE_BENCH).buds
        self.spend("litter")
        self._admire(garden.keep(int(np.argmax([heart.nearness(bud) for bud in buds]))))

    def _at_the_heart(self) -> bool:
        return Heart(self.garden).open and not self.garden.record.heart.ended

    def _spares(self, stall: Stall) -> list[Plant]:
        plants = self.garden.living() if stall.open else []
        return [plant for plant in plants if not (stall.is_last_of_its_kind(plant) or stall.why_not_sell(plant))]

    def _admire(self, arrival: Arrival) -> Arrival:
        self.spend("bloom")
        if arrival.discovery:
            self.discoveries.append(self.clock)
            self.spend("discovery")
        return arrival
