"""The player's own flowers, growing over a level's rock and bursting open."""

import functools
from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Vector2

from game.base.seeds import stream
from game.engine.tiles import AIR, ROCK, THORNS, VINE, Grid, footholds
from game.flowers.genome import Flower
from game.ui.art import props
from game.ui.art.colours import Palette, colour_of
from game.ui.art.surfaces import bloom, shine
from game.ui.camera import Camera
from game.ui.landscape import Landscape

SIZES = np.array([0.55, 0.55, 0.75, 0.75, 1.05])
"""In tiles."""
OPENING_SECONDS = 0.6
WAKING_DISTANCE = 4.5


def burst(share: float) -> float:
    """From 0 to 1, swelling a little past it on the way."""
    left = min(max(share, 0), 1) - 1
    return 1 + 2.7 * left**3 + 1.7 * left**2


@functools.lru_cache(maxsize=1024)
def _shrunk(head: pygame.Surface, size: int) -> pygame.Surface:
    return pygame.transform.smoothscale(head, (size, size))


class Blossoms:
    """They stand on floors, hang from roofs and cling to vines. Their places come from fixed noise."""

    def __init__(self, grid: Grid, flowers: Sequence[Flower], lushness: float, scale: float = 1) -> None:
        self.flowers, self._scale = flowers, scale
        luck = stream("blossoms").random((5, *grid.shape))
        # Never beside thorns, which a red flower would disguise.
        clear = (grid == AIR) & (np.roll(grid, 1, axis=1) != THORNS) & (np.roll(grid, -1, axis=1) != THORNS)
        standing = footholds(grid) & clear & (luck[0] < lushness)
        hanging = (grid == AIR) & (np.roll(grid, 1, axis=0) == ROCK) & ~standing & (luck[0] < lushness / 2)
        hanging[0] = False
        rows, columns = np.nonzero(standing | hanging | ((grid == VINE) & (luck[0] < lushness / 2)))
        _, across, tall, size, lot = luck[:, rows, columns]
        self.sizes = scale * SIZES[(size * len(SIZES)).astype(int)]
        stems = np.round(5 * (0.3 + 0.55 * tall) * np.sqrt(scale * self.sizes) + 1) / 4
        self._stems = stems * (standing[rows, columns] - 0.6 * hanging[rows, columns])
        self.x = columns + np.where(self._stems, 0.2 + 0.6 * across, 0.5)
        self.y = rows + (1 + np.sign(self._stems)) / 2 - self._stems
        self.cells = rows, columns
        self.kinds = lot.argsort().argsort() % len(flowers)
        """Which of the flowers each one is. Every flower has its turn."""
        self.opens_at = np.full(len(rows), np.inf)

    def head(self, kind: int, near_tile: int) -> pygame.Surface:
        """Painted once, at the largest size. A thread may ask ahead."""
        return bloom(self.flowers[kind], round(1.2 * self._scale * SIZES[-1] * near_tile))

    def draw(self, screen: pygame.Surface, camera: Camera, now: float, bud: float = 0) -> None:
        """Until it opens, each shows this share of its size."""
        left, top, right, bottom = camera.in_view(screen.size, 2.5)
        seen = (self.x > left) & (self.x < right) & (self.y > top) & (self.y < bottom)
        seen &= (self.opens_at < now) | (bud > 0)
        sway = 0.05 * np.sin(1.6 * now + 0.7 * self.x)
        ages, tile, heads = (now - self.opens_at) / OPENING_SECONDS, camera.tile, []
        table = np.column_stack([self.x + sway, self.y, self._stems, self.sizes, ages, self.kinds])
        for x, y, stem, size, age, kind in table[seen].tolist():
            opened = bud + (1 - bud) * burst(age)
            risen = min(0.4 + 0.6 * opened if bud else opened, 1)
            x, foot = camera.to_screen(x, y + stem)
            if (tall := 4 * round(abs(stem) * risen * tile / 4)) > 0:
                props.stem().stamp_bent(screen, x, foot, tall, tall, 180 * (stem < 0))
            head, y = self.head(int(kind), camera.near_tile), foot - stem * risen * tile
            if 0 < age < 1:
                shine(screen, colour_of(self.flowers[int(kind)]), x, y, 1.4 * size * tile, round(4 - 4 * age) / 8)
                head = pygame.transform.rotozoom(head, 90 * (1 - age) ** 2, opened * size * tile / head.width)
            else:
                head = _shrunk(head, max(round(opened * size * tile), 1))
            heads.append((head, head.get_rect(center=(x, y))))
        screen.fblits(heads)


class Bower(Landscape):
    """A chamber in bud with one flower, which opens wherever the gardener passes."""

    def __init__(self, grid: Grid, colours: Palette) -> None:
        super().__init__(grid, colours)
        self.blossoms: Blossoms | None = None

    def draw_growth(self, screen: pygame.Surface, camera: Camera, now: float, brushed_at: Vector2 | None) -> None:
        if blossoms := self.blossoms:
            if brushed_at and not camera.zoomed:
                near = np.hypot(blossoms.x - brushed_at.x, (blossoms.y - brushed_at.y) / 2.5) < WAKING_DISTANCE
                blossoms.opens_at[near & (blossoms.opens_at > now)] = now
            blossoms.draw(screen, camera, now, 0 if camera.zoomed else 0.35)
        super().draw_growth(screen, camera, now, brushed_at)
