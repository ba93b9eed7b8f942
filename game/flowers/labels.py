"""A labelled PNG: a picture that carries versioned JSON in a text chunk, under a keyword that says what it is."""

import io
from pathlib import Path

import msgspec
from PIL import Image, PngImagePlugin

from game.base.errors import BadInput
from game.base.files import read_bytes

PREFIX = "underbloom-"  # A keyword is this and a noun, which errors use.
LARGEST_FILE = 64 << 20  # Room for the largest painting.


class Versioned(msgspec.Struct):
    """Read first, because a newer file may differ in everything else."""

    version: int


def with_label(picture: Image.Image, keyword: str, label: msgspec.Struct) -> bytes:
    """The bytes of a PNG. `label` has a `version`, and its JSON is at most 1 MiB, which is all that Pillow unpacks."""
    text = msgspec.json.encode(label)
    if len(text) >= PngImagePlugin.MAX_TEXT_CHUNK:
        raise BadInput(f"this {keyword.removeprefix(PREFIX)} holds too much to fit in a picture")
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt(keyword, text.decode(), zip=True)
    file = io.BytesIO()
    picture.save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


def read_label[Label: msgspec.Struct](path: Path, keyword: str, type: type[Label], version: int) -> Label:
    noun, texts = keyword.removeprefix(PREFIX), _texts(path)
    if (text := texts.get(keyword)) is None:
        if texts:
            raise BadInput(f"{path}: is a {next(iter(texts)).removeprefix(PREFIX)[:20]}, not a {noun}")
        raise BadInput(f"{path}: holds no {noun}; editors and chat apps strip the genome, so use the original file")
    try:
        found = msgspec.json.decode(text, type=Versioned).version
        if found == version:
            return msgspec.json.decode(text, type=type)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{path}: its genome is damaged: {' '.join(str(error).split())[:200]}") from error
    raise BadInput(f"{path}: is a version {found} {noun}, and this Underbloom reads only version {version}")


def keyword_of(path: Path) -> str | None:
    """Which of our labels a PNG carries, if any."""
    return next(iter(_texts(path)), None)


def _texts(path: Path) -> dict[str, bytes]:
    data = read_bytes(path, LARGEST_FILE)
    try:
        # Checksums are verified, but pixels are never decoded, so a huge picture costs nothing.
        with PngImagePlugin.PngImageFile(io.BytesIO(data)) as picture:
            chunks = dict(picture.info)
            picture.verify()
    except (OSError, SyntaxError, ValueError, IndexError) as error:
        raise BadInput(f"{path}: is not a whole PNG: {error}") from error
    return {str(keyword): text.encode() for keyword, text in chunks.items() if str(keyword).startswith(PREFIX)}
