"""Realms: the nodes of two self-organizing maps of levels, one for the wilds and one for tombs."""

import functools
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from game.analysis.lie_of_land import lie_of_land
from game.analysis.realm_lore import (
    Features,
    Land,
    Nature,
    Place,
    Trait,
    Weather,
    characterise,
    christen,
    share_out_weathers,
)
from game.base.errors import BadInput
from game.base.paths import shipped
from game.engine import tiles
from game.engine.level import Level, Lever, Style, layers
from game.formats.model_file import Model, read_model
from game.learning.som import Map, Points, Torus

KIND = "realms"
GRIDS: dict[Place, Torus] = {"wilds": Torus(4, 4), "tomb": Torus(3, 2)}
WEIGHTS: dict[Place, Features] = {
    "wilds": dict.fromkeys(("creatures", "thorns", "springs", "moving_ledges"), 1)
    | {"height": 1.8, "vines": 1.1, "gaps": 1.3, "enclosure": 1.4, "ledges": 0.8},
    "tomb": {"grain": 1.3, "thorns": 1, "levers": 1, "creatures": 0.9, "vines": 0.3},
}
"""How much a standard deviation of each feature counts in the distance between two levels."""
FINES = 100, 50, 4
"""Added to a squared distance for a false noun, a false epithet, and a false second trait in the blurb."""


@dataclass(frozen=True, eq=False)
class Realm:
    number: int
    """The wilds' map row by row, then the tombs'."""
    name: str
    land: Land
    traits: tuple[Trait, ...]
    """What sets it apart. The first gives its name."""
    weather: Weather
    glimpse: Level = field(repr=False)
    """A telling corner of one of its levels, for its picture."""

    @property
    def place(self) -> Place:
        return self.land.place

    @property
    def blurb(self) -> str:
        return ", ".join([self.land.says, *(trait.says for trait in self.traits)])

    @property
    def clue(self) -> str:
        return f"Somewhere {self.traits[0].says}"

    def claims(self, features: Features, leanings: Features) -> list[bool]:
        """Whether a level bears out the land, and each trait."""
        low, high = self.land.true
        return [low <= features[self.land.feature] <= high, *(trait.strength(leanings) > 0 for trait in self.traits)]


@dataclass(frozen=True)
class Scale:
    """Features are compared by their square roots, since ten thorns more matter less where there are many."""

    place: Place
    middles: Points
    deviations: Points

    @property
    def weights(self) -> Points:
        return np.array(list(WEIGHTS[self.place].values()), np.float32)

    def points(self, measured: list[Features]) -> Points:
        return (roots(self.place, measured) - self.middles) / self.deviations * self.weights

    def leanings(self, point: Points) -> Features:
        """In standard deviations from the middling level."""
        return dict(zip(WEIGHTS[self.place], (point / self.weights).tolist(), strict=True))

    def natures(self, prototypes: Points) -> list[Nature]:
        return characterise(self.place, [*map(self.features, prototypes)], [*map(self.leanings, prototypes)])

    def features(self, point: Points) -> Features:
        values = np.square(point / self.weights * self.deviations + self.middles)
        return dict(zip(WEIGHTS[self.place], values.tolist(), strict=True))


def roots(place: Place, measured: list[Features]) -> Points:
    return np.sqrt(np.array([[each[name] for name in WEIGHTS[place]] for each in measured], np.float32))


def place_of(level: Level) -> Place:
    return "tomb" if level.levers else "wilds"


class RealmChart:
    def __init__(self, model: Model) -> None:
        self.scales: dict[Place, Scale] = {}
        self.maps: dict[Place, Map] = {}
        self.realms: dict[Place, list[Realm]] = {}
        names: list[str] = []
        for place, grid in GRIDS.items():
            part = {name.removeprefix(f"{place}."): array for name, array in model.arrays.items()}
            self.scales[place] = scale = Scale(place, part["middles"], part["deviations"])
            self.maps[place] = Map(grid, part["prototypes"], part["handicaps"])
            self.realms[place] = []
            weathers = share_out_weathers(place, [*map(scale.leanings, part["prototypes"])])
            for node, (land, traits) in enumerate(scale.natures(part["prototypes"])):
                style = Style(*part["styles"][node].tolist()) if place == "wilds" else None
                picture = part["glimpses"][node]
                glimpse = Level(*layers(picture), (Lever(),) * np.count_nonzero(picture == tiles.LEVER), style=style)
                names.append(christen(land, traits[0], names))
                self.realms[place].append(Realm(len(names) - 1, names[-1], land, traits, weathers[node], glimpse))

    @property
    def everywhere(self) -> tuple[Realm, ...]:
        return tuple(realm for place in GRIDS for realm in self.realms[place])

    def classify(self, level: Level) -> Realm:
        """The nearest realm, passing over those whose words would be untrue of this level."""
        place, features = place_of(level), lie_of_land(level)
        point = self.scales[place].points([features])
        costs, leanings = self.maps[place].costs(point)[0], self.scales[place].leanings(point[0])
        for node, realm in enumerate(self.realms[place]):
            costs[node] += sum(
                fine for fine, true in zip(FINES, realm.claims(features, leanings), strict=False) if not true
            )
        return self.realms[place][int(costs.argmin())]


def read_chart(path: Path) -> RealmChart:
    model = read_model(path)
    if model.notes.kind != KIND:
        raise BadInput(f"{path}: it is a model for {model.notes.kind}, not a chart that `realms train` wrote")
    if model.notes.extra != WEIGHTS:
        raise BadInput(f"{path}: it was trained on other features than this Underbloom measures; train it again")
    return RealmChart(model)


@functools.cache
def realm_chart() -> RealmChart:
    return read_chart(shipped("models/realms.safetensors"))


def realms() -> tuple[Realm, ...]:
    return realm_chart().everywhere


@functools.lru_cache(maxsize=8)
def realm_of(level: Level) -> Realm:
    return realm_chart().classify(level)
