"""Wilds written a tile at a time by an LSTM, with a player's path among them (Summerville and Mateas 2016)."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.contract import Setting, dial
from game.generators.steps import ALOFT, Painted, as_symbols
from game.generators.wilds.course import Course, cells_of
from game.generators.wilds.dials import WildDials
from game.generators.wilds.primer import MARKS, blank_letter, cues_for
from game.generators.wilds.scriptorium import KIND, LEARNER, Lore, heard, unpack
from game.generators.wilds.strips import take_turns
from game.generators.wilds.wild import Told, wild_generator
from game.learning.layers import Floats
from game.learning.penman import LEAD
from game.learning.quill import Quill
from game.learning.wavefront import turned
from game.prover.perches import Flags

STROKE = 4
"""The slices of one step."""
HEATS, RAREST = (0.55, 0.85, 1.2), (0.1, 0.015, 0.004)
"""At the least wildness, the middle and the most."""
SPICE, POLLEN_SPICE = 0.5, 0.3
"""A cool draw keeps the ground clean but starves all that is rare. This gives some back, to all but the plain."""
PLAIN = tiles.AIR, tiles.ROCK, tiles.LEDGE, tiles.TRUNK_LEFT, tiles.TRUNK_RIGHT, tiles.FERRY
LEAN = 1.5
"""How far a dial's ends move the logits of leaping, pollen and creatures."""
CERTAIN = np.float32(1e4)
"""Luck that no other letter can beat."""


class LstmDials(WildDials, frozen=True):
    leaping: Annotated[
        int, dial("Leaping", "How eagerly the player that it imagines leaves the ground. The land follows.", 0, 10)
    ] = 5
    pollen: Annotated[int, dial("Pollen", "How much pollen it scatters.", 0, 10)] = 5
    creatures: Annotated[int, dial("Creatures", "How many creatures live here.", 0, 10)] = 5
    wildness: Annotated[int, dial("Wildness", "How often it writes something other than the likeliest.", 0, 10)] = 5
    care: Annotated[int, dial("Care", "How often it rewrites a stretch where its imagined path breaks.", 0, 10)] = 4


PRESETS: dict[str, dict[str, Setting]] = {
    "paper": {"care": 0},
    "calm": {"difficulty": 1, "leaping": 3, "creatures": 3, "wildness": 3},
    "hard": {"difficulty": 9, "leaping": 7, "creatures": 7},
}


def fill(dials: LstmDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted) -> Iterator[Told]:
    lore, plays_as = unpack(model), np.array(model.notes.tiles, np.uint8)
    in_turn = 1 + lore.penman.cells(STROKE).argsort().reshape(STROKE, SCREEN)
    (picture, trail), step, written = np.zeros((2, *course.shape), np.uint8), 0, 0
    for number, run in enumerate(course.runs):
        upward, length = run[0].upward, min(len(run) * SCREEN, dials.length - written)
        area = cells_of(run)
        styles = np.repeat(take_turns({each: each for each in lore.styles[upward]}, course, number, seed), SCREEN)
        dangers = np.repeat(np.array([screen.challenge for screen in run], np.float32), SCREEN)
        cues = heard(cues_for(upward, styles[:length], lore.trodden, dangers[:length]), lore.settings)
        writer = Writer(lore, plays_as, dials, cues)
        for first in range(0, length, STROKE):
            stroke = slice(first, min(first + STROKE, length))
            fixed = as_symbols(turned(painted.fixed(course.shape, step)[area], upward)[stroke], model.notes.tiles)
            # Each stroke has its own luck, whatever the dials, so that a small turn of one changes less.
            drawn, marks = writer.write(stroke, fixed, stream(seed, KIND, attempt, number, first))
            picture, trail, thread = picture.copy(), trail.copy(), np.zeros_like(trail)
            for grid, part in (picture, drawn), (trail, marks), (thread, in_turn[: len(drawn)]):
                turned(grid[area], upward)[stroke] = part
            step, written = step + 1, written + len(drawn)
            caption = f"Letter {written * SCREEN:,} of {dials.length * SCREEN:,}"
            caption += ". White is the path that it imagines" * lore.trodden
            yield Told(picture, caption, trail=trail, thread=thread)


class Writer:
    """The string of one straight run."""

    def __init__(self, lore: Lore, plays_as: Grid, dials: LstmDials, cues: Floats) -> None:
        self._plays_as, self._cues, self._blank = plays_as, cues[LEAD:], blank_letter(len(plays_as))
        self._lean, self._takes = _lean(dials, plays_as), 1 + dials.care * lore.trodden
        self._heat, self._rarest = (float(np.interp(dials.wildness, (0, 5, 10), stops)) for stops in (HEATS, RAREST))
        self._quill, self._path = Quill(lore.hand, len(cues), self._blank), np.zeros(SCREEN, np.bool_)
        blanks = np.tile(CERTAIN * (np.arange(self._blank + 1) == self._blank), (LEAD, SCREEN, 1))
        self._quill.write(cues[:LEAD], blanks, self._heat, self._rarest)

    def write(self, stroke: slice, fixed: Grid, rng: np.random.Generator) -> tuple[Grid, Grid]:
        """Tiles and marks: the first take whose path is whole, or failing that the least broken."""
        paint, takes = CERTAIN * (fixed[..., None] == np.arange(self._blank) % len(self._plays_as)), []
        for _ in range(self._takes):
            luck, quill = self._lean + rng.gumbel(size=(*fixed.shape, self._blank + 1)), self._quill.fork()
            luck[..., :-1] += paint
            letters, _ = quill.write(self._cues[stroke], luck.astype(np.float32), self._heat, self._rarest)
            marks, symbols = np.divmod(letters, len(self._plays_as))
            drawn = self._plays_as[symbols]
            # The examples' paths begin a little way in.
            takes.append((breaks(self._path, marks > 0, drawn) * bool(stroke.start), quill, drawn, marks))
            if not takes[-1][0]:
                break
        _, self._quill, drawn, marks = min(takes, key=lambda take: take[0])
        self._path = marks[-1] > 0
        return drawn, marks


def breaks(before: Flags, path: Flags, drawn: Grid) -> int:
    """The slices in which an imagined path does not go on from the last, and the cells where it is inside rock."""
    last = np.vstack([before, path[:-1]])
    near = last | ~last.any(axis=1, keepdims=True)
    near[:, 1:] |= last[:, :-1]
    near[:, :-1] |= last[:, 1:]
    walled = tiles.SOLID.take(drawn) & ~tiles.among(drawn, tiles.BRITTLE, tiles.DOOR)
    return int((~(path & near).any(axis=1)).sum() + (path & walled).sum())


def _lean(dials: LstmDials, plays_as: Grid) -> Floats:
    """What the dials add to each letter's logit. The blank is never drawn."""
    leaping, pollen, creatures = LEAN * (np.array([dials.leaping, dials.pollen, dials.creatures]) / 5 - 1)
    by_symbol = (pollen + POLLEN_SPICE) * (plays_as == tiles.POLLEN) + creatures * tiles.among(
        plays_as, *tiles.CREATURES
    )
    by_symbol += SPICE * ~tiles.among(plays_as, *PLAIN)
    by_letter = by_symbol + leaping * (np.arange(MARKS) == ALOFT)[:, None]
    return np.append(by_letter, -CERTAIN).astype(np.float32)


LSTM = wild_generator(
    KIND, "Wilds written tile by tile, along the path of a player that it imagines.", LstmDials, fill, LEARNER, PRESETS
)
