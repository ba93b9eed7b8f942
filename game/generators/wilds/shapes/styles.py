"""Learning: chunks are clustered into styles by their counts of tiles, and then the shapes within each style."""

import functools

import numpy as np
from numpy.typing import NDArray

from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model, shipped_model
from game.generators.contract import Learner, Progress
from game.generators.corpus import Corpus
from game.generators.wilds.dials import NoSettings
from game.generators.wilds.shapes.outlines import Shape, flags_of, shapes_in
from game.generators.wilds.strips import HEADINGS, Strips, counting_learner, strips_of
from game.learning.auto_k import auto_clusters
from game.prover.perches import Numbers

NAME = "shapes"
FEWEST_CHUNKS, FEWEST_SHAPES = 12, 4
"""In a style. Smaller styles would leave nothing to recombine."""


def chunks_in(strips: Strips) -> Numbers:
    """The numbers of each chunk's slices. A strip's last few may make no whole chunk."""
    return np.flatnonzero(strips.places % SCREEN == SCREEN - 1)[:, np.newaxis] + np.arange(1 - SCREEN, 1)


def array_names(style: int, upward: bool) -> tuple[str, str]:
    """Of each chunk's style, and of the style of the shape in each of its cells."""
    return f"{HEADINGS[upward]} {style} chunk styles", f"{HEADINGS[upward]} {style} shape styles"


def fit(corpus: Corpus, settings: NoSettings, seed: int, progress: Progress) -> Model:
    cut = counting_learner(NAME).fit(corpus, settings, seed, lambda _: None)
    arrays, done = dict(cut.arrays), 0
    every = [(style, strips) for upward in (False, True) for style, strips in strips_of(cut, upward).items()]
    total = sum(len(chunks_in(strips)) for _, strips in every)
    for style, strips in every:
        if not len(chunks := strips.slices[chunks_in(strips)]):
            continue
        rng = stream(seed, NAME, style, strips.upward)
        chunk_styles = auto_clusters(_census(strips.plays_as.take(chunks)), FEWEST_CHUNKS, rng)
        shape_styles = np.zeros(chunks.shape, np.uint16)
        for chunk_style in np.unique(chunk_styles):
            alike = chunk_styles == chunk_style
            shape_styles[alike] = _style_shapes(chunks[alike], strips, rng)
            progress((done := done + int(alike.sum())) / total)
        arrays |= zip(array_names(style, strips.upward), (chunk_styles, shape_styles), strict=True)
    return Model(cut.notes, arrays)


def _census(chunks: Grid) -> NDArray[np.float64]:
    """Roots of the counts of each tile, so that rock does not drown the rest."""
    counts = [np.bincount(chunk.ravel(), minlength=len(tiles.LETTERS))[1:] for chunk in chunks]
    return np.sqrt(counts)


def _style_shapes(chunks: Grid, strips: Strips, rng: np.random.Generator) -> NDArray[np.uint16]:
    found = [shapes_in(chunk, strips.plays_as, strips.upward) for chunk in chunks]
    styles, count = np.zeros(chunks.shape, np.uint16), 0
    for tile in sorted({shape.tile for shapes in found for shape in shapes}):
        kin = [(number, shape) for number, shapes in enumerate(found) for shape in shapes if shape.tile == tile]
        labels = auto_clusters(np.array([_traits(shape, found[number]) for number, shape in kin]), FEWEST_SHAPES, rng)
        for (number, shape), label in zip(kin, labels.tolist(), strict=True):
            styles[number, flags_of(shape.body)] = count + label
        count += int(labels.max()) + 1
    return styles


def _traits(shape: Shape, company: list[Shape]) -> list[float]:
    """Its geometry, and where the others of its chunk lie from it, all in tiles."""
    size = np.subtract(shape.last, shape.first)
    toward = np.mean([other.middle() for other in company], axis=0) - shape.middle()
    edges = [4.0 * (end in (0, SCREEN - 1) and not shape.is_loose) for end in (*shape.first, *shape.last)]
    return [*size, shape.body.bit_count() ** 0.5, *edges, *toward / 2]


own_model = functools.partial(shipped_model, NAME)
LEARNER = Learner(NAME, NoSettings, {"paper": {}}, fit, own_model)
