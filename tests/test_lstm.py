"""The LSTM: its three forms agree, its string is as described, and it learns from a player's runs."""

import contextlib
import dataclasses
import sys

import msgspec
import numpy as np
import pytest

import underbloom
from game.cli import run
from game.engine import tiles
from game.engine.level import Style
from game.engine.world import JUMP, RIGHT
from game.formats.model_file import Model, read_model
from game.formats.replay_text import read_replay
from game.generators.corpus import Corpus
from game.generators.steps import AFOOT, ALOFT
from game.generators.wilds.lstm import breaks
from game.generators.wilds.primer import strips_of
from game.generators.wilds.retelling import Reteller
from game.generators.wilds.scriptorium import own_model
from game.learning.layers import NUMPY, fresh_weights
from game.learning.lstm import blank
from game.learning.penman import LEAD, Passage, Penman
from game.learning.quill import Quill, hand_of
from game.learning.training import torch_namespace
from game.ui.scenes.practice import Practice
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from game.ui.shots.teach import teach_station
from game.workshop.runs import MOST_KEPT, keep_run, runs_beside
from game.workshop.shelves import shelf
from underbloom import BadInput

ROWS = ["." * 40] * 11 + ["..o" * 13 + ".", "." * 40, ".@" + "." * 17 + "o" + "." * 18 + ">.", "#" * 40, "#" * 40]
LAWN = underbloom.parse_level("\n".join(ROWS))
SPRINT = np.full(300, RIGHT, np.uint8)
HUNT = np.concatenate([np.resize(np.repeat([RIGHT | JUMP, RIGHT], [9, 26]), 175), SPRINT]).astype(np.uint8)


@pytest.fixture(scope="module")
def torch():
    torch = pytest.importorskip("torch")
    torch.set_num_threads(1)
    return torch


def written(penman):
    rng = np.random.default_rng(0)
    weights = {name: 3 * array + np.float32(0.02) for name, array in fresh_weights(penman.shapes(), rng).items()}
    cues = rng.random((6, 4), np.float32)
    cues[:, 0] = 1
    luck = rng.gumbel(size=(6, 16, 5)).astype(np.float32)
    letters, logits = Quill(hand_of(penman, weights), 6, 4).write(cues, luck, 1, 1e-9)
    assert np.array_equal(letters, (logits + luck).argmax(axis=2))
    passage = Passage(np.pad(letters, ((LEAD, 0), (0, 0)), constant_values=4)[None], cues[None])
    return weights, passage, logits.reshape(-1, 5)[penman.cells(6) - 16 * LEAD]


@pytest.mark.parametrize(("depth", "snaking", "glancing"), [(2, True, True), (1, False, True), (3, True, False)])
def test_the_kernel_writes_by_the_logits_of_the_pure_function(depth, snaking, glancing):
    """The function is shown the whole string, so this also holds that it never peeks ahead."""
    penman = Penman(5, 4, 8, depth, snaking, glancing)
    weights, passage, logits = written(penman)
    foretold, _ = penman.foretell(NUMPY, weights, passage, blank(NUMPY, penman.names, 1, 8))
    assert np.allclose(foretold[0], logits, atol=0.01)


def test_torchs_fused_layers_are_the_same_cell(torch):
    penman, xp = Penman(5, 4, 8, 2, True, True), torch_namespace("cpu")
    weights, passage, _ = written(penman)
    ours, _ = penman.foretell(NUMPY, weights, passage, blank(NUMPY, penman.names, 1, 8))
    tensors = {name: xp.array(array) for name, array in weights.items()}
    assert np.allclose(penman.foretell(xp, tensors, passage, blank(xp, penman.names, 1, 8))[0], ours, atol=1e-4)


def test_a_step_shows_the_snaking_string_and_a_path_that_stands_on_the_ground():
    grown = underbloom.steps("lstm", 1, length=40)
    assert grown[0].thread[0, :4].tolist() == [16, 17, 48, 49]
    last = grown[-3]
    floored = tiles.footholds(last.level.picture)[last.trail == AFOOT]
    assert floored.mean() > 0.7 and (last.trail == ALOFT).any() and last.trail.any(axis=0)[4:].all()


def test_a_path_breaks_where_it_leaps_a_cell_vanishes_or_enters_rock():
    def count(*heights, rock=15):
        path = np.array(heights)[:, None] == np.arange(16)
        return breaks(path[0], path[1:], np.tile(np.arange(16) == rock, (len(heights) - 1, 1)).astype(np.uint8))

    assert [count(2, 3, 4, 4), count(2, 3, 6, 6), count(2, -1, -1, 9), count(2, 3, 4, 3, rock=4)] == [0, 1, 2, 1]


