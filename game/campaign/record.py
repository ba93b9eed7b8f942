"""Everything that a save holds."""

from typing import Annotated

import msgspec

from game.flowers.genome import Flower

VERSION = 1
BLOOMS = 3

Count = Annotated[int, msgspec.Meta(ge=0)]
SpeciesNumber = Annotated[int, msgspec.Meta(ge=0, lt=80)]


class Plant(msgspec.Struct):
    """A flower in the garden. Its number is its place in the record's list."""

    number: Count
    name: str
    flower: Flower
    species: SpeciesNumber
    parents: tuple[Count, ...] = ()
    """Empty if it grew from a wild seed."""
    blooms: Count = BLOOMS


class Litter(msgspec.Struct):
    parents: tuple[Count, ...]
    buds: tuple[Flower, ...]


class Descent(msgspec.Struct):
    level: str
    """The text of a level file, so that no later generator is needed to resume."""
    world: dict[str, int | str]
    seeds: tuple[Flower, ...]
    """What each of the level's seeds will grow, in reading order."""
    hinted: bool = False
    found_levers: set[Count] = set()


class Record(msgspec.Struct):
    version: int
    chart: str
    seed: int
    pollen: Count = 0
    plants: list[Plant] = []
    planted: Count | None = None
    """The plant at the gate."""
    pinned: SpeciesNumber | None = None
    pouch: list[Flower] = []
    """Seeds carried home that have yet to bloom."""
    litter: Litter | None = None
    descent: Descent | None = None
    descents: Count = 0
    litters: Count = 0
    lessons: set[str] = set()
    """Prompts that the player no longer needs."""
    muted: bool = False

    def __post_init__(self) -> None:
        named = [self.planted or 0, *(self.litter.parents if self.litter else ())]
        named += [parent for plant in self.plants for parent in plant.parents]
        if max(named) >= max(len(self.plants), 1) or any(p.number != place for place, p in enumerate(self.plants)):
            raise ValueError("it names a flower that is not in the garden")
