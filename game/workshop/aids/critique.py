"""A reading of a level: the design patterns in it, the spots that its examples would not have, and the hard parts."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.analysis.patterns import PATTERNS, UNSEEN, patterns_in
from game.engine import tiles
from game.engine.level import SCREEN, STYLES, Level
from game.engine.tiles import Grid
from game.generators.wilds.autoencoder.judging import window_scores
from game.generators.wilds.autoencoder.packing import Compression
from game.learning.layers import Floats
from game.learning.wavefront import ACROSS, UPWARD
from game.prover.perches import Flags
from game.workshop.aids.advisers import Taught, adviser_for, is_cave
from game.workshop.aids.habits import ground_of
from game.workshop.aids.site import whole_of
from game.workshop.brushes import BRUSHES
from game.workshop.sheet import Region
from game.workshop.verdict import Verdict, judge

ODD_WINDOW, MOST_WINDOWS = 6.0, 5
"""In nats, the surprise of 64 tiles together that makes a window unusual; and how many are named."""
STRIDE, NEAR = 4, 2
HARD, MOST_HARD, STRETCH = 0.3, 3, 9
"""The mean strain that makes a stretch hard, how many are named, and the points of the route in one."""
ABOUT = {
    "horde": ("Horde", "Creatures close enough to be met together."),
    "gap": ("Gap", "A pit with ground on both sides."),
    "pipe_valley": ("Trunk valley", "A dip between two trunks."),
    "gap_valley": ("Gap valley", "A dip with a pit in it."),
    "empty_valley": ("Empty valley", "A dip with nothing to fear: a breather."),
    "enemy_valley": ("Guarded valley", "A dip with a creature in it."),
    "multi_path": ("Two ways", "A high road over a low one."),
    "risk_reward": ("Risk and reward", "A prize within a creature's reach."),
    "stair_up": ("Stair up", "The ground rises by steps."),
    "stair_down": ("Stair down", "The ground falls by steps."),
}
ANYWHERE = np.isin(PATTERNS, ("horde", "multi_path", "risk_reward"))
"""The other patterns are shapes of the ground, and need some under them."""
NAMES = {brush.tile: brush.name for brush in BRUSHES} | {tiles.AIR: "air", tiles.TRUNK_RIGHT: "trunk"}


class Finding(NamedTuple):
    kind: Literal["pattern", "unusual", "hard"]
    name: str
    """A pattern's label, the unusual tile, "window", or "strain"."""
    region: Region
    title: str
    remark: str
    amount: float = 0
    """The surprise in nats, or the mean strain."""


@dataclass(frozen=True, eq=False)
class Critique:
    verdict: Verdict
    """Its `strain` is the difficulty at each point of its `route`."""
    patterns: tuple[Finding, ...]
    """In the order that the route meets them."""
    unusual: tuple[Finding, ...]
    """The most surprising first."""
    hard: tuple[Finding, ...]
    """The hardest stretches, the worst first."""
    surprise: Floats
    """In nats, by row and column."""
    style: str
    """The style of the examples that it is most like."""
    unusual_from: float
    """The surprise past which this model calls a tile unusual."""
    packed: Compression | None
    """From a model that can pack a level."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.hard + self.unusual + self.patterns


def critique(level: Level, *, model: Taught = None) -> Critique:
    """Of the level with no lever pulled, against the model's examples. Its route may pull any."""
    whole_of(level)
    adviser, picture, verdict = adviser_for(level, model), ground_of(level), judge(level)
    (surprise, usual), kinship = adviser.opinion(picture), adviser.habits.kinship(picture)
    unusual = _odd_windows(surprise) if adviser.scores_windows else []
    for row, column in np.argwhere(odd_cells(surprise, adviser.unusual)).tolist():
        here, there, nats = NAMES[picture[row, column]], NAMES[usual[row, column]], float(surprise[row, column])
        remark = f"Among such neighbours the examples have {'its other half' if here == there else there}."
        unusual.append(Finding("unusual", here, Region(column, row, 1, 1), f"Unusual {here}", remark, round(nats, 1)))
    style = "tomb" if is_cave(level) and not model else STYLES[max(adviser.styles, key=lambda each: kinship[each])]
    unusual.sort(key=lambda each: -each.amount)
    found = _patterns(picture, verdict), tuple(unusual), _hard(level, verdict)
    return Critique(verdict, *found, surprise, style, adviser.unusual, adviser.packed(level.picture))


def odd_cells(surprise: Floats, unusual: float) -> Flags:
    """One odd tile makes its neighbours surprising too, so only the oddest of those that touch is counted."""
    surprise = surprise - 1e-6 * np.arange(surprise.size).reshape(surprise.shape)
    return np.asarray(
        (surprise > unusual) & (surprise == sliding_window_view(np.pad(surprise, 1), (3, 3)).max(axis=(2, 3)))
    )