def test_a_run_replaces_the_bots_path_and_keeps_only_the_pollen_that_it_took():
    def read(*runs):
        corpus = Corpus.of({"lawn": LAWN}, {"lawn": runs})
        (strip,), () = strips_of(corpus)
        return int((corpus.tiles[strip.symbols] == tiles.POLLEN).sum()), bool((strip.marks == ALOFT).any())

    taken = int(underbloom.replay(LAWN, HUNT).pollen)
    assert (read()[0], read(SPRINT), read(HUNT)) == (14, (1, False), (taken, True)) and taken > 3


def test_a_grown_level_is_read_without_its_cliff_and_sky():
    across, upward = strips_of(Corpus.of({"grown": underbloom.generate("ngram", 2, works=1, heading="both")}))
    assert across and upward and all(strip.marks.any(axis=1).mean() > 0.8 for strip in across + upward)


def test_retellings_are_new_and_their_paths_unbroken():
    corpus = Corpus.of({str(seed): underbloom.generate("ngram", seed) for seed in range(3)})
    teller = Reteller(strips_of(corpus)[0], False, corpus.tiles)
    told = teller.retell(0.5, np.random.default_rng(0))
    path = teller.marks[told[4:-4]] > 0
    near = path | np.roll(path, 1, axis=1) | np.roll(path, -1, axis=1)
    assert (abs(np.diff(told)) > 2).sum() > 3 and (path[1:] & near[:-1]).any(axis=1).all()


def test_the_command_goes_on_from_our_model_with_the_replays_that_check_wrote(torch, tmp_path, capsys):
    underbloom.save_level(LAWN, level := tmp_path / "lawn.txt")
    train = ["train", "lstm", str(level), "--replays", str(tmp_path), "--set", "steps=1", "--set", "batch=4"]
    assert run(train) == 2 and "lawn.replay" in capsys.readouterr().err
    assert run(["check", str(level), "--replays", str(tmp_path)]) == 0
    assert run([*train, "--out", str(tmp_path / "mine.safetensors")]) == 0
    model = read_model(tmp_path / "mine.safetensors")
    moved = abs(model.arrays["next"].astype(float) - own_model().arrays["next"]).max()
    assert 0 < moved < 0.01 and model.notes.styles == (0, 1, 2)


def test_every_mark_can_be_switched_off(torch):
    off = {"path_marks": "off", "depth_marks": "off", "snaking": "off", "network": "plain"}
    model = underbloom.train("lstm", [LAWN], steps=2, batch=4, width=16, **off)
    assert underbloom.generate("lstm", model=model, raw=True, length=40).width == 40
    with pytest.raises(underbloom.Unmet, match="runs upward"):
        underbloom.generate("lstm", model=model, heading="upward")


@pytest.mark.parametrize(
    ("name", "replays", "cause"),
    [("lstm", ["20 right"], "way out"), ("lstm", [], "each of the 1"), ("ngram", [SPRINT], "lstm does")],
)
def test_bad_replays_name_their_fault(name, replays, cause):
    with pytest.raises(BadInput, match=cause):
        underbloom.train(name, [LAWN], replays=replays)


@pytest.mark.parametrize(
    "damage", [{"extra": {}}, {"tiles": (0, 1)}, {"styles": (0,)}, {"settings": {"width": 64}}], ids=str
)
def test_a_damaged_model_is_refused(damage, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    model = Model(msgspec.structs.replace(own_model().notes, **damage), own_model().arrays)
    with pytest.raises(BadInput, match="damaged"):
        underbloom.generate("lstm", model=model)


def test_only_the_latest_wins_are_kept():
    keep_run(LAWN, SPRINT[:20])
    assert not shelf("runs").exists()
    shelf("runs").mkdir(parents=True)
    for number in range(1, MOST_KEPT + 1):
        (shelf("runs") / f"run-{number:04}.txt").touch()
    keep_run(LAWN, SPRINT)
    kept = sorted(shelf("runs").glob("*.txt"))
    assert len(kept) == MOST_KEPT and kept[0].name == "run-0002.txt" and list(runs_beside(kept)) == kept[-1:]


def test_a_wild_that_is_won_on_screen_is_offered_as_my_runs():
    with contextlib.closing(staged(grown_garden(1, flowers=1), (640, 360))) as app:
        hands, below = Puppeteer(app), list(app.scenes)
        app.push(scene := Practice(app, dataclasses.replace(LAWN, style=Style(1)), None))
        scene.buttons = lambda: RIGHT
        for _ in range(50):
            scene.update(1 / 12)
        app.show(*below)
        station = teach_station(hands)
        hands.press("+ My runs", 0.2)
        (level,) = station.tray.chosen
        assert underbloom.replay(LAWN, read_replay(level.with_suffix(".replay"))).tick == scene.world.tick
        assert (station.lectern.name, station.lectern.settings.begin) == ("lstm", "ours")
