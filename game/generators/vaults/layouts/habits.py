"""What dungeons are like, as two Bayes nets: one of the whole, and one of each room. After Summerville et al."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.formats.dungeon_dot import Dungeon
from game.generators.vaults.layouts.dials import FEWEST_ROOMS, LONGEST_PATH
from game.generators.vaults.layouts.layout import EVENT, EVENTS, HALL, KINDS, ROOM, SHORTEST_LOOP, distances
from game.learning.bayes_net import BayesNet, Variable

MOST_LEARNED = 60
"""A tree of more rooms than this can seldom be laid on plots."""
MOST_LOOPS, LONGEST_LOOP, MOST_BRANCHES, STAGES = 6, 10, 3, 4
NEEDS = 0, 0.5, 1, 2
"""The upper bounds of the classes of `need`, but for the last."""

WHOLE = {
    "rooms": Variable(MOST_LEARNED + 1),
    "path": Variable(LONGEST_PATH + 1, ("rooms",)),
    "loops": Variable(MOST_LOOPS + 1, ("rooms",)),
    "girth": Variable(LONGEST_LOOP - SHORTEST_LOOP + 1, ("loops",)),  # The mean loop, beyond the shortest.
    "third_event": Variable(2, ("rooms",)),
}
EACH_ROOM = {
    "on_path": Variable(2),
    "stage": Variable(STAGES, ("on_path",)),  # Its depth, against the prize's.
    "need": Variable(len(NEEDS) + 1, ("on_path",)),  # Rooms yet to hang, for each room yet to branch.
    "branches": Variable(MOST_BRANCHES + 1, ("on_path", "stage", "need")),  # Children that are off the path.
    "before": Variable(len(KINDS), ("on_path",)),  # Its parent's kind.
    "kind": Variable(len(KINDS), ("on_path", "branches", "before")),
}
WHOLE_PRIOR, ROOM_PRIOR = 1e-6, 1.0
KIN, FAINTEST = 0.25, 1e-3
"""A dungeon tells of other sizes by a bell curve this wide in the logarithm of size, and never less than this."""
EVENT_MARKS, HALL_MARK = {"b", "m", "I", "t"}, "h"


@dataclass(frozen=True)
class Habits:
    whole: BayesNet
    each_room: BayesNet

    @staticmethod
    def of(dungeons: Sequence[Dungeon]) -> Habits:
        """Rooms that the start does not lead to are left out. It must lead to a prize; the farthest counts."""
        studies = [_Study(dungeon) for dungeon in dungeons]
        wholes, weights = zip(*(case for study in studies for case in study.wholes()), strict=True)
        rooms = [case for study in studies for case in study.rooms()]
        return Habits(
            BayesNet.fit(WHOLE, wholes, weights, WHOLE_PRIOR),
            BayesNet.fit(EACH_ROOM, rooms, [1] * len(rooms), ROOM_PRIOR),
        )


def stage_of(depth: int, path: int) -> int:
    return min(STAGES * depth // path, STAGES - 1)


def need_of(unhung: int, waiting: int) -> int:
    return bisect_left(NEEDS, unhung / waiting)


class _Study:
    """A dungeon as a tree, breadth first from its start, with the other doors as loops."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.neighbours, self.depths = dungeon.neighbours, distances(dungeon.neighbours, dungeon.start)
        self.kinds = [EVENT if marks & EVENT_MARKS else HALL if HALL_MARK in marks else ROOM for marks in dungeon.marks]
        self.parents = {room: min(self.neighbours[room], key=self.depths.__getitem__) for room in list(self.depths)[1:]}
        self.path = [max(sorted(dungeon.prizes), key=lambda room: self.depths.get(room, 0))]
        while self.path[0] != dungeon.start:
            self.path.insert(0, self.parents[self.path[0]])

    def wholes(self) -> Iterator[tuple[tuple[int, ...], float]]:
        """The dungeon scaled to every size, so that a few of them inform sizes that none has."""
        size, loops = len(self.depths), list(self._loops())
        girth = min(max(round(sum(loops) / max(len(loops), 1)), SHORTEST_LOOP), LONGEST_LOOP) - SHORTEST_LOOP
        events = sum(self.kinds[room] == EVENT for room in self.depths)
        for rooms in range(FEWEST_ROOMS, MOST_LEARNED + 1):
            scale = rooms / size
            weight = max(math.exp(-((math.log(scale) / KIN) ** 2) / 2), FAINTEST)
            rest = min(round(len(loops) * scale), MOST_LOOPS), girth, int(round(events * scale) >= EVENTS)
            path = len(self.path) * math.sqrt(scale)  # As the side of the map grows.
            for whole, share in (int(path), 1 - path % 1), (int(path) + 1, path % 1):
                yield (rooms, min(whole, LONGEST_PATH), *rest), weight * share

    def rooms(self) -> Iterator[tuple[int, ...]]:
        """In the order in which they are sampled: the critical path, and then its branches breadth first."""
        order, unhung = self.path[:-1], len(self.depths) - len(self.path)
        for place, room in enumerate(order):
            branches = [each for each in self.neighbours[room] if self.parents.get(each) == room]
            branches = [each for each in branches if each not in self.path]
            yield (
                int(room in self.path),
                stage_of(self.depths[room], len(self.path)),
                need_of(unhung, len(order) - place),
                min(len(branches), MOST_BRANCHES),
                self.kinds[self.parents.get(room, room)],
                self.kinds[room],
            )
            order += branches
            unhung -= len(branches)

    def _loops(self) -> Iterator[int]:
        """For each door that is no part of the tree, the rooms in the shortest loop through it."""
        for one in self.parents:
            for other in self.neighbours[one]:
                if other > one and self.parents[one] != other and self.parents.get(other) != one:
                    without = list(self.neighbours)
                    without[one] = tuple(each for each in without[one] if each != other)
                    yield distances(without, one)[other] + 1
