"""Default tombs, hard ones and the paper's: each is written out, read back, proven afresh and replayed."""

import sys
import time

import numpy as np

import underbloom
from benchmarks.figures import show, spread
from game.nursery.registry import GENERATORS
from game.nursery.warming import warm_generator

FIRST_SEED = 10_000


def trial(count: int, **settings: str | bool) -> dict[str, np.ndarray]:
    rows = []
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        began = time.perf_counter()
        try:
            level = underbloom.generate("tomb", seed, **settings)
        except underbloom.Unmet:
            continue
        ms = 1000 * (time.perf_counter() - began)
        level = underbloom.parse_level(underbloom.level_text(level))
        proof = underbloom.check(level)
        won = proof.solvable and underbloom.replay(level, proof.replay).won
        facts = {"ms": ms, "won": won, "dead_ends": proof.dead_ends, "pulls": proof.pulls, "ticks": proof.ticks}
        rows.append({**facts, "gentle": proof.moves == "gentle", **underbloom.measure(level)})
    return {name: np.array([row[name] or 0 for row in rows]) for name in rows[0]}


def main(count: int = 1000) -> None:
    warm_generator(GENERATORS["tomb"])
    usual = trial(count)
    show("default tombs won by their replay", f"{usual['won'].sum()} of {count}", "all")
    show("  by gentle moves alone", f"{usual['gentle'].sum()}", "all")
    show(
        "  play, median and longest",
        f"{np.median(usual['ticks']) / 60:.0f} and {usual['ticks'].max() / 60:.0f} s",
        "120 s",
    )
    show("  with a dead end", f"{np.count_nonzero(usual['dead_ends'])}", "none")
    show("  need 3 or more pulls", f"{(usual['pulls'] >= 3).sum()}", "all")
    show("  offer a choice and need a lever pulled back", f"{(usual['choice'] & usual['pull_back']).mean():.1%}", "50%")
    show("  have a seed behind a detour of pulls", f"{(usual['detour'] > 0).mean():.1%}")
    show("  with proof: median / 99th percentile / worst", spread(usual["ms"].tolist()), "250 / 2000")
    hard = trial(count // 10, preset="hard")
    sound = hard["won"].astype(bool) & (hard["pulls"] >= 5) & (hard["dead_ends"] == 0)
    show("hard tombs won, with no dead end, needing 5 or more", f"{sound.sum()} of {count // 10}", "all")
    show("  with proof: median / 99th percentile / worst", spread(hard["ms"].tolist()))
    paper = trial(count // 10, preset="paper", raw=True)
    shares = (paper["pulls"] >= 1).mean(), (paper["pulls"] >= 3).mean(), (paper["dead_ends"] > 0).mean()
    show("paper's recipe, raw: need a pull / need 3 / dead ends", "{:.0%} / {:.0%} / {:.0%}".format(*shares))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
