from game.base.seeds import stream
from game.campaign.garden import Garden, new_record
from game.campaign.gardener import Gardener
from game.campaign.players import PLAYERS
from game.campaign.prices import LITTER_COST
from game.campaign.simulation import Campaign
from game.flowers.species import chart
from underbloom import sample_flower


def garden_of(count):
    garden = Garden(new_record(1))
    garden.record.pouch, garden.record.pollen = [sample_flower(seed) for seed in range(count)], 100
    for _ in range(count):
        garden.bloom()
    return garden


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


def test_the_expert_plays_the_loop_and_the_same_seed_gives_the_same_campaign():
    one, other = Campaign(PLAYERS["expert"], 3), Campaign(PLAYERS["expert"], 3)
    first, second = one.day(), one.day()
    assert (first.won, first.levels, first.seeds) == (True, 1, 3)
    assert (second.won, second.levels, second.seeds) == (True, 3, 5)
    assert first.litters == 1 and second.species > first.species + 3
    assert other.day().clock == first.clock and other.garden.planted.flower == one.garden.record.plants[0].flower


def test_the_novice_is_slower_and_still_has_a_flower_within_three_minutes():
    novice, expert = Campaign(PLAYERS["novice"], 4), Campaign(PLAYERS["expert"], 4)
    assert novice.day().seconds > 2 * expert.day().seconds
    assert novice.gardener.discoveries[0] < 180


def test_breeding_by_eye_closes_in_on_a_ghost():
    garden = garden_of(1)
    ghost = (garden.planted.species + 3) % 16 + garden.planted.species // 16 * 16
    gardener = Gardener(garden, PLAYERS["expert"], stream(0))
    while not garden.has_earned(ghost):
        garden.new_day()
        garden.record.pollen = LITTER_COST
        gardener.breed_toward([ghost])
        assert garden.record.litters < 25


def test_the_gardener_goes_on_shopping_after_a_haggle_is_used_up():
    garden = garden_of(1)
    for species in chart().species[:6]:
        garden.welcome(species.specimen)
    garden.record.pollen = 1000
    garden.record.charms.boons.held["haggle"] = 5
    Gardener(garden, PLAYERS["expert"], stream(0)).trade()
    assert len(garden.record.today.bought) > 1 and not garden.record.charms.boons["haggle"]
