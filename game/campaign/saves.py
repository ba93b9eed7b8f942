"""One slot's save, with its backup and its lock. A file is only ever replaced if this game has read or written it."""

import contextlib
import errno
import gc
import tempfile
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from game.base.errors import BadInput
from game.base.files import read_bytes, set_aside, write_durably
from game.campaign.record import VERSION, Record
from game.engine.world import world_from_fields
from game.formats.level_text import parse_level

MAX_BYTES = 256_000_000
DAMAGED, UNREADABLE = "is damaged", "cannot be read"
NEWER, IN_USE = "is from a newer Underbloom", "is open in another Underbloom"
PLAIN_WORDS = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT, errno.EFBIG), "the disk is full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "its folder is read-only"),
}


class Unopenable(BadInput):
    def __init__(self, path: Path, trouble: str, cause: object = "") -> None:
        super().__init__(f"{path}: this garden {trouble}{cause and f' ({cause})'}. It was left untouched")
        self.trouble = trouble


class _Header(msgspec.Struct):
    version: int


class SaveFile:
    """Holds the slot's lock until closed. In a folder that cannot be written it opens all the same."""

    def __init__(self, folder: Path, slot: int = 1) -> None:
        self.slot, (self.path, self.backup) = slot, files_of(folder, slot)
        self.notice = ""
        """What the player should be told about opening it."""
        self.hindrance = ""
        """Why nothing could be written when it was opened, if so."""
        self._known: list[bytes] = []
        """The contents that may be replaced, newest first."""
        self._lock = FileLock(self.path.with_suffix(".lock"), thread_local=False)
        try:
            self._hold()
            tempfile.TemporaryFile(dir=folder).close()
        except Timeout:
            raise Unopenable(self.path, IN_USE) from None
        except OSError as error:
            self.hindrance = in_plain_words(error)

    def load(self) -> Record | None:
        """The save, or its backup if it is damaged; None for a new player. Raises Unopenable if neither will do."""
        if not (found := _first_sound(self.path, self.backup)):
            return None
        record, source, data = found
        self._known = [data]
        if source == self.path:
            with contextlib.suppress(Unopenable):
                _refuse_newer(self.backup, older := _read(self.backup))
                self._known.append(older)
        elif self.path.exists():
            self.notice = "Your save was damaged, so its backup was opened."
            with contextlib.suppress(OSError):  # Then it stays where it is, and `store` will not replace it.
                self.notice += f" The damaged one is kept as {set_aside(self.path, 'damaged').name}"
        return record

    def store(self, data: bytes) -> None:
        """Raises OSError if the disk refuses. At every moment, the save or its backup is the last that was stored."""
        self._hold()
        draft = self.path.with_suffix(".draft")
        try:
            write_durably(draft, data)
            for path in (self.backup, self.path):
                if path.exists() and path.read_bytes() not in self._known:
                    set_aside(path, "found")
            self._known = [data, *self._known[:2]]
            if self.path.exists():
                self.path.replace(self.backup)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)

    def clear(self) -> Path | None:
        """Empty the slot by renaming its files. Returns the garden's new name."""
        self._hold()
        return [None, *(set_aside(path, "cleared") for path in (self.backup, self.path) if path.exists())][-1]

    def close(self) -> None:
        self._lock.release()

    def _hold(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire(blocking=False)


def files_of(folder: Path, slot: int) -> tuple[Path, Path]:
    """A slot's save and its backup."""
    stem = "garden" if slot == 1 else f"garden-{slot}"
    return folder / f"{stem}.json", folder / f"{stem}.backup.json"


def peek(folder: Path, slot: int = 1) -> Record | None:
    """What `load` would open, without locking or changing anything."""
    return found[0] if (found := _first_sound(*files_of(folder, slot))) else None


def encode(value: object) -> bytes:
    """A record, or a part of one."""
    return msgspec.json.encode(value, order="deterministic")


def in_plain_words(error: OSError) -> str:
    if isinstance(error, Timeout):
        return f"it {IN_USE}"
    return PLAIN_WORDS.get(error.errno or 0) or str(error.strerror).lower()


def _first_sound(save: Path, backup: Path) -> tuple[Record, Path, bytes] | None:
    try:
        present = [path for path in (save, backup) if path.exists()]
    except OSError as error:
        raise Unopenable(save, UNREADABLE) from error
    causes = []
    for path in present:
        data = _read(path)
        try:
            return _decode(data), path, data
        except (ValueError, RecursionError) as error:
            _refuse_newer(path, data)
            causes.append(error)
    if causes:
        raise Unopenable(present[0], DAMAGED, causes[0])
    return None


def _read(path: Path) -> bytes:
    try:
        return read_bytes(path, MAX_BYTES)
    except BadInput as error:
        raise Unopenable(path, UNREADABLE) from error


def _refuse_newer(path: Path, data: bytes) -> None:
    try:
        version = msgspec.json.decode(data.decode("utf-8-sig"), type=_Header).version
    except ValueError, RecursionError:
        return
    if version > VERSION:
        raise Unopenable(path, NEWER)


def _decode(data: bytes) -> Record:
    # A big garden is 100,000 new objects and no garbage. Searching them for some would add half to the time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        record = msgspec.json.decode(data.decode("utf-8-sig"), type=Record)
        if record.version > VERSION:
            raise ValueError("its format is too new")
        if record.descent:
            world_from_fields(level := parse_level(record.descent.level), record.descent.world)
            if len(level.seeds) != len(record.descent.seeds):
                raise ValueError("its level and its seeds do not match")
        return record
    finally:
        if collecting:
            gc.enable()
