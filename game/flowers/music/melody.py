"""Making a tune of a wish: the singable line that stays nearest to a contour and agrees with its chords."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.flowers.music.book import Chords, Metre
from game.flowers.music.harmony import OCTAVE, Key, in_chord

COMPASS = range(64, 89)
LONG = 1.5  # Beats. A note this long is heard against its chord, wherever it falls.
NEVER = 1000.0
# What each fault costs, where a note one step from its wish costs 1.
LEAPS = (4.5, 0, 0.5, 1.4, 2.2, 5, NEVER, 9, NEVER)  # By steps, from a repeated note to more than an octave.
PASSING, UNPREPARED, PARALLEL, ABRUPT = 0.2, 2.5, 6.0, 3.0


class Wish(NamedTuple):
    onset: float  # In beats from the start of the phrase.
    height: float  # In steps.
    among: tuple[int, ...] = ()  # If any are given, the note must be one of these steps.


class Tone(NamedTuple):
    onset: float
    beats: float
    step: int


def fit(wishes: Sequence[Wish], chords: Chords, key: Key, metre: Metre) -> tuple[Tone, ...]:
    """The cheapest line, by Viterbi's algorithm. Its last note lasts to the end of its bar.

    Long notes, and those that sound on a strong beat, belong to the chord. Any that does not must move on by a step.
    """
    steps = np.array(key.steps(COMPASS))
    pitches = np.array([key.pitch(step) for step in steps.tolist()])
    leaps = np.abs(steps[:, None] - steps)
    moves = np.take(LEAPS, leaps, mode="clip") + NEVER * (np.abs(pitches[:, None] - pitches) == 6)
    onsets = [wish.onset for wish in wishes]
    ends = [*onsets[1:], (onsets[-1] // metre.beats + 1) * metre.beats]
    roots = [chords[int(onset // metre.beats)] for onset in onsets]
    foreign = [np.array([not in_chord(step, root) for step in steps.tolist()]) for root in roots]

    def cost(note: int) -> np.ndarray:
        onset, height, among = wishes[note]
        stressed = any(map(metre.stresses, range(math.ceil(onset), math.ceil(ends[note]))))
        exposed = stressed or ends[note] - onset >= LONG or note == len(wishes) - 1
        barred = ~np.isin(steps, among) if among else foreign[note] & exposed
        return np.asarray((steps - height) ** 2 + PASSING * foreign[note] + NEVER * barred)

    total, trail = cost(0), []
    for last, note in itertools.pairwise(range(len(wishes))):
        ways = total[:, None] + moves + (leaps != 1) * (NEVER * foreign[last][:, None] + UNPREPARED * foreign[note])
        if roots[last] != roots[note]:
            was, now = ((steps - roots[which]) % OCTAVE for which in (last, note))
            ways += PARALLEL * ((was[:, None] == now) & np.isin(now, (0, 4)))
        if note == len(wishes) - 1:
            ways += ABRUPT * (leaps != 1)
        trail.append(ways.argmin(axis=0))
        total = ways.min(axis=0) + cost(note)
    line = [int(total.argmin())]
    for came_from in reversed(trail):
        line.append(int(came_from[line[-1]]))
    return tuple(
        Tone(onset, end - onset, step)
        for onset, end, step in zip(onsets, ends, steps[line[::-1]].tolist(), strict=True)
    )
