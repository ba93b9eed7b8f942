"""A pressed flower: a PNG that carries its genome in a text chunk."""

from pathlib import Path

from PIL import Image

from game.flowers.genome import Flower
from game.flowers.labels import Versioned, read_label, with_label
from game.flowers.painting import paint

KEYWORD = "underbloom-flower"
VERSION = 1


class _Label(Versioned):
    flower: Flower
    notes: dict[str, str] = {}


def to_png(flower: Flower, size: int = 256, notes: dict[str, str] | None = None) -> bytes:
    return with_label(Image.fromarray(paint(flower, size)), KEYWORD, _Label(VERSION, flower, notes or {}))


def read_flower(path: Path) -> Flower:
    return read_label(path, KEYWORD, _Label, VERSION).flower
