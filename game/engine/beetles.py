"""Beetles pace their patch of ground. Where one is depends on the tick alone."""

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper
from game.engine.level import Stage
from game.engine.movement import HEIGHT, HURT_HALF_WIDTH
from game.engine.world import HURT, STOMPED, TILE, World, is_set, set_bit

SPEED = 30
HALF_LENGTH = 360
BACK = 520
STOMP_HALF_WIDTH = 330
"""Wider than the hurt box, so that a near miss is a stomp."""
BOUNCE_SPEED = 330
"""Lower than a jump from the beetle's own ground, so that no route can depend on a beetle."""
FLINCH_SPEED = 220
SHIELD_TICKS = 100


@helper
def beetle_x(patrol: NDArray[np.int64], tick: int) -> int:
    first, last, home = patrol[1], patrol[2], patrol[3]
    span = (last - first) * TILE
    walked = ((last - home) * TILE + tick * SPEED) % max(2 * span, 1)
    return int(first * TILE + TILE // 2 + abs(span - walked))


@helper
def meet_beetles(world: World, stage: Stage, feet_were: int) -> int:
    for beetle in range(stage.patrols.shape[1]):
        ground = (stage.patrols[world.levers, beetle, 0] + 1) * TILE
        if world.y <= ground - BACK or world.y - HEIGHT >= ground or is_set(world.stomped, beetle):
            continue
        offset = world.x - beetle_x(stage.patrols[world.levers, beetle], world.tick)
        from_above = feet_were < world.y and feet_were <= ground - BACK // 2
        if from_above and abs(offset) < HALF_LENGTH + STOMP_HALF_WIDTH:
            set_bit(world.stomped, beetle)
            _toss(world, BOUNCE_SPEED)
            return STOMPED
        if abs(offset) < HALF_LENGTH + HURT_HALF_WIDTH and not world.shield:
            world.hearts -= 1
            world.shield = SHIELD_TICKS
            world.vx = FLINCH_SPEED // 2 if offset > 0 else -FLINCH_SPEED // 2
            _toss(world, FLINCH_SPEED)
            return HURT
    return 0


@helper
def _toss(world: World, speed: int) -> None:
    world.vy = -speed
    world.grounded = world.climbing = world.coyote = 0
