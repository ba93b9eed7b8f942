"""What `nmf` is factored from: the levels that five other generators grow, or a corpus itself."""

import contextlib
import dataclasses
import functools
from collections import defaultdict
from typing import Any

from game.base.errors import Unmet
from game.base.seeds import derive
from game.engine import tiles
from game.engine.level import SCREEN, STYLES
from game.engine.tiles import Grid
from game.formats.model_file import Model, shipped_model
from game.generators.contract import Generator, Learner, Progress, stages
from game.generators.corpus import Corpus, own_corpus
from game.generators.wilds.cvae import CVAE
from game.generators.wilds.makeup import Band, strips_in
from game.generators.wilds.mdmc import MDMC
from game.generators.wilds.ngram import NGRAM
from game.generators.wilds.nmf.factoring import KIND, SOURCES, Harvest, NmfSettings, factored
from game.generators.wilds.nmf.generator import nmf_generator
from game.generators.wilds.scaffold.generator import SCAFFOLD
from game.generators.wilds.shapes.generator import SHAPES
from game.generators.wilds.strips import HEADINGS
from game.learning.wavefront import turned
from game.nursery.gate import raise_level
from game.prover.repair import repair_draft

GROWERS: dict[str, Generator[Any]] = {each.name: each for each in (CVAE, NGRAM, MDMC, SHAPES, SCAFFOLD)}
DIFFICULTIES = 1, 3, 4, 5, 6, 7, 8, 10
"""Each source grows one level at each, in every style and heading that the corpus has."""
LENGTH = 12 * SCREEN


def fit(corpus: Corpus, settings: NmfSettings, seed: int, progress: Progress) -> Model:
    strips = strips_in(corpus)
    if settings.sources == "levels":
        return factored(corpus, [strips], settings, seed, progress)
    *gleaning, factoring = stages(progress, len(SOURCES) + 1)
    harvests = []
    for name, heard in zip(SOURCES, gleaning, strict=True):
        teaching, growing = stages(heard, 2)
        harvests.append(_harvest(_taught(GROWERS[name], corpus, seed, teaching), list(strips), seed, growing))
    return factored(corpus, harvests, settings, seed, factoring)


def _taught(generator: Generator[Any], corpus: Corpus, seed: int, progress: Progress) -> Generator[Any]:
    """Our own levels it has learned already. Any others it learns now, and quickly if it can."""
    learner = generator.learner
    assert learner
    if corpus is own_corpus():
        return generator
    settings = learner.tune({}, "quick" if "quick" in learner.presets else None)
    return dataclasses.replace(generator, borrowed=learner.fit(corpus, settings, seed, progress))


def _harvest(generator: Generator[Any], bands: list[Band], seed: int, progress: Progress) -> Harvest:
    """Repaired drafts, which have no side path yet, without their two ends."""
    strips: dict[Band, list[Grid]] = defaultdict(list)
    orders = [(band, difficulty) for band in bands for difficulty in DIFFICULTIES]
    for number, ((upward, style), difficulty) in enumerate(orders):
        progress(number / len(orders))
        dials = generator.tune(
            {STYLES[style]: 1, "heading": HEADINGS[upward], "difficulty": difficulty, "length": LENGTH}
        )
        with contextlib.suppress(Unmet):
            picture = repair_draft(raise_level(generator, dials, derive(seed, KIND, number), raw=True).level).picture
            lines = turned(picture * ~tiles.among(picture, *tiles.MARKERS), upward)
            strips[upward, style].append(lines[SCREEN // 2 : LENGTH - SCREEN // 2, :SCREEN])
    if not strips:
        raise Unmet(f"{generator.name} grows nothing from these levels; set sources=levels")
    return strips


own_model = functools.partial(shipped_model, KIND)
NMF = nmf_generator(Learner(KIND, NmfSettings, {"paper": {"sources": "generators"}}, fit, own_model))
