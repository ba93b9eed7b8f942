"""A pressed flower: a PNG that carries its genome in a text chunk. And the other files that a flower can leave as."""

from pathlib import Path

import msgspec
from PIL import Image

from game.base.errors import BadInput
from game.flowers import mesh
from game.flowers.genome import Flower
from game.flowers.labels import Versioned, read_label, with_label
from game.flowers.painting import paint

KEYWORD = "underbloom-flower"
VERSION = 1
EXPORTS = {".png": 2048, ".stl": mesh.USUAL_WIDTH, ".ply": mesh.USUAL_WIDTH}  # The usual size of each.


class _Label(Versioned):
    flower: Flower
    notes: dict[str, str] = msgspec.field(default_factory=dict)


def to_png(flower: Flower, size: int = 256, notes: dict[str, str] | None = None) -> bytes:
    return with_label(Image.fromarray(paint(flower, size)), KEYWORD, _Label(VERSION, flower, notes or {}))


def export(flower: Flower, path: Path, size: int | None = None) -> bytes:
    """In the format that the name of `path` asks for. `size` is in pixels or millimetres."""
    if (suffix := path.suffix.lower()) not in EXPORTS:
        raise BadInput(f"{path}: end its name with .png for a picture, .stl for a solid or .ply for a coloured solid")
    size = EXPORTS[suffix] if size is None else size
    return (
        to_png(flower, size) if suffix == ".png" else (mesh.to_stl if suffix == ".stl" else mesh.to_ply)(flower, size)
    )


def read_flower(path: Path) -> Flower:
    return read_label(path, KEYWORD, _Label, VERSION).flower
