"""Writing a level in whichever form its file's extension names."""

from pathlib import Path

from game.base.files import refuse_overwrite, write_output
from game.engine.level import Level
from game.formats.level_files import LEVEL_SUFFIXES, write_level
lazy from game.ui.level_picture import level_png

EXPORT_SUFFIXES = (*LEVEL_SUFFIXES, ".png")


def export_level(level: Level, path: Path, force: bool) -> None:
    if path.suffix.lower() != ".png":
        write_level(level, path, force)
        return
    refuse_overwrite(path, force)
    write_output(path, level_png(level), force)
