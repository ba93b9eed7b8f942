import datetime
import functools
import itertools
import json

import msgspec
import pytest

from game.analysis.character import character
from game.base.errors import BadInput, Unmet
from game.base.seeds import stream
from game.campaign.descents import PAR_BONUS, WIN_BONUS, Expedition
from game.campaign.doors import SPOKES, bearing_after, lacking, offered_doors
from game.campaign.garden import Garden, new_record
from game.campaign.journey import Bearing, Door, Route
from game.campaign.orders import Order, first_order, order_for, woven_by
from game.campaign.record import Record
from game.campaign.routes import THRESHOLD, daily_route, route_for, route_of
from game.campaign.saves import encode
from game.campaign.scouting import scout
from game.campaign.weavers import GUESTS, guest_at, recipe_of
from game.campaign.wild_seeds import REACH, first_seeds, wild_around, wild_seed
from game.campaign.worlds import bearing_of, tomb_dials, wild_dials
from game.cli import run
from game.engine.level import Lever
from game.engine.tick import run as play
from game.engine.tiles import ROCK
from game.flowers.pressing import to_png
from game.flowers.species import chart
from game.generators.tombs.cave import Noise, erode, grow_caves
from game.generators.tombs.dials import TombDials
from game.generators.tombs.tomb import TOMB
from game.generators.wilds.cvae import CVAE, CvaeDials
from game.nursery.gate import raise_level
from underbloom import check, parse_level, sample_flower

SPECIMENS = [species.specimen for species in chart().species]
grown = functools.cache(Order.grow)


def setting_out(route=None):
    garden = Garden(new_record(1))
    if route is not THRESHOLD:
        garden.welcome(SPECIMENS[60])
    route = route or route_for(garden, garden.planted)
    return Expedition(garden, route, grown(first_order(route)))


def finish(trip, *, won=True, seeds=True, pollen=20, hearts=3):
    trip.world.won, trip.world.pollen, trip.world.hearts, trip.world.taken[:] = won, pollen, hearts, 255 * seeds
    return trip.leave_level(par=9)


def go_deeper(trip):
    ways = trip.ways_on()
    door = next(door for door in (*lacking(trip.route, trip.descent.doors), *ways) if door in ways)
    trip.go_through(door, grown(ways[door]))


def reloaded(trip):
    return Expedition(Garden(msgspec.json.decode(encode(trip.garden.record), type=Record)))


def test_every_flower_sets_dials_that_are_in_range_and_follow_its_looks():
    for generator, dials_of in ((TOMB, tomb_dials), (CVAE, wild_dials)):
        for dials in map(dials_of, SPECIMENS):
            assert generator.tune(msgspec.structs.asdict(dials)) == dials
    flower = SPECIMENS[60]
    lengths = [wild_dials(msgspec.structs.replace(flower, petals=count)).length for count in range(4, 15)]
    levers = [tomb_dials(msgspec.structs.replace(flower, layers=count)).levers for count in range(1, 5)]
    assert lengths == sorted(lengths) and lengths[0] < lengths[-1] and levers == sorted(set(levers))


def test_a_small_turn_of_hue_never_jumps_to_another_world():
    wheel = [wild_dials(msgspec.structs.replace(SPECIMENS[60], hue=step / 200)) for step in range(201)]
    for style in ("meadow", "spire", "works"):
        shares = [getattr(dials, style) for dials in wheel]
        assert max(shares) == 1 and max(abs(a - b) for a, b in itertools.pairwise(shares)) < 0.21


@pytest.mark.parametrize("earned", [0, 35])
def test_doors_come_in_twos_and_threes_and_can_always_lead_to_the_rumour(earned):
    for seed, flower in enumerate(SPECIMENS):
        route, taken = route_of(flower, seed, earned), ()
        assert chart().species[route.rumour.species].rarity == "rare" and len(route.rumour.doors) > 1
        for _ in route.places[1:]:
            doors = offered_doors(route, taken, SPOKES[:-1] * (seed % 2))
            assert 2 <= len({door.spoke for door in doors}) == len(doors) <= 3
            for door in doors:
                before, after = (bearing_after(route, way) for way in (taken, (*taken, door)))
                moved = {spoke: getattr(after, spoke) - getattr(before, spoke) for spoke in SPOKES}
                assert moved.pop(door.spoke) * door.way >= 2 and not any(moved.values())
            taken += (next(door for door in (*lacking(route, taken), *doors) if door in doors),)
        assert not lacking(route, taken)


