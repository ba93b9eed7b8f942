"""What path marks and a player's runs do to the LSTM: python -m benchmarks.lstm [--smb FOLDER] [--count N]

It trains four models, and keeps them in --models so that the next run need not.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import underbloom
from benchmarks.figures import show, spread
from game.engine import tiles
from game.engine.world import Buttons, new_world
from game.formats.model_file import Model, model_bytes, read_model
from game.prover.novice.mind import fumble
from game.prover.novice.skill import Skill

FIRST_SEED = 70_000
RUNS = 24
PLAYERS = {
    "hunter": Skill(noise=1, seed_tries=0, pollen_detour=600),
    "sprinter": Skill(noise=1, seed_tries=0, pollen_detour=0),
}


def kept(path: Path, train: Callable[[], Model]) -> Model:
    if not path.exists():
        began, model = time.process_time(), train()
        show(f"training {path.stem}", f"{time.process_time() - began:.0f} s of CPU")
        path.write_bytes(model_bytes(model))
    return read_model(path)


def drafts(model: Model | None, count: int, **dials: float) -> list[underbloom.Level]:
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return [underbloom.generate("lstm", seed, model=model, raw=True, **dials) for seed in seeds]


def path_marks(folder: Path, models: Path, count: int) -> None:
    levels = [underbloom.load_level(path, legend="smb") for path in sorted(folder.glob("*.txt"))]
    alike = [underbloom.compare([each], [other for other in levels if other is not each])["copied"] for each in levels]
    show("smb: each level's windows copied from the other levels", f"{np.mean(alike):.0%}")
    theirs = np.mean([200 * (level.picture[-1] == tiles.AIR).mean() for level in levels])
    for marks, care in ("on", {}), ("on", {"care": 0}), ("off", {}):
        train = partial(underbloom.train, "lstm", levels, path_marks=marks)
        raw = drafts(kept(models / f"smb-{marks}.safetensors", train), count, **care)
        won = sum(bool(underbloom.check(level).solvable) for level in raw)
        target = "97%" if marks == "on" else "fewer"
        show(
            f"smb, path marks {marks}{', care 0' * bool(care)}: raw levels won",
            f"{won} of {count}, {won / count:.1%}",
            target,
        )
        show("  windows copied", f"{underbloom.compare(raw[:40], levels)['copied']:.0%}")
        pits = np.mean([(level.picture[-1] == tiles.AIR).sum() for level in raw])
        show("  columns in 200 with no ground", f"{pits:.0f}", f"{theirs:.0f}, as the examples")


def win(level: underbloom.Level, skill: Skill) -> Buttons:
    world = new_world(level)
    world.warded = 1
    run = fumble(level, world, np.random.default_rng(0), skill)
    assert world.won
    return run


def pollen(levels: list[underbloom.Level]) -> str:
    counts = [len(level.cells(tiles.POLLEN)) for level in levels]
    return f"{np.mean(counts):.1f} ± {np.std(counts) / np.sqrt(len(counts)):.1f}"


def tastes(models: Path, count: int) -> None:
    levels = [underbloom.generate("cvae", seed) for seed in range(RUNS)]
    show(f"pollen in {RUNS} meadows that are played", pollen(levels))
    show("pollen in a meadow of our model", pollen(drafts(None, count)))
    for name, skill in PLAYERS.items():

        def train(skill: Skill = skill) -> Model:
            return underbloom.train("lstm", levels, replays=[win(level, skill) for level in levels])

        model = kept(models / f"{name}.safetensors", train)
        show(f"  after a {name}'s runs", pollen(drafts(model, count)), "more for the hunter")


def gate(count: int) -> None:
    underbloom.generate("lstm")
    times, sound = [], 0
    for seed in range(FIRST_SEED, FIRST_SEED + count):
        began = time.process_time()
        level = underbloom.generate("lstm", seed, **{("meadow", "spire", "works")[seed % 3]: 1})
        times.append(1000 * (time.process_time() - began))
        proof = underbloom.check(level)
        sound += bool(proof.solvable and not proof.dead_ends)
    show("through the gate, the styles in turn: won with no dead end", f"{sound} of {count}", "all")
    show("  CPU time: median / 99th / worst", spread(times), "median 1000 ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--smb", type=Path, help="the folder of the Video Game Level Corpus's Super Mario Bros.")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--models", type=Path, default=Path("out/lstm"))
    given = parser.parse_args()
    given.models.mkdir(parents=True, exist_ok=True)
    gate(given.count)
    tastes(given.models, given.count // 4)
    if given.smb:
        path_marks(given.smb, given.models, given.count)


if __name__ == "__main__":
    main()
