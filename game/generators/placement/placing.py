"""Laying pollen and seeds on a level: where the network expects them, and only where they can be fetched."""

import dataclasses
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.base.seeds import stream
from game.engine import tiles
from game.engine.level import MAX_PICKUPS, SCREEN, Level
from game.engine.tiles import Grid
from game.formats.model_file import Model
from game.generators.placement.dials import USUAL
from game.generators.placement.heat import Heat
from game.generators.placement.model import FINDS, own_model
from game.generators.placement.reach import Reach
from game.generators.steps import Step
from game.learning.heat_net import NEAR
from game.learning.layers import Floats
from game.prover.perches import Flags
from game.prover.proof import SIDE_PATH, win_with_seeds

ROUNDS, SHOWN_EVERY = 12, 4
LUCK = 0.3
"""In nats: enough to break ties, and for another seed to give another layout."""
MOST_SEEDS, BOLD_TRIES = 8, 3
CROWDED = 10.0
"""In nats, what a seed loses by lying near the start, an exit or another."""
BLAZING = 0.25
"""The chance at which the heat map is at its brightest."""


class Placing:
    def __init__(self, level: Level, model: Model | None = None, within: Flags | bool = True) -> None:
        """Only the cells `within` change. Raises Unmet if the level cannot surely be won."""
        self._reach, self._heat = Reach(level), Heat(level.picture, model or own_model())
        self._open = np.ones(level.things.shape, np.bool_) & within
        for chamber in level.vault.chambers if level.vault else ():
            self._open[chamber.cells] &= chamber.goal != "gather"
        # In a tomb or a vault each seed is a puzzle's reward, and a model that has seen none has no opinion.
        self._sows = self._heat.rates[1] > 0 and not (level.levers or level.vault)
        lifted = (level.things == tiles.POLLEN) | (level.things == tiles.SEED) & self._sows
        lifted &= self._open & ~_way_to_the_prize(level, self._reach.perches)
        self.bare = dataclasses.replace(level, things=level.things * ~lifted)
        self._open &= (self.bare.things == tiles.NOTHING) & (level.grids[0] == tiles.AIR)
        self._open &= ~tiles.among(level.grids, tiles.ROCK, tiles.THORNS).any(axis=0)

    @cached_property
    def room(self) -> Flags:
        """Where pollen may go."""
        return self._open & self._reach.touched()

    def steps(self, amount: int, seed: int) -> Iterator[Step]:
        """The last has the finished level."""
        rng, things = stream(seed, "placement"), self.bare.things.copy()
        luck = LUCK * rng.gumbel(size=(len(FINDS), *things.shape))
        perches = int((self._open & self._reach.perches & tiles.footholds(self.bare.picture)).sum())
        grains, seeds = (round(rate * perches * amount / USUAL) for rate in self._heat.rates)
        spare = MAX_PICKUPS - MOST_SEEDS - int(tiles.among(things, *FINDS, tiles.POD).sum())
        grains, laid = max(min(grains, int(self.room.sum()), spare), 0), 0
        yield Step.of(self.bare, "Bare terrain")
        odds = self._heat.odds(self._open, tiles.among(things, *FINDS))
        yield self._step(things, "Where the placement network expects pollen", odds[0])
        if self._sows and spare >= 0:
            things = self._sown(odds[1] + luck[1], min(max(seeds, not self.bare.seeds), MOST_SEEDS))
        done = 0
        while laid < grains:
            odds = self._heat.odds(self.room & (things == tiles.NOTHING), tiles.among(things, *FINDS))[0]
            if done % SHOWN_EVERY == 0 and done < ROUNDS:
                caption = f"{laid} of {grains} grains, each seen by the next" if laid else "What is within reach"
                yield self._step(things, caption, odds)
            if not (chosen := _peaks(odds + luck[0])[: min(-(-grains // ROUNDS), grains - laid)]):
                break
            things.flat[chosen], laid, done = tiles.POLLEN, laid + len(chosen), done + 1
        sown = int((things == tiles.SEED).sum()) - len(self.bare.seeds)
        caption = f"{laid} grains" + f" and {sown} seed{'s' * (sown > 1)}" * bool(sown)
        yield Step.of(dataclasses.replace(self.bare, things=things), caption)

    def _step(self, things: Grid, caption: str, odds: Floats) -> Step:
        heat = np.sqrt(np.exp(np.minimum(odds - np.log(BLAZING), 0)))
        level = dataclasses.replace(self.bare, things=things.copy())
        return Step(lambda: level, caption, whole=True, heat=(255 * heat).astype(np.uint8))

    def _sown(self, odds: Floats, count: int) -> Grid:
        """The things, with each seed on the likeliest firm perch that the bot fetches it from, by bold moves or not."""
        level, (rows, columns), misses = self.bare, np.indices(odds.shape), 0
        firm = np.zeros_like(self._open)
        firm[:-1] = self._reach.conceivable[:-1] & tiles.among(level.picture[1:], tiles.ROCK, tiles.LEDGE)
        odds = np.where(firm, odds, -np.inf)
        for column, row in (level.start, *level.exits, *level.seeds):
            odds -= CROWDED * (np.hypot(columns - column, rows - row) < SCREEN / 2)
        while count and odds.max() > -np.inf and misses < 2 * BOLD_TRIES:
            row, column = divmod(int(odds.argmax()), level.width)
            (things := level.things.copy())[row, column] = tiles.SEED
            if fetched := win_with_seeds(sown := dataclasses.replace(level, things=things)) is not None:
                level = sown
            count, misses = count - fetched, misses + (not fetched)
            odds[np.hypot(columns - column, rows - row) < (SCREEN if fetched else NEAR)] = -np.inf
            odds[~self._reach.perches & (misses >= BOLD_TRIES)] = -np.inf
        return level.things.copy()


def _way_to_the_prize(level: Level, perches: Flags) -> Flags:
    """The prize stays, and so does the pollen on the bold steps up to it."""
    cells = np.zeros_like(perches)
    if level.prize:
        column, row = level.prize
        cells[row : row + SIDE_PATH, max(column - SIDE_PATH, 0) : column + SIDE_PATH] = not level.levers
        cells &= tiles.footholds(level.picture) & ~perches
        cells[row, column] = True
    return cells


def _peaks(odds: Floats) -> list[int]:
    """The cells that are the likeliest of all that the network sees from them, the likeliest first."""
    highest = np.pad(odds, NEAR, constant_values=-np.inf)
    for axis in (0, 1):
        highest = sliding_window_view(highest, 2 * NEAR + 1, axis).max(axis=2)
    cells = np.flatnonzero((odds == highest) & (odds > -np.inf))
    return list(cells[np.argsort(-odds.flat[cells], kind="stable")])
