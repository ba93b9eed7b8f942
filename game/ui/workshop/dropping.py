"""What becomes of a file that is dropped on the window, or picked in the browser."""

import os
from collections.abc import Callable
from pathlib import Path

from game.base.errors import BadInput
from game.engine.level import Level
from game.formats.level_files import LEVEL_SUFFIXES, read_guessing
from game.ui.app import App
from game.ui.workshop.browser import Browser, shortened
from game.ui.workshop.errand import Errand, printable
lazy from game.ui.workshop.workshop import Workshop


def open_dropped(workshop: Workshop, path: Path) -> None:
    """A level is shown at the Share station, where it replaces nobody's work."""
    app = workshop.app
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long.
        app.push(Browser(app, "Open a level", lambda chosen: open_dropped(workshop, chosen), start=path))
    elif path.suffix.lower() == ".png":
        app.refuse(f"{shortened(path.name, 60)} is a picture. Flowers and postcards open in the garden")
    else:
        fetch(app, path, workshop.share)


def play_dropped(app: App, workshop_of: Callable[[App], Workshop]) -> bool:
    """Play the first level in the letterbox, with the workshop to come back to. Returns whether there was one."""

    def play(level: Level, name: str) -> None:
        (workshop := workshop_of(app)).share(level, name)
        workshop.play(level)

    if not (levels := [path for path in app.letterbox if path.suffix.lower() in LEVEL_SUFFIXES]):
        return False
    app.letterbox = [path for path in app.letterbox if path not in levels]
    app.tell(f"Opening {shortened(levels[0].name, 60)}" + ", the first of those levels" * (len(levels) > 1), 2)
    fetch(app, levels[0], play)
    return True


def fetch(app: App, path: Path, then: Callable[[Level, str], None]) -> None:
    """Read a level on another thread. `then` gets it, and its file's name."""
    app.push(Errand(app, "Opening…", lambda _: _read(path), lambda level: then(level, printable(path.stem))))


def _read(path: Path) -> Level:
    try:
        return read_guessing(path)
    except BadInput as error:
        cause = str(error).removeprefix(f"{path}: ")
    if path.suffix.lower() not in LEVEL_SUFFIXES:
        cause = f"this is no level. Levels end in {', '.join(LEVEL_SUFFIXES)}"
    raise BadInput(f"{shortened(path.name, 60)}: {cause}")
