"""A person's hands: presses and releases come early or late, and a slip is mended only once it has been noticed."""

from game.base.compile import helper, kernel
from game.engine.movement import footing
from game.engine.stage import Stage
from game.engine.tick import step
from game.engine.tiles import SPRING, tile_at
from game.engine.world import HURT, JUMP, TILE, Buttons, World, Worlds, is_over, state_of, tile_of
from game.prover.perches import Numbers

SLIPS = 64
"""How many timing errors are drawn for one move. Each button has its own share of them."""
TAP = 10
"""A press shorter than this is one gesture, so its release shares the error of its beginning."""
ASTRAY = TILE // 3
"""How far the body must be from where it was meant to be, for anyone to see it."""


@helper
def blur(meant: Buttons, held: int, slips: Numbers, pressed: Buttons) -> None:
    """Fill `pressed` with the `meant` buttons, each press and release moved by one of the `slips`."""
    ticks = len(meant)
    for tick in range(ticks):
        pressed[tick] = 0
    button, first_slip = 1, 0
    while button <= JUMP:
        began, slip = -1, first_slip
        for tick in range(ticks + 1):
            down = tick < ticks and meant[tick] & button != 0
            if down and began < 0:
                began = tick
            elif began >= 0 and not down:
                late, later = slips[slip % SLIPS], slips[(slip + 1) % SLIPS]
                if began == 0 and held & button:
                    late = 0
                else:
                    late = max(late, -began)
                    later = late + round((later - late) * min(tick - began, TAP) / TAP)
                for moment in range(began + late, min(max(tick + later, began + late + 1), ticks)):
                    pressed[moment] |= button
                began, slip = -1, slip + 2
        button, first_slip = 2 * button, first_slip + SLIPS // 5


@helper
def on_spring(world: World, stage: Stage) -> bool:
    grid = stage.grids[state_of(world, stage)]
    return bool(world.grounded) and tile_at(grid, footing(world, grid), tile_of(world.y)) == SPRING


@kernel
def act(
    worlds: Worlds,
    stage: Stage,
    meant: Buttons,
    due: int,
    to_spring: bool,
    delay: int,
    slips: Numbers,
    pressed: Buttons,
) -> int:
    """Play a move in the first world, while the second runs as the player expects. Returns the ticks played.

    It stops when `due`, or `delay` ticks after the two worlds last parted.
    """
    real, expected = worlds[0], worlds[1]
    blur(meant, real.held, slips, pressed)
    for tick in range(len(meant)):
        events = step(real, stage, pressed[tick] & 0xFF)
        step(expected, stage, meant[tick] & 0xFF)
        if abs(real.x - expected.x) > ASTRAY or abs(real.y - expected.y) > 2 * ASTRAY or events & HURT:
            worlds[1] = worlds[0]
            due = tick + 1 + delay
        if tick + 1 >= due or is_over(real) or real.stung or (to_spring and on_spring(real, stage)):
            return tick + 1
    return len(meant)
