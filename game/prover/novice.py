"""A simulated newcomer: what it wants next. It sees where it can go now, and never what a lever will do."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from game.base.lazy import lazy
from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.movement import NOWHERE
from game.engine.tick import lever_at_hand
from game.engine.world import REWIND, TICKS_PER_SECOND, TILE, USE, Buttons, World, is_over, is_taken
from game.prover.errands import Errand
from game.prover.footwork import Footwork, Skill
from game.prover.forgiving import GENTLE_RISE
from game.prover.guide import Guide
from game.prover.moves import BOUND, HOP, LEAP
from game.prover.paths import NEVER, Graph
from game.prover.perches import Numbers
from game.prover.proof import SIDE_PATH
from game.prover.survey import PULL, Survey, gentle_survey

__all__ = ["NOVICE", "Skill", "fumble"]

NOVICE = Skill()
STUCK = 30 * TICKS_PER_SECOND
"""Getting no nearer for this long ends an errand."""
SETBACK = 40
"""Being this many ticks farther from the goal than before a move is a fall."""
FIRST_LOOK, TOMB_LOOK, BEFORE_PULL, AFTER_PULL = 2, 8, 3, 4
"""Pauses, in hesitations."""


def fumble(
    level: Level,
    world: World,
    rng: np.random.Generator,
    skill: Skill = NOVICE,
    on_hint: Callable[[], object] = lambda: None,
) -> Buttons:
    """Play on in `world` until it is won, lost or given up, and return the buttons. `on_hint` hears of each hint."""
    return _Novice(level, world, rng, skill, on_hint).play()


class _Novice:
    def __init__(
        self, level: Level, world: World, rng: np.random.Generator, skill: Skill, on_hint: Callable[[], object]
    ) -> None:
        self._level, self._world, self._rng, self._skill, self._on_hint = level, world, rng, skill, on_hint
        self._survey = gentle_survey(level)
        self._feet = Footwork(self._survey, world, rng, skill)
        self._lost_since, self._enough = int(world.tick), int(world.tick) + skill.patience
        self._pollen = _within_a_hop(self._survey, level.cells(tiles.POLLEN, tiles.POD))
        self._left_alone: set[tuple[int, Cell]] = set()
        self._states, self._pulls = {int(world.levers)}, Counter[tuple[int, Cell]]()
        self._hinted = False

    def play(self) -> Buttons:
        self._feet.pause(TOMB_LOOK if self._level.levers else FIRST_LOOK)
        while not self._done:
            began = self._world.tick
            self._decide()
            if self._world.tick == began:
                self._feet.press(*[0] * TICKS_PER_SECOND)
        return np.concatenate(self._feet.played)

    @property
    def _done(self) -> bool:
        return is_over(self._world) or self._world.tick >= self._enough

    def _decide(self) -> None:
        survey, level, world = self._survey, self._level, self._world
        if not self._feet.settled:
            self._feet.press(*[0] * 10)
            return
        links = self._links(survey)
        ahead = Graph.of_links(survey.nodes, links).costs_from([survey.node_of(world)])
        way_out = Errand(survey, links, survey.exits)
        can_leave = way_out.to_go[survey.node_of(world)] < NEVER
        for seed in sorted(level.seeds, key=lambda seed: ahead[survey.in_every_state([seed])].min()):
            if is_taken(world, level, seed) or (world.levers, seed) in self._left_alone:
                continue
            goals = survey.in_every_state([seed])
            goals = goals[way_out.to_go[goals] < NEVER] if can_leave else goals
            if (ahead[goals] < NEVER).any():
                return self._fetch(seed, links, goals)
            if not level.levers and world.hearts > 1 and self._skill.seed_tries:
                return self._fetch(seed, self._links(self._side_paths), goals)
        if can_leave:
            arrived = self._travel(links, way_out, lambda: False)
        elif lever := self._next_lever(ahead):
            arrived = self._pull(lever, links)
        else:
            arrived = False
        if not (arrived or self._done):
            self._feet.pause(BEFORE_PULL)
            self._feet.press(0, REWIND, 0)

    def _links(self, survey: Survey) -> Numbers:
        """The moves to be seen while the levers stay as they are."""
        if not self._level.levers:
            return survey.all_sure_links
        links = survey.all_sure_links
        return links[
            (links[:, 0] // survey.spots % len(self._level.grids) == self._world.levers) & (links[:, 2] < PULL)
        ]

    @lazy
    def _side_paths(self) -> Survey:
        near = np.zeros((self._level.height + 1, self._level.width), np.bool_)
        for column, row in self._level.seeds:
            near[max(row - 1, 0) : row + SIDE_PATH, max(column - SIDE_PATH, 0) : column + SIDE_PATH + 1] = True
        return Survey(self._level, bold_from=near.ravel())

    @lazy
    def _guide(self) -> Guide:
        return Guide(self._level)

    def _fetch(self, seed: Cell, links: Numbers, goals: Numbers) -> None:
        world, level, errand = self._world, self._level, Errand(self._survey, links, goals)
        self._left_alone.add((int(world.levers), seed))
        self._travel(links, errand, lambda: is_taken(world, level, seed), seed)
        if is_taken(world, level, seed):
            self._lost_since = int(world.tick)
            self._feet.pause(1)

    def _next_lever(self, ahead: Numbers) -> Cell | None:
        """The hinted lever, or else one that leads somewhere new, the nearer the likelier."""
        world, state = self._world, int(self._world.levers)
        walks = {lever: int(ahead[self._survey.in_every_state([lever])].min()) for lever in self._level.lever_cells}
        if self._hinted or world.tick - self._lost_since > self._skill.hint_after:
            if (stop := self._guide.next_stop(world)) in walks:
                self._hinted = True
                self._on_hint()
                self._feet.pause(BEFORE_PULL)
                return stop
        choices = [
            (self._pulls[state, lever], state ^ 1 << number in self._states, walk * self._rng.lognormal(0, 0.7), lever)
            for number, (lever, walk) in enumerate(walks.items())
            if walk < NEVER
        ]
        return min(choices)[-1] if choices else None

    def _pull(self, lever: Cell, links: Numbers) -> bool:
        world, stage = self._world, self._level.stage

        def at_hand() -> bool:
            return world.y == (lever[1] + 1) * TILE and lever_at_hand(world, stage) == lever[0] != NOWHERE

        self._pulls[int(world.levers), lever] += 1
        errand = Errand(self._survey, links, self._survey.in_every_state([lever]))
        while self._travel(links, errand, at_hand):
            self._feet.pause(BEFORE_PULL)
            if at_hand():
                self._feet.press(0, USE)
                self._states.add(int(world.levers))
                self._feet.pause(AFTER_PULL)
                return True
        return False

    def _travel(self, links: Numbers, errand: Errand, arrived: Callable[[], bool], seed: Cell | None = None) -> bool:
        """Run an errand, by way of any pollen that lies near the route."""
        survey, world, level = self._survey, self._world, self._level
        graph = Graph.of_links(survey.nodes, self._links(survey))
        while not (self._done or arrived()) and self._feet.settled:
            here = survey.node_of(world)
            lying = self._pollen.get(int(world.levers), {})
            nodes = np.fromiter(lying, np.int64, len(lying)) + here - here % survey.spots
            ahead = graph.costs_from([here])[nodes]
            handy = (ahead + errand.to_go[nodes] - errand.to_go[here] < self._skill.pollen_detour) & (ahead < NEVER)
            if not handy.any():
                break
            node = int(nodes[handy][ahead[handy].argmin()])
            cell = lying.pop(node % survey.spots)

            def taken(cell: Cell = cell) -> bool:
                return is_taken(world, level, cell)

            self._go(
                Errand(survey, self._links(survey), [node]), lambda node=node: taken() or arrived() or self._at(node), 2
            )
            if not taken() and self._at(node) and not self._done:
                self._feet.hop(node, (HOP, HOP, BOUND, LEAP, LEAP)[survey.cell(node)[1] - cell[1]])
                self._go(errand, lambda: True)
        return self._go(errand, arrived, self._skill.seed_tries if seed else NEVER, seed)

    def _at(self, node: int) -> bool:
        return self._survey.node_of(self._world) == node

    def _go(self, errand: Errand, arrived: Callable[[], bool], tries: int = NEVER, seed: Cell | None = None) -> bool:
        world, feet = self._world, self._feet
        last, best, since = NEVER, NEVER, int(world.tick)
        while not self._done:
            node = self._survey.node_of(world)
            if feet.settled:
                left = int(errand.to_go[node])
                if arrived():
                    return True
                if left > last + SETBACK:
                    tries, best = tries - 1, left
                elif left < best:
                    best, since = left, int(world.tick)
                last = left
                if left == NEVER or tries <= 0 or world.tick - since > STUCK:
                    return False
            feet.advance(errand, node, int(world.tick) - since)
        return False


def _within_a_hop(survey: Survey, cells: list[Cell]) -> dict[int, dict[int, Cell]]:
    """By lever state, the spots from which one of these things can be touched by jumping straight up."""
    found: dict[int, dict[int, Cell]] = {}
    for state in range(len(survey.level.grids)):
        stretch, found[state] = survey.terrains[state].stretch.data, {}
        for column, row in cells:
            for down in range(min(GENTLE_RISE + 1, survey.level.height - row)):
                if stretch[spot := survey.node(0, (column, row + down))]:
                    found[state][spot] = column, row
                    break
    return found
