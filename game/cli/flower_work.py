"""What the flower commands do for one item. These run in worker processes under `--jobs`."""

from pathlib import Path

import msgspec

from game.base.files import write_output
from game.base.seeds import stream
from game.cli.output import Row
from game.flowers.breeding import Breeding, breed, wild_flower
from game.flowers.genome import Flower
from game.flowers.pressing import read_flower, to_png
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


def _press(flower: Flower, size: int, path: Path, force: bool, notes: dict[str, str]) -> Row:
    write_output(path, to_png(flower, size, {**notes, "chart": chart().id}), force)
    return _row(path, flower)


def _row(path: Path, flower: Flower) -> Row:
    species = chart().species[chart().classify(flower)]
    return {"file": str(path), "species": species.number, "name": species.name, "rarity": species.rarity}
