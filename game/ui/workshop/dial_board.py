"""A generator's dials as a panel, all from its declaration: presets, sliders, help and technical names."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.generators.contract import Dial, Generator, Setting
from game.nursery.recipe import Recipe
from game.ui.art.colours import CARD, CRUMBLES, GOLD, MUTED
from game.ui.widgets.parts import slider
from game.ui.widgets.pen import Pen
from game.ui.workshop.leaderboard.page import Leaderboard
from game.ui.workshop.station import Station
from game.ui.workshop.widgets import chip, chooser

LEFT, WIDTH = 906, 350
FIRST_ROW, ROWS, PITCH = 200, 14, 28
USUAL, OWN = "usual", "your own"
HELP = {
    "generator": "Each generator is another way of making levels.",
    "Leaderboard": "See all the generators side by side, and choose one.",
    "preset": "A preset sets every dial at once. “paper” is as its authors had it.",
}


class DialBoard:
    def __init__(self, station: Station, change: Callable[[Recipe, str], None]) -> None:
        """`change` is given the new recipe, and the name of the dial if one was turned."""
        self._station, self._change, self._page = station, change, 0
        self._presets: tuple[Generator[Any] | None, dict[str, object]] = None, {}

    def draw(self, pen: Pen, recipe: Recipe, other: Recipe | None, tip: str) -> None:
        """Dials that differ in `other` get a dot. `tip` is shown unless the focus is here."""
        station, generator, x = self._station, recipe.generator, LEFT + 12
        name = station.workshop.name_of(generator)
        if self._presets[0] is not generator:
            self._presets = generator, _presets_of(generator)
        presets = self._presets[1]
        pen.panel((LEFT, 68, WIDTH, 612), CARD, 1, 16)
        chooser(station, pen, "generator", list(station.workshop.generators), name, (x, 78, 220, 34), self._choose)
        chip(station, pen, "Leaderboard", (x + 226, 78, 100, 34), self._compare_all)
        pen.paragraph(generator.summary, x + 6, 127, 14, 320)
        preset = next((label for label, dials in presets.items() if dials == recipe.dials), OWN)
        pen.text("Preset", x + 12, 178, 17, MUTED)
        use = partial(self._use, recipe, presets)
        chooser(station, pen, "preset", list(presets), preset, (x + 116, 163, 210, 30), use)

        pages = 1 if len(generator.dials) <= ROWS else -(-len(generator.dials) // (ROWS - 1))
        each, self._page = -(-len(generator.dials) // pages), self._page % pages
        settings, focused = recipe.settings, None
        theirs = other.settings if other and other.generator.name == generator.name else settings
        for row, dial in enumerate(generator.dials[self._page * each :][:each]):
            box, value = (x - 2, FIRST_ROW + PITCH * row, 330, PITCH - 2), settings[dial.name]
            if slider(station, pen, dial, value, box, partial(self._turn, dial)):
                focused = dial
            if theirs[dial.name] != value:
                pen.panel((LEFT + 9, box[1] + 10, 7, 7), CRUMBLES, 1, 3.5)
        if pages > 1:
            box = x, FIRST_ROW + PITCH * (ROWS - 1), 326, PITCH - 2
            chip(station, pen, f"More dials · {self._page + 1} of {pages}", box, self._turn_page, name="more dials")
        pen.paragraph(focused.help if focused else HELP.get(str(station.focus.on), tip), x + 6, 610, 14, 320, GOLD)
        if focused:
            pen.text(_technical(focused, settings[focused.name]), x + 6, 663, 14, MUTED, widest=316)

    def _choose(self, name: str) -> None:
        self._page = 0
        self._change(self._station.workshop.recipe_for(name), "")

    def _compare_all(self) -> None:
        self._station.app.push(Leaderboard(self._station.workshop, self._choose))

    def _use(self, recipe: Recipe, presets: dict[str, object], name: str) -> None:
        self._change(replace(recipe, dials=presets[name]), "")

    def _turn(self, dial: Dial, value: Setting) -> None:
        # The slider may be the last generator's, if that was changed since the frame was drawn.
        if dial in (recipe := self._station.workshop.recipe).generator.dials:
            self._change(recipe.turned({dial.name: value}), dial.name)

    def _turn_page(self) -> None:
        self._page += 1


def _presets_of(generator: Generator[Any]) -> dict[str, object]:
    dials = {USUAL: generator.tune({})} | {name: generator.tune({}, name) for name in generator.presets}
    return {name: Recipe(generator, each, 0).spelled_out().dials for name, each in dials.items()}


def _technical(dial: Dial, value: Setting) -> str:
    """As the command line spells it."""
    span = f"one of {len(dial.stops)}" if dial.is_choice else f"{dial.stops[0]:g} to {dial.stops[-1]:g}"
    return f"--set {dial.name}={value}  ({span})"
