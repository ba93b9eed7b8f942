"""Everything that a save holds."""

from typing import Annotated

import msgspec

from game.campaign.counts import Count, SpeciesNumber
from game.campaign.heart_record import HeartRecord
from game.campaign.journey import Descent, Journey
from game.flowers.genome import Flower

VERSION = 1
BLOOMS = 3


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
    buds: Annotated[tuple[Flower, ...], msgspec.Meta(min_length=1)]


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
    journey: Journey = msgspec.field(default_factory=Journey)
    heart: HeartRecord = msgspec.field(default_factory=HeartRecord)

    def __post_init__(self) -> None:
        named = [] if self.planted is None else [self.planted]
        named += [parent for child in (*self.plants, self.litter) if child for parent in child.parents]
        if max(named, default=-1) >= len(self.plants) or any(p.number != n for n, p in enumerate(self.plants)):
            raise ValueError("it names a flower that is not in the garden")
