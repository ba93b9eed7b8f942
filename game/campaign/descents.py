"""A descent under way: level, landing, door and level again, and what is carried home."""

import math
from dataclasses import dataclass, field, replace

from game.analysis.character import character
from game.analysis.realms import realm_of
from game.base.errors import Unmet
from game.base.seeds import stream
from game.campaign.charms.casket import Wearing
from game.campaign.charms.outing import bring_home, put_on
from game.campaign.charms.worn import Worn
from game.campaign.doors import lacking
from game.campaign.garden import Garden
from game.campaign.journey import Daily, Descent, Door, Leg, Route
from game.campaign.milestones import HEART
from game.campaign.orders import Order, ways_on
from game.campaign.prices import LITTER_COST
from game.campaign.tales.following import end_tale, hearts_after, tale_for, turn_page, windfall
from game.campaign.tales.tale import Tale
from game.campaign.wild_seeds import first_seeds, nearest_new_seed, wild_seed
from game.engine.level import SCREEN, Cell, Level
from game.engine.tick import step
from game.engine.world import HEARTS, REWIND, World, fields_of, is_taken, new_world, world_from_fields
from game.flowers.genome import Flower
from game.flowers.species import chart
from game.formats.level_text import level_text, parse_level

WIN_BONUS = LITTER_COST
"""So that whoever finds one way out can always breed."""
PAR_BONUS = 5
EARNEST = 10
"""Pollen that shows a first level was really tried."""


@dataclass(frozen=True)
class Haul:
    route: Route
    doors: tuple[Door, ...]
    legs: tuple[Leg, ...]
    known: frozenset[int]
    """The species found before."""
    stowaway: Flower | None = None
    """A seed that clung to the scarf."""
    charms: Wearing = field(default_factory=Wearing)
    tale: Tale | None = None

    @property
    def safe(self) -> bool:
        """Whether the last level was won. If not, one seed and half the pollen come home."""
        return self.legs[-1].won

    @property
    def levels_won(self) -> int:
        return sum(leg.won for leg in self.legs)

    @property
    def to_the_bottom(self) -> bool:
        return self.levels_won == len(self.route.places)

    @property
    def in_earnest(self) -> bool:
        """Stepping in and out, or into the first thorns, must be no free reroll of the ruin and the stall."""
        return bool(self.levels_won or self.legs[0].seeds or self.legs[0].pollen >= EARNEST)

    @property
    def ticks(self) -> int:
        return sum(leg.ticks for leg in self.legs)

    @property
    def windfall(self) -> int:
        return windfall(self.tale, self.legs, self.to_the_bottom) if self.tale else 0

    @property
    def gathered(self) -> int:
        return sum(leg.pollen for leg in self.legs) + self.windfall

    @property
    def pollen(self) -> int:
        if self.safe:
            return self.gathered
        return max(self.charms.pollen_after_a_fall(self.gathered), WIN_BONUS * bool(self.levels_won))

    @property
    def seeds(self) -> tuple[Flower, ...]:
        """The best first: new species, and among those the rumoured one and then the deepest."""
        seeds = [seed for leg in sorted(self.legs, key=lambda leg: leg.rumoured)[::-1] for seed in leg.seeds]
        seeds += self.tale.seeds if self.tale else ()
        seeds.sort(key=lambda seed: chart().classify(seed) in self.known)
        return (*seeds[: self.charms.seeds_kept(len(seeds), self.safe)], *filter(None, [self.stowaway]))


