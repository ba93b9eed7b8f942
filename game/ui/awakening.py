"""The ending's picture: the Heart wakes, three stems climb the ruin, and the player's flowers open behind them."""

import functools
import math
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Vector2

from game.flowers.genome import Flower
from game.generators.heart.ruin import CRUST, HEART_ROW, HEIGHT, MIDDLE, SURFACE, WIDTH, ruin
from game.ui.art import heartstone, props
from game.ui.art.backdrop import backdrop, draw_motes
from game.ui.art.colours import Colour, colour_of, mix, palette
from game.ui.art.daybreak import Daybreak
from game.ui.art.particles import Particles
from game.ui.art.rock import EMPTY, PIECE, near_piece
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import Size, bloom, shine
from game.ui.blossoms import Blossoms, burst
from game.ui.camera import Camera, ease, near_tile
from game.ui.landscape import Landscape, lay_rock

KEYS_AT = 1.2, 2.6, 4.0
WAKES, RISES, SURFACES, CROWNED, MORNING = 5.6, 8.5, 28.0, 30.0, 34.0
"""Seconds into the ending."""
FIRST_VIEW, LAST_VIEW = HEART_ROW - 0.5, SURFACE - 6.0
"""The row in the middle of the window."""
CROWNS = (-4.6, SURFACE - 4.2, 3.7), (4.6, SURFACE - 4.2, 3.7), (0, SURFACE - 5.4, 4.4)
"""Where each key opens at last, from the middle, and its size."""
SPREAD = 16
"""Tiles a second at which the flowering spreads outward from the stems."""
TIMES = np.linspace(0, MORNING, 400)


def view_row(seconds: float) -> float:
    """Steady for most of the way, with a soft start and stop."""
    share = min(max((seconds - RISES) / (CROWNED - RISES), 0), 1)
    return FIRST_VIEW + (LAST_VIEW - FIRST_VIEW) * (
        0.5 * ease(share) + 0.5 * ease(math.asin(2 * share - 1) / math.pi + 0.5)
    )


def tip_row(seconds: float) -> float:
    """How high the stems have climbed: a little above the middle of the view."""
    return view_row(seconds) - 4 * ease((seconds - WAKES - 1) / 3) + 4.6 * ease((seconds - SURFACES + 2) / 4)


@functools.cache
def _leaf(colour: Colour) -> Sketch:
    pad = Sketch(-0.1, -0.9, 1.1, 0.3)
    pad.leaf(0, 0, 58, 1.05, colour, props.LEAF_DARK)
    return pad


