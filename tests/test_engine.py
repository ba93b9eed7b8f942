import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import underbloom
from game.engine import tiles
from game.engine.movement import in_rock
from game.engine.tick import step
from game.engine.world import TILE, fields_of, new_world, state_hash, world_from_fields
from underbloom import parse_level, parse_replay

ROOM = parse_level("." * 39 + ">\n" + "\n" * 6 + "..@\n" + "#" * 40)
DOOR = parse_level('''
########
@.L.#..>
########
+++
[[states]]
pulled = [1]
grid = """
########
.#......
########
"""
''')


def play(level, replay):
    return underbloom.replay(parse_level(level) if isinstance(level, str) else level, parse_replay(replay))


def trace(level, replay):
    world = new_world(level)
    return [(step(world, level.stage, int(held)), world.x, world.y, world.vx)[1:] for held in parse_replay(replay)]


def height_of(replay):
    return (new_world(ROOM).y - min(y for _, y, _ in trace(ROOM, replay))) / TILE


def test_a_run_reaches_ten_tiles_a_second_in_six_ticks():
    speeds = [vx * 60 / TILE for _, _, vx in trace(ROOM, "8 right")]
    assert speeds[3] < 9 < speeds[5] == speeds[7] == pytest.approx(10, abs=0.1)


def test_a_jump_is_as_high_as_it_is_held():
    heights = [height_of(f"{ticks} jump\n50") for ticks in (1, 5, 10, 40)]
    assert heights == sorted(set(heights))
    assert heights[0] == pytest.approx(1, abs=0.15)
    assert heights[-1] == pytest.approx(4.3, abs=0.05)


def test_holding_jump_does_not_jump_again():
    assert play(ROOM, "70 jump").grounded


@pytest.mark.parametrize(("late", "jumps"), [(5, True), (6, False)])
def test_a_jump_works_for_six_ticks_past_an_edge(late, jumps):
    cliff = parse_level("@.......>\n#\n" + ".\n" * 9)
    leaves = next(tick for tick, (_, y, _) in enumerate(trace(cliff, "30 right"), 1) if y > TILE)
    assert (play(cliff, f"{leaves + late} right\n1 jump").vy < 0) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(5, True), (6, False)])
def test_a_jump_pressed_five_ticks_early_is_kept(early, jumps):
    drop = parse_level("@.>\n.\n.\n###")
    lands = next(tick for tick, (_, y, _) in enumerate(trace(drop, "40"), 1) if y == 3 * TILE)
    assert (play(drop, f"{lands - early}\n{early + 1} jump").vy < 0) == jumps


def test_a_head_that_clips_a_corner_slips_round_it():
    level = parse_level("....>\n.\n..#\n.\n.@\n#####")
    world = new_world(level)
    world.x = 2 * TILE - 150
    for _ in range(20):
        underbloom.step(world, level, "jump")
    assert world.y < 2 * TILE


def test_a_ledge_is_jumped_up_through_and_dropped_through():
    level = "....>\n.\n.\n===\n.\n.@\n#####"
    assert play(level, "60 jump").y == 3 * TILE
    assert play(level, "60 jump\n40 down").y == 6 * TILE


def test_a_vine_is_climbed_only_while_up_is_held():
    level = ".|..>\n" + ".|\n" * 7 + "@|\n#####"
    assert play(level, "6 right\n60").grounded
    hanging = play(level, "6 right\n40 up\n60")
    assert hanging.climbing and hanging.y < 6 * TILE


@pytest.mark.parametrize("level", ["@..^...>\n########", "@......>\n###....#"])
def test_thorns_and_pits_cost_a_heart_and_return_you_within_half_a_second(level):
    level = parse_level(level)
    world = new_world(level)
    while "hurt" not in underbloom.step(world, level, "right"):
        pass
    events = [underbloom.step(world, level) for _ in range(30)]
    assert ["returned"] in events
    assert (world.hearts, world.x // TILE, world.grounded) == (2, 2, 1)


def test_the_third_hurt_ends_the_level():
    world = play("@..^...>\n########", "1000 right")
    assert (world.hearts, world.won) == (0, 0)
    assert world.tick < 200


def test_a_beetle_hurts_from_the_side_and_is_stomped_from_above():
    assert play("@...b..........>\n################", "40 right").hearts == 2
    stomp = play("#@#>\n#.#\n#b#\n####", "60")
    assert (stomp.hearts, stomp.stomped[0]) == (3, 1)


def test_pickups_are_taken_once():
    world = play("@.o.o*.......>\n##############", "40 right\n60 left")
    assert (world.pollen, world.seeds) == (2, 1)


def test_a_lever_acts_when_pressed_and_never_buries_the_player():
    world = play(DOOR, "8 right\n30 use")
    assert (world.levers, world.pulls) == (1, 1)
    assert not in_rock(world, DOOR.grids[1], world.x, world.y)
    assert play(DOOR, "8 right\n1 use\n60 right").won
    assert not play(DOOR, "90 right").won


def test_rewind_leads_to_the_last_checkpoint_and_restores_no_heart():
    world = play("@.!......^..>\n#############", "60 right\n40\n2 rewind")
    assert (world.x // TILE, world.hearts) == (2, 2)


def test_rewind_leads_to_the_last_lever_and_leaves_it_pulled():
    world = play(DOOR, "8 right\n1 use\n15 right\n2 rewind")
    assert (world.x // TILE, world.levers, world.pulls) == (2, 1, 1)


def test_a_replay_stops_at_the_win():
    assert state_hash(play("@.>\n###", "30 right")) == state_hash(play("@.>\n###", "500 right"))


def test_a_world_survives_being_stored_by_field_name():
    level = parse_level("@.o.o*...b...>\n##############")
    world = play(level, "45 right")
    assert state_hash(world_from_fields(level, fields_of(world))) == state_hash(world)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 2**32))
def test_no_buttons_put_the_player_inside_rock(seed):
    rng = np.random.default_rng(seed)
    grid = rng.choice(np.array([0, 1, 2, 3], np.uint8), (1, 12, 16), p=(0.6, 0.28, 0.06, 0.06))
    grid[0, -1], grid[0, 5, 8] = tiles.ROCK, tiles.AIR
    things = np.zeros_like(grid[0])
    things[5, 8] = tiles.START
    level = underbloom.Level(grid, things)
    world = new_world(level)
    for held in rng.integers(64, size=300).repeat(rng.integers(1, 14, 300)).tolist():
        step(world, level.stage, held)
        assert not in_rock(world, grid[0], world.x, world.y)
