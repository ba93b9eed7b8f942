"""A simulated player who knows every route and has a good eye for buds."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.base.seeds import stream
from game.campaign.descents import Expedition, next_order
from game.campaign.garden import Garden, new_record
from game.campaign.record import Plant
from game.engine.tick import run
from game.engine.world import TICKS_PER_SECOND
from game.flowers.breeding import Breeding
from game.flowers.species import chart
from game.prover.proof import win_with_seeds
from game.prover.survey import Survey

EAGER = Breeding(wildness=0.8)


@dataclass(frozen=True)
class Report:
    descent: int
    place: str
    won: bool
    seconds: float
    species: int
    seeds: int
    pulls: int
    par: int
    litters: int
    pollen: int


def play_as_expert(seed: int, descents: int) -> Iterator[Report]:
    garden, rng = Garden(new_record(seed)), stream(seed, "expert")
    record = garden.record
    for number in range(1, descents + 1):
        trip = Expedition(garden, next_order(garden).grow())
        survey, world = Survey(trip.level), trip.world
        if (replay := win_with_seeds(trip.level)) is not None:
            run(world, trip.level.stage, replay)
        haul = trip.come_home(survey.par)
        while record.pouch:
            garden.bloom()
        while (mother := _promising(garden, rng)) and not garden.why_not_breed(mother):
            buds, found = garden.breed(mother, how=EAGER).buds, garden.herbarium()
            garden.keep(max(range(len(buds)), key=lambda bud: chart().classify(buds[bud]) not in found))
        if record.plants:
            garden.plant_at_gate(record.plants[rng.integers(len(record.plants))])
        seconds = round(int(world.tick) / TICKS_PER_SECOND, 1)
        counts = len(haul.seeds), int(world.pulls), survey.par, record.litters, record.pollen
        yield Report(
            number, "wilds" if trip.level.style else "tomb", haul.won, seconds, len(garden.herbarium()), *counts
        )


def _promising(garden: Garden, rng: np.random.Generator) -> Plant | None:
    """A plant in bloom, likelier the more blank places surround it on the chart."""
    blanks = set(range(len(chart().species))) - set(garden.herbarium())
    parents = {plant.species: plant for plant in garden.record.plants if plant.blooms}
    if not (blanks and parents):
        return None
    odds = np.array([0.01 + sum(chart().distance(species, blank) < 1.5 for blank in blanks) for species in parents])
    return parents[int(rng.choice(list(parents), p=odds / odds.sum()))]
