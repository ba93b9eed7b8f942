"""A breadth-first search over raw buttons, which knows nothing of moves or graphs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.base.compile import helper, kernel
from game.engine.level import Level, Stage
from game.engine.movement import NOWHERE, footing, middle_row
from game.engine.tick import lever_at_hand, step
from game.engine.world import DOWN, JUMP, LEFT, RECORD, RIGHT, UP, USE, Buttons, World, Worlds, new_world
from game.prover.perches import Flags, Numbers

CHOICES = np.array(
    [side | other for side in (0, LEFT, RIGHT) for other in (0, JUMP, UP, DOWN, UP | JUMP)] + [USE], np.uint8
)
FRONTIER = 1 << 17
EXHAUSTED, GAVE_UP = -1, -2


class Grain(NamedTuple):
    """How finely the search looks. Worlds that agree to within these are taken to be the same."""

    ticks: int
    place: int
    speed: int
    budget: int


COARSE = Grain(ticks=3, place=256, speed=80, budget=2_000_000)
FINE = Grain(ticks=1, place=64, speed=20, budget=3_000_000)


@dataclass(frozen=True)
class Ransacked:
    replay: Buttons | None
    finished: bool
    """False if the budget ran out first."""
    perched: Flags
    """By state, row + 1 and column: where the player came to rest."""


def ransack(level: Level, grain: Grain, most_pulls: int = 1 << 30, stop_at_win: bool = True) -> Ransacked:
    frontier = np.zeros(FRONTIER, RECORD)
    frontier[0] = new_world(level)
    seen = np.zeros(1 << (2 * grain.budget).bit_length(), np.int64)
    parents, pressed = np.zeros(grain.budget, np.int64), np.zeros(grain.budget, np.uint8)
    perched = np.zeros((len(level.grids), level.height + 1, level.width), np.bool_)
    end = _search(level.stage, grain, most_pulls, stop_at_win, frontier, seen, parents, pressed, perched)
    if end < 0:
        return Ransacked(None, end == EXHAUSTED, perched)
    backward = []
    while end:
        backward.append(pressed[end])
        end = parents[end]
    return Ransacked(np.repeat(backward[::-1], grain.ticks), True, perched)


@kernel
def _search(
    stage: Stage,
    grain: Grain,
    most_pulls: int,
    stop_at_win: bool,
    frontier: Worlds,
    seen: Numbers,
    parents: Numbers,
    pressed: Buttons,
    perched: Flags,
) -> int:
    done, found = 0, 1
    while done < found:
        for buttons in CHOICES:
            if found == grain.budget or found - done == FRONTIER:
                return GAVE_UP
            frontier[found % FRONTIER] = frontier[done % FRONTIER]
            world = frontier[found % FRONTIER]
            if buttons == USE and (world.pulls >= most_pulls or lever_at_hand(world, stage) == NOWHERE):
                continue
            for _ in range(grain.ticks):
                step(world, stage, buttons & 0xFF)
            parents[found], pressed[found] = done, buttons
            if world.won and stop_at_win:
                return found
            if world.won or world.stung or not world.hearts:
                continue
            if _is_new(seen, _likeness(world, grain, world.pulls if most_pulls < 1 << 30 else 0)):
                found += 1
                column = footing(world, stage.grids[world.levers])
                if column != NOWHERE:
                    perched[world.levers, middle_row(world) + 1, column] = True
        done += 1
    return EXHAUSTED


@helper
def _likeness(world: World, grain: Grain, pulls: int) -> int:
    stance = world.grounded + 2 * world.climbing + 4 * (world.coyote // grain.ticks)
    jump_spent = world.held & JUMP if stance else 0
    key = 1
    for part in (
        world.x // grain.place,
        world.y // grain.place,
        world.vx // grain.speed,
        world.vy // grain.speed,
        stance * 32 + jump_spent,
        (world.levers * 4 + world.hearts) * 64 + pulls,
    ):
        key = (key ^ key >> 29 ^ part) * 0x2545F4914F6CDD1D
    return key | 1


@helper
def _is_new(seen: Numbers, key: int) -> bool:
    slot = key >> 24 & len(seen) - 1
    while seen[slot] and seen[slot] != key:
        slot = slot + 1 & len(seen) - 1
    fresh = seen[slot] == 0
    seen[slot] = key
    return bool(fresh)
