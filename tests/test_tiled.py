import base64
import gzip
import json
import re
import tracemalloc
import zlib
from compression import zstd
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import underbloom
from game.base.errors import BadInput
from game.formats.level_files import level_bytes, levels_in, read_guessing
from game.formats.level_text import grid_text, level_text
from game.formats.tiled_tiles import COLUMNS, NAMES, PICTURE, SHOWN, SIDE
from underbloom import load_level, parse_level, save_level

ROOT = Path(__file__).parent.parent
FIXTURES, THEIRS = ROOT / "tests" / "fixtures", ROOT.parent / "shared" / "tiled"
DOOR = parse_level(
    "##########\n#..o.....#\n#@.L.#.b>#\n##########\n+++\n"
    "title = 'Zoë’s <door> & \"key\"'\n"
    "[[states]]\npulled = [1]\ngrid = '''\n##########\n#........#\n#........#\n##########\n'''"
)
PACKINGS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
FLOOR = [0] * 12 + [7] * 6
PLAYER = '<objectgroup><object type="player" x="0" y="16" width="16" height="16"/></objectgroup>'
PLAIN = "......\n@....>\n######\n"


def layer(gids=FLOOR, more="", data=None):
    data = data or f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer width="6" height="3" {more}>{data}</layer>'


def tmx(*parts, size='width="6" height="3"'):
    return f'<map {size} tilewidth="16" tileheight="16">{"".join(parts)}</map>'


def packed(data, compression):
    text = base64.b64encode(PACKINGS[compression](data)).decode()
    return f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'


def picture(text, **options):
    return grid_text(parse_level(text, **options).picture)


@pytest.mark.parametrize("suffix", [".txt", ".tmx", ".tmj"])
def test_every_level_survives_a_round_trip(suffix):
    paths = [*(ROOT / "levels").rglob("*.txt"), FIXTURES / "level-v1.txt", FIXTURES / "foreign-v1.txt"]
    awkward = parse_level("@>\n+++\ntitle = \"a\\n+++\\n\\t]]> \\u0001 \\uFFFF''' \"")
    for level in [*map(load_level, paths), DOOR, awkward, parse_level("--E-\nXXS?", legend="smb")]:
        back = parse_level(level_bytes(level, suffix).decode())
        assert level_text(back) == level_text(level) and np.array_equal(back.grids, level.grids)


@pytest.mark.parametrize("name", ["saved-by-tiled.tmx", "saved-by-tiled-infinite.json"])
def test_a_map_that_tiled_saved_comes_back_whole(name):
    assert level_text(load_level(FIXTURES / name)) == level_text(DOOR)


def test_edits_in_tiled_reach_lever_states_and_foreign_letters():
    table = json.loads(level_bytes(DOOR, ".json"))
    table["layers"][0]["visible"] = False
    table["layers"][2]["layers"][0]["data"][16] = 1 + NAMES.index("vine")
    assert grid_text(parse_level(json.dumps(table)).grids[1]).split()[1] == "#.....|..#"
    table = json.loads(level_bytes(parse_level("-----\n-----\nXXQXX", legend="smb"), ".json"))
    table["layers"][1]["data"][2] = 1 + NAMES.index("beetle")
    assert level_text(parse_level(json.dumps(table))).startswith("--E--\n-----\nXXQXX\n")


@pytest.mark.parametrize(
    "data",
    [
        *(packed(np.array(FLOOR, "<u4").tobytes(), compression) for compression in PACKINGS),
        "<data>{}</data>".format("".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in FLOOR)),
        '<data encoding="csv">\r\n{},\r\n</data>'.format(", ".join(str(gid and gid | 0xE << 28) for gid in FLOOR)),
    ],
)
def test_every_encoding_and_flip_reads_alike(data):
    level = parse_level(tmx(layer(data=data), PLAYER))
    assert grid_text(level.picture) == PLAIN and level.guesses[0] == "tiles taken to be rock: 7"


def test_groups_offsets_hidden_layers_and_chunks():
    raised = '<group offsety="-16">{}</group>'.format(layer([0] * 14 + [1] + [0] * 3, 'offsety="-16"'))
    hidden = '<group visible="0">{}</group>'.format(layer([1] * 18, 'name="notes"'))
    level = parse_level(tmx(layer([1] * 18, 'name="sky" parallaxx="0.5"'), layer(), raised, hidden, PLAYER))
    assert grid_text(level.picture) == "..#...\n@....>\n######\n" and "'sky', 'notes'" in level.guesses[1]
    chunks = "".join(f'<chunk x="{x}" y="1" width="3" height="2">0,0,0,1,1,1</chunk>' for x in (-3, 0))
    endless = tmx(layer(data=f'<data encoding="csv">{chunks}</data>'), PLAYER, size='width="1" height="1" infinite="1"')
    assert picture(endless) == "...@.>\n######\n"


