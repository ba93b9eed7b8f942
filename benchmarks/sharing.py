"""Tiled maps beside two peers, round trips, and share codes: python -m benchmarks.sharing [FOLDER OF OTHER MAPS]

With Tiled on the path, maps also go through the real editor.
"""

import base64
import contextlib
import functools
import gzip
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
import zlib
from collections.abc import Callable
from compression import zstd
from pathlib import Path

import numpy as np
import pytiled_parser
import pytmx

import underbloom
from benchmarks.figures import show
from game.base.paths import shipped
from game.formats.level_files import level_bytes, parse_any_level
from game.formats.tiled_forms import parse
from game.formats.tiled_map import Map, flattened, unpack
from game.nursery.codes import ALPHABET, Code, code_of, read_code
from game.nursery.registry import GENERATORS

PACKINGS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def repacked(tmx: str, compression: str) -> str:
    def pack(match: re.Match[str]) -> str:
        data = base64.b64encode(PACKINGS[compression](np.array(match[1].split(","), "<u4").tobytes())).decode()
        return f'<data encoding="base64" compression="{compression}">{data}</data>'

    return re.sub(r'<data encoding="csv">([^<]*)</data>', pack, tmx)


def least_ms(work: Callable[[], object]) -> float:
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.15:
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return 1000 * min(times)


def decoded(path: Path) -> object:
    """As far as the peers go: tilesets, objects, and each layer's numbers."""
    layers = flattened(parse(path.read_text("utf-8"), Map).layers)
    return [unpack(layer, piece) for layer in layers for piece in layer.pieces]


def reading(folder: Path, others: list[Path]) -> None:
    rock = np.random.default_rng(0).random((64, 1024)) < 0.4
    largest = "@>\n" + "\n".join("".join(".#"[cell] for cell in row) for row in rock[1:].tolist())
    levels = {"wilds": underbloom.load_level(shipped("levels/wilds/meadow-05.txt")), "tomb": underbloom.generate()}
    paths = list(others)
    for name, level in (levels | {"largest": underbloom.parse_level(largest)}).items():
        for suffix in (".tmx", ".json"):
            underbloom.save_level(level, path := folder / f"{name}{suffix}")
            paths.append(path)
        (path := folder / f"{name}-zlib.tmx").write_text(repacked(level_bytes(level, ".tmx").decode(), "zlib"), "utf-8")
        paths.append(path)
    for path in paths:
        peers = {}
        for name, read in (("pytiled-parser", pytiled_parser.parse_map), ("PyTMX", pytmx.TiledMap)):
            with contextlib.suppress(Exception):  # PyTMX reads no JSON, and old maps are beyond pytiled-parser.
                peers[name] = least_ms(functools.partial(read, path))
        ours = [least_ms(functools.partial(read, path)) for read in (decoded, underbloom.load_level)]
        theirs = ", ".join(f"{name} {ms:.2f}" for name, ms in peers.items()) or "no peer reads it"
        show(f"{path.name}: decoded; as a checked level", "{:.2f}; {:.2f} ms".format(*ours), f"half of {theirs}")


def through_tiled(level: underbloom.Level, folder: Path) -> list[bool]:
    """Saved by Tiled in both forms, from each packing and as an infinite map."""
    tmx, whole = level_bytes(level, ".tmx").decode(), []
    for text in (tmx, tmx.replace('infinite="0"', 'infinite="1"'), *(repacked(tmx, each) for each in PACKINGS)):
        (folder / "in.tmx").write_text(text, "utf-8")
        for form in ("tmx", "json"):
            command = ["tiled", "--export-map", form, folder / "in.tmx", out := folder / f"out.{form}"]
            subprocess.run(command, check=True, capture_output=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
            whole.append(underbloom.level_text(underbloom.load_level(out)) == underbloom.level_text(level))
    return whole


def codes(grown: list[underbloom.Level]) -> None:
    luck, lengths, slips, caught = np.random.default_rng(0), [], 0, 0
    for level in grown:
        code = code_of(level)
        turned = {dial.name: dial.stops[luck.integers(len(dial.stops))] for dial in code.recipe.generator.dials}
        wild = Code(code.recipe.turned(turned).seeded(999_999), code.level_mark, code.model_mark)
        lengths.append([len(str(each).partition("-")[2].replace("-", "")) for each in (code, wild)])
        name, _, letters = str(code).partition("-")
        letters = letters.replace("-", "")
        for place in range(len(letters)):
            head, (this, *tail) = letters[:place], letters[place:]
            middles = ["", *ALPHABET, *(new + this for new in ALPHABET)]
            typed = {head + middle + "".join(tail) for middle in middles} | {
                head + "".join([*tail[:1], this, *tail[1:]])
            }
            for slip in typed - {letters}:
                slips += 1
                try:
                    read_code(f"{name} {slip}")
                except underbloom.BadInput:
                    caught += 1
    show("letters after the name: usual dials; all dials turned", "{:.0f}; {:.0f}".format(*np.median(lengths, axis=0)))
    show("wrong, dropped, added or swapped letters caught", f"{caught:,} of {slips:,}")


def main(others: str = "") -> None:
    warnings.simplefilter("ignore")
    grown = [underbloom.generate(name, seed) for name in GENERATORS for seed in range(5)]
    levels = grown + [underbloom.load_level(path) for path in sorted(shipped("levels").rglob("*.txt"))]
    whole = [
        underbloom.level_text(parse_any_level(level_bytes(level, suffix).decode())) == underbloom.level_text(level)
        for level in levels
        for suffix in (".txt", ".tmx", ".json")
    ]
    show("round trips by text, TMX and JSON", f"{sum(whole)} of {len(whole)}", "all")
    with tempfile.TemporaryDirectory() as folder:
        reading(
            Path(folder),
            [path for path in Path(others).iterdir() if path.suffix in (".tmx", ".json")] if others else [],
        )
        if shutil.which("tiled"):
            whole = [same for level in grown[::5] for same in through_tiled(level, Path(folder))]
            show("round trips through Tiled itself", f"{sum(whole)} of {len(whole)}", "all")
    codes(grown)


if __name__ == "__main__":
    main(*sys.argv[1:])
