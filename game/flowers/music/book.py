"""The keys, chords, rhythms, instruments and arrangements of assets/music.toml."""

import functools
from typing import Literal

import msgspec

from game.base.paths import shipped

Chords = tuple[int, ...]
"""One for each bar, as the steps from the tonic to its root."""
Role = Literal["question", "answer", "ornament", "sequence", "mirror", "broad", "interlude", "hush"]


class Mode(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    mood: str
    scale: tuple[int, ...]
    opening: Chords
    shadow: Chords
    pauses: tuple[Chords, ...]
    closes: tuple[Chords, ...]
    bridges: tuple[Chords, ...]


class Metre(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    petals: int
    beats: int
    word: str
    strong: tuple[int, ...]
    gaits: tuple[tuple[float, ...], ...]

    def stresses(self, onset: float) -> bool:
        return onset % self.beats in self.strong


class Instrument(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    attack: float
    release: float
    partials: tuple[tuple[float, float, float], ...]


class Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    instrument: str
    level: float
    figures: tuple[str, ...]
    steady: bool = False


class Arrangement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    level: float
    leads: tuple[str, ...]
    room: float
    wet: float
    parts: tuple[Part, ...]
    pace: float = 1
    echo: float = 0
    hush: int = 2
    sparse: bool = False
    voices: int = 1  # At the least, however few layers the flower has.


class Book(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    forms: tuple[tuple[Role, ...], ...]
    keys: dict[str, tuple[int, str]]
    modes: dict[str, Mode]
    metres: tuple[Metre, ...]
    figures: dict[str, tuple[str, ...]]
    instruments: dict[str, Instrument]
    places: dict[str, Arrangement]
    hum: Arrangement


@functools.cache
def book() -> Book:
    return msgspec.toml.decode(shipped("assets/music.toml").read_bytes(), type=Book)
