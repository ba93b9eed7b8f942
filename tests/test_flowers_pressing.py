import io
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from game.base.errors import BadInput
from game.base.seeds import stream
from game.flowers.breeding import wild_flower
from game.flowers.labels import LARGEST_FILE
from game.flowers.painting import paint
from game.flowers.pressing import KEYWORD, read_flower, to_png

FIXTURE = Path(__file__).parent / "fixtures" / "flower-v1.png"
FLOWER = wild_flower(stream("pressed"))


def label():
    with Image.open(FIXTURE) as picture:
        return json.loads(picture.info[KEYWORD])


def png_with(text):
    chunks, file = PngImagePlugin.PngInfo(), io.BytesIO()
    if text is not None:
        chunks.add_text(KEYWORD, text, zip=True)
    Image.new("RGB", (2, 2)).save(file, "PNG", pnginfo=chunks)
    return file.getvalue()


def with_genes(**genes):
    whole = label()
    return png_with(json.dumps(whole | {"flower": whole["flower"] | genes}))


def network(hidden=(), links=(), inputs=4):
    return {"inputs": inputs, "outputs": 1, "hidden": list(hidden), "links": list(links)}


def test_a_png_carries_its_picture_genome_and_notes(tmp_path):
    path = tmp_path / "gift.png"
    path.write_bytes(to_png(FLOWER, 96, {"from": "Zoë"}))
    assert read_flower(path) == FLOWER
    with Image.open(path) as picture:
        assert (np.asarray(picture) == paint(FLOWER, 96)).all()
        assert json.loads(picture.info[KEYWORD])["notes"] == {"from": "Zoë"}


def test_a_version_1_file_still_opens():
    flower = read_flower(FIXTURE)
    assert (flower.petals, flower.hue) == (label()["flower"]["petals"], label()["flower"]["hue"])


BAD = {
    "empty": (lambda: b"", "not a whole PNG"),
    "text": (lambda: b"a rose\n", "not a whole PNG"),
    "oversized": (lambda: FIXTURE.read_bytes() + bytes(LARGEST_FILE), "larger than"),
    "stripped": (lambda: png_with(None), "holds no flower"),
    "zip bomb": (lambda: png_with(" " * 5_000_000), "too large"),
    "not JSON": (lambda: png_with("{"), "damaged"),
    "nested": (lambda: png_with('{"flower":' + "[" * 200_000), "damaged"),
    "no genome": (lambda: png_with('{"version": 1}'), "damaged"),
    "newer": (lambda: png_with('{"version": 2, "flower": "new", "notes": []}'), "version 2"),
    "petals": (lambda: with_genes(petals=0), "petals"),
    "NaN": (lambda: with_genes(hue=float("nan")), "damaged"),
    "odd gene": (lambda: with_genes(**{"two\nlines": 1}), "unknown field"),
    "weight": (lambda: with_genes(outline=network(links=[[0, 4, 1e30, True]])), "links"),
    "loop": (lambda: with_genes(outline=network(links=[[4, 4, 1, True]])), "forward"),
    "inputs": (lambda: with_genes(outline=network(inputs=5)), "4 inputs"),
    "huge": (lambda: with_genes(outline=network([[9 + n, 5, "bell"] for n in range(500)])), "more than"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_gets_one_line(case, tmp_path):
    make, cause = BAD[case]
    path = tmp_path / "gift.png"
    path.write_bytes(make())
    with pytest.raises(BadInput, match=cause) as raised:
        read_flower(path)
    assert str(raised.value).startswith(f"{path}: ") and "\n" not in str(raised.value)


def test_a_cut_or_a_flipped_bit_is_noticed(tmp_path):
    whole, path = to_png(FLOWER, 8), tmp_path / "gift.png"
    for at in range(len(whole) - 12):  # The last 12 bytes only say that the file ends.
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            with pytest.raises(BadInput):
                read_flower(path)
