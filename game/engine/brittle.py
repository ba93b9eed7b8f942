"""Brittle rock crumbles soon after it is stood on, or at once when bumped from below, and then grows back."""

from game.base.compile import helper
from game.engine.world import CRACKED, CRACKS, SHATTERED, World

CRUMBLE_TICKS = 42
WHOLE = 190
"""The age of a crack at which the rock is back."""
MERCY = 20
CELL_BITS = 20


@helper
def crack_age(world: World, column: int, row: int) -> int:
    """Ticks since this cell cracked, or WHOLE."""
    entry = int(world.cracks[_slot(column, row)])
    if not entry or entry & (1 << CELL_BITS) - 1 != row << 10 | column:
        return WHOLE
    return min(world.tick + WHOLE - (entry >> CELL_BITS), WHOLE)


@helper
def is_gone(world: World, column: int, row: int) -> bool:
    return CRUMBLE_TICKS <= crack_age(world, column, row) < WHOLE


@helper
def crack(world: World, column: int, row: int) -> int:
    if crack_age(world, column, row) < WHOLE:
        return 0
    _set_age(world, column, row, 0)
    return CRACKED


@helper
def shatter(world: World, column: int, row: int) -> int:
    if is_gone(world, column, row):
        return 0
    _set_age(world, column, row, CRUMBLE_TICKS)
    return SHATTERED


@helper
def hold_open(world: World, column: int, row: int) -> None:
    """Rock never grows back through the player."""
    _set_age(world, column, row, min(crack_age(world, column, row), WHOLE - MERCY))


@helper
def _slot(column: int, row: int) -> int:
    """Cells that share a slot are too far apart to touch together; the one that loses it only heals early."""
    return (column + 8 * row) & CRACKS - 1


@helper
def _set_age(world: World, column: int, row: int, age: int) -> None:
    world.cracks[_slot(column, row)] = (world.tick - age + WHOLE) << CELL_BITS | row << 10 | column
