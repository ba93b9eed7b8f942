"""The command that records a flower's song."""

from pathlib import Path

import click

from game.base.errors import BadInput
from game.cli import options
from game.cli.output import report
lazy from game import __version__
lazy from game.base.files import refuse_overwrite, write_output
lazy from game.flowers.music.book import book
lazy from game.flowers.music.recording import to_wav
lazy from game.flowers.pressing import read_flower
lazy from game.flowers.song import song_of

LONGEST = 600


@click.command()
@click.argument("file", metavar="FLOWER", type=options.PATH)
@click.option(
    "--place", default="garden", show_default=True, help="garden, wilds, tomb, vault, lair, landing, heart or ending."
)
@click.option("--seconds", type=float, default=60, show_default=True, help=f"How long, from 1 to {LONGEST}.")
@click.option("--verse", type=click.IntRange(0, 2**62), default=0, show_default=True, help="The verse to begin with.")
@options.out("out/song.wav", "The WAV file to write.")
@options.force
@options.as_json
def song(file: Path, place: str, seconds: float, verse: int, out: Path, force: bool, as_json: bool) -> int:
    """Record the music that a flower makes in one of the game's places."""
    if place not in book().places:
        raise BadInput(f"--place {place}: choose from {', '.join(book().places)}")
    if not 1 <= seconds <= LONGEST:
        raise BadInput(f"--seconds {seconds:g}: must be from 1 to {LONGEST}")
    if out.suffix.lower() != ".wav":
        raise BadInput(f"{out}: a song is written as WAV, so the name must end in .wav")
    refuse_overwrite(out, force)
    its = song_of(read_flower(file))
    comment = f"Underbloom {__version__}: {file.name}, place {place}, verse {verse}"
    write_output(out, to_wav(its, place, seconds, verse, comment), force)
    row = {"file": str(out), "place": place, "seconds": seconds, "words": its.words, "tempo": its.tempo}
    return report([row | {"motif": [note._asdict() for note in its.motif]}], as_json, "{file}: {words}".format_map)
