"""The Petalz paper's experiment: the same flowers sorted through each lens, and how alike each chart's species look."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.base.errors import BadInput
from game.base.seeds import stream
from game.flowers.breeding import breed, wild_flower
from game.flowers.genome import Flower
from game.flowers.lenses import LENSES, Lens
from game.flowers.likeness import Judge, Likeness
from game.flowers.sorting import LEAST_EACH, Sorting, grid_for, sort
from game.learning.neat import pick
from game.learning.som import Torus

USUAL_COUNT = 2000
LINEAGE = 10  # A wild flower and its descendants.
CROSSES = 0.3

Given = Sequence[Flower] | int  # Flowers, or how many to sample.
Progress = Callable[[float], None]


class Trial(NamedTuple):
    sorting: Sorting
    likeness: Likeness


class Experiment(NamedTuple):
    trials: dict[Lens, Trial]
    grid: Torus
    trained_on: list[Flower]
    held_out: int
    """The flowers on which likeness was judged. If there are none, it was judged on the training flowers."""

    @property
    def method(self) -> str:
        judged = f"{self.held_out:,} more" if self.held_out else "the same, as there are too few to keep any back"
        return f"Made from {len(self.trained_on):,} flowers, and judged on {judged}"

    def figures(self) -> list[dict[str, str | float]]:
        sizes = {"species": len(self.grid.distances), "trained_on": len(self.trained_on), "held_out": self.held_out}
        return [
            {"by": lens, **{name: round(value, 3) for name, value in likeness._asdict().items()}}
            | {"empty": sorting.empty, **sizes}
            for lens, (sorting, likeness) in self.trials.items()
        ]


def sample_flowers(seed: int, count: int, progress: Progress = lambda _: None) -> list[Flower]:
    """Bred lineages, shuffled. The paper's flowers were evolved by players, and only relatives have genes in common."""
    rng = stream(seed, "lineages")
    flowers: list[Flower] = []
    for number in range(count):
        progress(number / count)
        if number % LINEAGE:
            flowers.append(breed(flowers[-1], pick(flowers, rng) if rng.random() < CROSSES else None, rng))
        else:
            flowers.append(wild_flower(rng))
    return [flowers[place] for place in rng.permutation(count)]


def own_chart(given: Given, lens: Lens, columns: int | None, rows: int | None, seed: int) -> Sorting:
    if lens not in LENSES:
        raise BadInput(f"a chart sorts by {', '.join(LENSES[:-1])} or {LENSES[-1]}, not by {lens!r}")
    given, grid = _plan(given, columns, rows)
    return sort(sample_flowers(seed, given) if isinstance(given, int) else given, lens, grid, seed)


def three_charts(
    given: Given, columns: int | None, rows: int | None, seed: int, progress: Progress = lambda _: None
) -> Experiment:
    """Samples are judged on half as many more. Of flowers given, a fifth is held out, if that is enough to judge by."""
    given, grid = _plan(given, columns, rows)
    if isinstance(given, int):
        held = given // 2
        flowers = sample_flowers(seed, given + held, lambda share: progress(0.25 * share))
    else:
        held = len(given) // 5 if len(given) // 5 >= LEAST_EACH * len(grid.distances) else 0
        flowers = [given[place] for place in stream(seed, "held out").permutation(len(given))]
    return _run(flowers[held:], flowers[:held], grid, seed, progress)


def _plan(given: Given, columns: int | None, rows: int | None) -> tuple[Given, Torus]:
    """Copies of a flower count once, or they would flatter every chart."""
    given = given if isinstance(given, int) else list(dict.fromkeys(given))
    return given, grid_for(given if isinstance(given, int) else len(given), columns, rows)


def _run(training: list[Flower], held_out: list[Flower], grid: Torus, seed: int, progress: Progress) -> Experiment:
    judged, trials = held_out or training, {}
    judge = Judge(judged)
    for lens, done in zip(LENSES, (0.35, 0.65, 0.88), strict=True):
        progress(done)
        sorting = sort(training, lens, grid, seed)
        progress(done + 0.1)
        trials[lens] = Trial(sorting, judge.likeness([kind.number for kind in sorting.chart.classify(judged)]))
    return Experiment(trials, grid, training, len(held_out))
