"""The workshop as a whole: its tabs, and what is handed from one to another."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from game.analysis.realms import realm_chart
from game.engine.level import Level
from game.generators.contract import Generator
from game.nursery.recipe import Recipe
from game.nursery.registry import GENERATORS
from game.ui.app import App, Scene
from game.ui.workshop.dials import Dials
from game.ui.workshop.editor import Editor
from game.ui.workshop.range import RangeStation
from game.ui.workshop.share import Share
from game.ui.workshop.station import Station
from game.ui.workshop.teach import Teach
from game.ui.workshop.trying import Trying, Watching
from game.workshop.folio import Folio
from game.workshop.teaching import taught_generators

STATIONS: dict[str, Callable[[Workshop], Station]] = {
    "Dials": Dials,
    "Range": RangeStation,
    "Editor": Editor,
    "Teach": Teach,
    "Share": Share,
}
FIRST_GENERATOR = "cvae"
GLANCE = 1.5
"""A tab that is left within so many seconds was only on the way to another."""


class Workshop:
    TABS = tuple(STATIONS)

    def __init__(self, app: App) -> None:
        self.app, self.tab = app, ""
        self.generators: dict[str, Generator[Any]] = GENERATORS | taught_generators()
        first = self.generators[FIRST_GENERATOR]
        self.recipe = Recipe(first, first.tune({}), 1).spelled_out()
        self.dwelt_on = ""
        """The last tab with a level, or one still growing, that was more than passed through."""
        self._last_tab, self._entered_at = self.TABS[0], 0.0
        self._below: list[Scene] = []
        self._set_aside: dict[str, Recipe] = {}
        self._stations: dict[str, Station] = {}
        app.grower.submit(realm_chart)  # Share names levels by it, and no frame should wait for that.

    @property
    def level(self) -> Level | None:
        """The one on the open tab."""
        return self._stations[self.tab].level if self.tab else None

    @property
    def made(self) -> dict[str, Level]:
        """What each tab has to share."""
        return {tab: level for tab in self.TABS if tab in self._stations and (level := self._stations[tab].made)}

    def station(self, tab: str) -> Station:
        if tab not in self._stations:
            self._stations[tab] = STATIONS[tab](self)
        return self._stations[tab]

    def go(self, tab: str = "") -> None:
        """To this tab, or else back to the one that was left."""
        if self._stations.get(self.tab) not in self.app.scenes:
            self._below = list(self.app.scenes)
        self._retire()
        self.tab = self._last_tab = tab or self._last_tab
        station = self.station(self.tab)
        self._entered_at = station.age
        if station.focus.on in [None, *(("tab", each) for each in self.TABS)]:  # It was left by a click on another.
            station.focus.on = station.first_focus
        self.app.show(*self._below, station)
        station.enter()

    def turn(self, way: int) -> None:
        self.app.audio.play("move")
        self.go(self.TABS[(self.TABS.index(self.tab) + way) % len(self.TABS)])

    def tune(self, recipe: Recipe) -> None:
        self._set_aside[self.name_of(self.recipe.generator)] = self.recipe
        self.recipe = recipe.spelled_out()
        self.go("Dials")

    def edit(self, level: Level | Folio) -> None:
        editor = self.station("Editor")
        assert isinstance(editor, Editor)
        editor.take(level)
        self.go("Editor")

    def share(self, level: Level, name: str) -> None:
        self.go("Share")
        station = self.station("Share")
        assert isinstance(station, Share)
        station.welcome(level, name)

    def play(self, level: Level) -> None:
        self.app.push(Trying(self.app, level))

    def watch(self, level: Level) -> None:
        self.app.push(Watching(self.app, level))

    def adopt(self, name: str, generator: Generator[Any]) -> None:
        """Offer a generator with a model of the player's own on every tab."""
        self.generators[name] = generator

    def drop_orphan(self) -> None:
        """If the model on the Dials has been deleted, the game's own takes its place."""
        generator = self.generators[self.name_of(self.recipe.generator)]
        if generator.borrowed is not self.recipe.generator.borrowed:
            self.recipe = dataclasses.replace(self.recipe, generator=generator)

    def recipe_for(self, name: str) -> Recipe:
        """With the dials that this generator had last, so that looking at another loses none."""
        self._set_aside[self.name_of(self.recipe.generator)] = self.recipe
        generator, last = self.generators[name], self._set_aside.get(name)
        return Recipe(generator, last.dials if last else generator.tune({}), self.recipe.seed).spelled_out()

    def name_of(self, generator: Generator[Any]) -> str:
        return next(
            (
                name
                for name, each in self.generators.items()
                if each.borrowed is generator.borrowed and each.name == generator.name
            ),
            generator.name,
        )

    def close(self) -> None:
        self._retire()
        self.tab = ""
        self.app.show(*self._below)

    def _retire(self) -> None:
        if self.tab:
            station = self._stations[self.tab]
            dwelt = station.age - self._entered_at > GLANCE
            if (station.made and (dwelt or not self.dwelt_on)) or (dwelt and self.tab == "Dials"):
                self.dwelt_on = self.tab
            station.retire()


@functools.lru_cache(maxsize=1)
def workshop_of(app: App) -> Workshop:
    """It is as it was left, so that one Esc too many loses nothing."""
    return Workshop(app)
