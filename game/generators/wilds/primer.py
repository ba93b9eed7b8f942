"""What the LSTM reads: the examples as one long string of letters, with cues for each slice.

A letter is a symbol and a path mark. One more letter, the blank, fills the slices between one strip and the next.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import SCREEN, STYLES
from game.generators.corpus import AIR, Corpus
from game.generators.wilds.retelling import Reteller, Strip
from game.generators.wilds.strips import TOO_SMALL, Strips, cut_strips
from game.generators.wilds.trails import trails_of
from game.learning.layers import Floats
from game.learning.penman import LEAD, Letters
from game.prover.perches import Flags, Numbers

MARKS = 3
CUES = 12
"""The heading, the styles, whether there is a path, the danger, and six of depth."""
DANGER, DEPTHS = 5, slice(6, None)
OPENING = 8
"""The slices over which the cue for the beginning fades."""
VAGUENESS = 0.12
"""Noise on the danger, whose exact figure would tell which example is coming."""


def blank_letter(symbols: int) -> int:
    return MARKS * symbols


def cues_for(upward: bool, styles: Numbers, trodden: bool, dangers: Floats) -> Floats:
    """For a whole strip, from each slice's style and danger, with the LEAD blank slices that come before it."""
    places, cues = np.arange(len(styles)), np.zeros((len(styles), CUES), np.float32)
    cues[:, 0], cues[:, 1:4], cues[:, 4] = upward, np.eye(len(STYLES))[styles], trodden
    cues[:, DANGER] = 4 * dangers - 2
    quarters = 1 - abs(3 * places[:, None] / len(places) - np.arange(4))
    cues[:, DEPTHS] = np.column_stack([quarters, 1 - places / OPENING, 1 - places[::-1] / SCREEN]).clip(min=0)
    return np.pad(cues, ((LEAD, 0), (0, 0)), "edge")


def strips_of(corpus: Corpus) -> tuple[list[Strip], list[Strip]]:
    """Across and upward, once for each run. The pollen that a player passed by is left out.

    Paths alone could not bring more pollen: a model of tiles and paths together still has the examples' tiles.
    """
    found: tuple[list[Strip], list[Strip]] = [], []
    for example in corpus.examples:
        for marks, spurned, gathered, screens in trails_of(example):
            # A grown level does not list its screens, and the cliff and sky around them are no part of its design.
            inside = example.inside & screens if example.level.origin else example.inside
            loose = spurned & (corpus.tiles.take(example.symbols) == tiles.POLLEN)
            grids = np.where(loose, np.uint8(AIR), example.symbols), marks, gathered.astype(np.uint8)
            for upward, strips in enumerate(found):
                cuts = (cut_strips(replace(example, symbols=grid, inside=inside), bool(upward)) for grid in grids)
                strips += [Strip(example.style, *parts) for parts in zip(*cuts, strict=True)]
    if not any(found):
        raise BadInput(TOO_SMALL)
    return found


def primer(
    strips: tuple[list[Strip], list[Strip]],
    plays_as: tiles.Grid,
    slices: int,
    splicing: float,
    marked: bool,
    rng: np.random.Generator,
) -> tuple[Letters, Floats]:
    """About so many slices of retellings, in no order."""
    known = [sum(len(strip.symbols) for strip in each) for each in strips]
    pages = []
    for upward, some in enumerate(strips):
        if some:
            teller = Reteller([*some, *_raised(some)] if splicing and not upward else some, bool(upward), plays_as)
            tellings, wanted = [], slices * known[upward] / sum(known)
            while wanted > 0:
                tellings.append(teller.retell(splicing, rng))
                wanted -= len(tellings[-1])
            perils = Strips(teller.symbols, teller.styles, bool(upward), plays_as).perils.astype(np.float32)
            for told, dangers in zip(tellings, _dangers(tellings, perils, teller.styles, rng), strict=True):
                letters = teller.symbols[told] + marked * len(plays_as) * teller.marks[told].astype(np.int16)
                letters = np.pad(letters, ((LEAD, 0), (0, 0)), constant_values=blank_letter(len(plays_as)))
                trodden = marked and bool(teller.trodden[told[0]])
                pages.append((letters, cues_for(bool(upward), teller.styles[told], trodden, dangers)))
    pages = [pages[number] for number in rng.permutation(len(pages))]
    return np.concatenate([page[0] for page in pages]), np.concatenate([page[1] for page in pages])


def _raised(strips: list[Strip]) -> Iterator[Strip]:
    """One row higher, where the ground and the sky are both so deep that it does not show."""
    for style, symbols, marks, gathered in strips:
        deep = (symbols[:, 0] == symbols[:, 1]).mean() > 0.7 and (symbols[:, -1] == symbols[:, -2]).all()
        if deep and not marks[:, -1].any():
            rows = np.arange(-1, SCREEN - 1).clip(min=0)
            yield Strip(style, symbols[:, rows], marks[:, rows], gathered[:, rows])


def _dangers(tellings: list[Numbers], perils: Floats, styles: Numbers, rng: np.random.Generator) -> Iterator[Floats]:
    """For each slice, how its screen's peril ranks among those of its style, from 0 to 1."""
    screens = [screen for told in tellings for screen in np.split(told, range(SCREEN, len(told), SCREEN))]
    peril = np.array([perils[screen].mean() for screen in screens]) + 1e-6 * rng.random(len(screens))
    style, ranks = styles[[screen[0] for screen in screens]], np.empty(len(screens))
    for each in np.unique(style):
        alike: Flags = style == each
        ranks[alike] = peril[alike].argsort().argsort() / alike.sum()
    ranks += VAGUENESS * rng.standard_normal(len(ranks))
    by_slice = np.repeat(ranks, [len(screen) for screen in screens]).astype(np.float32)
    yield from np.split(by_slice, np.cumsum([len(told) for told in tellings[:-1]], dtype=np.int64))
