"""The space of a generator's dials. A mix is an array with a notch for each dial."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from game.engine.level import STYLES
from game.generators.contract import Setting
from game.learning.gaussian_process import Floats
from game.nursery.recipe import Recipe

Mix = NDArray[np.int64]

ENDS = 0.3
"""The chance that a dial thrown at random is thrown to an end, where generators often behave unlike anywhere else."""


class Mixes:
    def __init__(self, recipe: Recipe, hold: Collection[str] = ()) -> None:
        """The dials in `hold` stay as the recipe has them. Raises BadInput."""
        held, settings = {recipe.generator.dial(name).name for name in hold}, recipe.settings
        held |= set() if settings.get("treasure") else {"treasure"}  # Placement is never brought in unasked.
        self._recipe, self._dials = recipe, [dial for dial in recipe.generator.dials if dial.name not in held]
        # A dial that starts between two notches gains one there, so that it can be left alone.
        self._stops: list[list[Setting]] = [
            list(dial.stops) if dial.is_choice else sorted({*dial.stops, settings[dial.name]}) for dial in self._dials
        ]
        starts = [stops.index(settings[dial.name]) for dial, stops in zip(self._dials, self._stops, strict=True)]
        self.start, self._last = np.array(starts, np.int64), np.array([len(each) - 1 for each in self._stops], np.int64)
        self._styles = [number for number, dial in enumerate(self._dials) if dial.name in STYLES]
        self._is_choice = np.array([dial.is_choice for dial in self._dials], np.bool_)

    def recipe(self, mix: Mix) -> Recipe:
        return self._recipe.turned({dial.name: self._stops[n][mix[n]] for n, dial in enumerate(self._dials)})

    def is_sound(self, mix: Mix) -> bool:
        """Whether it may grow a level, and names its style if the start did."""
        recipe, start = self.recipe(mix), self._recipe
        plain = recipe.spelled_out() is recipe or start.spelled_out() is not start
        return plain and not start.generator.conflict(recipe.dials, start.generator.model)

    def places(self, mixes: Mix) -> Floats:
        """Each number runs from 0 to 1, and each choice has an axis to itself."""
        parts = [
            np.eye(last + 1)[notches] * 0.6 if is_choice else notches[:, np.newaxis] / max(last, 1)
            for notches, last, is_choice in zip(mixes.T, self._last, self._is_choice, strict=True)
        ]
        if len(self._styles) == len(STYLES):
            # Only their proportions count, and with none turned up it is the first.
            turned = np.concatenate([parts[n] for n in self._styles], axis=1) + 1e-9 * np.eye(len(STYLES))[0]
            for n, shares in zip(self._styles, turned.T / turned.sum(axis=1), strict=True):
                parts[n] = shares[:, np.newaxis]
        return np.concatenate([np.empty((len(mixes), 0)), *parts], axis=1)

    def effort(self, mixes: Mix) -> Floats:
        """How far the dials are from where they started: up to one for each."""
        turned = np.where(self._is_choice, 1, abs(mixes - self.start) / self._last.clip(1))
        return np.asarray(((mixes != self.start) * (0.4 + 0.6 * turned)).sum(axis=1))

    def thrown(self, count: int, rng: np.random.Generator) -> Mix:
        """The start, with some or all of its dials thrown at random."""
        shape = count, len(self.start)
        at_end = (rng.random(shape) < ENDS) & ~self._is_choice
        notches = np.where(at_end, rng.integers(0, 2, shape) * self._last, rng.integers(0, self._last + 1, shape))
        return np.where(rng.random(shape) < rng.uniform(0.2, 0.9, (count, 1)), notches, self.start)

    def nudged(self, mixes: Mix, rng: np.random.Generator) -> Mix:
        """Each with two dials or so turned a little, thrown, or put back."""
        steps = np.ceil(abs(rng.normal(0, 0.15, mixes.shape)) * self._last) * rng.choice((-1, 1), mixes.shape)
        near = (mixes + steps.astype(np.int64)).clip(0, self._last)
        other = np.where((rng.random(mixes.shape) < 0.5) & ~self._is_choice, near, self.thrown(len(mixes), rng))
        return np.where(rng.random(mixes.shape) * len(self.start) < 2, other, mixes)
