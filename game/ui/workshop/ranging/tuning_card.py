"""The card beside the range: the marked region, the tuner's progress, and the dials that it moved."""

from collections.abc import Mapping

from game.generators.contract import Setting
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, GAINED, GOLD, MUTED, ROSE
from game.ui.widgets.pen import Pen
from game.ui.workshop.widgets import chip
from game.workshop.ranges.tuning import Tuner, Tuning
lazy from game.ui.workshop.range import RangeStation

BOX = 776, 454, 480, 226
LEFT, RIGHT, WIDTH, CHIPS = 794, 1238, 444, 636
MOST_MOVES = 8
INVITATION = "Mark a region of the plot, and the dials will be turned until new levels land inside it."


def draw_tuning_card(station: RangeStation, pen: Pen) -> None:
    pen.panel(BOX, CARD, 1, 16)
    attempt, target, study = station.attempt, station.target, station.study
    if attempt and (result := attempt.tuner.result):
        _draw_result(station, pen, result)
    elif attempt:
        _draw_search(station, pen, attempt.tuner)
    elif target:
        pen.text("Your region", LEFT, 480, 20)
        for row, each in enumerate(target.bounds):
            pen.text(each.metric.label, LEFT, 514 + 26 * row, 16, MUTED)
            pen.text(f"{each.low:g} to {each.high:g}", RIGHT, 514 + 26 * row, 16, CREAM, "right")
        pen.text("Levels inside it now", LEFT, 582, 16, MUTED)
        pen.text(f"{station.inside:.0%}", RIGHT, 582, 20, GAINED, "right")
        pen.progress((LEFT, 604, WIDTH, 8), station.inside)
        chip(station, pen, "Tune the dials", (LEFT, CHIPS, 218, 34), station.tune, name="tune", dim=not study.points)
        chip(station, pen, "Mark another", (LEFT + 226, CHIPS, 218, 34), station.mark, name="other")
    else:
        pen.text("Auto-tuning", LEFT, 480, 20)
        pen.paragraph(INVITATION, LEFT, 516, 16, WIDTH)
        pen.paragraph("“Other dials” shows how far this generator can reach.", LEFT, 582, 16, WIDTH)
        chip(station, pen, "Mark a region", (LEFT, CHIPS, WIDTH, 34), station.mark, name="tune")


def _draw_search(station: RangeStation, pen: Pen, tuner: Tuner) -> None:
    pen.text("Testing on fresh seeds" if tuner.fresh else "Trying other dials", LEFT, 480, 20)
    landed = sum(map(tuner.target.holds, tuner.fresh))
    count = f"{landed} of {len(tuner.fresh)} inside" if tuner.fresh else f"{tuner.tried // 10 * 10} levels"
    pen.text(count, RIGHT, 481, 15, MUTED, "right")
    pen.progress((LEFT, 504, WIDTH, 8), tuner.progress)
    _draw_moves(station, pen, tuner.moved, "No better dials yet")
    chip(station, pen, "Cancel", (LEFT, CHIPS, WIDTH, 34), station.cancel, name="tune")


def _draw_result(station: RangeStation, pen: Pen, result: Tuning) -> None:
    title = "Landed" if result.landed else "Only partly in reach" if result.share else "Out of reach"
    pen.text(title, LEFT, 480, 20, GAINED if result.landed else ROSE)
    pen.text(f"{result.share:.0%}", RIGHT, 480, 20, GAINED if result.landed else ROSE, "right")
    pen.text(result.verdict, LEFT, 507, 15, CREAM, widest=WIDTH)
    _draw_moves(station, pen, result.moved, "No dial needed to move" if result.landed else "No dial brought it nearer")
    choices = [("Keep these dials", station.keep), ("Put them back", station.cancel)]
    ordered = (choices if result.landed else choices[::-1]) if result.moved else [("Done", station.keep)]
    for (label, press), name, x in zip(ordered, ("tune", "other"), (LEFT, LEFT + 226), strict=False):
        chip(station, pen, label, (x, CHIPS, 218, 34), press, name=name)


def _draw_moves(station: RangeStation, pen: Pen, moved: Mapping[str, tuple[Setting, Setting]], none: str) -> None:
    if not moved:
        pen.text(none, LEFT, 538, 15, MUTED)
    columns = 1 if len(moved) <= MOST_MOVES // 2 else 2
    rows, width = -(-len(moved) // columns), (WIDTH + 16) / columns - 16
    pitch = min(100 / max(rows, 1), 25)
    size = min(17 - columns, pitch - 2)
    for number, (name, values) in enumerate(moved.items()):
        x, y = LEFT + (width + 16) * (number // rows), 526 + pitch * (number % rows + 0.5)
        was, now = (value if isinstance(value, str) else f"{value:g}" for value in values)
        room = width * 0.3
        arrow = x + width - min(pen.measure(now, size), room) - 10
        pen.text(now, x + width, y, size, GOLD, "right", room)
        pen.icon(icons.arrow("right", MUTED), arrow, y, 9)
        pen.text(was, arrow - 9, y, size, MUTED, "right", room)
        label = station.study.recipe.generator.dial(name).label
        pen.text(label, x, y, size, CREAM, widest=arrow - 15 - min(pen.measure(was, size), room) - x)
