"""A corpus as the autoencoder's windows: those of its strips, with their moods, and those from anywhere in it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.base.errors import BadInput
from game.engine import tiles
from game.generators.corpus import AIR, Corpus
from game.generators.steps import as_symbols
from game.generators.wilds.autoencoder.drills import HINTS, MOOD, UPWARD, Drills, windows_of
from game.generators.wilds.labels import Vocabulary
from game.generators.wilds.strips import HEADINGS, TOO_SMALL, Strips, cut_strips
from game.generators.wilds.variations import mirror_table
from game.learning.denoiser import LENGTH
from game.learning.layers import Floats
from game.learning.wavefront import SIDE, Symbols, turned

BLUR = np.hanning(9)
MOST_WINDOWS = 400_000
PLAIN_KEPT = 0.1
"""The share that is kept of the windows that are all one symbol."""
RIM = SIDE // 2
"""How far a window may overhang a level, whose edges carry on as they are."""


def moods_name(upward: bool, style: int) -> str:
    return f"moods {HEADINGS[upward]} {style}"


def drills_of(corpus: Corpus, rng: np.random.Generator) -> tuple[Drills, dict[str, Floats]]:
    """Also the arrays that growing needs: noise's proportions, the slices, and each style's moods by heading."""
    words = Vocabulary(corpus.letters, tuple(corpus.tiles.tolist()))
    pairs = np.concatenate([sliding_window_view(each.symbols, 2, axis=1).reshape(-1, 2) for each in corpus.examples])
    mirror = mirror_table(pairs, words)
    windows, hints, moods = [], [], dict[str, list[Floats]]()
    for slices, upward, style in _strips(corpus, mirror):
        mood = _mood(Strips(slices, np.arange(len(slices)), upward, corpus.tiles))
        told = np.zeros((len(slices) - LENGTH + 1, HINTS), np.float32)
        told[:, style], told[:, UPWARD], told[:, MOOD] = 1, upward, windows_of(mood).mean(axis=1)
        windows.append(windows_of(slices))
        hints.append(told)
        moods.setdefault(moods_name(upward, style), []).append(mood)
    if not windows:
        raise BadInput(TOO_SMALL)
    strips = np.concatenate(windows), np.concatenate(hints)
    static = (np.bincount(strips[0].ravel(), minlength=words.unknown) / strips[0].size).astype(np.float32)
    blots = as_symbols(np.array([tiles.AIR, tiles.ROCK], np.uint8), words.plays_as)
    drills = Drills(strips, _anywhere(corpus, mirror, rng), words.unknown, np.where(blots < words.unknown, blots, AIR))
    lore = {"static": static, "slices": drills.slices.astype(np.float32)}
    return drills, lore | {name: np.concatenate(each) for name, each in moods.items()}


def _strips(corpus: Corpus, mirror: Symbols) -> Iterator[tuple[Symbols, bool, int]]:
    for example in corpus.examples:
        for upward in (False, True):
            for slices in cut_strips(example, upward):
                yield slices, upward, example.style
                yield mirror[slices[:, ::-1] if upward else slices[::-1]], upward, example.style
                for lifted in () if upward else _lifted(slices):
                    yield lifted, upward, example.style


def _lifted(slices: Symbols) -> Iterator[Symbols]:
    """A row higher and a row lower, if that loses nothing. With more heights known, two stretches can always meet."""
    for shift, dropped in ((1, np.s_[:, -2:]), (-1, np.s_[:, :2])):
        if not np.diff(slices[dropped]).any():
            yield slices.take(np.arange(SIDE) - shift, axis=1, mode="clip")


def _mood(strips: Strips) -> Floats:
    """For each slice and those round it: their peril, how much their floors change, and where in them one stands."""
    floors = tiles.FLOOR[strips.plays_as[strips.slices]]
    changes = np.pad((floors[1:] != floors[:-1]).sum(axis=1), (1, 0)) ** 0.5
    standing = turned(tiles.footholds(strips.picture(strips.slices)), strips.upward)

    def blurred(values: NDArray[Any]) -> NDArray[Any]:
        return np.convolve(values, BLUR / BLUR.sum())[len(BLUR) // 2 :][: len(values)]

    place = blurred(standing @ np.linspace(-3, 3, SIDE)) / (blurred(standing.sum(axis=1)) + 0.05)
    return np.column_stack([3 * blurred(strips.perils), blurred(changes), place]).astype(np.float32)


def _anywhere(corpus: Corpus, mirror: Symbols, rng: np.random.Generator) -> tuple[Symbols, Floats]:
    """At every offset and in both headings. A level to be judged has only tiles, so each tile has one symbol here."""
    by_tile = as_symbols(corpus.tiles, corpus.tiles.tolist())
    share = MOST_WINDOWS / sum(4 * np.pad(each.symbols, RIM).size for each in corpus.examples)
    windows, headings = [], []
    for example in corpus.examples:
        padded = np.pad(example.symbols, RIM, "edge")
        for grid in (by_tile[padded], by_tile[mirror[padded[:, ::-1]]]):
            for upward in (False, True):
                every = sliding_window_view(turned(grid, upward), (LENGTH, SIDE))
                some = every[rng.random(every.shape[:2]) < share]
                windows.append(some[(np.ptp(some, axis=(1, 2)) > 0) | (rng.random(len(some)) < PLAIN_KEPT)])
                headings.append(np.full(len(windows[-1]), upward, np.float32))
    return np.concatenate(windows), np.concatenate(headings)
