"""Seeds, a checkpoint, beetles and pollen, put where the state graph says that the player can go."""

import dataclasses

import numpy as np

from game.base.errors import Unmet
from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.stage import PATROL
from game.engine.tiles import Grid
from game.generators.tombs.cave import Field, Mask, Noise, beside
from game.generators.tombs.dials import TombDials
from game.prover.paths import NEVER
from game.prover.survey import PULL, Survey

SEEDS = 3
TILES_TO_A_TRAIL = 380
TRAILS = ((-1, -1), (0, -2), (1, -1)), ((0, 0), (0, -1), (0, -2)), ((-1, 0), (0, 0), (1, 0))
BEETLE_ELBOW_ROOM = 3


def furnish(level: Level, dials: TombDials, noise: Noise, behind_detours: list[Cell]) -> Level:
    survey = Survey(level)
    if survey.to_exit[survey.start] == NEVER:
        raise Unmet("there is no gentle way out")
    # For each cell, the cost of the best win that passes through it.
    by_way_of = survey.by_cell(survey.from_start + survey.to_exit).min(axis=0)
    lasting = (tiles.footholds(level.grids) & (level.grids == tiles.AIR)).all(axis=0) & (by_way_of < NEVER)
    on_par = by_way_of // PULL == survey.par
    things = level.things.copy()

    hidden = np.zeros_like(lasting)
    for column, row in behind_detours:
        hidden[row, column] = by_way_of[row, column] < NEVER
    prize = _put(things, tiles.SEED, [hidden & lasting, hidden, lasting & ~on_par, lasting], _clearance(things))
    for _ in range(SEEDS - 1):
        if _put(things, tiles.SEED, [lasting & on_par, lasting], _clearance(things)) is None:
            raise Unmet("there is no room for three seeds")
    on_route = by_way_of - survey.to_exit[survey.start] < 60
    _put(things, tiles.CHECKPOINT, [lasting & on_route & (_clearance(things) > 7)], _clearance(things))

    visited = survey.by_cell((survey.from_start < NEVER) & (survey.to_exit < NEVER))
    _loose_beetles(things, level.grids, visited, dials.beetles, noise.field("beetles"))
    _scatter_pollen(things, level.grids, np.any(visited, axis=0), noise.field("pollen"))
    return dataclasses.replace(level, things=things, prize=prize)


def _clearance(things: Grid, *kinds: int) -> Field:
    """Each cell's distance from the nearest thing, or the nearest of these kinds."""
    rows, columns = np.indices(things.shape)
    others = np.argwhere(np.isin(things, kinds) if kinds else things)[:, :, np.newaxis, np.newaxis]
    distances: Field = np.sqrt(((rows - others[:, 0]) ** 2 + (columns - others[:, 1]) ** 2).min(axis=0))
    return distances


def _put(things: Grid, thing: int, choices: list[Mask], merit: Field) -> Cell | None:
    """Put a thing in the best free cell of the first choice that has one."""
    for choice in choices:
        if (free := choice & (things == tiles.NOTHING)).any():
            row, column = divmod(int(np.where(free, merit, -1).argmax()), things.shape[1])
            things[row, column] = thing
            return column, row
    return None


def _loose_beetles(things: Grid, grids: Grid, visited: Mask, count: int, luck: Field) -> None:
    """On floors that the player crosses, the widest first, with headroom to jump a beetle in every state."""
    floor, air = tiles.footholds(grids), grids != tiles.ROCK
    lofty = beside(air, 0, -1) & beside(air, 0, -2) & beside(air, -1, -1) & beside(air, 1, -1)
    fit = floor[0] & (grids[0] == tiles.AIR) & (lofty | ~floor).all(axis=0) & (visited & floor).any(axis=0)
    left, right = beside(floor[0], -1, 0), beside(floor[0], 1, 0)
    for _ in range(count):
        quiet = fit & (_clearance(things, tiles.START, tiles.CHECKPOINT) > PATROL + 1)
        quiet &= _clearance(things, tiles.LEVER, tiles.BEETLE) > BEETLE_ELBOW_ROOM
        _put(things, tiles.BEETLE, [quiet & left & right, quiet & left], luck)


def _scatter_pollen(things: Grid, grids: Grid, visited: Mask, luck: Field) -> None:
    """Threes of it: an arc or a row just above the ground, or a string up a vine."""
    clear = (grids != tiles.ROCK).all(axis=0) & (grids[0] != tiles.LEDGE) & (grids[0] != tiles.THORNS)
    for _ in range(things.size // TILES_TO_A_TRAIL + 2):
        free = visited & (_clearance(things) > 2.5)
        for trail in TRAILS:
            if (fits := np.all([free, *(beside(clear & (things == 0), *grain) for grain in trail)], axis=0)).any():
                row, column = divmod(int(np.where(fits, luck, -1).argmax()), things.shape[1])
                for across, down in trail:
                    things[row + down, column + across] = tiles.POLLEN
                break
