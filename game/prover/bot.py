"""A player that follows the forgiving graph through the whole world, beetles and all, without being hurt."""

import heapq
import itertools
from collections.abc import Iterator

import numpy as np

from game.engine.tick import run
from game.engine.world import USE, Buttons, World, copy_world
from game.prover.moves import BOUND, FAILED, HOP, LEAP, LONGEST_MOVE, STROLL, perform
from game.prover.paths import NEVER
from game.prover.perches import Numbers
from game.prover.survey import PULL, Survey

WAIT, PULL_LEVER = -1, -2
HELD = {WAIT: np.zeros(20, np.uint8), PULL_LEVER: np.array([0, USE, 0], np.uint8)}
DODGE_COST = 45
PATIENCE = 20_000
"""How many moves may be tried for one journey."""

Trail = tuple["Trail", Buttons] | None


def travel(survey: Survey, world: World, to_go: Numbers) -> Buttons | None:
    """Buttons that take `world`, which is left as it is, to a node where `to_go` is 0. None if the bot finds none."""
    stage, played, order = survey.level.stage, np.empty(LONGEST_MOVE, np.uint8), itertools.count()
    plans: list[tuple[int, int, World, Trail, int, int]] = []
    visited: set[tuple[int, int, int]] = set()
    trail: Trail = None
    node = survey.node_of(world)
    for _ in range(PATIENCE):
        if to_go[node] == 0:
            return _unwind(trail)
        moment = node, world.tick // 12, int(world.stomped.sum())
        if moment not in visited:
            visited.add(moment)
            for cost, target, style in _options(survey, node, to_go):
                # Time already spent counts for less than time to come, so the bot presses on rather than perfects.
                promise = (world.tick + cost) * 2 // 3 + int(to_go[target]) + (PULL // 3 if style == PULL_LEVER else 0)
                heapq.heappush(plans, (promise + world.pulls * PULL, next(order), world, trail, target, style))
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


def _options(survey: Survey, node: int, to_go: Numbers) -> Iterator[tuple[int, int, int]]:
    """The moves worth trying from a node: their cost, where they lead, and their style."""
    state, spot = divmod(node, survey.spots)
    links, stretch = survey.sure_links[state], survey.terrains[state].stretch
    first, last = np.searchsorted(links[:, 0], (spot, spot + 1))
    for _, target, ticks, style in links[first:last].tolist():
        if to_go[node - spot + target] < NEVER:
            yield ticks, node - spot + target, style
    if (cell := survey.cell(node)) in survey.levers:
        pulled = survey.node(state ^ 1 << survey.levers.index(cell), cell)
        if to_go[pulled] < NEVER:
            yield PULL, pulled, PULL_LEVER
    if not stretch[spot]:
        return
    for stride in (-1, 1, -survey.level.width, survey.level.width):
        ahead = stride  # Along one floor or vine there is no need to stop at every cell.
        while 0 <= spot + ahead < survey.spots and stretch[spot + ahead] == stretch[spot] and abs(ahead // stride) <= 12:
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
