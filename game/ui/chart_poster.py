"""The three charts side by side on one sheet, each over the company that it gives to the same few flowers."""

import io

import pygame

from game.flowers.experiment import Experiment, Trial
from game.flowers.genome import Flower
from game.flowers.lenses import Lens
from game.ui.art.colours import CARD, CREAM, GOLD, INK, MUTED, NIGHT, RAISED
from game.ui.widgets.chart_parts import TITLES, cells, draw_chart, draw_likeness
from game.ui.widgets.pen import Pen

SIZE = 2560, 1440
WIDTH, FOLLOWED, KIN = 400, 4, 7
SEEN_AS: dict[Lens, str] = {
    "silhouette": "A flower’s black-and-white picture",
    "genes": "A flower’s NEAT distance to every training flower",
    "looks": "A flower’s hue, tone, petals, layers and outline",
}


def poster(experiment: Experiment) -> bytes:
    """A PNG."""
    pen, grid = Pen(pygame.Surface(SIZE, depth=32)), experiment.grid
    pen.screen.fill(NIGHT)
    pen.text("Three ways to tell species apart", 28, 40, 30)
    pen.text(f"{grid.columns} × {grid.rows} species, on charts that wrap both ways", 1252, 30, 14, MUTED, "right")
    pen.text(experiment.method, 1252, 50, 14, MUTED, "right")
    by_petals = sorted(experiment.trained_on, key=lambda flower: flower.petals)
    followed = [by_petals[len(by_petals) * (2 * part + 1) // (2 * FOLLOWED)] for part in range(FOLLOWED)]
    for column, (lens, trial) in enumerate(experiment.trials.items()):
        _draw_trial(pen, 24 + column * (WIDTH + 16), lens, trial, followed)
    legend = "Members of a species look 0% alike if they are no closer than any two flowers, and 100% if they are twins"
    pen.text(legend, 640, 701, 13, MUTED, "centre")
    pygame.image.save(pen.screen, file := io.BytesIO(), "charts.png")
    return file.getvalue()


def _draw_trial(pen: Pen, x: float, lens: Lens, trial: Trial, followed: list[Flower]) -> None:
    sorting, box = trial.sorting, (x + 8, 148, WIDTH - 16, 144)
    pen.panel((x, 74, WIDTH, 608), CARD, 1, 18)
    pen.text(TITLES[lens][0], x + 18, 102, 24)
    pen.text(SEEN_AS[lens], x + 18, 128, 14, MUTED)
    pen.text(f"{sorting.empty or 'No'} species empty", x + WIDTH - 18, 104, 14, MUTED, "right")
    pen.panel((x + 6, 144, WIDTH - 12, 152), INK, 0.6, 12)
    draw_chart(pen, sorting, box)
    draw_likeness(pen, trial.likeness, (x + 18, 310, WIDTH - 36, 88))
    pen.text("The same four flowers, each with others of its species", x + 18, 420, 14, CREAM)
    for row, flower in enumerate(followed):
        number, y, letter = sorting.homes[flower], 468 + 59 * row, "ABCD"[row]
        cell = cells(sorting.chart.map.grid, box)[number]
        pen.panel(cell, GOLD, 1, 7, outline=1)
        _tag(
            pen,
            letter,
            cell[0] + 2,
            cell[1] + 2 + 12 * sum(other in sorting.members[number] for other in followed[:row]),
        )
        pen.panel((x + 10, y - 27, 54, 54), RAISED, 1, 12)
        pen.flower(flower, x + 37, y, 48)
        _tag(pen, letter, x + 15, y - 22)
        for place, other in enumerate([other for other in sorting.members[number] if other != flower][:KIN]):
            pen.flower(other, x + 92 + 46 * place, y, 44)


def _tag(pen: Pen, letter: str, x: float, y: float) -> None:
    pen.panel((x - 6, y - 6, 12, 12), GOLD, 1, 6)
    pen.text(letter, x + 0.5, y, 9, INK, "centre")