class Expedition:
    def __init__(self, garden: Garden, route: Route | None = None, level: Level | None = None) -> None:
        """Go down `route` into its first level or, without them, take up the descent that was left waiting."""
        self.garden, record = garden, garden.record
        if route:
            if route.date in record.journey.dailies:
                raise Unmet("You have made today’s descent. Another grows at midnight")
            record.descent = Descent(route, tale=tale_for(record, route), charms=put_on(record, route))
        assert record.descent, "there is no descent to take up"
        self.descent, self.route = record.descent, record.descent.route
        if level:
            self._enter(level, HEARTS - self.descent.charms.asks("two hearts"))
        else:
            self.level = parse_level(self.descent.level)
            self.world: World = world_from_fields(self.level, self.descent.world)
            self.worn = Worn(self.descent.charms, self.level, self.world)

    @property
    def depth(self) -> int:
        return len(self.descent.doors)

    @property
    def at_landing(self) -> bool:
        return self.descent.at_landing

    @property
    def haul(self) -> Haul:
        """What would come home from this landing."""
        descent = self.descent
        return Haul(
            self.route, descent.doors, descent.legs, self.garden.earned(), charms=descent.charms, tale=descent.tale
        )

    @property
    def hearts_onward(self) -> int:
        """A landing's rest mends one."""
        return min(int(self.world.hearts) + (not self.descent.charms.asks("no rest")), HEARTS)

    @property
    def prize(self) -> Cell:
        return self.level.prize or self.level.seeds[0]

    @property
    def rumour_is_here(self) -> bool:
        doors = self.descent.doors
        return bool(self.route.rumour and doors and not lacking(self.route, doors) and lacking(self.route, doors[:-1]))

    def ways_on(self) -> dict[Door, Order]:
        """Known from the moment that a level is entered, so that they can grow while it is played."""
        behind = [*(leg.character for leg in self.descent.legs[: self.depth]), character(self.level)]
        return ways_on(self.route, self.descent.doors, behind)

    def suspend(self) -> None:
        self.descent.world = fields_of(self.world)
        self.garden.save()

    def just_missed_a_seed(self) -> bool:
        """Whether the way out was touched with the rumoured seed, or any close by in the wilds, still lying."""
        close = bool(self.level.style) and math.dist(self.prize, self.level.exits[0]) < SCREEN
        return bool(
            self.world.won and (close or self.rumour_is_here) and not is_taken(self.world, self.level, self.prize)
        )

    def go_back_for_it(self) -> None:
        """Undo the win, and rewind to the last lamp or lever."""
        self.world.won = self.world.held = 0
        step(self.world, self.level.stage, REWIND)
        self.suspend()

    def leave_level(self, par: int) -> Leg:
        """Put the level behind, won or not."""
        world, level, descent = self.world, self.level, self.descent
        lying = sorted(zip(level.seeds, descent.seeds, strict=True), key=lambda seed: seed[0] != self.prize)
        seeds = tuple(seed for cell, seed in lying if is_taken(world, level, cell))
        par_met = self.worn.judge_par(par, descent.hinted)
        charmed = self.worn.settle(PAR_BONUS * par_met, descent.hinted, first=not self.depth)
        pollen = int(world.pollen + WIN_BONUS * world.won + PAR_BONUS * par_met + charmed)
        seeds += self._charmed_seeds()
        realm, ticks = 0 if level.vault else realm_of(level).number, int(world.tick)
        rumoured = self.rumour_is_here and is_taken(world, level, self.prize)
        leg = Leg(
            realm, character(level), bool(world.won), ticks, pollen, par_met, seeds, rumoured, level.title, charmed
        )
        descent.legs += (leg,)
        self.suspend()
        return leg

    def may_go_deeper(self) -> bool:
        return self.at_landing and self.haul.safe and not self.haul.to_the_bottom

    def go_through(self, door: Door, level: Level) -> None:
        if not (self.may_go_deeper() and door in self.ways_on()):
            raise Unmet("There is no such door here")
        hearts = self.hearts_onward
        if tale := self.descent.tale:
            turn_page(tale, list(self.ways_on()).index(door), self.route, self.garden.earned())
            hearts = hearts_after(tale.here.lines, hearts)
        self.descent.doors += (door,)
        self._enter(level, hearts)

    def come_home(self) -> Haul:
        """End the descent, from a landing or after `leave_level`."""
        if tale := self.descent.tale:
            end_tale(self.garden.record, tale, self.route, self.garden.earned(), self.haul.to_the_bottom)
        record, haul = self.garden.record, replace(self.haul, stowaway=self._stowaway())
        record.pollen += haul.pollen
        record.pouch += haul.seeds
        record.descent = None
        if self.route.date:
            record.journey.dailies[self.route.date] = Daily(haul.levels_won, haul.ticks)
        if haul.in_earnest:
            record.descents += 1
            self.garden.new_day()
            bring_home(record, haul.charms, haul.levels_won)
        self.garden.save()
        return haul

    def _stowaway(self) -> Flower | None:
        """Until the Heart opens, nobody who has won a level comes home without a new species."""
        haul = self.haul
        if HEART.reached(self.garden) or not haul.levels_won or {*map(chart().classify, haul.seeds)} - haul.known:
            return None
        if not self.route.flower:
            return self.descent.seeds[0]
        rng = stream(self.garden.record.seed, "stowaway", self.garden.record.descents)
        return nearest_new_seed(chart().classify(self.route.flower), haul.known, rng)

    def _charmed_seeds(self) -> tuple[Flower, ...]:
        """None for stepping into the first thorns, and home again."""
        record, flower, count = self.garden.record, self.route.flower, self.worn.gifts.use("seed")
        if not (flower and count and (self.world.won or self.depth)):
            return ()
        near, rng = chart().classify(flower), stream(record.seed, "charmed seeds", record.descents, self.depth)
        return tuple(wild_seed(near, self.garden.earned(), self.depth, False, rng) for _ in range(count))

    def _enter(self, level: Level, hearts: int) -> None:
        self.level, self.world, descent = level, new_world(level), self.descent
        self.world.hearts, descent.charms.marks = hearts, set()
        self.worn = Worn(descent.charms, level, self.world)
        descent.level, descent.seeds = level_text(level), self._sow()
        descent.hinted, descent.found_levers = False, set()
        if self.route.flower and not level.vault:
            self.garden.record.journey.realms.add(realm_of(level).number)
        self.suspend()

    def _sow(self) -> tuple[Flower, ...]:
        record, route = self.garden.record, self.route
        rng = stream(record.seed, "seeds", record.descents, self.depth)
        if not route.flower:
            return first_seeds(len(self.level.seeds), rng)
        near, deepest = chart().classify(route.flower), self.depth == len(route.places) - 1
        carried = {chart().classify(seed) for leg in self.descent.legs for seed in leg.seeds}
        found = self.garden.earned() | carried
        return tuple(
            chart().seed_of(route.rumour.species, rng)
            if route.rumour and self.rumour_is_here and cell == self.prize
            else wild_seed(near, found, self.depth, cell == self.prize and deepest, rng)
            for cell in self.level.seeds
        )
