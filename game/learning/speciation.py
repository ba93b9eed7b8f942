"""NEAT's selection (Stanley and Miikkulainen 2002): networks compete within species, which share their fitness.

A new node or link is seldom of use at once. Its species shelters it until its weights have been tuned.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.learning import neat
from game.learning.network import Link, Network

SPECIES = 4
"""The distance that parts two species is adjusted to keep about so many."""
SURVIVING, MATING, AVERAGING = 0.25, 0.75, 0.4
PATIENCE = 15
"""A species that has not improved in so many generations dies out, unless it leads."""
FIRST_POWER, LAST_POWER = 0.6, 0.15
REWEIGH, ADD_NODE, ADD_LINK = 0.15, 0.03, 0.15


class Scored(NamedTuple):
    cost: float
    network: Network


class Generation(NamedTuple):
    best: Scored
    """So far."""
    species: int


@dataclass
class _Species:
    champion: Scored
    members: list[Scored] = field(default_factory=list)
    idle: int = 0


def evolve(
    cost: Callable[[Network], float],
    inputs: int,
    population: int,
    generations: int,
    limits: neat.Limits,
    rng: np.random.Generator,
) -> Iterator[Generation]:
    """Networks of one output, which begin with no hidden node and weights near 0."""
    blank = Network(inputs, 1, (), tuple(Link(source, inputs, 0.0) for source in range(inputs)))
    children = [neat.mutate(blank, rng, neat.Mutation(0.3, 0, 0, FIRST_POWER), limits) for _ in range(population)]
    species, reach = [_Species(Scored(cost(blank), blank))], 2.0
    for power in np.geomspace(FIRST_POWER, LAST_POWER, generations).tolist():
        species = _sorted_into(species, [Scored(cost(child), child) for child in children], reach)
        yield Generation(species[0].champion, len(species))
        reach *= 1.1 ** np.sign(len(species) - SPECIES)
        species = species[:1] + [each for each in species[1:] if each.idle < PATIENCE]
        broods = _broods(species, population, rng)
        how = neat.Mutation(REWEIGH, ADD_NODE, ADD_LINK, power)
        children = [
            neat.mutate(_child(each.members, rng), rng, how, limits)
            for each, brood in zip(species, broods, strict=True)
            for _ in range(brood)
        ]
        species = [each for each, brood in zip(species, broods, strict=True) if brood or each is species[0]]


def _sorted_into(species: list[_Species], children: list[Scored], reach: float) -> list[_Species]:
    """Each child joins the nearest species within reach, or founds one. Champions live on. The best comes first."""
    for each in species:
        each.members, each.idle = [each.champion], each.idle + 1
    genes = [_genes(child.network) for child in children]
    apart = neat.distances([_genes(each.champion.network) for each in species], genes)
    for number, child in enumerate(children):
        if apart[nearest := int(apart[:, number].argmin()), number] <= reach:
            species[nearest].members.append(child)
        else:
            species.append(_Species(child, [child]))
            apart = np.concatenate([apart, neat.distances([genes[number]], genes)])
    for each in species:
        each.members.sort(key=lambda member: member.cost)
        if each.members[0].cost < each.champion.cost:
            each.champion, each.idle = each.members[0], 0
    return sorted(species, key=lambda each: each.champion.cost)


def _broods(species: list[_Species], population: int, rng: np.random.Generator) -> list[int]:
    """Explicit fitness sharing: a species has children by its members' mean fitness, however many they are.

    Fitness is by rank, so that the pressure does not fade as the costs draw together.
    """
    costs = np.sort([member.cost for each in species for member in each.members])
    ranks = (np.searchsorted(costs, [member.cost for member in each.members]) for each in species)
    shares = np.array([((1 - rank / len(costs)) ** 2).mean() for rank in ranks])
    return [int(brood) for brood in rng.multinomial(population, shares / shares.sum())]


def _child(members: list[Scored], rng: np.random.Generator) -> Network:
    """Matching genes come from either parent, or are their mean. All the others are the fitter parent's."""
    parents = members[: max(round(SURVIVING * len(members)), 2)]
    first, second = sorted(int(luck * len(parents)) for luck in rng.random(2))
    fitter = parents[first].network
    if first == second or rng.random() >= MATING:
        return fitter
    theirs, count = _genes(parents[second].network), len(fitter.links)
    shares = [0.5] * count if rng.random() < AVERAGING else rng.integers(2, size=count).tolist()
    links = (
        replace(link, weight=round(link.weight + share * (theirs.get(link.ends, link.weight) - link.weight), 3))
        for link, share in zip(fitter.links, shares, strict=True)
    )
    return replace(fitter, links=tuple(links))


def _genes(network: Network) -> neat.Genes:
    return {(link.source, link.target): link.weight for link in network.links}
