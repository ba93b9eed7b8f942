"""Sounds, synthesized from the recipes in assets/, and the music under them. With no audio device there is silence."""

import random

import msgspec
import numpy as np
import pygame
from numpy.typing import NDArray

from game.base.paths import shipped
from game.base.seeds import stream
from game.flowers.genome import Flower
from game.flowers.music.sounding import RATE
from game.ui.music import CHANNELS, Music

EFFECT_CHANNELS = 16
PITCHES = (-1, -0.5, 0, 0.5, 1)


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    notes: tuple[float, ...]
    length: float
    volume: float
    gap: float = 0
    bend: float = 0
    bright: float = 0
    hiss: float = 0
    vary: float = 0
    shifts: tuple[float, ...] = (0,)


def recipes() -> dict[str, Recipe]:
    return msgspec.toml.decode(shipped("assets/sounds.toml").read_bytes(), type=dict[str, Recipe])


def synthesize(recipe: Recipe, transposed: float = 0) -> NDArray[np.int16]:
    share = np.linspace(0, 1, round(recipe.length * RATE), dtype=np.float32)
    swell = np.minimum(share * recipe.length / 0.006, 1) * np.exp(-4 * share) * (1 - share)
    gap = round(recipe.gap * RATE)
    wave = np.zeros(len(share) + gap * (len(recipe.notes) - 1), np.float32)
    for number, note in enumerate(recipe.notes):
        pitch = 440 * 2 ** ((note + transposed) / 12)
        phase = np.cumsum(2 ** (recipe.bend * share / 12), dtype=float).astype(np.float32) * (2 * np.pi * pitch / RATE)
        tone = np.sin(phase + 2 * recipe.bright * swell * np.sin(2 * phase))
        if recipe.hiss:
            grains = stream("hiss", number).uniform(-1, 1, round(recipe.length * pitch * 8) + 2)
            tone += recipe.hiss * (np.interp(share, np.linspace(0, 1, len(grains)), grains) - tone)
        wave[number * gap : number * gap + len(share)] += tone * swell
    return np.asarray(wave * (32767 * recipe.volume / np.abs(wave).max()), np.int16)


class Audio:
    def __init__(self) -> None:
        self._sound_volume = 1.0
        self._sounds: dict[str, list[pygame.Sound]] = {}
        self._dice = random.Random()
        self._music = Music()

    @property
    def sound_volume(self) -> float:
        return self._sound_volume

    @sound_volume.setter
    def sound_volume(self, volume: float) -> None:
        self._sound_volume = volume
        for sounds in list(self._sounds.values()):
            for sound in sounds:
                sound.set_volume(volume)

    @property
    def music_volume(self) -> float:
        return self._music.volume

    @music_volume.setter
    def music_volume(self, volume: float) -> None:
        self._music.volume = volume

    def open(self) -> None:
        """Slow enough to belong on another thread."""
        try:
            pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)
        except pygame.error:
            return
        pygame.mixer.set_num_channels(CHANNELS + EFFECT_CHANNELS)
        self._music.open()
        for name, recipe in recipes().items():
            shifts = [pitch * recipe.vary for pitch in PITCHES] if recipe.vary else recipe.shifts
            self._sounds[name] = [pygame.Sound(buffer=synthesize(recipe, shift).repeat(2).data) for shift in shifts]

    def play_on(self, place: str, muse: Flower | None) -> None:
        """Say what music is wanted. It keeps its own time, so this may be called every frame or seldom."""
        self._music.play_on(place, muse)

    def hum(self, flower: Flower) -> None:
        """Play a flower's motif once, over the music and instead of the last hum."""
        self._music.hum(flower)

    def play(self, name: str) -> None:
        if name in self._sounds and self.sound_volume:
            sound = self._dice.choice(self._sounds[name])
            sound.set_volume(self.sound_volume)
            sound.play()
