"""Gentle jumps drawn as boxes: up, over and down. Far quicker than the engine, so good for plans, but never a proof."""

from game.base.compile import helper, kernel
from game.engine.tiles import SPRING, THORNS, VINE, Grid, is_foothold, is_solid, tile_at
from game.prover.forgiving import GENTLE_GAP, GENTLE_RISE, GENTLE_SPRING
from game.prover.perches import Flags, Numbers

DEEPEST_DROP = 5


@helper
def span(rise: int) -> int:
    """How many columns a jump crosses while rising this far."""
    return GENTLE_GAP + 1 - min(max(rise, 0), GENTLE_RISE)


@helper
def apex(x: int, y: int, column: int, row: int) -> int:
    """The row in which a jump from (x, y) crosses."""
    across = abs(column - x)
    return min(y, row) - (
        0 if across == 0 or (across == 1 and y <= row) or (across == 2 and y < row) else 1 if across <= 3 else 2
    )


@helper
def belly(x: int, y: int, column: int, row: int) -> int:
    """The lowest row that must be clear on the way over."""
    return min(apex(x, y, column, row) + 1, min(y, row))


@kernel
def hop_about(grid: Grid, reached: Flags, waiting: Numbers) -> None:
    """Add to `reached` every perch that boxy jumps lead to from it. `waiting` is scratch, a number for each cell."""
    height, width = grid.shape
    count = 0
    for cell in range(grid.size):
        waiting[count] = cell
        count += reached[cell // width, cell % width] and _is_perch(grid, cell % width, cell // width)
    while count:
        count -= 1
        y, x = waiting[count] // width, waiting[count] % width
        rise = GENTLE_SPRING if tile_at(grid, x, y + 1) == SPRING else GENTLE_RISE
        for row in range(max(y - rise, 0), min(y + 2 * DEEPEST_DROP, height)):
            for column in range(max(x - span(y - row), 0), min(x + span(y - row) + 1, width)):
                if not reached[row, column] and _is_perch(grid, column, row) and _is_clear(grid, x, y, column, row):
                    reached[row, column], waiting[count] = True, row * width + column
                    count += 1


@kernel
def sweep_jumps(grid: Grid, perches: Flags, passed: Flags) -> None:
    """Mark the cells that the body can pass through in a full jump from any of `perches`."""
    height, width = grid.shape
    for y in range(height):
        for x in range(width):
            if perches[y, x]:
                rise = (GENTLE_SPRING if tile_at(grid, x, y + 1) == SPRING else GENTLE_RISE) + 2
                for row in range(max(y - rise, 0), min(y + DEEPEST_DROP, height)):
                    for column in range(max(x - span(y - row), 0), min(x + span(y - row) + 1, width)):
                        if not passed[row, column] and not is_solid(grid[row, column]):
                            passed[row, column] = _is_open(grid, x, y, column, row, min(y, row), min(y, row))


@helper
def _is_perch(grid: Grid, column: int, row: int) -> bool:
    return grid[row, column] == VINE or is_foothold(grid, column, row)


@helper
def _is_clear(grid: Grid, x: int, y: int, column: int, row: int) -> bool:
    return _is_open(grid, x, y, column, row, apex(x, y, column, row), belly(x, y, column, row))


@helper
def _is_open(grid: Grid, x: int, y: int, column: int, row: int, top: int, low: int) -> bool:
    for over in range(min(x, column), max(x, column) + 1):
        for down in range(top, max(y if over == x else -1, row if over == column else -1, low) + 1):
            if is_solid(tile_at(grid, over, down)) or tile_at(grid, over, down) == THORNS:
                return False
    return True
