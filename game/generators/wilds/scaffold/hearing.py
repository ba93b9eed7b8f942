"""What a network is told of a note that it might play: the scaffold in the slices round it, and its own last notes.

Notes come as rows of onset, pitch, duration and thickness. Inputs go out as columns, one for each note.
"""

import numpy as np

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.wilds.makeup import depths
from game.generators.wilds.scaffold.voices import Note, Voice
from game.learning.network import Floats
from game.prover.perches import Flags, Numbers

SOLID, FLOOR, FOOTING, THING, THORNS, TAKEN = range(6)
LOW, HIGH = 0, 1
"""The side of the note from which a bound is counted: its left or bottom, or its right or top."""
WIDTH, HEIGHT = ((LOW, 0), (HIGH, 0)), ((LOW, 0), (HIGH, 0))
LEFT, RIGHT, TOP_ROW = ((LOW, -1), (LOW, 0)), ((HIGH, 0), (HIGH, 1)), ((HIGH, -1), (HIGH, 0))
UNDER, OVER = LEFT, RIGHT
SHARE, ANY, ALL = range(3)
EARS = (
    # What it listens for, between which columns and rows, and how it sums that up.
    (FLOOR, WIDTH, UNDER, SHARE),
    (SOLID, WIDTH, UNDER, ALL),
    (FLOOR, ((LOW, -2), (HIGH, 2)), UNDER, ALL),
    (FLOOR, WIDTH, ((LOW, -2), (LOW, -1)), ANY),
    (FLOOR, WIDTH, ((LOW, -4), (LOW, 0)), ANY),
    (FLOOR, WIDTH, ((LOW, -SCREEN), (LOW, 0)), ANY),
    (FLOOR, WIDTH, OVER, ANY),
    (FLOOR, WIDTH, ((HIGH, 0), (HIGH, 2)), ANY),
    (SOLID, LEFT, HEIGHT, SHARE),
    (SOLID, RIGHT, HEIGHT, SHARE),
    (FOOTING, LEFT, TOP_ROW, ANY),
    (FOOTING, RIGHT, TOP_ROW, ANY),
    (FOOTING, ((LOW, -4), (LOW, 0)), ((HIGH, -4), (HIGH, 1)), ANY),
    (FOOTING, ((HIGH, 0), (HIGH, 4)), ((HIGH, -4), (HIGH, 1)), ANY),
    (FOOTING, ((LOW, -3), (HIGH, 3)), ((HIGH, -4), (HIGH, -2)), ANY),
    (FOOTING, ((LOW, -3), (HIGH, 3)), ((HIGH, 1), (HIGH, 3)), ANY),
    (FOOTING, ((LOW, -3), (HIGH, 3)), ((HIGH, -2), (HIGH, 1)), ANY),
    (FOOTING, ((HIGH, 0), (HIGH, 4)), ((HIGH, 3), (HIGH, 6)), ANY),
    (SOLID, ((LOW, -1), (HIGH, 1)), ((LOW, 0), (HIGH, 1)), ANY),
    (THING, ((LOW, -1), (HIGH, 1)), ((LOW, -1), (HIGH, 1)), ANY),
    (THING, ((LOW, -3), (HIGH, 3)), ((LOW, -3), (HIGH, 3)), ANY),
    (THORNS, WIDTH, ((LOW, -5), (LOW, 0)), ANY),
)
_PLANES, _HOW = (np.array([ear[part] for ear in EARS])[:, None] for part in (0, 3))
_BOUNDS = np.array([ear[1:3] for ear in EARS])
RIM = SCREEN + 2
SILENCE = np.array([-4 * SCREEN, 0, 1, 1])
"""Stands for the note before the first."""
INPUTS, EDGE_INPUTS = len(EARS) + 14, 23


def rows_of(notes: list[Note]) -> Numbers:
    rows = [(onset, pitch, figure.duration, figure.thickness) for onset, pitch, figure in notes]
    return np.array(rows, np.int64).reshape(-1, 4)