@pytest.mark.parametrize("spoke", SPOKES)
def test_a_door_keeps_its_promise(spoke):
    route = msgspec.structs.replace(route_of(SPECIMENS[60], 5, 0), places=("wilds", "wilds"))
    before = character(grown(first_order(route)))
    assert character(order_for(route, (Door(spoke, 1),), [before]).grow())[spoke] > before[spoke]


def test_character_counts_a_ledge_once_however_long_its_track():
    level = parse_level("...................>\n.@.b..~~~~..^^..S..#\n######....##########")
    seen = character(level)
    assert [round(seen[spoke] * 16 / 100) for spoke in SPOKES[:-1]] == [4, 1, 2, 1, 1]
    assert seen["height"] == 1 / 19


def test_rarer_flowers_and_a_fuller_herbarium_grow_deeper_and_fiercer_descents():
    common, rare = (next(s.specimen for s in chart().species if s.rarity == each) for each in ("common", "rare"))
    routes = [route_of(flower, 0, earned) for flower, earned in ((common, 0), (rare, 0), (rare, 20), (rare, 40))]
    assert [len(route.places) for route in routes] == [3, 3, 4, 5]
    assert [route.menace for route in routes] == sorted({route.menace for route in routes})
    assert [route.deep_levers for route in routes] == ["none", "none", "grain", "both"]
    assert bearing_after(routes[-1], ()) == bearing_of(rare)


def test_the_deep_levers_are_exactly_another_rule_and_another_start():
    dials = TombDials(width=40, height=24, iterations=2, deep_levers="both")
    caves = grow_caves(dials, [Lever("rule"), Lever("start")], noise := Noise(dials, 3, 0))
    for state, grid in enumerate(caves.distinct[caves.of_state]):
        stone = (noise.other_stone() if state & 2 else noise.stone())[None] * 100 < dials.chance
        rule = "chimneys" if state & 1 else "caverns"
        assert ((grid == ROCK) == erode(erode(stone, rule), rule)[0]).all()
    assert len({cave.tobytes() for cave in caves.distinct}) == 4
    tomb = raise_level(TOMB, TombDials(width=48, height=27, pulls=2, deep_levers="both"), 0)
    assert {"rule", "start"} < {lever.kind for lever in tomb.level.levers} and not tomb.proof.dead_ends


def test_wild_seeds_are_wild_and_near_and_grow_rarer_with_depth():
    rng, rare_share = stream(0), []
    for depth in (0, 4):
        seeds = [chart().species[chart().classify(wild_seed(26, (), depth, False, rng))] for _ in range(60)]
        assert all(seed.wild and chart().distance(26, seed.number) <= REACH for seed in seeds)
        rare_share.append(sum(seed.rarity == "rare" for seed in seeds))
    assert rare_share[0] < rare_share[1]
    *found, last = [species.number for species in wild_around(26)]
    assert chart().classify(wild_seed(26, found, 0, True, rng)) == last


def test_the_first_three_seeds_grow_unlike_worlds():
    for seed in range(5):
        assert len({bearing_of(flower).height for flower in first_seeds(3, stream(seed))}) == 3


@pytest.mark.parametrize(("hinted", "bonus"), [(False, PAR_BONUS), (True, 0)])
def test_par_earns_a_bonus_only_unhinted(hinted, bonus):
    trip = setting_out(THRESHOLD)
    trip.descent.hinted = hinted
    assert finish(trip).pollen == 20 + WIN_BONUS + bonus


@pytest.mark.parametrize("route", [THRESHOLD, None])
def test_a_win_with_empty_hands_still_brings_a_new_species_and_a_litter(route):
    finish(trip := setting_out(route), seeds=False, pollen=0)
    trip.come_home()
    assert trip.garden.bloom().discovery and not trip.garden.why_not_breed(trip.garden.planted)


def test_following_the_rumour_brings_its_seed_and_each_landing_mends_one_heart():
    trip = setting_out()
    while finish(trip, hearts=1) and trip.may_go_deeper():
        go_deeper(trip)
        assert trip.world.hearts == 2
    haul = trip.come_home()
    assert haul.to_the_bottom and len(haul.seeds) == 5 and haul.pollen == trip.garden.record.pollen
    assert chart().classify(haul.seeds[0]) == trip.route.rumour.species
    assert len(trip.garden.record.journey.realms) >= 2 and trip.garden.record.descent is None


def test_a_rumoured_seed_that_was_passed_can_be_gone_back_for():
    trip = setting_out()
    while not trip.rumour_is_here:
        finish(trip)
        go_deeper(trip)
    play(trip.world, trip.level.stage, check(trip.level).replay)
    assert trip.just_missed_a_seed()
    trip.go_back_for_it()
    world = reloaded(trip).world
    assert not world.won and (world.x, world.y) == (world.mark_x, world.mark_y)


