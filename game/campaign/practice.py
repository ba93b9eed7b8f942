"""The garden's dials: a practice litter that costs nothing and is never kept."""

from typing import Annotated

import msgspec
from msgspec.structs import replace

from game.base.seeds import stream
from game.campaign.garden import LITTER_SIZE
from game.flowers.breeding import USUAL, Breeding, breed
from game.flowers.genome import LAYERS, PETALS, Flower
from game.generators.contract import dial


class LitterDials(msgspec.Struct, frozen=True):
    petals: Annotated[int, dial("Petals", "How many petals the parent has.", *PETALS)] = 5
    layers: Annotated[int, dial("Layers", "How many rings of petals the parent has.", *LAYERS)] = 2
    wildness: Annotated[float, dial("Wildness", "How far the buds stray from their parent.", 0, 1, 0.1)] = 0.5
    reweigh: Annotated[float, dial("Restlessness", "How many old patterns change.", 0, 1, 0.1)] = USUAL.reweigh
    add_node: Annotated[float, dial("New folds", "How often a bud gains a new fold.", 0, 1, 0.05)] = USUAL.add_node
    add_link: Annotated[float, dial("New veins", "How often a bud gains a new vein.", 0, 1, 0.1)] = USUAL.add_link


def practice_litter(flower: Flower, dials: LitterDials, seed: int) -> tuple[Flower, list[Flower]]:
    """The parent as the dials reshape it, and its buds. Each bud keeps its dice, so a small turn changes little."""
    parent = replace(flower, petals=dials.petals, layers=dials.layers)
    how = Breeding(dials.wildness, "nothing", dials.reweigh, dials.add_node, dials.add_link)
    return parent, [breed(parent, None, stream(seed, "practice", bud), how) for bud in range(LITTER_SIZE)]
