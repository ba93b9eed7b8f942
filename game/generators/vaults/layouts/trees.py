"""The genome of a layout: a tree of chambers, each placed by the door of its parent that it hangs from."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper

Tree = NDArray[Any]
"""Nodes, with every parent before its children."""
Node = Any

NODE = np.dtype(
    [
        (name, np.int16)
        for name in (
            *("kind", "wide", "tall"),
            "doors",  # A bit for each door: twice its side, plus the plot along that side.
            *("parent", "door"),  # The door is the parent's...
            "entry",  # ...and meets this plot of the facing side.
            *("column", "row"),
            *("child", "sibling", "link"),  # Scratch.
        )
    ]
)
NOBODY = -1
DOORS = 8
LEFT, RIGHT, TOP, BOTTOM = range(4)


class Bench(NamedTuple):
    """What compiled code works on, as it cannot allocate."""

    dice: NDArray[np.uint64]
    plots: NDArray[np.int16]
    """Whose each plot is. The entrance is in the middle of the top row, with the site's whole width to each side."""
    span: NDArray[np.int64]
    """The first column in use, and the one after the last."""
    draft: Tree
    spare: Tree
    neighbours: NDArray[np.int16]
    """By chamber and door."""
    steps: NDArray[np.int16]
    queue: NDArray[np.int16]

    @staticmethod
    def of(rooms: int, across: int, down: int, seed: int) -> Bench:
        most = 3 * rooms
        return Bench(
            np.array([seed], np.uint64),
            np.zeros((down, 2 * across), np.int16),
            np.zeros(2, np.int64),
            np.zeros(most, NODE),
            np.zeros(most, NODE),
            np.zeros((most, DOORS), np.int16),
            np.zeros(most, np.int16),
            np.zeros(most, np.int16),
        )


@helper
def roll(dice: NDArray[np.uint64], faces: int) -> int:
    """From 0 to `faces` - 1, by the high bits of a linear congruential generator."""
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.int64(dice[0] >> np.uint64(33)) * faces >> 31)


@helper
def extent(node: Node, side: int) -> int:
    """How many plots long a side is."""
    return int(node.tall if side < TOP else node.wide)


@helper
def has_door(node: Node, door: int) -> bool:
    return bool(node.doors >> door & 1 and door & 1 < extent(node, door >> 1))


@helper
def beyond(node: Node, door: int) -> tuple[int, int]:
    """The plot that a door opens on."""
    side = door >> 1
    along = min(door & 1, extent(node, side) - 1)
    if side < TOP:
        return node.column + (node.wide if side == RIGHT else -1), node.row + along
    return node.column + along, node.row + (node.tall if side == BOTTOM else -1)


@helper
def settle(tree: Tree, number: int, plots: NDArray[np.int16], span: NDArray[np.int64]) -> bool:
    """Give a node the plots behind its parent's door, if they are free and within the site."""
    node, across = tree[number], plots.shape[1] // 2
    column, row = across, 0
    if number:
        side = node.door >> 1
        node.entry = min(node.entry, extent(node, side) - 1)
        column, row = beyond(tree[node.parent], node.door)
        column -= node.entry if side >= TOP else node.wide - 1 if side == LEFT else 0
        row -= node.entry if side < TOP else node.tall - 1 if side == TOP else 0
    left, right = min(span[0], column), max(span[1], column + node.wide)
    if row < 0 or row + node.tall > len(plots) or right - left > across:
        return False
    # A chamber is at most two plots each way, so its corners are all of it.
    last_column, last_row = column + node.wide - 1, row + node.tall - 1
    if max(plots[row, column], plots[row, last_column], plots[last_row, column], plots[last_row, last_column]) >= 0:
        return False
    plots[row, column] = plots[row, last_column] = plots[last_row, column] = plots[last_row, last_column] = number
    node.column, node.row, span[0], span[1] = column, row, left, right
    return True


@helper
def lay_out(draft: Tree, count: int, tree: Tree, plots: NDArray[np.int16], span: NDArray[np.int64]) -> int:
    """Copy a draft into `tree` breadth first, less the subtrees that do not fit or were cut. Returns its size."""
    for row in range(plots.shape[0]):
        for column in range(plots.shape[1]):
            plots[row, column] = NOBODY
    span[0] = span[1] = plots.shape[1] // 2
    for number in range(count):
        draft[number].child = NOBODY
    for number in range(count - 1, 0, -1):
        parent = draft[number].parent
        if parent != NOBODY:
            draft[number].sibling, draft[parent].child = draft[parent].child, number
    tree[0] = draft[0]
    settle(tree, 0, plots, span)
    here, laid = 0, 1
    while here < laid:
        child = tree[here].child
        while child != NOBODY:
            tree[laid] = draft[child]
            tree[laid].parent = here
            laid += settle(tree, laid, plots, span)
            child = draft[child].sibling
        here += 1
    return laid
