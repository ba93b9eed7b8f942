"""The leaderboard as one tall picture: for each generator its figures, its first levels and its expressive range."""

import io
from collections.abc import Sequence

import numpy as np
import pygame

from game.engine.level import STYLES, Level
from game.engine.tiles import ROCK
from game.ui.art.colours import CARD, CREAM, GOLD, MUTED, NIGHT, ROSE
from game.ui.widgets.pen import Pen
from game.ui.workshop.canvas import Sitting, paint
from game.ui.workshop.ranging.plot import MARGIN, Plot, paint_plot
from game.workshop.leaderboard.judging import Entry
from game.workshop.leaderboard.standing import COLUMNS, EXAMPLES
from game.workshop.ranges.axes import Axis, values_of
from game.workshop.ranges.metrics import METRICS
from game.workshop.ranges.points import Point
from game.workshop.ranges.survey import USUAL_AXES

SIZE = 1920, 1080
HEAD, BAND = 92, 214
PICTURES = 36, 74, 950, 120
RANGE = 1044, 40, 170, 140
TILE = 9
"""In pixels."""
GUTTER = 8


def poster(entries: Sequence[Entry]) -> bytes:
    """A PNG. All ranges have the same axes, and the examples behind them."""
    points = [point for entry in entries for point in entry.points]
    across, up = (Axis.over(METRICS[name], (), (), *values_of(METRICS[name], points).tolist()) for name in USUAL_AXES)
    examples = next((entry.points for entry in entries if entry.standing.name == EXAMPLES), ())
    pen = Pen(pygame.Surface(SIZE, depth=32))
    sheet = pygame.Surface((SIZE[0], pen.pixels(HEAD + BAND * len(entries) + 14)), depth=32)
    sheet.fill(NIGHT)
    pen.screen.fill(NIGHT)
    pen.text("The leaderboard", 24, 36, 30)
    about = (
        "In order of divergence from the held-out levels. At the right, each dot is a level and each cross an example."
    )
    pen.text(about, 24, 70, 15, MUTED)
    sheet.blit(pen.screen)
    for number, entry in enumerate(entries):
        pen.screen.fill(NIGHT)
        _draw_band(pen, entry, Plot((across, up), entry.points, others=examples))
        sheet.blit(pen.screen, (0, pen.pixels(HEAD + BAND * number)), pen.rect((0, 0, 1280, BAND)))
    pygame.image.save(sheet, file := io.BytesIO(), "leaderboard.png")
    return file.getvalue()


def _draw_band(pen: Pen, entry: Entry, plot: Plot) -> None:
    standing = entry.standing
    pen.panel((24, 0, 1232, BAND - 8), CARD, 1, 14)
    pen.text(standing.name, 36, 22, 22, GOLD, widest=150)
    if standing.note:
        pen.paragraph(standing.note, 36, 80, 16, 1100, ROSE)
        return
    proven = (
        f"{standing.levels} levels" if standing.proven is None else f"{standing.proven} of {standing.levels} proven"
    )
    pen.text(proven, 36, 48, 13, MUTED)
    for number, column in enumerate(COLUMNS):
        pen.text(column.label, x := 230 + 80 * number, 20, 12, MUTED, "centre")
        pen.text(column.words(standing), x, 44, 17, CREAM, "centre", 76)
    _draw_levels(pen, entry.points)
    x, y, width, height = RANGE
    left, top = pen.to_pixels(x, y - MARGIN)
    pen.screen.blit(paint_plot(plot, pen.rect(RANGE).size, pen.scale), (left, top))
    across, up = plot.axes
    pen.text(
        f"{across.metric.name} {across.low:g} to {across.high:g}", x + width / 2, y + height + 12, 12, MUTED, "centre"
    )
    for label, at in ((f"{up.high:g}", 6), (up.metric.name, height / 2), (f"{up.low:g}", height - 6)):
        pen.text(label, x - 5, y + at, 12, MUTED, "right")


def _draw_levels(pen: Pen, points: Sequence[Point]) -> None:
    """The first three, whatever they look like. A narrow one leaves its room to the others."""
    levels, room = [point.level for point in points if point.level][: len(STYLES)], pen.rect(PICTURES)
    parts = {level: _about_the_start(level, room.height // TILE) for level in levels}
    columns = (room.width - GUTTER * (len(levels) - 1)) // TILE
    for done, (level, part) in enumerate(sorted(parts.items(), key=lambda each: each[1].width)):
        share = min(part.width, columns // (len(levels) - done))
        parts[level], columns = part.move_to(width=share, centerx=level.start[0]).clamp(part), columns - share
    for level, (x, y, width, height) in parts.items():
        picture = paint(Sitting(level, 0, TILE, (x, y, width, height))).picture
        room.x += pen.screen.blit(picture, picture.get_rect(bottomleft=room.bottomleft)).width + GUTTER


def _about_the_start(level: Level, rows: int) -> pygame.Rect:
    """These rows, as far as they are not all rock."""
    whole = pygame.Rect(0, 0, level.width, level.height)
    part = whole.move_to(height=min(rows, level.height), centery=level.start[1]).clamp(whole)
    last = np.flatnonzero((level.picture[part.top : part.bottom] != ROCK).any(axis=0))[-1]
    return part.move_to(width=min(int(last) + 3, level.width))
