"""What the game tells a player in a vault: the way to the next deed, and what a pull in its tomb would change."""

import functools
import itertools
from dataclasses import astuple
from functools import cached_property

import numpy as np

from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.vault import Box
from game.engine.world import World
from game.prover.guide import Guide, Shift
from game.prover.paths import NEVER
from game.prover.survey import PULL
from game.prover.vaults.expedition import next_deed
from game.prover.vaults.quarry import quarry_of
from game.prover.vaults.ways import Ways, ways_of


@functools.lru_cache(maxsize=4)
def tomb_of(level: Level) -> Box:
    """The cave that holds a vault's levers, with its walls. If they are in no one chamber, the whole vault."""
    assert level.vault
    holders = [each for each in level.vault.chambers if any(map(each.holds, level.lever_cells))]
    if len(holders) != 1:
        return Box((0, 0), (level.width, level.height))
    hollow = np.argwhere((level.grids[:, *holders[0].cells] != tiles.ROCK).any(axis=0))[:, ::-1]
    first, end = np.maximum(hollow.min(axis=0) - 1, 0), np.minimum(hollow.max(axis=0) + 2, holders[0].size)
    (left, top), (wide, tall) = (first + holders[0].at).tolist(), (end - first).tolist()
    return Box((left, top), (wide, tall))


def _between(start: Cell, end: Cell) -> list[Cell]:
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    return [(x, y) for x, y in np.linspace(start, end, steps, endpoint=False).round().astype(int).tolist()]


class VaultGuide:
    par = None

    def __init__(self, level: Level) -> None:
        self.level, self._box = level, tomb_of(level)

    def trail(self, world: World) -> list[Cell]:
        """The cells on the way to the next lever, key, door, quarry or exit. Empty if it cannot tell."""
        ways = self._ways
        if ways.to_exit[node := ways.node_of(world)] == NEVER:
            return []
        survey = ways.survey.through(world.doors)
        here, links = survey.node_of(world), survey.all_sure_links
        to_go = survey.sure.reversed().costs_from(self._goals(world, node))
        if to_go[here] == NEVER:
            return []
        cheapest = links[(to_go[links[:, 1]] + links[:, 2] == to_go[links[:, 0]]) & (links[:, 2] < PULL)]
        onward, nodes = dict(cheapest[:, :2].tolist()), [here]
        while to_go[nodes[-1]] and nodes[-1] in onward:
            nodes.append(onward[nodes[-1]])
        perches = [survey.cell(each) for each in nodes]
        return [*(cell for pair in itertools.pairwise(perches) for cell in _between(*pair)), perches[-1]]

    def shift(self, state: int, here: Cell, to_state: int, there: Cell) -> Shift:
        """As a tomb's guide has it, and from the tomb alone."""
        (left, top), cells = self._box.at, self._box.cells
        within = self._tomb.shift(state, (here[0] - left, here[1] - top), to_state, (there[0] - left, there[1] - top))
        fields = np.zeros((len(astuple(within)), *self.level.things.shape), np.bool_)
        fields[:, *cells] = astuple(within)
        return Shift(*fields)

    def _goals(self, world: World, node: int) -> list[int]:
        """A key or a seal that waits on a chamber's goal is got by way of what is left of its quarry."""
        ways, survey = self._ways, self._ways.survey
        if not (deed := next_deed(ways, node, ways.to_exit)):
            return [*survey.exits]
        chamber = ways.vault.chamber_at(deed.cell) if deed.kind in ("key", "sealed") else None
        quarry = [] if chamber is None else quarry_of(self.level, chamber)
        cells = [each.post for each in quarry if not each.is_got(world)] or [deed.cell]
        return [survey.node(int(ways.grounds.levers[deed.ground]), cell) for cell in cells]

    @cached_property
    def _ways(self) -> Ways:
        return ways_of(self.level)

    @cached_property
    def _tomb(self) -> Guide:
        """It is entered at a lever, and its key stands for the way out."""
        level, cells = self.level, self._box.cells
        grids, things = level.grids[:, *cells].copy(), level.things[cells].copy()
        things[things == tiles.KEY] = tiles.EXIT
        things[things == tiles.DOOR] = tiles.NOTHING
        bare = np.argwhere(tiles.footholds(grids[0]) & (things == tiles.NOTHING))
        for marker, cell in zip((tiles.START, tiles.EXIT), bare, strict=False):
            if marker not in things:
                things[tuple(cell)] = marker
        return Guide(Level(grids, things, level.levers))
