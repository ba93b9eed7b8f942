"""What the game tells a player in a tomb: par, the next useful lever, and what a pull would change."""

from dataclasses import dataclass

import numpy as np

from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.tick import step
from game.engine.world import World, blank_world, tile_of
from game.prover.forgiving import SLOP, set_out
from game.prover.moves import LONGEST_MOVE, perform
from game.prover.paths import NEVER, Graph
from game.prover.perches import Flags
from game.prover.survey import PULL, Survey


@dataclass(frozen=True, eq=False)
class Shift:
    """A change of lever state as seen from one place. Each field is by row and column."""

    kept: Flags
    gained: Flags
    lost: Flags
    crumbles: Flags
    grows: Flags
    responsible: Flags
    """The changes that the gains and losses hang on."""


class Guide:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._survey = survey = Survey(level)
        if not survey.has_route:
            self._survey = survey = Survey(level, bold=True)
        self.par = survey.par if survey.has_route else None

    def next_stop(self, world: World) -> Cell | None:
        """The lever to pull next on the best way out or, with none left to pull, the exit. None if it cannot tell."""
        survey = self._survey
        node = survey.node_of(world)
        if survey.to_exit[node] == NEVER:
            return None
        ahead, left = (
            survey.within(node // survey.spots).costs_from([node % survey.spots]),
            survey.to_exit[node] // PULL,
        )
        stops = survey.levers if left else self.level.exits

        def cost(stop: Cell) -> int:
            after = survey.to_exit[survey.pulled(survey.node(node // survey.spots, stop))] if left else 0
            return int(ahead[survey.node(0, stop)] + after)

        return min(stops, key=cost)

    def shift(self, state: int, here: Cell, to_state: int, there: Cell) -> Shift:
        """From standing `here` in one state to standing `there` in another. Ground is all that bold moves reach."""
        before, after = self.level.grids[state], self.level.grids[to_state]
        had, has = self._ground(state, here), self._ground(to_state, there)
        # Ground that merely moves a tile, as a floor wears down, is neither gained nor lost, unless it holds
        # something that was buried.
        prized = np.isin(self.level.things, (tiles.EXIT, tiles.SEED))
        gained, lost = has & ~had & (prized | ~_widen(had)), had & ~has & (prized | ~_widen(has))
        changed = before != after
        flights = self._flights(to_state, has & ~gained, gained) | self._flights(state, had & ~lost, lost)
        responsible = flights & changed
        vines = changed & ((before == tiles.VINE) | (after == tiles.VINE))
        while (rest_of_vine := _widen(responsible & vines) & vines & ~responsible).any():
            responsible |= rest_of_vine
        responsible = _widen(responsible) & changed
        crumbles = changed & ((before == tiles.ROCK) | (after == tiles.AIR))
        return Shift(has & ~gained, gained, lost, crumbles, changed & ~crumbles, responsible)

    def _ground(self, state: int, cell: Cell) -> Flags:
        survey = self._survey
        graph = Graph.of_links(survey.spots, survey.terrains[state].sure(bold=True))
        return graph.reach([survey.node(0, cell)]).reshape(-1, self.level.width)[1:]

    def _flights(self, state: int, inside: Flags, outside: Flags) -> Flags:
        """The cells passed through or stood on by the moves that lead from inside to outside."""
        survey, terrain = self._survey, self._survey.terrains[state]
        links = terrain.sure(bold=True)
        starts, ends = (np.pad(cells, ((1, 0), (0, 0))).ravel() for cells in (inside, outside))
        passed, played = np.zeros_like(inside), np.empty(LONGEST_MOVE, np.uint8)
        crossings = links[starts[links[:, 0]] & ends[links[:, 1]]]
        _, quickest = np.unique(terrain.stretch[crossings[np.argsort(crossings[:, 2]), 1]], return_index=True)
        for source, target, _, style in crossings[np.argsort(crossings[:, 2])][quickest].tolist():
            body = blank_world()
            set_out(body, terrain.stage, *survey.cell(source), -SLOP)
            ticks = perform(body, terrain.stage, *survey.cell(target), style, 0, played)
            set_out(body, terrain.stage, *survey.cell(source), -SLOP)
            for buttons in played[:ticks].tolist():
                step(body, terrain.stage, buttons)
                row = max(tile_of(body.y - 1), 0)
                passed[row : row + 1 + body.grounded, tile_of(body.x)] = True
            for column, row in (survey.cell(source), survey.cell(target)):
                passed[max(row, 0) : row + 2, column] = True
        return passed


def _widen(cells: Flags) -> Flags:
    padded = np.pad(cells, 1)
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
