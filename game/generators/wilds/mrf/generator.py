"""Levels that settle out of noise under a Markov random field (after Snodgrass and Ontañón 2016).

All of a level cools at once. Then each screen that cannot be crossed, or is flat, is melted and cooled again.
"""

import itertools
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from game.base.seeds import stream
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import dial
from game.generators.steps import FREE, Painted, as_symbols, overlaid
from game.generators.wilds.course import Course
from game.generators.wilds.dials import WildDials
from game.generators.wilds.lanes import DULL, Lane, faults_of, lanes_of
from game.generators.wilds.mrf.melt import NARROW, Melt, Sampler, Start, melt_of
from game.generators.wilds.strips import PERIL, Floats, Strips, counting_learner
from game.generators.wilds.wild import Told, wild_generator
from game.learning.random_field import Flags, Odds

CURVE = "log-likelihood: per tile"
RIM = 3
"""The slices before a screen that melt with it, since what stops a player may be the join."""
GLANCE = 4
"""When screens are melted again, a step is shown every so many sweeps."""


class MrfDials(WildDials, frozen=True):
    reach: Annotated[
        int, dial("Memory", "How far each tile looks for its neighbours. Near is rough; far copies.", NARROW, 7)
    ] = 5
    sampler: Annotated[Sampler, dial("Stirring", "Whether tiles are drawn anew, or only trade places.")] = "gibbs"
    start: Annotated[Start, dial("Beginning", "Whether the noise has a rough skyline to begin with.")] = "skyline"
    sweeps: Annotated[int, dial("Patience", "How slowly the noise cools. Slow is smooth.", 4, 40, 4)] = 12
    melts: Annotated[int, dial("Care", "How often it may melt again what is unfair or flat.", 0, 8)] = 4


class Pool(NamedTuple):
    """Slices of one style in a lane that are molten, with those around them that their windows see."""

    lane: Lane
    melt: Melt
    seen: slice
    molten: Flags
    perils: Floats
    lean: Odds


def fill(dials: MrfDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted) -> Iterator[Told]:
    lanes, rng = lanes_of(course, model, seed), stream(seed, "mrf", attempt)
    plays_as, symbols = np.array(model.notes.tiles, np.uint8), np.zeros(course.shape, np.uint8)
    unsound, curve, step = [np.ones(len(lane.screens), np.bool_) for lane in lanes], [], 0
    for melting in range(dials.melts + 1):
        pools = [pool for lane, which in zip(lanes, unsound, strict=True) for pool in _pools(lane, which, dials.reach)]
        if not pools:
            return
        for sweep in range(dials.sweeps + 1):
            fixed = as_symbols(painted.fixed(course.shape, step), model.notes.tiles)
            symbols = overlaid(symbols, fixed)
            for lane, melt, seen, molten, perils, lean in pools:
                slices, free = lane.view(symbols)[seen], (lane.view(fixed)[seen] == FREE) & molten[:, None]
                if sweep:
                    melt.sweep(slices, free, dials.sampler, (sweep - 1) / (dials.sweeps - 1), perils, lean, rng)
                else:
                    np.copyto(slices, melt.noise(dials.start, perils, lean, rng), where=free)
            if not melting or sweep % GLANCE == 0 or sweep == dials.sweeps:
                curve.append(_log_likelihood(lanes, symbols, dials.reach) / (len(course.screens) * SCREEN**2))
                caption = _caption(melting and int(sum(map(sum, unsound))), sweep, dials.sweeps)
                yield Told(plays_as.take(symbols), caption, {CURVE: tuple(curve)})
                step += 1
        unsound = [_unsound(lane, lane.view(symbols), 2 * melting < dials.melts) for lane in lanes]


def _pools(lane: Lane, unsound: Flags, reach: int) -> Iterator[Pool]:
    perils = np.repeat([strips.peril_for(each) for each, strips in zip(lane.screens, lane.strips, strict=True)], SCREEN)
    danger = np.repeat([2 * screen.challenge - 1 for screen in lane.screens], SCREEN)
    for first, end, strips in _stretches(lane, unsound):
        melt, first = melt_of(strips, reach), first if unsound.all() else max(first - RIM, 0)
        lines = np.arange(len(perils))[(seen := slice(max(first - melt.length, 0), end + melt.length))]
        lean = (danger[seen, None, None] * (PERIL.take(strips.plays_as) >= 1)).astype(np.float32).repeat(SCREEN, axis=1)
        yield Pool(lane, melt, seen, (lines >= first) & (lines < end), perils[seen], lean)


def _stretches(lane: Lane, chosen: Flags) -> Iterator[tuple[int, int, Strips]]:
    """The first slice, the end and the strips of each row of chosen screens that share a style."""
    end = 0
    for (strips, wanted), screens in itertools.groupby(zip(lane.strips, chosen.tolist(), strict=True)):
        first, end = end, end + SCREEN * len(list(screens))
        if wanted:
            yield first, end, strips


def _unsound(lane: Lane, slices: Grid, fussy: bool) -> Flags:
    """By screen, whether rough jumps fail to get across it or, if `fussy`, whether it has lesser faults."""
    found, reached = [], None
    for number, (screen, strips) in enumerate(zip(lane.screens, lane.strips, strict=True)):
        before, own = slices[: number * SCREEN], slices[number * SCREEN :][:SCREEN]
        reached = strips.get_across(before, reached, own)
        found.append(reached is None or (fussy and faults_of(strips, screen, own) >= DULL))
    return np.array(found)


def _log_likelihood(lanes: list[Lane], symbols: Grid, reach: int) -> float:
    return sum(
        melt_of(strips, reach).narrow.log_likelihood(lane.view(symbols)[first:end])
        for lane in lanes
        for first, end, strips in _stretches(lane, np.ones(len(lane.screens), np.bool_))
    )


def _caption(melted: int, sweep: int, sweeps: int) -> str:
    cooling = f"sweep {sweep} of {sweeps}" if sweep else "noise"
    return (
        f"Melting {melted} unfair or flat screen{'s' * (melted > 1)} again: {cooling}"
        if melted
        else cooling.capitalize()
    )


MRF = wild_generator(
    "mrf",
    "Wilds that settle out of noise, as each tile comes to suit those around it.",
    MrfDials,
    fill,
    counting_learner("mrf"),
    {"paper": {"reach": NARROW, "sampler": "swaps", "start": "noise", "sweeps": 40, "melts": 0}},
)
