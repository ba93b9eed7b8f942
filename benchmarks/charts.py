"""The Petalz experiment, and how much its result owes to our choices. Run with `python -m benchmarks.charts`."""

import time

import numpy as np

from benchmarks.figures import show
from game.base.seeds import stream
from game.flowers.breeding import breed, wild_flower
from game.flowers.experiment import USUAL_COUNT, Experiment, sample_flowers, three_charts
from game.flowers.lenses import LENSES, thumbnail
from game.flowers.likeness import Judge
from game.flowers.sorting import fit
from game.flowers.species import COLUMNS, GRID, ROWS, chart
from game.learning.neat import pick

SEEDS, FAMILIES = 3, 50
LINE = "{:.1%} / {:.1%} / {:.1%}; {:.0f}"


def tabulate(what: str, experiments: list[Experiment]) -> None:
    for lens in LENSES:
        rows = [(*one.trials[lens].likeness, one.trials[lens].sorting.empty) for one in experiments]
        pictures = " ".join(f"{row[0]:.1%}" for row in rows) if rows[1:] else ""
        show(f"{what}, by {lens} {pictures}", LINE.format(*np.mean(rows, axis=0)))


def other_charts() -> None:
    """Two more ways to sort the first seed's flowers. The paper's "black-and-white" may mean shades of grey."""
    flowers = sample_flowers(0, USUAL_COUNT * 3 // 2)
    held = USUAL_COUNT // 2
    judge, luma = Judge(flowers[:held]), np.array([0.299, 0.587, 0.114, 0], np.float32)
    greys = np.stack([(thumbnail(flower) @ luma).ravel() for flower in flowers])
    for what, species in (
        ("by greyscale picture", fit(greys[held:], GRID, 0).winners(greys)),
        ("the herbarium's own chart", np.array([chart().classify(flower) for flower in flowers])),
    ):
        show(what, LINE.format(*judge.likeness(species[:held]), COLUMNS * ROWS - len(set(species[held:]))))


def main() -> None:
    show("likeness", "picture / shape / colour; empty")
    began = time.process_time()
    tabulate("lineages", [three_charts(USUAL_COUNT, COLUMNS, ROWS, seed) for seed in range(SEEDS)])
    show("one experiment", f"{(time.process_time() - began) / SEEDS:.0f} s")
    other_charts()

    rng = stream("benchmark", "charts")
    wild = [wild_flower(rng) for _ in range(USUAL_COUNT * 5 // 4)]  # A fifth is held out.
    tabulate("wild flowers", [three_charts(wild, COLUMNS, ROWS, 0)])
    families = [[founder] for founder in wild[:FAMILIES]]
    for family in families * (len(wild) // FAMILIES - 1):
        family.append(breed(pick(family, rng), None, rng))
    uncrossed = [flower for family in families for flower in family]
    tabulate(f"{FAMILIES} uncrossed families", [three_charts(uncrossed, COLUMNS, ROWS, 0)])


if __name__ == "__main__":
    main()
