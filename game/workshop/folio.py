"""A draft and its files: the one that the user saves to, and a copy of unsaved work that outlives a crash.

Each copy has a name of its own and a lock, so that two running games never write, offer or delete each other's.
"""

import contextlib
import hashlib
import os
import threading
import uuid
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from game.base.errors import BadInput
from game.base.files import read_bytes, write_atomically, write_output
from game.engine.level import Level
from game.formats.level_text import MAX_BYTES, level_text, read_level
from game.workshop.draft import Draft


class Clash(BadInput):
    """Saving would replace something that this draft did not come from."""

    def __init__(self, path: Path, changed: bool) -> None:
        super().__init__(f"{path}: {'has changed since it was opened' if changed else 'already exists'}")
        self.changed = changed


class Source(msgspec.Struct, frozen=True):
    """A draft's file, and what that held when it was last read or written."""

    path: bytes = b""
    digest: str = ""

    @staticmethod
    def of(path: Path, data: bytes | None = None) -> Source:
        return Source(os.path.realpath(bytes(path)), hashlib.sha256(data or read_bytes(path, MAX_BYTES)).hexdigest())


class Folio:
    def __init__(self, folder: Path, level: Level | None = None, source: Source | None = None) -> None:
        self.draft, self.source = Draft(level), source or Source()
        self.copy = folder / f"{uuid.uuid4().hex}.txt"
        self._saved: Level | None = self.draft.level
        """The version that needs no keeping."""
        self._kept: Level | None = None
        """The version in the copy."""
        self._lock, self._turn = _lock_of(self.copy), threading.Lock()

    @staticmethod
    def recover(copy: Path) -> Folio:
        """Take over the unsaved work of a game that has ended. Raises BadInput, and leaves the copy, if it cannot."""
        lock = _lock_of(copy)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise BadInput(f"{copy}: is open in another Underbloom") from None
        except OSError as error:
            raise BadInput(f"{copy}: cannot be opened: {error.strerror}") from None
        source = None
        with contextlib.suppress(BadInput, ValueError, RecursionError):  # Then saving asks for a name.
            source = msgspec.json.decode(read_bytes(copy.with_suffix(".json"), MAX_BYTES), type=Source)
        try:
            folio = Folio(copy.parent, read_level(copy), source)
        except BadInput:
            lock.release()
            raise
        folio.copy, folio._lock, folio._saved, folio._kept = copy, lock, None, folio.draft.level
        return folio

    @property
    def path(self) -> Path | None:
        return Path(os.fsdecode(self.source.path)) if self.source.path else None

    @property
    def name(self) -> str:
        return self.draft.level.title or (self.path.stem if self.path else "Untitled")

    @property
    def unsaved(self) -> bool:
        return self.draft.settled is not self._saved

    @property
    def owed(self) -> bool:
        """Whether `keep` has anything to do."""
        return self._kept is not (self.draft.settled if self.unsaved else None)

    def keep(self) -> None:
        """Bring the copy up to date, or remove it if nothing is unsaved. Any thread may call it. Raises OSError."""
        with self._turn:
            level = self.draft.settled
            if level is self._saved:
                self._remove_copy()
            elif level is not self._kept:
                self.copy.parent.mkdir(parents=True, exist_ok=True)
                if not self._lock.is_locked:
                    self._lock.acquire(blocking=False)
                if self.path and not self._kept:
                    write_atomically(self.copy.with_suffix(".json"), msgspec.json.encode(self.source))
                write_atomically(self.copy, level_text(level).encode())
                self._kept = level

    def save(self, path: Path, force: bool = False, level: Level | None = None) -> None:
        """Raises Clash, unless forced, if the file is not as this draft last saw it."""
        level, path = level or self.draft.settled, Path(os.path.realpath(path))
        with self._turn:
            if not force and os.path.lexists(path) and not self._knows(path):
                raise Clash(path, changed=path == self.path)
            if os.path.lexists(path) and not os.access(path, os.W_OK):
                raise BadInput(f"{path}: is read-only")
            write_output(path, data := level_text(level).encode(), force=True)
            self.source, self._saved = Source.of(path, data), level
            with contextlib.suppress(OSError):  # It is still owed, and `keep` tries again.
                self._remove_copy()

    def discard(self) -> None:
        """Give up the unsaved work for good. Raises OSError."""
        with self._turn:
            self._remove_copy()
            self._saved = self.draft.settled

    def close(self) -> None:
        """Leave the copy, if there is one, for the next game."""
        self._lock.release()

    def _knows(self, path: Path) -> bool:
        try:
            return Source.of(path) == self.source
        except BadInput:
            return False

    def _remove_copy(self) -> None:
        if self._lock.is_locked:
            self.copy.unlink(missing_ok=True)
            self.copy.with_suffix(".json").unlink(missing_ok=True)
            self._lock.release()
            # A lock that is left would be litter. Its name is never used by another draft.
            self.copy.with_suffix(".lock").unlink(missing_ok=True)
        self._kept = None


def left_behind(folder: Path) -> list[Path]:
    """The copies that no running game holds, newest first."""
    found = []
    for copy in folder.glob("*.txt"):
        with contextlib.suppress(OSError), _lock_of(copy).acquire(blocking=False):
            found.append((copy.stat().st_mtime_ns, copy))
    return [copy for _, copy in sorted(found, reverse=True)]


def _lock_of(copy: Path) -> FileLock:
    return FileLock(copy.with_suffix(".lock"), thread_local=False)
