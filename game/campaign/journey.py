"""What a save holds of descents."""

import msgspec

from game.campaign.counts import Count
from game.flowers.genome import Flower


class Descent(msgspec.Struct):
    level: str
    """The text of a level file, so that no later generator is needed to resume."""
    world: dict[str, int | str]
    seeds: tuple[Flower, ...]
    """What each of the level's seeds will grow, in reading order."""
    hinted: bool = False
    found_levers: set[Count] = set()


class Journey(msgspec.Struct):
    """What lasts from one descent to the next."""

    realms: set[Count] = set()
    """The numbers of those that the player has set foot in."""
