"""A flower's song: its key, metre, tempo and motif, all from what a player can see of it."""

import functools
import math
from typing import NamedTuple

import numpy as np

from game.flowers import palette
from game.flowers.features import ACROSS, Looks, looks
from game.flowers.genome import Flower
from game.flowers.music.book import Metre, book
from game.flowers.music.harmony import Key
from game.flowers.music.melody import Tone, Wish, fit

SLOWEST, QUICKEST = 68, 104
PACES = ("slow", "strolling", "lively")
MIDDLE, PALLOR = 75, 8  # The pitch round which a motif moves, and the semitones between deepest and palest.
# How many steps each trait may bend the motif.
SWEEP, JAGS, RUFFLES = 2.3, 1.7, 45
# What the ruin sings until a flower is planted.
RUIN = Looks(hue=0.84, tone=0.45, petals=6, layers=2, outline=1 - np.linspace(0, 1, ACROSS, dtype=np.float32) ** 2.6)


class Note(NamedTuple):
    pitch: int  # Semitones above the tonic.
    beats: float


class Song(NamedTuple):
    key: Key
    metre: Metre
    tempo: float  # Beats a minute.
    tune: tuple[Tone, ...]  # Two bars, with a note for each petal.
    grace: float  # The beat on which one more petal would put a note.
    voices: int
    legato: float  # The share of its length for which a note is held.
    words: str

    @property
    def motif(self) -> tuple[Note, ...]:
        """The tune, measured from the nearest tonic at or below it."""
        pitches = [self.key.pitch(tone.step) - self.key.tonic for tone in self.tune]
        floor = min(pitches) // 12 * 12
        return tuple(Note(pitch - floor, tone.beats) for pitch, tone in zip(pitches, self.tune, strict=True))


@functools.lru_cache(256)
def song_of(flower: Flower | None) -> Song:
    return compose(looks(flower) if flower else RUIN)


def compose(seen: Looks) -> Song:
    """Nothing here is left to chance, so flowers that look alike sound alike."""
    tonic, mode = book().keys[tuple(palette.WHEEL)[palette.nearest(seen.hue)]]
    key = Key(tonic, book().modes[mode])
    metre = next(metre for metre in book().metres if seen.petals <= metre.petals)
    gait = metre.gaits[_band(seen.spikiness, len(metre.gaits))]
    onsets = sorted(gait[: seen.petals])
    middle = (MIDDLE + PALLOR * (seen.tone - 0.5) - tonic) * 7 / 12
    wishes = [Wish(onset, middle + _contour(seen, onset / onsets[-1])) for onset in onsets]
    return Song(
        key,
        metre,
        tempo=round(SLOWEST + (QUICKEST - SLOWEST) * seen.spikiness),
        tune=fit(wishes, key.mode.opening, key, metre),
        grace=gait[seen.petals],
        voices=seen.layers,
        legato=1 - 0.55 * seen.spikiness,
        words=f"a {PACES[_band(seen.spikiness, len(PACES))]}, {key.mode.mood} tune in {metre.word}",
    )


def _contour(seen: Looks, along: float) -> float:
    """Steps above the middle. Yellow rises, violet falls, red arches and turquoise dips. The outline adds the rest."""
    turn = math.tau * seen.hue
    sweep = -math.sin(turn) * math.cos(math.pi * along) - math.cos(turn) * math.cos(math.tau * along)
    edge = seen.outline[:-1]  # The last point is the notch between two petals.
    across = np.linspace(0, 1, len(edge))
    ruffles = edge - np.polyval(np.polyfit(across, edge, 3), across)
    jags = seen.spikiness * math.sin(3.5 * math.pi * along)
    return SWEEP * sweep + JAGS * jags + 1.5 * math.tanh(RUFFLES * np.interp(along, across, ruffles))


def _band(share: float, bands: int) -> int:
    return min(int(share * bands), bands - 1)
