"""Reading with a size limit, and writing so that a kill never leaves half a file."""

import itertools
import os
import uuid
from pathlib import Path

from game.base.errors import BadInput


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
    if len(data) > limit:
        raise BadInput(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadInput(f"{path}: byte {error.start + 1} is not UTF-8; save the file as UTF-8 text") from error


def write_durably(path: Path, data: bytes) -> None:
    """Returns only once the data is on the disk."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def write_atomically(path: Path, data: bytes) -> None:
    """Raises OSError, with `path` untouched, if the disk refuses."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".underbloom-{uuid.uuid4().hex}.tmp")
    try:
        write_durably(draft, data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path, why: str) -> Path:
    """Rename a file to the first free one of NAME.why-1, NAME.why-2 and so on."""
    return path.rename(next(new for n in itertools.count(1) if not (new := path.with_suffix(f".{why}-{n}")).exists()))


def refuse_overwrite(path: Path, force: bool) -> None:
    """Called before long work too, so that it is not done for nothing."""
    if in_the_way := next(filter(os.path.isfile, path.parents), None):
        raise BadInput(f"{path}: cannot be written: {in_the_way} is a file, not a folder")
    if not force and os.path.lexists(path):
        raise BadInput(f"{path}: already exists; use --force (force=True in Python) to overwrite it")


def write_output(path: Path, data: bytes, force: bool) -> None:
    """Write a file that the user asked for."""
    refuse_overwrite(path, force)
    try:
        write_atomically(path, data)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from error
