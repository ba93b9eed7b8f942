"""A descent: the tomb or the wilds that the planted flower grows, and what is carried home from it."""

import dataclasses
from collections.abc import Callable
from typing import Any

from game.base.errors import Unmet
from game.base.paths import shipped
from game.base.seeds import derive, stream
from game.campaign.garden import LITTER_COST, Garden
from game.campaign.journey import Descent
from game.campaign.worlds import first_seed, tomb_dials, wild_dials, wild_seed
from game.engine.level import Level
from game.engine.world import TICKS_PER_SECOND, World, fields_of, is_taken, new_world, world_from_fields
from game.flowers.genome import Flower
from game.flowers.species import chart
from game.formats.level_text import level_text, parse_level, read_level
from game.generators.contract import Generator
from game.generators.tombs.dials import TombDials
from game.generators.tombs.tomb import TOMB
from game.generators.wilds.cvae import CVAE, CvaeDials
from game.nursery.gate import raise_level

WIN_BONUS = LITTER_COST
"""So that whoever finds the way out can always breed."""
PAR_BONUS = 5
SPARE_SEEDS = 8
TOMBS, WILDS = "Tomb", "Wilds"


@dataclasses.dataclass(frozen=True)
class Order:
    """All that decides the next level, so that it can be grown ahead of need."""

    dials: TombDials | CvaeDials | None = None
    """None for the first tomb, which is the same for everyone: a small one whose one pull plainly opens the way."""
    seed: int = 0
    title: str = ""

    def grow(self, watch: Callable[[Level], None] | None = None) -> Level:
        if self.dials is None:
            return read_level(shipped("levels/threshold.txt"))
        generator: Generator[Any] = TOMB if isinstance(self.dials, TombDials) else CVAE
        for spare in range(SPARE_SEEDS):
            try:
                level = raise_level(generator, self.dials, self.seed + spare, watch=watch).level
                return dataclasses.replace(level, title=self.title)
            except Unmet:
                continue
        raise Unmet("No world would grow from this flower. Plant another")


@dataclasses.dataclass(frozen=True)
class Haul:
    won: bool
    pollen: int
    """All that was added, bonuses included."""
    par_met: bool
    """In the wilds, par is the time to beat."""
    hinted: bool
    seeds: tuple[Flower, ...]


def next_place(garden: Garden) -> str:
    """The ruin grows wilds and tombs by turns."""
    return WILDS if garden.planted and garden.record.descents % 2 else TOMBS


def dials_for(flower: Flower, place: str) -> TombDials | CvaeDials:
    return wild_dials(flower) if place == WILDS else tomb_dials(flower)


def next_order(garden: Garden) -> Order:
    if not (plant := garden.planted):
        return Order()
    seed = derive(garden.record.seed, "tomb", garden.record.descents) % 1_000_000
    place = next_place(garden)
    return Order(dials_for(plant.flower, place), seed, f"{place} of the {chart().species[plant.species].name}")


class Expedition:
    """A descent under way."""

    def __init__(self, garden: Garden, level: Level | None = None) -> None:
        """Go down into `level` or, without one, take up the descent that was left waiting."""
        record = garden.record
        if level:
            rng, found = stream(record.seed, "seeds", record.descents), set(garden.herbarium())
            seeds = tuple(
                wild_seed(garden.planted.species, found, cell == level.prize, rng)
                if garden.planted
                else first_seed(rng)
                for cell in level.seeds
            )
            record.descent = Descent(level_text(level), fields_of(new_world(level)), seeds)
            garden.save()
        assert record.descent, "there is no descent to take up"
        self.garden, self.descent = garden, record.descent
        self.level = level or parse_level(self.descent.level)
        self.world: World = world_from_fields(self.level, self.descent.world)

    def suspend(self) -> None:
        self.descent.world = fields_of(self.world)
        self.garden.save()

    def come_home(self, par: int) -> Haul:
        """End the descent. Short of a win, one seed and half the pollen come home."""
        record, world = self.garden.record, self.world
        lying = sorted(zip(self.level.seeds, self.descent.seeds, strict=True), key=lambda s: s[0] != self.level.prize)
        seeds = [seed for cell, seed in lying if is_taken(world, self.level, cell)]
        in_time = not self.level.time_to_beat or world.tick <= self.level.time_to_beat * TICKS_PER_SECOND
        par_met = bool(world.won and in_time and world.pulls <= par and not self.descent.hinted)
        if world.won:
            pollen = int(world.pollen) + WIN_BONUS + PAR_BONUS * par_met
            if not seeds and not record.plants:
                seeds = [lying[-1][1]]  # One clings to the scarf: without a flower there is no game.
        else:
            pollen, seeds = int(world.pollen) // 2, seeds[:1]
        if world.won or world.pulls or not world.hearts:  # Stepping in and out is no descent.
            self.garden.new_day()
        record.pollen += pollen
        record.pouch += seeds
        record.descent = None
        record.descents += 1
        self.garden.save()
        return Haul(bool(world.won), pollen, par_met, self.descent.hinted, tuple(seeds))
