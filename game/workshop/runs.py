"""A player's wins: those that the game keeps, and finding the ones that belong to some level files."""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path

from game.base.errors import BadInput
from game.base.files import write_atomically
from game.engine.level import Level
from game.engine.world import Buttons
from game.formats.level_text import level_text
from game.formats.replay_text import SUFFIX, read_replay, replay_names, replay_text
from game.generators.corpus import fault_in_run
from game.workshop.shelves import shelf

MOST_KEPT = 36
KEPT_NAME = re.compile(r"run-(\d{1,9})")


def keep_run(level: Level, run: Buttons) -> None:
    """The level and its replay go side by side, and the oldest make room. A full disk costs only the keepsake."""
    if fault_in_run(level, run):
        return
    with contextlib.suppress(OSError):
        names = (KEPT_NAME.fullmatch(path.stem) for path in shelf("runs").glob("*.txt"))
        numbers = sorted(int(name[1]) for name in names if name)
        place = _place(max(numbers, default=0) + 1)
        # The level comes last, so that none is ever there without its replay.
        write_atomically(place.with_suffix(SUFFIX), replay_text(run, place.name).encode())
        write_atomically(place, level_text(level).encode())
        for old in map(_place, numbers[: 1 - MOST_KEPT]):
            old.unlink(missing_ok=True)
            old.with_suffix(SUFFIX).unlink(missing_ok=True)


def runs_in(folder: Path, files: Sequence[Path]) -> dict[Path, list[Buttons]]:
    """For the level files that have any: NAME.replay, as `check` writes it, and every NAME.MORE.replay."""
    try:
        replays = sorted(path for path in folder.iterdir() if path.suffix.lower() == SUFFIX)
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read as a folder of replays: {error.strerror}") from None
    owners = {name.casefold(): file for name, file in zip(replay_names(files), files, strict=True)}
    found: dict[Path, list[Buttons]] = {}
    for path in replays:
        if file := owners.get(path.stem.casefold()) or owners.get(Path(path.stem).stem.casefold()):
            found.setdefault(file, []).append(read_replay(path))
    return found


def runs_beside(files: Sequence[Path]) -> dict[Path, list[Buttons]]:
    found: dict[Path, list[Buttons]] = {}
    for folder in filter(Path.is_dir, dict.fromkeys(file.parent for file in files)):
        found |= runs_in(folder, [file for file in files if file.parent == folder])
    return found


def _place(number: int) -> Path:
    return shelf("runs") / f"run-{number:04}.txt"
