"""The cellular automaton, and what grows on the cave it leaves.

Every choice is read from a field of noise fixed by the seed, so that a lever or a dial changes only what it must.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.base.seeds import stream
from game.engine.level import Lever
from game.engine.tiles import AIR, LEDGE, ROCK, THORNS, VINE, Grid, footholds
from game.generators.tombs.dials import MAX_HEIGHT, MAX_WIDTH, TombDials

Field = NDArray[np.float64]
Mask = NDArray[np.bool_]

RULES = {
    "shelves": np.array([[0, 2, 2, 2, 0], [1, 2, 3, 2, 1], [0, 2, 2, 2, 0]]),
    "caverns": np.ones((3, 3), int),
    "chimneys": np.array([[0, 2, 2, 2, 0], [1, 2, 3, 2, 1], [0, 2, 2, 2, 0]]).T,
}
"""A cell becomes stone when stone holds most of these votes around it."""
REROLLED_STONE, REROLLED_GROWTH = 0.012, 0.3
"""The share of each field that an attempt draws afresh. Small, so that every attempt is recognizably one cave;
it grows only for a cave that has failed again and again."""
LONGEST_VINE = 6


@dataclass(frozen=True)
class Caves:
    distinct: Grid
    """Every cave that the levers can make. States that add up to the same settings share one."""
    of_state: NDArray[np.int64]
    settings: Field
    """Each lever state's chance and iterations."""


class Noise:
    def __init__(self, dials: TombDials, seed: int, attempt: int) -> None:
        self._shape, self._seed, self._attempt = (dials.height, dials.width), seed, attempt

    def stone(self) -> Field:
        """The automaton's starting state: a cell is stone where this is below the chance."""
        return self.field("stone", REROLLED_STONE)

    def field(self, name: str, rerolled: float = 0) -> Field:
        # Drawn at the largest size and cropped, so that a wider cave is the same cave with more of it.
        values = stream(self._seed, name).random((MAX_HEIGHT, MAX_WIDTH))
        if self._attempt and rerolled:
            chosen, fresh = stream(self._seed, name, self._attempt).random((2, MAX_HEIGHT, MAX_WIDTH))
            values = np.where(chosen < rerolled * (1 + self._attempt // 5), fresh, values)
        return values[: self._shape[0], : self._shape[1]]


def choose_levers(dials: TombDials, turn: int) -> list[Lever]:
    """Two mixes take turns. Thinning opens a cave; thickening and eroding are what give a reason to pull back."""
    thin, thicken = Lever("stone", -dials.chance_step), Lever("stone", dials.chance_step)
    erode = Lever("erosion", dials.iteration_step)
    mixes = [thin, erode, thin, thicken, erode, thin], [thin, erode, thicken, erode, thin, thin]
    return mixes[turn % 2][: dials.levers]


def grow_caves(dials: TombDials, levers: list[Lever], noise: Noise) -> Caves:
    pulled = np.arange(1 << len(levers))[:, np.newaxis] >> np.arange(len(levers)) & 1
    steps = np.array([(lever.step, 0) if lever.kind == "stone" else (0, lever.step) for lever in levers])
    settings, cave_of = np.unique(pulled @ steps + (dials.chance, dials.iterations), axis=0, return_inverse=True)
    stone = noise.stone() * 100 < settings[:, 0, np.newaxis, np.newaxis]
    for done in range(int(settings[:, 1].max())):
        eroding = settings[:, 1] > done
        stone[eroding] = erode(stone[eroding], dials.rule)
    caves = np.where(stone, ROCK, AIR).astype(np.uint8)
    _jut_ledges(caves, noise.field("ledges", REROLLED_GROWTH) < dials.ledges * 0.011)
    _hang_vines(caves, noise.field("vines", REROLLED_GROWTH) < dials.vines * 0.007, noise.field("vine lengths"))
    _sow_thorns(caves, noise.field("thorns") < dials.thorns * 0.06)
    return Caves(caves, cave_of, settings[cave_of])


def erode(stone: Mask, rule: str) -> Mask:
    """One iteration of the automaton over a stack of caves. The border is always stone."""
    votes = RULES[rule]
    height, width = stone.shape[1:]
    above, beside = votes.shape[0] // 2, votes.shape[1] // 2
    padded = np.pad(stone, ((0, 0), (above, above), (beside, beside)), constant_values=True).astype(np.uint8)
    tally = sum(
        int(weight) * padded[:, row : row + height, column : column + width]
        for (row, column), weight in np.ndenumerate(votes)
    )
    worn: Mask = 2 * np.asarray(tally) > votes.sum()
    worn[:, [0, -1], :] = worn[:, :, [0, -1]] = True
    return worn


def beside(cells: Mask, across: int, down: int) -> Mask:
    """For each cell, the value this far away. The stone border keeps the wrap-around from mattering."""
    return np.roll(cells, (-down, -across), axis=(-2, -1))


def _jut_ledges(caves: Grid, chosen: Mask) -> None:
    air = caves == AIR
    roomy = air & beside(air, 0, -1) & beside(air, 0, 1) & beside(air, 0, 2)
    for side in (-1, 1):
        roots = chosen & roomy & beside(~air, -side, 0) & beside(roomy, side, 0) & beside(air, 2 * side, 0)
        roots &= ~beside(roots, 0, -1) & ~beside(caves == LEDGE, 0, 1) & ~beside(caves == LEDGE, 0, -1)
        caves[roots | beside(roots, -side, 0)] = LEDGE


def _hang_vines(caves: Grid, chosen: Mask, lengths: Field) -> None:
    clear = (caves == AIR) & beside(caves == AIR, 0, 1)
    roots = chosen & clear & beside(clear, 0, 1) & beside(clear, 0, 2) & beside(caves == ROCK, 0, -1)
    roots &= ~beside(roots, -1, 0)
    left = np.where(roots, 3 + (lengths * (LONGEST_VINE - 2)).astype(int), 0)
    while left.any():
        caves[left > 0] = VINE
        left = np.maximum(np.roll(left, 1, axis=-2) - 1, 0) * clear


def _sow_thorns(caves: Grid, chosen: Mask) -> None:
    """Only where there is safe floor on both sides and room to jump."""
    open_above = beside(caves != ROCK, 0, -1) & beside(caves != ROCK, 0, -2)
    floor = footholds(caves) & open_above & beside(caves == ROCK, 0, 1)
    sown = chosen & (caves == AIR) & floor & beside(floor, -1, 0) & beside(floor, 1, 0)
    caves[sown & ~beside(sown, -2, 0)] = THORNS
