"""What the level commands do for one item. These run in worker processes under `--jobs`."""

import csv
import functools
import io
import os
import re
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from game.analysis.metrics import measure
from game.base.errors import BadInput, Unmet
from game.base.files import refuse_overwrite, write_output
from game.cli.output import Row, mention, ms_since
from game.engine.level import Level
from game.engine.tick import run
from game.engine.world import Buttons, new_world, state_hash
from game.formats.legends import read_legend
from game.formats.level_files import read_any_level
from game.formats.level_text import level_text
from game.formats.model_file import Model
from game.formats.replay_text import SUFFIX, read_replay, replay_names, replay_text
from game.generators.contract import Dial, Generator
from game.nursery.codes import Code, code_of, read_code
from game.nursery.gate import raise_level
from game.nursery.registry import generator_named
from game.nursery.warming import warm_generator, warm_prover, warm_repair
from game.prover.proof import Proof, prove, win_with_seeds
from game.prover.repair import changed_tiles, repair
from game.ui.level_export import export_level


def open_level(path: Path, legends: tuple[str, ...], tell_guesses: bool = True) -> Level:
    level = read_any_level(path, [read_legend(legend) for legend in legends])
    if level.guesses and tell_guesses:
        mention(f"{path}: {'; '.join(level.guesses)}")
    return level


def file_or_code(words: tuple[str, ...], models: Iterable[Model]) -> Path | Code | None:
    """A code may come as several words."""
    if not words:
        return None
    if os.path.exists(given := " ".join(words)) or re.search(r"[/\\]|\.\w", given):  # noqa: PTH110 - never raises.
        if len(words) > 1:
            raise BadInput(f"{given}: name one level file, in quotes if its name has spaces")
        return Path(given)
    try:
        return read_code(given).using(models)
    except BadInput as error:
        raise BadInput(f"{given[:60]}: no file has that name, and {error}") from None


@functools.lru_cache(maxsize=1)
def _ready(name: str, model: Path | None, _written: int) -> Generator[Any]:
    warm_generator(generator := generator_named(name, model))
    return generator


def ready_generator(name: str, model: Path | None) -> Generator[Any]:
    return _ready(name, model, model.stat().st_mtime_ns if model else 0)


def describe_generator(generator: Generator[Any]) -> Row:
    def describe(dial: Dial) -> Row:
        span = {"choices": list(dial.stops)} if dial.is_choice else {"min": dial.stops[0], "max": dial.stops[-1]}
        return {"name": dial.name, "default": dial.default, **span, "label": dial.label, "help": dial.help}

    dials = [describe(dial) for dial in generator.dials]
    row = {"name": generator.name, "summary": generator.summary, "dials": dials, "presets": dict(generator.presets)}
    return {**row, "training": [describe(dial) for dial in generator.learner.dials] if generator.learner else None}


def dial_table(row: Row) -> str:
    lines = [f"{row['name']}: {row['summary']} Presets: {', '.join(row['presets'])}."]
    for number, dial in enumerate(row["dials"] + (row["training"] or [])):
        if number == len(row["dials"]):
            lines.append(" Settings of `train`:")
        span = "|".join(dial["choices"]) if "choices" in dial else f"{dial['min']:g} to {dial['max']:g}"
        lines.append(f"  {dial['name']:<15}{dial['default']!s:<12}{span:<25} {dial['help']}")
    return "\n".join(lines)


def generate_file(
    name: str, model: Path | None, dials: msgspec.Struct, raw: bool, folder: Path, force: bool, seed: int
) -> Row:
    path = folder / f"{name}-{seed}.txt"
    refuse_overwrite(path, force)
    generator = ready_generator(name, model)
    began = time.perf_counter()
    try:
        grown = raise_level(generator, dials, seed, raw)
    except Unmet as unmet:
        raise Unmet(f"{name}, seed {seed}: {unmet}") from None
    write_output(path, level_text(grown.level).encode(), force)
    row = {"file": str(path), "seed": seed, "ms": ms_since(began), "attempts": grown.attempts}
    row["code"] = None if raw else str(code_of(grown.level))
    return {**row, "repaired_tiles": grown.repaired_tiles, **(_verdict(grown.proof) if grown.proof else {})}


def replay_paths(files: tuple[Path, ...], folder: Path | None) -> list[Path | None]:
    return [folder and folder / f"{name}{SUFFIX}" for name in replay_names(files)]


def check_file(legends: tuple[str, ...], force: bool, paths: tuple[Path, Path | None]) -> Row:
    path, replay_path = paths
    level = open_level(path, legends)
    warm_prover()
    began = time.perf_counter()
    proof = prove(level)

    def kept(buttons: Buttons | None, suffix: str) -> str | None:
        text = None if buttons is None else replay_text(buttons, path.name)
        if not (text and replay_path):
            return text
        write_output(place := replay_path.with_suffix(suffix), text.encode(errors="replace"), force)
        return str(place)

    row = {"file": str(path), **_verdict(proof), "replay": kept(proof.replay, SUFFIX)}
    row["seed_replay"] = kept(win_with_seeds(level) if proof.solvable and level.seeds else None, ".seeds")
    row |= {"route_ms": round(proof.route_ms, 2), **_ends(level)}
    return {**row, "metrics": measure(level), "ms": ms_since(began)}


def repair_file(path: Path, legends: tuple[str, ...], out: Path, force: bool) -> Row:
    refuse_overwrite(out, force)
    level = open_level(path, legends)
    warm_repair()
    began = time.perf_counter()
    try:
        mended = repair(level)
    except Unmet as unmet:
        raise Unmet(f"{path}: {unmet}") from None
    export_level(mended, out, force)
    return {"file": str(out), "repaired_tiles": changed_tiles(level, mended), **_ends(level), "ms": ms_since(began)}


def replay_files(level_path: Path, legends: tuple[str, ...], replay_path: Path) -> Row:
    level, replay = open_level(level_path, legends), read_replay(replay_path)
    world = new_world(level)
    run(world, level.stage, replay[:0])
    began = time.perf_counter()
    run(world, level.stage, replay)
    counts = {name: int(getattr(world, name)) for name in ("hearts", "pollen", "seeds", "pulls")}
    row = {"won": bool(world.won), "ticks": int(world.tick), "state_hash": state_hash(world)}
    return {**row, **counts, "ms": ms_since(began)}


def sweep_row(name: str, model: Path | None, item: tuple[msgspec.Struct, int]) -> Row:
    dials, seed = item
    generator = ready_generator(name, model)
    made_by = {"generator": name, **({"model": generator.model.fingerprint} if generator.model else {})}
    row = {**made_by, "seed": seed, **msgspec.structs.asdict(dials)}
    began = time.perf_counter()
    try:
        grown = raise_level(generator, dials, seed)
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


def _ends(level: Level) -> Row:
    return {"start": level.start, "exit": level.exits[0], "inferred": level.guesses}


def _verdict(proof: Proof) -> Row:
    return {name: getattr(proof, name) for name in ("solvable", "dead_ends", "pulls", "par", "ticks", "moves")}
