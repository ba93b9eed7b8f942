"""The game's balance, by simulated players. Arguments: `expert`, `novice`, `hours`, `alone`, `ghosts`."""

import copy
import sys
import time
from collections.abc import Callable

import numpy as np
from joblib import Parallel, delayed

from benchmarks.figures import show
from game.base.seeds import stream
from game.campaign.garden import Garden, new_record
from game.campaign.gardener import AT_THE_BENCH, Gardener
from game.campaign.milestones import HEART
from game.campaign.players import PLAYERS
from game.campaign.simulation import Campaign, Report
from game.campaign.stall import Stall
from game.flowers.species import chart
from game.learning.neat import pick

SEEDS = range(100, 120)
"""Balance was tuned on others."""
SPECIES, MOST_DESCENTS = 80, 150
EARLY, LATE = slice(1, 6), slice(10, 18)
"""Descents, the first tomb being number 0."""
MOST_LITTERS = 300


def played(player: str, seed: int, done: Callable[[Report], bool]) -> tuple[list[Report], list[float]]:
    campaign = Campaign(PLAYERS[player], seed)
    reports = [campaign.day()]
    while not done(reports[-1]) and len(reports) < MOST_DESCENTS:
        reports.append(campaign.day())
    return reports, campaign.gardener.discoveries


def span(values: list[float], unit: str = "") -> str:
    return "{:.1f} / {:.1f} / {:.1f} ".format(*np.percentile(values, (0, 50, 100))) + unit


def expert() -> None:
    runs = Parallel(2)(delayed(played)("expert", seed, lambda r: r.ending and r.species == SPECIES) for seed in SEEDS)
    whole = sum(reports[-1].ending and reports[-1].species == SPECIES for reports, _ in runs)
    show("expert: the ending and all 80", f"{whole} of {len(runs)}", "all")
    show("  descents won", f"{np.mean([report.won for reports, _ in runs for report in reports]):.1%}")
    show("  the ending", span([next(r.clock for r in reports if r.ending) / 3600 for reports, _ in runs], "h"))
    show("  all 80", span([found[-1] / 3600 for _, found in runs], "h"))
    show("  descents", span([len(reports) for reports, _ in runs]))


def novice() -> None:
    def done(report: Report) -> bool:
        return report.species >= HEART.species and report.descent >= LATE.stop

    runs = Parallel(2)(delayed(played)("novice", seed, done) for seed in SEEDS)
    show("novice: first species", span([found[0] / 60 for _, found in runs], "min"), "3 at most")
    for name, these, target in (("early", EARLY, "70 to 90%"), ("later", LATE, "fewer")):
        descents = [report for reports, _ in runs for report in reports[these]]
        show(f"  {name} descents won ({len(descents)})", f"{np.mean([r.won for r in descents]):.1%}", target)
        show("    length of those won", span([r.seconds / 60 for r in descents if r.won], "min"), "5 to 10")
    droughts = [np.diff([0, *found[: HEART.species]]).max() / 60 for _, found in runs]
    show("  longest wait for a species before the Heart", span(droughts, "min"), "under 20")
    show("  the Heart opens", span([found[HEART.species - 1] / 3600 for _, found in runs], "h"))


def hours() -> None:
    for player in PLAYERS:
        played(player, 0, lambda report: report.descent == 2)
        for seed in SEEDS[: 3 if player == "novice" else 1]:
            began = time.perf_counter()
            reports, found = played(player, seed, lambda report: report.clock > 10 * 3600)
            spent, growing = time.perf_counter() - began, sum(report.growing_ms for report in reports) / 1000
            what = f"{player}, {len(reports)} descents: {len(found)} species by {found[-1] / 3600:.1f} h"
            show(what, f"{spent - growing:.1f} s, and {growing:.0f} s growing", "60 s")


def only(habit: str, seed: int, descents: int = 40) -> int:
    """The expert, doing nothing else. The trader descends for pollen, and throws away the seeds."""
    campaign = Campaign(PLAYERS["expert"], seed)
    garden, gardener = campaign.garden, campaign.gardener
    for number in range(2 if habit == "breeding" else descents):
        campaign.descend()
        if habit == "the stall" and number > 1:
            garden.record.pouch.clear()
        gardener.open_seeds()
        if habit == "the stall":
            gardener.trade()
    while habit == "breeding":
        litters = garden.record.litters
        gardener.breed()
        stall = Stall(garden)
        for plant in garden.living()[:-1]:
            if not stall.why_not_sell(plant) and garden.record.pollen < garden.litter_cost:
                stall.sell(plant)
        if garden.record.litters == litters:
            break
    return garden.species_earned()


def alone() -> None:
    for habit in ("descending", "breeding", "the stall"):
        show(
            f"species by {habit} alone", span(Parallel(2)(delayed(only)(habit, seed) for seed in SEEDS[:2])), "under 80"
        )
    rare = {each.number for each in chart().species if each.rarity == "rare"}
    wild = {each.number for each in chart().species if each.wild}
    show("  the most that descents or the stall could ever give", f"{len(wild | rare)} and {SPECIES - len(rare)}")


def litters_to_ghost(seed: int) -> tuple[int, ...]:
    """From one garden of twelve wild flowers, to one pinned ghost. Pollen and blooms are no object."""
    rng, start = stream("ghost", seed), Garden(new_record(seed))
    wild = [each.number for each in chart().species if each.wild]
    for species in rng.choice(wild, 12, replace=False).tolist():
        start.welcome(chart().seed_of(species, rng))
    ghost, counts = pick([n for n in range(SPECIES) if not start.has_earned(n)], rng), []
    for player in (None, *PLAYERS.values()):
        garden = Garden(copy.deepcopy(start.record))
        while not garden.has_earned(ghost) and garden.record.litters < MOST_LITTERS:
            garden.new_day()
            garden.record.pollen = garden.litter_cost
            if player:
                Gardener(garden, player, rng).breed_toward([ghost])
            else:
                litter = garden.breed(pick(garden.living(), rng), pick(garden.living(), rng), AT_THE_BENCH)
                garden.keep(int(rng.integers(len(litter.buds))))
        counts.append(garden.record.litters)
    return tuple(counts)


def ghosts() -> None:
    counts = np.array(Parallel(2)(delayed(litters_to_ghost)(seed) for seed in range(60)))
    for name, these in zip(("random choice", *PLAYERS), counts.T, strict=True):
        figure = f"mean {these.mean():.1f}, median {np.median(these):.0f}, {np.sum(these == MOST_LITTERS)} gave up"
        show(f"litters to a pinned ghost: {name}", figure, "a third of random" * (name == "expert"))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (expert, novice, hours, alone, ghosts)}
    for name in sys.argv[1:] or parts:
        parts[name]()
