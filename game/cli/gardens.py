"""Commands that make postcards and take cuttings from them."""

from pathlib import Path

import click

from game.base.errors import Unmet
from game.cli import options
from game.cli.output import Row, batch, report
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.base.paths import home
lazy from game.campaign.garden import Garden
lazy from game.campaign.postcards import postcard_of, read_postcard
lazy from game.campaign.saves import peek
lazy from game.flowers.pressing import to_png
lazy from game.ui.postcard_picture import paint_postcard


@click.group()
def postcard() -> None:
    """Share a garden. A postcard is a PNG that carries its layout and potted flowers."""


@postcard.command()
@click.option("--slot", type=click.IntRange(1, 3), default=1, show_default=True, help="Which saved garden.")
@options.out("out/postcard.png", "The file to write.")
@options.force
@options.as_json
def make(slot: int, out: Path, force: bool, as_json: bool) -> int:
    """Paint a postcard of your garden. The save is only read."""
    refuse_overwrite(out, force)
    if not (record := peek(home(), slot)):
        raise Unmet(f"{home()}: holds no saved garden {slot}; play first")
    write_output(out, paint_postcard(card := postcard_of(Garden(record))), force)
    return report([{"file": str(out), "flowers": len(card.potted())}], as_json, "{file}".format_map)


@postcard.command()
@click.argument("file", type=options.PATH)
@options.out("out", "The folder to write to.")
@options.force
@options.as_json
def cuttings(file: Path, out: Path, force: bool, as_json: bool) -> int:
    """Write each flower on a postcard as a flower file."""
    plants = list(read_postcard(file).potted().values())

    def cut(place: int) -> Row:
        plant, path = plants[place], out / f"cutting-{place + 1}.png"
        write_output(path, to_png(plant.flower, notes={"name": plant.name}), force)
        return {"file": str(path), "species": plant.species, "name": plant.name}

    return report(batch(cut, range(len(plants)), 1), as_json, "{file}: species {species}, {name}".format_map)
