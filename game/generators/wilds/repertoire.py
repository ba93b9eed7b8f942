"""Places in the latent space where designed segments lie, with the labels that go with them.

Whole levels draw from this mixture rather than from the bare prior, and so can ask for a style, a direction, a
challenge and a good fit to the screen before. It holds no tiles: every tile of a level comes from the decoder.
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.analysis.likeness import copies
from game.engine import tiles
from game.engine.tiles import Grid
from game.generators.wilds.labels import EDITED, SIDES, Vocabulary
from game.generators.wilds.syllabus import Syllabus
from game.generators.wilds.variations import slice_masks
from game.learning.layers import Floats
from game.learning.vae import BARRED, FREE, Labels
from game.learning.wavefront import ACROSS, HEADINGS, Symbols, turned

SIZE = 10_000
LEAP = 6, 4
"""By heading, so many slices in a row with nothing to stand on are a chasm, which no blend may have."""
PLAIN = tiles.AIR, tiles.ROCK, tiles.POLLEN
CLEAN_END, TURNING, COPIED = 2.0, 3.0, 3.0
"""In nats, what makes a segment likelier or less likely to be kept."""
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


def worth_keeping(syllabus: Syllabus, corpus: Symbols, rng: np.random.Generator) -> NDArray[np.intp]:
    """Unedited segments. Those that are new, and that begin and end between set pieces, are the likeliest kept."""
    words = syllabus.words
    sound, appeal = syllabus.labels[:, words.number(EDITED)] == BARRED, rng.gumbel(size=len(syllabus))
    for heading in HEADINGS:
        these = np.flatnonzero(sound & (syllabus.headings == heading))
        slices = turned(words.tile_of[syllabus.segments[these]], heading)
        # The ends of a slice are a ceiling or the walls of a shaft, which hold nobody up.
        holds = tiles.FLOOR.take(slices[..., 3 * (heading != ACROSS) : -3]).any(axis=2) | (slices == tiles.VINE).any(
            axis=2
        )
        ways = (~tiles.SOLID.take(slices[:, 1:]) & ~tiles.SOLID.take(slices[:, :-1])).any(axis=2)
        passable = np.all(ways, axis=1) & np.all(sliding_window_view(holds, LEAP[heading], axis=1).any(axis=2), axis=1)
        sound[these] = passable | (syllabus.styles[these].max(axis=1) == 1)
        appeal[these] += CLEAN_END * (
            _is_clean(slices, holds, heading) + _is_clean(slices[:, ::-1], holds[:, ::-1], heading)
        )
    kept = np.flatnonzero(sound)
    left, right, up, down = (syllabus.labels[kept, words.number(side)] for side in SIDES)
    # The ends and corners of levels have too few variations to spare any, and no course has an edge open in part.
    appeal = (
        appeal[kept] + TURNING * ((left != right) | (up != down)) - 2 * TURNING * (left * right * up * down == FREE)
    )
    appeal -= COPIED * copies(syllabus.segments[kept], corpus)
    return kept[np.argsort(-_ranks(appeal, _kinds(syllabus, kept)), kind="stable")[:SIZE]]


def _is_clean(slices: Grid, holds: NDArray[np.bool_], heading: int) -> NDArray[np.int64]:
    """1 if the segment's first slice cuts through nothing, and there is footing at it."""
    first = slices[:, 0]
    if heading != ACROSS:
        return np.asarray(tiles.among(first, *PLAIN, tiles.LEDGE).all(axis=1) & holds[:, :2].any(axis=1), np.int64)
    rock = first == tiles.ROCK
    afloat = (rock[:, 1:] != rock[:, :-1]).sum(axis=1) > 2
    return np.asarray(tiles.among(first, *PLAIN).all(axis=1) & rock[:, 0] & ~afloat, np.int64)


def _kinds(syllabus: Syllabus, kept: NDArray[np.intp]) -> NDArray[np.intp]:
    """A number for each set of styles and heading."""
    mixes = (syllabus.styles[kept] > 0) @ (1 << np.arange(syllabus.styles.shape[1]))
    return np.asarray(mixes * len(HEADINGS) + syllabus.headings[kept])


def repertoire_of(syllabus: Syllabus, kept: NDArray[np.intp], latents: Floats) -> Repertoire:
    grids, headings = syllabus.words.tile_of[syllabus.segments[kept]], syllabus.headings[kept]
    pits = np.count_nonzero(~tiles.SOLID.take(grids[:, -1]), axis=1) * (headings == ACROSS)
    counts = np.column_stack([pits, *(tiles.among(grids, *toys).sum(axis=(1, 2)) for toys in TOYS.values())])
    corners = (grids[:, 1:, 1:] != grids[:, :-1, 1:]) & (grids[:, 1:, 1:] != grids[:, 1:, :-1])
    kinds = _kinds(syllabus, kept)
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
