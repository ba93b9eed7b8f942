"""A feed-forward network of any topology whose hidden nodes each have their own activation: a CPPN's genome."""

from collections.abc import Callable
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Activation = Literal["sine", "gaussian", "tanh", "crease"]

# Each stays within ±1, so no depth of network can overflow.
ACTIVATIONS: dict[Activation, Callable[[Floats], Floats]] = {
    "sine": lambda x: np.sin(2 * x),
    "gaussian": lambda x: 2 * np.exp(-np.minimum(x * x, 16)) - 1,
    "tanh": lambda x: np.tanh(2 * x),
    "crease": lambda x: np.minimum(np.abs(x), 2) - 1,
}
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
    rows = {node: row for row, node in enumerate(network.depths())}
    weights = np.zeros((len(rows), len(rows) - network.outputs), np.float32)
    for link in network.links:
        if link.enabled:
            weights[rows[link.target], rows[link.source]] = link.weight
    values = np.empty((weights.shape[1], inputs.shape[1]), np.float32)
    values[: network.inputs] = inputs
    for row, activation in sorted((rows[node.id], node.activation) for node in network.hidden):
        values[row] = ACTIVATIONS[activation](weights[row, :row] @ values[:row])
    return weights[-network.outputs :] @ values
