"""The garden's actions: bloom, breed, keep, plant and pin."""

from collections.abc import Callable
from dataclasses import dataclass

from game.base.errors import Unmet
from game.base.seeds import stream
from game.campaign.names import pet_name
from game.campaign.record import BLOOMS, VERSION, Litter, Plant, Record
from game.flowers.breeding import USUAL, Breeding, breed
from game.flowers.genome import Flower
from game.flowers.species import chart

LITTER_COST = 5
LITTER_SIZE = 6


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

    def save(self) -> None:
        self._autosave(self.record)

    @property
    def planted(self) -> Plant | None:
        return None if self.record.planted is None else self.record.plants[self.record.planted]

    def herbarium(self) -> dict[int, list[Plant]]:
        """The plants of each species found, oldest first."""
        found: dict[int, list[Plant]] = {}
        for plant in self.record.plants:
            found.setdefault(plant.species, []).append(plant)
        return found

    def species_earned(self) -> int:
        """The species that count toward milestones."""
        return len(self.herbarium())

    def new_day(self) -> None:
        """What a descent restores. The caller saves."""
        for plant in self.record.plants:
            plant.blooms = BLOOMS

    def bloom(self) -> Arrival:
        """Open the next seed in the pouch."""
        return self._welcome(self.record.pouch.pop(0), ())

    def why_not_breed(self, *parents: Plant) -> str | None:
        if self.record.litter:
            return "Keep a bud from the open litter first"
        if self.record.pollen < LITTER_COST:
            return f"A litter takes {LITTER_COST} pollen. Find more below"
        spent = [parent.name for parent in parents if not parent.blooms]
        return f"{spent[0]} has no blooms left. A descent restores them" if spent else None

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
        record.pollen -= LITTER_COST
        record.litters += 1
        record.litter = Litter(tuple(parent.number for parent in parents), buds)
        self.save()
        return record.litter

    def keep(self, bud: int) -> Arrival:
        if not (litter := self.record.litter):
            raise Unmet("There is no litter to choose from")
        flower, self.record.litter = litter.buds[bud], None
        return self._welcome(flower, litter.parents)

    def plant_at_gate(self, plant: Plant) -> None:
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

    def _welcome(self, flower: Flower, parents: tuple[int, ...]) -> Arrival:
        record, number = self.record, len(self.record.plants)
        name = pet_name({plant.name for plant in record.plants}, stream(record.seed, "name", number))
        plant = Plant(number, name, flower, chart().classify(flower), parents)
        arrival = Arrival(plant, plant.species not in self.herbarium())
        record.plants.append(plant)
        if record.planted is None:
            record.planted = number
        if record.pinned == plant.species:
            record.pinned = None
        self.save()
        return arrival
