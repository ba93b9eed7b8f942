"""All that decides one level of a descent, so that it can be grown ahead of need."""

import contextlib
import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.analysis.character import PERILS, character
from game.analysis.realms import realm_of
from game.base.errors import Unmet
from game.base.paths import shipped
from game.base.seeds import derive
from game.campaign.doors import bearing_after, offered_doors, turned
from game.campaign.journey import Door, Route
from game.campaign.routes import SEEDS
from game.campaign.weavers import WEAVERS, guest_at, recipe_of
from game.campaign.worlds import tomb_dials, vault_dials, vault_name, wild_dials
from game.engine.level import Level
from game.formats.level_text import read_level
from game.generators.contract import Generator
from game.generators.steps import Watch
from game.generators.tombs.tomb import TOMB
from game.generators.vaults.vault import VAULT
from game.generators.wilds.cvae import CVAE, CvaeDials
from game.nursery.gate import raise_level

TRIES, GUEST_TRIES = 12, 6
NOTICEABLE = 0.2
"""A count must move by this share of itself."""
PATIENCE = 4
"""After so many tries, each further one turns the door's dial a little more."""

GROWERS: dict[type, Generator[Any]] = {each.struct: each for each in (CVAE, TOMB, VAULT)}

Character = dict[str, float]


@dataclasses.dataclass(frozen=True)
class Order:
    dials: Struct | None = None
    """None for the first tomb: a small one whose one pull plainly opens the way."""
    seed: int = 0
    door: Door | None = None
    than: float | None = None
    """What the door's dial measured in the last level of this kind."""
    title: str = ""
    """Without one, the level takes its realm's name."""
    guest: str = ""
    """The weaver who may try first, in the wilds."""
    earlier: tuple[tuple[Door, float], ...] = ()
    """The turns of earlier doors, which a guest has no dials for, and what each measured in the first level."""

    def grow(self, watch: Watch | None = None) -> Level:
        """A dial only shifts the odds, so seeds are tried until a level keeps the door's promise."""
        if self.dials is None:
            return read_level(shipped("levels/threshold.txt"))
        level = self._by_guest(watch) or self._by_host(watch)
        return dataclasses.replace(level, title=self.title or realm_of(level).name)

    def _by_guest(self, watch: Watch | None) -> Level | None:
        if not (self.guest and self.door and isinstance(self.dials, CvaeDials)):
            return None
        turns = sum(door.way for door in (self.door, *dict(self.earlier)) if door.spoke in PERILS)
        for spare in range(GUEST_TRIES):
            fiercer = turns + self.door.way * (self.door.spoke in PERILS) * (spare // 2)
            recipe = recipe_of(self.guest, self.dials, self.seed + spare, fiercer)
            with contextlib.suppress(Unmet):
                level = raise_level(recipe.generator, recipe.dials, recipe.seed, watch=watch).level
                seen = character(level)
                if self._keeps_promise(level) and all(d.way * (seen[d.spoke] - was) >= 0 for d, was in self.earlier):
                    return level
        return None

    def _by_host(self, watch: Watch | None) -> Level:
        generator, grown = GROWERS[type(self.dials)], list[Level]()
        for spare in range(TRIES):
            with contextlib.suppress(Unmet):
                dials = self._pressed(spare - PATIENCE)
                grown.append(raise_level(generator, dials, self.seed + spare, watch=watch).level)
                if self._keeps_promise(grown[-1]):
                    break
        if not grown:
            raise Unmet("No world would grow here. Try another way")
        return max(grown, key=self.margin)

    def _keeps_promise(self, level: Level) -> bool:
        enough = NOTICEABLE * (self.than or 0) if self.door and self.door.spoke != "height" else 0
        return self.margin(level) > enough

    def _pressed(self, by: int) -> Struct | None:
        door, dials = self.door, self.dials
        if by > 0 and door and isinstance(dials, CvaeDials) and door.spoke != "height":
            return replace(dials, **{door.spoke: turned(getattr(dials, door.spoke), door.way * by)})
        return dials

    def margin(self, level: Level) -> float:
        """By how much a level keeps the door's promise."""
        if not self.door or self.than is None:
            return 1
        return self.door.way * (character(level)[self.door.spoke] - self.than)


def blurb_of(level: Level) -> str:
    if not level.vault:
        return realm_of(level).blurb
    locks = f"{len(level.keys)} locked door" + "s" * (len(level.keys) != 1)
    return f"{len(level.vault.chambers)} chambers, {locks} and a guardian"


def woven_by(level: Level) -> str:
    weaver = WEAVERS.get(level.origin.generator) if level.origin else None
    return f"Woven by {weaver.name}" if weaver else ""


def order_for(route: Route, doors: tuple[Door, ...] = (), behind: Sequence[Character] = ()) -> Order:
    """The level that these doors lead to. `behind` holds the character of each level on the way."""
    if not route.flower:
        return Order()
    depth, bearing = len(doors), bearing_after(route, doors)
    place, menace, title = route.places[depth], route.menace + depth // 2, ""
    if place == "vault":
        dials, title = vault_dials(route.flower, bearing, menace), vault_name(route.flower)
    elif place == "tomb":
        dials = tomb_dials(route.flower, bearing, route.deep_levers)
    else:
        dials = wild_dials(route.flower, bearing, menace)
    door, last = doors[-1] if doors else None, _last_like(route, depth, behind)
    order = Order(dials, derive(route.seed, depth) % SEEDS, door, last.get(door.spoke) if door else None, title)
    if place != "wilds" or not (door and behind):
        return order
    earlier = tuple((each, behind[0][each.spoke]) for each in doors[:-1] if each.spoke not in (door.spoke, "height"))
    return dataclasses.replace(order, guest=guest_at(route, depth), earlier=earlier)


@functools.lru_cache(maxsize=4)
def first_order(route: Route) -> Order:
    return order_for(route)


def ways_on(route: Route, doors: tuple[Door, ...], behind: Sequence[Character]) -> dict[Door, Order]:
    """The doors that follow the level reached by `doors`, and what is behind each. None at the bottom."""
    if len(doors) + 1 == len(route.places):
        return {}
    absent = [spoke for spoke, amount in _last_like(route, len(doors) + 1, behind).items() if not amount]
    return {door: order_for(route, (*doors, door), behind) for door in offered_doors(route, doors, absent)}


def _last_like(route: Route, depth: int, behind: Sequence[Character]) -> Character:
    alike = [seen for place, seen in zip(route.places, behind[:depth], strict=False) if place == route.places[depth]]
    return alike[-1] if alike else {}
