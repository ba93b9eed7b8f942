"""Where the player can *surely* go: moves that work in the real engine even when begun sloppily."""

from game.base.compile import helper, kernel
from game.engine.level import MAX_SIDE
from game.engine.movement import CLIMB_SPEED, place
from game.engine.stage import Stage
from game.engine.tiles import EXIT, LEDGE, SPRING, VINE, Grid, is_foothold, is_solid, tile_at
from game.engine.world import HEARTS, TILE, Buttons, World
from game.prover.envelope import Flood, flood_from
from game.prover.moves import BOUND, FAILED, HOP, LATE_LEAP, LEAP, RUN_UP, STROLL, perform
from game.prover.perches import Flags, Numbers, cell_of

GENTLE_RISE, GENTLE_GAP = 3, 5
GENTLE_SPRING = 6
SLOP = 180
"""A move must work from this far to either side of a perch's middle, a little high or low on a vine..."""
LINGER = 2
"""...and with the jump held this many ticks too long."""
GENTLE_AIMS = 7
"""How often one stretch aims at another before it gives up. A ledge straight overhead is always tried."""
BOLD_AIMS = 4
"""The same for each single perch."""
LINKED = -1
STEP_TICKS, RUNG_TICKS = 8, 10
"""A cell along one floor or vine, which cannot fail."""


@kernel
def link_sure(
    sources: Numbers,
    stage: Stage,
    stretch: Numbers,
    bold: bool,
    settled: Flags,
    flood: Flood,
    aims: Numbers,
    aimer: Numbers,
    body: World,
    played: Buttons,
    links: Numbers,
) -> int:
    """Fill `links` with rows of (from, to, ticks, style). Returns how many there are, which may be more than fitted.

    Gentle moves keep within GENTLE_RISE and GENTLE_GAP. Bold ones use the whole jump, and a run-up.
    Sources come stretch by stretch, since one gentle link from a stretch to another is enough.
    Links between two `settled` spots are already known.
    """
    grid = stage.grids[0]
    width, count = grid.shape[1], 0
    for source in sources:
        home_column, home_row = cell_of(width, source)
        highest = GENTLE_SPRING if tile_at(grid, home_column, home_row + 1) == SPRING else GENTLE_RISE
        asker = source if bold or not stretch[source] else -2 - stretch[source]
        for index in range(
            flood_from(source, grid, stage.things, stretch, flood, False, MAX_SIDE if bold else GENTLE_GAP + 1)
        ):
            target = flood.found[index]
            column, row = cell_of(width, target)
            rise, across, goal = home_row - row, abs(column - home_column), stretch[target]
            to_exit = tile_at(stage.things, column, row) == EXIT
            along = goal == stretch[source] and not to_exit
            if not bold and rise > highest:
                continue
            if (along and abs(rise) + across > 1) or (settled[source] and settled[target] and not to_exit):
                continue
            if not (along or to_exit):
                if aimer[goal] != asker:
                    aimer[goal], aims[goal] = asker, BOLD_AIMS if bold else GENTLE_AIMS
                overhead = across == 0 and tile_at(grid, column, row + 1) == LEDGE
                if aims[goal] == LINKED or not (aims[goal] or overhead):
                    continue
                if not bold and _better_from_next_door(grid, stretch, source, target):
                    continue
                aims[goal] = max(aims[goal] - 1, 0)
            for style in range(RUN_UP + 1 if bold else RUN_UP):
                ticks = FAILED
                if along:
                    ticks = STEP_TICKS if across else RUNG_TICKS
                elif _worth_trying(style, rise, across, tile_at(grid, column, row) == VINE):
                    for slip in range(2):
                        set_out(body, stage, home_column, home_row, SLOP * (2 * slip - 1))
                        ticks = perform(body, stage, column, row, style, LINGER * slip, played)
                        if ticks == FAILED:
                            break
                if ticks != FAILED:
                    if count < len(links):
                        links[count, 0], links[count, 1] = source, target
                        links[count, 2], links[count, 3] = ticks, style
                    count += 1
                    if not (along or to_exit):
                        aims[goal] = LINKED
                    break
    return count


@helper
def _better_from_next_door(grid: Grid, stretch: Numbers, source: int, target: int) -> bool:
    """Whether a person would first walk or climb toward a target that is still some way off."""
    width = grid.shape[1]
    across, down = target % width - source % width, target // width - source // width
    if not stretch[source]:
        return False
    if abs(across) > (2 if down < 0 else 0) and stretch[source + (1 if across > 0 else -1)] == stretch[source]:
        return True
    column, row = cell_of(width, source)
    hemmed_in = is_solid(tile_at(grid, column, row - 1)) or is_solid(tile_at(grid, column, row - 2))
    if abs(across) > 2 and hemmed_in and row + 1 < len(grid) and stretch[source + width] == stretch[source]:
        return True  # At the top of a vine there is no room to leap.
    return bool((down > 1 or down < -2) and stretch[source + (width if down > 0 else -width)] == stretch[source])


@helper
def _worth_trying(style: int, rise: int, across: int, to_vine: bool) -> bool:
    if style == STROLL:
        return (rise <= 0 and across <= 2 - rise // 2) or (to_vine and across == 0 and rise == 1)
    if style == HOP:
        return rise <= 1 and across + rise <= 3
    if style == BOUND:
        return -3 <= rise <= GENTLE_RISE
    if style == LATE_LEAP:
        return rise > 0 and across <= 4
    return style == LEAP or style == RUN_UP or (across <= 2 and abs(rise) > 1)


@helper
def set_out(body: World, stage: Stage, column: int, row: int, offset: int) -> None:
    grid = stage.grids[0]
    place(body, column * TILE + TILE // 2 + offset, (row + 1) * TILE)
    body.grounded = is_foothold(grid, column, row)
    body.climbing = not body.grounded and tile_at(grid, column, row) == VINE
    if body.climbing and offset:
        body.y += CLIMB_SPEED if offset > 0 else -CLIMB_SPEED
    body.held = body.won = body.stung = 0
    body.hearts = HEARTS
