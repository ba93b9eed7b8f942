"""The baseline that every generator must beat: each tile is drawn alone, as often as its style's examples have it."""

from collections.abc import Iterator

import numpy as np

from game.base.seeds import stream
from game.engine.level import SCREEN, STYLES
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Learner, Progress
from game.generators.corpus import Corpus, own_corpus
from game.generators.steps import Painted
from game.generators.wilds.course import Course
from game.generators.wilds.dials import NoSettings, WildDials
from game.generators.wilds.wild import wild_generator
from game.workshop.leaderboard.standing import BASELINE


def fit(corpus: Corpus, settings: NoSettings, seed: int, _progress: Progress) -> Model:
    counts = np.zeros((len(STYLES), len(corpus.tiles)))
    for example in corpus.examples:
        counts[example.style] += np.bincount(example.symbols[example.inside], minlength=len(corpus.tiles))
    return corpus.model(BASELINE, settings, seed, {"counts": counts})


def fill(_dials: WildDials, course: Course, model: Model, seed: int, attempt: int, _paint: Painted) -> Iterator[Grid]:
    counts, rng = np.dot(course.style.shares, model.arrays["counts"]), stream(seed, BASELINE, attempt)
    picture = np.zeros(course.shape, np.uint8)
    for screen in course.screens:
        picture[screen.cells] = rng.choice(model.notes.tiles, (SCREEN, SCREEN), p=counts / counts.sum())
    yield picture


_LEARNER = Learner(BASELINE, NoSettings, {}, fit, lambda: fit(own_corpus(), NoSettings(), 0, lambda _: None))
FREQUENCIES = wild_generator(BASELINE, "The baseline: every tile is drawn by chance.", WildDials, fill, _LEARNER, {})
