"""Placement on held-out levels, and the response of its dial: python -m benchmarks.placement [MODEL]

MODEL is one that was trained on `held_out(own_levels())[0]`. Without it, one is trained.
"""

import sys
import time

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import underbloom
from benchmarks.figures import show
from game.engine import tiles
from game.generators.corpus import held_out, own_levels
from game.generators.placement.placing import Placing
from game.generators.placement.reach import Reach

FIRST_SEED, DRAWS = 80_000, 5
GROWN = {"cvae": 12, "tomb": 6, "vault": 2}


def heights(level):
    """For each cell, the rows down to the next floor, up to 8."""
    floors, height = tiles.FLOOR[level.picture], np.full((level.height + 1, level.width), 8)
    for row in reversed(range(level.height)):
        height[row] = np.where(floors[row], 0, np.minimum(height[row + 1] + 1, 8))
    return height[:-1]


def against_designs(model, seen, unseen):
    rng, hits = np.random.default_rng(FIRST_SEED), {}
    had, all_ = (
        sum(np.bincount(heights(level)[cells(level)], minlength=9) for level in seen)
        for cells in (lambda level: level.things == tiles.POLLEN, lambda level: Placing(level, model).room)
    )
    within, seeds, chances = [], [], []
    for level in unseen:
        placing, real = Placing(level, model), level.things == tiles.POLLEN
        near = sliding_window_view(np.pad(real, 1), (3, 3)).any(axis=(2, 3))
        room, perches = np.flatnonzero(placing.room), Reach(level).conceivable & tiles.footholds(level.picture)
        within += placing.room[real].tolist()
        (column, row), odds = level.seeds[0], (had / all_.clip(1))[heights(level).flat[room]] + 1e-9
        chances.append(perches[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2].sum() / perches.sum())
        for draw in range(DRAWS):
            *_, last = placing.steps(5, FIRST_SEED + draw)
            laid = np.flatnonzero(last.level.things == tiles.POLLEN)
            seeds.append(any(max(abs(x - column), abs(y - row)) <= 1 for x, y in last.level.seeds))
            for name, cells in {
                "the network": laid,
                "random cells within reach": rng.choice(room, len(laid), replace=False),
                "the same, at the examples' heights": rng.choice(room, len(laid), False, odds / odds.sum()),
            }.items():
                hits.setdefault(name, []).extend(zip(real.flat[cells], near.flat[cells], strict=True))
    for name, found in hits.items():
        show(f"pollen by {name}", "{:.1%} exact, {:.1%} within 1".format(*np.mean(found, axis=0)), "beat chance")
    show("grains laid for each of the designs'", f"{len(hits['the network']) / DRAWS / len(within):.2f}")
    show("the designs' grains that are held to be within reach", f"{np.mean(within):.1%} of {len(within)}")
    show("a seed within 1 of the design's; on a random perch", f"{np.mean(seeds):.0%}; {np.mean(chances):.1%}")


def response(name, count):
    grains, seconds, sound = [], [], 0
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        level = underbloom.generate(
            name, seed, **({("meadow", "spire", "works")[seed % 3]: 1} if name == "cvae" else {})
        )
        began = time.process_time()
        underbloom.furnish(level)
        seconds.append(time.process_time() - began)
        placing = Placing(level)
        laid = [[*placing.steps(amount, seed)][-1].level for amount in range(1, 11)]
        grains.append([len(each.cells(tiles.POLLEN)) for each in laid])
        proof = underbloom.check(laid[-1])
        sound += bool(proof.solvable and not proof.dead_ends and underbloom.win_with_seeds(laid[-1]) is not None)
    show(f"{name}: mean grains at 1, 3, 5, 7 and 10", str(np.mean(grains, axis=0)[[0, 2, 4, 6, 9]].round()))
    show("  notches that add pollen", f"{(np.diff(grains) > 0).mean():.0%}", "100%")
    show("  at 10: won with every seed, and no dead end", f"{sound} of {count}", "all")
    show("  processor time to place, median", f"{1000 * np.median(seconds):.0f} ms")


if __name__ == "__main__":
    seen, unseen = (list(part.values()) for part in held_out(own_levels()))
    against_designs(
        underbloom.load_model(sys.argv[1]) if sys.argv[1:] else underbloom.train("placement", seen), seen, unseen
    )
    for name, count in GROWN.items():
        response(name, count)
