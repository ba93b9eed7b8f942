"""Doors, after Endless Web: each turns one dial of the next level by one notch."""

from collections.abc import Container, Iterable
from typing import get_args

from msgspec.structs import replace

from game.base.seeds import stream
from game.campaign.journey import Bearing, Door, Place, Route, Spoke
from game.campaign.worlds import OPEN_GROUND, bearing_of, wild_dials

SPOKES: tuple[Spoke, ...] = get_args(Spoke)
SPOKES_OF: dict[Place, tuple[Spoke, ...]] = {
    "wilds": SPOKES,
    "tomb": ("creatures", "thorns"),
    "vault": ("creatures", "thorns"),
}
NOTCH = 3
WORDS: dict[Spoke, tuple[str, str]] = {
    "gaps": ("Fewer gaps", "More gaps"),
    "creatures": ("Fewer creatures", "More creatures"),
    "thorns": ("Fewer thorns", "More thorns"),
    "springs": ("Fewer springs", "More springs"),
    "moving_ledges": ("Fewer moving ledges", "More moving ledges"),
    "height": ("Flatter", "Higher"),
}
MOST_DOORS = 3


def words_on(door: Door) -> str:
    return WORDS[door.spoke][door.way > 0]


def code_of(door: Door) -> str:
    return door.spoke + ("+" if door.way > 0 else "-")


def turned(dial: int, by: int) -> int:
    return min(max(dial + by, 0), 10)


def bearing_after(route: Route, doors: Iterable[Door]) -> Bearing:
    assert route.flower
    bearing = bearing_of(route.flower)
    for door in doors:
        bearing = replace(bearing, **{door.spoke: turned(getattr(bearing, door.spoke), NOTCH * door.way)})
    return bearing


def possible_doors(route: Route, taken: tuple[Door, ...]) -> list[Door]:
    """Those with room to turn a dial that the next level heeds."""
    assert route.flower
    here = bearing_after(route, taken)
    has_gaps = wild_dials(route.flower, here).meadow >= OPEN_GROUND
    return [
        Door(spoke, way)
        for spoke in SPOKES_OF[route.places[len(taken) + 1]]
        for way in (-1, 1)
        if -1 <= getattr(here, spoke) + NOTCH * way <= 11 and (has_gaps or spoke != "gaps")
    ]


def lacking(route: Route, taken: tuple[Door, ...]) -> list[Door]:
    """The turns that still lie between here and the rumour. None, once it has been reached."""
    if taken and not lacking(route, taken[:-1]):
        return []
    net = {spoke: sum(door.way for door in taken if door.spoke == spoke) for spoke in SPOKES}
    return [door for door in (route.rumour.doors if route.rumour else ()) if net[door.spoke] * door.way <= 0]


def toward_rumour(route: Route, taken: tuple[Door, ...], doors: Container[Door]) -> Door | None:
    return next((door for door in lacking(route, taken) if door in doors), None)


def offered_doors(route: Route, taken: tuple[Door, ...], absent: Iterable[str]) -> list[Door]:
    """Two or three, each on its own spoke. One leads toward the rumour, and none promises less of what is `absent`."""
    rng, pointless = stream(route.seed, "doors", len(taken)), set(absent)
    possible = [door for door in possible_doors(route, taken) if door.way > 0 or door.spoke not in pointless]
    shuffled = [possible[number] for number in rng.permutation(len(possible))]
    by_spoke: dict[Spoke, Door] = {}
    for door in filter(None, (toward_rumour(route, taken, possible), *shuffled)):
        by_spoke.setdefault(door.spoke, door)
    return sorted(list(by_spoke.values())[:MOST_DOORS], key=lambda door: SPOKES.index(door.spoke))
