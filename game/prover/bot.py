"""A player that follows the forgiving graph through the whole world, creatures and all, without being hurt."""

import heapq
import itertools
from collections import Counter
from collections.abc import Iterator

import numpy as np

from game.engine.tick import run
from game.engine.world import RECORD, USE, Buttons, World, copy_world, is_taken
from game.prover.forgiving import GENTLE_RISE
from game.prover.moves import (
    BOUND,
    FAILED,
    HOP,
    LEAP,
    LONGEST_MOVE,
    LONGEST_WAIT,
    RUN_UP,
    STROLL,
    perform,
    perform_when_ready,
)
from game.prover.paths import NEVER
from game.prover.perches import Numbers
from game.prover.survey import PRESS_USE, PULL, Survey

WAIT, THINK_AGAIN, REST = -1, -3, -4
WHEN_READY = 100
"""Added to a style: stand still until the move will work."""
HELD = {WAIT: np.zeros(20, np.uint8), REST: np.zeros(200, np.uint8), PRESS_USE: np.array([0, USE, 0], np.uint8)}
DODGE_COST = 45
STRIDE = 12
"""Along one floor or vine there is no need to stop at every cell."""
NEARBY = np.array(sorted(itertools.product(range(-4, 5), range(-GENTLE_RISE, 3)), key=lambda step: abs(step[0])))
FRESH_AIMS = 4
PATIENCE = 1000
"""A journey may try this many moves, and one more for each tick that it should take."""

Trail = tuple["Trail", Buttons] | None
Option = tuple[int, int, int]
"""A move's cost, the node that it leads to, and its style."""


def travel(survey: Survey, world: World, to_go: Numbers) -> Buttons | None:
    """Buttons that take `world`, which is left as it is, to a node where `to_go` is 0. None if the bot finds none."""
    way, order, left = _Way(survey, to_go), itertools.count(), to_go.data
    plans: list[tuple[int, int, int, World, Trail, int, int]] = []
    puzzled: Counter[int] = Counter()
    visited: set[tuple[int, int, bytes]] = set()

    def consider(options: Iterator[Option], spent: int, world: World, trail: Trail) -> None:
        for cost, target, style in options:
            # Effort spent counts for less than effort to come, and waits for nothing, so the bot presses on.
            pulls, ticks = divmod(spent + cost, PULL)
            promise = pulls * PULL + ticks // 2 + left[target]
            heapq.heappush(plans, (promise, next(order), spent + cost, world, trail, target, style))

    trail: Trail = None
    node, spent = survey.node_of(world), 0
    if to_go[node] == NEVER:
        return None
    for _ in range(PATIENCE + int(to_go[node] % PULL)):
        if to_go[node] == 0:
            return _unwind(trail)
        moment = node, int(world.tick) // 12, world.stomped.tobytes()
        if moment not in visited and to_go[node] < NEVER:
            visited.add(moment)
            consider(way.best_options(node), spent, world, trail)
        while plans:
            _, _, spent, before, earlier, node, style = heapq.heappop(plans)
            if style == THINK_AGAIN:
                # A place that keeps needing thought is a bad place to be, so earlier ones get their turn.
                puzzled[node] += 1
                consider(way.other_options(node), spent + DODGE_COST * (puzzled[node] - 2), before, earlier)
                continue
            world, buttons = way.play(before, node, style)
            if len(buttons) != FAILED and world.hearts == before.hearts:
                trail = earlier, buttons
                # Keys are picked up in passing, and moving ledges do not keep to one cell.
                if world.keys or world.riding or style in (WAIT, REST):
                    node = node if world.won else survey.node_of(world)
                if style not in (WAIT, REST) or world.grounded or world.climbing:
                    break
        else:
            return None
    return None


def gather_seeds(survey: Survey, world: World) -> Buttons | None:
    """Buttons that pick up every seed still lying about, the nearest first. None if one cannot be fetched."""
    level, world, legs = survey.level, copy_world(world), [np.empty(0, np.uint8)]
    while left := [seed for seed in level.seeds if not is_taken(world, level, seed)]:
        goals = survey.in_every_state(left)
        leg = travel(survey, world, survey.sure.reversed().costs_from(goals[survey.to_exit[goals] < NEVER]))
        if leg is None or not len(leg):
            return None
        run(world, level.stage, leg)
        legs.append(leg)
    return np.concatenate(legs)


