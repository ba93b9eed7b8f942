"""The autoencoder's opinion of any level: how unusual each tile and window is, and what it would put there instead."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.engine import tiles
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.steps import FREE, as_symbols
from game.generators.wilds.autoencoder.drills import MENDING, hints_for
from game.generators.wilds.autoencoder.model import unpack
from game.generators.wilds.autoencoder.pools import RIM
from game.learning.denoiser import LENGTH, denoise
from game.learning.layers import Floats
from game.learning.wavefront import HEADINGS, SIDE, turned
from game.prover.perches import Flags

ODD = 1.0
"""In nats: a tile is unusual if it has under about one chance in three of being undamaged."""
MOST_SURPRISE = 20.0
MENDINGS = 8


class Opinion(NamedTuple):
    surprise: Floats
    """In nats, by row and column: how sure it is that the tile is damage."""
    usual: Grid
    """The tile that it would have there."""


def opinion(model: Model, picture: Grid) -> Opinion:
    """Sixteen windows vote on each tile: in both headings, at every slice, and in bands that overlap by half."""
    weights, plays_as = unpack(model), np.array(model.notes.tiles, np.uint8)
    symbols = as_symbols(picture, model.notes.tiles)
    padded = np.pad(symbols * (symbols != FREE), [(RIM, RIM + -side % RIM) for side in picture.shape], "edge")
    votes = np.zeros((len(plays_as), *padded.shape), np.float32)
    for heading in HEADINGS:
        slices, tally = turned(padded, heading), np.moveaxis(turned(votes, heading), 0, 2)
        for line in range(0, slices.shape[1] - RIM, RIM):
            windows = sliding_window_view(slices[:, line : line + SIDE], (LENGTH, SIDE))[:, 0]
            odds = denoise(weights, windows, hints_for(MENDING, len(windows), bool(heading)))
            for place in range(LENGTH):
                tally[place : place + len(windows), line : line + SIDE] += odds[:, place]
    mean = votes[:, RIM : RIM + picture.shape[0], RIM : RIM + picture.shape[1]] / (len(HEADINGS) * LENGTH * SIDE / RIM)
    mean -= mean.max(axis=0)
    own = np.take_along_axis(mean, (symbols * (symbols != FREE))[None], axis=0)[0]
    surprise = np.where(symbols == FREE, MOST_SURPRISE, np.log(np.exp(mean).sum(axis=0)) - own)
    return Opinion(surprise.clip(0, MOST_SURPRISE).astype(np.float32), plays_as[mean.argmax(axis=0)])


def window_scores(surprise: Floats, heading: int) -> Floats:
    """How unusual each window is: the sum of its tiles' surprise, by its top left cell."""
    shape = np.minimum((LENGTH, SIDE) if heading else (SIDE, LENGTH), surprise.shape)
    for axis, length in enumerate(shape.tolist()):
        surprise = sliding_window_view(surprise, length, axis).sum(axis=2)
    return surprise


def mended(model: Model, picture: Grid, free: Flags) -> Grid:
    """Unusual tiles among the free become what it would have there, and so on until it is content.

    Once a tile has changed, those beside it need less reason to, so that a wall goes whole and leaves no stump.
    """
    near = np.zeros_like(free)
    for _ in range(MENDINGS):
        surprise, usual = opinion(model, picture)
        odd = free & (usual != picture) & ((surprise > ODD) | near) & ~tiles.among(usual, tiles.KEY, tiles.DOOR)
        if not odd.any():
            break
        picture = np.where(odd, usual, picture)
        near |= sliding_window_view(np.pad(odd, 1), (3, 3)).any(axis=(2, 3))
    return picture
