import contextlib
import csv
import json

import numpy as np
import pygame
import pytest
from PIL import Image

import underbloom
from game.cli import run
from game.generators.corpus import held_out, own_levels
from game.nursery.registry import GENERATORS
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from game.ui.shots.workshop import at_tab
from game.workshop.leaderboard.response import moves_a_metric
from game.workshop.leaderboard.standing import BASELINE, shipped_standings
from game.workshop.leaderboard.yardstick import Yardstick

MEADOWS = [f"levels/wilds/meadow-0{number}.txt" for number in range(1, 7)]
RENAMED = dict(zip("abc", map(underbloom.load_level, MEADOWS), strict=False))


def test_the_command_ranks_a_generator_between_the_examples_and_chance(tmp_path, capsys):
    words = ["leaderboard", *MEADOWS, "--only", "ngram", "--count", "4", "--out", str(tmp_path), "--json"]
    assert run(words) == 0
    rows = {row["name"]: row for row in map(json.loads, capsys.readouterr().out.splitlines())}
    assert list(rows)[-1] == BASELINE and rows["ngram"]["proven"] == 4 and rows["examples"]["diversity"] == 1
    assert rows["ngram"]["copied"] > rows[BASELINE]["copied"] == 0
    with (tmp_path / "leaderboard.csv").open() as file:
        assert [row["name"] for row in csv.DictReader(file)] == list(rows)
    assert Image.open(tmp_path / "leaderboard.png").width == 1920
    assert run(words) == 2 and "already exists" in capsys.readouterr().err


def test_a_model_that_grows_nothing_says_why_and_a_blocked_folder_is_refused_at_once(tmp_path, capsys):
    spire = underbloom.train("ngram", [underbloom.load_level("levels/wilds/spire-01.txt")])
    underbloom.save_model(spire, model := tmp_path / "spire.safetensors")
    words = ["leaderboard", *MEADOWS[:3], "--only", "ngram", "--count", "3", "--model", str(model), "--out"]
    assert run([*words, str(model)]) == 2 and not capsys.readouterr().out
    assert run([*words, str(tmp_path)]) == 1 and "has seen no meadow" in capsys.readouterr().err


def test_levels_are_held_out_of_every_style_and_copies_of_the_rest_are_caught():
    taught, unseen = held_out(own_levels())
    assert not taught.keys() & unseen.keys() and [name[:5] for name in unseen].count("spire") == 4
    yardstick = Yardstick({name: level for name, level in own_levels().items() if name < "meadow-07"})
    assert yardstick.figures(yardstick.teachers)["copied"] == 1
    judged = yardstick.figures({0: list(yardstick.unseen.values())})
    assert judged["divergence"] == pytest.approx(0) and judged["copied"] < 0.2


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"count": 1}, "3 to 2,000"),
        ({"only": "gan"}, "no generator"),
        ({"levels": {}}, "3 levels or more"),
        ({"levels": MEADOWS}, "by name"),
        ({"models": [GENERATORS["ngram"].model]}, "has seen meadow-02.txt"),
        ({"levels": RENAMED, "models": "models/placement.safetensors"}, "grows no levels"),
        ({"levels": RENAMED, "models": ["models/shapes.safetensors"] * 2}, "two models"),
    ],
)
def test_an_unfair_or_impossible_contest_is_refused(asked, cause):
    with pytest.raises(underbloom.BadInput, match=cause):
        underbloom.leaderboard(**asked)


def test_many_metrics_do_not_make_a_dead_dial_live():
    noise = np.random.default_rng(0).standard_normal((30, 24, 50))
    assert sum(map(moves_a_metric, noise)) <= 2 and not moves_a_metric(np.zeros((24, 50)))
    assert all(moves_a_metric(each + 1.5 * (np.arange(50) == 7)) for each in noise[:5])


def test_the_shipped_board_has_every_generator_proven_and_ahead_of_chance():
    board = shipped_standings()
    for name in GENERATORS:
        assert board[name].proven == board[name].levels and (board[name].divergence or 0) < board[BASELINE].divergence


def test_a_row_of_the_workshops_board_chooses_its_generator():
    with contextlib.closing(staged(grown_garden(2, flowers=1), (640, 360))) as app:
        workshop = at_tab(hands := Puppeteer(app), "Dials")
        hands.press("Leaderboard")
        hands.press(BASELINE)
        hands.tap(pygame.KSCAN_ESCAPE)
        assert workshop.recipe.generator.name == "cvae"
        hands.press("Leaderboard")
        hands.press("mdmc")
        assert workshop.recipe.generator.name == "mdmc" and app.scene is workshop.station("Dials")