def test_objects_stand_at_their_feet_and_fill_their_rectangles():
    objects = (
        '<objectgroup name="Collision"><object x="0" y="32" width="96" height="16"/></objectgroup>'
        '<objectgroup><object name="Spawn" x="2" y="0" width="12" height="32"/>'
        '<object class="coin" gid="9" x="32" y="16" width="16" height="16"/>'
        '<object name="goal" x="88" y="20"><point/></object><object type="door" x="48" y="16"/></objectgroup>'
    )
    level = parse_level(tmx(objects))
    assert grid_text(level.picture) == "..o...\n@....>\n######\n" and level.guesses == ("objects left out: 'door'",)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("set.tsx", '<tileset name="t"><tile id="1" class="Ladder"/><tile id="2" type="trunk left"/></tileset>'),
        ("set.tsj", '{"tiles": [{"id": 1, "type": "ladder"}, {"id": 2, "class": "trunk_left"}]}'),
    ],
)
def test_an_external_tileset_names_tiles_and_a_legend_overrules_it(tmp_path, name, text):
    gids = [0, 6, 7, 7 | 1 << 31, 9, 0] + [0] * 6 + [5] * 6
    (path := tmp_path / "map.tmx").write_text(tmx(f'<tileset firstgid="5" source="{name}"/>', layer(gids), PLAYER))
    with pytest.raises(BadInput, match=f"{name}' is missing"):
        load_level(path)
    (tmp_path / name).write_text(text)
    assert grid_text(load_level(path).picture).startswith(".|[]#.\n")
    (legend := tmp_path / "legend.json").write_text('{"tiles": {"9": ["passable"], "ladder": ["hazard"]}}')
    assert grid_text(load_level(path, legend=legend).picture).startswith(".^[]..\n")
    assert levels_in(tmp_path) == [path]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tmx(layer())[:-9], "damaged: .*line 1"),
        ('{"tiles": {"X": ["solid"]}}', "not a Tiled map"),
        ('<?xml version="1.0"?><!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
        (tmx(layer(), size='width="6" height="3" orientation="isometric"'), "only an orthogonal"),
        (tmx(layer(), size='width="2000" height="3"'), "past the limit of 1024"),
        (tmx(layer(FLOOR[1:])), "18 tiles, but it holds 17"),
        (tmx(layer(data='<data encoding="csv"/>')), "holds 0"),
        (tmx(layer([-1, *FLOOR[1:]])), "not all numbers"),
        (tmx(layer(data='<data encoding="base64" compression="zlib">AAAA</data>')), "cannot be unpacked"),
        (tmx(layer(data='<data encoding="base64" compression="lzma">AAAA</data>')), "none of zlib"),
        (tmx('<layer width="9999" height="9999"><data encoding="csv">1</data></layer>'), "cells in all layers"),
        (tmx("<group>" * 40, layer(), "</group>" * 40), "nest past"),
        (tmx(size='width="6" height="3" infinite="1"'), "empty"),
        (tmx('<properties><property name="underbloom" value="title ="/></properties>', layer()), "TOML of the map"),
        (level_bytes(DOOR, ".tmx").decode().replace('value="1"', 'value="one"'), "list levers from 1 to 8"),
        (re.sub("(?s)<group.*</group>", "", level_bytes(DOOR, ".tmx").decode()), r"no layer with pulled = \[1\]"),
    ],
)
def test_a_bad_map_is_refused_by_cause(text, cause):
    with pytest.raises(BadInput, match=f"^bad: .*{cause}"):
        parse_level(text, "bad")


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_is_never_inflated_past_its_size(compression):
    text = tmx(layer(data=packed(bytes(8_000_000), compression)))
    tracemalloc.start()
    with pytest.raises(BadInput, match="holds more"):
        parse_level(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_a_map_has_its_tileset_beside_it_and_nothing_is_overwritten(tmp_path):
    save_level(DOOR, tmp_path / "a.tmx")
    tiles = np.asarray(Image.open(tmp_path / PICTURE)).reshape(-1, SIDE, COLUMNS, SIDE, 4)
    assert tiles[..., 3].any(axis=(1, 3)).ravel()[1 : len(SHOWN)].all()
    (tmp_path / PICTURE).write_text("repainted")
    save_level(DOOR, tmp_path / "a.tmx", force=True)
    assert (tmp_path / PICTURE).read_text() == "repainted"
    with pytest.raises(BadInput, match="already exists"):
        save_level(DOOR, tmp_path / "a.tmx")


def test_without_a_legend_a_known_game_is_guessed_but_our_own_mistake_is_not(tmp_path):
    (path := tmp_path / "a.txt").write_text("-----\nXXXXX")
    assert read_guessing(path).foreign
    path.write_text("@.Z>\n####")
    with pytest.raises(BadInput, match="column 3: 'Z'"):
        read_guessing(path)


@pytest.mark.skipif(not THEIRS.is_dir(), reason="the other game's maps are not here")
def test_another_games_two_maps_open_alike_and_are_won():
    one, other = load_level(THEIRS / "level.tmx"), load_level(THEIRS / "level.json")
    assert level_text(one) == level_text(other) and one.start == (3, 15)
    assert underbloom.replay(one, underbloom.check(one).replay).won
