"""Who weaves a descent's wilds: the generators whose levels are good enough, under their names in the world."""

from typing import NamedTuple

from game.base.seeds import stream
from game.campaign.journey import Route
from game.generators.contract import Setting
from game.generators.wilds.cvae import CvaeDials
from game.nursery.recipe import Recipe
from game.nursery.registry import GENERATORS


class Weaver(NamedTuple):
    name: str
    settings: dict[str, Setting]


HOST = "cvae"
"""It alone has a dial for every trait and door. So it weaves the first level, and any that a guest cannot."""
WEAVERS = {
    HOST: Weaver("the Dreamer", {}),
    "ngram": Weaver("the Beadstringer", {"order": 2, "search": 20}),
    "mdmc": Weaver("the Bricklayer", {}),
    "lstm": Weaver("the Pathteller", {}),
    "wfc": Weaver("the Quilter", {}),
    "mrf": Weaver("the Frost", {}),
    "shapes": Weaver("the Joiner", {}),
}
GUESTS = tuple(name for name in WEAVERS if name != HOST)
SHARED = "length", "meadow", "spire", "works", "heading"


def guest_at(route: Route, depth: int) -> str:
    """Nobody weaves twice in a descent. The first level has no guest."""
    return GUESTS[stream(route.seed, "weavers").permutation(len(GUESTS))[depth % len(GUESTS)]] if depth else ""


def recipe_of(guest: str, dials: CvaeDials, seed: int, fiercer: int) -> Recipe:
    """As near to the host's dials as a guest's go. Its one dial of danger stands for gaps, creatures and thorns."""
    # The host's creatures and thorns are as thick as the examples' at 5, and most flowers set them lower.
    thicker = round((dials.creatures + dials.thorns - 10) / 3)
    generator, danger = GENERATORS[guest], min(max(dials.difficulty + thicker + fiercer, 0), 10)
    settings = {name: getattr(dials, name) for name in SHARED} | {"difficulty": danger} | WEAVERS[guest].settings
    return Recipe(generator, generator.tune(settings), seed)
