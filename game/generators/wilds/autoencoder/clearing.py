"""One straight run of a level as its noise clears, by windows that overlap and vote."""

import numpy as np

from game.engine.level import SCREEN
from game.engine.tiles import Grid
from game.generators.steps import FREE, overlaid
from game.generators.wilds.autoencoder.drills import NOISE, drawn, windows_of
from game.generators.wilds.strips import RUN_UP, Strips
from game.learning.denoiser import LENGTH, denoise
from game.learning.layers import Floats
from game.prover.perches import Flags

SAY = np.array([0.6, 1, 1, 0.6], np.float32)
"""How much a window's vote counts in each of its slices. At its ends it sees only one side."""
STRIDE = 2
STRETCH, LEAD = SCREEN // 2, 3
"""How many slices are tried at a time, and how many before them are drawn again if they fail."""


class Clearing:
    def __init__(self, weights: dict[str, Floats], hints: Floats, strips: Strips, rng: np.random.Generator) -> None:
        """`hints` has a row for each slice. Of `strips`, only the heading and the alphabet count."""
        self._weights, self._hints, self._strips, self._rng = weights, windows_of(hints).mean(axis=1), strips, rng
        self.slices = np.zeros((len(hints), SCREEN), np.uint8)
        self.fixed = np.full_like(self.slices, FREE)
        self.cloudy = np.zeros(len(hints), np.bool_)
        """The slices that are being drawn."""

    @property
    def picture(self) -> Grid:
        return self._strips.picture(self.slices)

    def cloud(self, slices: Flags) -> None:
        """Turn these to noise."""
        noise = drawn(self._weights["static"], self.slices.shape, self._rng)
        self.cloudy, self.slices = slices, overlaid(np.where(slices[:, None], noise, self.slices), self.fixed)

    def clear(self, noise: float, after: float, heat: float, phase: int) -> float:
        """One pass, from a share of noise to a lesser. Returns how many cells the network would change.

        Each cell takes a draw from the vote with the chance (noise - after) / noise, so all have done by the end.
        """
        self.slices = overlaid(self.slices, self.fixed)
        if not self.cloudy.any():
            return 0
        odds = self._vote(noise, phase)
        doubted = int((odds.argmax(axis=2) != self.slices[self.cloudy]).sum())
        turn = self._rng.random(odds.shape[:2]) * noise <= noise - after
        luck = self._rng.gumbel(size=(int(turn.sum()), odds.shape[2]))
        (cells := self.slices[self.cloudy])[turn] = (odds[turn] + heat * luck).argmax(axis=1)
        self.slices[self.cloudy] = overlaid(cells, self.fixed[self.cloudy])
        return doubted

    def faults(self) -> Flags:
        """The slices that boxy jumps do not cross, and the screens that are flat from end to end."""
        found = self._strips.is_dull(self.slices.reshape(-1, SCREEN, SCREEN)).repeat(SCREEN)
        reached = None
        for first in range(RUN_UP, len(found) - RUN_UP, STRETCH):
            reached = self._strips.get_across(self.slices[:first], reached, self.slices[first : first + STRETCH])
            found[first - LEAD : first + STRETCH] |= reached is None
        return found

    def _vote(self, noise: float, phase: int) -> Floats:
        """Log odds for each cell of the cloudy slices. The windows shift with the phase, so that no seam stays put."""
        cloudy, last = windows_of(self.cloudy[:, None])[..., 0], len(self.slices) - LENGTH
        firsts = np.unique([0, *range(phase % STRIDE, last, STRIDE), last])
        firsts = firsts[cloudy[firsts].any(axis=1)]
        hints = self._hints[firsts]
        hints[:, NOISE] = noise * cloudy[firsts]
        odds = denoise(self._weights, windows_of(self.slices)[firsts], hints)
        votes, says = np.zeros((*self.slices.shape, odds.shape[-1]), np.float32), np.zeros(len(self.slices), np.float32)
        for place, say in enumerate(SAY):
            votes[firsts + place] += say * odds[:, place]
            says[firsts + place] += say
        return votes[self.cloudy] / says[self.cloudy, None, None]
