"""The expressive range of `nmf` beside its sources': python -m benchmarks.nmf [LEVELS]"""

import itertools
import sys

import numpy as np

import underbloom
from benchmarks.figures import show
from benchmarks.wilds import FIRST_SEED
from game.generators.wilds.nmf.factoring import SOURCES

METRICS = "density", "leniency", "nonlinearity", "interestingness"
BINS = 20


def points(name: str, count: int, **dials: float) -> np.ndarray:
    """Of proven meadows, at every difficulty in turn."""
    levels = (underbloom.generate(name, FIRST_SEED + n, difficulty=n % 11, **dials) for n in range(count))
    return np.array([[figures[metric] for metric in METRICS] for figures in map(underbloom.measure, levels)])


def main(count: str = "200") -> None:
    each = int(count) // len(SOURCES)
    theirs = {name: points(name, each) for name in SOURCES}
    ours = {f"nmf, beyond={beyond}": points("nmf", int(count), beyond=beyond) for beyond in (0, 3, 10)}
    pooled = np.stack(list(theirs.values()), axis=1).reshape(-1, len(METRICS))
    everything = np.concatenate([pooled, *ours.values()])
    low, span = everything.min(axis=0), np.ptp(everything, axis=0)

    def cells(found: np.ndarray) -> set[tuple[int, ...]]:
        """Those that are occupied, in the plots of all six pairs of metrics."""
        bins = np.minimum((found - low) / span * BINS, BINS - 1).astype(int).tolist()
        return {(x, y, row[x], row[y]) for row in bins for x, y in itertools.combinations(range(len(METRICS)), 2)}

    for name, found in (theirs | {"all five": pooled} | ours).items():
        figure = f"{len(cells(found[:each]))} with {each} levels"
        show(f"cells covered: {name}", figure, "more than any source" if name in ours else "")
    show("cells covered: all five", f"{len(cells(pooled))} with {len(pooled)} levels")
    for name, found in ours.items():
        outside = ((found < pooled.min(axis=0)) | (found > pooled.max(axis=0))).any(axis=1).mean()
        show(f"cells covered: {name}", f"{len(cells(found))} with {len(found)} levels", "more than all five")
        show("  of the five's cells; levels past all of theirs", f"{len(cells(found) & cells(pooled))}; {outside:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
