"""Turning strokes into stereo sound, one block at a time."""

import functools
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from game.base.seeds import stream
from game.flowers.music.arranging import Passage, Stroke
from game.flowers.music.book import Arrangement, Instrument, book
from game.learning.network import Floats

RATE = 44_100
BLOCK = 1 << 16  # Samples: a second and a half.
SPAN = 4 * BLOCK  # A block and its reverberation.
ROW = 256
HIGHEST = 9_000  # Hertz. Partials above this are left out, to keep the sound soft.
ECHO_BEATS = 1.5
AUDIBLE = 2 / 32767

Block = NDArray[np.int16]
"""(BLOCK, 2): left and right."""


def blocks(passages: Iterable[Passage], manner: Arrangement, tempo: float) -> Iterator[Block]:
    """One unbroken recording: what rings past the end of a block is carried into the next."""
    beat = 60 / (tempo * manner.pace)
    room = _room(manner.room, manner.wet, manner.echo, beat if manner.echo else 0)
    ringing = np.zeros((2, SPAN), np.float32)
    for dry in _dry_blocks(passages, beat):
        ringing[:, :BLOCK] += dry
        ringing += np.fft.irfft(np.fft.rfft(dry.mean(axis=0), SPAN) * room)
        yield _to_block(ringing[:, :BLOCK])
        ringing = np.pad(ringing[:, BLOCK:], ((0, 0), (0, BLOCK)))
    for tail in np.split(ringing, SPAN // BLOCK, axis=1):
        if np.abs(tail).max() > AUDIBLE:
            yield _to_block(tail)


def sound(instrument: Instrument, pitch: int, seconds: float) -> Floats:
    """One note, held for `seconds` and then released. It starts and ends at nothing."""
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    ratios, levels, lives = np.array([partial for partial in instrument.partials if partial[0] * hertz < HIGHEST]).T
    lives *= 2 ** ((60 - pitch) / 30)  # High notes die sooner.
    rates = (2j * np.pi * hertz * ratios - 1 / lives) / RATE
    attack, release = round(instrument.attack * RATE), round(instrument.release * RATE)
    length = max(round(seconds * RATE), attack) + release
    # e^(a+b) = e^a e^b, so one small matrix product gives every sample of every partial.
    rows = (levels * np.exp(np.arange(0, length, ROW)[:, None] * rates)).astype(np.complex64)
    columns = np.exp(rates[:, None] * np.arange(ROW)).astype(np.complex64)
    wave: Floats = (np.hstack((rows.real, rows.imag)) @ np.vstack((columns.imag, columns.real))).ravel()[:length]
    wave[:attack] *= _ramp(attack)
    wave[-release:] *= _ramp(release)[::-1] ** 2
    return wave


def _dry_blocks(passages: Iterable[Passage], beat: float) -> Iterator[Floats]:
    sounding: list[tuple[int, Floats, Floats]] = []  # The sample at which each starts, its wave, and its two levels.
    now = 0
    for start, stroke in _timed(passages, beat):
        while start >= now + BLOCK:
            yield _mix(sounding, now)
            now += BLOCK
        angle = (stroke.pan + 1) * math.pi / 4
        sides = math.sqrt(2) * stroke.level * np.array([[math.cos(angle)], [math.sin(angle)]], np.float32)
        sounding.append((start, sound(book().instruments[stroke.instrument], stroke.pitch, stroke.beats * beat), sides))
    while sounding:
        yield _mix(sounding, now)
        now += BLOCK


def _timed(passages: Iterable[Passage], beat: float) -> Iterator[tuple[int, Stroke]]:
    elapsed = 0.0
    for passage in passages:
        for stroke in passage.strokes:
            yield round((elapsed + stroke.onset) * beat * RATE), stroke
        elapsed += passage.beats


def _mix(sounding: list[tuple[int, Floats, Floats]], now: int) -> Floats:
    """The block that begins at `now`. Notes that end in it are taken off the list."""
    dry = np.zeros((2, BLOCK), np.float32)
    for start, wave, sides in sounding:
        part, offset = wave[max(now - start, 0) : now + BLOCK - start], max(start - now, 0)
        dry[:, offset : offset + len(part)] += sides * part
    sounding[:] = [note for note in sounding if note[0] + len(note[1]) > now + BLOCK]
    return dry


@functools.lru_cache(4)
def _room(seconds: float, wet: float, echo: float, beat: float) -> NDArray[np.complex64]:
    """The spectrum of what a room returns to each ear: fading noise, and echoes from alternate sides."""
    time = np.arange(SPAN - BLOCK, dtype=np.float32) / RATE
    fading = 1000 ** (-time / seconds) * np.clip(time / 0.03 - 0.5, 0, 1)
    noise = stream("room").standard_normal((2, len(time)), np.float32) * fading * (wet / np.linalg.norm(fading))
    for repeat in (1, 2):
        noise[repeat % 2, round(repeat * ECHO_BEATS * beat * RATE)] += 1.4 * echo**repeat
    hertz = np.fft.rfftfreq(SPAN, 1 / RATE).astype(np.float32)
    # Walls swallow the treble, and reverberation in the bass is only mud.
    walls = (1j * hertz / (220 + 1j * hertz)) ** 2 / (1 + 1j * hertz / 3000)
    return np.asarray(np.fft.rfft(noise, SPAN) * walls, np.complex64)


@functools.cache
def _ramp(samples: int) -> Floats:
    return np.sin(np.linspace(0, np.pi / 2, samples, dtype=np.float32)) ** 2


def _to_block(wave: Floats) -> Block:
    return np.ascontiguousarray(np.rint(wave.T * 32767), np.int16)
