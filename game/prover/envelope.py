"""Where the player *might* go: a flood that contains every real movement, whatever the buttons.

From a perch the flood rises as far as a jump can, then falls, steering freely throughout, and spreads sideways no
farther than top speed allows by the time the body has fallen to that row.
"""

from typing import NamedTuple

import numpy as np

from game.base.compile import helper, kernel
from game.engine import movement
from game.engine.level import MAX_SIDE
from game.engine.stage import bare_stage
from game.engine.tiles import EXIT, SPRING, VINE, Grid, is_foothold, is_solid, tile_at
from game.engine.world import TILE
from game.prover.perches import Flags, Numbers, cell_of, spot_of, stretches


def _arc(launch: int) -> list[int]:
    speed, feet, path = -launch, -TILE // 2, []  # The top of a vine gives half a tile's start.
    while feet < (MAX_SIDE + 3) * TILE:
        feet += speed
        speed = movement.fall_speed(speed, True)
        path.append(feet)
    return path


def _spread(path: list[int]) -> Numbers:
    """How far sideways the body can touch in each row, from SKY rows above its perch."""
    apex, rise = path.index(min(path)), -min(path) // TILE
    head_passes = np.arange(-SKY, MAX_SIDE + 2) * TILE + movement.HEIGHT
    ticks = movement.COYOTE_TICKS + apex + np.searchsorted(path[apex:], head_passes)
    lean = TILE // 2 + 2 * movement.HALF_WIDTH + rise * movement.NUDGE
    return (ticks * movement.RUN_SPEED + lean + TILE // 2) // TILE


_ARCS = _arc(movement.JUMP_SPEED), _arc(movement.SPRING_SPEED)
RISE, SPRING_RISE = (-min(path) // TILE for path in _ARCS)
"""How many rows the feet can rise."""
SKY = SPRING_RISE + 2
"""Rows above the grid that a flood can enter."""
SPREAD = np.stack([_spread(path) for path in _ARCS])
"""For a jump, and for a spring."""
HANDOVER, HANDOVER_DEPTH = 4, 5
"""A fall that passes this near a foothold, this far down, goes nowhere that a jump from the foothold cannot."""


class Flood(NamedTuple):
    """Scratch space. A wave is a column, a row, and 1 while falling or 0 while rising."""

    reached_by: Numbers
    waves: Numbers
    found: Numbers
    found_by: Numbers
    havens: Numbers
    """For each cell, the column of a foothold along its row within HANDOVER, or -1."""
    tally: Numbers
    """One number: how many floods there have been. Each marks what it reaches with its own number."""


def new_flood(grid: Grid) -> Flood:
    cells = (grid.shape[0] + SKY) * grid.shape[1]
    havens = np.full(grid.shape, -1)
    _find_havens(grid, havens)
    return Flood(
        np.full((2, grid.shape[0] + SKY, grid.shape[1]), -1),
        np.empty((2 * cells, 3), np.int64),
        np.empty(cells, np.int64),
        np.full(cells, -1),
        havens,
        np.zeros(1, np.int64),
    )


@kernel
def _find_havens(grid: Grid, havens: Numbers) -> None:
    for row in range(grid.shape[0]):
        for column in range(grid.shape[1]):
            if is_foothold(grid, column, row):
                for side in range(-1, 2, 2):
                    for beside in range(column + side, column + side * (HANDOVER + 1), side):
                        if is_solid(tile_at(grid, beside, row)) or is_foothold(grid, beside, row):
                            break
                        havens[row, beside] = column


def within_a_jump(grid: Grid) -> Flags:
    """The cells that the feet might rise into, from any perch at all."""
    stretch, flood = stretches(grid), new_flood(grid)
    cells = bare_stage(grid, np.zeros_like(grid))
    link_possible(np.flatnonzero(stretch), cells.grids[0], cells.things, stretch, flood, np.empty((0, 2), np.int64))
    return flood.reached_by[0, SKY - 1 : -1] >= 0


@helper
def flood_from(
    source: int, grid: Grid, things: Grid, stretch: Numbers, flood: Flood, imagine_vine: bool, farthest: int
) -> int:
    """List in `flood.found`, nearest first, the perches and exits that one flight might touch. Returns how many.

    It looks no more than `farthest` columns to either side.
    """
    height, width = grid.shape
    home_column, home_row = cell_of(width, source)
    from_vine = imagine_vine or tile_at(grid, home_column, home_row) == VINE
    sprung = int(tile_at(grid, home_column, home_row + 1) == SPRING)
    highest = home_row - (SPRING_RISE if sprung else RISE)
    flood.tally[0] += 1
    mark = flood.found_by[source] = flood.tally[0]
    done = count = 0
    queued = _push(flood, done, mark, home_column, home_row, int(stretch[source] == 0 and not from_vine))
    while done < queued:
        column, row, falling = flood.waves[done, 0], flood.waves[done, 1], flood.waves[done, 2]
        done += 1
        head_only = row < highest
        at_exit = tile_at(things, column, row) == EXIT
        spot = spot_of(width, column, row)
        if spot >= 0 and flood.found_by[spot] != mark:
            grabbed = from_vine and tile_at(grid, column, row) == VINE
            if at_exit or (stretch[spot] and (grabbed or not head_only)):
                flood.found_by[spot], flood.found[count] = mark, spot
                count += 1
        if head_only or at_exit:
            continue
        spread = min(SPREAD[sprung, row - home_row + SKY], farthest)
        for beside in (column - 1, column + 1):
            if abs(beside - home_column) <= spread and not is_solid(tile_at(grid, beside, row)):
                queued = _push(flood, queued, mark, beside, row, falling)
        if not falling and not is_solid(tile_at(grid, column, row - 1)):
            if abs(column - home_column) <= SPREAD[sprung, row - home_row + SKY - 1]:
                queued = _push(flood, queued, mark, column, row - 1, falling)
        # Whatever lies below another foothold is in that foothold's own flood.
        if row + 1 < height and not is_solid(tile_at(grid, column, row + 1)):
            haven = flood.havens[row, column] if row >= max(home_row + HANDOVER_DEPTH, 0) else -1
            handed_over = haven >= 0 and abs(haven - home_column) <= spread and things[row, haven] != EXIT
            if spot == source or not (handed_over or is_foothold(grid, column, row)):
                queued = _push(flood, queued, mark, column, row + 1, falling | 1)
    return count


@helper
def _push(flood: Flood, queued: int, mark: int, column: int, row: int, falling: int) -> int:
    # A rising wave can go everywhere that a falling one can.
    if flood.reached_by[0, row + SKY, column] == mark or flood.reached_by[falling, row + SKY, column] == mark:
        return queued
    flood.reached_by[falling, row + SKY, column] = mark
    flood.waves[queued, 0], flood.waves[queued, 1], flood.waves[queued, 2] = column, row, falling
    return queued + 1


@kernel
def link_possible(sources: Numbers, grid: Grid, things: Grid, stretch: Numbers, flood: Flood, links: Numbers) -> int:
    """Fill `links` with rows of (from, to). Returns how many there are, which may be more than fitted."""
    width, count = grid.shape[1], 0
    for source in sources:
        for index in range(flood_from(source, grid, things, stretch, flood, False, MAX_SIDE)):
            target = flood.found[index]
            # One link to each end of a touched stretch is enough, since its own cells link to their neighbours.
            inner = stretch[target] != 0 and stretch[target] != stretch[source]
            column, row = cell_of(width, target)
            before = target - (1 if is_foothold(grid, column, row) else width)
            if (
                inner
                and before >= 0
                and stretch[before] == stretch[target]
                and flood.found_by[before] == flood.tally[0]
            ):
                if tile_at(things, *cell_of(width, before)) != EXIT:
                    continue
            if count < len(links):
                links[count, 0], links[count, 1] = source, target
            count += 1
    return count
