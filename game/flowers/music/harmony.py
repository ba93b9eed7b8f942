"""Keys, chords, and the leading of voices from one chord to the next.

A step counts notes of the scale from the tonic, and a pitch is a MIDI note.
"""

import itertools
from typing import NamedTuple

from game.flowers.music.book import Mode

OCTAVE = 7
BASS, CHORD = range(38, 52), range(52, 69)
PERFECT = (0, 7)


class Key(NamedTuple):
    tonic: int
    mode: Mode

    def pitch(self, step: int) -> int:
        return self.tonic + 12 * (step // OCTAVE) + self.mode.scale[step % OCTAVE]

    def steps(self, pitches: range) -> list[int]:
        return [step for step in range(-3 * OCTAVE, 4 * OCTAVE) if self.pitch(step) in pitches]


Voicing = tuple[int, ...]
"""The pitches of the bass and of three voices above it."""


def in_chord(step: int, root: int) -> bool:
    return (step - root) % OCTAVE in (0, 2, 4)


def voice(key: Key, root: int, last: Voicing = (45, 57, 60, 64)) -> Voicing:
    """The close chord that the voices reach with least movement, and without parallel fifths or octaves."""
    basses = [key.pitch(step) for step in key.steps(BASS) if step % OCTAVE == root]
    notes = [key.pitch(step) for step in key.steps(CHORD) if in_chord(step, root)]

    def effort(voicing: Voicing) -> int:
        return sum(abs(new - old) for new, old in zip(voicing, last, strict=True)) + 20 * parallels(last, voicing)

    return min(((bass, *notes[low : low + 3]) for bass in basses for low in range(len(notes) - 2)), key=effort)


def parallels(before: Voicing, after: Voicing) -> int:
    """How many pairs of voices move the same way from a fifth to a fifth, or from an octave to an octave."""
    return sum(
        (high - low) % 12 == (new_high - new_low) % 12 in PERFECT and (new_low - low) * (new_high - high) > 0
        for (low, new_low), (high, new_high) in itertools.combinations(zip(before, after, strict=True), 2)
    )
