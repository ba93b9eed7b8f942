"""Seeds, a checkpoint, beetles and pollen, put where the state graph says that the player can go."""

import dataclasses

import numpy as np

from game.base.errors import Unmet
from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.tiles import Grid
from game.generators.tombs.cave import Field, Mask, Noise
from game.generators.tombs.dials import TombDials
from game.prover.paths import NEVER
from game.prover.survey import PULL, Survey

SEEDS = 3
POLLEN_TRAILS = 8
BEETLE_ELBOW_ROOM = 4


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

    wide = lasting & np.roll(lasting, 1, axis=1) & np.roll(lasting, -1, axis=1)
    lofty = np.roll((level.grids != tiles.ROCK).all(axis=0), 1, axis=0)
    lofty &= np.roll(lofty, 1, axis=0) & np.roll(lofty, 1, axis=1) & np.roll(lofty, -1, axis=1)
    for _ in range(dials.beetles):
        quiet = _clearance(things, tiles.START, tiles.LEVER, tiles.CHECKPOINT, tiles.BEETLE) > BEETLE_ELBOW_ROOM
        narrow = lasting & np.roll(lasting, 1, axis=1)
        _put(things, tiles.BEETLE, [wide & lofty & quiet, narrow & lofty & quiet], noise.field("beetles"))

    _scatter_pollen(things, level.grids, by_way_of < NEVER, noise.field("pollen"))
    return dataclasses.replace(level, things=things, prize=prize)


def _clearance(things: Grid, *kinds: int) -> Field:
    """Each cell's distance from the nearest thing, or the nearest of these kinds."""
    rows, columns = np.indices(things.shape)
    others = np.argwhere(np.isin(things, kinds) if kinds else things)[:, :, np.newaxis, np.newaxis]
    return np.sqrt(((rows - others[:, 0]) ** 2 + (columns - others[:, 1]) ** 2).min(axis=0))


def _put(things: Grid, thing: int, choices: list[Mask], merit: Field) -> Cell | None:
    """Put a thing in the best free cell of the first choice that has one."""
    for choice in choices:
        if (free := choice & (things == tiles.NOTHING)).any():
            row, column = divmod(int(np.where(free, merit, -1).argmax()), things.shape[1])
            things[row, column] = thing
            return column, row
    return None


def _scatter_pollen(things: Grid, grids: Grid, visited: Mask, luck: Field) -> None:
    """Little arcs of three, a hop above the ground."""
    clear = (grids[0] == tiles.AIR) & (grids != tiles.ROCK).all(axis=0)
    ground = visited & (tiles.footholds(grids) & (grids != tiles.ROCK)).all(axis=0)
    above = np.roll(clear, 1, axis=0)
    arched = ground & above & np.roll(above, 1, axis=0) & np.roll(above, 1, axis=1) & np.roll(above, -1, axis=1)
    for _ in range(POLLEN_TRAILS * things.size // (64 * 36) + 2):
        if (roomy := arched & (_clearance(things) > 2.5)).any():
            row, column = divmod(int(np.where(roomy, luck, -1).argmax()), things.shape[1])
            things[[row - 1, row - 2, row - 1], [column - 1, column, column + 1]] = tiles.POLLEN
