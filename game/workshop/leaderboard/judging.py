"""Teaching each generator, growing its levels, and taking their measure."""

import contextlib
import dataclasses
import itertools
import statistics
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from pathlib import PurePath
from typing import Any

import numpy as np

from game.base.errors import BadInput, Unmet
from game.engine.level import STYLES, Level
from game.formats.model_file import Model
from game.generators.contract import Generator, Progress
from game.generators.corpus import own_levels
from game.generators.wilds.dials import WildDials
from game.nursery.gate import raise_level
from game.nursery.recipe import Recipe
from game.nursery.registry import GENERATORS, generator_named
from game.nursery.warming import warm_generator, warm_prover
from game.prover.proof import prove
from game.workshop.leaderboard.frequencies import FREQUENCIES
from game.workshop.leaderboard.response import danger_response, draft_of, live_dials
from game.workshop.leaderboard.standing import BASELINE, EXAMPLES, Standing
from game.workshop.leaderboard.yardstick import ByStyle, Yardstick, mean
from game.workshop.ranges.points import Point, example_point, point_of

USUAL_COUNT, FEWEST, MOST = 60, 3, 2000
QUICK = "quick"
NO_RANSACKING = np.ones(1, np.bool_)
"""The search of raw buttons takes seconds over a draft, and seldom wins one."""


@dataclasses.dataclass(frozen=True)
class Entry:
    standing: Standing
    summary: str
    points: tuple[Point, ...] = ()
    """Its expressive range. The styles take turns."""


@dataclasses.dataclass(frozen=True)
class Contest:
    yardstick: Yardstick
    entrants: tuple[Generator[Any], ...]
    count: int
    seed: int
    thorough: bool
    """Whether networks train for as long as they usually do, and not by their preset `quick`."""

    @staticmethod
    def of(
        levels: Mapping[str, Level] | None,
        names: Iterable[str],
        models: Iterable[Model],
        count: int,
        seed: int,
        thorough: bool,
    ) -> Contest:
        """With no names, all generators enter or, on levels other than ours, all that learn from levels."""
        if not (isinstance(count, Integral) and FEWEST <= count <= MOST):
            raise BadInput(f"a leaderboard takes {FEWEST} to {MOST:,} levels from each generator, not {count}")
        yardstick, trained = Yardstick(own_levels() if levels is None else levels), {}
        unseen = {PurePath(name).name for name in yardstick.unseen}
        for model in models:
            if seen := {source.split(": ", 1)[-1] for source in model.notes.sources} & unseen:
                raise BadInput(
                    f"the model for {model.notes.kind} has seen {min(seen)}, which is held out to judge it by"
                )
            if model.notes.kind not in GENERATORS:
                raise BadInput(f"a model for {model.notes.kind} grows no levels, so it cannot be judged")
            if trained.setdefault(model.notes.kind, model) is not model:
                raise BadInput(f"there are two models for {model.notes.kind}; a leaderboard takes one of each kind")
        usual = [name for name, each in GENERATORS.items() if levels is None or _learns_wilds(each)]
        entrants = (generator_named(name, trained.get(name)) for name in dict.fromkeys([*(names or usual), *trained]))
        return Contest(yardstick, (*entrants, FREQUENCIES), count, seed, thorough)

    def entries(self, progress: Progress = lambda _: None) -> Iterator[Entry]:
        """In the order that they are judged. One that cannot learn from these levels has only a note."""
        warm_prover()
        for done, generator in enumerate(self.entrants):

            def tell(share: float, done: int = done) -> None:
                progress((done + share) / len(self.entrants))

            try:
                yield self._judge(generator, tell)
            except (BadInput, Unmet) as reason:
                yield Entry(Standing(generator.name, 0, note=str(reason)), generator.summary)
        yield self._examples()

    def _judge(self, generator: Generator[Any], progress: Progress) -> Entry:
        found: dict[str, Any] = {}
        if (learned := _learns_wilds(generator)) and not generator.borrowed:
            generator, found = self._taught(generator, lambda share: progress(share / 2))
        styles = list(self.yardstick.teachers) if learned else [0]
        recipes = [
            Recipe(generator, generator.tune({STYLES[styles[n % len(styles)]]: 1} if learned else {}), self.seed + n)
            for n in range(self.count)
        ]
        by_style = {style: recipes[n :: len(styles)] for n, style in enumerate(styles)}
        drafts = {style: [*filter(None, map(draft_of, each))] for style, each in by_style.items()}
        if not any(drafts.values()):
            raise_level(generator, recipes[0].dials, self.seed, raw=True)  # This raises the reason.
        if learned:
            found |= self.yardstick.figures({style: each for style, each in drafts.items() if each})
        found["winnable_raw"] = round(_won(draft for each in drafts.values() for draft in each) / self.count, 4)
        if generator.name == BASELINE:  # Mending noise would take longer than all the rest.
            return Entry(Standing(BASELINE, self.count, **found), generator.summary, _in_turns(drafts))
        points, gate = _through_the_gate(recipes, lambda share: progress((1 + share) / 2))
        found |= gate | (live_dials(recipes, self.yardstick) if learned else {})
        found["dial_response"] = danger_response(list(by_style.values()))
        model = generator.model.fingerprint if generator.model else None
        return Entry(Standing(generator.name, self.count, model=model, **found), generator.summary, tuple(points))

    def _taught(self, generator: Generator[Any], progress: Progress) -> tuple[Generator[Any], dict[str, Any]]:
        learner = generator.learner
        assert learner
        preset = QUICK if QUICK in learner.presets and not self.thorough else None
        began = time.process_time()
        model = learner.fit(self.yardstick.corpus, learner.tune({}, preset), self.seed, progress)
        about = {"train_s": round(time.process_time() - began, 2), "preset": preset}
        return dataclasses.replace(generator, borrowed=model), about

    def _examples(self) -> Entry:
        levels = [level for each in self.yardstick.teachers.values() for level in each]
        found: dict[str, Any] = self.yardstick.own_figures() | {"winnable_raw": round(_won(levels) / len(levels), 4)}
        summary = "The levels that they all learned from."
        return Entry(Standing(EXAMPLES, len(levels), **found), summary, _in_turns(self.yardstick.teachers))


