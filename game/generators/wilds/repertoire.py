"""Places in the latent space where designed segments lie, with the labels that go with them.

Whole levels draw from this mixture rather than from the bare prior, and so can ask for a style, a direction, a
challenge and a good fit to the screen before. It holds no tiles: every tile of a level comes from the decoder.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.engine import tiles
from game.generators.wilds.labels import Vocabulary
from game.generators.wilds.syllabus import Syllabus
from game.generators.wilds.variations import slice_masks
from game.learning.layers import Floats
from game.learning.vae import BARRED, Labels
from game.learning.wavefront import ACROSS, HEADINGS, Symbols, turned

SIZE = 10_000
LEAP = 6, 4
"""By heading, so many slices in a row with nothing to stand on are a chasm."""
TOYS = {
    "creatures": tiles.CREATURES,
    "thorns": (tiles.THORNS,),
    "springs": (tiles.SPRING,),
    "moving_ledges": tiles.TRACKS,
}
AMOUNTS = ("gaps", *TOYS)
PLENTY = 6, 3, 6, 1, 6
"""So many cells of each, or columns of a gap, are as much as a dial can ask of one screen."""
PERIL = 0.35, 1.0, 0.3, 0.5, 0.15
"""What each of those cells adds to the challenge."""


class Repertoire(NamedTuple):
    latents: Floats
    labels: Labels
    styles: Floats
    headings: NDArray[np.uint8]
    edges: NDArray[np.uint64]
    """The end of the neighbour that each followed."""
    amounts: Floats
    """Of each of AMOUNTS, from 0 to 1."""
    challenges: Floats
    """The share of its style's segments that are calmer."""
    bustles: Floats
    """The share of its style's segments that are plainer."""


def edges_of(behind: Symbols, words: Vocabulary) -> NDArray[np.uint64]:
    """Where the last three slices have floor, as bits. The very last counts twice."""
    floors = slice_masks(behind[:, [-3, -2, -1, -1]], words).astype(np.uint16)
    return np.ascontiguousarray(floors).view(np.uint64)[:, 0]


def worth_keeping(syllabus: Syllabus) -> NDArray[np.intp]:
    """The designed segments, less those blends that a wall or a chasm cuts in two."""
    sound = syllabus.labels[:, -1] == BARRED
    for heading in HEADINGS:
        blends = np.flatnonzero((syllabus.styles.max(axis=1) < 1) & (syllabus.headings == heading))
        slices = turned(syllabus.words.tile_of[syllabus.segments[blends]], heading)
        ways = ~tiles.SOLID.take(slices[:, 1:]) & ~tiles.SOLID.take(slices[:, :-1])
        # The ends of a slice are a ceiling or the walls of a shaft, which hold nobody up.
        holds = (tiles.FLOOR.take(slices) | (slices == tiles.VINE))[..., 2 * (heading != ACROSS) : -2]
        leaps = sliding_window_view(holds, LEAP[heading], axis=1)
        sound[blends] &= np.all(ways.any(axis=2), axis=1) & np.all(leaps.any(axis=(2, 3)), axis=1)
    return np.flatnonzero(sound)[:SIZE]


def repertoire_of(syllabus: Syllabus, kept: NDArray[np.intp], latents: Floats) -> Repertoire:
    grids, headings = syllabus.words.tile_of[syllabus.segments[kept]], syllabus.headings[kept]
    pits = np.count_nonzero(~tiles.SOLID.take(grids[:, -1]), axis=1) * (headings == ACROSS)
    counts = np.column_stack([pits, *(tiles.among(grids, *toys).sum(axis=(1, 2)) for toys in TOYS.values())])
    corners = (grids[:, 1:, 1:] != grids[:, :-1, 1:]) & (grids[:, 1:, 1:] != grids[:, 1:, :-1])
    kinds = syllabus.styles[kept].argmax(axis=1) * len(HEADINGS) + headings
    return Repertoire(
        latents,
        syllabus.labels[kept],
        syllabus.styles[kept],
        headings.astype(np.uint8),
        edges_of(syllabus.behind[kept], syllabus.words),
        np.minimum(counts / PLENTY, 1).astype(np.float32),
        _ranks(np.minimum(counts, 2 * np.array(PLENTY)) @ PERIL, kinds),
        _ranks(corners.sum(axis=(1, 2)), kinds),
    )


def _ranks(scores: NDArray[np.number], kinds: NDArray[np.intp]) -> Floats:
    ranks = np.zeros(len(scores), np.float32)
    for kind in np.unique(kinds):
        these = np.sort(scores[kinds == kind])
        below, up_to = (np.searchsorted(these, scores[kinds == kind], side) for side in ("left", "right"))
        ranks[kinds == kind] = (below + up_to) / (2 * len(these))
    return ranks
