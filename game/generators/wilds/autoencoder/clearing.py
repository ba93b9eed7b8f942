"""One straight run of a level as its noise clears, by windows that overlap and vote."""

import numpy as np

from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.steps import FREE, overlaid
from game.generators.wilds.autoencoder.drills import drawn, windows_of
from game.generators.wilds.strips import RUN_UP, Strips
from game.learning.denoiser import LENGTH, decode_slices, encode, traits_of
from game.learning.layers import NUMPY, Floats
from game.prover.perches import Flags, Numbers

PASSES = 2 * SCREEN
"""Noise clears in fronts that are this many slices apart, and each pass moves them on by one."""
SAY = np.array([0.1, 0.5, 1, 1], np.float32)
"""How much a window's vote counts for each of its slices, as it has practised them."""
WISDOM = 6
"""How many times more it counts for each of its slices that is clear."""
DISSENT = 4.0
"""In nats, what a slice loses for each painted cell that it does not have."""
STRETCH, LEAD = SCREEN // 2, 3
"""How many slices are tried at a time, and how many before them are drawn again if they fail."""


class Clearing:
    def __init__(self, weights: dict[str, Floats], hints: Floats, strips: Strips, rng: np.random.Generator) -> None:
        """`hints` has a row for each slice. Of `strips`, only the heading and the alphabet count."""
        self._weights, self._hints, self._strips, self._rng = weights, windows_of(hints).mean(axis=1), strips, rng
        self._known = weights["slices"].astype(np.uint8)
        self.slices = np.zeros((len(hints), SCREEN), np.uint8)
        self.fixed = np.full_like(self.slices, FREE)
        self.cloud(np.ones(len(hints), np.bool_))

    @property
    def picture(self) -> Grid:
        return self._strips.picture(overlaid(self.slices, self.fixed))

    def cloud(self, slices: Flags) -> None:
        """Turn these to noise."""
        self.noisy, numbers = slices.copy(), np.arange(len(slices))
        self.slices[slices] = drawn(self._weights["static"], (int(slices.sum()), SCREEN), self._rng)
        self._turns = (numbers - np.maximum.accumulate(np.where(slices, -1, numbers)) - 1) % PASSES

    def clear(self, turn: int, heat: float) -> None:
        """One pass: each slice whose turn it is becomes one that is drawn by the vote."""
        if not len(due := np.flatnonzero(self.noisy & (self._turns == turn))):
            return
        odds = self._wishes(due) @ self._weights["keys"].T
        if (fixed := self.fixed[due, None]).min() != FREE:
            odds -= DISSENT * ((fixed != FREE) & (fixed != self._known)).sum(axis=2)
        chosen = (odds + heat * self._rng.gumbel(size=odds.shape)).argmax(axis=1)
        self.slices[due], self.noisy[due] = self._known[chosen], False

    def faults(self) -> Flags:
        """The slices that boxy jumps do not cross, and the screens that are flat from end to end."""
        slices, reached = overlaid(self.slices, self.fixed), None
        found = self._strips.is_dull(slices.reshape(-1, SCREEN, SCREEN)).repeat(SCREEN)
        for first in range(RUN_UP, len(found) - RUN_UP, STRETCH):
            reached = self._strips.get_across(slices[:first], reached, slices[first : first + STRETCH])
            found[first - LEAD : first + STRETCH] |= reached is None
        return found

    def _wishes(self, due: Numbers) -> Floats:
        """For each of these slices, the weighted mean of what the windows that hold it want there."""
        firsts = (due[:, None] - np.arange(LENGTH)).clip(0, len(self._hints) - 1)
        seen = np.where(self.noisy[:, None], np.uint8(len(self._weights["static"])), overlaid(self.slices, self.fixed))
        traits, hints = traits_of(NUMPY, self._weights, windows_of(seen)[firsts.ravel()]), self._hints[firsts.ravel()]
        wishes = decode_slices(NUMPY, self._weights, encode(NUMPY, self._weights, traits, hints), hints)
        places = due[:, None] - firsts
        says = SAY[places] * WISDOM ** (~self.noisy[firsts[..., None] + np.arange(LENGTH)]).sum(axis=2)
        votes = wishes[np.arange(firsts.size), places.ravel()].reshape(*firsts.shape, -1)
        return np.asarray((votes * (says / says.sum(axis=1, keepdims=True))[..., None]).sum(axis=1), np.float32)
