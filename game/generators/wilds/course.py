"""The plan of a level: a path of screens that steps right or up, with a curve of difficulty and rests along it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.base.seeds import stream
from game.engine.level import SCREEN, Style
from game.generators.wilds.dials import WildDials

CLIMBING = 0.0, 1.0, 0.45
"""The share of each style's screens that go upward."""
WAVE = 5, 8
"""Screens from one climb to the next."""
REST_EVERY = 4


@dataclass(frozen=True)
class Screen:
    column: int
    row: int
    upward: bool
    """Whether it is part of a climb. A climb owns the corners at both its ends."""
    challenge: float
    """From 0, the calmest that the examples have, to 1, the hardest."""
    rest: bool

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(self.row, self.row + SCREEN), slice(self.column, self.column + SCREEN)


@dataclass(frozen=True)
class Course:
    screens: tuple[Screen, ...]
    """In the order of play. The first is at the bottom left and the last at the top right."""
    style: Style

    @property
    def shape(self) -> tuple[int, int]:
        return self.screens[0].row + SCREEN, self.screens[-1].column + SCREEN

    @property
    def runs(self) -> list[tuple[Screen, ...]]:
        """The screens in straight runs, which are across and upward by turns."""
        return [tuple(run) for _, run in itertools.groupby(self.screens, lambda screen: screen.upward)]


def cells_of(run: Sequence[Screen]) -> tuple[slice, slice]:
    """Of a straight run, in the course's picture."""
    return slice(run[-1].row, run[0].row + SCREEN), slice(run[0].column, run[-1].column + SCREEN)


def plan_course(dials: WildDials, style: Style, seed: int) -> Course:
    count = -(-dials.length // SCREEN)
    upward = _climbs(count, dials, style, stream(seed, "course"))
    rises = np.cumsum([False, *(before and after for before, after in itertools.pairwise(upward))]).tolist()
    screens = []
    for number, (climbs, risen) in enumerate(zip(upward, rises, strict=True)):
        rest = number % REST_EVERY == 0 and number < count - 1
        # Each stretch between rests builds up, and starts from higher than the one before.
        swell = 0.3 * number / (count - 1) + 0.08 * (number % REST_EVERY) - 0.25
        challenge = 0.04 * dials.difficulty if rest else min(max(0.1 * dials.difficulty + swell, 0), 1)
        screens.append(Screen((number - risen) * SCREEN, (rises[-1] - risen) * SCREEN, climbs, challenge, rest))
    return Course(tuple(screens), style)


def _climbs(count: int, dials: WildDials, style: Style, rng: np.random.Generator) -> list[bool]:
    natural = float(np.dot(CLIMBING, style.shares))
    share = {"natural": natural, "across": 0, "upward": 1, "both": min(max(natural, 0.3), 0.7)}[dials.heading]
    # The urge to climb comes in waves that the seed alone decides, so a turn of a dial moves only the corners.
    lulls = np.cumsum([-rng.random(), *rng.uniform(*WAVE, count)])
    phase = np.interp(np.arange(count), lulls, np.arange(count + 1)) % 1
    upward = abs(2 * phase - 1) < share if share < 1 else np.ones(count, np.bool_)
    if dials.heading == "both" and (upward.all() or upward.sum() < 2):
        upward = np.arange(count) >= count // 2
    # A climb has two screens at least: the one that it is entered by, and the one that it is left by.
    beside = np.pad(upward, 1)
    for alone in np.flatnonzero(upward & ~beside[:-2] & ~beside[2:]):
        upward[alone + 1 if alone + 1 < count else alone - 1] = True
    return [bool(each) for each in upward]
