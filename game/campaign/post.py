"""Files that come into the garden, and files that leave it."""

import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.base.errors import BadInput
from game.base.files import write_output
from game.base.paths import home
from game.campaign import postcards
from game.flowers.genome import Flower
from game.flowers.labels import keyword_of
from game.flowers.pressing import read_flower

MOST_LETTERS = 200


class Letter(NamedTuple):
    name: str
    contents: Flower | postcards.Postcard | str
    """Words say why it cannot be opened."""


def postbox() -> Path:
    return home() / "postbox"


def open_letters(paths: Sequence[Path]) -> list[Letter]:
    """A folder stands for the PNGs in it. No file is changed."""
    found = (file for path in paths for file in (path.glob("*.[pP][nN][gG]") if path.is_dir() else [path]))
    if len(files := sorted(itertools.islice(found, MOST_LETTERS + 1))) > MOST_LETTERS:
        raise BadInput(f"That is too much post: the limit is {MOST_LETTERS} pictures at a time")
    return [Letter("".join(c if c.isprintable() else "?" for c in file.name), _contents(file)) for file in files]


def export(name: str, suffix: str, data: bytes) -> Path:
    """Write to the exports folder, under a name that is not yet taken."""
    stem = "-".join(re.findall(r"\w+", name.lower()))
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in itertools.count(1))
    path = next(path for each in names if not (path := home() / "exports" / each).exists())
    write_output(path, data, force=False)
    return path


def _contents(path: Path) -> Flower | postcards.Postcard | str:
    try:
        return postcards.read_postcard(path) if keyword_of(path) == postcards.KEYWORD else read_flower(path)
    except BadInput as error:
        return str(error).removeprefix(f"{path}: ")
