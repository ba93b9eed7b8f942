"""The links between the perches of one grid, worked out when first asked for and then kept."""

import functools
from collections.abc import Callable, Iterator

import numpy as np

from game.engine import tiles
from game.engine.level import Cell, Level, Stage
from game.engine.tiles import Grid
from game.engine.world import blank_world
from game.prover.envelope import link_possible, new_flood
from game.prover.forgiving import GENTLE_GAP, link_sure
from game.prover.moves import LONGEST_MOVE
from game.prover.perches import Flags, Numbers, spot_of, stretches


class Terrain:
    def __init__(self, grid: Grid, exits: tuple[Cell, ...], drop_in: Cell | None) -> None:
        things = np.zeros_like(grid)
        self.stretch = stretches(grid)
        self._launches = self.stretch > 0
        for column, row in exits:
            things[row, column] = tiles.EXIT
            self._launches[spot_of(grid.shape[1], column, row)] = False
        if drop_in:
            self._launches[spot_of(grid.shape[1], *drop_in)] = True
        self.stage: Stage = Level(grid[np.newaxis], things).stage
        self._possible: Numbers | None = None
        nothing_yet = np.zeros_like(self._launches), np.empty((0, 4), np.int64)
        self._sure = {False: nothing_yet, True: nothing_yet}

    def possible(self) -> Numbers:
        """Rows of (from, to) in the envelope."""
        if self._possible is None:
            grid, things, sources = self.stage.grids[0], self.stage.things, np.flatnonzero(self._launches)
            self._possible = _collect(
                len(sources), 2, lambda out: link_possible(sources, grid, things, self.stretch, new_flood(grid), out)
            )
        return self._possible

    def sure(self, wanted: Flags | bool = True, bold: bool = False) -> Numbers:
        """Rows of (from, to, ticks, style) of forgiving moves from the wanted spots, in order of `from`."""
        known, links = self._sure[bold]
        if (new := self._launches & wanted & ~known).any():
            links = np.concatenate([links, *self._find_sure(new, bold)])
            links = links[links[:, 0].argsort(kind="stable")]
            self._sure[bold] = known | new, links
        return links[(self._launches & wanted)[links[:, 0]]]

    def _find_sure(self, new: Flags, bold: bool) -> Iterator[Numbers]:
        grid, settled = self.stage.grids[0], np.zeros_like(new)
        # A move from floor to floor never takes hold of a vine, and one that brushes an exit only wins early. So all
        # grids with the same rock share those moves, whatever vines and exits are added to them.
        if (landmarks := (grid == tiles.VINE) | (self.stage.things == tiles.EXIT)).any():
            bare = terrain_of(np.where(grid == tiles.VINE, tiles.AIR, grid))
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

        yield _collect(len(sources), 4, link)


def terrain_of(grid: Grid, exits: tuple[Cell, ...] = (), drop_in: Cell | None = None) -> Terrain:
    """Lever states often share a grid, and mending changes only some, so recent terrains are reused."""
    return _recent(grid.tobytes(), grid.shape[1], exits, drop_in)


@functools.lru_cache(maxsize=192)
def _recent(cells: bytes, width: int, exits: tuple[Cell, ...], drop_in: Cell | None) -> Terrain:
    return Terrain(np.frombuffer(cells, np.uint8).reshape(-1, width), exits, drop_in)


def _collect(sources: int, fields: int, link: Callable[[Numbers], int]) -> Numbers:
    links = np.empty((48 * sources, fields), np.int64)
    if (count := link(links)) > len(links):
        link(links := np.empty((count, fields), np.int64))
    return links[:count].copy()
