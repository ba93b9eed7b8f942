"""Playing the flowers' songs. One thread composes, renders and queues, so no frame can upset the time."""

import contextlib
import math
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pygame

from game.flowers.genome import Flower
from game.flowers.music.arranging import hummed, perform
from game.flowers.music.book import book
from game.flowers.music.sounding import Block, blocks
from game.flowers.song import Song, song_of

CHANNELS = 8
"""The mixer's first channels: enough for a song, a hum, and those that are still fading."""
DUCKED = 0.15
# Seconds.
CROSS_FADE, CUT = 1.5, 0.25
SETTLING = 0.7  # A new song begins only when it has been wanted for this long.
GLIDING, RESTING = 0.01, 0.25  # Between the thread's turns.

Cue = tuple[str, Song]
"""A place, and the song to play there."""


@dataclass(eq=False)
class Track:
    channel: int
    blocks: Iterator[Block]
    gain: float
    cue: Cue | None = None  # A hum has none.


class Music:
    """Other threads only leave their wishes here. The music's own thread alone touches the tracks."""

    def __init__(self) -> None:
        self._volume = 1.0
        self._wish: tuple[str, Flower | None] | None = None
        self._to_hum: list[Flower] = []
        self._wished_at = self._hum_ends = self._last_turn = -math.inf
        self._tracks: list[Track] = []
        self._hum: Track | None = None
        self._verse = 0
        self._open = False
        self._wake = threading.Event()

    @property
    def volume(self) -> float:
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = volume
        self._wake.set()

    def open(self) -> None:
        """The thread stands aside for frames just as the caller's does, and ends when pygame quits."""
        thread = threading.Thread(target=self._run, name="music", args=(sys.gettrace(),), daemon=True)

        def close() -> None:
            self._open = False
            self._wake.set()
            thread.join()

        pygame.mixer.set_reserved(CHANNELS)
        self._open = True
        thread.start()
        pygame.register_quit(close)

    def play_on(self, place: str, muse: Flower | None) -> None:
        if (place, muse) != self._wish:
            self._wished_at, self._wish = time.monotonic(), (place, muse)
            self._wake.set()

    def hum(self, flower: Flower) -> None:
        if self._open and self._volume:
            self._to_hum[:] = [flower]
            self._wake.set()

    def _run(self, stand_aside: Any) -> None:
        sys.settrace(stand_aside)
        with contextlib.suppress(pygame.error):  # The mixer was closed first.
            while self._open:
                self._wake.clear()
                self._wake.wait(self._take_turn())

    def _take_turn(self) -> float | None:
        """Returns the seconds until the next is needed."""
        cue = (self._wish[0], song_of(self._wish[1])) if self._wish and self._volume else None
        free = min(set(range(CHANNELS)) - {track.channel for track in self._tracks}, default=None)
        playing = any(track.cue == cue for track in self._tracks)
        now = time.monotonic()
        if free is not None and self._to_hum:
            self._begin_hum(free, song_of(self._to_hum.pop()))
        elif free is not None and cue and not playing and now >= max(self._wished_at + SETTLING, self._hum_ends):
            self._begin_song(free, cue)
        # A late turn does not catch up: a jump in level would click.
        dt, self._last_turn = min(now - self._last_turn, 2 * GLIDING), now
        gliding = [self._tend(track, cue, dt) for track in list(self._tracks)]
        if any(gliding) or self._to_hum:
            return GLIDING
        return RESTING if cue or self._tracks else None

    def _begin_hum(self, channel: int, song: Song) -> None:
        self._hum = Track(channel, blocks(hummed(song), book().hum, song.tempo), 1)
        self._hum_ends = time.monotonic() + sum(note.beats for note in song.motif) * 60 / song.tempo
        self._tracks.append(self._hum)

    def _begin_song(self, channel: int, cue: Cue) -> None:
        """Each begins at a new verse, so that coming back to a place does not bring back the same music."""
        place, song = cue
        manner = book().places[place]
        self._tracks.append(Track(channel, blocks(perform(song, manner, self._verse), manner, song.tempo), 0.6, cue))
        self._verse += 1

    def _tend(self, track: Track, cue: Cue | None, dt: float) -> bool:
        """Move its level on and keep its queue full, or let it go. Returns whether the level is still moving."""
        channel, humming = pygame.Channel(track.channel), time.monotonic() < self._hum_ends
        wanted = self._volume and (track.cue == cue if track.cue else track is self._hum)
        aim = 0 if not wanted else DUCKED if track.cue and humming else 1
        stride = dt / (CUT if humming else CROSS_FADE)
        track.gain = min(max(aim, track.gain - stride), track.gain + stride)
        channel.set_volume(self._volume * track.gain)
        while track.gain and not channel.get_queue() and (block := next(track.blocks, None)) is not None:
            channel.queue(pygame.Sound(buffer=block.data))
        if not track.gain or not channel.get_busy():
            channel.stop()
            channel.stop()  # The first only moves on to what was queued.
            self._tracks.remove(track)
        return track.gain != aim
