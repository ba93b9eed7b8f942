"""Wave function collapse and the random field. The registry's contract tests cover them as generators."""

import itertools
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import underbloom
from game.analysis.likeness import tile_patterns
from game.base.seeds import stream
from game.cli import run
from game.engine import tiles
from game.generators.wilds.strips import PERIL, strips_of
from game.learning.overlaps import overlaps_of, patterns_of
from game.learning.random_field import Neighbourly, gibbs, swap
from game.learning.wave import Wave
from game.learning.wave_kernels import COLLAPSED, IMPOSSIBLE
from game.nursery.registry import GENERATORS
from underbloom import BadInput, Unmet, collapse, generate, steps

MARIO = Path(__file__).parents[2] / "shared/vglc/smb/mario-1-1.txt"
HILLS = "............\n..é.........\n............\n.....##.....\n....####..é.\n############\n"


def windows(text, size, periodic=False):
    grid = np.array([list(row) for row in text.splitlines()])
    grid = np.pad(grid, (0, (size - 1) * periodic), "wrap")
    return {each.tobytes() for line in sliding_window_view(grid, (size, size)) for each in line}


@pytest.mark.parametrize(("size", "periodic"), [(2, False), (3, False), (3, True), (4, True)])
def test_every_window_of_the_output_is_a_pattern_of_the_input(size, periodic):
    grids = [collapse(HILLS, 30, 9, seed, size=size, periodic=periodic) for seed in (0, 1, 2, 0)]
    assert all([len(row) for row in grid.splitlines()] == [30] * 9 for grid in grids)
    assert all(windows(grid, size) <= windows(HILLS, size, periodic) for grid in grids)
    assert grids[0] == grids[3] and len(set(grids)) == 3


@pytest.mark.skipif(not MARIO.exists(), reason="needs the Video Game Level Corpus")
def test_so_is_every_window_grown_from_mario():
    text = MARIO.read_text()
    assert windows(collapse(text, 200, 14, periodic=True), 3) <= windows(text, 3, periodic=True)


def test_the_ground_and_fixed_characters_hold():
    rows = collapse(HILLS, 30, 8, 1, ground=True, fixed="\n" + " " * 20 + "é").splitlines()
    assert rows[-1] == "#" * 30 and rows[1][20] == "é"


def test_patterns_are_drawn_by_their_frequencies():
    common, rare = (collapse(f"{'.' * gap}#\n" * 2, 900, 2, size=2, periodic=True).count("#") for gap in (2, 30))
    assert common > 5 * rare > 0


def test_backtracking_finds_an_output_exactly_when_there_is_one():
    """Sets of 2×2 patterns of three symbols, against every way to stack the lines of a small grid."""
    every, lines = (np.array(list(itertools.product(range(3), repeat=n)), np.uint8) for n in (4, 5))
    pairs = 9 * (3 * lines[:, None, :-1] + lines[:, None, 1:]) + 3 * lines[:, :-1] + lines[:, 1:]
    outcomes = set()
    for seed in (*range(20), 375, 646):  # Few sets need a search to show that they have none.
        known = (rng := stream(seed)).random(len(every)) < 0.2
        patterns, follows = every[known].reshape(-1, 2, 2), known[pairs].all(axis=2)
        weights, ends = np.ones((4, len(patterns))), np.ones(len(lines), bool)
        for _ in range(4):
            ends = follows[ends].any(axis=0)
        (wave := Wave(patterns, overlaps_of(patterns, weights), weights, 5)).begin(rng)
        assert wave.collapse(500) == (COLLAPSED if ends.any() else IMPOSSIBLE)
        if ends.any():
            assert np.isin(tile_patterns(wave.symbols(), 2), tile_patterns(patterns, 2)).all()
        outcomes.add((bool(ends.any()), wave.backtracks > 0))
    assert len(outcomes) == 4


def test_the_cell_of_lowest_entropy_is_observed_first():
    patterns, _ = patterns_of(stream(0).integers(2, size=(20, 20), dtype=np.uint8), 2, (False, False))
    weights = np.ones((9, len(patterns)))
    weights[5, 0] = 20
    (wave := Wave(patterns, overlaps_of(patterns, weights), weights, 6)).begin(stream(1))
    wave.collapse(0, 1)
    assert set(np.nonzero(wave.options() == 1)[1]) == {5, 6}


