"""Everything that a save holds."""

from typing import Annotated

import msgspec

from game.campaign.charms.casket import Casket
from game.campaign.counts import Count, SpeciesNumber
from game.campaign.heart_record import HeartRecord
from game.campaign.journey import Descent, Journey
from game.campaign.pieces import MOST_PIECES, Piece, first_pieces
from game.campaign.show.breeder import Tastes
from game.campaign.trials.diary import Diary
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
    """Empty if it grew from a seed."""
    blooms: Count = BLOOMS
    gift: bool = False
    """A friend's flower, or descended from one."""
    bought: bool = False
    gone: bool = False
    """Sold or delivered. It stays in the list, for family trees and the herbarium."""


class Litter(msgspec.Struct):
    parents: tuple[Count, ...]
    buds: Annotated[tuple[Flower, ...], msgspec.Meta(min_length=1)]
    omen: bool = False
    """Whether a charm marks its new species."""


class Day(msgspec.Struct):
    """What has been used up since the last descent."""

    number: Count = 0
    litters: Count = 0
    watered: bool = False
    shown: bool = False
    """Whether the flower show has been won."""
    tastes: Tastes | None = None
    """Those that the Sprout last bred with there."""
    bought: set[Count] = set()
    """Places on the stall's shelf."""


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
    today: Day = msgspec.field(default_factory=Day)
    met: set[Count] = set()
    """The stall's requests that have been delivered."""
    pieces: Annotated[list[Piece], msgspec.Meta(max_length=MOST_PIECES)] = msgspec.field(default_factory=first_pieces)
    charms: Casket = msgspec.field(default_factory=Casket)
    trials: Diary = msgspec.field(default_factory=Diary)

    def __post_init__(self) -> None:
        if any(p.number != n or max(p.parents, default=-1) >= n for n, p in enumerate(self.plants)):
            raise ValueError("its flowers are out of order")
        if max(self.heart.keys, default=-1) >= len(self.plants):
            raise ValueError("the Heart was opened by a flower that it never had")
        in_use = [self.planted, *(self.litter.parents if self.litter else ()), *(pot.plant for pot in self.pieces)]
        if any(number >= len(self.plants) or self.plants[number].gone for number in in_use if number is not None):
            raise ValueError("it names a flower that is not in the garden")
