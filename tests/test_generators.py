"""One contract for every generator in the registry, then what is particular to tombs."""

import numpy as np
import pytest

import underbloom
from game.engine import tiles
from game.formats.level_files import level_bytes
from game.generators.tombs.cave import Noise, erode
from game.generators.tombs.dials import TombDials
from game.nursery.gate import raise_level
from game.nursery.registry import GENERATORS
from game.prover.brute import COARSE, Terms, ransack
from underbloom import BadInput, Unmet, check, from_code, generate, level_text, measure, share_code

ENDS = [
    (name, dial.name, end)
    for name, each in GENERATORS.items()
    for dial in each.dials
    for end in (dial.stops[0], dial.stops[-1])
    if name != "vault"  # Each takes a second, so test_vaults.py turns many dials at once.
]


@pytest.mark.parametrize(("name", "dial", "end"), ENDS)
def test_both_ends_of_every_dial_give_a_proven_level(name, dial, end):
    short = {each.name: 64 for each in GENERATORS[name].dials if each.name == "length"}
    level = underbloom.parse_level(level_text(generate(name, 1, **short | {dial: end})))
    found = check(level)
    assert underbloom.replay(level, found.replay).won and found.dead_ends == 0
    assert level.origin.dials[dial] == end


@pytest.mark.parametrize("name", GENERATORS)
def test_a_seed_decides_the_level_which_its_code_and_files_keep(name):
    preset = "quick" if name == "vault" else None
    level, other = (generate(name, seed, preset=preset) for seed in (5, 6))
    assert level_text(level) == level_text(from_code(share_code(level))) != level_text(other)
    for suffix in (".txt", ".tmx", ".json"):
        assert level_text(underbloom.parse_level(level_bytes(level, suffix).decode())) == level_text(level)


@pytest.mark.parametrize("name", GENERATORS)
def test_a_watcher_sees_steps_and_can_cancel(name):
    seen = []

    def watch(step):
        seen.append(step)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        raise_level(GENERATORS[name], GENERATORS[name].tune({}), 0, watch=watch)
    assert len(seen) == 1 and seen[0].level.grids.any()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"lever": 3}, "did you mean levers"),
        ({"levers": 99}, "from 2 to 6"),
        ({"levers": 2.5}, "whole number"),
        ({"chance": "nan"}, "not a number"),
        ({"rule": "life"}, "shelves"),
        ({"preset": "easy"}, "paper"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_dial_names_its_cause(settings, cause):
    with pytest.raises(BadInput, match=cause):
        generate(**settings)


def test_a_mix_that_cannot_be_met_says_why():
    with pytest.raises(Unmet, match="add a lever"):
        generate(levers=2, pulls=5)


@pytest.fixture(scope="module")
def tombs():
    return [generate(seed=seed) for seed in range(24)]


def test_default_tombs_keep_their_promises(tombs):
    for tomb in tombs:
        found = check(tomb)
        world = underbloom.replay(tomb, found.replay)
        assert (world.won, world.hearts, found.moves, found.dead_ends, len(tomb.seeds)) == (1, 3, "gentle", 0, 3)
        assert found.par >= found.pulls >= 3 and found.ticks < 120 * 60
    assert sum(measure(tomb)["choice"] and measure(tomb)["pull_back"] for tomb in tombs) > len(tombs) / 2


def test_raw_buttons_find_no_shortcut(tombs):
    for tomb in tombs[:2]:
        searched = ransack(tomb, COARSE._replace(budget=8_000_000), Terms(check(tomb).pulls - 1, spare_hearts=True))
        assert searched.finished and searched.replay is None


def test_the_hard_preset_needs_five_pulls():
    assert check(generate(seed=2, preset="hard")).pulls >= 5


def test_the_rock_of_every_state_is_the_automaton_run_with_that_states_parameters():
    grown = raise_level(GENERATORS["tomb"], dials := TombDials(), seed=4)
    noise = Noise(dials, 4, grown.attempts - 1).stone()
    for state, grid in enumerate(grown.level.grids):
        pulled = [lever for number, lever in enumerate(grown.level.levers) if state >> number & 1]
        stone = noise[np.newaxis] * 100 < dials.chance + sum(lever.step for lever in pulled if lever.kind == "stone")
        for _ in range(dials.iterations + int(sum(lever.step for lever in pulled if lever.kind == "erosion"))):
            stone = erode(stone, dials.rule)
        assert np.array_equal(stone[0], grid == tiles.ROCK)


def test_a_cell_is_stone_when_five_of_its_nine_are():
    block = np.zeros((2, 7, 7), bool)
    block[:, 2, 2:5] = block[:, 4, 2] = block[1, 4, 4] = True
    assert erode(block, "caverns")[:, 3, 3].tolist() == [False, True]


def test_the_papers_recipe_moves_half_a_percent_and_hangs_nothing():
    level = generate(preset="paper", raw=True)
    assert {abs(lever.step) for lever in level.levers} == {0.5, 1}
    assert set(np.unique(level.grids)) == {tiles.AIR, tiles.ROCK}


@pytest.mark.parametrize(
    ("dial", "low", "high", "metric"),
    [
        ("chance", 44, 53, "rock"),
        ("iterations", 6, 2, "roughness"),
        ("rule", "chimneys", "shelves", "flatness"),
        ("chance_step", 0.5, 5, "stone_shift"),
        ("iteration_step", 1, 3, "erosion_shift"),
        *((name, 0, 10, name) for name in ("vines", "ledges", "thorns", "beetles")),
    ],
)
def test_a_dial_changes_what_it_says(dial, low, high, metric):
    less, more = (
        sum(measure(generate(seed=seed, raw=True, **{dial: end}))[metric] for seed in (1, 2)) for end in (low, high)
    )
    assert less < more


@pytest.mark.parametrize(
    "notch", [{"chance": 48.5}, {"iterations": 4}, {"rule": "shelves"}, {"width": 66}, {"vines": 5}]
)
def test_one_notch_keeps_the_cave(notch, tombs):
    for seed in (0, 1):
        before, after = tombs[seed], generate(seed=seed, **notch)
        alike = (before.grids[0] == after.grids[0, :, :64]) & (before.things == after.things[:, :64])
        assert alike.mean() >= 0.85
