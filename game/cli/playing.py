"""Commands that play: in a window, off screen for a picture, or as a simulated player."""

import dataclasses
import os
import re
from pathlib import Path

import click

from game.base.errors import BadInput
from game.cli import options, trials
from game.cli.output import Row, report
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.campaign.charms.deck import read_deck
lazy from game.campaign.players import PLAYERS
lazy from game.campaign.simulation import Campaign
lazy from game.cli.level_work import file_or_code, open_level
lazy from game.formats.model_file import read_model
lazy from game.nursery.codes import Code
lazy from game.nursery.registry import generator_named
lazy from game.ui.launch import launch
lazy from game.ui.shots import SHOTS, take

SMALLEST, LARGEST = (640, 360), (3840, 2160)


def _size(_context: click.Context, _option: click.Parameter, given: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,5})\s*[x×]\s*(\d{1,5})", given.strip().lower()):
        size = int(match[1]), int(match[2])
        if all(low <= side <= high for low, side, high in zip(SMALLEST, size, LARGEST, strict=True)):
            return size
    raise BadInput(f"--size {given}: write it as WIDTHxHEIGHT, from 640x360 to 3840x2160")


size = click.option("--size", default="1280x720", show_default=True, callback=_size, metavar="WxH", help="In pixels.")


@click.command()
@click.argument("given", metavar="[FILE or CODE]", nargs=-1)
@click.option("--generator", metavar="NAME", help="Play one level from this generator.")
@click.option("--trial", metavar="KIND", help="Play one of the Sprout's trials.")
@trials.depth
@click.option("--seed", type=click.IntRange(0, 2**62), help="That level's or trial's seed.  [default: 0]")
@options.settings
@options.preset
@options.legends
@options.model
def play(
    given: tuple[str, ...] | None,
    generator: str | None,
    trial: str | None,
    depth: int | None,
    seed: int | None,
    settings: dict[str, str],
    preset: str | None,
    legends: tuple[str, ...],
    model: Path | None,
) -> int:
    """Start the game, or play one level: a file, a share code, a generator's or a trial."""
    if trial is not None or depth is not None:
        return trials.play_one(trial, seed or 0, depth, any((given, generator, settings, preset, legends, model)))
    grown = bool(generator or seed is not None or settings or preset)
    borrowed = read_model(model) if model else None
    source = file_or_code(given or (), [borrowed] if borrowed else [])
    if source and grown:
        raise BadInput(f"{source}: that level is already grown; leave out --generator, --seed, --set and --preset")
    if legends and not isinstance(source, Path):
        raise BadInput("--legend is for reading a level file; name one")
    level, order = open_level(source, legends) if isinstance(source, Path) else None, None
    if code := source if isinstance(source, Code) else None:
        order = code.recipe.generator, code.recipe.dials, code.recipe.seed
    elif not source and (grown or borrowed):
        chosen = generator_named(generator or (borrowed.notes.kind if borrowed else "tomb"), model)
        order = chosen, chosen.tune(settings, preset), seed or 0
    launch(level, order, borrowed, code)
    return 0


@click.command()
@click.argument("scene", required=False)
@click.option("--list", "list_them", is_flag=True, help="Name the scenes.")
@options.seed
@size
@click.option("--out", type=options.PATH, help="The PNG to write.  [default: out/SCENE.png]")
@options.force
@options.as_json
def screenshot(
    scene: str | None, list_them: bool, seed: int, size: tuple[int, int], out: Path | None, force: bool, as_json: bool
) -> int:
    """Draw one scene of the game to a PNG, with no display and without touching your save."""
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    if list_them:
        return report([{"scene": name} for name in SHOTS], as_json, "{scene}".format_map)
    if not scene or scene not in SHOTS:
        raise BadInput(f"{f'there is no scene {scene!r}' if scene else 'name a scene'}; choose from {', '.join(SHOTS)}")
    out = out or Path("out", f"{scene}.png")
    refuse_overwrite(out, force)
    write_output(out, take(scene, seed, size), force)
    return report([{"file": str(out), "scene": scene, "seed": seed}], as_json, "{file}".format_map)


@click.command()
@click.option("--player", type=click.Choice(["novice", "expert"]), help="Who plays.  [default: each in turn]")
@options.seed
@click.option("--descents", type=click.IntRange(1, 10_000), default=5, show_default=True, help="How many to play.")
@click.option("--charms", type=options.PATH, help="A deck of up to three to wear, in place of those that it writes.")
@options.as_json
def simulate(player: str | None, seed: int, descents: int, charms: Path | None, as_json: bool) -> int:
    """Play the campaign from a new garden, with no screen and without touching your save."""

    def say(row: Row) -> str:
        line = "{player}, descent {descent}: {end} {levels_won} of {levels} levels in {seconds} s; {species} species"
        line += ", ending seen" if row["ending"] else ""
        return line.format(end="won" if row["won"] else "lost after", **row)

    worn = read_deck(charms) if charms else None
    campaigns = {name: Campaign(PLAYERS[name], seed, worn) for name in ([player] if player else PLAYERS)}
    rows = (
        {"player": name, **dataclasses.asdict(each.day())} for name, each in campaigns.items() for _ in range(descents)
    )
    return report(rows, as_json, say)


COMMANDS = play, screenshot, simulate
