"""Example levels as a model sees them: grids of symbols, in whatever alphabet their files use."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.base.paths import shipped
from game.engine import tick, tiles
from game.engine.level import SCREEN, Level
from game.engine.tiles import Grid
from game.engine.world import Buttons, World, new_world
from game.formats.legends import outside_the_void, style_by_shape, translate
from game.formats.level_text import read_level
from game.formats.model_file import Model, Notes

FEWEST_CELLS = 2 * SCREEN * SCREEN
MOST_CELLS = 2_000_000
MOST_TICKS = 2_000_000
"""In all the runs of a corpus: nine hours of play."""
AIR = 0
"""In every alphabet."""


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    symbols: Grid
    """At least a screen each way: a smaller level is padded with air above and to the right."""
    inside: NDArray[np.bool_]
    """False in the void between screens."""
    style: int
    level: Level
    runs: tuple[Buttons, ...] = ()
    """Wins of it by a player, for a learner that heeds them."""


@dataclass(frozen=True, eq=False)
class Corpus:
    letters: str
    """For each symbol, its letter in the files. A letter that means two things in two games is two symbols."""
    tiles: Grid
    """For each symbol, the tile that it is here."""
    examples: tuple[Example, ...]

    @staticmethod
    def of(levels: Mapping[str, Level], runs: Mapping[str, Sequence[Buttons]] = {}) -> Corpus:
        """From levels, and any runs through them, by name. Raises BadInput if there is too little to learn from."""
        if not levels:
            raise BadInput("there are no levels to learn from")
        spelled = {name: _spell(level) for name, level in levels.items()}
        cells = sum(int(inside.sum()) for _, inside in spelled.values())
        if cells < FEWEST_CELLS:
            raise BadInput(f"the levels have {cells} tiles in all, too few to learn from; give {FEWEST_CELLS} or more")
        if cells > MOST_CELLS:
            raise BadInput(f"the levels have {cells:,} tiles in all, past the limit of {MOST_CELLS:,}")
        if (ticks := sum(len(run) for some in runs.values() for run in some)) > MOST_TICKS:
            raise BadInput(f"the replays have {ticks:,} ticks in all, past the limit of {MOST_TICKS:,}")
        for name, some in runs.items():
            if faults := [fault for run in some if (fault := fault_in_run(levels[name], run))]:
                raise BadInput(f"level {name}: {faults[0]}")
        codes = np.unique(np.concatenate([[AIR], *(spelling[inside] for spelling, inside in spelled.values())]))
        if not tiles.FLOOR[codes >> 8].any():
            raise BadInput("the levels have no ground to learn from")
        examples = []
        for name, (spelling, inside) in spelled.items():
            symbols = np.searchsorted(codes, np.where(inside, spelling, codes[tiles.FLOOR[codes >> 8]][0]))
            padding = (max(SCREEN - len(inside), 0), 0), (0, max(SCREEN - inside.shape[1], 0))
            style = int(np.argmax((levels[name].style or style_by_shape(inside)).shares))
            grids = np.pad(symbols, padding).astype(np.uint8), np.pad(inside, padding, constant_values=True)
            examples.append(Example(name, *grids, style, levels[name], tuple(runs.get(name, ()))))
        air = "-" if all(level.foreign for level in levels.values()) else "."
        return Corpus(
            air + "".join(chr(code & 255) for code in codes[1:]), (codes >> 8).astype(np.uint8), tuple(examples)
        )

    @property
    def styles(self) -> tuple[int, ...]:
        return tuple(sorted({example.style for example in self.examples}))

    def model(
        self, kind: str, settings: msgspec.Struct, seed: int, arrays: dict[str, NDArray[Any]], **extra: Any
    ) -> Model:
        """A model that was learned from this corpus."""
        sources = tuple(example.name for example in self.examples)
        about = self.letters, tuple(self.tiles.tolist()), self.styles, sources
        return Model(Notes(kind, *about, seed, msgspec.structs.asdict(settings), extra), arrays)


def unharmable(level: Level) -> World:
    """Where a run begins. A replay does not say whether the assist was on, and hearts change nothing else."""
    world = new_world(level)
    world.warded = 1
    return world


def fault_in_run(level: Level, run: Buttons) -> str | None:
    tick.run(world := unharmable(level), level.stage, run)
    return None if world.won else "its replay does not reach the way out; was it played on another level?"


def held_out(levels: Mapping[str, Level]) -> tuple[dict[str, Level], dict[str, Level]]:
    """Those to learn from, and every fourth from the second on, to judge by."""
    unseen = {name: levels[name] for name in sorted(levels)[1::4]}
    return {name: level for name, level in levels.items() if name not in unseen}, unseen


def own_levels() -> dict[str, Level]:
    return {path.name: read_level(path) for path in sorted(shipped("levels/wilds").glob("*.txt"))}


@functools.cache
def own_corpus() -> Corpus:
    return Corpus.of(own_levels())


def _spell(level: Level) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    """Each cell's tile and letter in one number, which for plain air is 0; and which cells are part of the level."""
    picture, inside = level.picture, np.full(level.things.shape, not level.pieces)
    letters = np.frombuffer(tiles.LETTERS.encode(), np.uint8)[picture]
    for column, row in (piece.at for piece in level.pieces):
        inside[max(row, 0) : row + SCREEN, max(column, 0) : column + SCREEN] = True
    if foreign := level.foreign:
        letters, picture = foreign.letters, translate(foreign.letters, foreign.legend)
        inside &= outside_the_void(letters, foreign.legend)
    blank = tiles.among(picture, *tiles.MARKERS) | ((picture == tiles.AIR) & np.isin(letters, list(b".- ")))
    return np.where(blank, AIR, picture.astype(np.int64) << 8 | letters), inside
