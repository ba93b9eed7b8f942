"""The card beside the range that shows the picked level."""

from functools import partial

from game.ui.art.colours import CARD, CREAM, MUTED, ROSE
from game.ui.widgets.pen import Pen
from game.ui.workshop.easel import Easel
from game.ui.workshop.widgets import chip, play_button
from game.workshop.ranges.points import Point
lazy from game.ui.workshop.range import RangeStation

LEFT, RIGHT, CHIPS = 794, 1238, 398


def draw_level_card(station: RangeStation, pen: Pen, easel: Easel) -> None:
    pen.panel((776, 68, 480, 374), CARD, 1, 16)
    easel.draw(pen, (784, 114, 464, 274))
    study, workshop = station.study, station.workshop
    if not ((point := station.picked) and (level := point.level)):
        fault = next((each.unmet for each in study.points), "")
        pen.text(
            "No level grows" if fault or study.filling.done else "Growing…", LEFT, 92, 20, ROSE if fault else MUTED
        )
        pen.paragraph(fault[:1].upper() + fault[1:], LEFT + 12, 146, 16, 420)
        return
    if point.name:
        title = f"Example: {level.title or point.name}"
    else:
        title = f"Seed {point.seed}" if point.dials == study.recipe.settings else "From other dials"
    pen.text(title, LEFT, 92, 20, CREAM, widest=270)
    for metric, y in zip(station.metrics, (84, 102), strict=True):
        value = f"{point.metrics[metric.name]:g}" if metric.name in point.metrics else "unknown"
        scaled = " at this length" * bool(point.name and metric.kind == "count" and metric.name in point.metrics)
        pen.text(f"{metric.label} {value}{scaled}", RIGHT, y, 14, MUTED, "right", 168)
    play_button(station, pen, (LEFT, CHIPS, 142, 34), partial(workshop.play, level))
    chip(station, pen, "Edit", (LEFT + 151, CHIPS, 142, 34), partial(workshop.edit, level))
    to_dials = partial(_take_to_dials, station, point)
    chip(station, pen, "To the Dials", (LEFT + 302, CHIPS, 142, 34), to_dials, dim=bool(point.name))


def _take_to_dials(station: RangeStation, point: Point) -> None:
    if point.seed is None:
        station.app.refuse("An example was not grown, so it has no dials")
    else:
        station.workshop.tune(station.study.recipe.turned(point.dials).seeded(point.seed))
