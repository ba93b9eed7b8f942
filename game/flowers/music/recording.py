"""A song as a WAV file."""

import io
import struct
import wave

import numpy as np

from game.flowers.music.arranging import perform
from game.flowers.music.book import book
from game.flowers.music.sounding import BLOCK, RATE, blocks
from game.flowers.song import Song

LOUDER = 4  # In the game the music leaves room for the effects. Alone, it need not.
FADE_SECONDS = 2


def to_wav(song: Song, place: str, seconds: float, verse: int, comment: str) -> bytes:
    """Stereo, 16 bits, fading out at its end."""
    manner, length = book().places[place], round(seconds * RATE)
    fade = min(FADE_SECONDS * RATE, length / 4)
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((2, 2, RATE, length, "NONE", ""))
        played = blocks(perform(song, manner, verse), manner, song.tempo)
        for left, block in zip(range(length, 0, -BLOCK), played, strict=False):
            gain = LOUDER * np.minimum((left - 1 - np.arange(min(left, BLOCK))) / fade, 1)
            wav.writeframes((block[:left] * gain[:, None]).clip(-32767, 32767).astype(np.int16).tobytes())
    notes = _chunk(b"LIST", b"INFO" + _chunk(b"ICMT", comment.encode(errors="replace") + b"\0"))
    return _chunk(b"RIFF", file.getvalue()[8:] + notes)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join((kind, struct.pack("<I", len(data)), data, bytes(len(data) % 2)))
