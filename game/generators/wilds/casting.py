"""Choosing each screen's latents and labels from a model's repertoire. Merits are in nats."""

import numpy as np
from numpy.typing import ArrayLike

from game.generators.wilds.course import Screen
from game.generators.wilds.labels import SIDES, Vocabulary
from game.generators.wilds.repertoire import Repertoire, edges_of
from game.learning.layers import Floats
from game.learning.vae import BARRED, WANTED
from game.learning.wavefront import Symbols

WRONG_SIDE = np.array([6, 6, 30, 30], np.float32)
"""For each of SIDES. A wall in the way across gets a doorway, but nothing takes the place of a climb."""
WRONG_SHARE, WRONG_STYLE = 5, 20
KINSHIP = 2.0
"""For an element that is more at home in the blend than in the segment's own style."""
AMOUNT, NONE_AT_ALL = 3.5, 25
FAVOURED = 3.5
BUSTLE = 2.5
MISFIT = 0.45
"""For each cell of the seam."""
REPEAT = 12
CHALLENGE_SPREAD = 0.17


class Casting:
    """For one level. `amounts` run from -1, none at all, to 1."""

    def __init__(self, repertoire: Repertoire, words: Vocabulary, styles: ArrayLike, amounts: ArrayLike) -> None:
        self._repertoire, self._words = repertoire, words
        asked, turns = np.asarray(styles, np.float32), np.asarray(amounts, np.float32)
        self._merit: Floats = repertoire.amounts @ (AMOUNT * turns) + BUSTLE * repertoire.bustles
        self._merit -= NONE_AT_ALL * np.sign(repertoire.amounts @ (turns == -1))
        self._merit -= np.abs(repertoire.styles - asked) @ np.full_like(asked, WRONG_SHARE / 2)
        self._merit -= WRONG_STYLE * np.sign(repertoire.styles @ (asked == 0))
        elements = (repertoire.labels[:, : len(words.elements)] == WANTED).astype(np.float32)
        usual = repertoire.styles.T @ elements / (repertoire.styles.sum(axis=0)[:, None] + 1)
        self._merit += KINSHIP * np.einsum("ij,ij->i", elements @ usual.T, asked - repertoire.styles)
        self._sides = np.ascontiguousarray(repertoire.labels[:, [words.number(side) for side in SIDES]].T)
        lengths = np.sqrt(np.einsum("ij,ij->i", repertoire.latents, repertoire.latents))
        self._directions = repertoire.latents / (lengths[:, None] + 1e-9)

    def favour(self, label: str) -> None:
        self._merit += FAVOURED * (self._repertoire.labels[:, self._words.number(label)] == WANTED)

    def choose(self, before: Screen, screen: Screen, after: Screen, behind: Symbols, rng: np.random.Generator) -> int:
        """A draw by merit. At the ends of a course, `before` or `after` is the screen itself."""
        repertoire, column, row = self._repertoire, screen.column, screen.row
        goes = np.where(
            [before.column < column, after.column > column, after.row < row, before.row > row], WANTED, BARRED
        )
        # Any run across can begin or end a level, and the corpus's own beginnings are too few.
        minded = [before is not screen or screen.upward, after is not screen or screen.upward, True, True]
        merit = self._merit - (WRONG_SIDE * minded) @ (self._sides != goes.astype(np.int8)[:, None])
        # Corners are few, and a narrow choice among them would give every level the same ones.
        is_corner = screen.upward and not (before.upward and after.upward)
        spread = CHALLENGE_SPREAD * (3 if is_corner else 1)
        merit -= np.square(repertoire.challenges - screen.challenge) / (2 * spread**2)
        if before is not screen:
            # A perfect seam is worth no more than a good one, or the level would retrace one of the corpus.
            misfits = np.bitwise_count(repertoire.edges ^ edges_of(behind[None], self._words)[0])
            merit -= MISFIT * misfits.astype(np.float32).clip(2, 30)
        chosen = int((merit - np.log(rng.standard_exponential(len(merit), np.float32) + 1e-9)).argmax())
        # Latents that point the same way are the same set piece, which a level should use once.
        self._merit -= REPEAT * (2.5 * (self._directions @ self._directions[chosen]) - 1.25).clip(0, 1)
        return chosen
