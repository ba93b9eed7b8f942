"""The simulated novice: what hurts it, how long it takes, how it fares with levers, and what it costs to run."""

import dataclasses
import itertools
import sys
import time
from collections import Counter
from collections.abc import Iterable

import numpy as np

import underbloom
from benchmarks.figures import show, spread
from game.base.paths import shipped
from game.base.seeds import stream
from game.engine import tiles
from game.engine.creatures import HALF_LENGTH, creature_x
from game.engine.level import STYLES, Level
from game.engine.movement import HURT_HALF_WIDTH
from game.engine.stage import KIND, ROW
from game.engine.tick import step
from game.engine.world import HEARTS, HURT, TICKS_PER_SECOND, TILE, Buttons, World, new_world
from game.prover.novice.mind import NOVICE, fumble
from game.prover.novice.skill import Skill
from game.prover.survey import gentle_survey
from game.prover.terrain import _recent

BLENDS = {style: {style: 1} for style in STYLES} | {"blend": {"meadow": 0.4, "spire": 0.3, "works": 0.3}}
DIFFICULTIES, LENGTHS, LEVERS = (1, 3, 5, 7, 9), (200, 240, 280, 320), (2, 3, 4, 5)
CREATURES = {tiles.BEETLE: "beetle", tiles.BURR: "burr", tiles.MOTH: "moth"}
FOOTINGS = {tiles.SPRING: "spring", tiles.BRITTLE: "brittle", tiles.FERRY: "ferry", tiles.LIFT: "lift"}
FIRST_SEED, GOES = 20_000, 2


def warded(level: Level) -> World:
    """With no end to its hearts, every level is played to the end, and its harm counted in full."""
    world = new_world(level)
    world.warded = 1
    return world


def harms(level: Level, buttons: Buttons) -> list[str]:
    """What hurt the player each time, and for a fall, any odd footing that it came from."""
    world, found, footing = warded(level), [], ""
    for held in buttons.tolist():
        if step(world, level.stage, held) & HURT:
            found.append(
                ("pit" if world.y > level.height * TILE else "thorns") + footing
                if world.stung
                else _biter(level, world)
            )
        elif world.climbing:
            footing = " from a vine"
        elif world.grounded:
            under = level.stage.grids[world.levers, world.y // TILE, world.x // TILE]
            footing = f" from {FOOTINGS[under]}" if under in FOOTINGS else footing if under == tiles.AIR else ""
    return found


def _biter(level: Level, world: World) -> str:
    for patrol in level.stage.patrols[world.levers]:
        if patrol[KIND] in CREATURES and abs(patrol[ROW] - (world.y - 1) // TILE) <= 1:
            if abs(creature_x(patrol, world.tick) - world.x) < HALF_LENGTH + HURT_HALF_WIDTH:
                return CREATURES[patrol[KIND]]
    return "spitter"


@dataclasses.dataclass
class Goes:
    """Means over several goes at some levels."""

    hearts: float
    survived: float
    seconds: float
    seeds: float
    pollen: float
    pulls: float
    hinted: float
    gave_up: float
    causes: Counter[str]


def watch(levels: Iterable[Level], skill: Skill = NOVICE, goes: int = GOES) -> Goes:
    rows, causes = [], Counter()
    for (number, level), go in itertools.product(enumerate(levels), range(goes)):
        world, hints = warded(level), Counter()
        buttons = fumble(level, world, stream(number, go), skill, lambda hints=hints: hints.update("?"))
        causes.update(hurts := harms(level, buttons))
        haul = world.tick / TICKS_PER_SECOND, world.seeds, world.pollen, world.pulls
        rows.append((len(hurts), len(hurts) < HEARTS, *haul, bool(hints), not world.won))
    return Goes(*np.mean(rows, axis=0), causes)


def cpu_ms(level: Level) -> float:
    """From cold: nothing about the level has been surveyed yet."""
    gentle_survey.cache_clear()
    _recent.cache_clear()
    began = time.process_time()
    fumble(level, warded(level), stream(0))
    return 1000 * (time.process_time() - began)


def show_causes(what: str, causes: Counter[str]) -> None:
    show(what, ", ".join(f"{cause} {count / causes.total():.0%}" for cause, count in causes.most_common()))


def wilds(each: int) -> list[Level]:
    seeds, grown, causes, gave_up = itertools.count(FIRST_SEED), [], Counter(), []
    show("wilds, by difficulty", "".join(f"{difficulty:>7}" for difficulty in DIFFICULTIES))
    for name, blend in BLENDS.items():
        row = []
        for difficulty in DIFFICULTIES:
            levels = [
                underbloom.generate("cvae", seed, length=LENGTHS[seed % 4], difficulty=difficulty, **blend)
                for seed in itertools.islice(seeds, each)
            ]
            grown += levels
            row.append(watch(levels))
            causes += row[-1].causes
            gave_up.append(row[-1].gave_up)
        for figure in ("hearts", "survived", "seconds", "seeds", "pollen"):
            show(f"  {name}: {figure}", "".join(f"{getattr(goes, figure):7.2f}" for goes in row))
    show_causes("harm in the wilds", causes)
    show("wilds given up", f"{np.mean(gave_up):.1%}", "rare")
    return grown


def tombs(each: int) -> list[Level]:
    grown, causes = [], Counter()
    for levers in LEVERS:
        seeds = range(FIRST_SEED, FIRST_SEED + each)
        levels = [underbloom.generate("tomb", seed, levers=levers, pulls=levers - 1) for seed in seeds]
        goes, par = watch(levels), np.mean([gentle_survey(level).par for level in levels])
        show(
            f"tombs of {levers} levers: {goes.pulls:.1f} pulls against a par of {par:.1f}",
            f"{goes.seconds:.0f} s, {goes.hearts:.2f} hearts, {goes.seeds:.1f} seeds, {goes.hinted:.0%} hinted, "
            f"{goes.gave_up:.0%} given up",
        )
        grown, causes = grown + levels, causes + goes.causes
    show_causes("harm in tombs", causes)
    first = watch([underbloom.load_level(shipped("levels/threshold.txt"))], goes=20)
    show("the first tomb", f"{first.seconds:.0f} s, {first.pulls:.1f} pulls", "60 to 120 s")
    return grown


def dials(each: int) -> None:
    seeds = range(FIRST_SEED, FIRST_SEED + each)
    for dial in ("gaps", "thorns", "creatures"):
        few, many = (
            watch(underbloom.generate("cvae", seed, meadow=0.5, works=0.5, **{dial: amount}) for seed in seeds)
            for amount in (0, 10)
        )
        show(f"hearts lost with {dial} at 0 and at 10", f"{few.hearts:.2f} and {many.hearts:.2f}", "rises")


def main(each: int = 6) -> None:
    open_air, caves = wilds(each), tombs(2 * each)
    dials(2 * each)
    for noise, delay in ((0, 0), (1.5, 15), (3, 15), (4.5, 15), (3, 0), (3, 8), (3, 24)):
        goes = watch(open_air[::3], Skill(delay, noise), goes=1)
        show(f"hearts lost in the wilds with noise {noise} and delay {delay}", f"{goes.hearts:.2f}")
    for name, levels in (("wilds", open_air[::3]), ("tombs", caves[::2])):
        times = [cpu_ms(level) for level in levels]
        show(f"CPU for {name}: mean {np.mean(times):.0f} ms; median / 99th / worst", spread(times), "mean 100")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
