"""Wave function collapse and the random field: python -m benchmarks.waves [--peer FAST_WFC] [PART ...]"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

import underbloom
from benchmarks import aids
from benchmarks.figures import show
from game.engine.level import STYLES

MARIO = Path(__file__).parents[2] / "shared/vglc/smb/mario-1-1.txt"
FIRST_SEED, ROUNDS, EACH = 80_000, 5, 10
NAMES = "wfc", "mrf"


def timed[Result](work: Callable[[int], Result], seeds: Iterable[int]) -> tuple[list[Result], list[float]]:
    results, times = [], []
    for seed in seeds:
        began = time.process_time()
        results.append(work(seed))
        times.append(1000 * (time.process_time() - began))
    return results, times


def against_the_peer(given: argparse.Namespace) -> None:
    """Both are timed from the grid in memory to the output: patterns, propagator and collapse. They take turns."""
    text, ours, theirs = MARIO.read_text(), [], []

    def collapse(seed: int) -> str:
        return underbloom.collapse(text, 200, 14, seed, periodic=True)

    collapse(0)
    with tempfile.TemporaryDirectory() as folder:
        if given.peer:
            sources = [Path(__file__).with_name("fast_wfc.cpp"), *(given.peer / "src/lib").glob("*.cpp")]
            flags = "-std=c++17", "-O3", "-DNDEBUG", "-march=native", "-flto", "-include", "stddef.h"
            subprocess.run(["g++", *flags, f"-I{given.peer}/src/include", *sources, "-o", f"{folder}/peer"], check=True)
        for first in range(FIRST_SEED, FIRST_SEED + ROUNDS * EACH, EACH):
            ours += timed(collapse, range(first, first + EACH))[1]
            if given.peer:
                lines = subprocess.check_output([f"{folder}/peer", MARIO, str(first), str(EACH)], text=True)
                theirs += [float(ms) for ms, made in map(str.split, lines.splitlines()) if made == "1"]
    show("mario-1-1, periodic, N=3, to 14×200: median", f"{np.median(ours):.1f} ms", "20 ms")
    if theirs:
        show(f"  fast-wfc, which finished {len(theirs)} of {len(ours)}", f"{np.median(theirs):.1f} ms")
        show("  times as fast", f"{np.median(theirs) / np.median(ours):.2f}", "2")


def completing(_given: argparse.Namespace) -> None:
    print("first can be won / all can / with no dead end; median / most")
    holes = [
        (aids.erased(level, region := aids.on_the_route(level, share, *size)), region)
        for style in STYLES
        for level in aids.grown(style, 2)
        for share, size in ((0.25, (7, 7)), (0.5, (12, 16)), (0.7, (30, 16)))
    ]
    for name in NAMES:
        aids.run(f"complete, {name}", [lambda h=h, n=name: underbloom.complete(*h, model=n) for h in holes], None)


PARTS = {"peer": against_the_peer, "complete": completing}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    parser.add_argument("--peer", type=Path, help="a checkout of math-fehr/fast-wfc, which g++ builds")
    given = parser.parse_intermixed_args()
    for part in given.parts or PARTS:
        PARTS[part](given)


if __name__ == "__main__":
    main()
