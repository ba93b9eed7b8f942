"""A vault's floor plan: chambers on a grid of plots, and the doorways between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

Kind = Literal["room", "hall", "event"]
Side = Literal["left", "right", "top", "bottom"]
Plot = tuple[int, int]
"""Column and row. Rows count downward."""

KINDS: tuple[Kind, ...] = ("room", "hall", "event")
ROOM, HALL, EVENT = range(3)
SIDES: tuple[Side, ...] = ("left", "right", "top", "bottom")
STEPS: dict[Side, Plot] = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
OPPOSITE: dict[Side, Side] = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}

EVENTS = 3
SHORTEST_LOOP = 4
"""The fewest chambers in a loop that is worth the name."""
SHAPES: dict[Kind, tuple[tuple[int, int], ...]] = {
    "room": ((1, 1), (1, 1), (1, 1), (1, 1), (2, 1), (1, 2)),
    "hall": ((1, 1), (1, 1), (2, 1), (2, 1), (1, 2), (1, 2)),
    "event": ((2, 1), (2, 1), (2, 1), (2, 2), (2, 2), (2, 2)),
}
"""Plots wide and tall, as the six faces of a die."""


@dataclass(frozen=True)
class Chamber:
    kind: Kind
    column: int
    row: int
    wide: int
    tall: int
    parent: int | None
    """The chamber that it hangs from in the tree. The entrance has none."""

    @property
    def plots(self) -> list[Plot]:
        return [(self.column + x, self.row + y) for y in range(self.tall) for x in range(self.wide)]


@dataclass(frozen=True)
class Doorway:
    chambers: tuple[int, int]
    """In the tree, the parent and then the child."""
    plot: Plot
    """The first chamber's plot, counted from the layout's corner..."""
    side: Side
    """...and the edge of it that the doorway is on."""
    loop: bool
    """Whether it is no part of the tree."""

    @property
    def beyond(self) -> Plot:
        """The second chamber's plot."""
        return self.plot[0] + STEPS[self.side][0], self.plot[1] + STEPS[self.side][1]


@dataclass(frozen=True)
class Layout:
    chambers: tuple[Chamber, ...]
    """Breadth first along the tree, from the entrance."""
    doorways: tuple[Doorway, ...]
    """Two chambers share one at most."""

    @staticmethod
    def of(chambers: Sequence[Chamber], doorways: Iterable[Doorway]) -> Layout:
        """Moved so that its box begins at plot (0, 0)."""
        left, top = min(each.column for each in chambers), min(each.row for each in chambers)
        return Layout(
            tuple(replace(each, column=each.column - left, row=each.row - top) for each in chambers),
            tuple(replace(each, plot=(each.plot[0] - left, each.plot[1] - top)) for each in doorways),
        )

    @property
    def size(self) -> tuple[int, int]:
        """Plots wide and tall."""
        return max(each.column + each.wide for each in self.chambers), max(c.row + c.tall for c in self.chambers)

    @property
    def events(self) -> list[int]:
        """The event rooms, from the shallowest in the tree to the deepest."""
        return [number for number, each in enumerate(self.chambers) if each.kind == "event"]

    @property
    def prize(self) -> int:
        """The last event room. In a finished layout it is the farthest of them, with one doorway, in a side."""
        return self.events[-1]

    @property
    def path(self) -> int:
        """The critical path: the chambers on the shortest way from the entrance to the prize, both counted."""
        return distances(self.neighbours, 0)[self.prize] + 1

    @cached_property
    def neighbours(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in self.chambers]
        for one, other in (doorway.chambers for doorway in self.doorways):
            found[one].append(other)
            found[other].append(one)
        return found


def distances(neighbours: Sequence[Sequence[int]], start: int) -> dict[int, int]:
    """The doorways between `start` and each chamber that it leads to, nearest first."""
    found, waiting = {start: 0}, [start]
    for here in waiting:
        for there in neighbours[here]:
            if there not in found:
                found[there] = found[here] + 1
                waiting.append(there)
    return found


def site(rooms: int) -> tuple[int, int]:
    """The most plots, across and down, that a layout of so many chambers may span."""
    scale = max(rooms / 16, 1) ** 0.5
    return round(7 * scale), round(5 * scale)
