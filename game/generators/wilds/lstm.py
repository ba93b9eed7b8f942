"""Wilds written a tile at a time by an LSTM, with a player's path among them (Summerville and Mateas 2016)."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import SCREEN
from game.formats.model_file import Model
from game.generators.contract import Setting, dial
from game.generators.steps import ALOFT, Painted, as_symbols
from game.generators.wilds.course import Course
from game.generators.wilds.dials import WildDials
from game.generators.wilds.primer import MARKS, blank_letter, cues_for
from game.generators.wilds.scriptorium import KIND, LEARNER, heard, unpack
from game.generators.wilds.strips import take_turns
from game.generators.wilds.wild import Told, wild_generator
from game.learning.layers import Floats
from game.learning.penman import LEAD
from game.learning.quill import Quill
from game.learning.wavefront import turned

STROKE = 4
"""The slices of one step."""
HEATS, RAREST = (0.5, 0.85, 1.2), (0.1, 0.02, 0.004)
"""At the least wildness, the middle and the most."""
LEANS = 1.5, 1.5, 1.5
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


PRESETS: dict[str, dict[str, Setting]] = {
    "calm": {"difficulty": 1, "leaping": 3, "creatures": 3, "wildness": 3},
    "hard": {"difficulty": 9, "leaping": 7, "creatures": 7},
}


def fill(dials: LstmDials, course: Course, model: Model, seed: int, attempt: int, painted: Painted) -> Iterator[Told]:
    lore, plays_as = unpack(model), np.array(model.notes.tiles, np.uint8)
    blank, lean, step, written = blank_letter(len(plays_as)), _lean(dials, plays_as), 0, 0
    heat, rarest = (float(np.interp(dials.wildness, (0, 5, 10), stops)) for stops in (HEATS, RAREST))
    in_turn = 1 + lore.penman.cells(STROKE).argsort().reshape(STROKE, SCREEN)
    picture, trail = np.zeros((2, *course.shape), np.uint8)
    for number, run in enumerate(course.runs):
        upward, length = run[0].upward, min(len(run) * SCREEN, dials.length - written)
        area = slice(run[-1].row, run[0].row + SCREEN), slice(run[0].column, run[-1].column + SCREEN)
        styles = np.repeat(take_turns({each: each for each in lore.styles[upward]}, course, number, seed), SCREEN)
        dangers = np.repeat(np.array([screen.challenge for screen in run], np.float32), SCREEN)
        cues = heard(cues_for(upward, styles[:length], lore.trodden, dangers[:length]), lore.settings)
        quill, rng = Quill(lore.hand, len(cues), blank), stream(seed, KIND, attempt, number)
        quill.write(cues[:LEAD], np.tile(CERTAIN * (np.arange(blank + 1) == blank), (LEAD, SCREEN, 1)), heat, rarest)
        for first in range(0, length, STROKE):
            stroke = slice(first, min(first + STROKE, length))
            fixed = as_symbols(turned(painted.fixed(course.shape, step)[area], upward)[stroke], model.notes.tiles)
            luck = lean + rng.gumbel(size=(*fixed.shape, blank + 1)).astype(np.float32)
            luck[..., :blank] += CERTAIN * (fixed[..., None] == np.arange(blank) % len(plays_as))
            letters, _ = quill.write(cues[LEAD:][stroke], luck, heat, rarest)
            marks, symbols = np.divmod(letters, len(plays_as))
            picture, trail, step, written = picture.copy(), trail.copy(), step + 1, written + len(letters)
            turned(picture[area], upward)[stroke], turned(trail[area], upward)[stroke] = plays_as[symbols], marks
            thread = np.zeros_like(trail)
            turned(thread[area], upward)[stroke] = in_turn[: len(letters)]
            caption = f"Letter {written * SCREEN:,} of {dials.length * SCREEN:,}"
            caption += ". White is the path that it imagines" * lore.trodden
            yield Told(picture, caption, trail=trail, thread=thread)


def _lean(dials: LstmDials, plays_as: tiles.Grid) -> Floats:
    """What the dials add to each letter's logit. The blank is never drawn."""
    leaping, pollen, creatures = np.multiply(LEANS, np.array([dials.leaping, dials.pollen, dials.creatures]) / 5 - 1)
    by_symbol = pollen * (plays_as == tiles.POLLEN) + creatures * tiles.among(plays_as, *tiles.CREATURES)
    by_letter = by_symbol + leaping * (np.arange(MARKS) == ALOFT)[:, None]
    return np.append(by_letter, -CERTAIN).astype(np.float32)


LSTM = wild_generator(
    KIND, "Wilds written tile by tile, along the path of a player that it imagines.", LstmDials, fill, LEARNER, PRESETS
)
