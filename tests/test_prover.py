import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import underbloom
from game.base.paths import shipped
from game.engine import tiles
from game.engine.world import new_world
from game.prover import proof
from game.prover.brute import COARSE, Grain, Terms, ransack
from game.prover.guide import Guide
from game.prover.mending import mend
from game.prover.paths import NEVER
from game.prover.survey import Survey
from underbloom import check, parse_level

PIT = "#############\n" + "#...........#\n" * 3 + "#@.........>#\n" + "#####...#####\n" * 7 + "#############"


def gap(tiles_across):
    return parse_level(f".@......{'.' * tiles_across}..>\n########{'.' * tiles_across}###")


def wall(tiles_high):
    return parse_level("......>\n" + "....###\n" * (tiles_high - 1) + ".@..###\n#######")


def corridor(*rows):
    """The first row is the level, and the others are its lever states 1, 2 and so on."""
    shut = "#" * len(rows[0])
    states = "".join(
        f'[[states]]\npulled = {[n + 1 for n in range(3) if state >> n & 1]}\ngrid = """\n{shut}\n{row}\n{shut}\n"""\n'
        for state, row in enumerate(rows[1:], 1)
    )
    return parse_level(f"{shut}\n{rows[0]}\n{shut}\n+++\n{states}")


@pytest.mark.parametrize(
    ("level", "moves"),
    [
        (gap(5), "gentle"),
        (gap(7), "bold"),
        (wall(3), "gentle"),
        (wall(4), "bold"),
        (parse_level("...>\n" + ".|##\n" * 9 + "@.##\n####"), "gentle"),
        (parse_level(".@.\n...\n===\n...\n.>.\n###"), "gentle"),
        (parse_level(".....>\n.\n@\n###"), "gentle"),
        (parse_level(".....\n..>..\n.||@."), "exacting"),
        (parse_level("@..#..>\n#######"), "gentle"),
        (parse_level("@....b....b....b...>\n####################"), "gentle"),
        (parse_level("####################\n@.........b........>\n####################"), "exacting"),
    ],
)
def test_the_replay_wins_with_the_easiest_moves_that_will_do(level, moves):
    found = check(level)
    assert (found.solvable, found.moves, found.dead_ends, found.pulls) == (True, moves, 0, 0)
    world = underbloom.replay(level, found.replay)
    assert world.won and world.tick == found.ticks
    assert world.hearts == 3 or moves == "exacting"


@pytest.mark.parametrize(
    "level", [gap(10), wall(5), parse_level("################\n@..............>\n###.......######")]
)
def test_the_impossible_is_unsolvable(level):
    found = check(level)
    assert (found.solvable, found.replay, found.par) == (False, None, None)


def test_a_search_that_runs_out_says_that_it_gave_up(monkeypatch):
    for name in ("COARSE", "FINE"):
        monkeypatch.setattr(proof, name, Grain(1, 64, 20, budget=500))
    assert check(gap(9)).solvable is None


def test_a_pit_too_deep_to_leave_is_a_dead_end_and_a_shallow_one_is_not():
    assert (check(parse_level(PIT)).solvable, check(parse_level(PIT)).dead_ends) == (True, 3)
    assert check(parse_level(PIT.replace("#####...#####\n", "", 3))).dead_ends == 0


def test_mending_plants_a_vine_out_of_a_pit():
    mended = mend(parse_level(PIT))
    assert check(mended).dead_ends == 0
    assert (mended.grids == tiles.VINE).any() and not (mended.grids == tiles.THORNS).any()


def test_mending_closes_with_thorns_what_no_vine_can_leave():
    mended = mend(parse_level(PIT.replace("#####...#####\n", "#####...#####\n" * 3)))
    assert (check(mended).solvable, check(mended).dead_ends) == (True, 0)
    assert (mended.grids == tiles.THORNS).any()


def test_pulls_count_a_lever_pulled_back():
    level = corridor("@.L.#.L.#.>", "........#..", "...........", "........#..")
    assert (check(level).pulls, check(level).par) == (3, 3)
    assert underbloom.measure(level)["pull_back"]
    assert ransack(level, COARSE, Terms(most_pulls=2)).replay is None
    assert ransack(level, COARSE, Terms(most_pulls=3)).replay is not None


def test_a_lever_that_shuts_you_in_for_good_is_no_dead_end_because_it_pulls_back():
    assert check(corridor("@..L..>", "..#.#..")).dead_ends == 0


def test_the_hint_follows_the_best_route():
    level = corridor("@.L.#.L.#.>", "........#..", "...........", "........#..")
    guide, world = Guide(level), new_world(level)
    stops = [guide.next_stop(world)]
    for buttons in check(level).replay.tolist():
        pulls = world.pulls
        underbloom.tick.step(world, level.stage, buttons)
        if world.pulls > pulls:
            stops.append(guide.next_stop(world))
    assert stops == [(2, 1), (6, 1), (2, 1), (10, 1)]


def test_the_preview_blames_only_the_change_that_matters():
    level = corridor("@.L..#.....>..#.", "................")
    shift = Guide(level).shift(0, (2, 1), 1, (2, 1))
    assert shift.gained[1, 11] and not shift.lost.any()
    assert np.argwhere(shift.crumbles).tolist() == [[1, 5], [1, 14]]
    assert np.argwhere(shift.responsible).tolist() == [[1, 5]]
    assert Guide(level).shift(1, (2, 1), 0, (2, 1)).lost[1, 11]


def test_the_first_tomb_needs_one_pull():
    found = check(underbloom.load_level(shipped("levels/threshold.txt")))
    assert (found.pulls, found.par, found.dead_ends, found.moves) == (1, 1, 0, "gentle")


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.floats(0.03, 0.4))
def test_the_envelope_contains_all_real_movement(seed, rockiness):
    rng = np.random.default_rng(seed)
    odds = np.array([1, rockiness, 0.1 * rockiness, 0.1 * rockiness, 0.1 * rockiness])
    grid = rng.choice(np.arange(5, dtype=np.uint8), (1, 16, 28), p=odds / odds.sum())
    things = np.zeros_like(grid[0])
    things[12, 3], grid[0, 12, 3], grid[0, 13, 3] = tiles.START, tiles.AIR, tiles.ROCK
    level = underbloom.Level(grid, things)
    perched = ransack(level, COARSE).perched.ravel()
    assert perched.any()
    assert (Survey(level).earliest[perched] < NEVER).all()


def test_the_preview_tells_when_a_pull_digs_out_the_exit():
    states = {(): "......\n######\n######", (1,): "......\n####.#\n######"}
    notes = "".join(f'[[states]]\npulled = {list(key)}\ngrid = """\n{grid}\n"""\n' for key, grid in states.items())
    shift = Guide(parse_level(f"@L....\n####>#\n######\n+++\n{notes}")).shift(0, (1, 0), 1, (1, 0))
    assert np.argwhere(shift.gained).tolist() == np.argwhere(shift.responsible).tolist() == [[1, 4]]
