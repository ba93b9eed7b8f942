"""A plot graph laid out from left to right: each event stands one column after the last that must come before it."""

import functools
from statistics import fmean

import numpy as np
import pygame
from pygame import FRect, Vector2

from game.campaign.tales.plot import Plot
from game.ui.art.colours import LILAC
from game.ui.art.surfaces import Size

MAP = FRect(28, 112, 1224, 356)
LARGEST = 104, 72
FINE = 2


@functools.lru_cache(maxsize=8)
def boxes_of(plot: Plot) -> tuple[FRect, ...]:
    before, arrows = plot.graph.before, plot.graph.arrows
    columns = np.zeros(len(before), int)
    for event in before.sum(axis=0).argsort(kind="stable"):
        columns[event] = columns[before[:, event]].max(initial=-1) + 1
    pitch = Vector2(MAP.width / (columns.max() + 1), MAP.height / np.bincount(columns).max())
    size, boxes = (min(0.78 * pitch.x, LARGEST[0]), min(0.84 * pitch.y, LARGEST[1])), dict[int, FRect]()

    def beside_its_causes(event: int) -> float:
        return fmean([boxes[cause].centery for cause in arrows[:, event].nonzero()[0].tolist()] or [0])

    for column in range(columns.max() + 1):
        events = sorted((columns == column).nonzero()[0].tolist(), key=beside_its_causes)
        for row, event in enumerate(events):
            # An event that may be skipped stands aside, to let the way round it be seen.
            aside = len(events) == 1 and plot.graph.optional[event] and 3 * pitch.y <= MAP.height + 1
            middle = MAP.left + pitch.x * (column + 0.5), MAP.centery + pitch.y * (row - (len(events) - 1) / 2 - aside)
            boxes[event] = FRect((0, 0), size).move_to(center=middle)
    return tuple(boxes[event] for event in range(len(boxes)))


@functools.lru_cache(maxsize=2)
def threads(plot: Plot, size: Size) -> pygame.Surface:
    """The arrows of order, to fill MAP. Fainter ones go round what may be skipped."""
    sheet, boxes, arrows = pygame.Surface(FINE * Vector2(size), pygame.SRCALPHA), boxes_of(plot), plot.graph.arrows
    sheet.fill((*LILAC, 0))
    zoom = sheet.width / MAP.width
    for links, strength in (((arrows & plot.graph.optional) @ arrows, 80), (arrows, 190)):
        for first, second in np.argwhere(links).tolist():
            start, end = (zoom * (Vector2(at) - MAP.topleft) for at in (boxes[first].midright, boxes[second].midleft))
            curve = [(start.lerp(end, step / 24).x, start.smoothstep(end, step / 24).y) for step in range(25)]
            pygame.draw.aalines(sheet, (*LILAC, strength), False, curve)
            pygame.draw.lines(sheet, (*LILAC, strength), False, curve, max(round(1.8 * zoom), 1))
            pygame.draw.circle(sheet, LILAC, end, 4 * zoom)
    return pygame.transform.smoothscale(sheet, size)
