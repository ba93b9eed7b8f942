"""A level's tiles as the autoencoder's rounded codes, with the corrections that make them exact, beside zlib's."""

import itertools
import struct
import zlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.steps import FREE, as_symbols
from game.generators.wilds.autoencoder.drills import PACKING, hints_for
from game.generators.wilds.autoencoder.model import unpack
from game.learning import entropy_code
from game.learning.denoiser import CELLS, LENGTH, TRAITS, decode_cells, encode, traits_of
from game.learning.layers import NUMPY, Floats
from game.learning.wavefront import HEADINGS, SIDE, turned

KEPT, NOTCHES = (2, 4, 6, 8, 12, 16, 24), (2, 3, 4, 6)
"""The cuts that are tried: how many numbers of a code, and how many values each is rounded to."""
STRANGE = 1e-5
"""The chance of a tile that the model has no symbol for, such as the start."""
SIZE = struct.Struct("<HH")


class Cut(NamedTuple):
    heading: int
    kept: int
    notches: int


HEADER = SIZE.size + len(Cut._fields)


@dataclass(frozen=True)
class Compression:
    """Sizes are in bytes, of the level's picture alone. The model, like zlib itself, is not counted."""

    tiles: int
    zlib: int
    lossless: int
    """Codes and corrections, at the cut that makes this least. They have been decoded back to the very picture."""
    lossy: int
    """The codes alone."""
    accuracy: float
    """The share of tiles that the codes alone get right..."""
    accuracy_of_things: float
    """...and of those that are neither air nor rock."""
    numbers_a_window: int
    values_a_number: int


def compression(model: Model, picture: Grid) -> Compression:
    data, cut = pack(model, picture)
    assert np.array_equal(unpacked(model, data), picture), "corrections must restore every tile"
    rounded = _rounded(_codes(model, picture, cut.heading), cut)
    lossy = _bytes(picture.shape, cut, entropy_code.push(1, rounded.ravel(), _even(rounded.size, cut)))
    right, things = unpacked(model, lossy, corrected=False) == picture, picture > tiles.ROCK
    # zlib too gets the better heading, and has to say the size, but is spared its own header and checksum.
    plain = min(len(zlib.compress(turned(picture, heading).tobytes(), 9, -15)) for heading in HEADINGS) + SIZE.size
    shares = round(float(right.mean()), 4), round(float(right[things].mean()), 4)
    return Compression(picture.size, plain, len(data), len(lossy), *shares, cut.kept, cut.notches)


def pack(model: Model, picture: Grid) -> tuple[bytes, Cut]:
    """The corrections are the tiles, coded by the decoder's chances for them: a sure guess costs next to nothing."""
    codes = [_codes(model, picture, heading) for heading in HEADINGS]

    def nats(cut: Cut) -> float:
        rounded, truth = _rounded(codes[cut.heading], cut), _windows(picture, cut.heading).reshape(-1, 1)
        chances = np.take_along_axis(_chances(model, rounded, cut), truth, axis=1)
        return float(rounded.size * np.log(cut.notches) - np.log(chances).sum())

    cuts = itertools.starmap(Cut, itertools.product(HEADINGS, KEPT, NOTCHES))
    cut = min((each for each in cuts if each.kept <= codes[0].shape[1]), key=nats)
    rounded = _rounded(codes[cut.heading], cut)
    state = entropy_code.push(1, _windows(picture, cut.heading).ravel(), _chances(model, rounded, cut))
    return _bytes(picture.shape, cut, entropy_code.push(state, rounded.ravel(), _even(rounded.size, cut))), cut


def unpacked(model: Model, data: bytes, corrected: bool = True) -> Grid:
    """Only on the machine that packed it, since another may round the chances otherwise."""
    (height, width), cut = SIZE.unpack_from(data), Cut(*data[SIZE.size : HEADER])
    picture = np.zeros((height, width), np.uint8)
    count = len(_windows(picture, cut.heading))
    state, rounded = entropy_code.pop(int.from_bytes(data[HEADER:]), _even(count * cut.kept, cut))
    chances = _chances(model, rounded.reshape(count, -1), cut)
    cells = entropy_code.pop(state, chances)[1] if corrected else chances.argmax(axis=1)
    length, breadth = (view := turned(picture, cut.heading)).shape
    bands = cells.reshape(-(-breadth // SIDE), -1, SIDE)
    view[:] = np.concatenate(bands, axis=1)[:length, :breadth]
    return picture


def _windows(picture: Grid, heading: int) -> Grid:
    """Side by side with no overlap, band after band, from the bottom left."""
    slices = turned(picture, heading)
    padded = np.pad(slices, ((0, -len(slices) % LENGTH), (0, -slices.shape[1] % SIDE)), "edge")
    return np.concatenate(np.split(padded, padded.shape[1] // SIDE, axis=1)).reshape(-1, LENGTH, SIDE)


def _codes(model: Model, picture: Grid, heading: int) -> Floats:
    weights, symbols = unpack(model), as_symbols(_windows(picture, heading), model.notes.tiles)
    traits = traits_of(NUMPY, weights, symbols * (symbols != FREE))
    return np.asarray(encode(NUMPY, weights, traits, hints_for(PACKING, len(symbols), bool(heading))))


def _rounded(codes: Floats, cut: Cut) -> NDArray[np.int64]:
    return np.asarray(((codes[:, : cut.kept] + 1) / 2 * cut.notches).astype(np.int64).clip(max=cut.notches - 1))


def _chances(model: Model, rounded: NDArray[np.int64], cut: Cut) -> Floats:
    """By cell and tile, from the codes alone."""
    weights, count = unpack(model), len(rounded)
    codes = np.zeros((count, len(weights["code.bias"])), np.float32)
    codes[:, : cut.kept] = (2 * rounded + 1) / cut.notches - 1
    unseen = np.zeros((count, LENGTH + 2, SIDE + 2, TRAITS), np.float32)
    odds = decode_cells(NUMPY, weights, codes, hints_for(PACKING, count, bool(cut.heading)), unseen).reshape(
        count * CELLS, -1
    )
    chances = np.exp(odds - odds.max(axis=1, keepdims=True)) @ np.eye(len(tiles.LETTERS))[list(model.notes.tiles)]
    return np.asarray(chances / chances.sum(axis=1, keepdims=True) + STRANGE, np.float32)


def _even(count: int, cut: Cut) -> Floats:
    return np.ones((count, cut.notches), np.float32)


def _bytes(shape: tuple[int, ...], cut: Cut, state: int) -> bytes:
    return SIZE.pack(*shape) + bytes(cut) + state.to_bytes(-(-state.bit_length() // 8))