def test_a_loss_keeps_one_seed_and_half_of_all_the_pollen():
    first = finish(trip := setting_out())
    go_deeper(trip)
    finish(trip, won=False, hearts=0, pollen=9)
    assert not trip.may_go_deeper()
    haul = trip.come_home()
    assert haul.pollen == (first.pollen + 9) // 2 and len(haul.seeds) == 1 and trip.garden.bloom().discovery


def test_stepping_in_and_out_gives_nothing_and_starts_no_new_day():
    finish(trip := setting_out(), won=False, seeds=False, pollen=0, hearts=0)
    trip.come_home()
    record = trip.garden.record
    assert (record.pollen, record.pouch, record.today.number) == (0, [], 0)
    assert route_for(trip.garden, trip.garden.planted) == trip.route


def test_gifts_do_not_stop_a_descent_from_bringing_new_species():
    trip = setting_out()
    for species in chart().species:
        if species.wild and species.number != 60:
            trip.garden.receive(species.specimen)
    finish(trip, seeds=False)
    trip.come_home()
    assert trip.garden.bloom().discovery and trip.garden.species_earned() == 2


def test_a_descent_is_taken_up_in_its_level_and_at_its_landing():
    trip = setting_out()
    trip.world.pollen = 7
    trip.suspend()
    assert reloaded(trip).world.tobytes() == trip.world.tobytes() and not reloaded(trip).at_landing
    finish(trip)
    again = reloaded(trip)
    assert again.may_go_deeper() and (again.ways_on(), again.haul) == (trip.ways_on(), trip.haul)
    with pytest.raises(Unmet, match="no such door"):
        again.go_through(Door("gaps", 1), again.level)


def test_the_daily_descent_is_the_same_for_everyone_and_made_once():
    route = daily_route(datetime.date(2027, 1, 2))
    assert route == daily_route.__wrapped__(datetime.date(2027, 1, 2)) != daily_route(datetime.date(2027, 1, 3))
    finish(trip := setting_out(route))
    trip.come_home()
    assert trip.garden.record.journey.dailies["2027-01-02"].levels == 1
    with pytest.raises(Unmet, match="today"):
        Expedition(trip.garden, route, trip.level)


def test_the_command_grows_a_flowers_descent_by_the_doors_named(tmp_path, capsys):
    (flower := tmp_path / "flower.png").write_bytes(to_png(sample_flower(3), 16))
    last_door = next(scout(route_of(sample_flower(3), 0, 0))).doors[-1]
    assert run(["descent", str(flower), "--door", last_door.upper(), "--out", str(tmp_path), "--json"]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [row["place"] for row in rows] == ["wilds", "tomb", "wilds"] and rows[1]["door"] == last_door
    assert parse_level((tmp_path / "descent-3-of-3.txt").read_text()).title == rows[2]["realm"]
    for bad in ([str(flower), "--out", str(tmp_path)], [], ["--daily", "2 January"], [str(flower), "--daily"]):
        assert run(["descent", *bad]) == 2
    with pytest.raises(BadInput, match="choose from"):
        list(scout(route_of(sample_flower(3), 0, 0), ["sideways"]))


def test_a_guest_weaves_a_deeper_wild_and_gives_way_if_it_cannot_keep_the_doors_promise():
    dials = CvaeDials(length=64, meadow=1)
    kept = Order(dials, 3, Door("creatures", 1), 0.0, guest="mdmc").grow()
    assert woven_by(kept) == "Woven by the Bricklayer" and character(kept)["creatures"] > 0
    beyond_it = Order(dials, 3, Door("creatures", 1), 0.0, guest="mdmc", earlier=((Door("springs", 1), 99.0),))
    assert woven_by(beyond_it.grow()) == "Woven by the Dreamer"


def test_every_guest_gets_its_turn_and_none_weaves_twice_in_a_descent():
    turns = [[guest_at(Route(None, seed, ("wilds",)), depth) for depth in range(5)] for seed in range(20)]
    assert all(not each[0] and len(set(each)) == 5 for each in turns) and set().union(*turns) == {"", *GUESTS}
    assert all(recipe_of(guest, CvaeDials(), 0, 9).dials.difficulty == 10 for guest in GUESTS)


def test_each_spoke_of_a_bearing_sets_the_dial_of_its_name():
    dials = wild_dials(SPECIMENS[60], Bearing(gaps=1, creatures=2, thorns=3, springs=4, moving_ledges=6, height=5))
    assert (dials.gaps, dials.creatures, dials.thorns, dials.springs, dials.moving_ledges) == (1, 2, 3, 4, 6)
    assert dials.treasure == 0