def ranked(entries: Iterable[Entry]) -> list[Entry]:
    """By divergence, the least first. Those without one follow."""
    return sorted(entries, key=lambda entry: (entry.standing.divergence is None, entry.standing.divergence or 0))


def _learns_wilds(generator: Generator[Any]) -> bool:
    return issubclass(generator.struct, WildDials)


def _in_turns(styles: ByStyle) -> tuple[Point, ...]:
    levels = filter(None, itertools.chain(*itertools.zip_longest(*styles.values())))
    return tuple(example_point("", level, timed=False) for level in levels)


def _won(levels: Iterable[Level]) -> int:
    """A copy is proven, since what the prover caches on a level is far larger than it."""
    return sum(bool(prove(dataclasses.replace(level), called_off=NO_RANSACKING).solvable) for level in levels)


def _through_the_gate(recipes: Sequence[Recipe], progress: Progress) -> tuple[list[Point], dict[str, float | None]]:
    warm_generator(recipes[0].generator)
    points, seconds = [], []
    for recipe in recipes:
        began, grown = time.process_time(), None
        with contextlib.suppress(Unmet):
            grown = raise_level(recipe.generator, recipe.dials, recipe.seed)
        seconds.append(time.process_time() - began)
        points += [point_of(recipe, grown)] if grown else []
        progress(len(seconds) / len(recipes))
    means = {name: mean([point.metrics[name] for point in points]) for name in ("attempts", "repaired_tiles")}
    return points, {"proven": len(points), "generate_ms": round(1000 * statistics.median(seconds), 1), **means}
