"""Growing a motif into verses of four-bar phrases, which state it, answer it, vary it and rest."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.base.seeds import stream
from game.flowers.music.book import Chords, Role, book
from game.flowers.music.harmony import OCTAVE, in_chord
from game.flowers.music.melody import COMPASS, Tone, Wish, fit
from game.flowers.song import Song


class Phrase(NamedTuple):
    role: Role
    chords: Chords
    melody: tuple[Tone, ...] = ()
    stated: int = 0  # How many of its first notes are the motif, or a form of it.


def pick[Choice](choices: Sequence[Choice], dice: np.random.Generator) -> Choice:
    return choices[int(dice.integers(len(choices)))]


def verse(song: Song, number: int, hush: int) -> Iterator[Phrase]:
    """The dice depend on the verse alone, so that like songs are varied in like ways."""
    dice, mode = stream("verse", number), song.key.mode
    closes, bridges = _deal(mode.closes, dice), _deal(mode.bridges, dice)
    for role in book().forms[number % len(book().forms)]:
        match role:
            case "question":
                yield _sentence(song, role, pick(mode.pauses, dice), dice)
            case "answer" | "ornament":
                yield _sentence(song, role, next(closes), dice)
            case "sequence" | "mirror" | "broad":
                yield _excursion(song, role, next(bridges), dice)
            case "interlude":
                yield Phrase(role, next(bridges))
            case "hush":
                yield Phrase(role, (0,) * hush)


def _deal(progressions: Sequence[Chords], dice: np.random.Generator) -> Iterator[Chords]:
    """All are heard before any comes again."""
    return itertools.cycle(progressions[place] for place in dice.permutation(len(progressions)))


def _sentence(song: Song, role: Role, cadence: Chords, dice: np.random.Generator) -> Phrase:
    """The motif, then a bar that takes up its rhythm, then a note to rest on: the tonic, unless it is a question."""
    bar = song.metre.beats
    wishes = _ornamented(song) if role == "ornament" else [Wish(t.onset, t.step, (t.step,)) for t in song.tune]
    stated, start = len(wishes), song.tune[-1].step
    steps = song.key.steps(COMPASS)
    if role == "question":
        rests = tuple(step for step in steps if step % OCTAVE and in_chord(step, cadence[-1]))
    else:
        rests = tuple(step for step in steps if step % OCTAVE == 0)
    aim = _middle(song) + (dice.uniform(0, 2) if role == "question" else -1)
    goal = min(rests, key=lambda step: abs(step - aim))
    arch, lead_in = pick((-2, 1.5, 2, 3), dice), pick((1, 1, -1), dice)
    rhythm = _first_bar(song, dice)
    for note, onset in enumerate(rhythm, 1):
        along = note / len(rhythm)
        height = start + (goal + lead_in - start) * along + arch * math.sin(math.pi * along)
        wishes.append(Wish(2 * bar + onset, height))
    wishes.append(Wish(3 * bar, goal, rests))
    chords = (song.key.mode.shadow if role == "ornament" else song.key.mode.opening) + cadence
    return Phrase(role, chords, fit(wishes, chords, song.key, song.metre), stated)


def _ornamented(song: Song) -> list[Wish]:
    """The motif with one more note, which fills a leap or turns above a step. Any may give way to a new chord."""
    onsets, steps = [tone.onset for tone in song.tune], [tone.step for tone in song.tune]
    wishes = [Wish(tone.onset, tone.step) for tone in song.tune]
    return sorted([*wishes, Wish(song.grace, float(np.interp(song.grace, onsets, steps)) + 0.6)])


def _excursion(song: Song, role: Role, chords: Chords, dice: np.random.Generator) -> Phrase:
    """Over new chords: the motif's first bar on three rungs, or all of it upside down, or at half speed."""
    bar, middle = song.metre.beats, _middle(song)
    if role == "broad":
        lift = pick((-1, 1, 2), dice)
        wishes = [Wish(2 * tone.onset, tone.step + lift) for tone in song.tune]
    elif role == "mirror":
        lifts = pick(((1, 0), (0, 2), (2, 0)), dice)
        wishes = [
            Wish(2 * bar * half + tone.onset, 2 * middle - tone.step + lift)
            for half, lift in enumerate(lifts)
            for tone in song.tune
        ]
    else:
        rungs = pick(((2, 1, 0, -1), (0, 1, 2, 3), (1, 3, 2, 0), (-1, 1, 3, 1)), dice)
        head = [tone for tone in song.tune if tone.onset < bar]
        wishes = [Wish(bar * n + tone.onset, tone.step + rung) for n, rung in enumerate(rungs[:3]) for tone in head]
        wishes.append(Wish(3 * bar, middle + rungs[3]))
    return Phrase(role, chords, fit(wishes, chords, song.key, song.metre), len(wishes) if role == "broad" else 0)


def _first_bar(song: Song, dice: np.random.Generator) -> list[float]:
    """The rhythm of the motif's first bar, or that of a flower of another gait."""
    own = [tone.onset for tone in song.tune]
    rhythm = pick((own, own, pick(song.metre.gaits, dice)[: len(own) + 1]), dice)
    return sorted(onset for onset in rhythm if onset < song.metre.beats)


def _middle(song: Song) -> float:
    return sum(tone.step for tone in song.tune) / len(song.tune)
