"""A player with no skill: it holds right, and jumps as high as it can at every gap, wall and thorn."""

from game.base.compile import kernel
from game.engine.level import Level
from game.engine.movement import HALF_WIDTH, RUN_SPEED, middle_row
from game.engine.stage import Stage
from game.engine.tick import step
from game.engine.tiles import is_foothold
from game.engine.world import JUMP, RIGHT, TILE, World, is_over, new_world, tile_of

DAWDLE = 4
"""It is given this many times as long as a straight run would take."""


def plod(level: Level) -> World:
    world = new_world(level)
    _plod(world, level.stage, DAWDLE * (level.width + level.height) * TILE // RUN_SPEED)
    return world


@kernel
def _plod(world: World, stage: Stage, ticks: int) -> None:
    while world.tick < ticks and not is_over(world):
        at_edge = not is_foothold(stage.grids[0], tile_of(world.x + HALF_WIDTH + RUN_SPEED), middle_row(world))
        jumping = (at_edge and not world.held & JUMP) if world.grounded else world.held & JUMP and world.vy < RUN_SPEED
        step(world, stage, RIGHT | (JUMP if jumping else 0))