@pytest.mark.parametrize(
    ("asked", "error", "cause"),
    [
        ({"example": "ab"}, BadInput, "3 or more each way"),
        ({"example": ["ab"]}, BadInput, "as text"),
        ({"width": 1001}, BadInput, "width"),
        ({"width": 1000, "height": 1000}, BadInput, "limit at 1000×1000"),
        ({"fixed": " x"}, BadInput, "column 2"),
        ({"fixed": "." * 21}, BadInput, "larger"),
        ({"fixed": "éé"}, Unmet, "contradict"),
        ({"example": "abc\ndef\nghi"}, Unmet, "there is none"),
    ],
)
def test_what_cannot_be_collapsed_says_why(asked, error, cause):
    with pytest.raises(error, match=cause):
        collapse(**{"example": HILLS, "width": 20, "height": 8} | asked)


def test_the_command_reads_a_file_as_windows_saves_it(tmp_path, capsys):
    (path := tmp_path / "HILLS.TXT").write_bytes(("\n" + HILLS + "\n").replace("\n", " \r\n").encode("utf-8-sig"))
    assert run(["collapse", str(path), "--width", "20", "--height", "7", "--seed", "4", "--ground", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rows"] == collapse(HILLS, 20, 7, 4, ground=True).splitlines()


def test_a_wild_collapses_out_of_its_haze_into_the_examples_patterns():
    *drawing, _, _ = steps("wfc", 2, length=48)
    hidden = [np.count_nonzero(step.haze) for step in drawing]
    assert hidden == sorted(hidden, reverse=True) and hidden[0] > 32 * 16 and not hidden[-1]
    strips = strips_of(GENERATORS["wfc"].model, False)[0]
    known = tile_patterns(strips.picture(np.concatenate([strips.slices, strips.slices[:2]])), 3)
    assert np.isin(tile_patterns(drawing[-1].level.picture, 3), known).mean() > 0.99  # But for a second lock.


@pytest.mark.parametrize("move", [gibbs, swap])
def test_both_samplers_raise_the_likelihood_and_only_swaps_keep_the_counts(move):
    rng, example = stream(0), np.tile(np.arange(8) < 3, (40, 1)).astype(np.uint8)
    field, grid = Neighbourly(example, 2), rng.permuted(example)
    before, checks = field.log_likelihood(grid), np.indices(grid.shape).sum(axis=0) % 2
    for colour in range(20):
        move(grid, checks == colour % 2, field.odds(grid), rng)
    assert field.log_likelihood(grid) > before / 2 and (grid.sum() == example.sum()) == (move is swap)


@pytest.mark.parametrize("preset", [None, "paper"])
def test_the_noise_settles_along_its_curve(preset):
    (curve,) = steps("mrf", 2, length=40, preset=preset)[-1].curves.values()
    assert curve[-1] > 0.7 * curve[0]


@pytest.mark.parametrize("name", ["wfc", "mrf"])
def test_danger_and_paint_are_heeded(name):
    calm, hard = (generate(name, 1, raw=True, length=64, difficulty=each).picture for each in (0, 10))
    assert PERIL[calm].sum() < PERIL[hard].sum()
    dabs = [(0, column, row, "#") for row in range(8, 16) for column in range(24, 28)]
    drawn = next(step.level for step in steps(name, 1, paint=dabs, length=48) if step.whole).picture
    assert tiles.SOLID[drawn[10:, [23, 28]]].mean() > 0.4  # The model builds up to the pillar.


@pytest.mark.parametrize("name", ["wfc", "mrf"])
def test_a_hole_is_completed_and_nothing_else_changes(name):
    (draft := underbloom.Draft(generate("ngram", 1, length=48))).erase(hole := (20, 0, 9, draft.level.height))
    best = underbloom.complete(draft.level, hole, count=1, model=name)[0]
    assert best.verdict.winnable and best.changed[:, 20:29].sum() == best.changed.sum() > 9


@pytest.mark.parametrize("array", ["across", "across places", "across styles"])
def test_a_model_with_damaged_strips_is_refused(array):
    model = GENERATORS["wfc"].model
    with pytest.raises(BadInput, match="damaged"):
        generate("wfc", model=replace(model, arrays=model.arrays | {array: model.arrays[array] + 99}))
