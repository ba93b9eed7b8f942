"""A strip's rock, told as two depths for each slice: from its low edge, and from its high one.

Where the level runs across they are the ground and the roof. Where it climbs they are the left and right walls.
"""

from collections import defaultdict

import numpy as np

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.corpus import Corpus
from game.generators.wilds.strips import TOO_SMALL, cut_strips
from game.learning.wavefront import turned, upright
from game.prover.boxy import hop_about
from game.prover.perches import Flags, Numbers

BEDROCK = tiles.ROCK, tiles.SPRING
"""A spring is set into rock, and counts as part of it."""
WALLS = {"ground": "left wall", "roof": "right wall"}

type Band = tuple[bool, int]
"""Whether strips climb, and their style."""


def strips_in(corpus: Corpus) -> dict[Band, list[Grid]]:
    """In our own tiles, whatever the corpus's alphabet. Raises BadInput if there are none."""
    found: dict[Band, list[Grid]] = defaultdict(list)
    for upward in (False, True):
        for example in corpus.examples:
            for strip in cut_strips(example, upward):
                found[upward, example.style].append(corpus.tiles.take(strip))
    if not found:
        raise BadInput(TOO_SMALL)
    return dict(sorted(found.items()))


def depths(lines: Grid) -> tuple[Numbers, Numbers]:
    """A slice that is rock throughout is all ground."""
    rock = tiles.among(lines, *BEDROCK)
    ground, roof = (np.logical_and.accumulate(each, axis=-1).sum(axis=-1) for each in (rock, rock[..., ::-1]))
    return ground, np.minimum(roof, SCREEN - ground)


def edge_cells(ground: Numbers, roof: Numbers) -> Flags:
    places = np.arange(SCREEN)
    return np.asarray((places < ground[..., None]) | (places >= SCREEN - roof[..., None]))


def reached_in(lines: Grid, upward: bool, begun: Flags) -> Flags:
    """The perches that boxy jumps reach from those among the cells `begun`."""
    grid = upright(lines, upward)
    marks = upright(begun, upward) & (tiles.footholds(grid) | (grid == tiles.VINE))
    hop_about(grid, marks, np.empty(grid.size + 1, np.int64))
    return turned(marks, upward)
