"""A level in a box: whole and folded into strips, or close up and scrolling. It is painted on another thread."""

import math
from concurrent.futures import Future

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Vector2

from game.engine.level import Cell, Level
from game.ui.app import App
from game.ui.art.colours import INK, RAISED
from game.ui.widgets.pen import Box, Pen
from game.ui.wild_camera import Fold, fold
from game.ui.workshop.canvas import Canvas, Sitting, paint

ZOOMS = 10, 14, 20, 28, 40
"""The sides of a tile, on the page."""
LARGEST_WHOLE = 32
SPARE = 8
"""Close up, this many tiles or more are painted beyond each edge, for scrolling into."""


class Easel:
    def __init__(self, app: App, zoom: int = 0) -> None:
        self.app = app
        self.level: Level | None = None
        self.state = 0
        """Which levers are shown pulled."""
        self.zoom = zoom
        """A tile's side on the page, or 0 for the whole level."""
        self.middle = Vector2()
        """Close up, the point of the level that is in the middle of the box."""
        self.rows = 0
        """Whole, a long level is laid out as if it had this many rows or more."""
        self.place = Rect(0, 0, 0, 0)
        """The box in pixels, and `fold` the level's place in it, as last drawn."""
        self.fold = Fold(1, ())
        self.patient = False
        """While set, no new picture is begun, which leaves the processor to more urgent work."""
        self._scale = 1.0
        self._canvas: Canvas | None = None
        self._painting: Future[Canvas] | None = None

    @property
    def settled(self) -> bool:
        """Whether what is on screen is the level, and not still the one before."""
        return self._canvas is not None and self._canvas.sitting.level is self.level

    @property
    def painted(self) -> Level | None:
        """The level whose picture is on screen."""
        return self._canvas.sitting.level if self._canvas else None

    def show(self, level: Level | None, canvas: Canvas | None = None) -> None:
        """`canvas` is from `prepare`."""
        self.level, self.state = level, self.state if level and self.state < len(level.grids) else 0
        if canvas or not level:
            self._canvas, self._painting = canvas, None

    def prepare(self, level: Level) -> Canvas | None:
        """Paint a level ahead, on a worker's thread, so that showing it needs no further wait."""
        return paint(self._sitting(level, self._lay_out(level))) if self.place else None

    def draw(self, pen: Pen, box: Box) -> None:
        pen.panel(box, INK, 1, 13)
        self.place, self._scale = pen.rect((box[0] + 8, box[1] + 8, box[2] - 16, box[3] - 16)), pen.scale
        if not (level := self.level):
            self.fold = Fold(1, ())
            return
        self.fold = self._lay_out(level)
        self._keep_up(self._sitting(level, self.fold))
        pen.screen.set_clip(self.place.inflate(4, 4))
        for cells, _ in self.fold.strips:
            pen.screen.fill(RAISED, self.rects(cells)[0].inflate(4, 4).clip(pen.screen.get_clip()))
        pen.screen.set_clip(self.place)
        if self._canvas:
            self._blit(pen.screen, self._canvas)
        pen.screen.set_clip(None)

    def zoom_by(self, way: int, about: Cell) -> None:
        """One step in or out, keeping a cell in its place."""
        if not self.level or not self.place:
            return
        whole = self._folded(self.level).tile / self._scale
        steps = [0, *(zoom for zoom in ZOOMS if zoom > 1.15 * whole)]
        step = min(range(len(steps)), key=lambda step: abs(steps[step] - self.zoom))
        offset = Vector2((self.rects((*about, 1, 1)) or [self.place])[0].center) - self.place.center
        self.zoom = steps[min(max(step + way, 0), len(steps) - 1)]
        self.middle = Vector2(about) + Vector2(0.5) - offset / max(self.zoom * self._scale, 1)

    def bring_into_view(self, cell: Cell, margin: int = 3) -> None:
        for axis in range(2):
            reach = max(self.place.size[axis] / self.fold.tile / 2 - margin - 0.5, 0)
            self.middle[axis] = min(max(self.middle[axis], cell[axis] + 0.5 - reach), cell[axis] + 0.5 + reach)

    def cell_at(self, pixel: tuple[float, float]) -> Cell:
        """The nearest cell."""
        found = []
        for cells, corner in self.fold.strips:
            exact = (Vector2(pixel) - corner) / self.fold.tile + cells.topleft
            cell = Rect(math.floor(exact.x), math.floor(exact.y), 1, 1).clamp(cells)
            found.append((exact.distance_to(Vector2(cell.topleft) + Vector2(0.5)), (cell.x, cell.y)))
        return min(found, default=(0, (0, 0)))[1]

    def rects(self, cells: Rect | tuple[int, int, int, int]) -> list[Rect]:
        """Where a box of cells is on screen, in pixels: a part for each strip that it lies in."""
        tile = self.fold.tile
        parts = ((strip.clip(cells), strip, corner) for strip, corner in self.fold.strips)
        return [
            Rect(x + (part.x - strip.x) * tile, y + (part.y - strip.y) * tile, part.w * tile, part.h * tile)
            for part, strip, (x, y) in parts
            if part
        ]

    def in_view(self, strip: Rect, corner: tuple[int, int]) -> Rect:
        """The cells of one of the fold's strips that the box shows."""
        first = (Vector2(self.place.topleft) - corner) // self.fold.tile + strip.topleft
        return strip.clip(first, Vector2(self.place.size) // self.fold.tile + Vector2(2))

    def pixels(self, points: NDArray[np.float64]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Where rows of x and y in tiles are on screen, and which of them are in view."""
        at, seen = np.zeros(points.shape, np.int64), np.zeros(len(points), np.bool_)
        for cells, corner in self.fold.strips:
            within = ((points >= cells.topleft) & (points < cells.bottomright)).all(axis=1)
            at[within], seen[within] = (points[within] - cells.topleft) * self.fold.tile + corner, True
        return at, seen & ((at >= self.place.topleft) & (at < self.place.bottomright)).all(axis=1)

    def _folded(self, level: Level) -> Fold:
        sky = max(self.rows - level.height, 0) * (level.width > self.rows)
        tile, strips = fold((level.width, level.height + sky), self.place, round(2 * LARGEST_WHOLE * self._scale))
        whole = Rect(0, 0, level.width, level.height)
        return Fold(tile, tuple((cells.clip(whole), (x, y + sky * tile)) for cells, (x, y) in strips))

    def _lay_out(self, level: Level) -> Fold:
        if not self.zoom:
            return self._folded(level)
        tile = max(round(self.zoom * self._scale), 1)
        for axis, length in enumerate((level.width, level.height)):
            half = min(self.place.size[axis] / tile, length) / 2
            self.middle[axis] = min(max(self.middle[axis], half), length - half)
        x, y = Vector2(self.place.center) - self.middle * tile
        return Fold(tile, ((Rect(0, 0, level.width, level.height), (round(x), round(y))),))

    def _sitting(self, level: Level, laid: Fold) -> Sitting:
        cells = Rect(0, 0, level.width, level.height)
        if self.zoom:
            (x, y), step = laid.strips[0][1], laid.tile * SPARE
            left, top = (self.place.x - x) // step - 1, (self.place.y - y) // step - 1
            wide, tall = self.place.width // step + 4, self.place.height // step + 4
            cells = cells.clip(left * SPARE, top * SPARE, wide * SPARE, tall * SPARE)
        return Sitting(level, self.state % len(level.grids), laid.tile, (cells.x, cells.y, cells.w, cells.h))

    def _keep_up(self, wanted: Sitting) -> None:
        """One picture is painted at a time, and the next is of whatever is wanted by then."""
        if self._painting and self._painting.done():
            self._canvas, self._painting = self._painting.result(), None
        if not (self._painting or self.patient) and (not self._canvas or self._canvas.sitting != wanted):
            self._painting = self.app.painter.submit(paint, wanted)

    def _blit(self, screen: pygame.Surface, canvas: Canvas) -> None:
        """A picture from before a zoom is stretched, until the right one comes."""
        tile, (column, row, _, _) = canvas.sitting.tile, canvas.sitting.cells
        for strip, corner in self.fold.strips:
            part = self.in_view(strip, corner).clip(canvas.sitting.cells)
            for place in self.rects(part):
                source = canvas.picture.subsurface([side * tile for side in part.move(-column, -row)])
                screen.blit(source if source.size == place.size else pygame.transform.scale(source, place.size), place)
