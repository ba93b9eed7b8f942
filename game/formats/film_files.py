"""Which files are gameplay frames, and which is their tile sheet. Reading them is the job of `frames`."""

from pathlib import Path

from game.base.errors import BadInput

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
    raise BadInput(f"{film}: frames need a tile sheet; give one, or put {SHEET} beside them")


def is_film(path: Path, level_suffixes: tuple[str, ...]) -> bool:
    """A picture, or a folder that has more of those than of levels."""
    if not path.is_dir():
        return is_picture(path)
    files = _listed(path)
    return sum(map(is_picture, files)) > 2 * sum(each.suffix.lower() in level_suffixes for each in files)


def _named(path: Path) -> Path:
    """In whatever case its name was saved."""
    others = () if path.exists() or not path.parent.is_dir() else _listed(path.parent)
    return next((each for each in others if each.name.lower() == path.name.lower()), path)


def _listed(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read: {error.strerror}") from None
