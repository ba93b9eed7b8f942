"""A shell with its openings cut, and where gentle moves lead in it."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from game.engine import tiles
from game.engine.level import Cell, Level, layers
from game.engine.tiles import Grid
from game.generators.vaults.rooms.plan import ATTIC, Plan, cut, unframed
from game.prover.paths import NEVER
from game.prover.perches import Flags
from game.prover.survey import Survey

PLOT = 24 * 14
IN_USE = 0.85
"""The share of its floors that must be within reach, or the room would tease."""


class Shell:
    """All its cells are counted in the frame that `cut` adds."""

    def __init__(self, walls: Grid, plan: Plan) -> None:
        self.plan, self.plots = plan, walls.size // PLOT
        self.picture, self.porches = cut(walls, plan)
        self.start = self.porches[0].door
        self.survey = self._survey(self.picture)

    @cached_property
    def reached(self) -> Flags:
        """By row and column, the perches that gentle moves lead to."""
        return np.asarray(self.survey.soonest < NEVER)

    @cached_property
    def standing(self) -> Flags:
        """Those of them that are on rock or a ledge, inside the room."""
        found = self.reached & (self.picture == tiles.AIR)
        found[:-1] &= tiles.among(self.picture[1:], tiles.ROCK, tiles.LEDGE)
        found[:ATTIC] = found[-2:] = False
        return np.asarray(found)

    @cached_property
    def open_cells(self) -> int:
        return int(np.count_nonzero(unframed(self.picture) == tiles.AIR))

    @cached_property
    def niche(self) -> Cell:
        """The place on rock that is farthest from any opening. Height counts, since a prize looks well there."""
        survey, picture = self.survey, self.picture
        ticks = survey.by_cell(survey.sure.costs_from([survey.node(0, porch.door) for porch in self.porches]))[0]
        worth = ticks - 14 * np.arange(len(picture))[:, np.newaxis]
        fit = self.standing & (np.roll(picture, -1, axis=0) == tiles.ROCK) & (np.roll(picture, 1, axis=0) == tiles.AIR)
        worth += 20 * (np.roll(fit, 1, axis=1) & np.roll(fit, -1, axis=1))
        row, column = divmod(int(np.where(fit, worth, -NEVER).argmax()), picture.shape[1])
        return column, row

    @cached_property
    def way_out(self) -> Cell:
        """The farthest of the other openings, or else the niche."""
        doors = [porch.door for porch in self.porches[1:]]
        return max(doors, key=lambda door: self.survey.soonest[door[::-1]]) if doors else self.niche

    @property
    def is_sound(self) -> bool:
        floors = tiles.footholds(self.picture)[ATTIC:]
        in_use = (floors & self.reached[ATTIC:]).sum() >= IN_USE * floors.sum()
        return self._joins(self.survey, ()) and bool(in_use) and bool(self.standing[self.niche[::-1]])

    def stays_sound(self, picture: Grid, perches: Iterable[Cell]) -> bool:
        """Whether, furnished so, it still joins its openings, its niche and these perches, and has no dead end."""
        return self._joins(self._survey(picture), (self.niche, *perches))

    def _survey(self, picture: Grid) -> Survey:
        picture = picture * (picture != tiles.EXIT)
        picture[self.start[::-1]] = picture[self.start[::-1]] or tiles.START
        grids, things = layers(picture)
        things[self.start[::-1]] = tiles.START
        return Survey(Level(grids, things))

    def _joins(self, survey: Survey, perches: Iterable[Cell]) -> bool:
        wanted = survey.in_every_state([*(porch.door for porch in self.porches), *perches])
        if (survey.from_start[wanted] >= NEVER).any():
            return False
        homeward = survey.sure.reversed().reach([survey.start])
        return bool((homeward | (survey.earliest >= NEVER) | survey.terrains[0].on_the_wing).all())
