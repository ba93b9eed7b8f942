"""A chamber of the Heart seen whole: it regrows in a wave, and a light runs along the way until the way breaks."""

import math

import numpy as np
import pygame
from pygame import Vector2

from game.engine.tiles import footholds
from game.engine.world import new_world
from game.flowers.genome import Flower
from game.generators.heart.chambers import Chamber
from game.prover.paths import NEVER
from game.ui.art import icons
from game.ui.art.backdrop import backdrop
from game.ui.art.colours import GAINED, GOLD, INK, ROSE, palette
from game.ui.art.rock import far_piece
from game.ui.art.surfaces import Size, shine
from game.ui.blossoms import Blossoms, Bower, burst
from game.ui.camera import Camera
from game.ui.diorama import Diorama, feet
from game.ui.ground import ground_of
from game.ui.landscape import WAVE_SPEED
from game.ui.scenes.hud import draw_labels
from game.ui.widgets.pen import Pen

LIGHT_SPEED, LIGHT_DELAY = 420, 0.15
"""Ticks of the way that the light covers in a second. It must keep behind the wave."""
LUSHNESS = 0.6


def paint_chamber_ahead(chamber: Chamber, window: Size, box: pygame.Rect) -> None:
    level = chamber.level
    camera = Camera((level.width, level.height), Vector2())
    camera.frame(window, box)
    backdrop(palette("heart"), window)
    for piece in ground_of(level.grids[0]).windows():
        far_piece(piece, camera.far_tile, palette("heart")).picture()


class ChamberView:
    def __init__(self, chamber: Chamber) -> None:
        self.chamber, level = chamber, chamber.level
        self._view = Diorama(level, new_world(level), palette("heart"))
        self._view.camera.pulled_back = 1
        self._view.landscape = self._bower = Bower(level.grids[0], self._view.colours)
        self._lights: list[list[float]] = []
        self._judged_at = math.inf

    def regrow(self, chamber: Chamber, flower: Flower) -> None:
        self.chamber, level, view = chamber, chamber.level, self._view
        grid, start = level.grids[0], Vector2(level.start)
        self._bower.shift_to(grid, start)
        view.regrow(level, new_world(level))
        view.hero.carry(flower)
        rows, columns = np.nonzero(chamber.soonest < NEVER)
        lit_at = view.now + LIGHT_DELAY + chamber.soonest[rows, columns] / LIGHT_SPEED
        self._lights = np.column_stack([columns, rows, lit_at, footholds(grid)[rows, columns]]).tolist()
        self._judged_at = lit_at.max()
        self._bower.blossoms = blossoms = Blossoms(grid, [flower], LUSHNESS, 1.2)
        # Each opens as the light passes, so beyond the break the chamber stays bare.
        away = np.hypot(blossoms.x[:, np.newaxis] - columns, (blossoms.y[:, np.newaxis] - rows) / 2)
        away[blossoms.y[:, np.newaxis] > rows + 3.5] = np.inf
        waved = view.now + np.hypot(blossoms.x - start.x, blossoms.y - start.y) / WAVE_SPEED
        blossoms.opens_at = np.where(away.min(axis=1) < 3, np.maximum(lit_at[away.argmin(axis=1)], waved), np.inf)

    def update(self, dt: float) -> bool:
        """Returns whether the light has just got as far as it can."""
        view = self._view
        assert view.world
        view.update(dt, feet(view.world), True)
        arrived = view.now - dt < self._judged_at <= view.now
        if arrived and self.chamber.passable:
            column, row = view.level.exits[0]
            view.particles.sparks(column + 0.5, row, GOLD, 30, speed=11)
        return arrived

    def draw(self, pen: Pen, box: pygame.Rect) -> None:
        view = self._view
        view.draw(pen.screen, box, lambda: self._draw_lights(pen.screen))
        draw_labels(pen, view, point_out_player=False)
        if (cell := self.chamber.breaks_at) and (age := view.now - self._judged_at) > 0:
            x, y = view.spot(pen, cell[0] + 0.5, cell[1] + 0.5)
            radius = round(max(21 * burst(age / 0.35), 3) + 1.5 * math.sin(4 * age))
            pen.glow(ROSE, x, y, 70, 0.35)
            pen.panel((x - radius, y - radius, 2 * radius, 2 * radius), ROSE, 1, radius, outline=2.5)
            pen.panel((x - 11, y - radius - 16, 22, 22), ROSE, 1, 11)
            pen.icon(icons.cross(INK), x, y - radius - 5, 13)

    def _draw_lights(self, screen: pygame.Surface) -> None:
        camera, now = self._view.camera, self._view.now
        tile = camera.tile
        for column, row, lit_at, floor in self._lights:
            if lit_at < now:
                x, y = camera.to_screen(column, row + 1)
                shine(screen, GAINED, x + tile / 2, y - tile / 3, 1.5 * tile, 0.3 if now - lit_at < 0.12 else 0.13)
                if floor:
                    screen.fill(GAINED, (x, y - 1, tile, max(tile // 6, 2)))
