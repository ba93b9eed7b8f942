"""A trained chart and its likeness, for the page and the poster of the three charts."""

from game.flowers.lenses import Lens
from game.flowers.likeness import Likeness
from game.flowers.sorting import Sorting
from game.learning.som import Torus
from game.ui.art.colours import GOLD, INK, LILAC, MUTED, RAISED, Colour
from game.ui.widgets.pen import Box, Pen

TITLES: dict[Lens, tuple[str, str]] = {
    "silhouette": ("By silhouette", "Sees only a flower’s shadow"),
    "genes": ("By genes", "Sees only what is in the seed"),
    "looks": ("By looks", "Sees as your herbarium does"),
}


def cells(grid: Torus, box: Box) -> list[Box]:
    """A square for each species, centred in `box`."""
    pitch = min(box[2] / grid.columns, box[3] / grid.rows)
    left, top = box[0] + (box[2] - pitch * grid.columns) / 2, box[1] + (box[3] - pitch * grid.rows) / 2
    return [
        (left + pitch * column, top + pitch * row, pitch, pitch)
        for row in range(grid.rows)
        for column in range(grid.columns)
    ]


def draw_chart(pen: Pen, sorting: Sorting, box: Box) -> None:
    """Each species' most typical flower, or a dot if it has none."""
    for members, (x, y, pitch, _) in zip(sorting.members, cells(sorting.chart.map.grid, box), strict=True):
        if members:
            pen.flower(members[0], x + pitch / 2, y + pitch / 2, 0.9 * pitch)
        else:
            pen.panel((x + pitch / 2 - 3, y + pitch / 2 - 3, 6, 6), RAISED, 1, 3)


def draw_likeness(pen: Pen, likeness: Likeness, box: Box, filled: float = 1) -> None:
    """A long bar for whole pictures, over one each for shape and colour. `filled` is for easing them in."""
    x, y, width, height = box
    pen.text("Members look alike", x, y + 0.1 * height, 16, widest=width - 54)
    pen.text(_percent(likeness.picture), x + width, y + 0.1 * height, 18, GOLD, "right", 48)
    draw_bar(pen, (x, y + 0.27 * height, width, 11), likeness.picture * filled, GOLD)
    for label, share, down in (("in shape", likeness.shape, 0.62), ("in colour", likeness.colour, 0.87)):
        middle = y + down * height
        pen.text(label, x, middle, 14, MUTED, widest=68)
        draw_bar(pen, (x + 74, middle - 3, width - 120, 6), share * filled, LILAC)
        pen.text(_percent(share), x + width, middle, 14, MUTED, "right", 40)


def draw_bar(pen: Pen, box: Box, share: float, colour: Colour) -> None:
    x, y, length, thick = box
    pen.panel(box, INK, 1, thick / 2)
    pen.panel((x, y, max(round(length * share), thick), thick), colour, 1, thick / 2)


def _percent(share: float) -> str:
    return f"{round(100 * share)}%"
