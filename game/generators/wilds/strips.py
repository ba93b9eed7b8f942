"""What the counting models count: a corpus cut into strips one screen broad, each a string of slices.

A slice is a column, from the bottom up, where the level runs across; and a row, from the left, where it climbs.
"""

import functools
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.base.errors import BadInput, Hopeless
from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.stage import runs
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Learner, Progress
from game.generators.corpus import Corpus, Example, own_corpus
from game.generators.steps import FREE, Painted, as_symbols, overlaid
from game.generators.wilds.course import Course, Screen, cells_of
from game.generators.wilds.dials import NoSettings
from game.learning.wavefront import turned, upright
from game.prover.boxy import hop_about
from game.prover.forgiving import GENTLE_GAP, GENTLE_RISE
from game.prover.perches import Flags, Numbers

Floats = NDArray[np.float64]
SHORTEST = SCREEN + 4
TOO_SMALL = f"the levels are too small to learn from: none runs {SHORTEST} tiles across or upward"
SUMMIT = 10
"""The rows at the top of a climb, which close it or open it to the sky, and so belong nowhere else."""
HEADINGS = "across", "upward"
RUN_UP = 6
"""The slices before a screen from which a player may enter it."""

PERIL = np.zeros(len(tiles.LETTERS))
PERIL[list(tiles.CREATURES)] = 1, 1.5, 1.2, 1.5
PERIL[[tiles.THORNS, tiles.BRITTLE, tiles.FERRY, tiles.LIFT, tiles.SPRING]] = 0.35, 0.2, 0.15, 0.05, 0.4
PIT_PERIL = 0.4
FEWEST_CHANGES = 4


@dataclass(frozen=True, eq=False)
class Strips:
    """All the strips of one style and heading, end to end."""

    slices: Grid
    places: Numbers
    """For each slice, how many come before it in its own strip."""
    upward: bool
    plays_as: Grid

    @cached_property
    def perils(self) -> Floats:
        return self.peril_of(self.slices)

    @cached_property
    def perils_ahead(self) -> Floats:
        """For each slice, the peril of the screen that begins with it."""
        return np.convolve(self.perils, np.ones(SCREEN))[SCREEN - 1 :]

    @cached_property
    def _ranked(self) -> Floats:
        return np.sort(self.perils_ahead)

    def peril_of(self, slices: Grid) -> Floats:
        drawn = self.plays_as.take(slices)
        pits = 0 if self.upward else PIT_PERIL * ~tiles.SOLID.take(drawn[..., 0])
        return np.asarray(PERIL.take(drawn).sum(axis=-1) + pits)

    @cached_property
    def usual_ledges(self) -> float:
        return float(self.ledges_in(self.slices) * SCREEN / len(self.slices))

    def ledges_in(self, screens: Grid) -> Numbers:
        return np.asarray((self.plays_as.take(screens) == tiles.LEDGE).sum(axis=(-2, -1)))

    def is_dull(self, screens: Grid) -> Flags:
        """Whether its floors and walls hardly change from end to end."""
        floors = tiles.FLOOR.take(self.plays_as.take(screens)) & (self.plays_as.take(screens) != tiles.DOOR)
        return np.asarray((floors[..., 1:, :] != floors[..., :-1, :]).any(axis=-1).sum(axis=-1) < FEWEST_CHANGES)

    def peril_for(self, screen: Screen) -> float:
        """That of a screen of these strips which ranks as high as the screen's challenge."""
        return float(self._ranked[round(screen.challenge * 0.95 * (len(self._ranked) - 1))])

    def picture(self, slices: Grid) -> Grid:
        return upright(self.plays_as.take(slices), self.upward)

    def get_across(self, before: Grid, reached: Flags | None, slices: Grid) -> Flags | None:
        """The perches that boxy jumps reach in the last few slices, or None if they stop well short of the end.

        They begin from those `reached` in the slices `before` or, with None, from any near the start.
        """
        grid = self.picture(np.concatenate([before[-RUN_UP:], slices]))
        marks = np.zeros(grid.shape, np.bool_)
        by_slice = turned(marks, self.upward)
        by_slice[:RUN_UP] = True if reached is None else reached
        hop_about(grid, marks, np.empty(grid.size + 1, np.int64))
        return by_slice[-RUN_UP:] if by_slice[-(GENTLE_RISE if self.upward else GENTLE_GAP) :].any() else None


def counting_learner(name: str) -> Learner[NoSettings]:
    """Its model is the strips themselves: counting them takes milliseconds, so how much to remember can be a dial."""

    def fit(corpus: Corpus, settings: NoSettings, seed: int, progress: Progress) -> Model:
        arrays = {}
        for upward, heading in enumerate(HEADINGS):
            found = [(strip, each.style) for each in corpus.examples for strip in cut_strips(each, bool(upward))]
            if found:
                arrays[heading] = np.concatenate([strip for strip, _ in found])
                arrays[f"{heading} places"] = np.concatenate([np.arange(len(strip)) for strip, _ in found])
                arrays[f"{heading} styles"] = np.concatenate([np.full(len(strip), style) for strip, style in found])
        if not arrays:
            raise BadInput(TOO_SMALL)
        progress(1)
        return corpus.model(name, settings, seed, arrays)

    own = functools.cache(lambda: fit(own_corpus(), NoSettings(), 0, lambda _: None))
    return Learner(name, NoSettings, {"paper": {}}, fit, own)


