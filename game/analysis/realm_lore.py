"""How a realm comes by its name, its blurb and its weather: all follow from its prototype."""

import functools
from typing import Literal

import msgspec

from game.base.paths import shipped

Place = Literal["wilds", "tomb"]
Features = dict[str, float]
MARKED = 0.5
"""A trait is worth a word if it lies this many standard deviations from the middling level."""
SHARED = 0.8
"""How much of a trait is discounted for being usual in its land."""


class Land(msgspec.Struct, frozen=True):
    place: Place
    feature: str
    bounds: tuple[float, float]
    true: tuple[float, float]
    nouns: tuple[str, ...]
    says: str
    overhead: Literal["sky", "ledges", "roof"] = "sky"
    """What its picture should show above the ground."""


class Trait(msgspec.Struct, frozen=True):
    feature: str
    more: bool
    epithets: tuple[str, ...]
    says: str
    appeal: float = 1

    def strength(self, leanings: Features) -> float:
        return leanings.get(self.feature, 0) * (1 if self.more else -1)


Nature = tuple[Land, tuple[Trait, ...]]


class Weather(msgspec.Struct, frozen=True, eq=False):
    """The units are given in assets/realms.toml."""

    name: str
    place: Place
    suits: Features
    fleck: str
    colours: tuple[str, ...]
    count: int
    size: float
    air: Literal["mist", "rays", "aurora"]
    tint: str
    far_off: bool = False
    """It keeps to the top of the view, and barely moves with the camera."""
    wind: float = 0
    fall: float = 0
    sway: float = 0
    spin: float = 0
    """Rounds of a fleck's poses in a second."""
    blink: float = 0
    """Times that a fleck fades in and out in a second."""


class Lore(msgspec.Struct, frozen=True):
    lands: tuple[Land, ...]
    traits: tuple[Trait, ...]
    weathers: tuple[Weather, ...]


@functools.cache
def lore() -> Lore:
    return msgspec.toml.decode(shipped("assets/realms.toml").read_bytes(), type=Lore)


def characterise(place: Place, prototypes: list[Features], leanings: list[Features]) -> list[Nature]:
    """Each node's land, and the one or two traits that best tell it from the other nodes of that land."""
    lands = [_land_of(place, prototype) for prototype in prototypes]
    natures = []
    for land, own in zip(lands, leanings, strict=True):
        kin = [theirs for other, theirs in zip(lands, leanings, strict=True) if other is land and theirs is not own]
        natures.append((land, _traits_of(own, kin)))
    return natures


def _land_of(place: Place, prototype: Features) -> Land:
    lands = [land for land in lore().lands if land.place == place]
    return next((land for land in lands if land.bounds[0] <= prototype[land.feature] <= land.bounds[1]), lands[-1])


def _traits_of(own: Features, kin: list[Features]) -> tuple[Trait, ...]:
    def telling(trait: Trait) -> float:
        usual = sum(map(trait.strength, kin)) / max(len(kin), 1)
        return trait.appeal * (trait.strength(own) - SHARED * usual)

    marked = [trait for trait in lore().traits if trait.strength(own) >= MARKED]
    return tuple(sorted(marked, key=telling, reverse=True)[:2] or [max(lore().traits, key=lambda t: t.strength(own))])


def christen(land: Land, trait: Trait, names: list[str]) -> str:
    """From the words that the names so far have used least."""
    epithet = min(trait.epithets, key=lambda word: sum(name.startswith(f"{word} ") for name in names))
    return min(
        (f"{epithet} {noun}" for noun in land.nouns),
        key=lambda new: (new in names, sum(name.split()[-1] == new.split()[-1] for name in names)),
    )


def share_out_weathers(place: Place, leanings: list[Features]) -> list[Weather]:
    """A different one for each realm. The best-suited pair is settled first."""
    free = [weather for weather in lore().weathers if weather.place == place]
    given: dict[int, Weather] = {}

    def fit(pair: tuple[int, Weather]) -> float:
        return sum(weight * leanings[pair[0]][feature] for feature, weight in pair[1].suits.items())

    while waiting := [node for node in range(len(leanings)) if node not in given]:
        node, given[node] = max(((node, weather) for node in waiting for weather in free), key=fit)
        free.remove(given[node])
    return [given[node] for node in range(len(leanings))]
