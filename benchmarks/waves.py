"""Wave function collapse and the random field: python -m benchmarks.waves [--peer FAST_WFC] [--count N] [PART ...]"""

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
from game.base.seeds import stream
from game.engine.level import SCREEN, STYLES, Level, layers
from game.generators.corpus import Corpus, held_out, own_levels
from game.nursery.gate import raise_level
from game.nursery.registry import GENERATORS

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


def through_the_gate(given: argparse.Namespace) -> None:
    """The styles take turns."""
    for name in NAMES:
        generator = GENERATORS[name]
        dials = [generator.tune({style: 1}) for style in STYLES]
        for each in dials:
            raise_level(generator, each, 0)
        seeds = range(FIRST_SEED, FIRST_SEED + given.count)
        grown, times = timed(lambda seed, g=generator, d=dials: raise_level(g, d[(seed - FIRST_SEED) % 3], seed), seeds)
        sound = sum(underbloom.replay(each.level, each.proof.replay).won and not each.proof.dead_ends for each in grown)
        show(f"{name}: won, with no dead end", f"{sound} of {len(grown)}", "all")
        for number, style in enumerate(STYLES):
            repaired = np.mean([each.repaired_tiles for each in grown[number::3]]) / (200 * SCREEN)
            show(f"  {style}: median time; repaired", f"{np.median(times[number::3]):.0f} ms; {repaired:.2%}", "1 s")


def likeness(_given: argparse.Namespace) -> None:
    seen, unseen = held_out(own_levels())
    corpus = Corpus.of(seen)
    cells = corpus.tiles[np.concatenate([each.symbols[each.inside] for each in corpus.examples])]
    show("held-out levels themselves: copied", f"{underbloom.compare(unseen.values(), seen.values())['copied']:.1%}")
    bare = [Level(*layers(stream(seed).choice(cells, (SCREEN, 200)))) for seed in range(12)]
    show("divergence of bare frequencies", f"{underbloom.compare(bare, unseen.values())['pattern_divergence']:.2f}")
    for name in NAMES:
        model = underbloom.train(name, list(seen.values()))
        for preset in (None, "paper"):
            levels = [
                underbloom.generate(name, FIRST_SEED + seed, raw=True, model=model, preset=preset, **{style: 1})
                for seed in range(4)
                for style in STYLES
            ]
            known, new = (underbloom.compare(levels, each.values()) for each in (seen, unseen))
            figures = f"{new['pattern_divergence']:.2f}; {known['copied']:.1%} ({new['copied']:.1%})"
            show(f"{name} {preset or ''}: divergence; copied (from the unseen)", figures, "under the bare")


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


PARTS = {"peer": against_the_peer, "gate": through_the_gate, "likeness": likeness, "complete": completing}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS)
    parser.add_argument("--peer", type=Path, help="a checkout of math-fehr/fast-wfc, which g++ builds")
    parser.add_argument("--count", type=int, default=200)
    given = parser.parse_intermixed_args()
    for part in given.parts or PARTS:
        PARTS[part](given)


if __name__ == "__main__":
    main()
