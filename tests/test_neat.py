import numpy as np
import pytest

from game.base.seeds import stream
from game.learning import neat
from game.learning.network import ACTIVATIONS, Link, Network, Node, activate, evaluate

LIMITS = neat.Limits(hidden=10, links=40)
GROW = neat.Mutation(reweigh=0.5, add_node=1, add_link=1, power=1)


def grown(seed, generations=8):
    rng = stream(seed)
    return neat.mutate(neat.minimal(3, 2, rng), rng, GROW, LIMITS, generations)


def value_of(network, node, point):
    """Evaluation by plain recursion."""
    if node < network.inputs:
        return float(point[node])
    into = [link for link in network.links if link.target == node and link.enabled]
    total = sum(link.weight * value_of(network, link.source, point) for link in into)
    kinds = {hidden.id: ACTIVATIONS.index(hidden.activation) for hidden in network.hidden}
    return activate(kinds[node], total) if node in kinds else total


@pytest.mark.parametrize("seed", range(5))
def test_evaluation_agrees_with_recursion(seed):
    network, points = grown(seed), stream("points").uniform(-1, 1, (3, 20)).astype(np.float32)
    expected = [[value_of(network, output, point) for point in points.T] for output in (3, 4)]
    np.testing.assert_allclose(evaluate(network, points), expected, atol=2e-3)


@pytest.mark.parametrize("kind", range(len(ACTIVATIONS)))
def test_activations_are_bounded_and_not_flat(kind):
    values = activate(kind, np.linspace(-200, 200, 40_001))
    assert np.abs(values).max() <= 1
    assert np.ptp(values) > 1.9


def test_a_split_replaces_a_link_with_two():
    single = Network(1, 1, (), (Link(0, 1, 0.7),))
    child = neat.mutate(single, stream(0), neat.Mutation(0, 1, 0, 0), LIMITS)
    (node,) = child.hidden
    assert child.links == (Link(0, 1, 0.7, enabled=False), Link(0, node.id, 1.0), Link(node.id, 1, 0.7))


def test_strangers_give_the_same_innovation_the_same_id():
    hers, his = (
        neat.mutate(neat.minimal(1, 1, stream(name)), stream(name), neat.Mutation(1, 1, 0, 1), LIMITS) for name in "ab"
    )
    assert [link.ends for link in hers.links] == [link.ends for link in his.links]
    assert len(neat.cross(hers, his, stream(0), LIMITS).hidden) == 1


def test_growth_stops_at_the_limits():
    mother, father = grown(1, 200), grown(2, 200)
    assert len(mother.links) == LIMITS.links
    for network in (mother, father, neat.cross(mother, father, stream(0), LIMITS)):
        assert LIMITS.allow(len(network.hidden), len(network.links))


def test_a_cross_has_genes_of_both_parents_and_no_others():
    mother, father = grown(1, 4), grown(2, 4)
    links = set(neat.cross(mother, father, stream(0), LIMITS).links)
    assert links <= {*mother.links, *father.links}
    assert links - set(mother.links) and links - set(father.links)


def test_parents_that_disagree_on_depth_cannot_make_a_loop():
    mother = Network(1, 1, (Node(7, 10, "wave"), Node(8, 20, "wave")), (Link(7, 8, 1.0),))
    father = Network(1, 1, (Node(7, 20, "wave"), Node(8, 10, "wave")), (Link(8, 7, 1.0),))
    assert neat.cross(mother, father, stream(0), LIMITS).links == mother.links


@pytest.mark.parametrize(
    ("hidden", "links", "cause"),
    [
        ((), (Link(1, 0, 1.0),), "forward"),
        ((), (Link(0, 9, 1.0),), "forward"),
        ((Node(5, 9, "bell"),), (Link(5, 5, 1.0),), "forward"),
        ((Node(1, 9, "bell"),), (), "share an id"),
        ((), (Link(0, 1, 1.0), Link(0, 1, 2.0)), "same nodes"),
    ],
)
def test_malformed_networks_are_refused(hidden, links, cause):
    with pytest.raises(ValueError, match=cause):
        Network(1, 1, hidden, links)
