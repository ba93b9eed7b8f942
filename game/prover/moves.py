"""Moves as a person makes them: pick a place, jump or not, and steer for it."""

from game.base.compile import helper, kernel
from game.engine.movement import AIR_GRIP, APEX_SPEED, CLIMB_SPEED, GROUND_GRIP, MAX_FALL, NUDGE, footing, middle_row
from game.engine.stage import Stage
from game.engine.tick import step
from game.engine.tiles import EXIT, LIFT, SPRING, is_foothold, is_track, tile_at
from game.engine.world import (
    DOWN,
    HURT,
    JUMP,
    LANDED,
    LEFT,
    RIGHT,
    SPRUNG,
    TILE,
    UP,
    WON,
    Buttons,
    World,
    Worlds,
    state_of,
    tile_of,
)

STROLL, HOP, LEAP, BOUND, LATE_LEAP, HOOK_LEFT, HOOK_RIGHT, RUN_UP = range(8)
"""Styles, in the order they are tried. A late leap rises before it steers; a hook swings out round an overhang."""

HOP_TICKS, BOUND_TICKS = 5, 11
ON_TARGET = 150
FAILED = 0
LONGEST_MOVE = 3000
LONGEST_WAIT, BREATH = 900, 12


@kernel
def perform(world: World, stage: Stage, column: int, row: int, style: int, linger: int, played: Buttons) -> int:
    """Play one move in the real world, keeping its buttons. Returns its ticks, or FAILED if it misses or hurts.

    `linger` holds the jump that many ticks too long.
    """
    grid = stage.grids[state_of(world, stage)]
    to_exit = tile_at(stage.things, column, row) == EXIT
    to_vine = not to_exit and not is_foothold(grid, column, row)
    to_spring = tile_at(grid, column, row + 1) == SPRING
    to_board = stage.numbers[row + 1, column] + 1 if is_track(tile_at(grid, column, row + 1)) else 0
    boarding = to_board != 0 and to_board != world.riding
    to_shaft = tile_at(stage.things, column, row + 1) == LIFT and not _in_shaft(world, stage)
    floor, start_floor = (row + 1) * TILE, (middle_row(world) + 1) * TILE
    too_low = max(floor, start_floor) + TILE if boarding else floor + (TILE if to_vine or to_exit else NUDGE)
    hook_column = footing(world, grid) + (1 if style == HOOK_RIGHT else -1)
    hook_down = (style == HOOK_LEFT or style == HOOK_RIGHT) and floor > start_floor
    hold = linger + (HOP_TICKS if style == HOP else BOUND_TICKS if style == BOUND else LONGEST_MOVE)
    take_off = LONGEST_MOVE if style == STROLL or style == RUN_UP or hook_down else 1 if world.held & JUMP else 0
    lined_up = style < LATE_LEAP or style == RUN_UP

    for tick in range(LONGEST_MOVE):
        if style == RUN_UP and tick < take_off and not world.grounded:
            take_off = tick
        if hook_down:
            lined_up |= world.y > start_floor + TILE
        else:
            lined_up |= tick > take_off and (world.y <= floor + TILE // 2 or world.vy > -APEX_SPEED)
        buttons = _steer(world, column) if lined_up else 0 if style == LATE_LEAP else _steer(world, hook_column)
        if tick == take_off or (take_off < tick < take_off + hold and not world.grounded and not world.climbing):
            buttons |= JUMP
        elif style == STROLL and world.y + MAX_FALL < floor and not (to_vine or world.climbing):
            buttons |= DOWN
        if tile_of(world.x) == column and (tick > take_off or take_off == LONGEST_MOVE):
            buttons |= _climb(world, row, to_vine)

        was_x, was_y = world.x, world.y
        events = step(world, stage, buttons)
        played[tick] = buttons
        if events & WON:
            return tick + 1 if to_exit else FAILED
        if events & HURT or (events & SPRUNG and tick) or (world.vy > 0 and world.y > too_low):
            return FAILED
        on_spring = to_spring and world.grounded and world.y == floor and footing(world, grid) == column
        aboard = (boarding and world.riding == to_board) or (
            to_shaft and tile_of(world.x) == column and _in_shaft(world, stage)
        )
        if on_spring or aboard or _arrived(world, column, row, to_vine):
            return tick + 1
        stuck = world.x == was_x and (world.y == was_y or world.riding) and (world.grounded or world.climbing)
        if tick > 1 and (stuck or (events & LANDED and world.y != floor)):
            return FAILED
    return FAILED


@kernel
def perform_when_ready(worlds: Worlds, stage: Stage, column: int, row: int, style: int, played: Buttons) -> int:
    """Like `perform` on the first world, after as short a wait as lets the move succeed. The second is scratch."""
    worlds[1] = worlds[0]
    for waited in range(0, LONGEST_WAIT, BREATH):
        ticks = perform(worlds[0], stage, column, row, style, 0, played[waited:])
        if ticks != FAILED:
            return waited + ticks
        for tick in range(waited, waited + BREATH):
            played[tick] = 0
            if step(worlds[1], stage, played[tick] & 0xFF) & HURT:
                return FAILED
        worlds[0] = worlds[1]
    return FAILED


@helper
def _in_shaft(world: World, stage: Stage) -> bool:
    """Boarding a lift at any height will do, since it comes to all of them."""
    return bool(world.grounded) and tile_at(stage.things, tile_of(world.x), tile_of(world.y)) == LIFT


@helper
def _steer(world: World, column: int) -> int:
    way = column * TILE + TILE // 2 - world.x
    # Letting go now would coast for vx² / braking. Everything is scaled by `braking`, to spare a division.
    braking = 2 * (GROUND_GRIP if world.grounded else AIR_GRIP)
    miss = way * braking - (0 if world.climbing else world.vx * abs(world.vx))
    return RIGHT if 2 * miss > ON_TARGET * braking else LEFT if 2 * miss < -ON_TARGET * braking else 0


@helper
def _climb(world: World, row: int, to_vine: bool) -> int:
    short = (row + 1) * TILE - world.y
    if world.climbing:
        return UP if short <= -CLIMB_SPEED else DOWN if short >= CLIMB_SPEED or not to_vine else 0
    return UP if to_vine and middle_row(world) >= row else 0


@helper
def _arrived(world: World, column: int, row: int, to_vine: bool) -> bool:
    if abs(column * TILE + TILE // 2 - world.x) > ON_TARGET or abs(world.vx) > 2 * GROUND_GRIP:
        return False
    if to_vine:
        return bool(world.climbing) and abs((row + 1) * TILE - world.y) < CLIMB_SPEED
    return bool(world.grounded) and world.y == (row + 1) * TILE
