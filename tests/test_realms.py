import dataclasses
import json

import numpy as np
import pygame
import pytest

from game.analysis import realm_training
from game.analysis.lie_of_land import lie_of_land
from game.analysis.realm_lore import lore
from game.analysis.realm_training import chart_realms
from game.analysis.realms import GRIDS, RealmChart, realm_chart, realm_of, realms
from game.base.paths import shipped
from game.campaign.garden import new_record
from game.cli import run
from game.engine import tiles
from game.engine import world as events
from game.engine.level import Level, Lever, Origin, Style, layers
from game.engine.world import new_world
from game.formats.level_text import level_text
from game.formats.model_file import model_bytes, read_model
from game.ui.app import App
from game.ui.art.colours import level_palette
from game.ui.art.weather import Sky
from game.ui.diorama import Diorama
from game.ui.scenes.atlas import Atlas
from game.ui.widgets.pen import Pen

ORIGIN = Origin("cvae", 0, {})


def field(*strewn, gaps=0, levers=0, seed=0):
    """Flat ground, with (tile, count) strewn along it."""
    picture = np.zeros((16, 100), np.uint8)
    picture[13:], picture[12, 0], picture[12, -1] = tiles.ROCK, tiles.START, tiles.EXIT
    columns = iter(np.random.default_rng(seed).permutation(np.arange(2, 98)))
    for tile, count in (*strewn, (tiles.LEVER, levers)):
        picture[12, [next(columns) for _ in range(count)]] = tile
    picture[13:, [next(columns) for _ in range(gaps)]] = tiles.AIR
    return Level(*layers(picture), (Lever(),) * levers, style=None if levers else Style(meadow=1))


def pixels(draw, size=(320, 180)):
    screen = pygame.Surface(size, depth=32)
    draw(screen)
    return pygame.surfarray.array3d(screen).astype(int)


def test_every_realm_has_its_own_number_name_and_weather():
    everywhere = realms()
    assert [realm.number for realm in everywhere] == list(range(22))
    assert len({realm.name for realm in everywhere}) == len({realm.weather for realm in everywhere}) == 22
    assert all(len(realm.name) <= 24 and len(realm.blurb) <= 64 for realm in everywhere)


def test_each_name_is_true_of_its_prototype():
    chart = realm_chart()
    for place in GRIDS:
        for realm, prototype in zip(chart.realms[place], chart.maps[place].prototypes, strict=True):
            assert all(realm.claims(chart.scales[place].features(prototype), chart.scales[place].leanings(prototype)))


def test_a_realm_follows_from_the_tiles_and_not_the_dials():
    leaps, briars = field((tiles.BEETLE, 3), gaps=30), field((tiles.BEETLE, 3), (tiles.THORNS, 30), (tiles.SPRING, 3))
    assert realm_of(leaps).blurb.startswith("Open country, broken by gaps")
    assert realm_of(briars).blurb.startswith("Open country, thick with thorns")
    assert realm_of(dataclasses.replace(leaps, origin=Origin("cvae", 1, {"thorns": 10, "spire": 1}))) is realm_of(leaps)
    assert realm_of(field(levers=3)).place == "tomb"


def test_a_roof_encloses_only_when_it_is_near():
    def enclosure(row):
        picture = field().picture.copy()
        picture[: row + 1] = tiles.ROCK
        return lie_of_land(Level(*layers(picture)))["enclosure"]

    assert (enclosure(8), enclosure(2)) == (1, 0)


