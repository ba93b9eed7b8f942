"""The plan of a level: a path of screens that steps right or up, with a curve of difficulty and rests along it."""

import itertools
from dataclasses import dataclass

import numpy as np

from game.base.seeds import stream
from game.engine.level import SCREEN, Style
from game.generators.wilds.dials import WildDials

CLIMBING = 0.0, 1.0, 0.45
"""The share of each style's screens that go upward."""
CLIMB_SCREENS = 3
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
    up = round(share * count)
    if up in (0, count) and dials.heading != "both":
        return [bool(up)] * count
    up = min(max(up, 2), count - 1)
    climbs = max(min(round(up / CLIMB_SCREENS), count - up, up // 2), 1)
    # Every climb has two screens and a way in; the rest are dealt out, with a last run across that may stay empty.
    highs = 2 + np.bincount((rng.random(64)[: up - 2 * climbs] * climbs).astype(int), minlength=climbs)
    flats = np.bincount((rng.random(64)[: count - up - climbs] * (climbs + 1)).astype(int), minlength=climbs + 1)
    return [each for flat, high in zip(flats, highs, strict=False) for each in [False] * (flat + 1) + [True] * high] + [
        False
    ] * flats[-1]
