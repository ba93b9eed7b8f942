"""A pressed flower: a PNG that carries its genome in a text chunk."""

import io
from pathlib import Path

import msgspec
from PIL import Image, PngImagePlugin

from game.base.errors import BadInput
from game.base.files import read_bytes
from game.flowers.genome import Flower
from game.flowers.painting import paint

KEYWORD = "underbloom-flower"
VERSION = 1
LARGEST_FILE = 16 << 20


class _Header(msgspec.Struct):
    """Read first, because a newer file may differ in everything else."""

    version: int


class _Label(_Header):
    flower: Flower
    notes: dict[str, str] = {}


def to_png(flower: Flower, size: int = 256, notes: dict[str, str] | None = None) -> bytes:
    label = _Label(VERSION, flower, notes or {})
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt(KEYWORD, msgspec.json.encode(label).decode(), zip=True)
    file = io.BytesIO()
    Image.fromarray(paint(flower, size)).save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


def read_flower(path: Path) -> Flower:
    text = _label_text(path)
    try:
        version = msgspec.json.decode(text, type=_Header).version
        if version == VERSION:
            return msgspec.json.decode(text, type=_Label).flower
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{path}: its genome is damaged: {' '.join(str(error).split())[:200]}") from error
    raise BadInput(f"{path}: is a version {version} flower, and this Underbloom reads only version {VERSION}")


def _label_text(path: Path) -> bytes:
    data = read_bytes(path, LARGEST_FILE)
    try:
        # Checksums are verified, but pixels are never decoded, so a huge picture costs nothing.
        with PngImagePlugin.PngImageFile(io.BytesIO(data)) as picture:
            text = picture.info.get(KEYWORD)
            picture.verify()
    except (OSError, SyntaxError, ValueError, IndexError) as error:
        raise BadInput(f"{path}: is not a whole PNG: {error}") from error
    if not isinstance(text, str):
        raise BadInput(f"{path}: holds no flower; editors and chat apps strip the genome, so use the original file")
    return text.encode()
