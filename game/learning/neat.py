"""The mutation, crossover and distance of NEAT (Stanley and Miikkulainen 2002). Selection is left to the caller.

NEAT aligns genes by a global innovation counter. Here a link is known by its two ends, and a node by a hash of the link
that it split, so the same innovation has the same name in networks that have never met.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.base.seeds import derive
from game.learning.network import ACTIVATIONS, HEAVIEST, ID_LIMIT, Floats, Link, Network, Node, leads_deeper

Genes = Mapping[Hashable, float]  # Weights by innovation.


class Limits(msgspec.Struct, frozen=True):
    hidden: int
    links: int

    def allow(self, hidden: int, links: int) -> bool:
        return hidden <= self.hidden and links <= self.links


class Mutation(msgspec.Struct, frozen=True):
    reweigh: float  # The chance for each link.
    add_node: float
    add_link: float
    power: float  # The standard deviation of a change in weight.


def minimal(inputs: int, outputs: int, rng: np.random.Generator) -> Network:
    """Every input linked straight to every output."""
    links = (Link(i, inputs + o, _weight(rng.normal())) for o in range(outputs) for i in range(inputs))
    return Network(inputs, outputs, (), tuple(links))


def mutate(network: Network, rng: np.random.Generator, how: Mutation, limits: Limits, generations: int = 1) -> Network:
    hidden, links, depths = list(network.hidden), list(network.links), network.depths()
    for _ in range(generations):
        if rng.random() < how.add_node and limits.allow(len(hidden) + 1, len(links) + 2):
            _split_link(hidden, links, depths, rng)
        if rng.random() < how.add_link and limits.allow(len(hidden), len(links) + 1):
            _add_link(links, depths, rng)
        for place in np.flatnonzero(rng.random(len(links)) < how.reweigh).tolist():
            links[place] = replace(links[place], weight=_weight(links[place].weight + rng.normal(0, how.power)))
    return replace(network, hidden=tuple(hidden), links=tuple(links))


def cross(mother: Network, father: Network, rng: np.random.Generator, limits: Limits) -> Network:
    """Matching genes come from either parent. The rest come from the mother and, by chance, from the father too."""
    hidden, depths = list(mother.hidden), mother.depths()
    for node in father.hidden:
        if node.id not in depths and rng.random() < 0.5 and limits.allow(len(hidden) + 1, 0):
            hidden.append(node)
            depths[node.id] = node.depth
    links = {link.ends: link for link in mother.links}
    for link in father.links:
        if link.ends in links:
            links[link.ends] = pick((links[link.ends], link), rng)
        elif leads_deeper(link, depths) and limits.allow(0, len(links) + 1):
            links[link.ends] = link
    linked = {end for ends in links for end in ends}
    return replace(mother, hidden=tuple(node for node in hidden if node.id in linked), links=tuple(links.values()))


def distances(genomes: Sequence[Genes], others: Sequence[Genes]) -> Floats:
    """(genomes, others): excess genes + disjoint genes + the mean difference in weight of matching genes.

    Excess and disjoint genes count alike, so together they are those that only one of a pair has, in whatever order.
    """
    carriers, lengths = _carriers(others), np.array([*map(len, others)])
    apart = np.empty((len(genomes), len(others)), np.float32)
    for row, genes in zip(apart, genomes, strict=True):
        matching, differences = np.zeros((2, len(others)))
        for gene in filter(carriers.__contains__, genes):
            places, weights = carriers[gene]
            matching[places] += 1
            differences[places] += np.abs(weights - genes[gene])
        row[:] = len(genes) + lengths - 2 * matching + differences / np.maximum(matching, 1)
    return apart


def _carriers(genomes: Sequence[Genes]) -> dict[Hashable, tuple[NDArray[np.intp], NDArray[np.float64]]]:
    """For each gene, the places of the genomes that have it, and its weight in them."""
    found: dict[Hashable, dict[int, float]] = defaultdict(dict)
    for place, genes in enumerate(genomes):
        for gene, weight in genes.items():
            found[gene][place] = weight
    return {gene: (np.array([*weights]), np.array([*weights.values()])) for gene, weights in found.items()}


def pick[Item](items: Sequence[Item], rng: np.random.Generator) -> Item:
    return items[int(rng.random() * len(items))]


def _split_link(hidden: list[Node], links: list[Link], depths: dict[int, int], rng: np.random.Generator) -> None:
    places = [at for at, link in enumerate(links) if link.enabled and depths[link.target] - depths[link.source] > 1]
    if not places:
        return
    old = links[place := pick(places, rng)]
    if (name := derive(*old.ends) % ID_LIMIT) not in depths:
        depths[name] = (depths[old.source] + depths[old.target]) // 2
        hidden.append(Node(name, depths[name], pick(ACTIVATIONS, rng)))
        links[place] = replace(old, enabled=False)
        links += [Link(old.source, name, 1.0), Link(name, old.target, old.weight)]


def _add_link(links: list[Link], depths: dict[int, int], rng: np.random.Generator) -> None:
    taken = {link.ends for link in links}
    free = [(a, b) for a in depths for b in depths if depths[a] < depths[b] and (a, b) not in taken]
    if free:
        links.append(Link(*pick(free, rng), _weight(rng.normal())))


def _weight(value: float) -> float:
    """Rounded, so that genomes stay short as text."""
    return round(min(max(value, -HEAVIEST), HEAVIEST) * 1000) / 1000
