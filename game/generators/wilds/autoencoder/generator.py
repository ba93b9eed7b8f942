"""Wilds from noise, which the autoencoder clears a little at each pass (Jain et al. 2016)."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.base.seeds import stream
from game.engine.level import SCREEN, STYLES
from game.formats.model_file import Model
from game.generators.contract import Setting, dial
from game.generators.steps import Painted, as_symbols
from game.generators.wilds.autoencoder.clearing import PASSES, Clearing
from game.generators.wilds.autoencoder.drills import HINTS, MOOD, UPWARD
from game.generators.wilds.autoencoder.model import KIND, LEARNER, unpack
from game.generators.wilds.autoencoder.pools import moods_name
from game.generators.wilds.course import Course, Screen, cells_of
from game.generators.wilds.dials import WildDials
from game.generators.wilds.strips import Strips, take_turns
from game.generators.wilds.wild import Told, wild_generator
from game.learning.layers import Floats
from game.learning.wavefront import turned

SHOWN_EVERY = 4
COOLEST, HOTTEST = 0.5, 1.2
FUSSINESS = 12.0, 8.0, 1.5
"""In choosing a mood: the cost of a miss in peril and in ruggedness, by rank, and of a jolt from the last screen."""


class AutoencoderDials(WildDials, frozen=True):
    ruggedness: Annotated[int, dial("Ruggedness", "How often the ground rises, falls and breaks.", 0, 10)] = 6
    wildness: Annotated[int, dial("Wildness", "How much is left to chance as the noise clears.", 0, 10)] = 5
    retries: Annotated[
        int, dial("Second thoughts", "How often a stretch that is flat or cannot be crossed is drawn again.", 0, 8)
    ] = 5


PRESETS: dict[str, dict[str, Setting]] = {"paper": {"retries": 0}}


def fill(
    dials: AutoencoderDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted
) -> Iterator[Told]:
    runs = {run: _begin(dials, course, number, model, seed, attempt) for number, run in enumerate(course.runs)}
    step = 0

    def told(caption: str) -> Told:
        """The paint of this step is heeded from now on."""
        nonlocal step
        step += 1
        picture, fixed = np.zeros(course.shape, np.uint8), painted.fixed(course.shape, step)
        for run, clearing in runs.items():
            cells = cells_of(run)
            picture[cells] = clearing.picture
            clearing.fixed = as_symbols(turned(fixed[cells], run[0].upward), model.notes.tiles)
        return Told(picture, caption)

    def clear(turns: range) -> None:
        for turn, clearing in itertools.product(turns, runs.values()):
            clearing.clear(turn, COOLEST + dials.wildness * (HOTTEST - COOLEST) / 10)

    for turn in range(0, PASSES, SHOWN_EVERY):
        yield told(f"Pass {turn} of {PASSES}: each clears a slice beside the last" if turn else "Pure noise")
        clear(range(turn, turn + SHOWN_EVERY))
    yield told("The noise has cleared")
    for _ in range(dials.retries):
        if not (count := _cloud_faults(list(runs.values()))):
            break
        yield told(f"{count} slices are flat or cannot be crossed, and turn to noise again")
        clear(range(PASSES))
        yield told("They have cleared")


def _cloud_faults(clearings: Sequence[Clearing]) -> int:
    for each in clearings:
        each.cloud(each.faults())
    return sum(int(each.noisy.sum()) for each in clearings)


def _begin(dials: AutoencoderDials, course: Course, number: int, model: Model, seed: int, attempt: int) -> Clearing:
    weights, run, rng = unpack(model), course.runs[number], stream(seed, KIND, number, attempt)
    upward = run[0].upward
    known = {style: style for style in range(len(STYLES)) if moods_name(upward, style) in weights}
    hints, last = np.zeros((len(run), SCREEN, HINTS), np.float32), None
    for rows, screen, style in zip(hints, run, take_turns(known, course, number, seed), strict=True):
        mood = _mood(weights[moods_name(upward, style)], screen, dials.ruggedness / 10, last, rng)
        rows[:, style], rows[:, UPWARD], rows[:, MOOD], last = 1, upward, mood, mood[-1]
    plays_as = np.array(model.notes.tiles, np.uint8)
    strips = Strips(np.empty((0, SCREEN), np.uint8), np.empty(0, np.int64), upward, plays_as)
    return Clearing(weights, hints.reshape(-1, HINTS), strips, rng)


def _mood(moods: Floats, screen: Screen, ruggedness: float, last: Floats | None, rng: np.random.Generator) -> Floats:
    """That of a screen's length of the examples, which ranks as asked and carries on from the last."""
    stretches = sliding_window_view(moods, SCREEN, axis=0)
    ranks = stretches[:, :2].sum(axis=2).argsort(axis=0, kind="stable").argsort(axis=0) / len(stretches)
    cost = abs(ranks - (screen.challenge, ruggedness)) @ FUSSINESS[:2]
    cost += 0 if last is None else FUSSINESS[2] * abs(stretches[..., 0] - last).sum(axis=1)
    return np.asarray(stretches[np.argmin(cost - rng.gumbel(size=len(cost)))].T)


AUTOENCODER = wild_generator(
    KIND, "Wilds out of noise, which a denoising autoencoder clears.", AutoencoderDials, fill, LEARNER, PRESETS
)
