"""Where the player can *surely* go: moves that work in the real engine even when begun sloppily."""

from game.base.compile import helper, kernel
from game.engine.level import Stage
from game.engine.movement import place
from game.engine.tiles import EXIT, VINE, is_foothold, tile_at
from game.engine.world import HEARTS, TILE, Buttons, World
from game.prover.envelope import RISE, Flood, flood_from
from game.prover.moves import BOUND, FAILED, HOP, LATE_LEAP, LEAP, RUN_UP, STROLL, perform
from game.prover.perches import Numbers, cell_of

GENTLE_RISE, GENTLE_GAP = 3, 5
SLOP = 180
"""A move must work from this far to either side of a perch's middle..."""
LINGER = 2
"""...and with the jump held this many ticks too long."""
AIMS_AT_A_STRETCH = 2


@kernel
def link_sure(
    sources: Numbers,
    stage: Stage,
    stretch: Numbers,
    bold: bool,
    flood: Flood,
    aims: Numbers,
    body: World,
    played: Buttons,
    links: Numbers,
) -> int:
    """Fill `links` with rows of (from, to, ticks, style). Returns how many there are, which may be more than fitted.

    Gentle moves keep within GENTLE_RISE and GENTLE_GAP. Bold ones use the whole jump, and a run-up.
    """
    grid = stage.grids[0]
    width, count = grid.shape[1], 0
    most_aims = 2 * AIMS_AT_A_STRETCH if bold else AIMS_AT_A_STRETCH
    for source in sources:
        home_column, home_row = cell_of(width, source)
        found = flood_from(source, grid, stage.things, stretch, flood, False)
        for index in range(found):
            aims[stretch[flood.found[index]]] = 0
        for index in range(found):
            target = flood.found[index]
            column, row = cell_of(width, target)
            rise, across = home_row - row, abs(column - home_column)
            to_exit = tile_at(stage.things, column, row) == EXIT
            same_stretch = stretch[target] == stretch[source] and not to_exit
            if not bold and (rise > GENTLE_RISE or across > GENTLE_GAP + 1):
                continue
            if not (bold or to_exit or same_stretch) and _better_from_next_door(stretch, width, source, target):
                continue
            if (abs(rise) + across > 1) if same_stretch else (aims[stretch[target]] >= most_aims and not to_exit):
                continue
            aims[stretch[target]] += not to_exit
            for style in range(RUN_UP + 1 if bold else RUN_UP):
                if not _worth_trying(style, rise, across, tile_at(grid, column, row) == VINE):
                    continue
                ticks = FAILED
                for slip in range(2):
                    _set_out(body, stage, home_column, home_row, SLOP * (2 * slip - 1))
                    ticks = perform(body, stage, column, row, style, LINGER * slip, played)
                    if ticks == FAILED:
                        break
                if ticks != FAILED:
                    if count < len(links):
                        links[count, 0], links[count, 1], links[count, 2], links[count, 3] = source, target, ticks, style
                    count += 1
                    aims[stretch[target]] += 0 if to_exit else most_aims
                    break
    return count


@helper
def _better_from_next_door(stretch: Numbers, width: int, source: int, target: int) -> bool:
    """Whether a person would first walk or climb toward a target that is still some way off."""
    across, down = target % width - source % width, target // width - source // width
    if abs(across) > (2 if down < 0 else 0) and stretch[source + (1 if across > 0 else -1)] == stretch[source]:
        return True
    return (down > 1 or down < -2) and stretch[source + (width if down > 0 else -width)] == stretch[source]


@helper
def _worth_trying(style: int, rise: int, across: int, to_vine: bool) -> bool:
    if style == STROLL:
        return (rise <= 0 and across <= 3 - rise) or (to_vine and across == 0 and rise == 1)
    if style == HOP:
        return rise <= 1 and across + rise <= 3
    if style == BOUND:
        return -3 <= rise < RISE - 1
    if style == LATE_LEAP:
        return rise > 0 and across <= 4
    return style == LEAP or style == RUN_UP or (across <= 2 and abs(rise) > 1)


@helper
def _set_out(body: World, stage: Stage, column: int, row: int, offset: int) -> None:
    grid = stage.grids[0]
    place(body, column * TILE + TILE // 2 + offset, (row + 1) * TILE)
    body.grounded = is_foothold(grid, column, row)
    body.climbing = not body.grounded and tile_at(grid, column, row) == VINE
    body.held = body.won = body.stung = 0
    body.hearts = HEARTS
