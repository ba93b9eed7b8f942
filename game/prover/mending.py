"""Closing dead ends: a vine out of each trap where that spoils no puzzle, and otherwise thorns across its mouth."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from game.engine import tiles
from game.engine.level import Level
from game.engine.tiles import Grid
from game.prover.forgiving import GENTLE_RISE
from game.prover.paths import NEVER
from game.prover.perches import Flags, Numbers
from game.prover.survey import Survey, gentle_survey

VINE_ROUNDS = 2
TALLEST_VINE = 14
EASY_LEAP = 3


def mend(level: Level) -> Level:
    """The level with as few dead ends as mending can leave. Lever states that share a grid still share one after."""
    survey = gentle_survey(level)
    if not survey.has_route:
        return level
    for _ in range(VINE_ROUNDS):
        vined = _plant_vines(survey)
        if vined is survey:
            break
        survey = vined
    if survey.dead_ends.any() and not survey.dead_ends[survey.in_every_state(survey.levers)].any():
        return _sow_thorns(survey)
    return survey.level


def _troubled(level: Level, trouble: Flags) -> Iterator[tuple[int, Flags]]:
    """For each distinct grid with trouble: a state that has it, and all the states that share the grid."""
    left = trouble.any(axis=(1, 2))
    while left.any():
        state = int(left.argmax())
        alike = (level.grids == level.grids[state]).all(axis=(1, 2))
        left &= ~alike
        yield state, alike


def _with_grids(level: Level, grids: Grid) -> Level:
    overgrown = (grids != level.grids).any(axis=0)
    gone = overgrown & (level.things == tiles.POLLEN)
    gone |= (grids == tiles.THORNS).any(axis=0) & (level.things == tiles.BEETLE)
    return dataclasses.replace(level, grids=grids.copy(), things=np.where(gone, tiles.NOTHING, level.things))


def _plant_vines(survey: Survey) -> Survey:
    level, dead = survey.level, survey.by_cell(survey.dead_ends)
    live = survey.by_cell(survey.earliest < NEVER) & ~dead
    grids, changed = level.grids.copy(), []
    for state, alike in _troubled(level, dead):
        trapping = alike & dead.any(axis=(1, 2))
        if _vines_out(survey, state, grids[state], np.any(dead[alike], axis=0), np.any(live[trapping], axis=0)):
            grids[alike] = grids[state]
            changed.append(alike)

    def unspoiled(trial: Grid) -> Survey | None:
        tried = gentle_survey(_with_grids(level, trial))
        return tried if (tried.pulls_needed or 0) >= (survey.pulls_needed or 0) else None

    if changed and (all_at_once := unspoiled(grids)):
        return all_at_once
    kept = survey
    for alike in changed:
        kept = unspoiled(np.where(alike[:, np.newaxis, np.newaxis], grids, kept.level.grids)) or kept
    return kept


def _vines_out(survey: Survey, state: int, grid: Grid, dead: Flags, safe: Flags) -> bool:
    """Plant the shortest vine to safety, then again for whatever cannot get to its foot. Returns whether any grew."""
    backward = survey.within(state).reversed()
    room = np.isin(grid, (tiles.AIR, tiles.VINE)) & ~np.isin(survey.level.things, tiles.MARKERS)
    safe, grew = safe & ~dead, False
    while (heights := np.where(dead, _vine_heights(grid, room, safe), NEVER)).min() < NEVER:
        foot, column = divmod(int(heights.argmin()), grid.shape[1])
        grid[foot - heights[foot, column] : foot + 1, column] = tiles.VINE
        rescued = backward.reach([survey.node(0, (column, foot))]).reshape(-1, grid.shape[1])[1:] & dead
        dead, safe, grew = dead & ~rescued, safe | rescued, True
    return grew


def _vine_heights(grid: Grid, room: Flags, safe: Flags) -> Numbers:
    """For each cell, how far a vine from it must rise for safety to be an easy leap from its tip, or NEVER."""
    open_air, in_sight = grid != tiles.ROCK, np.zeros_like(safe)
    for toward, away in ((np.s_[:, 1:], np.s_[:, :-1]), (np.s_[:, :-1], np.s_[:, 1:])):
        seen = safe.copy()
        for _ in range(EASY_LEAP):
            seen[away] |= seen[toward] & open_air[away]
        in_sight |= seen
    heights, stem = np.full(grid.shape, NEVER), room.copy()
    for rise in range(1, min(TALLEST_VINE, len(grid))):
        stem[rise - 1] = False
        stem[rise:] &= room[:-rise]
        first = stem[rise:] & in_sight[:-rise] & (heights[rise:] == NEVER)
        heights[rise:][first] = max(rise - GENTLE_RISE + 1, 1)
    return heights


def _sow_thorns(survey: Survey) -> Level:
    """Thorns stop no flight, so each row of them bares the next; only the envelope need be worked out again."""
    level, winning = survey.level, survey.to_exit < NEVER
    needed = survey.by_cell(winning & (survey.earliest < NEVER))
    while True:
        graph, mouths = survey.possible, np.zeros_like(winning)
        mouths[graph.heads[(winning & (survey.earliest < NEVER))[graph.tails]]] = True
        mouths, grids = survey.by_cell(mouths & ~winning), level.grids.copy()
        for state, alike in _troubled(level, mouths):
            shut = mouths[alike].any(axis=0) & ~needed[alike].any(axis=0) & ~np.isin(level.things, tiles.MARKERS)
            grids[alike] = np.where(
                shut, np.where(tiles.footholds(grids[state]), tiles.THORNS, tiles.AIR), grids[state]
            )
        if (grids == level.grids).all():
            return level
        level = _with_grids(level, grids)
        survey = gentle_survey(level)
