"""More windows than the corpus has: mirrored, stretched, and spliced from two. A small corpus is otherwise recited."""

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.generators.wilds.labels import Vocabulary
from game.generators.wilds.segments import WINDOW, windows
from game.learning.wavefront import DEPTH, HEADINGS, SIDE, Symbols, turned

TRUNK = tiles.TRUNK_LEFT, tiles.TRUNK_RIGHT
UNCUT = (
    (*TRUNK, tiles.FERRY),
    (*TRUNK, *tiles.CREATURES, tiles.THORNS, tiles.SPRING, tiles.LIFT, tiles.VINE, tiles.DOOR),
)
"""By heading, what a splice must not run beside: it would leave half of a thing, or a thing with no floor."""
STRETCHY = tiles.AIR, tiles.ROCK, tiles.LEDGE, tiles.BRITTLE, tiles.FERRY, tiles.POLLEN
FOOTING = 0b0011_1111_1111_1111, 0b0001_1111_1111_1000
"""By heading, the cells of a slice where a floor is neither a ceiling nor the wall of a shaft."""
LOOSENESS = 0, 6
"""By heading, how many bits of two slices' masks may differ for one to pass as the other."""
PARTNERS = 100
"""How many windows are tried for the seam of a blend."""


def mirror_table(frames: Symbols, words: Vocabulary) -> Symbols:
    """Each symbol's reflection: the halves of a trunk trade places."""
    table = np.arange(words.unknown + 1, dtype=np.uint8)
    for left in np.flatnonzero(words.playing_as(tiles.TRUNK_LEFT)):
        beside = frames[..., 1:][frames[..., :-1] == left]
        if len(beside := beside[words.playing_as(tiles.TRUNK_RIGHT)[beside]]):
            right = np.bincount(beside).argmax()
            table[left], table[right] = right, left
    return table


def slice_masks(grids: Symbols, words: Vocabulary) -> NDArray[np.uint32]:
    """Each slice of turned grids as bits: 16 for where it has floor, and 16 for where it has anything."""
    floor, filled = words.floor, ~words.playing_as(tiles.AIR)
    bits = 1 << np.arange(SIDE, dtype=np.uint32)
    return np.asarray(floor[grids] @ bits | filled[grids] @ bits << SIDE, np.uint32)


class Variations:
    def __init__(self, frames: Symbols, styles: NDArray[np.intp], words: Vocabulary) -> None:
        self.frames, self.styles = frames, styles
        self._stretchy = words.playing_as(*STRETCHY) | (np.arange(words.unknown + 1) == words.unknown)
        self._floor = words.floor
        self._seams, self._cuttable = [], []
        for heading in HEADINGS:
            # By place of the cut and then by window, what lies on its two sides.
            slices = turned(windows(frames), heading).swapaxes(0, 1)
            masks, free = (
                slice_masks(slices, words).astype(np.uint64),
                ~words.playing_as(*UNCUT[heading])[slices].any(2),
            )
            self._seams.append(masks[:-1] << 32 | masks[1:])
            self._cuttable.append(free[:-1] & free[1:])

    def stretched(self, frame: Symbols, rng: np.random.Generator) -> Symbols:
        """One column of the window doubled and another dropped, each from where the columns are most alike."""
        before, here = frame[:, DEPTH - 1 : DEPTH + SIDE - 1], frame[:, WINDOW]
        unlike = (before != here).sum(axis=0) - rng.gumbel(size=(2, SIDE))
        unlike[:, ~self._stretchy[here].all(axis=0)] = np.inf
        unlike[0, ~self._floor[here].any(axis=0)] = np.inf  # A gap may narrow, but never widen.
        unlike[:, 0] = unlike[:, -1] = np.inf  # The walls of a shaft.
        doubled, dropped = unlike.argmin(axis=1)
        if unlike[0, doubled] > 3 or unlike[1, dropped] > 3:
            return frame
        copies = np.ones(frame.shape[1], np.intp)
        copies[DEPTH + doubled] += 1
        copies[DEPTH + dropped] -= 1
        return frame.repeat(copies, axis=1)

    def crossed(self, first: int, heading: int, rng: np.random.Generator) -> Symbols:
        """After a slice with footing, the window goes on as another of its style that has the like in that place."""
        lasts, cuttable = self._seams[heading][:, first] >> 32, self._cuttable[heading]
        for cut in rng.permutation(np.flatnonzero(cuttable[:, first] & (lasts & FOOTING[heading] > 0)))[:3]:
            misfits = np.bitwise_count(self._seams[heading][cut] >> 32 ^ lasts[cut])
            differs = self._seams[heading][cut] != self._seams[heading][cut, first]
            fits = (misfits <= LOOSENESS[heading]) & cuttable[cut] & (self.styles == self.styles[first])
            if (fits & differs).any():
                return self._spliced(first, int(rng.choice(np.flatnonzero(fits))), heading, cut)
        return np.array(self.frames[first])

    def blended(
        self, first: int, partners: NDArray[np.bool_], heading: int, share: float, rng: np.random.Generator
    ) -> Symbols | None:
        """About `share` of the window's slices, its last or a band, come from one of the partners that fits there."""
        length = int(np.clip(rng.normal(share, 0.1) * SIDE, 3, SIDE - 3))
        start = SIDE - length if rng.random() < 0.5 else int(rng.integers(2, SIDE - length))
        cuts = [cut for cut in (start - 1, start + length - 1) if cut < SIDE - 1]
        seams, cuttable = self._seams[heading][cuts], self._cuttable[heading][cuts].all(axis=0)
        others = np.flatnonzero(cuttable & partners)
        if not (cuttable[first] and len(others)):
            return None
        others = others[rng.integers(len(others), size=PARTNERS)]
        misfits = np.bitwise_count(seams[:, others] ^ seams[:, first, None]).sum(axis=0)
        return self._spliced(first, others[misfits.argmin()], heading, *cuts)

    def _spliced(self, first: int, second: int, heading: int, cut: int, back: int = SIDE + DEPTH) -> Symbols:
        frame, band = np.array(self.frames[first]), slice(DEPTH + cut + 1, DEPTH + back + 1)
        turned(frame, heading)[band] = turned(self.frames[second], heading)[band]
        return frame
