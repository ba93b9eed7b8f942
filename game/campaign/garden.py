"""The garden's actions: bloom, breed, keep, water, name, plant and pin."""

from collections.abc import Callable
from dataclasses import dataclass

from game.base.errors import Unmet
from game.base.seeds import stream
from game.campaign.names import pet_name, tidy_name
from game.campaign.pieces import house
from game.campaign.prices import LITTER_COST, LITTER_RISE
from game.campaign.record import BLOOMS, VERSION, Day, Litter, Plant, Record
from game.flowers.breeding import USUAL, Breeding, breed
from game.flowers.genome import Flower
from game.flowers.species import chart

LITTER_SIZE = 6
MOST_GIFTS = 500


@dataclass(frozen=True)
class Arrival:
    plant: Plant
    discovery: bool
    """Whether it is the first of its species."""


def new_record(seed: int) -> Record:
    return Record(VERSION, chart().id, seed)


class Garden:
    def __init__(self, record: Record, autosave: Callable[[Record], None] = lambda _: None) -> None:
        self.record, self._autosave = record, autosave
        self._indexed = 0
        self._found: dict[int, list[Plant]] = {}
        self._earned = frozenset[int]()
        self._names: set[str] = set()

    def save(self) -> None:
        self._autosave(self.record)

    @property
    def planted(self) -> Plant | None:
        return None if self.record.planted is None else self.record.plants[self.record.planted]

    @property
    def litter_cost(self) -> int:
        return self.record.charms.litter_cost(self._usual_litter_cost)

    @property
    def _usual_litter_cost(self) -> int:
        return LITTER_COST + LITTER_RISE * self.record.today.litters

    def living(self) -> list[Plant]:
        return [plant for plant in self.record.plants if not plant.gone]

    def herbarium(self) -> dict[int, list[Plant]]:
        """The plants of each species found, oldest first, with gifts and those that are gone."""
        self._index()
        return dict(self._found)

    def earned(self) -> frozenset[int]:
        """The species that count as found: all but those known only from gifts."""
        self._index()
        return self._earned

    def species_earned(self) -> int:
        return len(self.earned())

    def has_earned(self, species: int) -> bool:
        return species in self.earned()

    def new_day(self) -> None:
        """What a descent restores. The caller saves."""
        self.record.today = Day(self.record.today.number + 1)
        self._restore_blooms()

    def why_not_water(self) -> str | None:
        if self.record.today.watered:
            return "The well is dry. It fills while you are below"
        return None if any(plant.blooms < BLOOMS for plant in self.living()) else "No flower is thirsty yet"

    def water(self) -> None:
        if reason := self.why_not_water():
            raise Unmet(reason)
        self.record.today.watered = not self.record.charms.boons.use("well", 1)
        self._restore_blooms()
        self.save()

    def bloom(self) -> Arrival:
        """Open the next seed in the pouch."""
        return self.welcome(self.record.pouch.pop(0))

    def why_not_receive(self, flower: Flower) -> str | None:
        if twin := next((plant for plant in self.living() if plant.flower == flower), None):
            return f"That flower already grows here, as {twin.name}"
        gifts = sum(plant.gift and not plant.parents for plant in self.record.plants)
        return f"The garden has room for {MOST_GIFTS} gifts, and no more" if gifts >= MOST_GIFTS else None

    def receive(self, flower: Flower) -> Arrival:
        """Take in a friend's flower."""
        if reason := self.why_not_receive(flower):
            raise Unmet(reason)
        return self.welcome(flower, gift=True)

    def rename(self, plant: Plant, name: str) -> None:
        plant.name = tidy_name(name)
        self._indexed, self._found, self._names = 0, {}, set()
        self.save()

    def why_not_breed(self, *parents: Plant) -> str | None:
        if self.record.litter:
            return "Keep a bud from the open litter first"
        if gone := [parent.name for parent in parents if parent.gone]:
            return f"{gone[0]} has left the garden"
        if self.record.pollen < self.litter_cost:
            return f"A litter takes {self.litter_cost} pollen. Find more below"
        spent = [parent.name for parent in parents if not parent.blooms]
        cure = "A descent restores them" if self.record.today.watered else "Water it at the well"
        return f"{spent[0]} has no blooms left. {cure}" if spent else None

    def breed(self, mother: Plant, father: Plant | None = None, how: Breeding = USUAL) -> Litter:
        """Pollinate one flower or cross two. The litter is saved before it is seen, so reloading cannot reroll it."""
        father = None if father is mother else father
        parents = [mother, father] if father else [mother]
        if reason := self.why_not_breed(*parents):
            raise Unmet(reason)
        record, rng = self.record, stream(self.record.seed, "litter", self.record.litters)
        buds = tuple(breed(mother.flower, father.flower if father else None, rng, how) for _ in range(LITTER_SIZE))
        for parent in parents:
            parent.blooms -= 1
        record.pollen -= self.litter_cost
        record.charms.pay_for_litter(self._usual_litter_cost)
        record.today.litters += 1
        record.litters += 1
        omen = bool(record.charms.boons.use("omen", 1))
        record.litter = Litter(tuple(parent.number for parent in parents), buds, omen)
        self.save()
        return record.litter

    def foretold(self) -> list[int]:
        """The buds of the open litter that a charm's omen marks as new species."""
        buds = litter.buds if (litter := self.record.litter) and litter.omen else ()
        return [number for number, bud in enumerate(buds) if not self.has_earned(chart().classify(bud))]

    def keep(self, bud: int) -> Arrival:
        if not (litter := self.record.litter):
            raise Unmet("There is no litter to choose from")
        flower, self.record.litter = litter.buds[bud], None
        return self.welcome(flower, litter.parents, gift=any(self.record.plants[n].gift for n in litter.parents))

    def plant_at_gate(self, plant: Plant) -> None:
        if plant.gone:
            raise Unmet(f"{plant.name} has left the garden")
        self.record.planted = plant.number
        self.save()

    def pin(self, species: int) -> None:
        """Pin a species, or unpin it if it is the pinned one."""
        self.record.pinned = None if self.record.pinned == species else species
        self.save()

    def learn(self, lesson: str) -> None:
        if lesson not in self.record.lessons:
            self.record.lessons.add(lesson)
            self.save()

    def spend(self, pollen: int) -> None:
        """The caller saves."""
        if self.record.pollen < pollen:
            raise Unmet(f"That takes {pollen} pollen, and you have {self.record.pollen}")
        self.record.pollen -= pollen

    def welcome(
        self, flower: Flower, parents: tuple[int, ...] = (), gift: bool = False, bought: bool = False
    ) -> Arrival:
        """Name a new flower and find it a pot."""
        self._index()
        record, number = self.record, len(self.record.plants)
        name = pet_name(self._names, stream(record.seed, "name", number))
        plant = Plant(number, name, flower, chart().classify(flower), parents, gift=gift, bought=bought)
        arrival = Arrival(plant, plant.species not in (self._found if gift else self._earned))
        record.plants.append(plant)
        house(record.pieces, number)
        if record.planted is None:
            record.planted = number
        if record.pinned == plant.species and not gift:
            record.pinned = None
        self.save()
        return arrival

    def _restore_blooms(self) -> None:
        for plant in self.record.plants:
            plant.blooms = BLOOMS

    def _index(self) -> None:
        """Plants are only ever added, so the index just catches up."""
        for plant in self.record.plants[self._indexed :]:
            self._found.setdefault(plant.species, []).append(plant)
            self._names.add(plant.name)
            if not plant.gift and plant.species not in self._earned:
                self._earned |= {plant.species}
        self._indexed = len(self.record.plants)
