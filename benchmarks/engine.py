"""The tick's speed through each interface, and the command line's start."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import underbloom
from benchmarks.figures import milliseconds, show, spread
from game.formats.level_text import parse_level


def command(*arguments: str) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run([sys.executable, "main.py", *arguments], capture_output=True, text=True, check=False)
    return time.perf_counter() - began, done.stdout


def main() -> None:
    tombs = [underbloom.generate("tomb", seed) for seed in range(40_000, 40_010)]
    routes = [(tomb, underbloom.check(tomb).replay) for tomb in tombs] * 100
    ticks = sum(len(replay) for _, replay in routes)
    seconds = sum(milliseconds(lambda route: underbloom.replay(*route), routes)) / 1000
    show("replay(), winning routes through default tombs", f"{ticks / seconds / 1e6:.1f} M ticks/s", "4 M")

    # Walled in, with beetles out of reach, so that random play never ends.
    arena = parse_level(
        "\n".join(["#" * 200, ".b.." * 49 + "..>.", "#" * 200, *["...|" * 50] * 8, "@" + "o" * 199, "#" * 200])
    )
    buttons = np.random.default_rng(0).integers(32, size=500_000).astype(np.uint8).repeat(10)
    with tempfile.TemporaryDirectory() as folder:
        level, replay = Path(folder, "arena.txt"), Path(folder, "long.replay")
        underbloom.save_level(arena, level)
        replay.write_text(underbloom.replay_text(buttons))
        seconds, printed = command("replay", str(level), str(replay), "--json")
    row = json.loads(printed)
    show("replay command, 5 M random ticks among 49 beetles", f"{row['ticks'] / row['ms'] / 1e3:.1f} M ticks/s", "4 M")
    show("  the whole command, with start-up and parsing", f"{seconds:.2f} s")

    world = underbloom.new_world(arena)
    seconds = (
        milliseconds(lambda _: [underbloom.step(world, arena, "right jump") for _ in range(100_000)], [0])[0] / 1000
    )
    show("step(), one tick a call from Python", f"{0.1 / seconds:.2f} M ticks/s")
    drafts = [underbloom.generate("tomb", seed, raw=True) for seed in range(41_000, 41_040)]
    # Growing this many pushes the levels that are timed out of the prover's memory.
    show("check(), default tombs: median / 99th percentile / worst", spread(milliseconds(underbloom.check, tombs)))
    show("check(), unmended drafts with dead ends", spread(milliseconds(underbloom.check, drafts[:10])))
    long_run = parse_level("@" + "." * 1022 + ">\n" + ("#" * 13 + "...") * 63 + "#" * 16)
    show("check(), 1,024 columns", f"{milliseconds(underbloom.check, [long_run])[0]:.0f} ms")
    show("--help", f"{min(command('--help')[0] for _ in range(3)):.2f} s")


if __name__ == "__main__":
    main()
