"""Fitting a plot to a descent: an opening, a passage for each door, and an ending, cut so that doors fall at forks."""

import functools
from statistics import fmean

from game.campaign.doors import MOST_DOORS
from game.campaign.tales.fortunes import AT_HOME
from game.campaign.tales.plot import Plot
from game.campaign.tales.tale import Line, Lines, Passage
from game.learning.plot_graph import Past

AT_A_DOOR, AT_EITHER_END = 3, 2
"""The most lines told. Events beyond that pass in silence."""
FORK, STAKE, OVERLONG, SILENCE = 0.4, 0.12, 0.3, 5.0
"""A landing gains by a fork, and by each event that hangs on it. A door loses by telling too much, or nothing."""

type Cut = tuple[float, tuple[Passage, ...]]


@functools.lru_cache(maxsize=8)
def pace(plot: Plot, landings: int, seed: int) -> Passage:
    """The opening, and under it all that any doors can tell."""
    return _Pacer(plot, seed).opening(landings)


class _Pacer:
    def __init__(self, plot: Plot, seed: int) -> None:
        self._plot, self._lines = plot, [event.line(seed) for event in plot.events]
        self._options = functools.cache(functools.partial(plot.options, seed=seed))
        self._cut = functools.cache(self._best_cut)

    def opening(self, landings: int) -> Passage:
        start: Past = frozenset()
        _, passage = self._passage(start, self._options(start)[0], landings + 1)
        return Passage(tuple(Line(line.words) for line in passage.lines), passage.onward)

    def _best_cut(self, past: Past, landings: int) -> Cut:
        options = self._options(past)[: MOST_DOORS if landings else 1]
        scores, passages = zip(*(self._passage(past, first, landings) for first in options), strict=True)
        ruled_out = self._plot.graph.excludes[options]
        at_stake = int((ruled_out.any(axis=0) & ~ruled_out.all(axis=0)).sum())
        return fmean(scores) + (FORK + STAKE * at_stake) * (len(options) > 1), passages

    def _passage(self, past: Past, first: int, landings: int) -> tuple[float, Passage]:
        """The best one that begins with this event. The story's last is always kept for the way home."""
        rest = [first]
        while options := self._options(past.union(rest)):
            rest.append(options[0])
        if not landings or len(rest) == 1:
            lines = self._abridged(past, rest, AT_EITHER_END)
            ending = Passage(tuple(Line(one.words, tuple(f for f in one.fortunes if f in AT_HOME)) for one in lines))
            silent = functools.reduce(lambda onward, _: Passage((), (onward,)), range(landings), ending)
            return -OVERLONG * (len(rest) - 1) - SILENCE * landings, silent
        cuts: dict[int, Cut] = {}
        for length in range(1, len(rest)):
            cuts[length] = self._cut(told := past.union(rest[:length]), landings - 1)
            if not past and len(self._options(told)) > 1:  # The first fork is always the player's.
                break
        scores = {length: score - OVERLONG * max(length - 2, 0) ** 1.2 for length, (score, _) in cuts.items()}
        best = max(scores, key=lambda length: scores[length])
        lines = self._abridged(past, rest[:best], AT_A_DOOR if past else AT_EITHER_END)
        return scores[best], Passage(lines, cuts[best][1])

    def _abridged(self, past: Past, events: list[int], most: int) -> Lines:
        """Keep the first, any ending, and what had to follow, outermost first: forks that nobody chose matter least."""

        def worth(place: int) -> tuple[bool, bool, int]:
            event, graph = events[place], self._plot.graph
            chance = graph.optional[event] or graph.excludes[event, self._options(past.union(events[:place]))].any()
            return not place or bool(graph.ending[event]), not chance, abs(2 * place - len(events))

        return tuple(self._lines[events[place]] for place in sorted(sorted(range(len(events)), key=worth)[-most:]))
