import dataclasses

import numpy as np
import pytest

import underbloom
from game.base.paths import shipped
from game.base.seeds import stream
from game.engine.tick import run
from game.engine.world import HEARTS, RIGHT, copy_world, new_world, state_hash
from game.prover.novice.mind import NOVICE, fumble
from game.prover.novice.skill import Skill
from game.prover.novice.whims import Guesses
from game.prover.survey import gentle_survey

FLAWLESS = Skill(delay=0, noise=0)
FLAT = underbloom.parse_level("@" + "." * 30 + ">\n" + "#" * 32)
STONES = underbloom.parse_level(("." * 33 + "\n") * 5 + "@" + "." * 31 + ">\n" + "###" + "....#" * 5 + "...##")


def load(name):
    return underbloom.load_level(shipped(f"levels/{name}.txt"))


def played(level, seed=0, skill=NOVICE, **fields):
    world = new_world(level)
    for name, value in fields.items():
        setattr(world, name, value)
    fumble(level, world, stream(seed), skill)
    return world


def hearts_lost(level, skill, goes=20):
    return sum(HEARTS - played(level, seed, skill).hearts for seed in range(goes))


@pytest.mark.parametrize("name", ["threshold", "wilds/meadow-09", "wilds/spire-09", "wilds/works-12"])
def test_the_buttons_replay_to_the_same_end_from_a_game_under_way(name):
    level = load(name)
    world = new_world(level)
    world.hearts = 2
    run(world, level.stage, np.full(9, RIGHT, np.uint8))
    again = copy_world(world)
    buttons = fumble(level, world, stream(1))
    run(again, level.stage, buttons)
    assert state_hash(again) == state_hash(world)
    assert len(buttons) == world.tick - 9
    assert world.won or not world.hearts


def test_one_seed_is_one_game():
    level = load("threshold")
    first, again, other = (state_hash(played(level, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_it_gets_past_keys_doors_lifts_and_springs():
    world = played(load("wilds/works-12"), warded=1)
    assert world.won and world.doors and world.pollen


def test_harm_comes_from_slips_meeting_the_level():
    clumsy = Skill(noise=6)
    assert hearts_lost(FLAT, clumsy) == hearts_lost(STONES, FLAWLESS) == 0
    assert 0 < hearts_lost(STONES, NOVICE) < hearts_lost(STONES, clumsy)


def test_a_quick_eye_mends_slips():
    assert hearts_lost(STONES, Skill(delay=2, noise=5)) < hearts_lost(STONES, Skill(delay=25, noise=5))


def test_it_takes_more_care_on_its_last_heart():
    assert played(STONES, skill=FLAWLESS, hearts=1).tick > played(STONES, skill=FLAWLESS).tick


def test_a_bold_seed_is_tried_for_but_not_on_the_last_heart():
    rows = "", ".....*", ".....==", "", "", "@" + "." * 28 + ">", "#" * 30
    level = underbloom.parse_level("\n".join(row.ljust(30, ".") for row in rows))
    assert played(level).seeds == 1
    for world in played(level, hearts=1), played(level, skill=Skill(seed_tries=0)):
        assert world.won and not world.seeds


def test_appetite_brings_in_pollen():
    level = load("wilds/meadow-01")
    greedy, hasty = (played(level, skill=Skill(pollen_detour=detour), warded=1) for detour in (300, 0))
    assert greedy.pollen > hasty.pollen and greedy.tick > hasty.tick


def test_it_gives_up_where_there_is_no_way_out():
    world = played(underbloom.parse_level("#####\n@.#.>\n#####"), skill=Skill(patience=2000))
    assert not world.won and 2000 <= world.tick < 3000


def test_hints_are_announced_and_lead_out_at_par():
    level, hints = load("threshold"), []
    world, lost = new_world(level), dataclasses.replace(FLAWLESS, hint_after=0, seed_tries=0)
    fumble(level, world, stream(0), lost, on_hint=lambda: hints.append(int(world.pulls)))
    assert world.won and world.pulls == gentle_survey(level).par
    assert hints == list(range(world.pulls))
    fumble(level, new_world(level), stream(0), on_hint=lambda: pytest.fail("it was not lost"))


def test_guesses_prefer_what_is_untried():
    guesses = Guesses(stream(0))
    assert guesses.pick(0b00, [10, 1 << 60]) == 0
    assert guesses.pick(0b01, [0, 500]) == 1, "the lever at hand only leads back"
    assert guesses.pick(0b01, [0, 500]) == 0
    assert guesses.pick(0b11, [1 << 60, 1 << 60]) is None
