import functools
import json

import msgspec
import numpy as np
import pygame
import pytest

import underbloom
from benchmarks import tales as bench
from game.base.errors import BadInput, Unmet
from game.base.seeds import stream
from game.campaign.descents import Expedition
from game.campaign.garden import Garden, new_record
from game.campaign.orders import Order, first_order
from game.campaign.routes import route_of
from game.campaign.tales.following import hearts_after, tale_for, windfall
from game.campaign.tales.fortunes import GIFT, TOLL, WAGER, fortunes_of
from game.campaign.tales.pacing import pace
from game.campaign.tales.plot import learn
from game.campaign.tales.shelf import folder, own_plots, plot_named, shelf, take_in
from game.campaign.tales.tale import Line, Passage, Tale
from game.campaign.visions import behold, outlook, reach_of, ways_foreseen
from game.cli import run
from game.flowers.species import chart
from game.formats.tellings import holds_tellings, parse_situation, read_situation, situation_text
from game.learning.optics import reachability_plot
from game.learning.plot_graph import learn_graph
from game.nursery.worker import Growth
from game.ui.app import App
from game.ui.scenes.beyond import Beyond
from game.ui.scenes.storybook import Storybook
from game.ui.shots.puppeteer import Puppeteer

ROUTE = msgspec.structs.replace(route_of(chart().species[60].specimen, 5, 0), places=("wilds",) * 3, rumour=None)
grown = functools.cache(Order.grow)
HERON = """The Heron

A heron stands in the gate. You offer it a fish. It bows, and drops a seed at your feet.

There is a heron at the gate. You give the heron your fish. With a bow it drops you a seed.

The gate is blocked by a heron! You throw a fish. It drops a seed, and bows.

You meet a heron by the gate. You duck between its legs. It pinches your hood and flies away.

A heron guards the gate. You dive through its legs. It flies off, after one pinch of your hood.

In the gate waits a grey heron. You crawl between those legs. It pinches your hood, then flies.
"""


def with_no_garden(record):
    pygame.display.init()
    pygame.event.clear()
    return Puppeteer(App(pygame.Surface((320, 180), depth=32), record))


def at_a_landing(passage=None):
    record = new_record(1)
    record.descents, record.journey.realms = 2, {0}
    trip = Expedition(Garden(record), ROUTE, grown(first_order(ROUTE)))
    trip.descent.tale.here = passage or trip.descent.tale.here
    return bench.won_anyhow(trip, stream("tales"))


def test_optics_orders_points_as_scikit_learn_does():
    from sklearn.cluster import compute_optics_graph

    points = stream("optics").random((40, 2))
    distances = np.linalg.norm(points - points[:, np.newaxis], axis=2)
    settings = {"max_eps": np.inf, "p": 2, "metric_params": None, "algorithm": "brute", "leaf_size": 30, "n_jobs": 1}
    order, _, reach, _ = compute_optics_graph(distances, min_samples=3, metric="precomputed", **settings)
    ours = reachability_plot(distances, 3)
    assert ours[0].tolist() == order.tolist() and np.allclose(ours[1], reach[order])


def test_a_graph_learns_order_exclusion_and_what_may_be_skipped():
    graph = learn_graph(
        [[0, fork, *([3] * skip), *errands, 6] for fork in (1, 2) for skip in (0, 1) for errands in ((4, 5), (5, 4))], 7
    )
    assert graph.before[0, 1:].all() and not (graph.before[4, 5] or graph.before[5, 4])
    assert np.argwhere(graph.excludes).tolist() == [[1, 2], [2, 1]]
    assert graph.optional.nonzero()[0].tolist() == [3] and graph.ending.nonzero()[0].tolist() == [6]
    assert graph.ways()[frozenset({0, 1})] == (3, 4, 5) and graph.ways()[frozenset({0, 1, 4})] == (5,)


def test_tellings_that_go_round_in_a_circle_make_no_loop():
    graph = learn_graph([[0, 1, 3], [1, 2, 3], [2, 0, 3]] * 3, 4)
    assert not (graph.before & graph.before.T).any() and graph.ways()


