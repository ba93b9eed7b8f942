"""The command that prints and draws vaults' floor plans."""

from pathlib import Path
lazy from dataclasses import asdict

import click
lazy import msgspec

from game.base.errors import BadInput
from game.cli import options
from game.cli.output import Row, batch, report
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.generators.vaults.layouts.dials import LONE
lazy from game.generators.vaults.layouts.drawing import layout_text, layouts_png
lazy from game.generators.vaults.layouts.planning import plan_layout
lazy from game.nursery.registry import model_for

MOST_ON_A_SHEET = 100


@click.command()
@options.seed
@options.count(1, "How many, from consecutive seeds.")
@options.settings
@options.preset
@options.model
@click.option("--out", type=options.PATH, help="A PNG to draw them all on.")
@options.force
@options.as_json
def layout(
    seed: int,
    count: int,
    settings: dict[str, str],
    preset: str | None,
    model: Path | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> int:
    """Print a vault's floor plan, evolved or, with --set plan=learned, sampled from a Bayes net.

    S is the entrance, P the prize, E another event room and h a hall. An o is a doorway that closes a loop.
    """
    dials, learned, drawn = LONE.tune(settings, preset), model_for("vault", model) if model else None, []
    if out:
        if out.suffix.lower() != ".png" or count > MOST_ON_A_SHEET:
            raise BadInput(f"{out}: a sheet is a .png file of up to {MOST_ON_A_SHEET} layouts")
        refuse_overwrite(out, force)

    def work(each: int) -> Row:
        last = plan_layout(dials, each, learned)
        plan, loops = last.layout, sum(doorway.loop for doorway in last.layout.doorways)
        drawn.extend([plan] if out else [])
        facts = {
            "rooms": len(plan.chambers),
            "path": plan.path,
            "loops": loops,
            "fitness": max(last.best, default=None),
        }
        made_by = {"dials": msgspec.structs.asdict(dials), "model": learned and learned.fingerprint}
        return {"seed": each, **facts, **asdict(plan), "map": layout_text(plan), **made_by}

    line = "seed {seed}: rooms {rooms}, path {path}, loops {loops}" + ("" if out else "\n{map}")
    status = report(batch(work, range(seed, seed + count), 1), as_json, line.format_map)
    if out and drawn:
        write_output(out, layouts_png(drawn), force)
    return status
