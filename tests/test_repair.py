"""Repair, and other games' levels."""

import json
from pathlib import Path

import numpy as np
import pytest

from game.cli import run
from game.engine import tiles
from game.formats.legends import translate
from game.prover.repair import changed_tiles
from game.prover.tidying import tidy
from underbloom import BadInput, Unmet, check, level_text, load_level, parse_level, repair, replay

VGLC = Path(__file__).parents[2] / "shared" / "vglc"
PIPES = "\n".join(
    [
        *["-" * 40] * 10,
        "-------?S?------------------oo----------",
        "--------------<>------------------------",
        "----------E---[]------------------E-----",
        "XXXXXXXXXXXXXXXXXX------------XXXXXXXXXX",
    ]
)


def drawn(text):
    return parse_level("\n".join(text.split()))


def picture(text):
    letters = np.array([list(row.encode()) for row in text.split()], np.uint8)
    return translate(letters, {letter: letter for letter in tiles.LETTERS})


@pytest.mark.parametrize(
    ("text", "most"),
    [
        (".................... @..................> ####............####", 2),
        ("####### ...#... @..#..> #######", 1),
        ("=.....> .....## .....## .....## .....## .....## @....## #######", 1),
        ("@.....> ###.### ###.### ###.### ###.### ###.### ###.### #######", 2),
        (f"{'#' * 102} @{('.' * 20 + 't....') * 4}> {'#' * 102}", 4),
        ("######### @.D..k..> #########", 2),
        ("########### .D.k.@..D.> ###########", 1),
        (">...................@ ###~~~~~~~~~~~~~~~~~~", 1),
        ("........ ....[... @...[].> ########", 1),
    ],
    ids=[
        "pit",
        "wall",
        "cliff",
        "well",
        "burr",
        "key behind its door",
        "wrong door",
        "start over a rail",
        "half trunk",
    ],
)
def test_a_broken_level_is_repaired_with_few_tiles(text, most):
    mended = repair(level := drawn(text))
    found = check(parse_level(level_text(mended)))
    assert replay(mended, found.replay).won and found.dead_ends == 0
    assert 0 < changed_tiles(level, mended) <= most


def test_no_stepping_stone_is_a_single_tile():
    floor = level_text(repair(drawn(f"{'.' * 44} @{'.' * 42}> ###{'.' * 38}###"))).split("+++")[0]
    assert ".##." in floor and ".#." not in floor


def test_a_lever_cannot_lay_a_toy():
    with pytest.raises(BadInput, match="row 2, column 3: '~' is not in the main grid"):
        parse_level('@L..>\n##..#\n+++\n[[states]]\npulled = [1]\ngrid = """\n@L..>\n##~~#\n"""')


def test_a_sound_level_is_left_alone_even_with_bold_jumps():
    level = drawn("......#........ ............... ............... @.............> ####.......####")
    assert check(level).moves != "gentle" and changed_tiles(level, repair(level)) == 0


def test_repair_uses_only_the_levels_own_kinds_of_floor():
    bare = ".................... @..................> ####............####"
    assert not (repair(drawn(bare)).grids == tiles.LEDGE).any()
    assert (repair(drawn("==" + bare[2:])).grids == tiles.LEDGE).sum() > 2


def test_a_lever_puzzle_that_cannot_be_won_is_not_tunnelled_through():
    with pytest.raises(Unmet, match="levers"):
        repair(parse_level('####\n@L#>\n####\n+++\n[[states]]\npulled = [1]\ngrid = """\n####\n..#.\n####\n"""'))


@pytest.mark.parametrize(
    ("draft", "tidied"),
    [
        ("..... .#.=. ..... #####", "..... ..... ..... #####"),
        ("..... .^.|. ..... #####", "..... ..... ..... #####"),
        ("##### ##b## #####", "##### ##### #####"),
        (".t... ..... ...b. #####", "..... ..... ...b. #####"),
        ("..... .~~~. ..... #####", "..... .===. ..... #####"),
        (".:... .::.. .::.. .::.. #####", "..... .::.. .::.. .::.. #####"),
    ],
    ids=["crumbs", "stubs", "walled in", "mid-air", "short rail", "ragged shaft"],
)
def test_a_draft_is_tidied(draft, tidied):
    assert np.array_equal(tidy(picture(draft)), picture(tidied))


def test_a_foreign_level_gets_a_start_and_an_exit_and_says_so():
    level = parse_level(PIPES, legend="smb")
    assert (level.start, level.exits) == ((2, 12), [(39, 12)])
    assert "no start is marked" in level.guesses[0] and "line 13, column 40" in level.guesses[1]
    assert [tiles.LETTERS[tile] for tile in level.picture[11:13, 14:16].ravel()] == list("[][]")


def test_a_repaired_foreign_level_keeps_its_letters_and_needs_no_legend(tmp_path, capsys):
    (source := tmp_path / "pipes.txt").write_text(PIPES)
    assert run(["check", str(source), "--legend", "smb"]) == 1
    assert "no start is marked" in capsys.readouterr().err
    out = tmp_path / "out.txt"
    assert run(["repair", str(source), "--legend", "smb", "--out", str(out), "--json"]) == 0
    changes = [(was, now) for was, now in zip(PIPES, out.read_text(), strict=False) if was != now]
    assert changes == [("-", "X")] * json.loads(capsys.readouterr().out)["repaired_tiles"]
    assert run(["check", str(out)]) == run(["check", str(out), "--legend", "smb"]) == 0


def test_a_legend_file_is_read_by_its_tags(tmp_path):
    tags = {"W": ["solid", "ground"], "_": ["passable", "empty"], "c": ["collectable"], "H": ["climbable"]}
    (legend := tmp_path / "game.json").write_text(json.dumps({"tiles": tags}))
    level = parse_level("__H___\n__Hc__\nWWWWWW", legend=legend)
    assert level_text(level).startswith("__H___\n") and check(level).solvable
    assert level.picture[1, 2:].tolist() == picture("|o.>")[0].tolist()


@pytest.mark.parametrize(
    ("text", "legend", "cause"),
    [
        ("--Z-\nXXXX", "smb", "line 1, column 3: 'Z' is not a tile of the legend"),
        ("----\n----", "smb", "too little ground"),
        ("----\nXXXX", "sonic", "nor one of smb"),
        ("----\nXXXX", None, "--legend"),
    ],
)
def test_a_foreign_level_that_cannot_be_read_names_its_cause(text, legend, cause):
    with pytest.raises(BadInput, match=cause):
        parse_level(text, legend=legend)


def test_training_on_foreign_levels_from_the_command_line(tmp_path, capsys):
    (tmp_path / "pipes.txt").write_text(PIPES)
    model = str(tmp_path / "new" / "m.safetensors")
    assert run(["train", "mdmc", str(tmp_path), "--legend", "smb", "--out", model]) == 0
    assert run(["generate", "mdmc", "--model", model, "--set", "length=64", "--out", str(tmp_path)]) == 0
    assert check(load_level(tmp_path / "mdmc-0.txt")).solvable
    assert run(["train", "mdmc", "--out", model]) == 2 and "--force" in capsys.readouterr().err


@pytest.mark.skipif(not VGLC.exists(), reason="the Video Game Level Corpus is not beside the checkout")
def test_every_mario_level_is_won_unhurt():
    levels = [load_level(path, legend=VGLC / "smb" / "smb.json") for path in VGLC.glob("smb/*.txt")]
    assert [(world.won, world.hearts) for world in (replay(each, check(each).replay) for each in levels)] == [
        (1, 3)
    ] * 15
