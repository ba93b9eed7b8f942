import numpy as np
import pytest

from game.analysis.elements import element_table, elements_in, elements_of
from game.analysis.patterns import PATTERNS, UNSEEN, patterns_in
from game.base.seeds import stream
from game.engine.tiles import LETTERS
from game.formats.legends import KNOWN
from game.generators.corpus import own_corpus
from game.generators.wilds.segments import frames_of, windows

SCENES = {
    "flat": ("........ ########", ""),
    "two beetles close": (".b...t.. ########", "horde"),
    "two beetles apart": (".b....t. ########", ""),
    "a pit": ("........ ###..###", "gap"),
    "a pit in thick ground is no valley": ("........ ###..### ###..### ###..###", "gap"),
    "a cliff at the edge": ("........ #####...", ""),
    "a shaft's walls are not ground": ("#......# #......#", ""),
    "trunks": ("........ []....[] []....[] ########", "pipe_valley empty_valley"),
    "a beetle between trunks": ("........ []....[] [].b..[] ########", "pipe_valley enemy_valley"),
    "a beetle on the rim": (".b...... ##....## ##....## ########", "empty_valley"),
    "walls too low": ("........ ##.b..## ########", ""),
    "a pit between walls": ("........ .#....#. .#....#. ###..###", "gap gap_valley"),
    "an upper path": ("........ ..====.. ........ ########", "multi_path"),
    "a short ledge": ("........ ..===... ........ ########", ""),
    "a bridge is the only path": ("........ ..====.. ........ ##....##", "gap"),
    "guarded pollen": ("....o... ........ ..b..... ########", "risk_reward"),
    "pollen out of reach of harm": (".......o ..b..... ########", ""),
    "stairs up": ("........ .....### ...##### ..###### ########", "stair_up"),
    "stairs down": ("........ ###..... #####... ######.. ########", "stair_down"),
    "terraces": ("........ .......# ...##### ..###### ########", ""),
    "two steps": ("........ ...##### ..###### ########", ""),
}


def drawn(rows, letters=LETTERS):
    return np.array([[[letters.index(letter) for letter in row] for row in rows.split()]], np.uint8)


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_shows_its_patterns_and_no_others(scene):
    rows, expected = SCENES[scene]
    assert set(np.array(PATTERNS)[patterns_in(drawn(rows))[0]]) == set(expected.split())


def test_every_pattern_has_a_scene():
    assert {name for _, names in SCENES.values() for name in names.split()} == set(PATTERNS)


def test_a_pattern_found_in_part_of_a_window_is_in_the_whole():
    grids = own_corpus().tiles[windows(frames_of(own_corpus())[0])]
    parts = patterns_in(np.where(stream(0).random(grids.shape) < 0.05, UNSEEN, grids).astype(np.uint8))
    assert parts.any(axis=0).all()
    assert not (parts & ~patterns_in(grids)).any()


def shown(alphabet, rows):
    elements = elements_of(alphabet)
    grid = drawn(rows, [letter for letter, _ in alphabet])
    found = elements_in(grid, element_table(elements, len(alphabet)), len(elements))[0]
    return {element.name for element, present in zip(elements, found, strict=True) if present}


def alphabet_of(legend):
    return [(letter, LETTERS.index(ours)) for letter, ours in legend.items() if ours != " "]


def test_our_elements_need_a_whole_trunk():
    ours = [(letter, tile) for tile, letter in enumerate(LETTERS)]
    assert shown(ours, "o..[] b.S[]") == {"pollen", "beetle", "spring", "trunk"}
    assert shown(ours, "]...[ ]...[") == set()


def test_the_papers_games_get_the_papers_labels():
    assert [len(elements_of(alphabet_of(legend.tiles))) for legend in KNOWN.values()] == [5, 4, 5]
    mario = alphabet_of(KNOWN["smb"].tiles)
    assert shown(mario, "Q<>- E[]-") == {"smb_question", "smb_enemy", "smb_pipe"}
    assert shown(mario, "-<>- ----") == shown(mario, "-[]- -[]-") == set()


def test_any_other_legend_is_labelled_by_what_its_letters_play_as():
    assert shown(alphabet_of({"-": ".", "X": "#", "g": "b", "G": "b", "$": "o"}), "G-- XXX") == {"beetle"}
