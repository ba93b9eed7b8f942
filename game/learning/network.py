"""A feed-forward network of any topology whose hidden nodes each have their own activation: a CPPN's genome."""

from typing import Annotated, Any, Literal, get_args

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from game.base.compile import helper, kernel

Floats = NDArray[np.float32]
Activation = Literal["wave", "bell", "sigmoid", "crease"]

ACTIVATIONS: tuple[Activation, ...] = get_args(Activation)
WAVE, BELL, SIGMOID, CREASE = range(len(ACTIVATIONS))
HEAVIEST = 3.0
OUTPUT_DEPTH = 1 << 16
ID_LIMIT = 1 << 48

NodeId = Annotated[int, Meta(ge=0, lt=ID_LIMIT)]
Count = Annotated[int, Meta(ge=1, le=4096)]


class Node(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    id: NodeId
    depth: Annotated[int, Meta(gt=0, lt=OUTPUT_DEPTH)]
    activation: Activation


class Link(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    source: NodeId
    target: NodeId
    weight: Annotated[float, Meta(ge=-HEAVIEST, le=HEAVIEST)]
    enabled: bool = True

    @property
    def ends(self) -> tuple[int, int]:
        return self.source, self.target


class Network(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Ids count from 0 through the inputs, then the outputs. Every link leads deeper, so there can be no loop."""

    inputs: Count
    outputs: Count
    hidden: tuple[Node, ...]
    links: tuple[Link, ...]

    def __post_init__(self) -> None:
        depths = self.depths()
        if len(depths) != self.inputs + self.outputs + len(self.hidden):
            raise ValueError("two nodes share an id")
        if len({link.ends for link in self.links}) != len(self.links):
            raise ValueError("two links join the same nodes")
        for link in self.links:
            if not leads_deeper(link, depths):
                raise ValueError(f"the link from node {link.source} to node {link.target} does not lead forward")

    def depths(self) -> dict[int, int]:
        """Every node's depth by id, in an order fit for evaluation."""
        return (
            dict.fromkeys(range(self.inputs), 0)
            | {node.id: node.depth for node in sorted(self.hidden, key=lambda node: node.depth)}
            | dict.fromkeys(range(self.inputs, self.inputs + self.outputs), OUTPUT_DEPTH)
        )


def leads_deeper(link: Link, depths: dict[int, int]) -> bool:
    """False too if either end is unknown."""
    return depths.get(link.source, OUTPUT_DEPTH) < depths.get(link.target, 0)


def evaluate(network: Network, inputs: Floats) -> Floats:
    """Map (inputs, points) to (outputs, points). Outputs are plain weighted sums."""
    weights, kinds = wiring(network)
    values = np.zeros((len(kinds), inputs.shape[1]), np.float32)
    values[: network.inputs] = inputs
    _propagate(weights, kinds, values)
    return values[-network.outputs :]


def wiring(network: Network) -> tuple[Floats, NDArray[np.int64]]:
    """Weights by (target, source) with the nodes in order of depth, and each node's place in ACTIVATIONS or -1."""
    rows = {node: row for row, node in enumerate(network.depths())}
    weights, kinds = np.zeros((len(rows), len(rows)), np.float32), [-1] * len(rows)
    for link in network.links:
        if link.enabled:
            weights[rows[link.target], rows[link.source]] = link.weight
    for node in network.hidden:
        kinds[rows[node.id]] = ACTIVATIONS.index(node.activation)
    return weights, np.array(kinds, np.int64)


@helper
def activate(kind: int, x: Any) -> Any:
    """For a number or an array. Within ±1, so no depth of network can overflow.

    Plain arithmetic stands in for sine, Gaussian and tanh: it vectorizes, and needs no platform's maths library.
    """
    if kind == WAVE:
        phase = x * 0.32 - np.rint(x * 0.32)
        return 20.75 * phase * (0.25 - phase * phase)
    if kind == BELL:
        return 2 / (1 + x * x * (1 + x * x)) - 1
    if kind == SIGMOID:
        return x / np.sqrt(0.2 + x * x)
    return 1 - 2 / (1 + abs(x))


@kernel
def _propagate(weights: Floats, kinds: NDArray[np.int64], values: Floats) -> None:
    for target in range(values.shape[0]):
        total, kind = values[target], kinds[target]
        for source in range(target):
            signal, weight = values[source], weights[target, source]
            if weight != 0:
                for point in range(total.shape[0]):
                    total[point] += weight * signal[point]
        if kind >= 0:
            for point in range(total.shape[0]):
                total[point] = activate(kind, total[point])
