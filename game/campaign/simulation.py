"""A whole campaign with no screen, played by a simulated player through the campaign's actions and the real engine."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from game.base.seeds import stream
from game.campaign.charms.cards import Card
from game.campaign.charms.wearer import play_wearing, tend_charms, wearable
from game.campaign.descents import Expedition, Haul
from game.campaign.doors import toward_rumour
from game.campaign.garden import Garden, new_record
from game.campaign.gardener import Gardener
from game.campaign.orders import Order, first_order
from game.campaign.players import Player
from game.campaign.routes import route_for
from game.campaign.trials.alcove import visit
from game.engine.level import Level
from game.engine.world import TICKS_PER_SECOND
from game.learning.neat import pick
from game.prover.survey import gentle_survey


@dataclass(frozen=True)
class Report:
    descent: int
    won: bool
    """To the bottom: a simulated player never turns home early."""
    seconds: float
    """In its levels."""
    species: int
    levels: int
    levels_won: int
    seeds: int
    litters: int
    pollen: int
    ending: bool
    clock: float
    """Seconds of the whole campaign so far, with the garden."""
    growing_ms: float


class Campaign:
    def __init__(self, player: Player, seed: int, charms: Sequence[Card] | None = None) -> None:
        """It wears these `charms`, or else writes its own."""
        self._charms = None if charms is None else wearable(charms)
        self.garden, self._player = Garden(new_record(seed)), player
        self.gardener = Gardener(self.garden, player, stream(seed, "player"))
        self._descents, self._growing = 0, 0.0

    def day(self) -> Report:
        """One descent, and all that the garden then offers."""
        garden, gardener, self._growing = self.garden, self.gardener, 0
        haul, self._descents = self.descend(), self._descents + 1
        for chore in (gardener.open_seeds, gardener.trade, gardener.breed, gardener.try_the_heart):
            chore()
        tend_charms(gardener, self._charms)
        return Report(
            descent=self._descents,
            won=haul.to_the_bottom,
            seconds=round(haul.ticks / TICKS_PER_SECOND, 1),
            species=garden.species_earned(),
            levels=len(haul.route.places),
            levels_won=haul.levels_won,
            seeds=len(haul.seeds),
            litters=garden.record.litters,
            pollen=garden.record.pollen,
            ending=garden.record.heart.ended,
            clock=round(gardener.clock, 1),
            growing_ms=round(1000 * self._growing, 1),
        )

    def descend(self) -> Haul:
        garden, gardener = self.garden, self.gardener
        gardener.plant()
        gardener.spend("gate")
        route = route_for(garden, garden.planted)
        trip = Expedition(garden, route, self._grow(first_order(route)))
        while True:
            trip.descent.hinted = play_wearing(trip, self._player.hands, gardener.rng)
            leg = trip.leave_level(gentle_survey(trip.level).par if route.places[trip.depth] == "tomb" else 0)
            gardener.clock += leg.ticks / TICKS_PER_SECOND
            gardener.spend("door")
            if not trip.may_go_deeper():
                return trip.come_home()
            gardener.clock += visit(trip, self._player)
            ways = trip.ways_on()
            rumoured = toward_rumour(route, trip.descent.doors, ways)
            door = rumoured if rumoured and gardener.has_a_plan() else pick(list(ways), gardener.rng)
            trip.go_through(door, self._grow(ways[door]))

    def _grow(self, order: Order) -> Level:
        began = time.perf_counter()
        level = order.grow()
        self._growing += time.perf_counter() - began
        return level
