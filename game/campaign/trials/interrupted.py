"""Interrupted: the Sprout grows a cave by the tombs' automaton, a chamber at a time, and the player says when.

Stone only ever spreads. Too soon there is nothing to stand on, and too late the way has grown shut.
"""

import functools
import itertools
from dataclasses import dataclass

import numpy as np

from game.campaign.trials.puzzle import BRAMBLES, HEIGHT, UNSET, WIDTH, Growth, Move, Puzzle, Settings
from game.engine.level import Cell, Level, layers
from game.engine.tiles import AIR, CHECKPOINT, EXIT, ROCK, START, THORNS, Grid
from game.generators.tombs.cave import Mask, erode
from game.prover.paths import NEVER
from game.prover.survey import Survey

CHAMBERS, SPAN, WALL, FIRST = 3, 10, 2, 3
ROOF, DOORWAY = 3, 3
BEATS, EROSIONS = 30, 2
SKIPPED = 4
"""Up to so many beats are left out, where a chamber could be crossed for too long."""
CHANCES = np.linspace(0.12, 0.66, BEATS + SKIPPED)
"""The share of the starting state that is stone, at each beat."""
MOMENTS, CLIMBS = (4, 3, 2), (2, 3, 4)
"""By depth: for how many beats a chamber can be crossed, and how far one doorway may be above another."""
SOONEST, LATEST = 7, 22
NOISES_TRIED = 40


def columns_of(chamber: int) -> range:
    return range(left := FIRST + chamber * (SPAN + WALL), left + SPAN)


@dataclass(frozen=True, eq=False)
class Cave(Growth):
    @functools.cached_property
    def reached(self) -> list[Cell]:
        """The footholds that can be got to."""
        return [(column, row) for row, column in np.argwhere(Survey(self.level).soonest < NEVER).tolist()]


class Interrupted(Puzzle[Cave]):
    """A setting is the beat at which one chamber was stopped."""

    name, title = "interrupted", "Say when"
    gist = "Stop a growing cave at the right moment"
    line = "Stop each chamber when there is stone enough to cross, and before it grows shut."
    start = (UNSET,) * CHAMBERS
    stone: list[Mask]
    """For each chamber: by beat, row and column."""
    moments: list[range]
    """For each chamber, the beats at which it can be crossed."""

    def choices(self, slot: int) -> range:
        return range(UNSET, BEATS)

    def why_not(self, settings: Settings, move: Move) -> str:
        return "Let it grow again first" * (UNSET not in (settings[move.slot], move.choice))

    def pressed(self, settings: Settings, slot: int) -> Move:
        return Move(slot, UNSET)

    def hint(self, settings: Settings) -> Move | None:
        amiss = (chamber for chamber, beat in enumerate(settings) if beat not in self.moments[chamber])
        return next((Move(each, self.answer[each] if settings[each] == UNSET else UNSET) for each in amiss), None)

    def verdict(self, chamber: int, beat: int) -> str:
        if beat == UNSET:
            return "Say when!"
        early = beat < self.moments[chamber].start
        return "" if beat in self.moments[chamber] else "Too soon to cross" if early else "Too late to cross"

    def grow(self, settings: Settings) -> Cave:
        picture = self.arena.picture.copy()
        for chamber, beat in enumerate(settings):
            if beat != UNSET:
                picture[:, columns_of(chamber)] = self._filled(chamber, self.stone[chamber][beat])
        faults = (self.verdict(chamber, beat) for chamber, beat in enumerate(settings))
        if not (fault := next(filter(None, faults), "")):
            # Brambles in each hollow that has no way out, so that a fall there leads back to safe ground.
            survey = Survey(Level(*layers(picture)))
            picture[survey.by_cell(survey.dead_ends)[0] & (picture == AIR)] = THORNS
        return Cave(Level(*layers(picture)), fault)

    def _invent(self, rng: np.random.Generator) -> bool:
        climb, picture = CLIMBS[self.depth], np.full((HEIGHT, WIDTH), ROCK, np.uint8)
        floors = (rng.integers(9, 14) + rng.integers(-climb, 2, CHAMBERS + 1).cumsum()).tolist()
        if not all(ROOF + DOORWAY + 1 <= floor <= BRAMBLES - 4 for floor in floors):
            return False
        for chamber, floor in enumerate(floors):
            left = columns_of(chamber).start
            picture[floor - DOORWAY : floor, left - (WALL if chamber else FIRST) : left + FIRST] = AIR
            picture[floor - 1, left - 1] = CHECKPOINT
        for columns in map(columns_of, range(CHAMBERS)):
            picture[ROOF:BRAMBLES, columns], picture[BRAMBLES, columns] = AIR, THORNS
        picture[floors[0] - 1, :FIRST], picture[floors[-1] - 1, -FIRST:] = (AIR, START, AIR), (AIR, EXIT, AIR)
        self.arena, self.stone, self.moments = Level(*layers(picture)), [], []
        if not all(self._sow(chamber, floors[chamber : chamber + 2], rng) for chamber in range(CHAMBERS)):
            return False
        self.answer = tuple(beats[len(beats) // 2] for beats in self.moments)
        return True

    def _sow(self, chamber: int, floors: list[int], rng: np.random.Generator) -> bool:
        """Find a starting state whose chamber can be crossed for one brief moment."""
        columns, length = columns_of(chamber), MOMENTS[self.depth]
        alone = self.arena.grids[0][:, columns.start - WALL : columns.stop + WALL].copy()
        alone[floors[0] - 1, 0], alone[floors[1] - 1, -1] = START, EXIT
        for _ in range(NOISES_TRIED):
            stone = _grown(alone, rng)
            beats = (beat for beat, rock in enumerate(stone) if _crossable(np.where(rock, np.uint8(ROCK), alone)))
            found = list(itertools.islice(beats, length + SKIPPED + 1))
            moment = range(found[0], found[0] + length) if found else range(0)
            if SOONEST <= moment.start <= LATEST and found[:length] == [*moment] and len(found) <= length + SKIPPED:
                self.stone.append(np.delete(stone, found[length:], axis=0)[:BEATS, :, WALL:-WALL])
                self.moments.append(moment)
                return True
        return False

    def _filled(self, chamber: int, stone: Mask) -> Grid:
        return np.where(stone, np.uint8(ROCK), self.arena.grids[0][:, columns_of(chamber)])


def _grown(chamber: Grid, rng: np.random.Generator) -> Mask:
    """Its stone at each beat. The walls vote, and the doorways stay open."""
    walls, inside = chamber == ROCK, np.zeros(chamber.shape, np.bool_)
    inside[ROOF : BRAMBLES + 1, WALL:-WALL] = True
    stone = rng.random(chamber.shape) < CHANCES[:, np.newaxis, np.newaxis]
    for _ in range(EROSIONS):
        stone = erode(stone & inside | walls, "shelves")
    return stone & inside


def _crossable(picture: Grid) -> bool:
    return _has_route(picture.tobytes(), picture.shape[1])


@functools.lru_cache(maxsize=1)
def _has_route(cells: bytes, width: int) -> bool:
    """Many a beat is the same as the last."""
    return Survey(Level(*layers(np.frombuffer(cells, np.uint8).reshape(-1, width)))).has_route
