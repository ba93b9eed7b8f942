"""The links between the perches of one grid, worked out when first asked for and then kept."""

import functools
from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from game.engine import ferries, tiles
from game.engine.level import Cell
from game.engine.stage import bare_stage
from game.engine.tiles import Grid
from game.engine.world import TILE, blank_world
from game.prover.envelope import link_possible, new_flood
from game.prover.forgiving import GENTLE_GAP, link_sure
from game.prover.moves import LONGEST_MOVE, STROLL
from game.prover.perches import Flags, Numbers, spot_of, stretches

FIRM, LOOSE = np.arange(len(tiles.LETTERS), dtype=np.uint8), np.arange(len(tiles.LETTERS), dtype=np.uint8)
"""What each tile is to the forgiving moves, and to the envelope. A moving ledge comes to every cell of its track."""
FIRM[[tiles.BRITTLE, *tiles.TRACKS]] = tiles.ROCK, tiles.LEDGE, tiles.LEDGE
LOOSE[[tiles.BRITTLE, *tiles.TRACKS]] = tiles.LEDGE

Flights = tuple[tuple[int, int, int], ...]
"""Each moth's row, and its first and last columns."""


class Terrain:
    def __init__(self, grid: Grid, exits: tuple[Cell, ...], drop_in: Cell | None, flights: Flights) -> None:
        self.grid, self._flights, things = grid, flights, grid * (grid == tiles.LIFT)
        self.stretch = stretches(grid)
        self._launches = self.stretch > 0
        for column, row in exits:
            things[row, column] = tiles.EXIT
            self._launches[spot_of(grid.shape[1], column, row)] = False
        if drop_in:
            self._launches[spot_of(grid.shape[1], *drop_in)] = True
        self.stage = bare_stage(FIRM.take(grid), things)
        nothing_yet = np.zeros_like(self._launches), np.empty((0, 4), np.int64)
        self._sure = {False: nothing_yet, True: nothing_yet}

    @cached_property
    def on_track(self) -> Flags:
        return np.append(tiles.among(self.grid, *tiles.TRACKS), np.zeros(self.grid.shape[1], np.bool_))

    @cached_property
    def _rides(self) -> Numbers:
        """A lift's way from each row of its shaft to the next, up and down."""
        shaft, width = self.grid == tiles.LIFT, self.grid.shape[1]
        upper = np.flatnonzero((shaft[:-1] & shaft[1:]).ravel() & (self.stretch[: -2 * width] > 0))
        links = np.full((2, len(upper), 4), (0, 0, TILE // ferries.SPEED, STROLL))
        links[0, :, 0] = links[1, :, 1] = upper
        links[0, :, 1] = links[1, :, 0] = upper + width
        return links.reshape(-1, 4)

    @cached_property
    def on_the_wing(self) -> Flags:
        """The spots that are perches only to the envelope, because a moth passes."""
        return np.asarray((self._loose[1] > 0) & (self.stretch == 0) & ~self._launches)

    @cached_property
    def _loose(self) -> tuple[Grid, Numbers]:
        grid = LOOSE.take(self.grid)
        for row, first, last in self._flights:
            wings = grid[row : row + 2, first : last + 1]
            wings[wings == tiles.AIR] = tiles.LEDGE
        grid.flags.writeable = False
        return grid, stretches(grid) if self._flights else self.stretch

    @cached_property
    def possible(self) -> Numbers:
        """Rows of (from, to) in the envelope."""
        (grid, stretch), things = self._loose, self.stage.things
        sources = np.flatnonzero(self._launches | self.on_the_wing)
        return _collect(
            len(sources), 2, lambda out: link_possible(sources, grid, things, stretch, new_flood(grid), out)
        )

    def sure(self, wanted: Flags | bool = True, bold: bool = False) -> Numbers:
        """Rows of (from, to, ticks, style) of forgiving moves from the wanted spots, in order of `from`."""
        known, links = self._sure[bold]
        if (new := self._launches & wanted & ~known).any():
            links = np.concatenate([links, self._rides[new[self._rides[:, 0]]], *self._find_sure(new, bold)])
            links = links[links[:, 0].argsort(kind="stable")]
            self._sure[bold] = known | new, links
        return links[(self._launches & wanted)[links[:, 0]]]

    def _find_sure(self, new: Flags, bold: bool) -> Iterator[Numbers]:
        grid, settled = self.stage.grids[0], np.zeros_like(new)
        # A move from floor to floor never takes hold of a vine, and one that brushes an exit only wins early. So all
        # grids with the same rock share those moves, whatever vines and exits are added to them.
        if (landmarks := (grid == tiles.VINE) | (self.stage.things == tiles.EXIT)).any():
            bare = terrain_of(np.where(grid == tiles.VINE, tiles.AIR, self.grid))
            settled = bare.stretch > 0
            yield bare.sure(new, bold)
            near = np.abs(np.arange(grid.shape[1])[:, np.newaxis] - np.flatnonzero(landmarks.any(axis=0))).min(axis=1)
            new = new & (~settled | bold | np.tile(near <= GENTLE_GAP + 1, len(grid) + 1))
        sources = np.flatnonzero(new)
        sources = sources[self.stretch[sources].argsort(kind="stable")]

        def link(out: Numbers) -> int:
            notes, played = np.full((2, len(self.stretch) + 1), -1), np.empty(LONGEST_MOVE, np.uint8)
            scratch = new_flood(grid), notes[0], notes[1], blank_world(), played
            return link_sure(sources, self.stage, self.stretch, bold, settled, *scratch, out)

        links = _collect(len(sources), 4, link)
        # Two moving ledges may never meet, so a leap from one track to another is not sure.
        (rows, columns), both_move = np.divmod(links[:, :2].T, grid.shape[1]), self.on_track[links[:, :2]].all(axis=1)
        yield links[~both_move | ((abs(rows[0] - rows[1]) <= 1) & (abs(columns[0] - columns[1]) <= 1))]


def terrain_of(grid: Grid, exits: tuple[Cell, ...] = (), drop_in: Cell | None = None, flights: Flights = ()) -> Terrain:
    """Lever states often share a grid, and mending changes only some, so recent terrains are reused."""
    return _recent(grid.tobytes(), grid.shape[1], exits, drop_in, flights)


@functools.lru_cache(maxsize=192)
def _recent(cells: bytes, width: int, exits: tuple[Cell, ...], drop_in: Cell | None, flights: Flights) -> Terrain:
    return Terrain(np.frombuffer(cells, np.uint8).reshape(-1, width), exits, drop_in, flights)


def _collect(sources: int, fields: int, link: Callable[[Numbers], int]) -> Numbers:
    links = np.empty((48 * sources, fields), np.int64)
    if (count := link(links)) > len(links):
        link(links := np.empty((count, fields), np.int64))
    return links[:count].copy()
