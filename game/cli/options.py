"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from game.base.errors import BadInput

PATH = click.Path(path_type=Path)
MOST_ITEMS = 1_000_000


def _settings(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for setting in given:
        if "=" not in setting:
            raise BadInput(f"--set {setting}: write it as DIAL=VALUE")
    return {name.strip(): value for name, _, value in (setting.partition("=") for setting in given)}


def count[Command: Callable[..., int]](default: int, help: str) -> Callable[[Command], Command]:
    return click.option("--count", type=click.IntRange(1, MOST_ITEMS), default=default, show_default=True, help=help)


def out[Command: Callable[..., int]](default: str, help: str) -> Callable[[Command], Command]:
    return click.option("--out", type=PATH, default=Path(default), show_default=True, help=help)


as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
force = click.option("--force", is_flag=True, help="Overwrite files that exist.")
jobs = click.option("--jobs", type=click.IntRange(1, 256), default=1, show_default=True, help="Processes to use.")
seed = click.option("--seed", type=click.IntRange(0, 2**62), default=0, show_default=True, help="The first seed.")
model = click.option("--model", type=PATH, help="A file from `train`, to use instead of the generator's own model.")
legends = click.option(
    "--legend",
    "legends",
    multiple=True,
    metavar="L",
    help="For another game's levels: smb, kid-icarus, mega-man or a VGLC legend file. Repeats.",
)
preset = click.option("--preset", help="Start from a named mix of dials, such as paper or hard.")
settings = click.option(
    "--set", "settings", multiple=True, metavar="DIAL=VALUE", callback=_settings, help="Turn a dial. Repeats."
)
