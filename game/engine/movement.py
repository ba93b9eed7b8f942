"""How the body moves through terrain. The game, the prover and the bots all go through `move`."""

from game.base.compile import helper
from game.engine.brittle import is_gone
from game.engine.ferries import ledge_x, ledge_y
from game.engine.stage import BREADTH, Stage
from game.engine.tiles import BRITTLE, LEDGE, SPRING, THORNS, VINE, Grid, is_foothold, is_solid, is_track, tile_at
from game.engine.world import (
    BOARDED,
    BONKED,
    DOWN,
    GRABBED,
    JUMP,
    JUMPED,
    LANDED,
    LEFT,
    RIGHT,
    SPRUNG,
    TILE,
    UP,
    World,
    into_tile,
    state_of,
    tile_of,
)

HALF_WIDTH = 320
HEIGHT = 896

RUN_SPEED = 170
GROUND_GRIP = 32
AIR_GRIP = 21
CLIMB_SPEED = 110
SHUFFLE_SPEED = 60

JUMP_SPEED = 408
SPRING_SPEED = 540
RISING_GRAVITY = 20
RELEASED_GRAVITY = 88
APEX_GRAVITY = 12
APEX_SPEED = 60
FALLING_GRAVITY = 27
MAX_FALL = 380

COYOTE_TICKS = 6
BUFFER_TICKS = 5
REGRAB_TICKS = 12
NUDGE = 256
"""A head or a foot that clips a corner by this much slips round it."""

HURT_HALF_WIDTH = 200
THORN_HEIGHT = 460
NOWHERE = -1


@helper
def move(body: World, stage: Stage, buttons: int) -> int:
    """Advance the body one tick, and return its events."""
    grid, rode = stage.grids[state_of(body, stage)], body.riding
    steer = (1 if buttons & RIGHT else 0) - (1 if buttons & LEFT else 0)
    if steer:
        body.facing = steer
    _be_carried(body, stage, grid)
    events = _spring(body, grid) or _grab(body, grid, buttons) | _jump(body, buttons)
    if body.climbing:
        _climb(body, grid, buttons, steer)
    else:
        grip = GROUND_GRIP if body.grounded else AIR_GRIP
        body.vx += _clamp(steer * RUN_SPEED - body.vx, grip)
        body.vy = fall_speed(body.vy, (buttons & JUMP | body.sprung) != 0)
    _slide(body, grid)
    events |= _rise(body, grid) if body.vy < 0 else _drop(body, stage, grid, buttons & DOWN != 0 and not body.climbing)
    if body.vy >= 0 or body.climbing:
        body.sprung = 0
    if body.climbing and (body.grounded or not _at_vine(grid, body.x, body.y)):
        body.climbing = 0
    body.coyote = COYOTE_TICKS + 1 if body.grounded else max(body.coyote - 1, 0)
    body.held = buttons
    return events | (BOARDED if body.riding and not rode else 0)


@helper
def fall_speed(speed: int, holding_jump: bool) -> int:
    if holding_jump and abs(speed) < APEX_SPEED:
        return speed + APEX_GRAVITY
    if speed < 0:
        return speed + (RISING_GRAVITY if holding_jump else RELEASED_GRAVITY)
    return min(speed + FALLING_GRAVITY, MAX_FALL)


