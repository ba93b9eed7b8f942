"""Placement as an aid: pollen and seeds for a level of your own."""

import numpy as np

from game.base.seeds import checked
from game.engine.level import Level
from game.generators.contract import Progress
from game.generators.placement.dials import MOST, USUAL
from game.generators.placement.placing import Placing
from game.generators.wilds.reading import read_number
from game.workshop.aids.advisers import Taught, model_of
from game.workshop.aids.proposals import Proposal, proposal, unheard
from game.workshop.aids.site import read_region, redrawn, whole_of
from game.workshop.draft import Box

AMOUNTS = 2, USUAL, 7, MOST


def furnish(
    level: Level, amount: int = USUAL, seed: int = 0, *, region: Box | None = None, model: Taught = None
) -> Level:
    """The level with its pollen and seeds laid anew, all within reach. Raises Unmet if it cannot surely be won."""
    amount = int(read_number(amount, "amount", 1, MOST, whole=True))
    return _laid(_placing(level, region, model), amount, seed)[0]


def furnishings(
    level: Level, region: Box | None, seed: int, *, model: Taught = None, progress: Progress = unheard
) -> list[Proposal]:
    """From a little to a lot."""
    placing, offers = _placing(level, region, model), list[Proposal]()
    where = whole_of(level) if region is None else read_region(region, level)
    for amount in AMOUNTS:
        progress(len(offers) / len(AMOUNTS))
        furnished, caption = _laid(placing, amount, seed)
        offers.append(proposal(level, furnished, where, caption))
    return offers


def _placing(level: Level, region: Box | None, model: Taught) -> Placing:
    whole = whole_of(level)
    within = np.zeros(level.things.shape, np.bool_)
    within[(whole if region is None else read_region(region, level)).slices] = True
    return Placing(level, model_of(model), within)


def _laid(placing: Placing, amount: int, seed: int) -> tuple[Level, str]:
    *_, last = placing.steps(amount, checked(seed))
    return redrawn(last.level, last.level.grids, last.level.things, last.level.prize), last.caption