def _odd_windows(surprise: Floats) -> list[Finding]:
    """The worst that do not overlap. They lie across the level's longer side."""
    scores = window_scores(surprise, UPWARD if len(surprise) > surprise.shape[1] else ACROSS)
    tall, wide = (np.subtract(surprise.shape, scores.shape) + 1).tolist()
    found: list[Finding] = []
    while len(found) < MOST_WINDOWS and (nats := round(float(scores.max()), 1)) > ODD_WINDOW:
        row, column = divmod(int(scores.argmax()), scores.shape[1])
        remark = f"It scores {nats:.1f}, where few windows of the examples pass {ODD_WINDOW:.0f}."
        found.append(Finding("unusual", "window", Region(column, row, wide, tall), "Unusual window", remark, nats))
        scores[max(row - tall + 1, 0) : row + tall, max(column - wide + 1, 0) : column + wide] = 0
    return found


def felt_strain(verdict: Verdict) -> Floats:
    """At each point of the route, the strain there and over the few points to either side."""
    weights = np.hanning(STRETCH + 2)[1:-1]
    return np.convolve(verdict.strain, weights / weights.sum())[STRETCH // 2 :][: len(verdict.strain)].astype(
        np.float32
    )


def _hard(level: Level, verdict: Verdict) -> tuple[Finding, ...]:
    means = felt_strain(verdict)
    found: list[Finding] = []
    while len(found) < MOST_HARD and means[worst := int(means.argmax())] >= HARD:
        points = verdict.route[max(worst - STRETCH // 2, 0) : worst + STRETCH // 2 + 1]
        cells = np.clip(points.astype(int), 0, (level.width - 1, level.height - 1))
        region = Region.between(cells.min(axis=0).tolist(), cells.max(axis=0).tolist())
        title = "Hard stretch" if found else "Hardest stretch"
        remark = f"It comes {worst / len(means):.0%} of the way along the route."
        found.append(Finding("hard", "strain", region, title, remark, round(float(means[worst]), 2)))
        means[max(worst - SCREEN, 0) : worst + SCREEN] = 0
    return tuple(found)


def _patterns(picture: Grid, verdict: Verdict) -> tuple[Finding, ...]:
    """Screens are looked at every few columns, and each find is narrowed to the cells that it rests on."""
    height, width = picture.shape
    above = -height % SCREEN
    padded = np.pad(np.pad(picture, ((above, 0), (0, 0))), ((0, 0), (0, SCREEN)), constant_values=UNSEEN)
    screens = sliding_window_view(padded, (SCREEN, SCREEN))[::SCREEN, : max(width - SCREEN, 0) + STRIDE : STRIDE]
    grounded = (screens[:, :, -1] == tiles.ROCK).mean(axis=2) >= 0.5
    shown = patterns_in(screens.reshape(-1, SCREEN, SCREEN)).reshape(*grounded.shape, -1)
    found: list[Finding] = []
    claimed = np.zeros((len(PATTERNS), height, width), np.bool_)
    for down, along, pattern in np.argwhere(shown & (grounded[..., None] | ANYWHERE)).tolist():
        (left, top), (right, bottom) = _narrowed(screens[down, along], pattern)
        column, row = along * STRIDE, down * SCREEN - above
        region = Region.between((column + left, max(row + top, 0)), (column + right, max(row + bottom, 0)))
        # A dip in a ceiling, or in a sealed cave, is no part of the design.
        around = np.s_[max(region.row - NEAR, 0) : region.row + region.height, region.slices[1]]
        if claimed[pattern][region.slices].mean() < 1 / 3 and (
            ANYWHERE[pattern] or not verdict.winnable or verdict.reach[around].any()
        ):
            found.append(Finding("pattern", PATTERNS[pattern], region, *ABOUT[PATTERNS[pattern]]))
        claimed[pattern][region.slices] = True

    def met(finding: Finding) -> int:
        column, row, wide, tall = finding.region
        return int(np.hypot(*(verdict.route - (column + wide / 2, row + tall / 2)).T).argmin())

    return tuple(sorted(found, key=met))


def _narrowed(screen: Grid, pattern: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """Two opposite corners. From each side in turn, as many lines are hidden as the pattern can do without."""
    hidden, lines = [], np.arange(SCREEN)
    for side in (lines[None, :], lines[None, ::-1], lines[:, None], lines[::-1, None]):
        trials = np.where(side < lines[:, None, None], np.uint8(UNSEEN), screen)
        hidden.append(int(np.flatnonzero(patterns_in(trials)[:, pattern])[-1]))
        screen = trials[hidden[-1]]
    return (hidden[0], hidden[2]), (SCREEN - 1 - hidden[1], SCREEN - 1 - hidden[3])
