"""What the level commands do for one item. These run in worker processes under `--jobs`."""

import csv
import io
import time
from pathlib import Path
from typing import Any

import msgspec

from game.analysis.metrics import measure
from game.base.errors import Unmet
from game.base.files import refuse_overwrite, write_output
from game.cli.output import Row, ms_since
from game.engine.tick import run
from game.engine.world import new_world, state_hash
from game.formats.level_text import level_text, read_level
from game.formats.replay_text import read_replay, replay_text
from game.generators.contract import Dial, Generator
from game.nursery.gate import raise_level
from game.nursery.registry import generator_named
from game.nursery.warming import warm_generators, warm_prover
from game.prover.proof import Proof, prove


def describe_generator(generator: Generator[Any]) -> Row:
    def describe(dial: Dial) -> Row:
        span = {"choices": list(dial.stops)} if dial.is_choice else {"min": dial.stops[0], "max": dial.stops[-1]}
        return {"name": dial.name, "default": dial.default, **span, "label": dial.label, "help": dial.help}

    dials = [describe(dial) for dial in generator.dials]
    return {"name": generator.name, "summary": generator.summary, "dials": dials, "presets": dict(generator.presets)}


def dial_table(row: Row) -> str:
    lines = [f"{row['name']}: {row['summary']} Presets: {', '.join(row['presets'])}."]
    for dial in row["dials"]:
        span = "|".join(dial["choices"]) if "choices" in dial else f"{dial['min']:g} to {dial['max']:g}"
        lines.append(f"  {dial['name']:<15}{dial['default']!s:<10}{span:<26}{dial['help']}")
    return "\n".join(lines)


def generate_file(name: str, dials: msgspec.Struct, raw: bool, folder: Path, force: bool, seed: int) -> Row:
    path = folder / f"{name}-{seed}.txt"
    refuse_overwrite(path, force)
    warm_generators()
    began = time.perf_counter()
    try:
        grown = raise_level(generator_named(name), dials, seed, raw)
    except Unmet as unmet:
        raise Unmet(f"{name}, seed {seed}: {unmet}") from None
    write_output(path, level_text(grown.level).encode(), force)
    row = {"file": str(path), "seed": seed, "ms": ms_since(began), "attempts": grown.attempts}
    return {**row, "repaired_tiles": grown.repaired_tiles, **(_verdict(grown.proof) if grown.proof else {})}


def replay_paths(files: tuple[Path, ...], folder: Path | None) -> list[Path | None]:
    """A replay is named after its level, with a number added where two levels share a name."""
    if folder is None:
        return [None] * len(files)
    names: dict[str, Path | None] = {}
    for file in files:
        name, number = file.stem, 1
        while name.casefold() in names:
            number += 1
            name = f"{file.stem}-{number}"
        names[name.casefold()] = folder / f"{name}.replay"
    return list(names.values())


def check_file(force: bool, paths: tuple[Path, Path | None]) -> Row:
    path, replay_path = paths
    level = read_level(path)
    warm_prover()
    began = time.perf_counter()
    proof = prove(level)
    replay = None if proof.replay is None else replay_text(proof.replay, path.name)
    if replay and replay_path:
        write_output(replay_path, replay.encode(errors="replace"), force)
        replay = str(replay_path)
    row = {"file": str(path), **_verdict(proof), "replay": replay, "route_ms": round(proof.route_ms, 2)}
    return {**row, "metrics": measure(level), "ms": ms_since(began)}


def replay_files(level_path: Path, replay_path: Path) -> Row:
    level, replay = read_level(level_path), read_replay(replay_path)
    world = new_world(level)
    run(world, level.stage, replay[:0])
    began = time.perf_counter()
    run(world, level.stage, replay)
    counts = {name: int(getattr(world, name)) for name in ("hearts", "pollen", "seeds", "pulls")}
    row = {"won": bool(world.won), "ticks": int(world.tick), "state_hash": state_hash(world)}
    return {**row, **counts, "ms": ms_since(began)}


def sweep_row(name: str, item: tuple[msgspec.Struct, int]) -> Row:
    dials, seed = item
    row = {"generator": name, "seed": seed, **msgspec.structs.asdict(dials)}
    warm_generators()
    began = time.perf_counter()
    try:
        grown = raise_level(generator_named(name), dials, seed)
    except Unmet as unmet:
        return {**row, "ms": ms_since(began), "unmet": str(unmet)}
    assert grown.proof
    row |= {"ms": ms_since(began), "unmet": "", "attempts": grown.attempts, "repaired_tiles": grown.repaired_tiles}
    measured = {**_verdict(grown.proof), **measure(grown.level)}
    return {**row, **{f"measured_{key}" if key in row else key: value for key, value in measured.items()}}


def sweep_csv(rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def _verdict(proof: Proof) -> Row:
    return {name: getattr(proof, name) for name in ("solvable", "dead_ends", "pulls", "par", "ticks", "moves")}
