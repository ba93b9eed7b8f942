"""Routes through, and repair of, other games' levels: python -m benchmarks.foreign VGLC_FOLDER"""

import sys
import time
from pathlib import Path

import numpy as np

import underbloom
from benchmarks.figures import show
from game.formats.legends import KNOWN
from game.nursery.warming import warm_repair
from game.prover.repair import changed_tiles


def main(folder: str) -> None:
    warm_repair()
    for game in KNOWN:
        levels = [underbloom.load_level(path, legend=game) for path in sorted(Path(folder, game).glob("*.txt"))]
        proofs = [underbloom.check(level) for level in levels]
        won = [
            p.route_ms
            for level, p in zip(levels, proofs, strict=True)
            if p.solvable and underbloom.replay(level, p.replay).hearts == 3
        ]
        figure = f"{len(won)} of {len(levels)}" + (f", {np.median(won):.1f} ms" if won else "")
        show(f"{game}: won unhurt as they are; median time to a route", figure, "15 of 15, 4 ms" * (game == "smb"))
        changes, seconds = [], []
        for level in levels:
            began = time.perf_counter()
            try:
                mended = underbloom.repair(level)
            except underbloom.Unmet:
                continue
            seconds.append(time.perf_counter() - began)
            if (proof := underbloom.check(mended)).solvable and not proof.dead_ends:
                changes.append(changed_tiles(level, mended))
        show(
            "  sound after repair; tiles changed, mean and most",
            f"{len(changes)}; {np.mean(changes):.1f}, {max(changes)}",
        )
        show("  repair: median and longest", f"{np.median(seconds):.2f} s, {max(seconds):.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
