import json

import numpy as np
import pytest

import underbloom
from game.cli import run
from game.engine import tiles
from game.formats.model_file import Model
from game.generators.corpus import own_levels
from game.generators.placement.model import own_model
from game.generators.placement.reach import Reach
from game.workshop.aids.advisers import offered
from game.workshop.floor_plan import quarry_cells
from game.workshop.teaching import Taught
from underbloom import BadInput, Unmet, furnish, generate, level_text, parse_level

CELLAR = parse_level(
    "\n".join([*["." * 30] * 2, "....=====" + "." * 21, *["." * 30] * 8, "@" + "." * 28 + ">", "#" * 30])
    + "\n##o......o"
    + "#" * 20
    + "\n"
    + "#" * 30
)
"""With a ledge too high to reach, and a sealed room."""


def pollen(level):
    return level.things == tiles.POLLEN


def test_reach_is_what_a_jump_touches_and_no_more():
    touched = Reach(CELLAR).touched()
    assert touched[8:12, 1:27].all() and not touched[:6].any() and not touched[12:].any()
    laid = pollen(furnish(CELLAR, 10))
    assert laid.any() and touched[laid].all()


def test_it_lays_a_designs_pollen_far_better_than_chance_and_more_as_asked():
    level = own_levels()["spire-02.txt"]
    few, usual, many = (furnish(level, amount) for amount in (1, 5, 10))
    assert pollen(few).sum() * 4 < pollen(usual).sum() < pollen(many).sum() * 0.6
    assert pollen(level)[pollen(usual)].mean() > 0.3 and usual.seeds == level.seeds
    changed = many.picture != level.picture
    assert np.isin([many.picture[changed], level.picture[changed]], (tiles.AIR, tiles.POLLEN, tiles.SEED)).all()
    assert underbloom.replay(many, underbloom.win_with_seeds(many)).seeds == len(many.seeds) > 1
    part = furnish(level, 10, region=(0, 40, 16, 20)).picture != level.picture
    assert part[40:60].sum() == part.sum() > 0


def test_the_dial_shows_a_heat_map_and_keeps_the_ground_and_the_prize():
    plain, steps = generate("ngram", 2, length=64), underbloom.steps("ngram", 2, length=64, treasure=9)
    rich, heat = steps[-1].level, next(step.heat for step in steps if step.heat is not None)
    assert np.array_equal(plain.grids, rich.grids) and plain.prize in rich.seeds
    assert heat[pollen(rich)].mean() > 3 * heat.mean()


def test_a_goals_pollen_stays():
    room = generate("room", 1, kind="gather", furnishing="constructive")
    assert np.array_equal(quarry_cells(furnish(room, 10)), quarry_cells(room)) and quarry_cells(room).any()


def test_a_taught_network_serves_any_generator_and_its_codes():
    pytest.importorskip("torch")
    model = underbloom.train("placement", [own_levels()["meadow-01.txt"]], steps=2, width=8, batch=2)
    level = generate("ngram", 2, length=48, model=model)
    assert level_text(underbloom.from_code(underbloom.share_code(level), model=model)) == level_text(level)
    assert not np.array_equal(level.things, generate("ngram", 2, length=48, treasure=5).things)
    assert Taught("mine", model).generator.placer is model
    assert [*offered("furnish", {"mine": model})] == ["mine"] and "mine" not in offered("repair", {"mine": model})
    with pytest.raises(BadInput, match="no pollen"):
        underbloom.train("placement", [underbloom.blank_level(40)])


def test_the_command_and_what_it_refuses(tmp_path, capsys):
    underbloom.save_level(CELLAR, path := tmp_path / "cellar.txt")
    assert run(["furnish", str(path), "--out", str(out := tmp_path / "out.tmx"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["pollen"] == pollen(underbloom.load_level(out)).sum() > 0
    damaged = Model(own_model().notes, own_model().arrays | {"say": own_model().arrays["say"] * np.float16("nan")})
    for asked, cause in (
        ({"amount": 11}, "1 to 10"),
        ({"model": "ngram"}, "for ngram"),
        ({"model": damaged}, "damaged"),
    ):
        with pytest.raises(BadInput, match=cause):
            furnish(CELLAR, **asked)
    with pytest.raises(Unmet, match="repair it first"):
        furnish(parse_level("@" + "." * 20 + ">\n#" + "." * 20 + "#"))
