"""Closing dead ends: a vine out of each trap where that spoils no puzzle, and otherwise thorns across its mouth."""

import dataclasses
from collections.abc import Callable

import numpy as np

from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.tiles import Grid
from game.prover.forgiving import GENTLE_RISE
from game.prover.paths import NEVER, Graph
from game.prover.perches import Flags
from game.prover.survey import Survey

VINE_ROUNDS, THORN_ROUNDS = 3, 3
TALLEST_VINE = 14
LEAP = 3
OPEN = (tiles.AIR, tiles.VINE)


def mend(level: Level) -> Level:
    """The level with as few dead ends as mending can leave. Lever states that share a grid still share one after."""
    survey = Survey(level)
    pulls = survey.pulls_needed or 0
    if survey.to_exit[survey.start] == NEVER:
        return level
    for _ in range(VINE_ROUNDS):
        if not survey.dead_ends.any():
            break
        vined = Survey(_change_traps(survey, _plant_vines))
        if (vined.pulls_needed or 0) < pulls:
            break
        survey = vined
    for _ in range(THORN_ROUNDS):
        if survey.dead_ends.any():
            survey = Survey(_change_traps(survey, _sow_thorns))
    return survey.level


@dataclasses.dataclass(frozen=True)
class _Traps:
    """What is known of one grid, over all the lever states that share it."""

    grid: Grid
    things: Grid
    dead: Flags
    mouths: Flags
    """Dead ends that are one flight from safety."""
    safe: Flags
    """Perches that the player reaches, and wins from, in the states that have the dead ends."""
    needed: Flags
    """Perches that the player reaches, and wins from, in any of the states."""
    survey: Survey
    state: int


def _change_traps(survey: Survey, change: Callable[[_Traps], None]) -> Level:
    level, dead_nodes = survey.level, survey.dead_ends
    live_nodes = (survey.earliest < NEVER) & ~dead_nodes
    mouth_nodes = np.zeros_like(dead_nodes)
    mouth_nodes[survey.possible.heads[live_nodes[survey.possible.tails]]] = True
    dead, live, mouths = map(survey.by_cell, (dead_nodes, live_nodes, mouth_nodes & dead_nodes))
    grids, troubled = level.grids.copy(), dead.any(axis=(1, 2))
    names = np.array([hash(grid.tobytes()) for grid in grids])
    for name in dict.fromkeys(names[troubled].tolist()):
        alike = names == name
        state = int((alike & troubled).argmax())
        known = dead[alike].any(0), mouths[alike].any(0), live[alike & troubled].any(0), live[alike].any(0)
        change(_Traps(grids[state], level.things, *known, survey, state))
        grids[alike] = grids[state]
    smothered = np.isin(level.things, (tiles.POLLEN, tiles.BEETLE)) & (grids == tiles.THORNS).any(axis=0)
    return dataclasses.replace(level, grids=grids, things=np.where(smothered, tiles.NOTHING, level.things))


def _plant_vines(traps: _Traps) -> None:
    """The shortest vine first; then again for whatever cannot reach its foot."""
    survey, dead, safe = traps.survey, traps.dead.copy(), traps.safe & ~traps.dead
    links = survey.sure_links[traps.state]
    backward = Graph(survey.spots, links[:, 1].copy(), links[:, 0].copy(), links[:, 2].copy())
    while dead.any():
        vines = [vine for row, column in np.argwhere(dead).tolist() if (vine := _vine_out(traps, safe, (column, row)))]
        if not vines:
            return
        height, column, foot = min(vines)
        traps.grid[foot - height : foot + 1, column] = tiles.VINE
        rescued = backward.reach([survey.node(0, (column, foot))]).reshape(-1, survey.level.width)[1:] & dead
        dead &= ~rescued
        safe |= rescued


def _vine_out(traps: _Traps, safe: Flags, foot: Cell) -> tuple[int, int, int] | None:
    """The height, column and foot of the shortest vine here from whose tip safety is a gentle leap away."""
    column, row = foot
    for top in range(row, max(row - TALLEST_VINE, 0), -1):
        if traps.grid[top, column] in (tiles.ROCK, tiles.THORNS):
            break
        for side in (-1, 1):
            for across in range(column + side, column + side * (LEAP + 1), side):
                if not 0 <= across < traps.grid.shape[1] or traps.grid[top, across] == tiles.ROCK:
                    break
                if safe[top, across]:
                    height = max(row - top - (GENTLE_RISE - 1), 1)
                    stem = np.s_[max(row - height, 0) : row + 1, column]
                    if height <= row and not traps.things[stem].any() and np.isin(traps.grid[stem], OPEN).all():
                        return height, column, row
    return None


def _sow_thorns(traps: _Traps) -> None:
    shut = traps.mouths & ~traps.needed & ~np.isin(traps.things, (tiles.START, tiles.LEVER, tiles.EXIT))
    traps.grid[shut] = np.where(tiles.footholds(traps.grid)[shut], tiles.THORNS, tiles.AIR)