def test_tellings_with_no_order_are_refused():
    with pytest.raises(Unmet, match="what comes first"):
        learn_graph([[*range(20), 20], [*range(19, -1, -1), 20]], 21).ways()


@pytest.mark.parametrize("name", bench.OWN)
def test_the_learned_order_holds_in_fresh_tellings(name):
    taught = list(zip(bench.OWN[name].tellings, bench.LABELS["shipped"][name].split(), strict=True))
    fresh = zip(read_situation(bench.FRESH / f"{name}.txt").tellings, bench.LABELS["fresh"][name].split(), strict=True)
    tally = bench.scored(name, taught, list(fresh))
    assert tally["agreed"] >= 0.9 * tally["pairs"] and tally["found"] >= 0.75 * tally["sentences"]
    assert tally["pure"] >= 0.98 * tally["clustered"] and tally["events"] == tally["recovered"] == tally["written"]


def test_every_tale_ends_and_ours_speak_at_every_door():
    for plot in (*own_plots(), *(learn(bench.muddled(seed)) for seed in range(3))):
        assert bench.unended(plot, range(1))[0] == 0
    for plot in own_plots():
        level = [pace(plot, 4, 0)]
        assert len({passage.lines[0] for passage in level[0].onward}) == 3
        while level := [onward for passage in level for onward in passage.onward]:
            assert all(1 <= len(passage.lines) <= 3 for passage in level)


@pytest.mark.parametrize(
    ("sentence", "fortunes"),
    [
        ("The wasp STINGS you, and drops a seed.", ("hurt", "seed")),
        ("The wasp doesn’t sting, and there is no pollen.", ()),
        ("You give the bee some pollen.", ("pay",)),
        ("The bee gives you some pollen.", ("gain",)),
        ("A runner bean is teaching the steam.", ()),
    ],
)
def test_a_fortune_follows_from_the_words(sentence, fortunes):
    assert fortunes_of(sentence) == fortunes


def test_fortunes_are_felt_but_never_take_the_last_heart_or_the_price_of_a_litter():
    ending = Passage((Line("End", ("seed", "gain")),))
    last = Passage((Line("Two", ("mend", "hurry", "pay")),), (ending,))
    trip = at_a_landing(Passage((), (Passage((Line("One", ("hurt", "light")),), (last,)),)))
    trip.world.hearts = 1
    for hearts in (1, 3):
        trip.go_through(*next((door, grown(order)) for door, order in trip.ways_on().items()))
        assert trip.world.hearts == hearts
        trip.world.won, trip.world.pollen = 1, 15
        trip.leave_level(0)
    haul, legs = trip.come_home(), trip.descent.legs
    assert haul.pollen == sum(leg.pollen for leg in legs) + legs[1].pollen // 3 + WAGER - TOLL + GIFT
    assert haul.tale.seeds[0] in trip.garden.record.pouch and hearts_after((Line("", ("hurt",)),), 1) == 1
    poor = [msgspec.structs.replace(legs[0], pollen=12)]
    assert windfall(Tale("", "", Passage((Line("", ("pay",)),) * 3)), poor, False) == -2


def test_tales_wait_for_the_second_world_and_the_daily_one_is_everyones(home):
    record, daily = new_record(1), msgspec.structs.replace(ROUTE, date="2027-01-08")
    record.descents, record.journey.realms = 1, {0}
    assert tale_for(record, ROUTE) is None
    record.descents = 2
    first = tale_for(record, daily)
    folder().mkdir(parents=True)
    (folder() / "heron.TXT").write_text(HERON)
    record.journey.bookmark = "The Heron"
    assert tale_for(record, daily) == first and tale_for(record, ROUTE).title == "The Heron"


def test_turning_back_has_its_line():
    haul = at_a_landing().come_home()
    assert haul.tale.closing(haul.to_the_bottom)[0].words in own_plots()[0].situation.farewells


