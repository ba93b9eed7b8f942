"""Levels by overlapping wave function collapse (Gumin 2016), a screen at a time."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from game.base.errors import Unmet
from game.base.seeds import derive, stream
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import dial
from game.generators.steps import FREE, Painted, as_symbols, overlaid
from game.generators.wilds.course import Course, Screen
from game.generators.wilds.dials import WildDials
from game.generators.wilds.lanes import faults_of, lanes_of
from game.generators.wilds.strips import Strips, counting_learner
from game.generators.wilds.wfc.lexicon import BACKTRACKS, lexicon_of
from game.generators.wilds.wild import Told, wild_generator
from game.learning.wave import Wave
from game.learning.wave_kernels import COLLAPSED, PAUSED
from game.prover.perches import Flags

AHEAD = 2
"""Slices past a screen that collapse with it and are then forgotten, so that it ends in something that can go on."""
OBSERVATIONS = 40
"""From one step to the next."""
GOOD_ENOUGH = 0.5
THIN, THICK, MOTTLE = 20, 255, 40
"""Of the haze: over a tile that is all but decided, over one that could be anything, and how much that varies."""


class WfcDials(WildDials, frozen=True):
    size: Annotated[
        int, dial("Memory", "The side of the squares that it learns. Small is wild; large copies.", 2, 4)
    ] = 3
    roaming: Annotated[
        int, dial("Roaming", "How far a square may stray from the height at which it was seen.", 0, 12)
    ] = 0
    calm: Annotated[int, dial("Calm", "How much it favours the commonest squares.", 0, 10)] = 1
    takes: Annotated[
        int, dial("Care", "How often it may undo a screen that is unfair, flat or of the wrong danger.", 1, 16)
    ] = 8


def fill(dials: WfcDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted) -> Iterator[Told]:
    plays_as, behind = np.array(model.notes.tiles, np.uint8), dials.size - 1
    symbols, haze, step = np.zeros(course.shape, np.uint8), np.zeros(course.shape, np.uint8), 0
    for screen in course.screens:
        haze[screen.cells] = THICK - stream(screen.column, screen.row).integers(MOTTLE, size=(SCREEN, SCREEN))
    for lane in lanes_of(course, model, seed):
        slices, reached = lane.view(symbols), None
        for number, (screen, strips) in enumerate(zip(lane.screens, lane.strips, strict=True)):
            ordinal, lexicon = course.screens.index(screen) + 1, lexicon_of(strips, dials.size, dials.roaming)
            luck, first = derive(seed, "wfc", attempt, ordinal), number * SCREEN
            here = np.s_[first : first + SCREEN]
            fixed = lane.view(as_symbols(painted.fixed(course.shape, step), model.notes.tiles))
            slices[:first] = overlaid(slices[:first], fixed[:first])
            before = slices[first - behind : first] if first else lexicon.opening(stream(luck))
            wave = lexicon.wave(behind + SCREEN + AHEAD, strips.peril_for(screen), dials.calm)
            known = np.concatenate([before, paint := fixed[here]])
            wave.pin(np.argwhere(known != FREE), known[known != FREE])
            chosen, take, reached = _best_take(wave, dials, strips, screen, slices[:first], reached, luck)

            # The take that was chosen is collapsed again, slowly. Paint can still turn it aside.
            wave.begin(stream(luck, chosen))
            outcome = PAUSED
            while outcome == PAUSED:
                fixed = lane.view(as_symbols(painted.fixed(course.shape, step), model.notes.tiles))[here]
                if (fresh := fixed != paint).any():
                    wave.pin(np.add(np.argwhere(fresh), (behind, 0)), (paint := fixed)[fresh])
                outcome = wave.collapse(BACKTRACKS, OBSERVATIONS)
                slices[here] = wave.symbols()[behind:-AHEAD] if outcome in (PAUSED, COLLAPSED) else take
                options = wave.options()[behind:-AHEAD] if outcome == PAUSED else np.ones_like(take)
                lane.view(haze)[here] = np.where(options > 1, np.minimum(THIN + 40 * np.log(options), THICK), 0)
                caption = _caption(ordinal, len(course.screens), int(np.sum(options > 1)), chosen, wave.backtracks)
                yield Told(plays_as.take(symbols), caption, haze=haze.copy())
                step += 1


def _best_take(
    wave: Wave, dials: WfcDials, strips: Strips, screen: Screen, before: Grid, reached: Flags | None, luck: int
) -> tuple[int, Grid, Flags | None]:
    """Its number, its slices, and the perches that are reached at its end. Raises Unmet if none collapses."""
    found = []
    for number in range(dials.takes):
        wave.begin(stream(luck, number))
        if wave.collapse(BACKTRACKS) == COLLAPSED:
            take = wave.symbols()[dials.size - 1 : -AHEAD]
            onward, fault = strips.get_across(before, reached, take), float(faults_of(strips, screen, take))
            found.append((onward is None, fault, number, take, onward))
            if onward is not None and fault < GOOD_ENOUGH * (number + 1):
                break
    if not found:
        raise Unmet("the examples' squares cannot be fitted together; make size smaller, or train on more levels")
    return min(found, key=lambda each: each[:3])[2:]


def _caption(ordinal: int, screens: int, open_cells: int, undone: int, backtracks: int) -> str:
    facts = [f"Screen {ordinal} of {screens}", f"{open_cells} tiles undecided" if open_cells else "collapsed"]
    facts += [f"take {undone + 1}"] * bool(undone)
    facts += [f"{backtracks} backtrack{'s' * (backtracks > 1)}"] * bool(backtracks)
    return " · ".join(facts)


WFC = wild_generator(
    "wfc",
    "Wilds that collapse out of every possibility, each small square as in the examples.",
    WfcDials,
    fill,
    counting_learner("wfc"),
    {"paper": {"size": 3, "roaming": 12, "calm": 0, "takes": 1}},
)
