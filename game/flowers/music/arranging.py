"""Sharing out phrases among instruments, in the manner of a place."""

import itertools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.base.seeds import stream
from game.flowers.music.book import Arrangement, Part, book
from game.flowers.music.harmony import Voicing, in_chord, voice
from game.flowers.music.melody import LONG, Tone
from game.flowers.music.phrases import Phrase, pick, verse
from game.flowers.song import Song

SWELL = {"sequence": 1.08, "mirror": 1.04, "broad": 0.92, "interlude": 0.9, "hush": 0.8}
UNSTRESSED = 0.8
LOOSENESS = 0.012  # Beats by which a player may be late.


class Stroke(NamedTuple):
    onset: float  # In beats from the start of its passage.
    beats: float
    pitch: int
    level: float
    instrument: str
    pan: float  # -1 is left.


class Passage(NamedTuple):
    phrase: Phrase
    beats: float
    strokes: list[Stroke]


def perform(song: Song, manner: Arrangement, first_verse: int = 0) -> Iterator[Passage]:
    """Verse after verse, without end."""
    for number in itertools.count(first_verse):
        yield from arrange(song, manner, verse(song, number, manner.hush), number)


def hummed(song: Song) -> Iterator[Passage]:
    return arrange(song, book().hum, [Phrase("question", song.key.mode.opening, song.tune, len(song.tune))], 0)


def arrange(song: Song, manner: Arrangement, phrases: Iterable[Phrase], number: int) -> Iterator[Passage]:
    dice = stream("arranging", number)
    figures = [pick(part.figures, dice) for part in manner.parts]
    voicing = voice(song.key, 0)
    for phrase in phrases:
        # Another instrument takes the excursions, and hands the tune back.
        lead = manner.leads[(number + (phrase.role in ("sequence", "mirror", "broad"))) % len(manner.leads)]
        strokes = list(_voices(song, manner, phrase, lead))
        for bar, root in enumerate(phrase.chords):
            voicing = voice(song.key, root, voicing)
            for part, figure in zip(manner.parts, figures, strict=True):
                if part.steady or phrase.role != "hush":
                    strokes += _accompany(song, part, figure, voicing, bar)
                elif bar == 0:
                    strokes += _accompany(
                        song, part, "root" if "R" in book().figures[figure][0] else "held", voicing, 0
                    )
        swell = manner.level * SWELL.get(phrase.role, 1)
        played = [
            stroke._replace(onset=stroke.onset + LOOSENESS * late, level=stroke.level * swell * (1 - 0.14 * soft))
            for stroke, (late, soft) in zip(strokes, dice.random((len(strokes), 2)).tolist(), strict=True)
        ]
        yield Passage(phrase, len(phrase.chords) * song.metre.beats, sorted(played))


def _voices(song: Song, manner: Arrangement, phrase: Phrase, lead: str) -> Iterator[Stroke]:
    """The tune. A second layer of petals adds a voice below, a third a reply in its pauses, a fourth a glint above."""
    voices, pitch = max(song.voices, manner.voices), song.key.pitch
    for note, tone in enumerate(phrase.melody):
        stressed, long = song.metre.stresses(tone.onset), tone.beats >= LONG
        if manner.sparse and note >= phrase.stated and not (stressed or long):
            continue
        root = phrase.chords[int(tone.onset // song.metre.beats)]
        bar_left = song.metre.beats - tone.onset % song.metre.beats
        # A long note gives up its end, for the tune to breathe.
        held = min(tone.beats - 0.5 if long else tone.beats * song.legato, bar_left)
        yield Stroke(tone.onset, held, pitch(tone.step), 1 if stressed or long else UNSTRESSED, lead, 0.1)
        if voices >= 2 and (stressed or long):
            below = next(tone.step - gap for gap in (2, 5, 3) if in_chord(tone.step - gap, root))
            yield Stroke(tone.onset, min(max(held, 1), bar_left), pitch(below), 0.42, lead, -0.35)
        if voices >= 3 and min(tone.beats, bar_left) >= 2 and tone.onset >= song.metre.beats:
            yield from _reply(song, tone, root)
        if voices >= 4 and (stressed or long):
            yield Stroke(tone.onset, held, pitch(tone.step) + 12, 0.2, "box", 0.5)


def _reply(song: Song, tone: Tone, root: int) -> Iterator[Stroke]:
    """Two notes of the chord, falling toward the one that is held."""
    above = [step for step in range(tone.step + 1, tone.step + 8) if in_chord(step, root)]
    for delay, step in ((1, above[1]), (1.5, above[0])):
        yield Stroke(tone.onset + delay, 0.4, song.key.pitch(step), 0.3, "box", 0.6)


def _accompany(song: Song, part: Part, figure: str, voicing: Voicing, bar: int) -> Iterator[Stroke]:
    bass, *chord = voicing
    pitches = {"R": [bass], "F": [bass + (7 if bass + 7 < chord[0] else -5)], "*": chord, "3": [chord[0] + 12]}
    pitches |= {str(place): [pitch] for place, pitch in enumerate(chord)}
    marks = book().figures[figure][book().metres.index(song.metre)]
    struck = [(half / 2, mark) for half, mark in enumerate(marks) if mark != "."]
    for (onset, mark), (following, _) in itertools.pairwise([*struck, (song.metre.beats, "")]):
        low = mark in "RF"
        # The chord's notes ring on together; the bass plays one at a time.
        beats = (following if low else song.metre.beats) - onset
        level = part.level * (1 if song.metre.stresses(onset) else UNSTRESSED)
        for pitch in pitches[mark]:
            pan = 0 if low else (pitch - 63) / 16
            yield Stroke(bar * song.metre.beats + onset, beats, pitch, level, part.instrument, pan)