Spin = Callable[[Screen, Strips, Grid, Grid], Grid]
"""Gives a screen's slices, from the strips that it is to be like, the slices before it, and its own that are fixed."""


def fill_by_runs(
    course: Course,
    model: Model,
    seed: int,
    attempt: int,
    painted: Painted,
    spinner: Callable[[np.random.Generator], Spin],
) -> Iterator[Grid]:
    """Each straight run has a new spin."""
    picture, step = np.zeros(course.shape, np.uint8), 0
    for number, run in enumerate(course.runs):
        styles = take_turns(strips_of(model, run[0].upward), course, number, seed)
        spin, slices = spinner(stream(seed, "run", number, attempt)), np.empty((0, SCREEN), np.uint8)
        for screen, strips in zip(run, styles, strict=True):
            so_far = cells_of((run[0], screen))
            fixed = as_symbols(turned(painted.fixed(course.shape, step)[so_far], screen.upward), model.notes.tiles)
            slices = overlaid(slices, fixed[:-SCREEN])
            slices = np.concatenate([slices, spin(screen, strips, slices, fixed[-SCREEN:])])
            picture, step = picture.copy(), step + 1
            picture[so_far] = strips.picture(slices)
            yield picture


def take_turns[Lore](by_style: Mapping[int, Lore], course: Course, number: int, seed: int) -> list[Lore]:
    """For each screen of the run of this number, what is known of its style. Only those that run its way are given."""
    run = course.runs[number]
    if not by_style:
        raise Hopeless(f"this model has seen no level that runs {HEADINGS[run[0].upward]}; change the heading")
    shares = np.array([course.style.shares[style] for style in by_style]) + 1e-9
    # Styles take turns in proportion, two screens at a time, rather than by luck.
    turns = (stream(seed, "styles", number).random() + 0.618 * (np.arange(len(run)) // 2)) % 1
    return [list(by_style.values())[each] for each in np.searchsorted(shares.cumsum() / shares.sum(), turns)]


def has_seen(model: Model, upward: bool) -> bool:
    """Any array of a heading counts, so that one which is missing is reported as damage."""
    if not model.arrays:
        raise model.damaged("it has no arrays")
    return any(name.startswith(HEADINGS[upward]) for name in model.arrays)


@functools.lru_cache(maxsize=8)
def strips_of(model: Model, upward: bool) -> dict[int, Strips]:
    heading, plays_as = HEADINGS[upward], np.array(model.notes.tiles, np.uint8)
    if not has_seen(model, upward):
        return {}
    slices, places, styles = (model.arrays.get(heading + part, np.zeros(0)) for part in ("", " places", " styles"))
    if not (
        [each.dtype.name for each in (slices, places, styles)] == ["uint8", "int64", "int64"]
        and slices.shape == (places.size, SCREEN) == (*places.shape, SCREEN) == (*styles.shape, SCREEN)
        and slices.max(initial=0) < len(plays_as) < FREE
        and set(styles.tolist()) <= set(model.notes.styles)
        and _are_strips(places, styles)
    ):
        raise model.damaged(f"its strips that run {heading} are missing or malformed")
    return {
        style: Strips(slices[styles == style], places[styles == style], upward, plays_as)
        for style in np.unique(styles).tolist()
    }


def _are_strips(places: Numbers, styles: Numbers) -> bool:
    """Whether the places count up from 0 in each strip, which is of one style and no shorter than any that is cut."""
    lengths = np.diff(firsts := np.flatnonzero(places == 0), append=len(places))
    counted = np.array_equal(places, np.arange(lengths.sum()) - firsts.repeat(lengths))
    return counted and np.array_equal(styles, styles[firsts].repeat(lengths)) and all(lengths >= SHORTEST - SUMMIT)


def cut_strips(example: Example, upward: bool) -> Iterator[Grid]:
    """A band begins at the level's edge or at the void, and then every screen. It may lack its last line."""
    symbols, inside = example.symbols[::-1], example.inside[::-1]
    if upward:
        symbols, inside = symbols.T, inside.T
    depth = np.zeros((len(inside) + 1, inside.shape[1]), np.int64)
    for line in range(len(inside)):
        depth[line + 1] = (depth[line] + 1) * inside[line]
    for line in range(len(inside) - SCREEN + 2):
        band = (depth[line] % SCREEN == 0) & (depth[line + SCREEN - 1] >= depth[line] + SCREEN - 1)
        if not (upward or inside.all()):
            # Corners belong to the climbs.
            band &= (depth[line] == 0) & (depth[min(line + SHORTEST, len(inside))] < SHORTEST)
        for _, first, end in runs(band[np.newaxis]):
            if end - first >= SHORTEST:
                strip = symbols[np.minimum(line + np.arange(SCREEN), len(inside) - 1), first:end].T.copy()
                lacking = ~inside[min(line + SCREEN, len(inside)) - 1, first:end]
                strip[lacking, -1] = strip[lacking, -2]
                yield strip[:-SUMMIT] if upward else strip
