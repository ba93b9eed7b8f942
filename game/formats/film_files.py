"""Which files are gameplay frames, and which is their tile sheet. Reading them is the job of `frames`."""

import os
from pathlib import Path

from game.base.errors import BadInput
from game.formats.level_files import LEVEL_SUFFIXES

PICTURE_SUFFIXES = ".png", ".jpg", ".jpeg", ".gif", ".apng", ".webp", ".bmp"
SHEET = "sheet.png"


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES and not path.name.startswith(".")


def pictures_in(path: Path) -> list[Path]:
    """A file stands for itself."""
    return [each for each in _listed(path) if is_picture(each)] if path.is_dir() else [path]


def key_of(sheet: Path) -> Path:
    return _named(sheet.with_suffix(".txt"))


def sheet_for(film: Path) -> Path:
    """The one among the frames or, failing that, beside them."""
    for folder in (film, film.parent) if film.is_dir() else (film.parent,):
        if (sheet := _named(folder / SHEET)).is_file():
            return sheet
    raise BadInput(f"{film}: a picture cannot be read without a tile sheet; give one, or put {SHEET} beside it")


def is_sheet(path: Path) -> bool:
    return is_picture(path) and key_of(path).is_file()


def may_be_film(path: Path) -> bool:
    """No level is a picture or a folder."""
    return is_picture(path) or os.path.isdir(path)  # noqa: PTH112 - That never raises.


def is_film(path: Path) -> bool:
    """A picture, or a folder that has far more of those than of levels."""
    if not path.is_dir():
        return is_picture(path)
    files = _listed(path)
    keys = {key_of(each) for each in files if each.stem.lower() == Path(SHEET).stem}
    return sum(map(is_picture, files)) > 2 * sum(
        each.suffix.lower() in LEVEL_SUFFIXES for each in files if each not in keys
    )


def _named(path: Path) -> Path:
    """In whatever case its name was saved."""
    others = () if path.exists() or not path.parent.is_dir() else _listed(path.parent)
    return next((each for each in others if each.name.lower() == path.name.lower()), path)


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read: {error.strerror}") from None
