"""Worn charms at work in one level. They answer the tick's events, and touch nothing in it but hearts and pollen."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.campaign.charms.casket import Wearing
from game.campaign.charms.occasions import HEEDED, occasions
from game.campaign.charms.terms import EFFECTS, TOLLS, eased_time
from game.engine import tiles
from game.engine import world as events
from game.engine.level import Cell, Level
from game.engine.vault import EAST, GATHER, GOAL, NORTH, SOUTH, WEST
from game.engine.world import HEARTS, TICKS_PER_SECOND, TILE, World, is_taken, set_bit

DRAW_REACH = 5
DRAWN_BY = events.JUMPED | events.LANDED | events.GOT_POLLEN
STUNG = "stung"


class Woke(NamedTuple):
    place: int
    """Among the cards worn."""


class Drew(NamedTuple):
    grain: Cell


class Warded(NamedTuple):
    """A ward took a hurt."""


type Sign = Woke | Drew | Warded


class Worn:
    def __init__(self, wearing: Wearing, level: Level, world: World) -> None:
        self.wearing, self.gifts, self._level, self._world = wearing, wearing.gifts, level, world
        self.signs: list[Sign] = []
        """What has happened, for whoever shows it to take away."""

    def left(self, place: int) -> int:
        """The wakings that a charm still has."""
        return self.wearing.cards[place].wakings - self.wearing.woken[place]

    def asleep(self, place: int) -> bool:
        return self.left(place) <= 0 or (self.wearing.cards[place].cost == "shy" and STUNG in self.wearing.marks)

    def notice(self, happened: int) -> int:
        """Call after each tick with its events. Returns them as they stand once the charms have had their say."""
        world, marks = self._world, self.wearing.marks
        if not self.wearing.cards:
            return happened
        if happened & events.HURT and not world.warded and self.gifts.use("ward", 1):
            world.hearts += 1
            self.signs.append(Warded())
        if happened & events.GOT_SEED:
            self.gifts.use("fireflies", 1)
        if happened & DRAWN_BY and self.gifts["draw"] and self._draw():
            happened |= events.GOT_POLLEN
        if happened & HEEDED:
            for trigger, mark in occasions(happened, world, self._level, STUNG not in marks):
                self._meet(trigger, mark)
        if happened & events.HURT:
            marks.add(STUNG)
        return happened & ~events.LOST if world.hearts else happened

    def judge_par(self, par: int, hinted: bool) -> bool:
        """Whether par is met, which is a trigger too. In the wilds it is a time, and in a vault every chamber."""
        world, vault, seconds = self._world, self._level.vault, eased_time(self._level.time_to_beat, self.gifts["time"])
        in_time = not seconds or world.tick <= seconds * TICKS_PER_SECOND
        few_pulls = world.pulls <= par + self.gifts["time"]
        thorough = int(world.entered).bit_count() == len(vault.chambers) if vault else few_pulls
        if met := bool(world.won and in_time and thorough and (not hinted or self.gifts["hint"])):
            self._meet("par", "")
        return met

    def settle(self, bonus: int, hinted: bool, first: bool) -> int:
        """The pollen that the charms add or take as the level is left. `bonus` is what par has earned."""
        wearing, won = self.wearing, bool(self._world.won)
        self.gifts.use("hint", int(hinted and bonus > 0))
        # Stepping into the first thorns, and home again, must earn nothing.
        given = self.gifts.use("pollen") * (won or not first)
        toll = sum(TOLLS.get(card.cost, 0) for card in wearing.cards) * won + bonus * wearing.asks("no bonus")
        return max(given - toll, -int(self._world.pollen) - bonus)

    def _meet(self, trigger: str, mark: object) -> None:
        wearing, world = self.wearing, self._world
        called = [place for place, card in enumerate(wearing.cards) if card.trigger == trigger]
        if not called or (occasion := f"{trigger} {mark}") in wearing.marks:
            return
        wearing.marks.add(occasion)
        for place in called:
            effect = EFFECTS[wearing.cards[place].effect]
            if self.asleep(place) or (effect.gift == "heart" and world.hearts == HEARTS):
                continue
            if effect.gift == "heart":
                world.hearts += 1
            else:
                self.gifts.add(effect.gift, effect.amount)
            wearing.woken[place] += 1
            self.signs.append(Woke(place))

    def _draw(self) -> bool:
        world, level, grains, drawn = self._world, self._level, _loose_grains(self._level), False
        for column, row in grains[np.hypot(*(grains - (world.x / TILE, world.y / TILE - 1)).T) < DRAW_REACH].tolist():
            hidden = is_taken(world, level, (column, row)) or level.grids[world.levers][row, column] == tiles.ROCK
            if not hidden and self.gifts.use("draw", 1):
                set_bit(world.taken, int(level.stage.numbers[row, column]))
                world.pollen += 1
                self.signs.append(Drew((column, row)))
                drawn = True
        return drawn


@functools.lru_cache(maxsize=4)
def _loose_grains(level: Level) -> NDArray[np.int64]:
    """Not those that a chamber asks to be gathered: it looks at its goal only when the tick takes one."""
    loose = level.things == tiles.POLLEN
    for ward in level.stage.wards:
        if ward[GOAL] == GATHER:
            loose[ward[NORTH] : ward[SOUTH], ward[WEST] : ward[EAST]] = False
    return np.argwhere(loose)[:, ::-1]
