"""Where a find can be fetched on the way to a win, by playing moves in the engine among pollen in every cell."""

import math
from typing import cast

import numpy as np

from game.base.errors import Unmet
from game.engine import tiles
from game.engine.level import MAX_PICKUPS, Level
from game.engine.stage import Stage
from game.engine.world import HEARTS, RECORD, TILE, World
from game.prover.moves import BOUND, FAILED, HOOK_LEFT, HOOK_RIGHT, LEAP, LONGEST_MOVE, STROLL, perform
from game.prover.paths import NEVER
from game.prover.perches import Flags, Numbers
from game.prover.survey import Survey, gentle_survey
from game.prover.vaults.ways import ways_of

TORUS = math.isqrt(MAX_PICKUPS)
"""The world counts only so many pickups, so cells this far apart share a number. No move that is played spans it."""
AT_ONCE = 2048


class Reach:
    def __init__(self, level: Level) -> None:
        """By gentle moves or, where the level needs them, by bold ones. Raises Unmet if neither wins it."""
        self._survey = survey = gentle_survey(level)
        if level.vault:
            ways = ways_of(level)
            passed = (ways.sure.costs_from([ways.start]) < NEVER) & (ways.to_exit < NEVER)
            self._passed = passed.reshape(-1, ways.grounds.count).any(axis=0)[ways.grounds.of_node]
        else:
            self._survey = survey = survey if survey.has_route else Survey(level, bold=True)
            self._passed = (survey.from_start < NEVER) & (survey.to_exit < NEVER)
        if not self._passed.any():
            raise Unmet("the level has no sure way out, so nothing in it is surely within reach; repair it first")
        self.perches: Flags = survey.by_cell(self._passed).any(axis=0)
        """By row and column, where one can stand or cling and go on to win."""
        self.conceivable: Flags = survey.by_cell(survey.earliest < NEVER).any(axis=0)
        """The perches that perfect play might come to."""

    def touched(self) -> Flags:
        """The perches, and the cells that the body passes in the moves between them and in jumps on the spot."""
        cells, survey = self.perches.copy(), self._survey
        played = np.zeros(survey.spots, np.bool_)
        for terrain, links, passed in zip(
            survey.terrains, survey.sure_links, self._passed.reshape(-1, survey.spots), strict=True
        ):
            # Lever states have most perches in common, so each is played from only in the first that has it.
            moves = _moves(links, passed)
            moves = moves[~played[moves[:, 0]]]
            played |= passed
            for first in range(0, len(moves), AT_ONCE):
                _play(_full_of_pollen(terrain.stage), moves[first : first + AT_ONCE], cells)
        return cells


def _moves(links: Numbers, passed: Flags) -> Numbers:
    """Rows of from, to and style. A jump from one stretch to another is also tried higher and lower."""
    links = links[passed[links[:, 0]] & passed[links[:, 1]]][:, [0, 1, 3]]
    jumps, spots = links[links[:, 2] != STROLL], np.flatnonzero(passed)
    others = [np.insert(jumps[:, :2], 2, style, axis=1) for style in (LEAP, BOUND)]
    others += [np.column_stack([spots, spots, np.full_like(spots, style)]) for style in (HOOK_LEFT, HOOK_RIGHT, LEAP)]
    return np.unique(np.concatenate([links[abs(links[:, 0] - links[:, 1]) > 1], *others]), axis=0)


def _full_of_pollen(stage: Stage) -> Stage:
    rows, columns = np.indices(stage.things.shape) % TORUS
    things = np.where(stage.things == tiles.NOTHING, np.uint8(tiles.POLLEN), stage.things)
    things.flags.writeable = False
    return stage._replace(things=things, numbers=np.asarray(rows * TORUS + columns, np.int64))


def _play(stage: Stage, moves: Numbers, cells: Flags) -> None:
    """Mark what each move picks up, if it ends unhurt where it aimed."""
    height, width = cells.shape
    rows, columns = np.divmod(moves[:, :2] - width, width)  # Spots begin a row above the level.
    worlds, played = np.zeros(len(moves), RECORD), np.empty(LONGEST_MOVE, np.uint8)
    worlds["x"], worlds["y"], worlds["hearts"] = columns[:, 0] * TILE + TILE // 2, (rows[:, 0] + 1) * TILE, HEARTS
    worlds["grounded"] = standing = tiles.footholds(stage.grids[0])[rows[:, 0], columns[:, 0]]
    worlds["climbing"] = ~standing & (stage.grids[0, rows[:, 0], columns[:, 0]] == tiles.VINE)
    aims = zip(
        cast(list[World], worlds), columns[:, 1].tolist(), rows[:, 1].tolist(), moves[:, 2].tolist(), strict=True
    )
    done = np.array([perform(world, stage, x, y, style, 0, played) != FAILED for world, x, y, style in aims])
    done &= (rows.min(axis=1) >= 0) & (np.maximum(np.ptp(rows, axis=1), np.ptp(columns, axis=1)) < TORUS // 3)
    taken = worlds["taken"][done]
    move, byte = np.nonzero(taken)
    which, bit = np.nonzero(np.unpackbits(taken[move, byte][:, None], axis=1, bitorder="little"))
    corners = np.stack([rows[done, 0], columns[done, 0]])[:, move[which]] - TORUS // 2
    down, across = corners + (np.divmod(8 * byte[which] + bit, TORUS) - corners) % TORUS
    inside = (down >= 0) & (down < height) & (across >= 0) & (across < width)
    cells[down[inside], across[inside]] = True
