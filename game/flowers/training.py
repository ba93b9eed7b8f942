"""Train a chart of species from wild flowers."""

import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput, Unmet
from game.base.seeds import stream
from game.flowers import naming, palette
from game.flowers.breeding import wild_flower
from game.flowers.features import Looks, features, looks
from game.flowers.species import GRID, Rarity, Settings, Species, pack
from game.learning import som

COUNTS = (2000, 100_000)
RARITIES: tuple[Rarity, ...] = ("common",) * 36 + ("uncommon",) * 28 + ("rare",) * 16  # By falling share.


def train_chart(seed: int, count: int = 4000) -> bytes:
    """The bytes of a model file."""
    if not COUNTS[0] <= count <= COUNTS[1]:
        raise BadInput(f"count: a chart is trained on {COUNTS[0]:,} to {COUNTS[1]:,} flowers, not {count:,}")
    settings = Settings(seed, count)
    rng = stream(seed, "chart", "flowers")
    flowers = [wild_flower(rng) for _ in range(count)]
    seen = [looks(flower) for flower in flowers]
    points = np.stack([features(one) for one in seen])
    fitted = fit_map(points, settings)

    winners = fitted.winners(points)
    members = [np.flatnonzero(winners == number) for number in range(len(fitted.prototypes))]
    if not all(len(group) for group in members):
        raise Unmet(f"seed {seed} leaves a species with no flowers; try another seed or more flowers")
    clues = [str(naming.clue_for([seen[member] for member in group])) for group in members]
    typical = [_typical(group, clue, points, seen) for group, clue in zip(members, clues, strict=True)]
    commonest = np.argsort(-fitted.shares(points), kind="stable")
    wild = _scattered(commonest)
    names = naming.names_for([seen[flower] for flower in typical])
    species = tuple(
        Species(
            number=number,
            name=names[number],
            clue=clues[number],
            colour=palette.swatch(seen[flower].hue, seen[flower].tone),
            rarity=RARITIES[commonest.tolist().index(number)],
            wild=number in wild,
            specimen=flowers[flower],
        )
        for number, flower in enumerate(typical)
    )
    outlines = np.stack([np.mean([seen[member].outline for member in group], axis=0) for group in members])
    return pack(fitted, outlines, species, settings)


def fit_map(points: som.Points, settings: Settings) -> som.Map:
    """A torus often settles with a twist in it, so train several and keep the best ordered."""
    rng = stream(settings.seed, "chart", "map")
    maps = (som.train(points, GRID, rng, settings.radii, settings.epochs) for _ in range(settings.restarts))
    return som.balance(min(maps, key=lambda one: one.topographic_error(points)), points, settings.spread)


def _typical(members: NDArray[np.intp], clue: str, points: som.Points, seen: list[Looks]) -> int:
    """Of the members that fit their clue, the one nearest the mean."""
    middle = points[members].mean(axis=0)
    fitting = (int(member) for member in members if naming.describes(clue, seen[member]))
    return min(fitting, key=lambda member: float(np.square(points[member] - middle).sum()))


def _scattered(preferred: NDArray[np.intp]) -> set[int]:
    """Take each species in turn unless it shares a side with one taken. Then every other shares a side with one."""
    taken: set[int] = set()
    for number in preferred.tolist():
        if all(GRID.distances[number, other] > 1 for other in taken):
            taken.add(number)
    return taken
