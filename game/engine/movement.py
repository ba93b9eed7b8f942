"""How the body moves through terrain. The game, the prover and the bots all go through `move`."""

from game.base.compile import helper
from game.engine.tiles import LEDGE, ROCK, THORNS, VINE, Grid, is_foothold, tile_at
from game.engine.world import DOWN, GRABBED, JUMP, JUMPED, LANDED, LEFT, RIGHT, TILE, UP, World, into_tile, tile_of

HALF_WIDTH = 320
HEIGHT = 896

RUN_SPEED = 170
GROUND_GRIP = 32
AIR_GRIP = 21
CLIMB_SPEED = 110
SHUFFLE_SPEED = 60

JUMP_SPEED = 408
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
def move(body: World, grid: Grid, buttons: int) -> int:
    """Advance the body one tick, and return its events."""
    steer = (1 if buttons & RIGHT else 0) - (1 if buttons & LEFT else 0)
    if steer:
        body.facing = steer
    events = _grab(body, grid, buttons) | _jump(body, buttons)
    if body.climbing:
        _climb(body, grid, buttons, steer)
    else:
        grip = GROUND_GRIP if body.grounded else AIR_GRIP
        body.vx += _clamp(steer * RUN_SPEED - body.vx, grip)
        body.vy = fall_speed(body.vy, buttons & JUMP != 0)
    _slide(body, grid)
    events |= _rise(body, grid) if body.vy < 0 else _drop(body, grid, buttons & DOWN != 0 and not body.climbing)
    if body.climbing and (body.grounded or not _at_vine(grid, body.x, body.y)):
        body.climbing = 0
    body.coyote = COYOTE_TICKS + 1 if body.grounded else max(body.coyote - 1, 0)
    body.held = buttons
    return events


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
    body.grounded = body.climbing = body.coyote = body.jump_wish = body.no_grab = 0


@helper
def _clamp(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


@helper
def _across(grid: Grid, x: int, half_width: int, row: int, tile: int) -> bool:
    left, right = tile_of(x - half_width), tile_of(x + half_width - 1)
    return tile_at(grid, left, row) == tile or tile_at(grid, right, row) == tile


@helper
def in_rock(grid: Grid, x: int, y: int) -> bool:
    head, feet = tile_of(y - HEIGHT), tile_of(y - 1)
    return _across(grid, x, HALF_WIDTH, head, ROCK) or _across(grid, x, HALF_WIDTH, feet, ROCK)


@helper
def _at_vine(grid: Grid, x: int, y: int) -> bool:
    return tile_at(grid, tile_of(x), tile_of(y - HEIGHT // 2)) == VINE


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
    if not in_rock(grid, x, body.y):
        body.x = x
    elif body.vy >= 0 and into_tile(body.y) <= NUDGE and not in_rock(grid, x, body.y - into_tile(body.y)):
        body.x, body.y = x, body.y - into_tile(body.y)
    else:
        body.x = tile_of(body.x) * TILE + (TILE - HALF_WIDTH if body.vx > 0 else HALF_WIDTH)
        body.vx = 0


@helper
def _rise(body: World, grid: Grid) -> int:
    y = body.y + body.vy
    body.grounded = 0
    if in_rock(grid, body.x, y):
        clear_x = tile_of(body.x) * TILE + max(HALF_WIDTH, min(TILE - HALF_WIDTH, into_tile(body.x)))
        if abs(clear_x - body.x) <= NUDGE and not in_rock(grid, clear_x, y):
            body.x = clear_x
        else:
            y, body.vy = tile_of(body.y - HEIGHT) * TILE + HEIGHT, 0
    body.y = y
    return 0


@helper
def _drop(body: World, grid: Grid, through_ledges: bool) -> int:
    was_grounded = body.grounded
    row = tile_of(body.y - 1) + 1
    floored = _across(grid, body.x, HALF_WIDTH, row, ROCK) or (
        not through_ledges and _across(grid, body.x, HALF_WIDTH, row, LEDGE)
    )
    if floored and body.y + body.vy >= row * TILE:
        body.y, body.vy, body.grounded = row * TILE, 0, 1
        return 0 if was_grounded else LANDED
    body.y += body.vy
    body.grounded = 0
    return 0
