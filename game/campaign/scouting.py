"""The levels of a descent, grown in turn with nobody playing them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.analysis.character import character
from game.base.errors import BadInput
from game.campaign.doors import toward_rumour
from game.campaign.journey import Door, Route
from game.campaign.orders import Character, first_order, ways_on
from game.engine.level import Level


@dataclass(frozen=True)
class Storey:
    level: Level
    door: str | None
    """The one that led here, such as "thorns+"."""
    doors: tuple[str, ...]
    """Those that lead on."""
    character: Character


def code_of(door: Door) -> str:
    return door.spoke + ("+" if door.way > 0 else "-")


def scout(route: Route, chosen: Sequence[str] = ()) -> Iterator[Storey]:
    """Go through the chosen doors and, when those run out, toward the rumour."""
    if len(chosen) >= len(route.places):
        raise BadInput(f"{len(chosen)} doors were named, but this descent has {len(route.places)} levels")
    order, taken, behind = first_order(route), tuple[Door, ...](), []
    while True:
        behind.append(character(level := order.grow()))
        ways = ways_on(route, taken, behind)
        codes = {code_of(door): door for door in ways}
        yield Storey(level, code_of(taken[-1]) if taken else None, tuple(codes), behind[-1])
        if not ways:
            return
        if len(taken) >= len(chosen):
            door = toward_rumour(route, taken, ways) or next(iter(ways))
        elif (wanted := chosen[len(taken)].strip().lower()) in codes:
            door = codes[wanted]
        else:
            raise BadInput(f"after level {len(behind)} there is no door {wanted!r}; choose from {', '.join(codes)}")
        order, taken = ways[door], (*taken, door)
