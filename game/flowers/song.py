"""A flower's song: its key, metre, tempo and motif, all from what a player can see of it."""

from typing import NamedTuple

from game.flowers.features import looks
from game.flowers.genome import Flower


class Note(NamedTuple):
    pitch: int  # Semitones above the tonic.
    beats: float


class Song(NamedTuple):
    motif: tuple[Note, ...]  # One note for each petal.
    tempo: float  # Beats a minute.
    words: str


def song_of(flower: Flower) -> Song:
    seen = looks(flower)
    motif = tuple(Note((0, 2, 4, 7, 9, 7, 4)[petal % 7], 1) for petal in range(seen.petals))
    return Song(motif, 70 + 34 * seen.spikiness, "a slow, bright tune in four")
