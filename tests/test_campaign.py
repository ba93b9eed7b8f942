import pytest

from game.base.errors import Unmet
from game.base.seeds import stream
from game.campaign.descents import PAR_BONUS, WIN_BONUS, Expedition, next_order
from game.campaign.expert import play_as_expert
from game.campaign.garden import LITTER_COST, Garden, new_record
from game.campaign.worlds import tomb_dials, wild_seed
from game.engine.tick import run
from game.flowers.species import chart
from game.generators.tombs.tomb import TOMB
from game.prover.bot import gather_seeds, travel
from game.prover.survey import Survey
from underbloom import sample_flower


def garden_of(count):
    garden = Garden(new_record(1))
    garden.record.pouch, garden.record.pollen = [sample_flower(seed) for seed in range(count)], 100
    for _ in range(count):
        garden.bloom()
    return garden


def descent(garden, *, seeds=False, win=False):
    trip = Expedition(garden, next_order(garden).grow())
    survey = Survey(trip.level)
    if seeds:
        run(trip.world, trip.level.stage, gather_seeds(survey, trip.world))
    if win:
        run(trip.world, trip.level.stage, travel(survey, trip.world, survey.to_exit))
    return trip


@pytest.mark.parametrize(("hinted", "bonus"), [(False, PAR_BONUS), (True, 0)])
def test_par_earns_a_bonus_only_unhinted(hinted, bonus):
    trip = descent(Garden(new_record(1)), win=True)
    trip.descent.hinted = hinted
    assert trip.come_home(par=1).pollen == trip.world.pollen + WIN_BONUS + bonus


def test_a_lost_descent_keeps_the_prize_and_half_the_pollen():
    trip = descent(garden := Garden(new_record(1)), seeds=True)
    trip.world.pollen, trip.world.hearts = 9, 0
    trip.come_home(par=1)
    assert garden.record.pouch == [trip.descent.seeds[trip.level.seeds.index(trip.level.prize)]]
    assert garden.record.pollen == 4


def test_the_first_win_always_brings_a_seed():
    trip = descent(Garden(new_record(1)), win=True)
    trip.world.taken[:] = 0
    assert len(trip.come_home(par=1).seeds) == 1


def test_a_suspended_descent_is_taken_up_where_it_was():
    trip = descent(garden := Garden(new_record(1)), seeds=True)
    trip.suspend()
    assert Expedition(garden).world.tobytes() == trip.world.tobytes()


def test_only_the_first_of_a_species_is_a_discovery():
    garden = Garden(new_record(1))
    garden.record.pouch = [sample_flower(0)] * 2
    assert [garden.bloom().discovery for _ in range(2)] == [True, False]


def test_a_litter_costs_pollen_and_a_bloom_of_each_parent():
    garden = garden_of(2)
    litter = garden.breed(*garden.record.plants)
    assert len(set(litter.buds)) == 6
    assert (garden.record.pollen, [plant.blooms for plant in garden.record.plants]) == (100 - LITTER_COST, [2, 2])
    kept = garden.keep(4).plant
    assert (kept.flower, kept.parents, garden.record.litter) == (litter.buds[4], (0, 1), None)


def test_reloading_gives_the_same_litter():
    one, other = garden_of(1), garden_of(1)
    assert one.breed(one.planted) == other.breed(other.planted)


def test_blooms_run_out_and_a_descent_restores_them():
    garden = garden_of(1)
    for _ in range(3):
        garden.breed(garden.planted)
        garden.keep(0)
    with pytest.raises(Unmet, match="no blooms"):
        garden.breed(garden.planted)
    descent(garden).come_home(par=3)
    assert garden.planted.blooms == 0
    descent(garden, win=True).come_home(par=3)
    assert garden.planted.blooms == 3


def test_every_flower_sets_dials_that_are_in_range_and_follow_its_looks():
    flowers = [species.specimen for species in chart().species]
    dials = [tomb_dials(flower) for flower in flowers]
    for each in dials:
        assert TOMB.tune({name: getattr(each, name) for name in each.__struct_fields__}) == each
    for trait, dial in (("petals", "width"), ("layers", "levers")):
        values = [
            getattr(each, dial)
            for _, each in sorted(zip(flowers, dials, strict=True), key=lambda pair: getattr(pair[0], trait))
        ]
        assert values == sorted(values) and values[0] < values[-1]


def test_wild_seeds_are_wild_and_near_and_a_prize_is_new():
    rng, wild = stream(0), {species.number for species in chart().species if species.wild}
    seeds = [chart().classify(wild_seed(20, set(), False, rng)) for _ in range(60)]
    assert set(seeds) <= wild
    assert sum(chart().distance(20, seed) for seed in seeds) / 60 < 2.6
    assert chart().classify(wild_seed(20, wild - {max(wild)}, True, rng)) == max(wild)


def test_the_expert_plays_the_loop():
    reports = list(play_as_expert(seed=3, descents=4))
    assert all(report.won and report.seeds == {"tomb": 3, "wilds": 1}[report.place] for report in reports)
    assert [report.place for report in reports[:3]] == ["tomb", "wilds", "tomb"]
    assert reports[0].species < reports[-1].species and reports[-1].litters >= 4
