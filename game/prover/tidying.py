"""Putting right what no designer would draw: crumbs, half trunks, stubs of track, creatures in walls."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.stage import runs
from game.engine.tiles import AIR, FLOOR, ROCK, SOLID, TRUNK_LEFT, TRUNK_RIGHT, Grid, among
from game.prover.perches import Flags

SHORTEST_RAIL, SHORTEST_SHAFT, SHORTEST_VINE = 4, 3, 2
LONGEST_TRACK = 12
"""Any longer, and the wait for its ledge is dull."""
TALLEST_DOOR = 4


def tidy(picture: Grid) -> Grid:
    """A draft's picture with all such faults mended."""
    picture = picture.copy()
    _mend_runs(picture)
    mend_trunks(picture)
    sweep_crumbs(picture, np.ones(picture.shape, np.bool_))
    walled_in = beside(SOLID.take(picture), True).all(axis=0) & ~among(picture, tiles.START, tiles.EXIT, tiles.DOOR)
    picture[walled_in & ~SOLID.take(picture)] = ROCK
    picture[(picture == tiles.SPITTER) & beside(SOLID.take(picture), True)[:2].all(axis=0)] = ROCK

    left, right, above, below = beside(picture, AIR)
    picture[(picture == tiles.SPRING) & SOLID.take(above)] = ROCK
    # A walker needs ground to pace, and room for the player to get over it.
    floored = FLOOR.take(below) & ~among(below, tiles.SPRING, *tiles.TRACKS)
    cramped = SOLID.take(above) | (SOLID.take(left) & SOLID.take(right))
    picture[among(picture, tiles.BEETLE, tiles.BURR) & (~floored | cramped)] = AIR
    return picture


def mend_trunks(picture: Grid) -> None:
    """Complete each half trunk if there is room, with something solid to stand on; otherwise fell it."""
    left, right, _, _ = beside(picture, AIR)
    lone = ((picture == TRUNK_LEFT) & (right != TRUNK_RIGHT)) | ((picture == TRUNK_RIGHT) & (left != TRUNK_LEFT))
    lone[:, [0, -1]] &= picture[:, [0, -1]] == (TRUNK_LEFT, TRUNK_RIGHT)  # The level's edge may cut one in half.
    for row, column in np.argwhere(lone)[::-1].tolist():
        side, other = (1, TRUNK_RIGHT) if picture[row, column] == TRUNK_LEFT else (-1, TRUNK_LEFT)
        twin = picture[row : row + 2, column + side] if 0 <= column + side < picture.shape[1] else None
        if twin is not None and twin[0] in (AIR, other) and SOLID[twin[-1]]:
            twin[0] = other
        else:
            picture[row, column] = AIR


def sweep_crumbs(picture: Grid, where: Flags) -> None:
    """Clear, within `where`, single tiles that touch nothing, and thorns that stand on nothing."""
    floors, solids = beside(FLOOR.take(picture), False), beside(SOLID.take(picture), False)
    solids[3, -1] = True
    bearing = among(beside(picture, AIR)[2], tiles.KEY, *tiles.MARKERS)
    adrift = ~(floors[:2].any(axis=0) | solids.any(axis=0) | bearing)
    picture[where & adrift & among(picture, ROCK, tiles.LEDGE, tiles.SPITTER, tiles.SPRING)] = AIR
    picture[where & (picture == tiles.THORNS) & ~beside(FLOOR.take(picture), True)[3]] = AIR


def beside(cells: NDArray[Any], outside: int) -> NDArray[Any]:
    """For each cell, what is to its left, to its right, above it and below it."""
    around = np.full((4, *cells.shape), outside, cells.dtype)
    around[0, :, 1:], around[1, :, :-1], around[2, 1:], around[3, :-1] = (
        cells[:, :-1],
        cells[:, 1:],
        cells[:-1],
        cells[1:],
    )
    return around


def _mend_runs(picture: Grid) -> None:
    for row, first, end in runs(picture == tiles.FERRY):
        if end - first < SHORTEST_RAIL:
            picture[row, first:end] = tiles.LEDGE
        picture[row, first + LONGEST_TRACK : end] = tiles.LEDGE
    for column, top, end in runs((picture == tiles.VINE).T):
        if end - top < SHORTEST_VINE:
            picture[top:end, column] = AIR
    # Shafts side by side are evened up, so that their ledges move as one.
    shafts = runs((picture == tiles.LIFT).T)
    picture[picture == tiles.LIFT] = AIR
    for column, top, end in shafts:
        for next_column, next_top, next_end in shafts:
            rows = slice(max(top, next_top), min(end, next_end))
            if next_column == column + 1 and rows.stop - rows.start >= SHORTEST_SHAFT:
                picture[rows, column : column + 2] = tiles.LIFT
                for landing in range(rows.stop - LONGEST_TRACK, rows.start + SHORTEST_SHAFT, -LONGEST_TRACK):
                    picture[landing, column : column + 2] = tiles.LEDGE


def keep_one_lock(picture: Grid) -> None:
    """Only the first door that fills a gap and has a key near stays, with that key: each doubles the proof."""
    keys, doors = np.argwhere(picture == tiles.KEY).tolist(), runs((picture == tiles.DOOR).T)
    picture[among(picture, tiles.KEY, tiles.DOOR)] = AIR
    padded = np.pad(picture, ((1, 1), (0, 0)))
    for column, top, end in doors:
        if end - top <= TALLEST_DOOR and SOLID[padded[top, column]] and SOLID[padded[end + 1, column]]:
            for row, key_column in keys:
                if max(abs(row - top), abs(key_column - column)) < SCREEN and padded[row + 2, key_column] == ROCK:
                    picture[top:end, column], picture[row, key_column] = tiles.DOOR, tiles.KEY
                    return
