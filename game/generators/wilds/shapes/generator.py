"""Levels as chunks in the order that the examples have their styles, each recombined from the shapes of its style."""

import random
from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np

from game.base.seeds import derive
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.formats.tiled_tiles import NAMES
from game.generators.contract import dial
from game.generators.steps import FREE, Painted, as_symbols, overlaid
from game.generators.wilds.course import Course, Screen
from game.generators.wilds.dials import WildDials
from game.generators.wilds.shapes.composing import Composition, Placed, Thresholds, drawn
from game.generators.wilds.shapes.grammar import Grammar, grammars_of
from game.generators.wilds.shapes.outlines import Shape, cells_of
from game.generators.wilds.shapes.styles import LEARNER, NAME
from game.generators.wilds.strips import take_turns
from game.generators.wilds.wild import Told, wild_generator
from game.learning.wavefront import turned
from game.prover.perches import Flags

AGAIN = 0.02
"""What is left of an example chunk's odds once the level has begun a chunk from it."""
TRIES = 3
"""From one example. With fewer, the flat ones that always work would crowd out the daring ones."""
GOOD_ENOUGH = 0.7


class ShapesDials(WildDials, frozen=True):
    likeness: Annotated[
        float, dial("Likeness", "How well each shape must suit those around it. Low is wild; high copies.", 0, 1, 0.1)
    ] = 0.5
    playability: Annotated[
        float, dial("Footing", "How many of its usual neighbours a shape insists on. Low leaves gaps.", 0, 1, 0.1)
    ] = 0.9
    takes: Annotated[int, dial("Care", "How many times it may build a screen, seeking a fair one.", 1, 24)] = 18


class Take(NamedTuple):
    fault: float
    example: int
    placed: list[Placed]
    reached: Flags | None


class Run:
    """A straight run of chunks."""

    def __init__(self, dials: ShapesDials, luck: random.Random) -> None:
        self._dials, self._luck = dials, luck
        self.slices = np.empty((0, SCREEN), np.uint8)
        self._reached: Flags | None = None
        self._begun_from: list[tuple[Grammar, int]] = []

    def add(self, screen: Screen, grammar: Grammar, fixed: Grid) -> Take:
        odds, takes = self._odds(screen, grammar, fixed), []
        examples = self._luck.choices(range(len(odds)), odds, k=self._dials.takes)
        for example in np.repeat(examples, TRIES)[: len(examples)].tolist():
            takes.append(self._take(screen, grammar, example, fixed))
            if takes[-1].fault < GOOD_ENOUGH:
                break
        best = min(takes, key=lambda take: take.fault)
        self.slices, self._reached = np.concatenate([self.slices, overlaid(drawn(best.placed), fixed)]), best.reached
        self._begun_from.append((grammar, best.example))
        return best

    def _odds(self, screen: Screen, grammar: Grammar, fixed: Grid) -> list[float]:
        """Of each example chunk: by its style's turn to come, its peril, and how it meets the last and the paint."""
        strips, used = grammar.strips, [example for each, example in self._begun_from if each is grammar]
        follows = bool(self._begun_from) and self._begun_from[-1][0] is grammar
        odds = grammar.odds_after(int(grammar.styles[used[-1]]) if follows else None)
        misses = abs(grammar.perils - strips.peril_for(screen))
        if len(self.slices):
            misses += 0.4 * (grammar.solid[:, 0] != tiles.SOLID[strips.plays_as[self.slices[-1]]]).sum(axis=1)
        if (painted := fixed != FREE).any():
            misses += 0.3 * (grammar.solid[:, painted] != tiles.SOLID[strips.plays_as[fixed[painted]]]).sum(axis=1)
        odds[used] *= AGAIN
        chances: list[float] = (odds * np.exp(misses.min() - misses)).tolist()
        return chances

    def _take(self, screen: Screen, grammar: Grammar, example: int, fixed: Grid) -> Take:
        strips, style, painted = grammar.strips, grammar.style(int(grammar.styles[example])), fixed != FREE
        floors = tiles.FLOOR[strips.plays_as[fixed * painted]]
        thresholds = Thresholds(self._dials.likeness, self._dials.playability)
        composition = Composition(style, thresholds, cells_of(painted), cells_of(floors), self._luck)
        composition.grow(style.chunks[example])
        chunk = overlaid(drawn(composition.placed), fixed)
        reached = strips.get_across(self.slices, self._reached, chunk)
        miss = abs(float(strips.peril_of(chunk).sum()) - strips.peril_for(screen))
        fault = 6 * (reached is None) + 0.7 * composition.loose_ends + 0.3 * miss + 2 * bool(strips.is_dull(chunk))
        # A thicket of ledges is always passable, so without a cost it would always be chosen.
        fault += 0.1 * max(int(strips.ledges_in(chunk) - strips.ledges_in(grammar.chunks[example])), 0)
        return Take(fault, example, composition.placed, reached)


def fill(dials: ShapesDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted) -> Iterator[Told]:
    picture, step = np.zeros(course.shape, np.uint8), 0
    for number, screens in enumerate(course.runs):
        run = Run(dials, random.Random(derive(seed, "run", number, attempt)))
        grammars = take_turns(grammars_of(model, screens[0].upward), course, number, seed)
        for screen, grammar in zip(screens, grammars, strict=True):
            fixed = turned(painted.fixed(course.shape, step)[screen.cells], screen.upward)
            take = run.add(screen, grammar, as_symbols(fixed, model.notes.tiles))
            chunk = f"Screen {course.screens.index(screen) + 1}, in style {grammar.styles[take.example] + 1}"
            for count in range(1, max(len(take.placed), 1) + 1):
                picture, step = picture.copy(), step + 1
                picture[screen.cells] = grammar.strips.picture(drawn(take.placed[:count]))
                yield Told(picture, f"{chunk}: {_why(take.placed[:count])}")


def _why(placed: list[Placed]) -> str:
    if not placed:
        return "nothing but air"
    shape, _, needed_by = placed[-1]
    if needed_by:
        return f"{'more ' * (shape.tile == needed_by.tile)}{_name(shape)}, which the {_name(needed_by)} requires"
    return f"{_name(shape)}, {'to make up the count' if len(placed) > 1 else 'to begin with'}"


def _name(shape: Shape) -> str:
    return NAMES[shape.tile].removesuffix(" left")


SHAPES = wild_generator(
    NAME,
    "Wilds put together shape by shape, each where shapes of its kind are found.",
    ShapesDials,
    fill,
    LEARNER,
    {"paper": {"takes": 1}},
)
