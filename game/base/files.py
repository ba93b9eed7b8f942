"""Reading with a size limit, and writing so that a kill never leaves half a file."""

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


def write_atomically(path: Path, data: bytes) -> None:
    """Raises OSError, with `path` untouched, if the disk refuses."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".underbloom-{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sweep_drafts(folder: Path) -> None:
    """Remove what writes that were killed have left. Only for a folder that nobody else is writing to."""
    for draft in folder.glob(".underbloom-*.tmp"):
        draft.unlink()


def refuse_overwrite(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise BadInput(f"{path}: already exists; use --force (force=True in Python) to overwrite it")


def write_output(path: Path, data: bytes, force: bool) -> None:
    """Write a file that the user asked for."""
    refuse_overwrite(path, force)
    try:
        write_atomically(path, data)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written: {error.strerror}") from error
