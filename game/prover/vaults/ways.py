"""Every way through a vault. A node is a holding and a ground."""

import functools
from functools import cached_property

import numpy as np

from game.base.errors import BadInput
from game.engine.level import Cell, Level
from game.engine.stage import RESTING_PLACES
from game.engine.world import World
from game.prover.paths import NEVER, Graph
from game.prover.perches import Flags, Numbers
from game.prover.survey import PULL, Routes, gentle_survey
from game.prover.vaults.deeds import Deed, Deeds
from game.prover.vaults.grounds import Grounds

BOTHER = 4
"""What a deed costs, where passing from one ground to another costs 1."""
NO_DEED = -1
MAX_LINKS = 4_000_000


class Ways(Routes):
    def __init__(self, level: Level) -> None:
        """Raises BadInput if there are too many to prove."""
        assert level.vault
        self.level, self.vault, self.survey = level, level.vault, gentle_survey(level)
        self.grounds = Grounds(self.survey)
        self._deeds = Deeds(level, self.grounds)
        self.deeds = self._deeds.sure
        self.start = int(self.grounds.of_node[self.survey.start])
        self._possible = self._moves(self.grounds.possible)
        self._holdings = self._find_holdings()
        self.nodes = len(self._holdings) * self.grounds.count
        self.exits = self.nodes_at(level.exits)

    def node_of(self, world: World) -> int:
        found = np.flatnonzero(self._holdings == world.doors | world.keys << len(self._deeds.doors))
        ground = self.grounds.of_node[self.survey.node_of(world)]
        return int(found[0] * self.grounds.count + ground) if len(found) else self.grounds.nowhere

    def nodes_at(self, cells: list[Cell]) -> Numbers:
        grounds = self.grounds.of_node[self.survey.in_every_state(cells)]
        return np.ravel(
            np.arange(0, self.nodes, self.grounds.count)[:, np.newaxis] + grounds[grounds != self.grounds.nowhere]
        )

    @cached_property
    def sure_links(self) -> Numbers:
        """Rows of (from, to, cost, the number of the deed or NO_DEED)."""
        return np.concatenate([self._in_every_holding(self._moves(self.grounds.sure)), self._doing(self.deeds)])

    @cached_property
    def sure(self) -> Graph:
        return Graph.of_links(self.nodes, self.sure_links)

    @cached_property
    def earliest(self) -> Numbers:
        return self._earliest(self._deeds.possible)

    @property
    def needs_a_key(self) -> bool:
        """Whether no player, however skilled, wins without unlocking a door."""
        return bool(
            (self._earliest([deed for deed in self._deeds.possible if deed.kind != "locked"]) == NEVER)[
                self.exits
            ].all()
        )

    @property
    def dead_ends(self) -> Flags:
        """For each node of the survey, whether a player might be there, holding anything, with no sure way to win."""
        stranded = ((self.earliest < NEVER) & (self.to_exit == NEVER)).reshape(-1, self.grounds.count).any(axis=0)
        in_flight = np.concatenate([terrain.on_the_wing for terrain in self.survey.terrains])
        return np.asarray(stranded[self.grounds.of_node] & ~in_flight)

    def _earliest(self, deeds: list[Deed]) -> Numbers:
        """A rewind carries whatever a deed has gained back to any lamp or lever that may have been passed before."""
        grounds, doing = self.grounds, self._doing(deeds)
        links = np.concatenate([self._in_every_holding(self._possible), doing])
        marks = np.unique(grounds.of_node[self.survey.in_every_state(self.level.cells(*RESTING_PLACES))])
        holdings, where = np.divmod(doing[:, :2], grounds.count)
        deed, mark = np.nonzero(grounds.levers[where[:, :1]] == grounds.levers[marks])
        before, after = (holdings[deed] * grounds.count + marks[mark, np.newaxis]).T
        doer, rewinds = doing[deed, 0], np.empty((0, 4), np.int64)
        while True:
            earliest = Graph.of_links(self.nodes, np.concatenate([links, rewinds])).costs_from([self.start])
            # Both the mark and the deed must have been come to, so the later of them sets the cost.
            later = np.where(earliest[before] > earliest[doer], before, doer)
            if not (sooner := earliest[later] + BOTHER < earliest[after]).any():
                return earliest
            rewinds = np.concatenate([rewinds, np.column_stack([later, after, doing[deed, 2:]])[sooner]])

    def _find_holdings(self) -> Numbers:
        """Those that a player might come by, in order. Locks are met in turn, so they are a small share of all."""
        found, deeds = [0], self._deeds
        for holding in found:
            moves = self._possible[self._possible[:, 3] & ~holding == 0]
            reached = Graph.of_links(self.grounds.count, moves).reach([self.start])
            handy = {(deed.kind, deed.gains): deed for deed in deeds.possible if reached[deed.ground]}.values()
            found += {holding | deed.gains for deed in handy if deeds.can_do(deed, np.array(holding))} - {*found}
            if len(found) * len(self._possible) > MAX_LINKS:
                raise BadInput(f"the vault's ledges, keys and doors make over {MAX_LINKS:,} ways, too many to prove")
        return np.sort(found)

    def _moves(self, between: Numbers) -> Numbers:
        """Rows of (from, to, cost, the doors that must be open), for grounds: these links, the pulls and the doors."""
        survey, grounds = self.survey, self.grounds
        moves: list[tuple[int, ...]] = [(tail, head, 1, 0) for tail, head in between.tolist()]
        moves += [(*grounds.of_node[[at, survey.pulled(at)]], PULL, 0) for at in survey.in_every_state(survey.levers)]
        for number, (column, _, end) in enumerate(self._deeds.doors):
            for beside in (column - 1, column + 1):
                for sill, side in zip(grounds.at((column, end - 1)), grounds.at((beside, end - 1)), strict=True):
                    moves += [(sill, side, 1, 1 << number), (side, sill, 1, 1 << number)]
        table = np.array(moves, np.int64).reshape(-1, 4)
        return np.asarray(table[(table[:, :2] != grounds.nowhere).all(axis=1)])

    def _in_every_holding(self, moves: Numbers) -> Numbers:
        holding, move = np.nonzero(moves[:, 3] & ~self._holdings[:, np.newaxis] == 0)
        links = moves[move]
        links[:, :2] += holding[:, np.newaxis] * self.grounds.count
        links[:, 3] = NO_DEED
        return links

    def _doing(self, deeds: list[Deed]) -> Numbers:
        holdings, links = self._holdings, [np.empty((0, 4), np.int64)]
        for number, deed in enumerate(deeds):
            gained = holdings | deed.gains
            after = np.searchsorted(holdings, gained).clip(max=len(holdings) - 1)
            before = np.flatnonzero(self._deeds.can_do(deed, holdings) & (holdings[after] == gained))
            links.append(rows := np.full((len(before), 4), (0, 0, BOTHER, number)))
            rows[:, :2] = np.column_stack([before, after[before]]) * self.grounds.count + deed.ground
        return np.concatenate(links)


@functools.lru_cache(maxsize=4)
def ways_of(level: Level) -> Ways:
    return Ways(level)