class Awakening:
    def __init__(self, keys: Sequence[Flower], flowers: Sequence[Flower]) -> None:
        grid, self._keys, self._colours = ruin(), keys, palette("heart")
        self._landscape, self._particles = Landscape(grid, self._colours), Particles(daylight=True)
        self.camera = Camera((WIDTH, HEIGHT), Vector2())
        self.blossoms = blossoms = Blossoms(grid, flowers, 1, 1.55)
        passed = np.interp(-blossoms.y - 2.5, [-tip_row(moment) for moment in TIMES], TIMES)
        passed = np.maximum(np.minimum(passed, SURFACES + 0.12 * (SURFACE - blossoms.y).clip(0)), WAKES + 0.4)
        blossoms.opens_at = passed + np.abs(blossoms.x - MIDDLE) / SPREAD + 0.25 * (blossoms.kinds * 0.618 % 1)

    def paint_ahead(self, window: Size) -> None:
        """In the order that they will be seen."""
        tile, face = near_tile(window), self._landscape.now.face
        backdrop(self._colours, window)
        for step in range(heartstone.SWELLS):
            for awake in (False, True):
                heartstone.stone(awake).at(heartstone.swollen(tile, step))
        reach = math.ceil(window[0] / tile / 2 / PIECE)
        for down in range(HEIGHT // PIECE, -1, -1):
            for across in range(MIDDLE // PIECE - reach, MIDDLE // PIECE + reach):
                if (piece := face.window(across, down)) != EMPTY:
                    near_piece(piece, tile, self._colours).picture()
            for kind in self.blossoms.kinds[self.blossoms.cells[0] // PIECE == down].tolist():
                self.blossoms.head(kind, tile)
                colour_of(self.blossoms.flowers[kind])
        _daybreak(window)
        for flower, (*_, size) in zip(self._keys, CROWNS, strict=True):
            bloom(flower, round(size * tile))

    def update(self, dt: float, now: float) -> None:
        self._particles.update(dt)
        for number, flower in enumerate(self._keys):
            across, down = heartstone.SOCKETS[number]
            if now - dt < KEYS_AT[number] <= now or now - dt < WAKES <= now:
                self._particles.sparks(MIDDLE + across, HEART_ROW + down, colour_of(flower), 22, speed=14)
            if now - dt < _crowned_at(number) <= now:
                self._particles.sparks(MIDDLE + CROWNS[number][0], CROWNS[number][1], colour_of(flower), 30, speed=18)
            if WAKES + 1 < now < CROWNED - 1 and int(now * 14) != int((now - dt) * 14):
                x, y = self._stem(number, now)[-1]
                self._particles.sparks(x, y, colour_of(flower), 1, speed=3)
                if SURFACE - 1 < y < SURFACE + CRUST:
                    self._particles.crumbs(x, y, self._colours.rim, 3)

    def draw(self, screen: pygame.Surface, now: float, soft: bool) -> None:
        camera, (width, height) = self.camera, screen.size
        tile = camera.tile = camera.near_tile = near_tile(screen.size)
        camera.left, camera.top = round(width / 2 - MIDDLE * tile), round(height / 2 - view_row(now) * tile)
        # The two skies meet behind the crust, where no seam shows.
        crust = min(max(round(camera.top + (SURFACE + CRUST / 2) * tile), 0), height)
        screen.set_clip((0, crust, width, height - crust))
        backdrop(self._colours, screen.size).draw(screen, 0, view_row(now) / HEIGHT)
        if crust:
            screen.set_clip((0, 0, width, crust))
            _daybreak(screen.size).draw(screen, ease((now - SURFACES + 1) / (MORNING - SURFACES + 3)))
        screen.set_clip(None)
        lay_rock(screen, camera, self._landscape.now, self._colours)
        self._landscape.draw_growth(screen, camera, now, None)
        for number in range(len(self._keys)) if now > WAKES + 1 else ():
            self._draw_stem(screen, number, now)
        self.blossoms.draw(screen, camera, now)
        if view_row(now) > HEART_ROW - 8 - height / tile / 2:
            opened, awake = [burst((now - at) / 0.8) for at in KEYS_AT], ease((now - WAKES + 0.2) / 0.7)
            heartstone.draw(screen, camera.to_screen(MIDDLE, HEART_ROW), tile, now - WAKES, self._keys, opened, awake)
        for number in range(len(self._keys)) if now > WAKES + 1.8 else ():
            self._draw_crown(screen, number, now)
        self._particles.draw(screen, camera, soft)
        draw_motes(screen, self._colours.mote, 0, view_row(now) / 14, now)

    def _stem(self, number: int, now: float) -> list[list[float]]:
        """Its topmost points, half a tile apart. The three twine, and part above the ground."""
        across, last, _ = CROWNS[number]
        tip = max(tip_row(now) + 0.5 * (number - 1) * (now < SURFACES), last)
        rows = np.append(np.arange(min(HEART_ROW, 2 * int(tip / 2) + 26), tip, -0.5), tip)
        parted = np.clip((SURFACE + 1 - rows) / (SURFACE + 1 - last), 0, 1)
        twined = 0.85 * np.sin(0.75 * rows + number * math.tau / 3)
        points: list[list[float]] = np.column_stack(
            [MIDDLE + twined * (1 - parted) + across * parted**1.5, rows]
        ).tolist()
        return points

    def _draw_stem(self, screen: pygame.Surface, number: int, now: float) -> None:
        camera, points = self.camera, self._stem(number, now)
        green, tip = mix(props.LEAF_DARK, props.LEAF, 0.15 + 0.25 * number), points[-1][1]
        leaf, bottom = _leaf(mix(green, props.LEAF, 0.6)), camera.in_view(screen.size, 1.5)[3]
        sides: list[list[tuple[float, float]]] = [[], []]
        for x, y in (point for point in points if point[1] < bottom):
            half = 0.06 + 0.11 * min((y - tip) / 4, 1)
            for side, way in zip(sides, (-1, 1), strict=True):
                side.append(camera.to_screen(x + way * half, y))
            if (2 * y + 2 * number) % 5 == 0 and (grown := min((y - tip) / 2.5, 1)) > 0.1:
                size = max(4 * round(grown * camera.tile / 4), 1)
                leaf.stamp(screen, *camera.to_screen(x, y), size, x < MIDDLE)
        if len(outline := sides[0] + sides[1][::-1]) > 2:
            pygame.draw.polygon(screen, green, outline)
            pygame.draw.aalines(screen, mix(green, self._colours.deep, 0.4), True, outline)

    def _draw_crown(self, screen: pygame.Surface, number: int, now: float) -> None:
        """A bud at the tip of its stem, until it opens over the ruin."""
        flower, tile, size = self._keys[number], self.camera.near_tile, CROWNS[number][2]
        at, opened = self.camera.to_screen(*self._stem(number, now)[-1]), burst((now - _crowned_at(number)) / 1.2)
        bud = ease(now - WAKES - 1.8) * 0.9 / size
        if not opened:
            shine(screen, colour_of(flower), *at, 2 * tile, 0.4)
        turn = 5 * math.sin(0.8 * now + 2 * number) + 90 * (1 - opened)
        head = pygame.transform.rotozoom(bloom(flower, round(size * tile)), turn, max(bud + (1 - bud) * opened, 0.02))
        screen.blit(head, head.get_rect(center=at))


def _crowned_at(number: int) -> float:
    return CROWNED - 0.8 + 0.5 * number


_daybreak = functools.lru_cache(maxsize=1)(Daybreak)
