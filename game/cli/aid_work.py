"""What the aids' commands do."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from game.base.errors import BadInput, Unmet
from game.base.files import refuse_overwrite, write_output
from game.cli.editing_work import verdict_row
from game.cli.level_work import open_level
from game.cli.output import Row, complain, mention, ms_since, progress_bar, report
from game.engine import tiles
from game.engine.level import Level
from game.formats.level_text import level_text
from game.formats.model_file import Model
from game.generators.wilds.weaver import own_model
from game.nursery.warming import warm_prover
from game.workshop.aids.advisers import adviser_for, is_cave, model_of
from game.workshop.aids.continuing import suggest
from game.workshop.aids.critique import critique
from game.workshop.aids.proposals import Proposal, warning
from game.workshop.aids.redrawing import complete, morph, restyle
from game.workshop.aids.repairing import repairs

AIDS: dict[str, Callable[..., list[Proposal]]] = {
    aid.__name__: aid for aid in (complete, suggest, restyle, morph, repairs)
}
MOST_LISTED = 12


def propose_files(
    aid: str,
    file: Path,
    legends: tuple[str, ...],
    model: Path | None,
    out: Path | None,
    force: bool,
    as_json: bool,
    **asked: Any,
) -> int:
    level, taught = open_level(file, legends), model_of(model)
    source = {"source": open_level(asked["source"], legends)} if asked.get("source") else {}
    made_by = {
        "aid": aid,
        **{name: str(each) if isinstance(each, Path) else each for name, each in asked.items() if each is not None},
    }
    made_by["model"] = _fingerprint(level, taught, bool(asked.get("style")))
    _warm(level, taught)
    began = time.perf_counter()
    try:
        with progress_bar("Thinking") as progress:
            proposals = AIDS[aid](level, **asked | source, model=taught, progress=progress)
    except (BadInput, Unmet) as error:
        raise type(error)(f"{file}: {error}") from None
    ms = ms_since(began)
    paths = [out / f"{file.stem}-{aid}-{number}.txt" if out else None for number in range(1, len(proposals) + 1)]
    for place in filter(None, paths):
        refuse_overwrite(place, force)
    rows = []
    for path, offer in zip(paths, proposals, strict=True):
        if path:
            write_output(path, f"{level_text(offer.level)}\n# {json.dumps(made_by)}\n".encode(), force)
        row = {"file": path and str(path), **made_by, "label": offer.label, "region": offer.region}
        row |= {"changed_tiles": int(offer.changed.sum()), **verdict_row(offer.verdict), "ms": ms}
        rows.append(row | ({"changes": _changes(level, offer)} if aid == "repairs" else {}))
    report(rows, as_json, _proposal_lines)
    if not proposals:
        mention(f"{file}: nothing needs repair")
    return complain(Unmet(f"{file}: {warning(proposals)}")) if warning(proposals) else 0


def critique_file(model: Model | None, legends: tuple[str, ...], path: Path) -> Row:
    level = open_level(path, legends)
    _warm(level, model)
    began = time.perf_counter()
    found = critique(level, model=model)
    row = {"file": str(path), "model": _fingerprint(level, model), "style": found.style, **verdict_row(found.verdict)}
    row |= {kind: [each._asdict() for each in getattr(found, kind)] for kind in ("patterns", "unusual", "hard")}
    route = np.column_stack([found.verdict.route, found.verdict.strain]).round(2).tolist()
    return {**row, "route": route, "ms": ms_since(began)}


def critique_lines(row: Row) -> str:
    lines = ["{file}: {grade}, difficulty {difficulty}, most like: {style}".format_map(row)]
    for each in row["hard"] + row["unusual"] + row["patterns"]:
        lines.append(f"  {','.join(map(str, each['region'])):<16}{each['title']}. {each['remark']}")
    return "\n".join(lines)


def _proposal_lines(row: Row) -> str:
    name, changes = ": ".join(filter(None, (row["file"], row["label"]))), row.get("changes", [])
    lines = [f"{name}: {row['grade']}, difficulty {row['difficulty']}, tiles changed {row['changed_tiles']}"]
    lines += ["  column {}, row {}: {} becomes {}".format(*change) for change in changes[:MOST_LISTED]]
    return "\n".join(lines + [f"  and {len(changes) - MOST_LISTED} more"] * (len(changes) > MOST_LISTED))


def _changes(level: Level, offer: Proposal) -> list[tuple[int, int, str, str]]:
    """Each is told in the first lever state that has it."""
    was, now = (np.where(each.things, each.things, each.grids) for each in (level, offer.level))
    states = (was != now).argmax(axis=0)
    return [
        (x, y, tiles.LETTERS[was[states[y, x], y, x]], tiles.LETTERS[now[states[y, x], y, x]])
        for y, x in np.argwhere(offer.changed).tolist()
    ]


def _fingerprint(level: Level, model: Model | None, styled: bool = False) -> str:
    return "tomb" if not model and is_cave(level) and not styled else (model or own_model()).fingerprint


def _warm(level: Level, model: Model | None) -> None:
    warm_prover()
    adviser_for(level, model).opinion(level.picture[:1, :1])
