"""What a flower inherits: two pattern-producing networks and a few plain genes."""

from typing import Annotated

import msgspec
from msgspec import Meta

from game.learning.neat import Limits
from game.learning.network import Network

PETALS = (4, 14)
LAYERS = (1, 4)
LIMITS = Limits(hidden=12, links=56)  # For each network.

INPUTS = 4  # The periodic angle, the radius, the layer and a bias.
OUTLINE_OUTPUTS = 1  # The radius of the edge.
COLOURING_OUTPUTS = 3  # Hue, tone and markings.

Unit = Annotated[float, Meta(ge=0, le=1)]


class Flower(msgspec.Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Outline and colour have a network each, so that either can be held while the other changes."""

    petals: Annotated[int, Meta(ge=PETALS[0], le=PETALS[1])]
    layers: Annotated[int, Meta(ge=LAYERS[0], le=LAYERS[1])]
    point: Unit  # Blunt tips to sharp ones.
    breadth: Unit  # Petals that stand apart to petals that overlap.
    heart: Unit  # Long stamens round a small eye, to a daisy's disc.
    hue: Unit  # A place on the palette's wheel.
    pallor: Unit  # Deep to pastel.
    outline: Network
    colouring: Network

    def __post_init__(self) -> None:
        _check("outline", self.outline, OUTLINE_OUTPUTS)
        _check("colouring", self.colouring, COLOURING_OUTPUTS)


def _check(name: str, network: Network, outputs: int) -> None:
    if (network.inputs, network.outputs) != (INPUTS, outputs):
        raise ValueError(f"the {name} network must have {INPUTS} inputs and {outputs} outputs")
    if not LIMITS.allow(len(network.hidden), len(network.links)):
        raise ValueError(f"the {name} network has more than {LIMITS.hidden} hidden nodes or {LIMITS.links} links")
