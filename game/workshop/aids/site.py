"""The place where an aid works: what may change there, which way the level runs, and how a drawing is laid in."""

import dataclasses
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.analysis.patterns import UNSEEN
from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import MAX_CREATURES, MAX_PICKUPS, STYLES, Cell, Level, layers
from game.engine.tiles import Grid
from game.learning.layers import Floats
from game.learning.wavefront import ACROSS, SIDE, UPWARD, turned
from game.prover.bridging import FIXTURES
from game.prover.perches import Flags
from game.prover.tidying import beside
from game.workshop.aids.brief import JOIN, MARGIN, Adviser, Brief, known_footholds
from game.workshop.aids.habits import ground_of
from game.workshop.draft import Box, Draft, checked_level
from game.workshop.floor_plan import bound_by_plan, quarry_cells
from game.workshop.sheet import Region
from game.workshop.verdict import Verdict, judge

CARRIED = tiles.ROCK, tiles.BRITTLE, tiles.FERRY, tiles.LIFT, tiles.VINE
FORBIDDEN, KEEP_WAY, CARRY = -1000.0, 4.0, 3.0
"""In nats."""
DEPTH_OF_GROUND = 4
"""How many rows of a screen usually lie beneath its lowest foothold."""
NEARBY = (np.s_[MARGIN - SIDE // 2 : SIDE // 2 - MARGIN],) * 2
LIMITS = (tiles.CREATURES, MAX_CREATURES), ((tiles.POLLEN, tiles.POD, tiles.SEED), MAX_PICKUPS)


def whole_of(level: Level) -> Region:
    return Region(0, 0, checked_level(level).width, level.height)


def read_region(given: Box, level: Level, name: str = "region") -> Region:
    whole_of(level)
    try:
        return Draft(level).copy(given).region
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


class Site:
    def __init__(self, level: Level, region: Region, only: Flags | bool = True) -> None:
        """`only` narrows the region to some of the level's cells."""
        self.level, self.region, self._only = level, region, only

    def view(self, cells: NDArray[Any], outside: int) -> NDArray[Any]:
        """The region in its margin, out of an array of the level's size."""
        column, row, width, height = self.region
        padded = np.pad(cells, MARGIN, constant_values=outside)
        return padded[row : row + height + 2 * MARGIN, column : column + width + 2 * MARGIN]

    @cached_property
    def before(self) -> Verdict:
        return judge(self.level)

    @cached_property
    def picture(self) -> Grid:
        return self.view(ground_of(self.level), UNSEEN)

    @cached_property
    def free(self) -> Flags:
        """By the level's rows and columns, what may change. What levers shift is part of their puzzle, and stays."""
        level, free = self.level, np.zeros(self.level.things.shape, np.bool_)
        free[self.region.slices] = True
        free &= self._only & ~bound_by_plan(level)
        fixed = tiles.among(level.things, *FIXTURES) | quarry_cells(level)
        _, _, under, over = beside(fixed & (level.things != tiles.SEED), False)
        free &= ~fixed & ~over & ~(under & tiles.FLOOR[level.picture]) & (level.grids == level.grids[0]).all(axis=0)
        free[:, 1:] &= free[:, :-1] | (level.things[:, :-1] != tiles.TRUNK_LEFT)
        free[:, :-1] &= free[:, 1:] | (level.things[:, 1:] != tiles.TRUNK_RIGHT)
        return free

    @cached_property
    def trodden(self) -> Flags:
        """By the level's rows and columns, the cells that its route passes."""
        cells = np.zeros(self.level.things.shape, np.bool_)
        columns, rows = np.clip(self.before.route.astype(int), 0, (self.level.width - 1, self.level.height - 1)).T
        cells[rows, columns] = True
        return cells

    @cached_property
    def headings(self) -> tuple[int, ...]:
        """The way that the level runs here. Near a corner it is both, the likelier first."""
        if min(self.level.things.shape) < 2 * SIDE:  # There is no room to turn a corner.
            return (UPWARD if self.level.height > max(self.level.width, SIDE + JOIN) else ACROSS,)
        # Round a small region it looks further, or one high jump would pass for a climb.
        rim = MARGIN - max(SIDE - max(self.region[2:]) // 2, SIDE // 2)
        cells = np.argwhere(self.view(self.trodden, False)[rim:-rim, rim:-rim])
        if not len(cells) or np.ptp(cells, axis=0).max() < SIDE // 2:
            cells = np.array([self.level.start, self.level.exits[0]])[:, ::-1]
        rise, run = np.ptp(cells, axis=0)
        both = (UPWARD, ACROSS) if rise > run else (ACROSS, UPWARD)
        return both if 2 * min(rise, run) > max(rise, run) or not self.before.winnable else both[:1]

    def band(self, heading: int) -> int:
        """The screens of a level are counted from its bottom left. Where the ground here says otherwise, it wins."""
        inside = turned(self.picture != UNSEEN, heading)
        first, breadth = int(inside[MARGIN].argmax()), inside.shape[1]
        column, row, _, height = self.region
        corner = MARGIN - (column if heading == UPWARD else self.level.height - row - height)
        standing = known_footholds(self.picture)
        ways = standing.astype(np.int64) + SIDE * self.view(self.trodden, False)
        near = np.s_[MARGIN - JOIN : JOIN - MARGIN]
        lines = np.repeat(np.arange(breadth)[near], turned(ways, heading)[near, near].sum(axis=0))
        middle = int(np.clip(np.median(lines) if len(lines) else 0, MARGIN, breadth - MARGIN - 1))
        band = middle - (middle - corner) % SIDE
        if heading == ACROSS and len(lines) and (lines[0] < band or lines[0] > band + SIDE - DEPTH_OF_GROUND):
            return max(int(lines[0]) - DEPTH_OF_GROUND, middle - SIDE + 1, first)
        return band

    def style(self, adviser: Adviser) -> Floats:
        """Of the level's styles that the adviser knows, the one that this place is most like."""
        shares = self.level.style.shares if self.level.style else np.zeros(len(STYLES))
        choices = [style for style in adviser.styles if shares[style]] or adviser.styles
        kinship = adviser.habits.kinship(self.picture[NEARBY])
        return pure(max(choices, key=lambda style: kinship[style]))

    def brief(self, style: Floats, heading: int | None = None) -> Brief:
        """No key or door is drawn, since each doubles the proof, and whatever stands here gets ground to stand on."""
        free = self.view(self.free, False)
        picture = np.where(free, np.uint8(UNSEEN), self.picture)
        standing = tiles.among(self.level.things, tiles.START, tiles.EXIT, tiles.CHECKPOINT)
        picture[free & beside(self.view(standing, False), False)[2]] = tiles.ROCK
        lean = np.zeros((*free.shape, len(tiles.LETTERS)), np.float32)
        lean[picture == UNSEEN] = FORBIDDEN * np.isin(np.arange(len(tiles.LETTERS)), FIXTURES)
        heading = self.headings[0] if heading is None else heading
        # What meets the hole is carried a step into it. The model would often end thin ground at the very edge.
        for neighbours in beside(picture, UNSEEN)[2 * heading : 2 * heading + 2]:
            meeting = free & tiles.among(neighbours % UNSEEN, *CARRIED)
            lean[meeting, neighbours[meeting]] += CARRY
        return Brief(picture, free & (picture == UNSEEN), heading, self.band(heading), style, lean)

    def keep_way(self, lean: Floats) -> None:
        """Press a drawing to leave the route its room and its floors."""
        trodden, floors = self.view(self.trodden, False), (self.picture == tiles.ROCK) | (self.picture == tiles.LEDGE)
        lean[trodden] += KEEP_WAY * tiles.ROOMY
        lean[beside(trodden, False)[2] & floors] += KEEP_WAY * tiles.FLOOR

    def laid(self, drawing: Grid) -> Level:
        """The level with the free cells of a view drawn anew, alike in every lever state."""
        picture = self.level.picture.copy()
        picture[self.region.slices] = drawing[MARGIN:-MARGIN, MARGIN:-MARGIN]
        grids, things = layers(picture)
        things = np.where(self.free, things * ~tiles.among(things, *FIXTURES), self.level.things)
        for kinds, limit in LIMITS:
            found = tiles.among(things, *kinds)
            things.flat[np.flatnonzero(found & self.free)[max(limit - np.sum(found & ~self.free), 0) :]] = tiles.NOTHING
        return redrawn(self.level, np.where(self.free, grids, self.level.grids), things, self.level.prize)


def redrawn(level: Level, grids: Grid, things: Grid, prize: Cell | None) -> Level:
    """It is no longer what its generator grew, nor what the bot timed."""
    return dataclasses.replace(level, grids=grids, things=things, prize=prize, origin=None, time_to_beat=None)


def pure(style: int) -> Floats:
    return np.asarray(np.arange(len(STYLES)) == style, np.float32)
