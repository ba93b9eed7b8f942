"""The three chambers and their riddles. Whether a flower opens one is the prover's to say."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.level import Cell, Level, layers
from game.flowers.traits import Traits
from game.generators.heart import chasm, thicket, well
from game.generators.heart.bones import Dials, Draft, Stop
from game.prover.paths import NEVER
from game.prover.perches import Flags, Numbers
from game.prover.proof import prove
from game.prover.survey import gentle_survey

SCARLET = 0.03
NOTCHES = 25
"""Spikiness and warmth move in this many steps, so that flowers which look alike share a chamber."""
NEAR_A_STOP = 3
"""Rows above or below a stop in which lit ground counts as reaching it."""


class Want(NamedTuple):
    """Half of a riddle: values of a dial that look hopeless, about right, and perfect."""

    dial: str
    looks: tuple[float, float, float]

    def fit(self, dials: Dials) -> float:
        (hopeless, fair, perfect), value = self.looks, float(getattr(dials, self.dial))
        if (short := (fair - value) / (fair - hopeless)) > 0:
            return 0.8 * max(1 - short, 0)
        return 0.8 + 0.2 * min((value - fair) / (perfect - fair), 1)


@dataclass(frozen=True, eq=False)
class Design:
    name: str
    riddle: str
    wants: tuple[Want, Want]
    draft: Callable[[Dials], Draft]

    def nearness(self, dials: Dials) -> float:
        """The worse half of the riddle counts most, but the better one shows progress too."""
        worse, better = sorted(want.fit(dials) for want in self.wants)
        return 0.85 * worse + 0.15 * better


DESIGNS = (
    Design(
        "The Chasm",
        "Many petals to tread on, and none that prick.",
        (Want("petals", (3, 9, 14)), Want("spikiness", (1, 0.36, 0))),
        chasm.grow,
    ),
    Design(
        "The Well",
        "Layer upon layer, and the colour of rain.",
        (Want("layers", (0, 3, 4)), Want("warmth", (1, 0.12, 0))),
        well.grow,
    ),
    Design(
        "The Thicket",
        "Sharp as a blade, and hot as an ember.",
        (Want("spikiness", (0, 0.8, 1)), Want("warmth", (0, 0.88, 1))),
        thicket.grow,
    ),
)


@dataclass(frozen=True, eq=False)
class Chamber:
    level: Level
    passable: bool
    advice: str
    soonest: Numbers
    """By row and column, the ticks in which gentle moves reach each perch, or NEVER."""
    grown: dict[str, str]
    breaks_at: Cell | None = None
    lacking: str | None = None
    """The dial to blame."""


def dials_of(seen: Traits) -> Dials:
    warmth = abs(2 * ((seen.hue - SCARLET) % 1) - 1)
    return Dials(seen.petals, seen.layers, *(round(share * NOTCHES) / NOTCHES for share in (seen.spikiness, warmth)))


@functools.lru_cache(maxsize=128)
def grow_chamber(design: Design, dials: Dials) -> Chamber:
    draft = design.draft(dials)
    level = Level(*layers(draft.picture), title=design.name)
    proof = prove(level, try_harder=False)
    soonest = gentle_survey(level).soonest
    if proof.solvable and not proof.dead_ends:
        return Chamber(level, True, "A way has grown, all the way through", soonest, draft.grown)
    stop = _first_missed(draft.way, soonest < NEVER)
    return Chamber(level, False, stop.advice, soonest, draft.grown, stop.cell, stop.dial)


def _first_missed(way: list[Stop], reached: Flags) -> Stop:
    """The stop after the last that is reached: an earlier one may have been leapt over."""
    lit = [reached[max(row - NEAR_A_STOP, 0) : row + NEAR_A_STOP, column].any() for (column, row), *_ in way[:-1]]
    return way[max((number + 1 for number, is_lit in enumerate(lit) if is_lit), default=0)]
