"""The files that a learner is to be shown. One that cannot be read is named, and the rest go on."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.base.errors import BadInput
from game.engine.level import Level
from game.engine.world import Buttons
from game.formats.film_files import may_be_film
from game.formats.legends import KNOWN, Legend
from game.formats.level_files import read_any_level
from game.formats.model_file import Model
from game.generators.contract import Learner, Progress
from game.generators.corpus import Corpus
from game.workshop.runs import runs_beside
lazy from game.formats.frames.reading import read_film

MOST_EXAMPLES = 2000
Reading = Sequence[Sequence[Legend]]
"""Ways to read a file, of which the first that works is taken."""
READINGS: dict[str, Reading] = {
    "whichever fits": ((), tuple(KNOWN.values())),
    "none": ((),),
    **{name: ((legend,),) for name, legend in KNOWN.items()},
}


class Example(NamedTuple):
    level: Level | None
    trouble: str = ""


def read_example(
    path: Path, reading: Reading, sheet: Path | None = None, progress: Progress = lambda _: None
) -> Example:
    troubles = []
    ways = [partial(read_any_level, path, legends) for legends in reading]
    for read in [partial(read_film, path, sheet, progress)] if may_be_film(path) else ways:
        try:
            return Example(read())
        except BadInput as error:
            troubles.append(str(error).removeprefix(f"{path}: "))
    return Example(None, troubles[0])


def try_example(path: Path, learner: Learner[Any]) -> Example:
    """Of a file that is no level, only its learner can say whether it will do."""
    assert learner.study
    try:
        learner.study([path], lambda _: None)
    except BadInput as error:
        return Example(None, str(error).removeprefix(f"{path}: "))
    return Example(None)


def learn(
    learner: Learner[Any], examples: Mapping[Path, Level | None], settings: Any, seed: int, progress: Progress
) -> Model:
    if learner.study:
        return learner.study(list(examples), progress)
    levels = {path: level for path, level in examples.items() if level}
    runs = runs_beside(list(levels)) if learner.heeds_runs else {}
    return learner.fit(corpus_of(levels, runs), settings, seed, progress)


def corpus_of(levels: Mapping[Path, Level], runs: Mapping[Path, Sequence[Buttons]] = {}) -> Corpus:
    # A model is shared, so it names its levels and not the folders that they were in.
    names = {path: f"{number}: {path.name}" for number, path in enumerate(levels, 1)}
    return Corpus.of({names[path]: levels[path] for path in levels}, {names[path]: runs[path] for path in runs})
