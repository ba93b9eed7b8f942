"""What a save holds of descents."""

from typing import Annotated, Literal

import msgspec

from game.campaign.charms.casket import Wearing
from game.campaign.counts import Count, SpeciesNumber
from game.campaign.tales.tale import Tale
from game.flowers.genome import Flower
from game.generators.tombs.dials import DeepLevers

Place = Literal["wilds", "tomb", "vault"]
Spoke = Literal["gaps", "creatures", "thorns", "springs", "moving_ledges", "height"]
Notches = Annotated[int, msgspec.Meta(ge=0, le=10)]


class Bearing(msgspec.Struct, frozen=True):
    """A place in the space of dials: one figure for each spoke of the web."""

    gaps: Notches
    creatures: Notches
    thorns: Notches
    springs: Notches
    moving_ledges: Notches
    height: Notches


class Door(msgspec.Struct, frozen=True):
    spoke: Spoke
    way: Literal[-1, 1]


class Rumour(msgspec.Struct, frozen=True):
    species: SpeciesNumber
    doors: tuple[Door, ...]
    """The seed lies in the first level that is turned all these ways from the start."""


class Route(msgspec.Struct, frozen=True):
    """All that is settled at the gate."""

    flower: Flower | None
    """None for the first tomb, which is the same for everyone."""
    seed: Count
    places: Annotated[tuple[Place, ...], msgspec.Meta(min_length=1)]
    menace: Notches = 0
    """Danger beyond the flower's own."""
    deep_levers: DeepLevers = "none"
    rumour: Rumour | None = None
    date: str = ""
    """Of a daily descent."""


class Leg(msgspec.Struct, frozen=True):
    """One level, once it is behind the player."""

    realm: Count
    """A vault lies in none, and has 0."""
    character: dict[str, float]
    won: bool
    ticks: Count
    pollen: Count
    """With its bonuses."""
    par_met: bool
    seeds: tuple[Flower, ...]
    """The prize first."""
    rumoured: bool = False
    """Whether that is the rumoured seed."""
    title: str = ""
    charmed: int = 0
    """The part of its pollen that charms gave, or took."""
    sprouted: Count = 0
    """The part that the Sprout gave, on the landing after it."""


class Look(msgspec.Struct, frozen=True):
    """A vision that has been seen."""

    landing: Count
    doors: Annotated[tuple[Door, ...], msgspec.Meta(min_length=1)]
    """From that landing to its level."""


class Descent(msgspec.Struct):
    route: Route
    level: str = ""
    """The text of a level file, so that no later generator is needed to resume."""
    world: dict[str, int | str] = {}
    seeds: tuple[Flower, ...] = ()
    """What each of the level's seeds will grow, in reading order."""
    hinted: bool = False
    found_levers: set[Count] = set()
    doors: tuple[Door, ...] = ()
    legs: tuple[Leg, ...] = ()
    tale: Tale | None = None
    looks: tuple[Look, ...] = ()
    charms: Wearing = msgspec.field(default_factory=Wearing)

    def __post_init__(self) -> None:
        if not len(self.doors) <= len(self.legs) <= len(self.doors) + 1 <= len(self.route.places):
            raise ValueError("its descent is deeper than its route")

    @property
    def at_landing(self) -> bool:
        return len(self.legs) > len(self.doors)


class Daily(msgspec.Struct, frozen=True):
    levels: Count
    """How many were won."""
    ticks: Count


class Journey(msgspec.Struct):
    """What lasts from one descent to the next."""

    realms: set[Count] = set()
    """The numbers of those that the player has set foot in."""
    dailies: dict[str, Daily] = {}
    """By date."""
    heard: set[Count] = set()
    """A mark for each line of a tale that has been told."""
    bookmark: str = ""
    """The title of the tale to follow next."""
