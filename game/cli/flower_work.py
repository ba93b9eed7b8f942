"""What the flower commands do for one item. These run in worker processes under `--jobs`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from game.base.errors import BadInput
from game.base.files import write_output
from game.base.seeds import stream
from game.cli.output import Outcome, Row, batch, mention
from game.flowers.breeding import Breeding, breed, wild_flower
from game.flowers.genome import Flower
from game.flowers.labels import keyword_of
from game.flowers.pressing import KEYWORD, read_flower, to_png
from game.flowers.sorting import FlowerChart, check_count
from game.flowers.species import chart


def sample_file(size: int, folder: Path, force: bool, seed: int) -> Row:
    return _press(wild_flower(stream(seed, "flower")), size, folder / f"flower-{seed}.png", force, {"seed": str(seed)})


def child_file(
    parents: list[tuple[str, Flower]], how: Breeding, size: int, folder: Path, force: bool, seed: int
) -> Row:
    child = breed(parents[0][1], parents[1][1] if parents[1:] else None, stream(seed, "child"), how)
    names = " and ".join(name.encode(errors="replace").decode() for name, _ in parents)
    notes = {"seed": str(seed), "parents": names, "breeding": msgspec.json.encode(how).decode()}
    return _press(child, size, folder / f"child-{seed}.png", force, notes)


def classify_file(path: Path) -> Row:
    return _row(path, read_flower(path))


def classify_by(own: FlowerChart, paths: Sequence[Path], jobs: int) -> Iterator[Outcome]:
    """Classified together, because a chart by genes reads through all its training flowers each time it is asked."""
    outcomes = list(batch(lambda path: {"file": str(path), "flower": read_flower(path)}, paths, jobs))
    read = [row for row in outcomes if isinstance(row, dict)]
    for row, kind in zip(read, own.classify([row.pop("flower") for row in read]), strict=True):
        row.update(species=kind.number, name=kind.name)
    return iter(outcomes)


def pictures_in(given: Iterable[Path]) -> list[Path]:
    """Files as they are, and the PNGs of each folder."""
    paths = []
    for path in given:
        try:
            found = (
                sorted(each for each in path.iterdir() if each.suffix.lower() == ".png") if path.is_dir() else [path]
            )
        except OSError as error:
            raise BadInput(f"{path}: cannot be read: {error.strerror}") from error
        if not found:
            raise BadInput(f"{path}: there are no flower files (.png) in this folder")
        paths += found
    return paths


def flowers_in(given: Sequence[Path]) -> list[Flower]:
    """To train on. A folder may hold other pictures too, such as postcards or the charts themselves."""
    paths, named = list(dict.fromkeys(pictures_in(given))), set(given)
    check_count(len(paths))
    pressed = [path for path in paths if path in named or keyword_of(path) == KEYWORD]
    if len(pressed) < len(paths):
        mention(f"pictures passed over because they hold no flower: {len(paths) - len(pressed)}")
    return [read_flower(path) for path in pressed]


def _press(flower: Flower, size: int, path: Path, force: bool, notes: dict[str, str]) -> Row:
    write_output(path, to_png(flower, size, {**notes, "chart": chart().id}), force)
    return _row(path, flower)


def _row(path: Path, flower: Flower) -> Row:
    species = chart().species[chart().classify(flower)]
    return {"file": str(path), "species": species.number, "name": species.name, "rarity": species.rarity}
