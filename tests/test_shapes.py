"""The grammar of shapes, and reading its examples from frames."""

import random

import numpy as np
import pytest
from PIL import Image

import underbloom
from benchmarks.films import bare, film_tiled
from game.base.seeds import stream
from game.cli import run
from game.engine import tiles
from game.engine.level import Level, layers
from game.formats.frames.joining import Stretch
from game.formats.frames.lattice import Sight
from game.formats.model_file import Model
from game.generators.corpus import own_levels
from game.generators.wilds.shapes.composing import Composition, Thresholds, drawn
from game.generators.wilds.shapes.grammar import grammars_of
from game.generators.wilds.shapes.styles import own_model
from game.learning.auto_k import auto_clusters
from game.workshop.examples import READINGS, read_example
from underbloom import BadInput, load_frames


@pytest.fixture(scope="module")
def level():
    return Level(*layers(own_levels()["meadow-12.txt"].picture[:, 48:88].copy()))


@pytest.fixture(scope="module")
def frames(level, tmp_path_factory):
    film_tiled(level, folder := tmp_path_factory.mktemp("films") / "run", 13.3, ".JPG", quality=50)
    return folder


def test_the_data_decides_how_many_styles_there_are():
    rng = stream("blobs")
    blobs = np.concatenate([rng.normal(20 * corner, 1, (15, 6)) for corner in np.eye(6)[:4]])
    labels = auto_clusters(blobs, 8, rng).reshape(4, 15)
    assert (labels == labels[:, :1]).all() and len(set(labels[:, 0])) == 4
    assert not auto_clusters(rng.random((200, 6)), 8, rng).any()


def composed(style, example, *thresholds):
    composition = Composition(style, Thresholds(*thresholds), 0, 0, random.Random(example))
    composition.grow(style.chunks[example])
    return composition


def test_the_style_threshold_keeps_to_an_example_and_the_other_leaves_nothing_hanging():
    grammar = grammars_of(own_model(), False)[0]
    style = grammar.style(0)

    def strays(*thresholds):
        return sum((drawn(composed(style, n, *thresholds).placed) != grammar.chunks[n]).sum() for n in style.chunks)

    assert strays(1, 0.5) < strays(0, 0.5)
    loose, firm = (sum(composed(style, n, 0.5, footing).loose_ends for n in style.chunks) for footing in (0, 0.9))
    assert 3 * firm < loose


def test_a_model_whose_styles_do_not_fit_its_chunks_is_refused():
    own = own_model()
    arrays = own.arrays | {"across 0 chunk styles": np.zeros(3, np.int64)}
    with pytest.raises(BadInput, match="damaged"):
        underbloom.generate("shapes", model=Model(own.notes, arrays))


def test_scaled_noisy_frames_are_joined_into_their_level_and_learned_from(level, frames):
    read = read_example(frames, READINGS["none"]).level
    assert "13.3 pixels" in read.guesses[0]
    assert max(np.mean(bare(read)[:, left : left + 40] == bare(level)) for left in range(read.width - 39)) > 0.98
    grown = underbloom.generate("shapes", model=underbloom.train("shapes", [read]), length=48, difficulty=2)
    assert underbloom.check(grown).solvable


def test_an_animated_picture_and_a_key_from_windows_are_learned_by_the_command(frames, tmp_path):
    first, *rest = (Image.open(frames / f"{number}.JPG") for number in (1, 4, 7, 10))
    first.save(tmp_path / "run.GIF", save_all=True, append_images=rest)
    (tmp_path / "Tiles.PNG").write_bytes((frames / "sheet.png").read_bytes())
    (tmp_path / "tiles.TXT").write_text((frames / "sheet.txt").read_text() + "\n", "utf-8-sig", newline="\r\n")
    words = "train", "shapes", tmp_path / "run.GIF", "--sheet", tmp_path / "Tiles.PNG", "--out", tmp_path / "model"
    assert run([*map(str, words)]) == 0
    assert tiles.TRUNK_LEFT in underbloom.load_model(tmp_path / "model").notes.tiles


def test_standing_still_does_not_elect_the_hud_and_a_roaming_beetle_is_one(level):
    def sight(left, beetle):
        grid = bare(level)[:, left : left + 20].copy()
        grid[0, 5], grid[1, beetle - left] = tiles.POLLEN, tiles.BEETLE
        return Sight(grid, np.zeros(2))

    stretch = Stretch(sight(0, 16))
    assert all(stretch.join(sight(left, 16 + left % 3)) for left in (*[5] * 20, *range(6, 15)))
    assert not stretch.picture()[0, 9:14].any() and np.count_nonzero(stretch.picture()[1]) == 1


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("sheet.txt", lambda data: b"X" + data[1:], "line 1: 'X' is not one of"),
        ("sheet.txt", lambda data: data[:-2], "line 9 has 7 letters"),
        ("sheet.txt", lambda data: data[9:], "is not 8×8 square cells"),
        ("sheet.png", lambda data: data[:900], "cut short"),
        ("0.JPG", lambda _: b"eggs, flour", "not a picture"),
    ],
)
def test_bad_frames_and_sheets_name_their_cause(frames, tmp_path, name, spoil, cause):
    (copy := frames.copy(tmp_path / "run")).joinpath(name).write_bytes(spoil((frames / name).read_bytes()))
    with pytest.raises(BadInput, match=cause):
        load_frames(copy)
