"""What stands round the plot: the generator, the key, the axes' names and the prompts."""

from functools import partial

from game.ui.art import icons
from game.ui.art.colours import GOLD, MUTED
from game.ui.widgets.pen import Pen, Phrase
from game.ui.workshop.ranging.metric_picker import MetricPicker
from game.ui.workshop.ranging.plot import draw_key, mark, styles_among
from game.ui.workshop.widgets import chip, chooser
lazy from game.ui.workshop.range import RangeStation

AXES = ("right", 636, "Across the plot"), ("up", 122, "Up the plot")


def draw_surround(station: RangeStation, pen: Pen) -> None:
    study, workshop = station.study, station.workshop

    def choose_generator(name: str) -> None:
        station.look_at(workshop.recipe_for(name))

    def ask_metric(number: int, title: str) -> None:
        choose = partial(station.measure, number)
        station.app.push(MetricPicker(station.app, title, station.metrics[number], study.points, choose))

    def switch(label: str, name: str, x: float, kind: str | None) -> None:
        on, icon = getattr(station, name), mark(kind) if kind else None
        chip(station, pen, label, (x, 68, 118, 36), lambda: setattr(station, name, not on), on=on, icon=icon, name=name)

    for number, (metric, (way, y, title)) in enumerate(zip(station.metrics, AXES, strict=True)):
        ask = partial(ask_metric, number, title)
        chip(station, pen, metric.label, (36, y, 160, 34), ask, icon=icons.arrow(way, GOLD), name=way)
        pen.text(metric.help, 208, y + 17, 15, MUTED, widest=544)
    name = workshop.name_of(study.recipe.generator)
    chooser(station, pen, "generator", list(workshop.generators), name, (24, 68, 170, 36), choose_generator)
    draw_key(pen, {"level": f"{station.plotted} level{'s' * (station.plotted != 1)}"}, 200, 86)
    if not study.filling.done:
        pen.progress((204, 100, 86, 4), len(study.points) / study.count)
    switch("Other dials", "shows_others", 300, "other")
    if study.examples:
        switch(f"{len(study.examples)} examples", "shows_examples", 426, None)
        draw_key(pen, styles_among(study.examples) if station.shows_examples else {}, 554, 86)


def prompts(station: RangeStation) -> Phrase:
    view, both = station.view, ("[dials]", "Play", "[hint]", "Mark a region")
    if view.pen_at and view.held:
        corner = "Set the opposite corner" if view.anchor else "Set one corner"
        return "[move]", "Move", "[accept]", corner, "[back]", "Cancel"
    if view.held:
        return "[move]", "From level to level", *both, "[back]", "Let go"
    on_plot = ("Click a point, or drag a region",) if station.app.controls.pointer else ("[accept]", "Pick a level")
    first = on_plot if station.focus.on == "plot" else ("[accept]", "Choose")
    return *first, *both, "[back]", "Cancel the tuning" if station.is_tuning else "Leave"
