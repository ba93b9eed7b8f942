"""A level's two graphs. A node is a state and a spot; a pull, a key or a door links one state to another.

From the lowest, a state's bits are the levers pulled, the doors opened and the keys picked up.
A vault has lever states only, and is surveyed with a given set of doors open; `prover.vaults` covers the rest.
"""

import functools
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.movement import NOWHERE, footing, middle_row
from game.engine.stage import FIRST, KIND, LAST, ROW, runs
from game.engine.world import TILE, World, state_of
from game.prover.paths import NEVER, Graph
from game.prover.perches import Flags, Numbers, cell_of, spot_of
from game.prover.terrain import Terrain, terrain_of
from game.prover.vaults.doorways import doorsteps, shafts

PULL = 1 << 24
"""What a pull costs, in ticks: more than any walk, so that the cheapest route has the fewest pulls."""
PRESS_USE = -2
"""The style of a link that changes the state. Picking up a key needs no press, but takes no harm from one."""


class Routes(ABC):
    """What two graphs say of the ways from a start to the exits."""

    start: int
    exits: Numbers

    @cached_property
    @abstractmethod
    def sure(self) -> Graph: ...

    @cached_property
    @abstractmethod
    def earliest(self) -> Numbers:
        """No player gets to a node with fewer pulls than its value here, divided by PULL."""

    @cached_property
    def to_exit(self) -> Numbers:
        return self.sure.reversed().costs_from(self.exits)

    @property
    def pulls_needed(self) -> int | None:
        cost = int(self.earliest[self.exits].min(initial=NEVER))
        return cost // PULL if cost < NEVER else None

    @property
    def has_route(self) -> bool:
        return bool(self.to_exit[self.start] < NEVER)

    @property
    def par(self) -> int:
        """The pulls of the best forgiving route, where there is one."""
        return int(self.to_exit[self.start] // PULL)


class Survey(Routes):
    def __init__(self, level: Level, bold: bool = False, bold_from: Flags | None = None) -> None:
        """Moves are gentle, or all `bold`, or bold as well from the spots in `bold_from`."""
        self.level, self.bold, self._bold_from = level, bold, bold_from
        self.spots = (level.height + 1) * level.width
        self.levers, self.keys = level.lever_cells, [] if level.vault else level.keys
        self._doors = runs((level.things == tiles.DOOR).T) if level.vault else []
        self._opened, self._through = (1 << len(self._doors)) - 1, dict[int, Survey]()
        grids = len(level.grids if level.vault else level.stage.grids)
        self.terrains = [self._terrain(number) for number in range(grids)] * (1 << len(self.keys))
        self.nodes = self.spots * len(self.terrains)
        self.start = self.node(0, level.start)
        self.exits = self.in_every_state(level.exits)

    def through(self, opened: int) -> Survey:
        """A vault with only these doors open."""
        if opened not in self._through:
            self._through[opened] = survey = Survey(self.level, self.bold)
            survey._opened, survey.sure_links = int(opened), self.sure_links
        return self._through[opened]

    def node(self, state: int, cell: Cell) -> int:
        return state * self.spots + spot_of(self.level.width, *cell)

    def cell(self, node: int) -> Cell:
        return cell_of(self.level.width, node % self.spots)

    def pulled(self, node: int) -> int:
        """Where pulling the lever at this node leads."""
        cell = self.cell(node)
        return self.node(node // self.spots ^ 1 << self.levers.index(cell), cell)

    def in_every_state(self, cells: list[Cell] | tuple[Cell, ...]) -> Numbers:
        return np.array([self.node(state, cell) for state in range(len(self.terrains)) for cell in cells], np.int64)

    def by_cell(self, values: Numbers | Flags) -> NDArray[Any]:
        """Values for nodes, laid out by state, row and column like the level's grids."""
        return values.reshape(len(self.terrains), -1, self.level.width)[:, 1:]

    def node_of(self, world: World) -> int:
        """The perch that holds the player or, in mid-air, the cell that they are passing."""
        stage = self.level.stage
        column = footing(world, stage.grids[state_of(world, stage)])
        state = int(world.levers if self.level.vault else state_of(world, stage) + world.keys * len(stage.grids))
        row = min(max(middle_row(world), -1), self.level.height - 1)
        return self.node(state, (int(world.x // TILE if column == NOWHERE else column), int(row)))

    @cached_property
    def sure_links(self) -> list[Numbers]:
        """Forgiving moves for each state. They are costly, so they are tried only from where a player might be."""
        reached = (self.earliest < NEVER).reshape(-1, self.spots)
        return [self._moves(terrain, wanted) for terrain, wanted in zip(self.terrains, reached, strict=True)]

    @cached_property
    def all_sure_links(self) -> Numbers:
        """Rows of (from, to, cost, style) between nodes."""
        return self._join(self.sure_links)

    @cached_property
    def possible(self) -> Graph:
        return Graph.of_links(self.nodes, self._join([terrain.possible for terrain in self.terrains]))

    @cached_property
    def sure(self) -> Graph:
        return Graph.of_links(self.nodes, self.all_sure_links)

    @cached_property
    def earliest(self) -> Numbers:
        return self.possible.costs_from([self.start])

    @cached_property
    def from_start(self) -> Numbers:
        return self.sure.costs_from([self.start])

    @cached_property
    def soonest(self) -> Numbers:
        """By row and column, `from_start` in whichever state it is least."""
        return np.asarray(self.by_cell(self.from_start).min(axis=0))

    @property
    def dead_ends(self) -> Flags:
        in_flight = np.concatenate([terrain.on_the_wing for terrain in self.terrains])
        return (self.earliest < NEVER) & (self.to_exit >= NEVER) & ~in_flight

    def within(self, state: int) -> Graph:
        """One state's forgiving moves, between its spots."""
        return Graph.of_links(self.spots, self.sure_links[state])

    def ground(self, state: int, cell: Cell) -> Flags:
        """By row and column, the perches that a cell surely leads to without a pull."""
        return self.within(state).reach([self.node(0, cell)]).reshape(-1, self.level.width)[1:]

    def _terrain(self, number: int) -> Terrain:
        level, stage = self.level, self.level.stage
        patrols = stage.patrols[number % len(stage.patrols)]
        flights = patrols[patrols[:, KIND] == tiles.MOTH][:, [ROW, FIRST, LAST]].tolist()
        # A leap through an open door is within a leap from beside it, so the envelope has perches there, as on a moth.
        flights += [[row, column - 1, column + 1] for column, top, end in self._doors for row in range(top + 1, end)]
        drop_in = None if number or tiles.is_foothold(stage.grids[0], *level.start) else level.start
        return terrain_of(stage.grids[number], tuple(level.exits), drop_in, tuple(map(tuple, flights)))

    def _moves(self, terrain: Terrain, wanted: Flags) -> Numbers:
        links = terrain.sure(wanted, self.bold)
        if self._bold_from is not None:
            links = np.concatenate([links, terrain.sure(wanted & self._bold_from, bold=True)])
        if self.level.vault:
            links = np.concatenate([links, shafts(self.level.vault, terrain.grid)])
        return links[links[:, 0].argsort(kind="stable")] if self._bold_from is not None or self.level.vault else links

    def _join(self, links_by_state: list[Numbers]) -> Numbers:
        joined = np.zeros((sum(map(len, links_by_state)) + len(self._switches), 4), np.int64)
        end = 0
        for state, links in enumerate(links_by_state):
            start, end = end, end + len(links)
            joined[start:end, : links.shape[1]] = links
            joined[start:end, :2] += state * self.spots
        joined[end:] = self._switches
        return joined

    @cached_property
    def _switches(self) -> Numbers:
        """The links from one state to another."""
        stage, links = self.level.stage, []
        first_door, first_key = len(stage.patrols), len(stage.grids)
        doors = self.level.cells(tiles.DOOR)
        for state in range(len(self.terrains)):
            changes = [(cell, state ^ 1 << number, PULL) for number, cell in enumerate(self.levers)]
            changes += [(cell, state | first_key << number, 1) for number, cell in enumerate(self.keys)]
            if (state // first_key).bit_count() > (state % first_key // first_door).bit_count():
                changes += [
                    ((beside, row), state | first_door << int(stage.numbers[row, column]), 3)
                    for column, row in doors
                    for beside in (column - 1, column + 1)
                    if tiles.is_foothold(stage.grids[state % first_key], beside, row)
                ]
            links += [
                (self.node(state, cell), self.node(after, cell), cost, PRESS_USE)
                for cell, after, cost in changes
                if after != state
            ]
        sills = [(column, end - 1) for bit, (column, _, end) in enumerate(self._doors) if self._opened >> bit & 1]
        return np.array(links + doorsteps(self.in_every_state(sills).tolist()), np.int64).reshape(-1, 4)


@functools.lru_cache(maxsize=4)
def gentle_survey(level: Level) -> Survey:
    """Repair, the generator and the proof ask about one level in turn, so they share its survey."""
    return Survey(level)
