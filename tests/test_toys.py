"""Each toy of the wilds: what it does to the player, and what the prover makes of it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import underbloom
from game.engine import tiles
from game.engine.level import Level, layers
from game.engine.movement import in_rock
from game.engine.tick import step
from game.engine.world import BUTTONS, HEARTS, TILE, fields_of, new_world, state_hash, state_of, world_from_fields
from game.prover.paths import NEVER
from game.prover.proof import prove
from game.prover.survey import Survey
from underbloom import BadInput, check, parse_level, parse_replay


def drawn(text):
    return parse_level("\n".join(text.split()))


def play(text, replay):
    level = drawn(text)
    world, events = new_world(level), []
    for held in parse_replay(replay).tolist():
        events += underbloom.step(world, level, [name for name, bit in BUTTONS.items() if held & bit])
    return world, events


def test_a_burr_cannot_be_stomped():
    world, events = play("#@#> #.# #t# ####", "60")
    assert world.hearts == 2 and "stomped" not in events


def test_a_moth_is_bounced_off_and_flies_on():
    world, events = play("#@#> #.# #.# #m# #.# ####", "200 jump")
    assert events.count("bounced") >= 3 and world.hearts == 3


def test_a_spitter_shoots_on_its_beat_and_rock_gives_cover():
    world, events = play("s......@.> ##########", "15 left\n284")
    assert world.hearts < 3 and events.count("spat") == 1
    assert play("s.#....@.> ##########", "15 left\n284")[0].hearts == 3


def test_a_pod_gives_its_pollen_once():
    world, events = play(".?.. .... .@.> ####", "10 jump\n30\n10 jump\n30")
    assert (world.pollen, events.count("burst"), events.count("bonked")) == (3, 1, 2)


def test_a_spring_throws_seven_tiles_without_a_button():
    level = drawn("@..> S###")
    world = new_world(level)
    heights = [(underbloom.step(world, level), TILE - world.y)[1] for _ in range(120)]
    assert 7 < max(heights) / TILE < 8


def test_brittle_rock_crumbles_underfoot_and_grows_back():
    text = ".@.> #%## #.## ####"
    assert play(text, "40")[0].y == TILE
    assert play(text, "80")[0].y == 3 * TILE
    assert "shattered" not in play(text, "100\n10 jump")[1]
    assert "shattered" in play(text, "200\n10 jump")[1]


def test_a_ferry_carries_its_rider():
    world, events = play(".@.........> ~~~~~~~~~..#", "150")
    assert (world.x // TILE, world.hearts, events.count("boarded")) == (7, 3, 1)


def test_a_door_takes_a_key_and_a_press():
    text = "####### @.k.D.> #######"
    assert not play(text, "90 right")[0].won
    world, events = play(text, "40 right\n2 use\n40 right")
    assert world.won and world.spare_keys == 0 and {"key", "unlocked"} <= set(events)
    assert not play(text.replace("k", "."), "40 right\n2 use\n40 right")[0].won


NEEDS = {
    "~": "@........................> ###~~~~~~~~~~~~~~~~~~~~###",
    ":": "......> ...::## ...::## ...::## ...::## ...::## ...::## @..::## #######",
    "S": ".....> ....## ....## ....## ....## @...## ##S###",
    "%": "@........................> ##...%%...%%%...%%%%...###",
    "k": "######### k..@..D.> #########",
    "[]": "......> .....## .....## .....## ..[].## @.[].## #######",
}


@pytest.mark.parametrize("toy", NEEDS)
def test_the_prover_wins_by_a_toy_and_not_without(toy):
    found = prove(level := drawn(NEEDS[toy]), try_harder=False)
    assert (found.moves, found.dead_ends) == ("gentle", 0)
    assert underbloom.replay(level, found.replay).hearts == 3
    assert check(drawn(NEEDS[toy].translate(dict.fromkeys(map(ord, toy), ".")))).solvable is False


def test_the_bot_gets_past_every_creature_unhurt():
    level = drawn(
        ".............m.................... @....t..t...........s.....bb.....> ###########.....##################"
    )
    world = underbloom.replay(level, prove(level, try_harder=False).replay)
    assert (world.won, world.hearts) == (1, 3)


def test_a_key_spent_on_the_wrong_door_is_a_dead_end():
    found = check(drawn("########### .D.k.@..D.> ###########"))
    assert found.solvable and found.dead_ends > 0


def test_a_pocket_under_brittle_rock_is_a_dead_end():
    assert check(drawn("@...> ##%## ##.## ##.## ##.## ##.## ##.## #####")).dead_ends == 1


def test_a_key_must_lie_on_rock():
    with pytest.raises(BadInput, match="line 1, column 3: a key"):
        drawn("@.k.> ##.##")


def test_cracks_and_keys_survive_being_stored():
    level = drawn(text := "@k....> ##%%%##")
    world, _ = play(text, "25 right")
    assert world.cracks.any() and state_hash(world_from_fields(level, fields_of(world))) == state_hash(world)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.floats(0.03, 0.3))
def test_among_all_the_toys_the_player_stays_out_of_rock_and_inside_the_envelope(seed, clutter):
    rng = np.random.default_rng(seed)
    letters = "######==|^btms?%%%S"
    picture = np.array([tiles.LETTERS.index(letter) for letter in letters], np.uint8)[rng.integers(19, size=(20, 30))]
    picture[rng.random(picture.shape) > clutter] = tiles.AIR
    for row, column, length in rng.integers((1, 0, 2), (18, 28, 8), (2, 3)):
        picture[row, column : column + length] = tiles.FERRY
        picture[row : row + length, 29 - column : 31 - column] = tiles.LIFT
    picture[-1], picture[14:16, 3], picture[0, -1] = tiles.ROCK, (tiles.START, tiles.ROCK), tiles.EXIT
    level = Level(*layers(picture))
    survey, world = Survey(level), new_world(level)
    for held in rng.integers(32, size=400).repeat(rng.integers(1, 20, 400)).tolist():
        step(world, level.stage, held)
        world.hearts = HEARTS
        if not world.stung and not world.won:
            assert not in_rock(world, level.stage.grids[state_of(world, level.stage)], world.x, world.y)
            assert not (world.grounded or world.climbing) or survey.earliest[survey.node_of(world)] < NEVER
