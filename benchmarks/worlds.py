"""Whether like flowers grow like worlds, and whether doors do what they say. Arguments: `species`, `doors`."""

import sys
from collections import defaultdict

import numpy as np
from joblib import Parallel, delayed

from benchmarks.figures import show
from game.analysis.character import character
from game.analysis.likeness import energy_distance
from game.analysis.texture import TEXTURE
from game.base.seeds import stream
from game.campaign.doors import words_on
from game.campaign.journey import Door
from game.campaign.orders import first_order, order_for, ways_on
from game.campaign.routes import route_of
from game.flowers.breeding import wild_flower
from game.flowers.species import GRID, chart
from game.learning.neat import pick
from game.learning.som import NEIGHBOURING

MEMBERS, DISTANT, DESCENTS = 12, 4, 70


def worlds_of(species: int) -> list[list[float]]:
    """Each from another flower of the species, and with its own seed."""
    rng = stream("worlds", species)
    routes = [route_of(chart().seed_of(species, rng), int(rng.integers(10**6)), 10) for _ in range(MEMBERS)]
    levels = [first_order(route).grow() for route in routes]
    return [
        [
            *(float(metric(level.picture)) for metric in TEXTURE.values()),
            *character(level).values(),
            sum(level.things.shape),
        ]
        for level in levels
    ]


def neighbours() -> None:
    points = np.array(Parallel(2)(delayed(worlds_of)(species) for species in range(len(chart().species))))
    points = (points - points.mean(axis=(0, 1))) / points.std(axis=(0, 1))
    for name, seen in (("all eleven metrics", points), ("the VAE paper's four alone", points[..., : len(TEXTURE)])):
        apart = np.array([[energy_distance(one, other) for other in seen] for one in seen])
        nearer = [
            np.mean(row[(steps > 0) & (steps < NEIGHBOURING), np.newaxis] < row[steps >= DISTANT])
            for row, steps in zip(apart, GRID.distances, strict=True)
        ]
        show(f"a neighbour's world is the more alike, {name}", f"{np.mean(nearer):.1%}", "90%")


def doors_of(seed: int) -> list[tuple[Door, str, float, float]]:
    """Each door offered on one way down: its place, and its metric's move from its unturned twin and from the last."""
    rng = stream("doors", seed)
    route, taken, moves = route_of(wild_flower(rng), seed, 15), tuple[Door, ...](), []
    behind = [character(first_order(route).grow())]
    while ways := ways_on(route, taken, behind):
        grown = {door: order.grow() for door, order in ways.items()}
        twin = character(order_for(route, (*taken, Door("gaps", 0))).grow())
        for door, level in grown.items():
            from_last = np.nan if ways[door].than is None else ways[door].margin(level)
            from_twin = door.way * (character(level)[door.spoke] - twin[door.spoke])
            moves.append((door, route.places[len(taken) + 1], from_twin, from_last))
        taken += (pick(list(ways), rng),)
        behind.append(character(grown[taken[-1]]))
    return moves


def doors() -> None:
    moves = defaultdict(list)
    for descent in Parallel(2)(delayed(doors_of)(seed) for seed in range(DESCENTS)):
        for door, place, *moved in descent:
            moves[f"{place}: {words_on(door)}"].append(moved)
    print("The way it says, against the level with no turn (share, mean move); and against the last level of its kind.")
    for name, moved in sorted(moves.items()):
        twin, last = np.array(moved).T
        last = last[~np.isnan(last)]
        show(f"{name} ({len(twin)})", f"{np.mean(twin > 0):.0%}, {twin.mean():+.2f}; {np.sum(last > 0)} of {len(last)}")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("species", "doors"):
        {"species": neighbours, "doors": doors}[part]()
