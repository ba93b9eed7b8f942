"""Wilds summed from parts. Each screen has weights of its own, and the level arrives content by content."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from game.base.errors import Hopeless
from game.base.seeds import stream
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Generator, Learner, dial
from game.generators.steps import FREE, Painted, overlaid
from game.generators.wilds.course import Course, Screen
from game.generators.wilds.dials import WildDials
from game.generators.wilds.makeup import WALLS, depths, reached_in
from game.generators.wilds.nmf.contents import CONTENTS
from game.generators.wilds.nmf.factoring import KIND, SOURCES, NmfSettings
from game.generators.wilds.nmf.kit import SKETCHES, Kit, kit_of
from game.generators.wilds.nmf.recombining import Recombiner
from game.generators.wilds.strips import RUN_UP, take_turns
from game.generators.wilds.wild import Told, wild_generator
from game.learning.layers import Floats
from game.learning.wavefront import turned

UNFIXED = np.full((SCREEN, SCREEN), FREE, np.uint8)
NEARLY = 3
"""A way that comes within so many slices of a screen's end gets across it."""


def _lean(name: str) -> msgspec.Meta:
    return dial(f"Like {name}", f"How much it leans toward the parts that {name} is fond of.", 0, 1, 0.1)


class NmfDials(WildDials, frozen=True):
    beyond: Annotated[int, dial("Beyond", "How far past all its sources it may go, to plenty or to want.", 0, 10)] = 3
    crossings: Annotated[int, dial("Mixing", "How many other screens lend their weights to each.", 0, 4)] = 1
    takes: Annotated[int, dial("Care", "How many sums it may try for each screen, seeking a way across.", 1, 24)] = 12
    cvae: Annotated[float, _lean("cvae")] = 0.0
    ngram: Annotated[float, _lean("ngram")] = 0.0
    mdmc: Annotated[float, _lean("mdmc")] = 0.0
    shapes: Annotated[float, _lean("shapes")] = 0.0
    scaffold: Annotated[float, _lean("scaffold")] = 0.0


class Sum(NamedTuple):
    screen: Screen
    kit: Kit
    weights: Floats
    stages: list[Grid]

    def meeting(self, paint: Grid) -> Sum:
        """With the weights that come nearest to the screen as it has been painted."""
        fixed = turned(paint[self.screen.cells], self.screen.upward)
        if (fixed == FREE).all():
            return self
        weights = self.kit.weights_for(overlaid(self.stages[-1], fixed), self.weights)
        return self._replace(weights=weights, stages=self.kit.build(weights, fixed))


def fill(dials: NmfDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted) -> Iterator[Told]:
    planned, step, shown = list(_sums(dials, course, model, seed, attempt)), 0, np.zeros(course.shape, np.uint8)
    first = planned[0].kit
    for number, share in (*((0, share) for share in SKETCHES), *((n, 1) for n in range(len(CONTENTS)))):
        paint, picture, used = painted.fixed(course.shape, step), np.zeros_like(shown), 0
        for screen, kit, weights, stages in (each.meeting(paint) for each in planned):
            lines = stages[number] if share == 1 else kit.sketch(weights, share)
            turned(picture[screen.cells], screen.upward)[...] = lines
            used += int(np.count_nonzero(weights[kit.spans[number]][: round(share * len(kit.parts[number]))] > 0.1))
        if (picture != shown).any():
            name, count = CONTENTS[number].name, len(first.parts[number])
            caption = f"Parts of the {WALLS.get(name, name) if first.upward else name}: {round(share * count)}"
            caption += f"{f' of {count}' * (share < 1)}, added {used} time{'s' * (used != 1)}"
            yield Told(picture, caption, {"Finding these parts: error": first.errors[number].tolist()})
            step, shown = step + 1, picture


def _sums(dials: NmfDials, course: Course, model: Model, seed: int, attempt: int) -> Iterator[Sum]:
    leans = np.array([getattr(dials, name) for name in SOURCES], np.float32)
    if leans.any() and model.notes.settings.get("sources") != "generators":
        name = SOURCES[int(leans.argmax())]
        raise Hopeless(f"this model took levels apart, not {name}'s; set {name}=0, or train with sources=generators")
    # A level that fails may have had too strange a whim, so each attempt has its own.
    whims = stream(seed, "whims", attempt).standard_normal(len(CONTENTS), np.float32)
    for number, run in enumerate(course.runs):
        kit = kit_of(model, run[0].upward)
        by_style = {
            style: Recombiner(kit, style, leans, whims, dials.beyond / 10, dials.crossings)
            for style in (np.unique(kit.styles).tolist() if kit else ())
            if kit
        }
        behind, begun = np.empty((0, SCREEN), np.uint8), np.ones((RUN_UP, SCREEN), np.bool_)
        for place, (screen, maker) in enumerate(zip(run, take_turns(by_style, course, number, seed), strict=True)):
            rng, takes = stream(seed, KIND, attempt, number, place), []
            ground = float(depths(behind)[0][-1]) if len(behind) else 0
            for _ in range(dials.takes):
                weights = maker.weights(screen.challenge, ground or None, rng)
                take = Sum(screen, maker.kit, weights, maker.kit.build(weights, UNFIXED, maker.lift(weights)))
                lines = np.concatenate([behind, take.stages[-1]])
                reached = reached_in(lines, screen.upward, np.pad(begun, ((0, len(lines) - RUN_UP), (0, 0))))
                takes.append((len(lines) - np.flatnonzero(reached.any(axis=1)).max(initial=0), take, reached))
                if takes[-1][0] <= NEARLY:
                    break
            short, take, reached = min(takes, key=lambda each: each[0])
            behind, begun = take.stages[-1][-RUN_UP:], reached[-RUN_UP:] | (short > NEARLY)
            yield take


def nmf_generator(learner: Learner[NmfSettings]) -> Generator[NmfDials]:
    """Its learner runs other generators, and so is made above them all."""
    summary = "Wilds summed from parts that were found in the levels of five other generators."
    return wild_generator(KIND, summary, NmfDials, fill, learner, {"paper": {"takes": 1}})
