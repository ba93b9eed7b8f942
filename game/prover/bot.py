"""A player that follows the forgiving graph through the whole world, beetles and all, without being hurt."""

import heapq
import itertools
from collections.abc import Iterator

import numpy as np

from game.engine.tick import run
from game.engine.world import USE, Buttons, World, copy_world, is_taken
from game.prover.moves import BOUND, FAILED, HOP, LEAP, LONGEST_MOVE, RUN_UP, STROLL, perform
from game.prover.paths import NEVER
from game.prover.perches import Numbers
from game.prover.survey import PULL, Survey

WAIT, PULL_LEVER = -1, -2
HELD = {WAIT: np.zeros(20, np.uint8), PULL_LEVER: np.array([0, USE, 0], np.uint8)}
DODGE_COST = 45
PATIENCE = 1000
"""A journey may try this many moves, and one more for each tick that it should take."""

Trail = tuple["Trail", Buttons] | None


def travel(survey: Survey, world: World, to_go: Numbers) -> Buttons | None:
    """Buttons that take `world`, which is left as it is, to a node where `to_go` is 0. None if the bot finds none."""
    stage, played, order = survey.level.stage, np.empty(LONGEST_MOVE, np.uint8), itertools.count()
    plans: list[tuple[int, int, World, Trail, int, int]] = []
    visited: set[tuple[int, int, bytes]] = set()
    trail: Trail = None
    node = survey.node_of(world)
    for _ in range(PATIENCE + int(to_go[node] % PULL)):
        if to_go[node] == 0:
            return _unwind(trail)
        tick, pulls = int(world.tick), int(world.pulls)
        moment = node, tick // 12, world.stomped.tobytes()
        if moment not in visited:
            visited.add(moment)
            for cost, target, style in _options(survey, node, to_go):
                # Time already spent counts for less than time to come, so the bot presses on rather than perfects.
                promise = (tick + cost) * 2 // 3 + int(to_go[target]) + (PULL // 3 if style == PULL_LEVER else 0)
                heapq.heappush(plans, (promise + pulls * PULL, next(order), world, trail, target, style))
        while plans:
            _, _, before, earlier, node, style = heapq.heappop(plans)
            world = copy_world(before)
            if style in HELD:
                run(world, stage, buttons := HELD[style])
            else:
                buttons = played[: perform(world, stage, *survey.cell(node), style, 0, played)].copy()
            if len(buttons) != FAILED and world.hearts == before.hearts:
                trail = earlier, buttons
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


def _options(survey: Survey, node: int, to_go: Numbers) -> Iterator[tuple[int, int, int]]:
    """The moves worth trying from a node: their cost, where they lead, and their style."""
    state, spot = divmod(node, survey.spots)
    links, stretch = survey.sure_links[state], survey.terrains[state].stretch
    first, last = np.searchsorted(links[:, 0], (spot - 1, spot + 2))
    for source, target, ticks, style in links[first:last].tolist():
        here, there = node - spot + source, node - spot + target
        if source == spot and to_go[there] < NEVER:
            yield ticks, there, style
        if stretch[source] == stretch[spot] != stretch[target] and to_go[there] + ticks == to_go[here]:
            # Should the best move miss, it is tried in other styles and from next door.
            yield from ((ticks + DODGE_COST, there, other) for other in range(RUN_UP))
    if survey.cell(node) in survey.levers and to_go[survey.pulled(node)] < NEVER:
        yield PULL, survey.pulled(node), PULL_LEVER
    if not stretch[spot]:
        return
    for stride in (-1, 1, -survey.level.width, survey.level.width):
        ahead = stride  # Along one floor or vine there is no need to stop at every cell.
        while (
            0 <= spot + ahead < survey.spots and stretch[spot + ahead] == stretch[spot] and abs(ahead // stride) <= 12
        ):
            if to_go[node + ahead] < NEVER:
                yield 8 * abs(ahead // stride), node + ahead, STROLL
                if abs(ahead) <= 5:
                    yield 2 * DODGE_COST, node + ahead, BOUND
            ahead += stride
    for style in (STROLL, WAIT, HOP, LEAP):
        yield DODGE_COST, node, style


def _unwind(trail: Trail) -> Buttons:
    parts = [np.empty(0, np.uint8)]
    while trail:
        trail, buttons = trail
        parts.append(buttons)
    return np.concatenate(parts[::-1])