class _Way:
    """The moves worth trying from each node on one journey."""

    def __init__(self, survey: Survey, to_go: Numbers) -> None:
        self._survey, self._to_go, self._stage = survey, to_go, survey.level.stage
        links = survey.all_sure_links
        cheapest = links[to_go[links[:, 1]] + links[:, 2] == to_go[links[:, 0]]]
        onward = np.full((survey.nodes, 3), PRESS_USE)
        onward[cheapest[:, 0]] = cheapest[:, [2, 1, 3]]
        self._onward = onward
        self._played = np.empty(LONGEST_WAIT + LONGEST_MOVE, np.uint8)

    def play(self, before: World, target: int, style: int) -> tuple[World, Buttons]:
        cell, played = self._survey.cell(target), self._played
        if style >= WHEN_READY:
            worlds = np.array([before, before], RECORD)
            ticks = perform_when_ready(worlds, self._stage, *cell, style - WHEN_READY, played)
            return worlds[0], played[:ticks].copy()
        world = copy_world(before)
        if style in HELD:
            run(world, self._stage, HELD[style])
            return world, HELD[style]
        return world, played[: perform(world, self._stage, *cell, style, 0, played)].copy()

    def best_options(self, node: int) -> Iterator[Option]:
        """The next move of the cheapest route, with strolls run together and a ride taken to its end."""
        cost, target, style = self._onward[node].tolist()
        riding = self._on_track(node)
        for stride in itertools.count():
            more, beyond, how = self._onward[target].tolist()
            strolling = style == how == STROLL and stride < STRIDE and self._stretch(node) == self._stretch(beyond)
            if how == PRESS_USE or not (riding if self._on_track(target) else strolling and not riding):
                break
            cost, target, style = cost + more, beyond, how
        if style != PRESS_USE and (riding or self._on_track(target)):
            yield from ((cost, target, WHEN_READY + each) for each in dict.fromkeys((style, BOUND, LEAP)))
        else:
            yield cost, target, style
        yield DODGE_COST, node, THINK_AGAIN

    def other_options(self, node: int) -> Iterator[Option]:
        survey, to_go = self._survey, self._to_go
        state, spot = divmod(node, survey.spots)
        links, stretch = survey.sure_links[state], survey.terrains[state].stretch
        first, last = np.searchsorted(links[:, 0], (spot - 1, spot + 2))
        for source, target, ticks, style in links[first:last].tolist():
            here, there = node - spot + source, node - spot + target
            if source == spot and to_go[there] < NEVER:
                yield ticks, there, style
            if stretch[source] == stretch[spot] != stretch[target] and to_go[there] + ticks == to_go[here]:
                # Should the best move miss, it is tried later, in other styles and from next door.
                yield ticks + DODGE_COST, there, WHEN_READY + style
                yield from ((ticks + DODGE_COST, there, other) for other in range(RUN_UP))
        if not stretch[spot]:
            return
        # The graph keeps one link from a stretch to another, and a creature may be in the way of just that one.
        near = spot + NEARBY[:, 0] + NEARBY[:, 1] * survey.level.width
        near = near[(near >= 0) & (near < survey.spots)]
        near = near[(stretch[near] != stretch[spot]) & (to_go[node - spot + near] < to_go[node])]
        for there in (node - spot + near[:FRESH_AIMS]).tolist():
            yield from ((2 * DODGE_COST, there, style) for style in (BOUND, LEAP))
        for stride in (-1, 1, -survey.level.width, survey.level.width):
            for cells in range(1, STRIDE + 1):
                ahead = cells * stride
                if not (0 <= spot + ahead < survey.spots and stretch[spot + ahead] == stretch[spot]):
                    break
                if to_go[node + ahead] < NEVER:
                    yield 8 * cells, node + ahead, STROLL
                    if abs(ahead) <= 5:
                        yield DODGE_COST, node + ahead, BOUND
        for style in (STROLL, WAIT, REST, HOP, LEAP):
            yield DODGE_COST, node, style

    def _stretch(self, node: int) -> int:
        state, spot = divmod(node, self._survey.spots)
        return int(self._survey.terrains[state].stretch[spot])

    def _on_track(self, node: int) -> bool:
        return bool(self._survey.terrains[0].on_track[node % self._survey.spots])


def _unwind(trail: Trail) -> Buttons:
    parts = [np.empty(0, np.uint8)]
    while trail:
        trail, buttons = trail
        parts.append(buttons)
    return np.concatenate(parts[::-1])
