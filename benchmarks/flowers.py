"""The flower figures, each beside its target and its peer. Run with `python -m benchmarks.flowers`."""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np
from minisom import MiniSom

from benchmarks.figures import milliseconds, show
from game.base.seeds import stream
from game.flowers.breeding import breed, wild_flower
from game.flowers.features import features, looks
from game.flowers.genome import INPUTS, Flower
from game.flowers.naming import describes
from game.flowers.painting import paint
from game.flowers.species import COLUMNS, GRID, ROWS, Chart, chart
from game.learning import som
from game.learning.network import Floats, activate, wiring

FIRST_USE = """
import time
from game.base.seeds import stream
from game.flowers import breeding, painting, species, traits
flower, start = breeding.wild_flower(stream(0)), time.perf_counter()
painting.paint(flower, 200), species.chart().classify(flower), traits.traits(flower)
print(time.perf_counter() - start)
"""


def bare_networks(flower: Flower, inputs: Floats) -> None:
    """The peer: float32 NumPy over every pixel, for one layer, with no shading."""
    for network in (flower.outline, flower.colouring):
        weights, kinds = wiring(network)
        values = np.empty((len(kinds), inputs.shape[1]), np.float32)
        values[:INPUTS] = inputs
        for row in range(INPUTS, len(kinds)):
            total = weights[row, :row] @ values[:row]
            values[row] = total if kinds[row] < 0 else activate(kinds[row], total)


def painting(flowers: list[Flower]) -> None:
    paint(flowers[0], 200)
    ours = milliseconds(lambda flower: paint(flower, 200), flowers)
    inputs = stream("inputs").uniform(-1, 1, (INPUTS, 200 * 200)).astype(np.float32)
    peer = np.median(milliseconds(lambda flower: bare_networks(flower, inputs), flowers))
    show(
        "paint 200×200, median and 99th percentile",
        f"{np.median(ours):.2f} ms, {np.percentile(ours, 99):.2f} ms",
        "0.5 ms",
    )
    show("  NumPy on the bare networks, median", f"{peer:.2f} ms, {peer / np.median(ours):.1f}× ours", "2×")
    show(
        "paint 1024×1024, median", f"{np.median(milliseconds(lambda flower: paint(flower, 1024), flowers[:50])):.1f} ms"
    )
    with tempfile.TemporaryDirectory() as empty:
        cold = os.environ | {"XDG_CACHE_HOME": empty}  # Empties the kernel cache on Linux only.
        seconds = float(subprocess.check_output([sys.executable, "-c", FIRST_USE], env=cold))
    show("first paint, classify and traits, with compiling", f"{seconds:.1f} s", "3 s")


def species(shipped: Chart, flowers: list[Flower], points: Floats) -> None:
    numbers = shipped.map.winners(points)
    counts = np.bincount(numbers, minlength=len(shipped.species))
    show("scarcest species among 4,000 fresh flowers", f"{counts.min()}", "10 or more")
    show("commonest species", f"{counts.max() / len(flowers):.1%}", "5% at most")
    show("topographic error, 8 wrapped neighbours", f"{shipped.map.topographic_error(points):.3f}", "0.15 at most")
    true = [describes(shipped.species[number].clue, looks(one)) for number, one in zip(numbers, flowers, strict=True)]
    show(
        "members that fit their clue: all, worst species",
        f"{np.mean(true):.0%}, {(np.bincount(numbers, true) / counts).min():.0%}",
    )
    rng = stream("benchmark", "children")
    moves = np.array(
        [shipped.distance(shipped.classify(one), shipped.classify(breed(one, None, rng))) for one in flowers]
    )
    show(
        "children of the parent's species; of it or a neighbour",
        f"{np.mean(moves == 0):.0%}; {np.mean(moves < som.NEIGHBOURING):.0%}",
    )
    for what, times in (
        ("wild_flower", milliseconds(lambda _: wild_flower(rng), range(400))),
        ("classify", milliseconds(shipped.classify, flowers[:400])),
        ("seed_of", milliseconds(lambda number: shipped.seed_of(number % len(counts), rng), range(400))),
    ):
        show(f"{what}, median and 99th percentile", f"{np.median(times):.2f} ms, {np.percentile(times, 99):.2f} ms")


def training(shipped: Chart, points: Floats) -> None:
    """One map each, on the same points, for the same epochs, ending at the same radius. MiniSom's grid cannot wrap."""
    epochs, radii = shipped.settings.epochs, shipped.settings.radii
    ours, theirs = [], []
    for seed in range(3):
        start = time.perf_counter()
        trained = som.train(points, GRID, stream("benchmark", seed), radii, epochs)
        ours.append((time.perf_counter() - start, trained.quantization_error(points)))
        start = time.perf_counter()
        peer = MiniSom(COLUMNS, ROWS, points.shape[1], sigma=3 * radii[1], random_seed=seed)  # It decays to a third.
        peer.random_weights_init(points)
        peer.train(points, epochs, use_epochs=True)
        theirs.append((time.perf_counter() - start, peer.quantization_error(points)))
    (seconds, error), (peer_seconds, peer_error) = np.median(ours, axis=0), np.median(theirs, axis=0)
    show("train one map, median of 3", f"{1000 * seconds:.0f} ms")
    show("  MiniSom", f"{1000 * peer_seconds:.0f} ms, {peer_seconds / seconds:.0f}× ours", "20×")
    show("quantization error", f"{error:.3f}")
    show("  MiniSom", f"{peer_error:.3f}; ours is {error / peer_error - 1:+.1%}", "within 10%")
    show("  the shipped map, on these unseen flowers", f"{shipped.map.quantization_error(points):.3f}")


def main() -> None:
    rng = stream("benchmark", "flowers")
    flowers = [wild_flower(rng) for _ in range(4000)]
    points = np.stack([features(looks(flower)) for flower in flowers])
    painting(flowers[:2000])
    species(chart(), flowers, points)
    training(chart(), points)


if __name__ == "__main__":
    main()
