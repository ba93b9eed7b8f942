"""The save file: written atomically, with a backup and a lock. Nothing unreadable is ever overwritten."""

import itertools
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from game.base.errors import BadInput
from game.base.files import read_bytes, sweep_drafts, write_atomically
from game.campaign.record import VERSION, Record
from game.engine.world import world_from_fields
from game.formats.level_text import parse_level

MAX_BYTES = 256_000_000


class _Header(msgspec.Struct):
    version: int


class SaveFile:
    """Holds the folder's lock until closed."""

    def __init__(self, folder: Path) -> None:
        self.path, self.backup = folder / "garden.json", folder / "garden.backup.json"
        self.notice = ""
        """What the player should be told about opening it."""
        self._last_good: bytes | None = None
        self._lock = FileLock(folder / "garden.lock", thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            sweep_drafts(folder)
        except Timeout:
            raise BadInput(f"{folder}: another Underbloom is using this garden; close it first") from None
        except OSError as error:
            raise BadInput(f"{folder}: cannot hold a save: {error.strerror}; set UNDERBLOOM_HOME") from error

    def load(self) -> Record | None:
        """The save, or its backup if it is damaged; None for a new player."""
        for path in (self.path, self.backup):
            if path.exists():
                data = read_bytes(path, MAX_BYTES)
                if record := _decode(path, data):
                    self._last_good = data
                    self.notice += " The backup was opened instead." if self.notice else ""
                    return record
                aside = next(p for n in itertools.count(1) if not (p := path.with_suffix(f".damaged-{n}")).exists())
                path.rename(aside)
                self.notice = self.notice or f"Your save was damaged, and is kept as {aside.name}."
        return None

    def store(self, data: bytes) -> None:
        if self._last_good:
            write_atomically(self.backup, self._last_good)
        write_atomically(self.path, data)
        self._last_good = data

    def close(self) -> None:
        self._lock.release()


def peek(folder: Path, slot: int = 1) -> Record | None:
    """Read a save, or its backup if it is damaged, without locking or changing anything."""
    stem = "garden" if slot == 1 else f"garden-{slot}"
    paths = (path for path in (folder / f"{stem}.json", folder / f"{stem}.backup.json") if path.exists())
    return next(filter(None, (_decode(path, read_bytes(path, MAX_BYTES)) for path in paths)), None)


def encode(record: Record) -> bytes:
    return msgspec.json.encode(record, order="deterministic")


def _decode(path: Path, data: bytes) -> Record | None:
    try:
        if (version := msgspec.json.decode(data, type=_Header).version) <= VERSION:
            record = msgspec.json.decode(data, type=Record)
            if record.descent:
                world_from_fields(level := parse_level(record.descent.level), record.descent.world)
                if len(level.seeds) != len(record.descent.seeds):
                    return None
            return record
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    raise BadInput(f"{path}: saved by a newer Underbloom (format {version}); please upgrade. It was left untouched")
