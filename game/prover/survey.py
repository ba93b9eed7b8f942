"""A level's two graphs. A node is a lever state and a spot; pulling a lever links one state to another."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.base.lazy import lazy
from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.movement import NOWHERE, footing, middle_row
from game.engine.world import TILE, World
from game.prover.paths import NEVER, Graph
from game.prover.perches import Flags, Numbers, cell_of, spot_of
from game.prover.terrain import terrain_of

PULL = 1 << 24
"""What a pull costs, in ticks: more than any walk, so that the cheapest route has the fewest pulls."""


class Survey:
    def __init__(self, level: Level, bold: bool = False) -> None:
        self.level, self.bold = level, bold
        self.spots = (level.height + 1) * level.width
        self.levers = level.lever_cells
        exits = tuple(level.exits)
        drop_in = None if tiles.is_foothold(level.grids[0], *level.start) else level.start
        self.terrains = [terrain_of(grid, exits, None if state else drop_in) for state, grid in enumerate(level.grids)]
        self.start = self.node(0, level.start)
        self.exits = self.in_every_state(exits)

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
        column = footing(world, self.level.grids[world.levers])
        row = min(max(middle_row(world), -1), self.level.height - 1)
        return self.node(int(world.levers), (int(world.x // TILE if column == NOWHERE else column), int(row)))

    @lazy
    def sure_links(self) -> list[Numbers]:
        """Forgiving moves for each state. They are costly, so they are tried only from where a player might be."""
        reached = (self.earliest < NEVER).reshape(-1, self.spots)
        return [terrain.sure(wanted, self.bold) for terrain, wanted in zip(self.terrains, reached, strict=True)]

    @lazy
    def possible(self) -> Graph:
        return self._join([terrain.possible() for terrain in self.terrains])

    @lazy
    def sure(self) -> Graph:
        return self._join(self.sure_links)

    @lazy
    def earliest(self) -> Numbers:
        """No player gets to a node with fewer pulls than its value here, divided by PULL."""
        return self.possible.costs_from([self.start])

    @lazy
    def from_start(self) -> Numbers:
        return self.sure.costs_from([self.start])

    @lazy
    def to_exit(self) -> Numbers:
        return self.sure.reversed().costs_from(self.exits)

    @property
    def pulls_needed(self) -> int | None:
        cost = int(self.earliest[self.exits].min())
        return cost // PULL if cost < NEVER else None

    @property
    def par(self) -> int:
        """The pulls of the best forgiving route, where there is one."""
        return int(self.to_exit[self.start] // PULL)

    @property
    def dead_ends(self) -> Flags:
        return (self.earliest < NEVER) & (self.to_exit >= NEVER)

    def within(self, state: int) -> Graph:
        """One state's forgiving moves, between its spots."""
        return Graph.of_links(self.spots, self.sure_links[state])

    def ground(self, state: int, cell: Cell) -> Flags:
        """By row and column, the perches that a cell surely leads to without a pull."""
        return self.within(state).reach([self.node(0, cell)]).reshape(-1, self.level.width)[1:]

    def _join(self, links_by_state: list[Numbers]) -> Graph:
        links = np.concatenate(links_by_state)
        offsets = np.repeat(np.arange(len(links_by_state)) * self.spots, [len(part) for part in links_by_state])
        ticks = links[:, 2] if links.shape[1] > 2 else np.zeros_like(offsets)
        handles = self.in_every_state(self.levers)
        bits = np.tile(1 << np.arange(len(self.levers)), len(links_by_state))
        pulled = (handles // self.spots ^ bits) * self.spots + handles % self.spots
        return Graph(
            self.spots * len(links_by_state),
            np.concatenate([links[:, 0] + offsets, handles]),
            np.concatenate([links[:, 1] + offsets, pulled]),
            np.concatenate([ticks, np.full(len(handles), PULL)]),
        )
