"""Plot graphs, after Scheherazade: from stories given as lists of events, what comes first and what rules out what."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.base.errors import Unmet

type Flags = NDArray[np.bool_]
type Past = frozenset[int]
"""The events that have happened."""
type Ways = dict[Past, tuple[int, ...]]

AGREEMENT = 0.8
"""The share of the stories with both events that must put them the same way round."""
INFORMATION = 0.03
"""In nats. Two rare events may miss each other by chance."""
STRAYS = 1 / 8
"""The share of an event's stories that may hold its rival, since a sentence can be misread."""
SKIPPED, FEWEST_SKIPS = 1 / 3, 3
MOST_PASTS = 2_000


@dataclass(frozen=True, eq=False)
class PlotGraph:
    before: Flags
    """Whether the row's event comes before the column's, directly or through others."""
    excludes: Flags
    optional: Flags
    ending: Flags

    @property
    def arrows(self) -> Flags:
        """The order, less what follows from the rest of it."""
        return self.before & ~(self.before @ self.before)

    def may_follow(self, past: Past) -> list[int]:
        done = sorted(past)
        open_ = ~(self.excludes[done].any(axis=0) | self.before[:, done].any(axis=1))
        open_[done] = False
        waiting = (self.before & ~self.excludes)[open_ & ~self.optional].any(axis=0)
        return [int(event) for event in (open_ & ~waiting).nonzero()[0]]

    def ways(self) -> Ways:
        """What may happen next, after every past that leads to an ending. So no story strands, and none loops."""
        onward: Ways = {}

        def ends(past: Past) -> bool:
            if past not in onward:
                if len(onward) > MOST_PASTS:
                    raise Unmet("it can go too many ways; its tellings must agree more on what comes first")
                over = self.ending[sorted(past)].any()
                onward[past] = () if over else tuple(each for each in self.may_follow(past) if ends(past | {each}))
            return bool(onward[past] or self.ending[sorted(past)].any())

        if not ends(frozenset()):
            raise Unmet("its tellings do not agree on how it ends")
        return {past: events for past, events in onward.items() if ends(past)}


def learn_graph(stories: Sequence[Sequence[int]], events: int) -> PlotGraph:
    place = np.full((len(stories), events), np.nan)
    for row, story in zip(place, stories, strict=True):
        row[list(story)[::-1]] = range(len(story))[::-1]
    told = ~np.isnan(place)
    excludes = _exclusions(told)
    free = ~(told @ excludes)
    skips = (free & ~told).sum(axis=0)
    optional = (skips >= FEWEST_SKIPS) & (skips >= SKIPPED * free.sum(axis=0))
    last = np.bincount([story[-1] for story in stories if story], minlength=events)
    return PlotGraph(_order(place), excludes, optional, 2 * last > told.sum(axis=0))


def _order(place: NDArray[np.float64]) -> Flags:
    """The surest pairs first, by a one-tailed binomial test. One that would close a loop is dropped."""
    wins = (place[:, :, np.newaxis] < place[:, np.newaxis]).sum(axis=0)
    before = np.eye(len(wins), dtype=bool)

    def by_chance(pair: tuple[int, int]) -> float:
        both = int(wins[pair] + wins.T[pair])
        return math.ldexp(sum(math.comb(both, won) for won in range(wins[pair], both + 1)), -both)

    agreed = (wins > 0) & (wins >= AGREEMENT * (wins + wins.T))
    for first, second in sorted(zip(*agreed.nonzero(), strict=True), key=by_chance):
        if not before[second, first]:
            before |= np.outer(before[:, first], before[second])
    np.fill_diagonal(before, False)
    return before


def _exclusions(told: Flags) -> Flags:
    """Pairs with high mutual information, of the kind in which one is told and the other is not."""
    information = np.zeros((told.shape[1],) * 2)
    for one, other in itertools.product((told, ~told), repeat=2):
        joint, apart = one.T.astype(float) @ other / len(told), np.outer(one.mean(axis=0), other.mean(axis=0))
        information += joint * np.log(np.divide(joint, apart, out=np.ones_like(joint), where=joint > 0))
    together = told.T.astype(int) @ told
    rarer = np.minimum.outer(together.diagonal(), together.diagonal())
    return np.asarray((information >= INFORMATION) & (together <= STRAYS * rarer))
