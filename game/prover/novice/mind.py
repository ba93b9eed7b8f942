"""A simulated newcomer, and what it wants next. It sees where it can go now, and never what a lever will do."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from game.engine.level import Cell, Level
from game.engine.tick import lever_at_hand
from game.engine.world import REWIND, TILE, USE, Buttons, World, is_taken
from game.prover.guide import Guide
from game.prover.novice.errands import Errand, warily
from game.prover.novice.exploring import Explorer
from game.prover.novice.footwork import Footwork
from game.prover.novice.skill import NOVICE, Skill
from game.prover.novice.whims import Cravings, Guesses
from game.prover.paths import NEVER
from game.prover.perches import Numbers
from game.prover.proof import side_path_survey
from game.prover.survey import gentle_survey

FIRST_LOOK, TOMB_LOOK, TRACING, BEFORE_PULL, AFTER_PULL = 2, 6, 3, 3, 3
"""Pauses, in hesitations. In a tomb, each route is traced by eye before it is walked."""


def fumble(
    level: Level,
    world: World,
    rng: np.random.Generator,
    skill: Skill = NOVICE,
    on_hint: Callable[[], object] = lambda: None,
) -> Buttons:
    """Play on in `world` until it is won, lost or given up, and return the buttons. `on_hint` hears of each hint."""
    if level.vault:
        return Explorer(level, world, rng, skill).play()
    return _Novice(level, world, rng, skill, on_hint).play()


class _Novice:
    def __init__(
        self, level: Level, world: World, rng: np.random.Generator, skill: Skill, on_hint: Callable[[], object]
    ) -> None:
        self._level, self._world, self._skill, self._on_hint = level, world, skill, on_hint
        self._survey = survey = gentle_survey(level)
        self._all_links = warily(survey)
        self._feet = Footwork(survey, world, rng, skill)
        self._guesses, self._cravings = Guesses(rng), Cravings(survey, self._feet.lively, skill.pollen_detour, rng)
        self._tried_for: set[tuple[int, Cell]] = set()
        self._lost_since, self._hinted = int(world.tick), False

    def play(self) -> Buttons:
        self._feet.pause(TOMB_LOOK if self._level.levers else FIRST_LOOK)
        while not self._feet.done:
            if not self._make_headway():
                self._feet.pause(BEFORE_PULL)
                self._feet.press(0, REWIND, 0)
        return np.concatenate(self._feet.played)

    def _make_headway(self) -> bool:
        """Go for a seed, or else the way out, or else a lever. False if it is stuck."""
        survey, level, world, links = self._survey, self._level, self._world, self._links()
        way_out = Errand(survey, links, survey.exits)
        if not self._feet.settled:
            return self._feet.follow(way_out, lambda: True)
        here = survey.node_of(world)
        ahead, can_leave = way_out.moves.costs_from([here]), way_out.to_go[here] < NEVER
        for seed in sorted(level.seeds, key=lambda seed: ahead[survey.in_every_state([seed])].min()):
            if is_taken(world, level, seed) or (world.levers, seed) in self._tried_for or not self._skill.seed_tries:
                continue
            goals = survey.in_every_state([seed])
            goals = goals[way_out.to_go[goals] < NEVER] if can_leave else goals
            if (bold := not (ahead[goals] < NEVER).any()) and (level.levers or world.hearts == 1):
                continue
            self._fetch(seed, Errand(survey, self._side_paths if bold else links, goals), bold)
            return True
        if can_leave:
            self._travel(way_out, lambda: False)
            return bool(world.won)
        lever = self._next_lever([int(ahead[survey.in_every_state([each])].min()) for each in survey.levers])
        return lever is not None and self._pull(lever, Errand(survey, links, survey.in_every_state([lever])))

    def _links(self) -> Numbers:
        """The moves to be seen while the levers stay as they are."""
        levers = self._all_links[:, 0] // self._survey.spots % len(self._level.grids)
        return np.asarray(self._all_links[levers == self._world.levers])

    @cached_property
    def _side_paths(self) -> Numbers:
        """The moves, with bold ones below and beside each seed."""
        return warily(side_path_survey(self._level))

    @cached_property
    def _guide(self) -> Guide:
        return Guide(self._level)

    def _fetch(self, seed: Cell, errand: Errand, bold: bool) -> None:
        world, taken = self._world, partial(is_taken, self._world, self._level, seed)
        self._tried_for.add((int(world.levers), seed))
        self._travel(errand, lambda: taken() or (bold and world.hearts == 1), self._skill.seed_tries)
        if taken():
            self._lost_since = int(world.tick)
            self._feet.pause(1)

    def _next_lever(self, walks: list[int]) -> Cell | None:
        """Whoever has once asked for a hint goes on asking."""
        world, levers = self._world, self._survey.levers
        if self._hinted or world.tick - self._lost_since > self._skill.hint_after:
            if (stop := self._guide.next_stop(world)) in levers:
                self._hinted = True
                self._on_hint()
                return stop
        number = self._guesses.pick(int(world.levers), walks)
        return None if number is None else levers[number]

    def _pull(self, lever: Cell, errand: Errand) -> bool:
        world, (column, row) = self._world, lever

        def at_hand() -> bool:
            return bool(world.y == (row + 1) * TILE and lever_at_hand(world, self._level.stage) == column)

        if not self._travel(errand, at_hand):
            return False
        self._feet.pause(BEFORE_PULL)
        if not self._feet.follow(errand, at_hand):
            return False
        self._feet.press(0, USE, 0)
        self._feet.pause(AFTER_PULL)
        return True

    def _travel(self, errand: Errand, arrived: Callable[[], bool], tries: int = NEVER) -> bool:
        if self._level.levers:
            self._feet.pause(TRACING)
        return self._feet.ramble(errand, self._links(), self._cravings, arrived, tries)
