"""Drawing what stands in a level: the way out, checkpoints, levers, seeds, keys and pollen."""

import math

import pygame

from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.world import TILE, World, is_set
from game.ui.art import props, tackle
from game.ui.art.colours import CREAM, GOLD, INK, LILAC, Colour, mix
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import shine
from game.ui.camera import Camera

LEVER_ANGLES = range(-32, 33, 16)
FROM_THE_BACK = (tiles.EXIT, tiles.CHECKPOINT, tiles.LEVER, tiles.SEED, tiles.KEY, tiles.POLLEN)


def door(buried: bool) -> Sketch:
    return props.doorway(mix(GOLD, INK, 0.5), INK) if buried else props.doorway(CREAM, GOLD)


class Things:
    def __init__(self, level: Level, world: World) -> None:
        self._level, self._world = level, world
        self.seed_colours: dict[Cell, Colour] = {}
        numbers = level.stage.numbers
        self._all = [(kind, x, y, int(numbers[y, x])) for kind in FROM_THE_BACK for x, y in level.cells(kind)]
        self._throws = [float(self._world.levers >> lever & 1) for lever in range(len(level.levers))]

    def update(self, dt: float) -> None:
        pulled = int(self._world.levers)
        self._throws = [throw + ((pulled >> n & 1) - throw) * min(16 * dt, 1) for n, throw in enumerate(self._throws)]

    def draw(self, screen: pygame.Surface, camera: Camera, grid: tiles.Grid, now: float) -> None:
        world, tile, taken = self._world, camera.tile, self._world.taken
        left, top, right, bottom = camera.in_view(screen.size, 3)
        large = tile * (1.8 - 0.8 * tile / camera.near_tile)  # Pulled back, what matters is larger than life.
        if wild := self._level.style is not None:
            large = max(large, camera.near_tile / 2.5)
        for kind, column, row, number in self._all:
            if not (left < column < right and top < row < bottom):
                continue
            (x, y), buried = camera.to_screen(column + 0.5, row + 1), grid[row, column] == tiles.ROCK
            afloat = y - tile * (0.52 if buried else 0.52 + 0.07 * math.sin(2.6 * now + column))
            if kind == tiles.EXIT:
                shine(screen, GOLD, x, y - 0.6 * large, 3 * large, 0.15 if buried else 0.5)
                screen.set_clip((0, 0, screen.width, y - 0.92 * tile) if buried else None)
                door(bool(buried)).stamp(screen, x, y, large)
                screen.set_clip(None)
            elif kind == tiles.CHECKPOINT:
                lit = bool((world.mark_x // TILE, world.mark_y // TILE) == (column, row + 1))
                props.lamp(lit).stamp(screen, x, y, tile)
                shine(screen, GOLD, x + 0.2 * tile, y - 0.7 * tile, 1.6 * tile, 0.5 * lit)
            elif kind == tiles.LEVER:
                colour = props.lever_colour(self._level.levers[number])
                shine(screen, colour, x, y - 0.8 * large, 2 * large, 0.4)
                angle = LEVER_ANGLES[round(self._throws[number] * (len(LEVER_ANGLES) - 1))]
                props.lever_arm(colour, angle).stamp(screen, x, y - 0.24 * large, large)
                props.lever_base(colour).stamp(screen, x, y, large)
            elif kind == tiles.KEY:
                if not world.keys >> number & 1:
                    shine(screen, LILAC, x, afloat, 2 * large, 0.55)
                    tackle.key().stamp(screen, x, afloat, large)
            elif is_set(taken, number):
                continue
            elif kind == tiles.SEED:
                colour = self.seed_colours.get((column, row), GOLD)
                shine(screen, colour, x, afloat, 2 * large, 0.25 if buried else 0.55)
                seed = props.seed(mix(colour, INK, 0.5) if buried else colour, (column, row) == self._level.prize)
                seed.stamp(screen, x, afloat, large)
            elif not buried:
                shine(screen, GOLD, x, afloat, 0.6 * tile, 0.45)
                (props.wild_pollen() if wild else props.pollen()).stamp(screen, x, afloat, tile)
