import numpy as np
import pytest
from minisom import MiniSom

from game.base.seeds import stream
from game.learning import som

RING = som.Torus(12, 1)


def circle(angles):
    return np.stack([np.cos(angles), np.sin(angles)], axis=1).astype(np.float32)


def test_distances_wrap_both_ways():
    distances = som.Torus(16, 5).distances
    assert distances[0, [0, 1, 15, 16, 64, 8]].tolist() == [0, 1, 1, 1, 1, 8]
    assert distances[0, 79] == pytest.approx(2**0.5)
    assert ((distances < som.NEIGHBOURING).sum(axis=1) == 9).all()


def test_a_ring_of_nodes_learns_a_circle_in_order():
    points = circle(stream("circle").uniform(0, 2 * np.pi, 600))
    trained = som.train(points, RING, stream(0), (3, 0.4), 20)
    assert trained.topographic_error(points) == 0
    assert trained.quantization_error(points) == pytest.approx(2 * np.pi / 12 / 4, rel=0.1)
    shuffled = som.Map(RING, stream(1).permutation(trained.prototypes), trained.handicaps)
    assert shuffled.topographic_error(points) > 0.5


def test_quantization_error_is_measured_as_minisom_does():
    points = stream("cloud").normal(size=(200, 3)).astype(np.float32)
    peer = MiniSom(4, 3, 3, random_seed=0)
    same = som.Map(som.Torus(4, 3), peer.get_weights().reshape(12, 3).astype(np.float32), np.zeros(12, np.float32))
    assert same.quantization_error(points) == pytest.approx(peer.quantization_error(points), rel=1e-4)


def test_balance_evens_out_shares():
    points = circle(stream("lopsided").vonmises(0, 0.7, 3000))
    even = som.Map(RING, circle(np.arange(12) * np.pi / 6), np.zeros(12, np.float32))
    assert even.shares(points).min() * 12 < 0.55
    shares = som.balance(even, points, spread=1.3, rounds=2000).shares(points) * 12
    assert shares.min() > 0.75 and shares.max() < 1.32
