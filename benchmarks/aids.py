"""The quality and speed of the aids: python -m benchmarks.aids [--levels N] [--sheets FOLDER] [PART ...]"""

import argparse
import itertools
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import underbloom
from benchmarks.figures import show
from benchmarks.sheets import sheet
from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN, STYLES, Level
from game.engine.tiles import Grid
from game.generators.corpus import own_corpus, own_levels
from game.generators.wilds.segments import frames_of, windows
from game.workshop.aids.brief import UNUSUAL
from game.workshop.aids.critique import odd_cells
from game.workshop.aids.habits import Habits, Sample, ground_of
from underbloom import Draft, Proposal, Region

FIRST_SEED = 1000
AIRBORNE = tiles.ROCK, tiles.THORNS, tiles.BEETLE, tiles.SPRING
Case = Callable[[], list[Proposal]]


def grown(kind: str, count: int) -> list[Level]:
    dials = {kind: 1} if kind in STYLES else {}
    return [underbloom.generate("cvae" if dials else kind, FIRST_SEED + n, **dials) for n in range(count)]


def on_the_route(level: Level, share: float, width: int, height: int) -> Region:
    """A box of a screen's height takes in the screen that the route is in."""
    route, width, height = underbloom.judge(level).route, min(width, level.width), min(height, level.height)
    x, y = route[int(share * len(route))]
    if height == SCREEN:
        y += (level.height - 1 - int(y)) % SCREEN - SCREEN // 2 + 1
    corner = np.clip((x - width // 2, y - height // 2), 0, (level.width - width, level.height - height))
    return Region(*corner.astype(int).tolist(), width, height)


def erased(level: Level, region: Region) -> Level:
    (draft := Draft(level)).erase(region)
    return draft.level


def run(what: str, cases: list[Case], sheets: Path | None) -> list[list[Proposal]]:
    cases[0]()
    results, times = [], []
    for case in cases:
        began = time.process_time()
        try:
            results.append(case())
        except underbloom.Unmet:
            results.append([])
        times.append(1000 * (time.process_time() - began))
    first = np.mean([bool(offers) and offers[0].verdict.winnable and offers[0].changed.any() for offers in results])
    offers = [each for offers in results for each in offers]
    every = np.mean([each.verdict.winnable for each in offers])
    sound = np.mean([each.verdict.winnable and not each.verdict.dead_ends.any() for each in offers])
    show(
        f"{what} ({len(cases)})",
        f"{first:.0%} / {every:.0%} / {sound:.0%}; {np.median(times):.0f} / {max(times):.0f} ms",
    )
    if sheets:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        sheets.mkdir(parents=True, exist_ok=True)
        sheet([_close_up(each) for each in offers[:48]], 7).save(
            sheets / f"{what.replace(',', '').replace(' ', '-')}.png"
        )
    return results


def _close_up(offer: Proposal) -> Level:
    column, row, width, height = offer.region
    cells = np.s_[max(row - 6, 0) : row + height + 6, max(column - 6, 0) : column + width + 6]
    return Level(offer.level.grids[:1, *cells], offer.level.things[cells], style=offer.level.style)


def completing(levels: dict[str, list[Level]], sheets: Path | None) -> None:
    def holes(kind: str, sizes: list[tuple[int, int]], **how: object) -> Iterator[Case]:
        for (seed, level), size in itertools.product(enumerate(levels[kind]), sizes):
            region = on_the_route(level, stream(seed, "hole", *size).uniform(0.15, 0.85), *size)
            # Erasing in a tomb would take its levers' work with it.
            holed = level if level.levers else erased(level, region)
            yield lambda holed=holed, region=region, seed=seed: underbloom.complete(holed, region, seed, **how)

    for kind in levels:
        run(f"complete, {kind}", list(holes(kind, [(7, 7), (12, 16), (30, 16)])), sheets)
    taught = underbloom.train("mdmc")
    run("complete, by quilting", [case for kind in STYLES for case in holes(kind, [(12, 16)], model=taught)], sheets)
    whole = [lambda each=each: underbloom.complete(each, (0, 0, each.width, each.height)) for each in levels["meadow"]]
    run("complete, a whole meadow", whole, sheets)


def continuing(levels: dict[str, list[Level]], sheets: Path | None) -> None:
    run("suggest", [lambda each=each: underbloom.suggest(each) for kind in STYLES for each in levels[kind]], sheets)


def restyling(levels: dict[str, list[Level]], sheets: Path | None) -> None:
    """The judges are forests that know only the corpus's windows, and have no part in choosing the proposals."""
    from sklearn.ensemble import RandomForestClassifier

    def looks(screens: Grid) -> np.ndarray:
        counts = np.eye(len(tiles.LETTERS))[screens].sum(axis=(1, 2))
        return np.hstack([counts, *(tiles.SOLID[screens].sum(axis=axis) for axis in (1, 2))])

    frames, styles = frames_of(own_corpus())
    known = looks(own_corpus().tiles[windows(frames)])
    lenses = np.s_[:], np.s_[:, tiles.LEDGE : len(tiles.LETTERS)]
    forests = [(RandomForestClassifier(100, random_state=0).fit(known[lens], styles), lens) for lens in lenses]
    for kind, to in itertools.permutations(STYLES, 2):
        sites = [(each, on_the_route(each, share, SCREEN, SCREEN)) for each in levels[kind] for share in (0.3, 0.7)]
        results = run(
            f"restyle, {kind} to {to}",
            [lambda site=site, to=to: underbloom.restyle(*site, to) for site in sites],
            sheets,
        )
        before = [ground_of(level)[region.slices] for level, region in sites]
        after = [ground_of(offers[0].level)[offers[0].region.slices] for offers in results]
        shares = [
            np.mean(forest.predict(looks(np.array(each))[lens]) == STYLES.index(to))
            for forest, lens in forests
            for each in (before, after)
        ]
        show(
            f"  classed as {to}: by shape and tiles; by furniture", "{:.0%} to {:.0%}; {:.0%} to {:.0%}".format(*shares)
        )
        show(
            "  cells that stay floor or not floor",
            f"{np.mean(tiles.FLOOR[np.array(before)] == tiles.FLOOR[np.array(after)]):.0%}",
        )


def morphing(levels: dict[str, list[Level]], sheets: Path | None) -> None:
    ends = [
        (each, *(on_the_route(each, share, SCREEN, SCREEN) for share in (0.3, 0.7)))
        for kind in STYLES
        for each in levels[kind]
    ]
    results = run("morph", [lambda each=each: underbloom.morph(*each) for each in ends], sheets)
    shares = []
    for (level, region, toward), offers in zip(ends, results, strict=True):
        first, last = (ground_of(level)[each.slices] for each in (region, toward))
        steps = np.array([ground_of(each.level)[region.slices][first != last] for each in offers])
        near, far = ((steps == each[first != last]).sum(axis=1) for each in (first, last))
        shares.append(far / (near + far))
    show(
        "  share taken from the far end, at 20, 40, 60 and 80%",
        ", ".join(f"{each:.0%}" for each in np.mean(shares, axis=0)),
    )


def repairing(levels: dict[str, list[Level]], sheets: Path | None) -> None:
    broken = [
        erased(each, on_the_route(each, share, 14, SCREEN))
        for kind in STYLES
        for each in levels[kind]
        for share in (0.3, 0.7)
    ]
    cases = [lambda each=each: underbloom.repairs(each) for each in broken if not underbloom.judge(each).winnable]
    results = run("repairs", cases, sheets)
    show(
        "  median tiles changed by the first",
        f"{np.median([offers[0].changed.sum() for offers in results if offers]):.0f}",
    )


def planted(picture: Grid, rng: np.random.Generator) -> Iterator[tuple[Grid, int, int]]:
    """One oddity at a time: things in mid-air, things buried, half trunks and a stub of track."""
    around = sliding_window_view(np.pad(picture, 1, constant_values=tiles.EXIT), (3, 3))
    air, rock = ((around == tile).all(axis=(2, 3)) for tile in (tiles.AIR, tiles.ROCK))
    ground = (around == np.array([[tiles.AIR], [tiles.AIR], [tiles.ROCK]])).all(axis=(2, 3))
    buried = (rock, tiles.BEETLE), (rock, tiles.AIR)
    halves = (ground, tiles.TRUNK_LEFT), (picture == tiles.TRUNK_LEFT, tiles.AIR), (ground, tiles.FERRY)
    for places, tile in (*((air, tile) for tile in AIRBORNE), *buried, *halves):
        for row, column in rng.permutation(np.argwhere(places))[:2]:
            (odd := picture.copy())[row, column] = tile
            yield odd, row, column


def criticizing(levels: dict[str, list[Level]], _sheets: Path | None) -> None:
    """Each quarter of the corpus is read by habits counted from the rest."""
    samples = [Sample(ground_of(level), int(np.argmax(level.style.shares))) for level in own_levels().values()]
    found, alarms, rng = [], [], stream("oddities")
    for fold in range(4):
        habits = Habits([each for number, each in enumerate(samples) if number % 4 != fold])
        for picture, _ in samples[fold::4]:
            alarms.append(odd_cells(habits.surprise(picture), UNUSUAL).sum())
            for odd, row, column in planted(picture, rng):
                found.append(
                    odd_cells(habits.surprise(odd), UNUSUAL)[
                        max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2
                    ].any()
                )
    show(f"critique: planted oddities found within a tile ({len(found)})", f"{np.mean(found):.1%}")
    show("  spots marked in an untouched level that it has not seen", f"{np.mean(alarms):.1f}")
    for kind, these in levels.items():
        underbloom.critique(these[0])
        began = time.process_time()
        spots = np.mean([len(underbloom.critique(each).unusual) for each in these])
        show(
            f"  spots in a grown {kind}; time",
            f"{spots:.1f}; {1000 * (time.process_time() - began) / len(these):.0f} ms",
        )


PARTS = {
    **{"complete": completing, "suggest": continuing, "restyle": restyling},
    **{"morph": morphing, "repairs": repairing, "critique": criticizing},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    parser.add_argument("--levels", type=int, default=5)
    parser.add_argument("--sheets", type=Path)
    given = parser.parse_args()
    levels = {kind: grown(kind, given.levels) for kind in (*STYLES, "tomb")}
    print("Winnable: the first, if it changes anything / all / all, with no dead end. Processor time: median / most")
    for part in given.parts:
        PARTS[part](levels, given.sheets)


if __name__ == "__main__":
    main()