class Scaffold:
    """The voices so far, as summed-area tables by column and by row from the bottom."""

    def __init__(self, lines: Grid, upward: bool, voice: Voice, free: Flags | bool = True) -> None:
        self._upward = upward
        # Beyond its ends a strip goes on as it was. A climb has rock to each side, and any other sky and pit.
        grid = np.full((len(lines) + 2 * RIM, SCREEN + 2 * RIM), tiles.ROCK if upward else tiles.AIR, np.uint8)
        grid[:, RIM:-RIM] = lines.take(np.arange(-RIM, len(lines) + RIM), axis=0, mode="clip")
        taken = np.ones(grid.shape, np.bool_)
        taken[RIM:-RIM, RIM:-RIM] = (lines != voice.into) | ~np.asarray(free)
        grid, taken = (grid.T, taken.T) if upward else (grid, taken)
        solid, floor = tiles.SOLID.take(grid), tiles.FLOOR.take(grid)
        planes = solid, floor, floor & ~np.roll(solid, -1, axis=1), grid > tiles.ROCK, grid == tiles.THORNS, taken
        self._sums = np.zeros((len(planes), grid.shape[0] + 1, grid.shape[1] + 1), np.int32)
        self._sums[:, 1:, 1:] = np.array(planes).cumsum(1, np.int32).cumsum(2, np.int32)

    def has_room(self, notes: Numbers) -> Flags:
        (left, right), (bottom, top) = self._sides(notes)
        return np.asarray(self._count(TAKEN, left, right, bottom, top) == 0)

    def heard(self, notes: Numbers) -> Floats:
        sides = self._sides(notes)
        left, right, bottom, top = (
            sides[axis, _BOUNDS[:, axis, end, 0]] + _BOUNDS[:, axis, end, 1:] for axis in (0, 1) for end in (0, 1)
        )
        shares = self._count(_PLANES, left, right, bottom, top) / ((right - left) * (top - bottom))
        _, pitch, duration, thickness = notes.T
        middle = (pitch + thickness / 2) / (SCREEN / 2) - 1
        itself = np.ones(len(notes)), middle, middle**2, duration / 8, thickness / 8
        summed = np.where(_HOW == SHARE, shares, np.where(_HOW == ANY, shares > 0, shares == 1))
        return np.concatenate([summed - 0.5, itself], dtype=np.float32)

    def _sides(self, notes: Numbers) -> Numbers:
        """By axis, by LOW or HIGH, and by note."""
        sides = np.stack([notes[:, :2], notes[:, :2] + notes[:, 2:]]).transpose(2, 0, 1) + RIM
        return sides[::-1] if self._upward else sides

    def _count(self, plane: Numbers | int, left: Numbers, right: Numbers, bottom: Numbers, top: Numbers) -> Numbers:
        _, wide, high = self._sums.shape
        left, right, sums = (plane * wide + left) * high, (plane * wide + right) * high, self._sums.ravel()
        return np.asarray(sums[right + top] - sums[left + top] - sums[right + bottom] + sums[left + bottom])


def echo(notes: Numbers, last: Numbers) -> Floats:
    """The voice's own output, fed back: how each note stands to the last that it played."""
    rest, leap = notes[:, 0] - last[..., 0] - last[..., 2], abs(notes[:, 1] - last[..., 1])
    fresh = np.exp(-np.maximum(rest, 0) / 4)
    alike = (notes[:, 2:] == last[..., 2:]).all(axis=1)
    apart = np.maximum(notes[:, 1] - last[..., 1] - last[..., 3], last[..., 1] - notes[:, 1] - notes[:, 3])
    inputs = (
        *(rest < 0, rest == 0, (rest <= 0) & (apart <= 1), (rest == 1) & (apart < 0), np.clip(rest / 32, 0, 1)),
        *(fresh, fresh * (leap == 0), fresh * (apart <= 2), fresh * alike),
    )
    return np.array(inputs, np.float32)


def edge_heard(lines: Grid, notes: Numbers, last: Numbers, before: Numbers) -> Floats:
    """For the ground and the roof, which hear their last two notes. The roof hears the ground too."""
    onset, _, duration, depth = notes.T
    was, earlier, brief = last[..., 3], before[..., 3], last[..., 2] <= 1
    rise, leapt = depth - was, (was == 0) & (earlier > 0)
    ground = depths(lines)[0]
    span = np.minimum(onset[:, None] + np.minimum(np.arange(SCREEN), duration[:, None] - 1), len(lines) - 1)
    facing = ground[span]
    room = SCREEN - depth - facing.max(axis=1)
    inputs = (
        *(np.ones(len(notes)), depth / 8, depth == 0, duration / 8, duration == 1),
        *(rise == 0, abs(rise) == 1, abs(rise) / 4, (rise > 3) & ~leapt, (rise < -3) & (depth > 0)),
        *(depth == earlier, brief & (depth == earlier), brief & (rise * (was - earlier) > 0), brief & (duration == 1)),
        *(brief & (abs(rise) == 1), leapt * abs(depth - earlier) / 4, leapt & (depth > earlier + 2)),
        *((duration == 1) & (abs(rise) > 1), (depth == 0) * was / 8),
        *(room < 4, room < 7, depth == facing[:, 0], facing[:, 0] * depth / 32),
    )
    return np.array(inputs, np.float32)