@helper
def middle_row(body: World) -> int:
    return tile_of(body.y - HEIGHT // 2)


@helper
def footing(body: World, grid: Grid) -> int:
    """The column of the foothold or vine that holds the body, or NOWHERE."""
    if body.climbing:
        return tile_of(body.x)
    if body.grounded:
        for x in (body.x, body.x - HALF_WIDTH, body.x + HALF_WIDTH - 1):
            if is_foothold(grid, tile_of(x), middle_row(body)):
                return tile_of(x)
    return NOWHERE


@helper
def in_harm(body: World, grid: Grid) -> bool:
    """Whether the body is in thorns or down a pit."""
    if body.y > (grid.shape[0] + 2) * TILE:
        return True
    if body.grounded and footing(body, grid) == NOWHERE:
        return True  # Only thorny ground holds it up.
    if into_tile(body.y - 1) < TILE - THORN_HEIGHT:
        return False
    return _across(grid, body.x, HURT_HALF_WIDTH, tile_of(body.y - 1), THORNS)


@helper
def place(body: World, x: int, y: int) -> None:
    """Set the body down at rest."""
    body.x, body.y, body.vx, body.vy = x, y, 0, 0
    body.grounded = body.climbing = body.coyote = body.jump_wish = body.no_grab = body.sprung = body.riding = 0


@helper
def _clamp(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


@helper
def _across(grid: Grid, x: int, half_width: int, row: int, tile: int) -> bool:
    left, right = tile_of(x - half_width), tile_of(x + half_width - 1)
    return tile_at(grid, left, row) == tile or tile_at(grid, right, row) == tile


@helper
def _blocked(body: World, grid: Grid, x: int, row: int) -> bool:
    for column in range(tile_of(x - HALF_WIDTH), tile_of(x + HALF_WIDTH - 1) + 1):
        tile = tile_at(grid, column, row)
        if is_solid(tile) and not (tile == BRITTLE and is_gone(body, column, row)):
            return True
    return False


@helper
def in_rock(body: World, grid: Grid, x: int, y: int) -> bool:
    return _blocked(body, grid, x, tile_of(y - HEIGHT)) or _blocked(body, grid, x, tile_of(y - 1))


@helper
def _at_vine(grid: Grid, x: int, y: int) -> bool:
    return tile_at(grid, tile_of(x), tile_of(y - HEIGHT // 2)) == VINE


@helper
def _be_carried(body: World, stage: Stage, grid: Grid) -> None:
    if body.riding:
        track = stage.tracks[body.riding - 1]
        x, y = body.x + ledge_x(track, body.tick) - ledge_x(track, body.tick - 1), ledge_y(track, body.tick)
        if not in_rock(body, grid, x, y):
            body.x, body.y = x, y
        body.riding = 0


@helper
def _spring(body: World, grid: Grid) -> int:
    if not body.grounded or tile_at(grid, footing(body, grid), tile_of(body.y)) != SPRING:
        return 0
    body.vy, body.sprung = -SPRING_SPEED - RISING_GRAVITY, 1
    body.jump_wish = body.coyote = body.grounded = 0
    return SPRUNG


@helper
def _grab(body: World, grid: Grid, buttons: int) -> int:
    body.no_grab = max(body.no_grab - 1, 0)
    if body.climbing or body.no_grab or not buttons & UP or not _at_vine(grid, body.x, body.y):
        return 0
    body.climbing, body.coyote = 1, 0
    return GRABBED


@helper
def _jump(body: World, buttons: int) -> int:
    pressed = buttons & ~body.held & JUMP
    body.jump_wish = BUFFER_TICKS + 1 if pressed else max(body.jump_wish - 1, 0)
    if not (body.jump_wish and (body.grounded or body.coyote or body.climbing)):
        return 0
    body.no_grab = REGRAB_TICKS if body.climbing else 0
    body.vy = -JUMP_SPEED - RISING_GRAVITY
    body.jump_wish = body.coyote = body.climbing = body.grounded = 0
    return JUMPED


@helper
def _climb(body: World, grid: Grid, buttons: int, steer: int) -> None:
    body.vx = steer * SHUFFLE_SPEED if steer else _clamp(TILE // 2 - into_tile(body.x), SHUFFLE_SPEED)
    body.vy = ((1 if buttons & DOWN else 0) - (1 if buttons & UP else 0)) * CLIMB_SPEED
    if body.vy < 0 and not _at_vine(grid, body.x, body.y + body.vy):
        body.vy = 0


@helper
def _slide(body: World, grid: Grid) -> None:
    x = body.x + body.vx
    if not in_rock(body, grid, x, body.y):
        body.x = x
    elif body.vy >= 0 and into_tile(body.y) <= NUDGE and not in_rock(body, grid, x, body.y - into_tile(body.y)):
        body.x, body.y = x, body.y - into_tile(body.y)
    else:
        body.x = tile_of(body.x) * TILE + (TILE - HALF_WIDTH if body.vx > 0 else HALF_WIDTH)
        body.vx = 0


@helper
def _rise(body: World, grid: Grid) -> int:
    y = body.y + body.vy
    body.grounded = 0
    if in_rock(body, grid, body.x, y):
        clear_x = tile_of(body.x) * TILE + max(HALF_WIDTH, min(TILE - HALF_WIDTH, into_tile(body.x)))
        if abs(clear_x - body.x) <= NUDGE and not in_rock(body, grid, clear_x, y):
            body.x = clear_x
        else:
            body.y, body.vy = tile_of(body.y - HEIGHT) * TILE + HEIGHT, 0
            return BONKED
    body.y = y
    return 0


@helper
def _drop(body: World, stage: Stage, grid: Grid, through_ledges: bool) -> int:
    landed = 0 if body.grounded else LANDED
    row = tile_of(body.y - 1) + 1
    floored = body.y + body.vy >= row * TILE and (
        _blocked(body, grid, body.x, row) or (not through_ledges and _across(grid, body.x, HALF_WIDTH, row, LEDGE))
    )
    y = row * TILE if floored else body.y + body.vy
    if len(stage.tracks) and not through_ledges:
        y = _board(body, stage, grid, y, floored)
    body.y, body.grounded = y, floored or body.riding != 0
    if body.grounded:
        body.vy = 0
        return landed
    return 0


@helper
def _board(body: World, stage: Stage, grid: Grid, y: int, floored: bool) -> int:
    """Catch a moving ledge on the way down to `y`. Returns where the feet stop."""
    for column in range(tile_of(body.x - HALF_WIDTH), tile_of(body.x + HALF_WIDTH - 1) + 1):
        if is_track(tile_at(grid, column, tile_of(y))):
            number = stage.numbers[tile_of(y), column]
            track = stage.tracks[number]
            left, top = ledge_x(track, body.tick), ledge_y(track, body.tick)
            over = left - HALF_WIDTH < body.x < left + track[BREADTH] * TILE + HALF_WIDTH
            ashore = floored and top == y and column != tile_of(body.x)
            if over and top <= y and body.y <= max(top, ledge_y(track, body.tick - 1)) and not ashore:
                if not in_rock(body, grid, body.x, top):
                    body.riding = number + 1
                    return top
    return y
