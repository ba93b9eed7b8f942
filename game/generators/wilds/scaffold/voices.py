"""A strip as a score. Time runs along it, each kind of tile is a voice, and each patch of that kind is a note.

Grids here are turned: by slice, and then by place in the slice, which is a note's pitch.
"""

import itertools
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec
import numpy as np
lazy from scipy import ndimage

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.wilds.makeup import BEDROCK, depths, edge_cells
from game.prover.perches import Flags


class Voice(NamedTuple):
    name: str
    plays: tuple[int, ...] = ()
    """The ground and the roof have none: they are rock that grows from an edge, and they never rest."""
    into: int = tiles.AIR
    """What its notes take the place of."""
    spread: int = 1
    """Tiles so far apart are one note."""


GROUND, ROOF = EDGES = Voice("ground"), Voice("roof")
PLATFORMS = Voice("platforms", (*BEDROCK, tiles.POD, tiles.BRITTLE))
LEDGES, FERRIES = Voice("ledges", (tiles.LEDGE,)), Voice("moving ledges", tiles.TRACKS)
SPRINGS = Voice("springs", (tiles.SPRING,), tiles.ROCK)
CREATURES = Voice("creatures", (tiles.BEETLE, tiles.BURR, tiles.SPITTER))
VOICES = (
    *(*EDGES, PLATFORMS, Voice("trunks", (tiles.TRUNK_LEFT, tiles.TRUNK_RIGHT)), Voice("thorns", (tiles.THORNS,))),
    *(FERRIES, Voice("vines", (tiles.VINE,)), LEDGES, SPRINGS, CREATURES),
    *(Voice("moths", (tiles.MOTH,)), Voice("pollen", (tiles.POLLEN,), spread=2)),
)
"""In the order in which they enter. Each hears all those before it."""


class Figure(msgspec.Struct, frozen=True, array_like=True, dict=True):
    """The shape of a note."""

    duration: Annotated[int, msgspec.Meta(ge=1, le=SCREEN)]
    thickness: Annotated[int, msgspec.Meta(ge=0, le=SCREEN)]
    letters: str

    def __post_init__(self) -> None:
        if len(self.letters) != self.duration * self.thickness or not set(self.letters) <= _PLAYABLE:
            raise ValueError("a figure's letters do not fit it")

    @staticmethod
    def of(cells: Grid) -> Figure:
        return Figure(cells.shape[0], cells.shape[1], "".join(tiles.LETTERS[tile] for tile in cells.flat))

    @cached_property
    def cells(self) -> Grid:
        return np.array([*map(tiles.LETTERS.index, self.letters)], np.uint8).reshape(self.duration, self.thickness)


_PLAYABLE = {".", *(tiles.LETTERS[tile] for voice in VOICES for tile in voice.plays)}


class Note(NamedTuple):
    onset: int
    pitch: int
    figure: Figure

    def sound(self, lines: Grid) -> None:
        """Draw it, as far as the strip goes."""
        view = lines[self.onset : self.onset + self.figure.duration, self.pitch : self.pitch + self.figure.thickness]
        np.copyto(view, self.figure.cells[: len(view)], where=self.figure.cells[: len(view)] != tiles.AIR)


def edge_note(voice: Voice, onset: int, figure: Figure) -> Note:
    return Note(onset, 0 if voice is GROUND else SCREEN - figure.thickness, figure)


def transcribe(strip: Grid) -> Iterator[tuple[Grid, list[Note]]]:
    """For each voice, the scaffold that those before it make, and its own notes in order."""
    scaffold, (ground, roof) = np.zeros_like(strip), depths(strip)
    loose = strip * ~edge_cells(ground, roof)
    loose[loose == tiles.SPRING] = tiles.ROCK
    for voice in VOICES:
        if voice in EDGES:
            notes = list(_held(voice, (ground if voice is GROUND else roof).tolist()))
        else:
            drawn = strip if voice is SPRINGS else loose
            notes = sorted(_patches(drawn, tiles.among(drawn, *voice.plays), voice.spread), key=lambda note: note[:2])
        yield scaffold.copy(), notes
        for note in notes:
            note.sound(scaffold)


def _held(voice: Voice, heights: list[int]) -> Iterator[Note]:
    onset = 0
    for depth, run in itertools.groupby(heights):
        for bar in itertools.batched(run, SCREEN, strict=False):
            yield edge_note(voice, onset, Figure(len(bar), depth, "#" * depth * len(bar)))
            onset += len(bar)


def _patches(strip: Grid, cells: Flags, spread: int) -> Iterator[Note]:
    """A patch that is longer than a screen is played as several notes."""
    labels, _ = ndimage.label(ndimage.maximum_filter(cells, spread))
    for label, (slices, places) in enumerate(ndimage.find_objects(labels * cells), 1):
        patch = strip[slices, places] * cells[slices, places] * (labels[slices, places] == label)
        for start in range(0, len(patch), SCREEN):
            yield Note(int(slices.start + start), int(places.start), Figure.of(patch[start : start + SCREEN]))
