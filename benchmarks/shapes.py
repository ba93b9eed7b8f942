"""What the two thresholds of `shapes` do: python -m benchmarks.shapes"""

import numpy as np

import underbloom
from benchmarks.figures import show
from benchmarks.wilds import FIRST_SEED
from game.engine.level import STYLES
from game.prover.survey import gentle_survey

EACH = 10


def drafts(**dials: float) -> list[underbloom.Level]:
    """Three screens long, with one take of each, as in the paper."""
    mixes = [(FIRST_SEED + n, {style: 1}) for style in STYLES for n in range(EACH)]
    return [underbloom.generate("shapes", n, raw=True, preset="paper", length=48, **mix, **dials) for n, mix in mixes]


def main() -> None:
    for playability in (0, 0.3, 0.6, 0.9):
        routes = np.mean([gentle_survey(level).has_route for level in drafts(playability=playability)])
        show(f"drafts with a route, playability={playability}", f"{routes:.0%}", "rising")
    for likeness in (0, 0.5, 1):
        copied = underbloom.compare(drafts(likeness=likeness))["copied"]
        show(f"windows copied, likeness={likeness}", f"{copied:.0%}", "rising")


if __name__ == "__main__":
    main()