def test_a_retrained_chart_is_reproducible_and_names_itself(monkeypatch):
    monkeypatch.setattr(realm_training, "RESTARTS", 2)
    monkeypatch.setattr(realm_training, "SPECIMENS", 1)
    rng = np.random.default_rng(0)
    levels = [
        field((tiles.THORNS, rng.integers(30)), (tiles.SPRING, rng.integers(8)), levers=(n % 4 == 0) * 2, seed=n)
        for n in range(240)
    ]
    model = chart_realms(levels, 3)
    assert model_bytes(model) == model_bytes(chart_realms(levels, 3))
    chart = RealmChart(model)
    assert len({realm.name for realm in chart.everywhere}) == 22
    assert "thick with thorns" in chart.classify(field((tiles.THORNS, 30), (tiles.SPRING, 3))).blurb
    assert "soft underfoot" in chart.classify(field((tiles.SPRING, 3))).blurb


def test_classify_goes_on_past_a_bad_file(tmp_path, capsys):
    level, path = field(gaps=30), tmp_path / "läß {0}.txt"
    path.write_text(level_text(level))
    assert run(["realms", "classify", str(tmp_path / "missing.txt"), str(path), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (json.loads(out)["file"], json.loads(out)["name"]) == (str(path), realm_of(level).name)
    assert "missing.txt" in err


def test_list_refuses_what_is_not_a_chart_of_todays_features(tmp_path, capsys):
    assert run(["realms", "list", "--json"]) == 0
    assert [json.loads(line)["name"] for line in capsys.readouterr().out.splitlines()] == [r.name for r in realms()]
    assert run(["realms", "list", "--model", str(shipped("models/cvae.safetensors"))]) == 2
    assert "a model for cvae" in capsys.readouterr().err
    model, path = read_model(shipped("models/realms.safetensors")), tmp_path / "old.safetensors"
    model.notes.extra["wilds"].pop("vines")
    path.write_bytes(model_bytes(dataclasses.replace(model)))
    assert run(["realms", "list", "--model", str(path)]) == 2
    assert "train it again" in capsys.readouterr().err


@pytest.mark.parametrize("weather", lore().weathers, ids=lambda weather: weather.name)
def test_weather_shows_and_moves(weather):
    sky = Sky(weather, (320, 180), 1)
    first, later = (pixels(lambda screen, now=now: sky.draw(screen, (0, 0), now)) for now in (1, 2))
    air = pixels(lambda screen: sky.draw(screen, (0, 0), 1, share=0))
    assert air.any()
    assert 0 < ((first - air).max(axis=2) > 24).mean() < 0.1
    assert (first != later).any()


def test_only_a_level_with_an_origin_has_weather_and_a_regrown_one_changes_it():
    plain, leaps = field(), dataclasses.replace(field(gaps=30), origin=ORIGIN)
    view = Diorama(plain, new_world(plain), level_palette(plain, None))
    assert view.weather is None
    view.regrow(leaps, new_world(leaps))
    assert view.weather is realm_of(leaps).weather


def test_a_steady_diorama_does_not_shake_and_a_soft_one_does_not_flash():
    def hurt(**options):
        level = field()
        view = Diorama(level, new_world(level), level_palette(level, None))
        vars(view).update(options)
        view.react(events.HURT)
        view.update(0.03, view.at, False)
        return pixels(lambda screen: view.draw(screen, screen.get_rect()), (640, 360))

    shaken, steady, soft = hurt(), hurt(steady=True), hurt(steady=True, soft=True)
    assert (shaken[320:] != steady[320:]).any()
    assert (soft[320:] == steady[320:]).all()
    assert soft.sum() < steady.sum()


def test_the_atlas_names_only_the_realms_visited(monkeypatch):
    record, said = new_record(0), []
    record.journey.realms = {3, 999}
    app = App(pygame.Surface((320, 180), depth=32), record)
    monkeypatch.setattr(Pen, "text", lambda _pen, text, *_rest, **_named: said.append(text))
    app.show(atlas := Atlas(app))
    atlas.draw(Pen(app.screen))
    atlas.act("left")
    atlas.draw(Pen(app.screen))
    app.close()
    assert {realm.name for realm in realms()} & set(said) == {realms()[3].name}
    assert {"1 of 22 realms", realms()[3].blurb, realms()[2].clue} <= set(said)
