"""Training: for each heading, one matrix of each content, with a row for each screen, is factored into parts."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Progress, dial
from game.generators.corpus import Corpus
from game.generators.wilds.makeup import Band
from game.generators.wilds.nmf.contents import CONTENTS, vectors_of
from game.generators.wilds.strips import HEADINGS, Strips
from game.learning.nmf import factor

KIND = "nmf"
SOURCES = "cvae", "ngram", "mdmc", "shapes", "scaffold"
SCREENS = 350
"""The most that are factored of each style and heading."""
STRIDE = 4
FAINT = 0.02
"""A weight below this is kept as 0."""
ERRORS = 40
"""How many rounds' errors are kept, to be shown."""

type Harvest = Mapping[Band, Sequence[Grid]]
"""One source's strips."""


class NmfSettings(msgspec.Struct, frozen=True):
    sources: Annotated[
        Literal["levels", "generators"],
        dial("Sources", "Whether it takes the levels apart, or what five other generators grow after learning them."),
    ] = "levels"
    parts: Annotated[int, dial("Parts", "Parts of the ground. Other contents have up to six times as many.", 2, 16)] = (
        11
    )
    rounds: Annotated[int, dial("Rounds", "Multiplicative updates of each matrix.", 40, 2000, 40)] = 240


def factored(
    corpus: Corpus, harvests: Sequence[Harvest], settings: NmfSettings, seed: int, progress: Progress
) -> Model:
    """There is one harvest for each of the SOURCES, or only one, of the corpus itself."""
    arrays: dict[str, NDArray[Any]] = {}
    for upward, heading in zip((False, True), HEADINGS, strict=True):
        rng = stream(seed, KIND, heading)
        found = [
            (_screens(strips, upward, SCREENS // len(harvests), rng), style, source)
            for source, harvest in enumerate(harvests)
            for (climbs, style), strips in harvest.items()
            if climbs == upward
        ]
        if not found:
            continue
        screens, weights, errors = np.concatenate([each for each, _, _ in found]), [], []
        for content, data in zip(CONTENTS, vectors_of(screens, upward), strict=True):
            theirs, parts, error = factor(data, content.richness * settings.parts, settings.rounds, rng)
            arrays[f"{heading} {content.name}"] = parts.astype(np.float16)
            weights.append(theirs * (theirs >= FAINT))
            errors.append(error[:ERRORS])
            progress((upward + len(errors) / len(CONTENTS)) / len(HEADINGS))
        perils = _judge(upward).peril_of(screens).sum(axis=1)
        arrays[f"{heading} weights"] = np.hstack(weights).astype(np.float16)
        arrays[f"{heading} errors"], arrays[f"{heading} perils"] = (
            np.array(errors, np.float16),
            perils.astype(np.float16),
        )
        arrays[f"{heading} origins"] = np.array([origin for each, *origin in found for _ in each], np.uint8)
    progress(1)
    return corpus.model(KIND, settings, seed, arrays)


def _screens(strips: Sequence[Grid], upward: bool, most: int, rng: np.random.Generator) -> Grid:
    """Some at random, the flat ones last."""
    windows = np.concatenate([sliding_window_view(strip, (SCREEN, SCREEN))[::STRIDE, 0] for strip in strips])
    return windows[np.argsort(_judge(upward).is_dull(windows) + rng.random(len(windows)))[:most]]


def _judge(upward: bool) -> Strips:
    """For its measures of screens in our own tiles."""
    ours = np.arange(len(tiles.LETTERS), dtype=np.uint8)
    return Strips(np.empty((0, SCREEN), np.uint8), np.empty(0, np.int64), upward, ours)
