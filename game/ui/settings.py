"""The player's settings, shared by all their gardens. A file that cannot be read is never overwritten."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from game.base.errors import BadInput
from game.base.files import read_text, set_aside, write_atomically
from game.generators.contract import dial
from game.ui.bindings import BUTTONS, KEYS, MOST_KEYS, SCANCODES, check

VERSION = 1
MAX_BYTES = 64_000
SMALLEST, LARGEST = (640, 360), 16_384

Scancodes = Annotated[tuple[Annotated[int, Meta(gt=0, lt=SCANCODES)], ...], Meta(max_length=MOST_KEYS)]


class Sliders(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All in hundredths."""

    sounds: Annotated[int, dial("Sounds", "How loud jumps, levers and menus are.", 0, 100, 5)] = 100
    music: Annotated[int, dial("Music", "How loud your flower’s music is.", 0, 100, 5)] = 100
    text_size: Annotated[int, dial("Text size", "Words grow wherever there is room for them.", 100, 125, 5)] = 100
    speed: Annotated[int, dial("Game speed", "Slows time. Jumps, clocks and rewards stay the same.", 50, 100, 5)] = 100
    dead_zone: Annotated[
        int, dial("Stick dead zone", "The stick does nothing inside the dark circle. Widen it if you drift.", 10, 80, 5)
    ] = 30


class Settings(Sliders, frozen=True):
    version: Literal[1] = 1
    fullscreen: bool = False
    window: tuple[
        Annotated[int, Meta(ge=SMALLEST[0], le=LARGEST)], Annotated[int, Meta(ge=SMALLEST[1], le=LARGEST)]
    ] = (1280, 720)
    shake: bool = True
    flashes: bool = True
    no_damage: bool = False
    keys: dict[str, Scancodes] = msgspec.field(default_factory=KEYS.copy)
    buttons: dict[str, Annotated[tuple[str, ...], Meta(max_length=1)]] = msgspec.field(default_factory=BUTTONS.copy)


class _Header(msgspec.Struct):
    version: int = VERSION


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.json"
        self.notice = ""
        """What the player should be told about opening it."""
        self._writable = True

    def load(self) -> Settings:
        """The defaults, if there is nothing better."""
        try:
            if self.path.exists():
                return self._read()
        except OSError as error:
            self._leave_alone(f"cannot be read: {error.strerror}")
        return Settings()

    def store(self, settings: Settings) -> None:
        """Raises OSError."""
        if self._writable:
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")

    def _read(self) -> Settings:
        try:
            text = read_text(self.path, MAX_BYTES)
            if msgspec.json.decode(text, type=_Header).version > VERSION:
                self._leave_alone("is from a newer Underbloom")
                return Settings()
            settings = msgspec.json.decode(text, type=Settings)
            check(settings.keys)
            check(settings.buttons)
        except (BadInput, msgspec.DecodeError, RecursionError) as error:
            aside = set_aside(self.path, "damaged")
            why = str(error).removeprefix(f"{self.path}: ")[:120]
            self.notice = f"Your settings could not be used, and are kept as {aside.name}: {why}"
            return Settings()
        return settings

    def _leave_alone(self, why: str) -> None:
        self._writable = False
        self.notice = f"{self.path.name} {why}. It is left alone, and options last only until you quit"
