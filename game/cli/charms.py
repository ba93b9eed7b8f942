"""Commands that write charms, and train the quill that writes them."""

from pathlib import Path

import click

from game.cli import options
from game.cli.output import Row, progress_bar, report
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.base.seeds import stream
lazy from game.campaign.charms import quill_training
lazy from game.campaign.charms.cards import FIELDS, Card, wish_for
lazy from game.campaign.charms.deck import OWN_DECK, card_line, read_deck
lazy from game.campaign.charms.quill import own_quill, read_quill
lazy from game.campaign.charms.terms import TERMS
lazy from game.formats.model_file import model_bytes


def _row(card: Card) -> Row:
    return {field: getattr(card, field) for field in (*FIELDS, "gleam", "wakings")}


def _line(row: Row) -> str:
    return f"{card_line(*(row[field] for field in FIELDS)):64} # wakings: {row['wakings']}"


@click.group()
def charms() -> None:
    """Write charms: cards that a sequence-to-sequence model completes."""


@charms.command()
@click.option("--name", default="", help="Fix the name: up to 24 letters.")
@click.option("--trigger", default="", help="Fix the trigger. `charms terms` lists them.")
@click.option("--effect", default="", help="Fix the effect.")
@click.option("--cost", default="", help="Fix the cost.")
@options.count(1, "How many to write, from successive seeds.")
@options.seed
@click.option("--model", type=options.PATH, help="A file from `charms train`, to use instead of the game's own.")
@options.as_json
def write(
    name: str, trigger: str, effect: str, cost: str, count: int, seed: int, model: Path | None, as_json: bool
) -> int:
    """Fix any fields, and have the rest written. Prints lines of a deck."""
    wish, quill = wish_for(name, trigger, effect, cost), read_quill(model) if model else own_quill()
    return report((_row(quill.write(wish, stream(seed + n, "charm"))) for n in range(count)), as_json, _line)


@charms.command()
@options.as_json
def terms(as_json: bool) -> int:
    """List every trigger, effect and cost."""
    rows = ({"field": field, "term": term, **its._asdict()} for field in TERMS for term, its in TERMS[field].items())
    return report(rows, as_json, "{field:8} {term:13} {words}".format_map)


@charms.command()
@click.argument("file", metavar="[DECK]", type=options.PATH, required=False)
@options.as_json
def deck(file: Path | None, as_json: bool) -> int:
    """Check a deck and list its cards. With no file, the game's own."""
    return report(map(_row, read_deck(file or OWN_DECK)), as_json, _line)


@charms.command()
@click.argument("file", metavar="[DECK]", type=options.PATH, required=False)
@click.option("--steps", type=int, help="Of gradient descent. The default takes about two minutes.")
@options.seed
@options.out("out/charms.safetensors", "The model file to write.")
@options.force
@options.as_json
def train(file: Path | None, steps: int | None, seed: int, out: Path, force: bool, as_json: bool) -> int:
    """Train a quill on a deck, or on the game's own. This needs torch."""
    refuse_overwrite(out, force)
    file, steps = file or OWN_DECK, quill_training.STEPS if steps is None else steps
    cards = read_deck(file)
    with progress_bar("Training") as tell:
        model = quill_training.train_quill(cards, file.name, seed, steps, lambda step, _: tell(step / steps))
    write_output(out, model_bytes(model), force)
    return report(
        [{"file": str(out), "cards": len(cards), "steps": steps}], as_json, "{file}: {cards} cards".format_map
    )