def test_visions_come_true_however_the_levels_are_played():
    trip = at_a_landing()
    door = next(iter(trip.ways_on()))
    near, far = outlook(trip).vision(door, 1, grown), outlook(trip).vision(door, 2, grown)
    assert (near.futures, near.clarity, far.futures, far.clarity) == (1, 0, 3, 1)
    assert far.seen(far.ending) == far.ending.words and "···" in near.seen(near.event)
    assert bench.comes_true(trip, far, Order.grow, stream("play"))
    behold(trip, far)
    trip = bench.reloaded(trip)
    assert reach_of(trip.descent, door) == 2 and ways_foreseen(trip.descent) == [far.doors]
    with pytest.raises(Unmet, match="one look"):
        behold(trip, near)
    with pytest.raises(BadInput, match="1 to 2"):
        outlook(trip).vision(door, 3)


def test_the_page_gives_one_look_and_shows_it_again_after_a_reload():
    trip = at_a_landing()
    for _ in range(2):
        hands, trip = with_no_garden(trip.garden.record), bench.reloaded(trip)
        ways = {door: Growth(hands.app.grower, lambda _, o=order: grown(o)) for door, order in trip.ways_on().items()}
        hands.app.show(Beyond(hands.app, trip, ways, sights := {}, door := next(iter(ways)), print))
        hands.wait(0.02)
        for reach in (1, 2):
            hands.press((door, reach), 0.07)
        hands.app.scene.focus.on = door, 1
        hands.app.scene.act("right")
        assert hands.app.scene.focus.on == (door, 1), "one press too many must not wrap round to the door itself"
        hands.app.close()
        assert sights[door].vision.doors == (door,) and len(trip.descent.looks) == 1


def test_a_dropped_file_joins_the_book(tmp_path):
    (path := tmp_path / "héron.txt").write_text(HERON)
    app = (hands := with_no_garden(new_record(1))).app
    app.show(Storybook(app))
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
    hands.wait(0.07)
    hands.press("mark")
    app.close()
    assert app.garden.record.journey.bookmark == "The Heron" and plot_named("heron").stories == 2
    assert not holds_tellings(bench.shipped("levels/landing.txt"))


def test_a_telling_with_no_title_finds_its_tale_and_counts_once(tmp_path):
    (path := tmp_path / "mine.txt").write_text(" ".join(read_situation(bench.FRESH / "moth.txt").tellings[1]))
    assert [take_in(path)[1], take_in(path)[1]] == [1, 0] and len(list(folder().iterdir())) == 1
    (folder() / "broken.txt").write_text("Title\n\nOne. Two.")
    (folder() / "few.txt").write_text(HERON[: HERON.index("The gate is")])
    plots, troubles = shelf()
    assert [len(plot.situation.tellings) for plot in plots] == [19, 18, 18, 18]
    assert "broken.txt, line 3" in troubles[0] and "needs 3 to 60 tellings, and has 2" in troubles[1]


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "  \r\n") + "\r\n\r\n",
        lambda text: text.replace(". ", ".\n"),
        lambda text: text.replace(" it ", "\nit ").replace(". ", ".\u00a0 "),
        lambda text: "# " + text.replace("\n\n", "\n", 1),
        lambda text: situation_text(parse_situation(text, "")),
    ],
)
def test_tellings_read_alike_however_they_are_typed(retyped):
    assert parse_situation(retyped(HERON), "") == parse_situation(HERON, "")


def test_commands_and_the_api(tmp_path, capsys):
    (path := tmp_path / "heron.txt").write_text(HERON)
    assert run(["tales", "learn", str(path), "--json"]) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    fish = next(event for event in events if "fish" in event["keywords"])
    assert len(events) == 5 and fish["after"] == [0] and len(fish["excludes"]) == 2
    assert run(["tales", "add", str(path)]) == run(["tales", "walk", "heron", "--choose", str(fish["event"])]) == 0
    assert "fortunes seed" in capsys.readouterr().out
    assert run(["tales", "walk", "heron", "--choose", "9"]) == run(["tales", "show", "the"]) == 2
    assert underbloom.learn_tale(path).stories == 2 and len(underbloom.tales()) == 5
