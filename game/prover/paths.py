"""Cheapest paths over a list of links."""

from dataclasses import dataclass

import numpy as np

from game.base.compile import kernel
from game.prover.perches import Flags, Numbers

NEVER = 1 << 60


@dataclass(frozen=True)
class Graph:
    nodes: int
    tails: Numbers
    heads: Numbers
    costs: Numbers

    @staticmethod
    def of_links(nodes: int, links: Numbers) -> Graph:
        """From rows that begin with tail, head and cost."""
        return Graph(nodes, *(links[:, field].copy() for field in range(3)))

    def reversed(self) -> Graph:
        return Graph(self.nodes, self.heads, self.tails, self.costs)

    def costs_from(self, starts: Numbers | list[int]) -> Numbers:
        """The cost of the cheapest path to each node from any of `starts`, or NEVER."""
        best = np.full(self.nodes, NEVER)
        best[starts] = 0
        chains = np.full(self.nodes, -1), np.empty_like(self.tails)
        _relax(self.tails, self.heads, self.costs, best, *chains, np.empty(self.nodes + 1, np.int64), best == 0)
        return best

    def reach(self, starts: Numbers | list[int]) -> Flags:
        return self.costs_from(starts) < NEVER


@kernel
def _relax(
    tails: Numbers,
    heads: Numbers,
    costs: Numbers,
    best: Numbers,
    first: Numbers,
    then: Numbers,
    ring: Numbers,
    due: Flags,
) -> None:
    for link in range(len(tails)):
        then[link], first[tails[link]] = first[tails[link]], link
    taken = added = 0
    for node in range(len(best)):
        if due[node]:
            ring[added] = node
            added += 1
    while taken < added:
        node = ring[taken % len(ring)]
        taken += 1
        due[node] = False
        link = first[node]
        while link >= 0:
            head = heads[link]
            if best[node] + costs[link] < best[head]:
                best[head] = best[node] + costs[link]
                if not due[head]:
                    due[head], ring[added % len(ring)] = True, head
                    added += 1
            link = then[link]


@kernel
def spread_marks(tails: Numbers, heads: Numbers, marks: Numbers) -> None:
    """Give each node the bits of every node that leads to it."""
    news, backward = 1, False
    while news:
        news = 0
        for index in range(len(tails)):
            link = len(tails) - 1 - index if backward else index
            news |= marks[tails[link]] & ~marks[heads[link]]
            marks[heads[link]] |= marks[tails[link]]
        backward = not backward
