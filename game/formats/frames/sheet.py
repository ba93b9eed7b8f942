"""A tile sheet and its key, and how well each of its cells explains a cell of a frame."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from game.base.errors import BadInput
from game.base.files import read_text
from game.engine import tiles
from game.engine.tiles import Grid
from game.formats.film_files import key_of
from game.formats.frames.pictures import opened

type Pixels = NDArray[np.float32]

SIDE = 8
"""Cells are compared at so many pixels a side, which is coarse enough to average noise away."""
MOST_CELLS, MOST_KEY_BYTES = 1024, 100_000
UNUSED = "_"
HIDDEN = tiles.START
"""The hero, and whatever else says nothing of the tile behind it."""
ROAMERS = tiles.BEETLE, tiles.BURR, tiles.MOTH
STRAY = 2
"""The pixels by which one of those may be off the middle of its cell."""
ANY_BACKDROP = 150.0
"""What a cell pays, in squared error, for being allowed any one colour where the sheet is clear."""
SCENERY = 0.5
"""Air pays only this share of its error, since scenery has edges too: a tile must explain a cell far better."""
NOISE = 50.0
"""Errors much smaller than this are all one."""
UNLIKE = 700.0
"""With more squared error than this, something that the sheet lacks is in the way."""


class Looks:
    """Cells to compare with. They are by cell, pixel and channel: colours multiplied by alpha, and then alpha."""

    def __init__(self, cells: Pixels) -> None:
        paint, clear = cells[..., :3], 1 - cells[..., 3] / 255
        self.clearness = clear.mean(axis=1)
        self._paint, self._power = 2 * paint.reshape(len(cells), -1), np.square(paint).sum(axis=(1, 2))
        self._open = np.flatnonzero(self.clearness > 0.1)
        self._clear = clear[self._open] / np.linalg.norm(clear[self._open], axis=1, keepdims=True)
        self._bleed = np.einsum("tp,tpc->ct", self._clear, paint[self._open])[..., np.newaxis]

    def errors(self, cells: Pixels) -> Pixels:
        """By look and cell, the mean squared error over the one colour of backdrop that suits best."""
        flat = cells.reshape(len(cells), -1)
        errors = self._power[:, np.newaxis] - self._paint @ flat.T
        behind = self._clear @ np.ascontiguousarray(cells.T) - self._bleed
        errors[self._open] -= np.einsum("ctn,ctn->tn", behind, behind)
        errors += np.einsum("np,np->n", flat, flat)
        return np.asarray(errors / flat.shape[1])


class Sheet:
    def __init__(self, cells: Pixels, shown: Grid) -> None:
        """Bare air is added, as the last of the cells."""
        air, roams = np.zeros_like(cells[:1]), tiles.among(shown, *ROAMERS)
        poses = _poses(cells[roams])
        self._every = Looks(np.concatenate([cells, *poses, air]))
        self._tiles = np.concatenate([shown, *[shown[roams]] * len(poses), [tiles.AIR]])
        self._steady = Looks(np.concatenate([cells[~roams & ~tiles.among(shown, tiles.AIR, HIDDEN)], air]))

    def gains(self, cells: Pixels) -> Pixels:
        """How much better each cell is explained as some tile than as air, as a log of their errors' ratio."""
        errors = self._steady.errors(cells)
        ratios = (SCENERY**0.5 * errors[-1] + NOISE) / (errors[:-1].min(axis=0) + NOISE)
        return np.asarray(np.log(np.maximum(ratios, 1)))

    def read(self, cells: Pixels) -> Grid:
        errors = self._every.errors(cells)
        errors[-1] *= SCENERY
        errors += ANY_BACKDROP * self._every.clearness[:, np.newaxis]
        return np.where(errors.min(axis=0) > UNLIKE, HIDDEN, self._tiles[errors.argmin(axis=0)]).astype(np.uint8)


def _poses(cells: Pixels) -> list[Pixels]:
    """A creature faces either way, and is seldom in the very middle of a cell."""
    padded = np.pad(cells.reshape(-1, SIDE, SIDE, 4), ((0, 0), (0, 0), (STRAY, STRAY), (0, 0)))
    moved = [padded[:, :, left : left + SIDE] for left in range(2 * STRAY + 1)]
    return [each[:, :, ::way].reshape(cells.shape) for each in moved for way in (1, -1)]


def read_sheet(path: Path) -> Sheet:
    with opened(path) as picture:
        key = _read_key(path)
        rows, columns = key.shape
        side = picture.width // columns
        if picture.size != (columns * side, rows * side) or side < SIDE:
            raise BadInput(
                f"{path}: {picture.width}×{picture.height} pixels is not {columns}×{rows} square cells of "
                f"{SIDE} or more, as {key_of(path).name} has it"
            )
        small = picture.convert("RGBA").convert("RGBa").resize((columns * SIDE, rows * SIDE), Image.Resampling.BOX)
    cells = cut(np.asarray(small, np.float32))
    used = (key.ravel() != UNUSED) & cells[..., 3].any(axis=1)
    shown = np.array([tiles.LETTERS.index(letter) for letter in key.ravel()[used]], np.uint8)
    if not tiles.FLOOR[shown].any():
        raise BadInput(f"{key_of(path)}: no cell of the sheet is ground; mark some with #")
    return Sheet(cells[used], shown)


def cut(pixels: Pixels, side: int = SIDE) -> Pixels:
    """A picture's whole cells, in reading order, each by pixel and channel."""
    rows, columns = len(pixels) // side, pixels.shape[1] // side
    cells = pixels[: rows * side, : columns * side].reshape(rows, side, columns, side, -1).swapaxes(1, 2)
    return cells.reshape(rows * columns, side * side, -1)


def _read_key(sheet: Path) -> NDArray[np.str_]:
    if not (path := key_of(sheet)).exists():
        raise BadInput(f"{sheet}: it needs a key, {path.name}, with a level's letter for each of its cells")
    lines = enumerate(read_text(path, MOST_KEY_BYTES).splitlines(), 1)
    rows = {number: row for number, line in lines if (row := "".join(line.split()))}
    if not rows:
        raise BadInput(f"{path}: it is empty; write a line of letters for each row of the sheet")
    columns = len(next(iter(rows.values())))
    for number, row in rows.items():
        if strange := [letter for letter in row if letter not in tiles.LETTERS + UNUSED]:
            raise BadInput(f"{path}: line {number}: {strange[0]!r} is not one of {tiles.LETTERS}, or {UNUSED} for none")
        if len(row) != columns:
            raise BadInput(f"{path}: line {number} has {len(row)} letters, and the first has {columns}")
    if (count := sum(len(row) - row.count(UNUSED) for row in rows.values())) > MOST_CELLS:
        raise BadInput(f"{path}: it names {count:,} cells, past the limit of {MOST_CELLS:,}")
    return np.array([list(row) for row in rows.values()])
