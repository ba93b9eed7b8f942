"""The camera in the wilds, whose levels are long or tall, and open to the sky."""

import math
from typing import NamedTuple

import pygame
from pygame import Vector2

from game.engine import tiles
from game.engine.tiles import Grid
from game.engine.world import World
from game.ui.camera import VIEW, Camera, gait, near_tile
from game.ui.ground import is_tower

LOOK_AHEAD = 3.5
HEADROOM = 5.5
"""Tiles of sky that are always in view over the player's footing."""
REACH = 8
"""Tiles within which a landing is looked for, across and down."""
CUT = 24
"""The camera cuts, and does not pan, to a place this far off."""
MOST_STRIPS, GAP = 6, 0.045
BROADEST_STRIP = 40
"""A level that goes both across and up is shown whole, or nobody could see how its pieces join."""


class Fold(NamedTuple):
    """The whole level, cut into strips: one under another if it is long, and side by side if it is tall."""

    tile: int
    strips: tuple[tuple[pygame.Rect, tuple[int, int]], ...]
    """Each strip's cells, and the pixel of its top left corner."""


def fold(level_size: tuple[int, int], box: pygame.Rect, play_tile: int) -> Fold:
    along = int(level_size[1] > level_size[0])
    athwart, gap = 1 - along, round(GAP * box.height)

    def tile(count: int) -> int:
        fitting = box.size[along] // math.ceil(level_size[along] / count)
        return max(
            min(fitting, (box.size[athwart] - gap * (count - 1)) // (count * level_size[athwart]), play_tile // 2), 1
        )

    # A cut makes a map harder to read, so each must buy a clearly larger tile.
    most = MOST_STRIPS if level_size[athwart] <= BROADEST_STRIP else 1
    count = max(range(1, most + 1), key=lambda count: tile(count) / 1.15**count)
    length, side, strips = math.ceil(level_size[along] / count), tile(count), []
    stride = level_size[athwart] * side + gap
    for number in range(count):
        across = box.center[athwart] + number * stride - (count * stride - gap) // 2
        start = box.center[along] - length * side // 2
        if along:
            cells = pygame.Rect(0, level_size[1] - (number + 1) * length, level_size[0], length).clip(
                (0, 0), level_size
            )
            strips.append((cells, (across, start + (length - cells.height) * side)))
        else:
            cells = pygame.Rect(number * length, 0, length, level_size[1]).clip((0, 0), level_size)
            strips.append((cells, (start, across)))
    return Fold(side, tuple(strips))


class WildCamera(Camera):
    """It never zooms: pulled back, a folded map fades in over the view."""

    def __init__(self, level_size: tuple[int, int], at: Vector2) -> None:
        super().__init__(level_size, at)
        self.fold = Fold(1, ())
        self._sky = at.y - HEADROOM

    @property
    def zoomed(self) -> float:
        return 0

    def pursue(self, at: Vector2, world: World, grid: Grid, dt: float) -> None:
        """Hold the height of the last footing, so that a jump moves nothing; but show where a fall would end."""
        pace, footed = gait(world)
        if self._focus.distance_to(at) > CUT:
            if self.pulled_back:
                return  # The map is covering the view, so there is no call to paint another place.
            self._focus, self._ground, self._sky = Vector2(at), at.y, at.y - HEADROOM
        self._ground = at.y if footed else min(max(self._ground, at.y - 0.5), at.y + (1 if world.sprung else 4.6))
        falling = not footed and self._ground < at.y
        if falling:
            wanted = at.y + min(_drop(grid, at, range(1)), 6)
        elif world.grounded and not is_tower(grid.shape[1]):
            # Lean out over a brink whose foot is out of sight.
            way = int(world.facing) or 1
            wanted = at.y + min(max(_drop(grid, at, range(2 * way, REACH * way, way), above=3) - 6, 0), 4.5)
        else:
            wanted = self._ground
        self._focus.x += (at.x + LOOK_AHEAD * pace - self._focus.x) * (1 - math.exp(-3.5 * dt))
        self._focus.y += (wanted - self._focus.y) * (1 - math.exp((-7 if falling else -4) * dt))
        self._sky += (self._ground - HEADROOM - self._sky) * (1 - math.exp(-6 * dt))
        # However fast the climb, there is room overhead.
        hurry = 1 - math.exp(-14 * dt)
        self._focus.y -= max(self._focus.y - at.y - 4.7, 0) * hurry
        self._sky -= max(self._sky - at.y + 3, 0) * hurry

    def frame(self, window: tuple[int, int], whole_in: pygame.Rect) -> None:
        self.tile = self.near_tile = tile = near_tile(window)
        if self.pulled_back:
            self.fold = fold(self.level_size, whole_in, tile)
            self.far_tile = self.fold.tile
        spare = window[0] - self.level_size[0] * tile
        self.left = round(min(max(window[0] / 2 - self._focus.x * tile, spare), 0) if spare < 0 else spare / 2)
        # A row shows below the level, for the dark of its pits; and the sky above it only when there is need.
        lowest = window[1] - (self.level_size[1] + 1) * tile
        centred = window[1] / 2 - (self._focus.y - (2.5 if is_tower(self.level_size[0]) else 1)) * tile
        self.top = round(max(min(centred, max(-self._sky, 0) * tile), lowest))
        self.scroll.update(-self.left, (lowest - self.top) / window[1])

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        if self.pulled_back < 1 or not self.fold.strips:
            return super().to_screen(x, y)
        cell = min(max(x, 0), self.level_size[0] - 1), min(max(y - 0.5, 0), self.level_size[1] - 1)
        cells, (left, top) = next(strip for strip in self.fold.strips if strip[0].collidepoint(cell))
        return left + (x - cells.left) * self.fold.tile, top + (y - cells.top) * self.fold.tile


def _drop(grid: Grid, at: Vector2, offsets: range, above: int = 0) -> float:
    """How far below the feet the highest floor in these columns lies, looking from this many rows above them."""
    row = max(math.ceil(at.y) - above, 0)
    columns = [min(max(int(at.x) + offset, 0), grid.shape[1] - 1) for offset in offsets]
    floors = tiles.FLOOR.take(grid[row : row + 2 * VIEW[1], columns]).any(axis=1)
    return max(row + int(floors.argmax()) - at.y, 0) if floors.any() else 0
