"""Laying overlapping frames on each other, and letting them vote on each cell."""

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.tiles import Grid
from game.formats.frames.lattice import Sight
from game.formats.frames.sheet import HIDDEN, ROAMERS

type Place = NDArray[np.int64]

ALIKE_IF_STEADY, ALIKE, ALIKE_AFTER_A_CUT = 0.35, 0.5, 0.75
"""The share of their landmarks that two frames must have in common where they overlap."""
STEADY = 3
"""The most tiles by which a steady camera changes its pace."""
FEW_LANDMARKS, JOLT = 12, 0.004
"""A small overlap counts for less, and so does each tile by which the camera would have changed its pace."""
LOOK_BACK, MOST_LOOKS = 5, 60
"""A frame is tried on the last few and then, in case of a cut to a checkpoint, on one in every few before."""
STILL = 0.3
"""In tiles. A frame that has moved less has no vote, or standing still would elect the HUD."""
PATROL = 2, 6
"""How far a creature is taken to roam, down and across."""
WEIGHTS = np.ones(len(tiles.LETTERS))
WEIGHTS[[tiles.KEY, tiles.POD, tiles.BRITTLE, tiles.DOOR]], WEIGHTS[[tiles.POLLEN, *tiles.TRACKS]] = 3, 10
"""These get taken, broken or covered, and so show in fewer frames than the air that they leave."""
WEIGHTS[[HIDDEN, *ROAMERS]] = 0


class Stretch:
    """Frames that overlap, and where the first cell of each lies."""

    def __init__(self, first: Sight) -> None:
        self._sights, self._places = [first], [np.zeros(2, np.int64)]
        self._pace = np.zeros(2)

    @property
    def travel(self) -> NDArray[np.int64]:
        """Of the camera, down and across."""
        return np.asarray(np.ptp(self._places, axis=0))

    def __len__(self) -> int:
        return len(self._sights)

    def join(self, sight: Sight) -> bool:
        latest = range(len(self))[::-1]
        for earlier in (*latest[:LOOK_BACK], *latest[LOOK_BACK::LOOK_BACK][:MOST_LOOKS]):
            other, is_late = self._sights[earlier], earlier in latest[:LOOK_BACK]
            slip = other.corner - sight.corner
            likeness, shift = _overlap(other.grid, sight.grid, self._pace - slip)
            is_steady = abs(shift + slip - self._pace).max() <= STEADY
            if likeness >= (ALIKE_IF_STEADY if is_late and is_steady else ALIKE if is_late else ALIKE_AFTER_A_CUT):
                self._sights.append(sight)
                self._places.append(self._places[earlier] + shift)
                self._pace = (shift + slip) * (earlier == latest[0])
                return True
        return False

    def picture(self) -> Grid:
        """HIDDEN where no frame says."""
        places = self._places - np.min(self._places, axis=0)
        shape = np.max(places + [sight.grid.shape for sight in self._sights], axis=0)
        votes, voted_at = np.zeros((*shape, len(tiles.LETTERS)), np.float64), np.inf
        for sight, place in zip(self._sights, places, strict=True):
            if abs(place - sight.corner - voted_at).max() >= STILL:
                voted_at, (rows, columns) = place - sight.corner, np.indices(sight.grid.shape)
                votes[rows + place[0], columns + place[1], sight.grid] += 1
        # The HUD's coin passes over a cell once, so a first sighting is never worth more than one.
        votes = np.minimum(votes, 1) * (WEIGHTS > 0) + np.maximum(votes - 1, 0) * WEIGHTS
        picture = np.where(votes.any(axis=2), votes.argmax(axis=2), HIDDEN).astype(np.uint8)
        for kind in ROAMERS:
            seen = [np.argwhere(sight.grid == kind) + place for sight, place in zip(self._sights, places, strict=True)]
            for row, column in _head_count(seen):
                if picture[row, column] in (tiles.AIR, HIDDEN):
                    picture[row, column] = kind
        return picture


def _head_count(seen: list[Place]) -> Place:
    """Creatures roam. In each patrol there are as many as were ever seen at once, where they were first seen."""

    def near(cells: Place, cell: Place) -> int:
        return int((abs(cells - cell) <= PATROL).all(axis=1).sum())

    every, counted = np.concatenate(seen), np.empty((0, 2), np.int64)
    for cells in seen:
        for cell in cells:
            if near(counted, cell) < near(cells, cell) and near(every, cell) >= min(len(seen), 3):
                counted = np.vstack([counted, cell])
    return counted


def _overlap(before: Grid, after: Grid, expected: NDArray[np.float64]) -> tuple[float, Place]:
    """The shift at which their landmarks agree best, by Dice's coefficient, and that agreement."""
    marks, size = (_landmarks(before), _landmarks(after)), (len(before) + len(after), before.shape[1] + after.shape[1])
    kinds = np.unique(marks[0][marks[0] > 0])[:, None, None]

    def correlate(one: NDArray[np.bool_], other: NDArray[np.bool_]) -> NDArray[np.float64]:
        return np.asarray(np.fft.irfft2(np.multiply(np.fft.rfft2(one, size), np.fft.rfft2(other, size).conj()), size))

    shared = correlate(marks[0] == kinds, marks[1] == kinds).sum(axis=0)
    within = correlate(marks[0] > 0, after != HIDDEN) + correlate(before != HIDDEN, marks[1] > 0)
    likeness = 2 * shared / (np.maximum(within, 2 * shared) + FEW_LANDMARKS)
    shifts = (np.indices(size).transpose(1, 2, 0) + after.shape) % size - after.shape
    best = np.unravel_index((likeness - JOLT * abs(shifts - expected).sum(axis=2)).argmax(), likeness.shape)
    return float(likeness[best]), shifts[best]


def _landmarks(grid: Grid) -> Grid:
    """Things that stay put, and rock by which of its sides are open."""
    is_open = np.pad(~tiles.among(grid, tiles.ROCK, HIDDEN), 1)
    sides = is_open[:-2, 1:-1] + 2 * is_open[1:-1, :-2] + 4 * is_open[1:-1, 2:] + 8 * is_open[2:, 1:-1]
    faces = np.where(sides > 0, len(tiles.LETTERS) + sides, 0)
    return np.where(grid == tiles.ROCK, faces, grid * (WEIGHTS[grid] > 0)).astype(np.uint8)
