import contextlib
import json
from pathlib import Path

import msgspec
import pygame
import pytest
from msgspec.structs import replace
from PIL import Image
from pygame import KSCAN_DOWN as DOWN
from pygame import KSCAN_E as E
from pygame import KSCAN_ESCAPE as ESCAPE
from pygame import KSCAN_RETURN as ENTER
from pygame import KSCAN_RIGHT as RIGHT

from game.base.errors import BadInput, Unmet
from game.campaign import post, postcards, prices
from game.campaign.garden import Garden
from game.campaign.grounds import Grounds, landmarks, plan, spots
from game.campaign.record import Record
from game.campaign.saves import encode, files_of
from game.campaign.stall import Stall
from game.cli import run
from game.flowers.labels import with_label
from game.flowers.pressing import read_flower
from game.flowers.species import chart
from game.prover.paths import NEVER
from game.prover.survey import Survey
from game.ui.charms.hanging import STRINGS, bough_cell
from game.ui.scenes.flower_card import FlowerCard
from game.ui.scenes.stall import Trading
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from underbloom import parse_replay

POSTCARD = Path(__file__).parent / "fixtures" / "postcard-v1.png"


@pytest.fixture
def garden():
    return Garden(replace(grown_garden(3, flowers=14), pollen=1000))


@pytest.fixture
def hands(garden, home):
    with contextlib.closing(staged(garden.record, (640, 360))) as app:
        hands = Puppeteer(app)
        hands.wait(0.05)
        yield hands


def tap(hands, *keys):
    for key in keys:
        hands.tap(key, 0.04)
    return type(hands.app.scene).__name__


def test_litters_grow_dearer_and_the_well_runs_dry_until_a_new_day(garden):
    garden.breed(garden.planted)
    garden.water()
    assert garden.litter_cost > prices.LITTER_COST and garden.planted.blooms == 3 and "dry" in garden.why_not_water()
    garden.new_day()
    assert garden.litter_cost == prices.LITTER_COST and "thirsty" in garden.why_not_water()


def test_gifts_and_their_offspring_earn_nothing(garden):
    earned, flower = garden.species_earned(), chart().species[garden.record.pinned].specimen
    garden.breed(garden.planted, garden.receive(flower).plant)
    assert "gifts" in Stall(garden).why_not_sell(garden.keep(0).plant)
    assert garden.species_earned() == earned < len(garden.herbarium())
    with pytest.raises(Unmet, match="already grows"):
        garden.receive(flower)


def test_neither_buying_nor_breeding_to_sell_pays(garden):
    stall = Stall(garden)
    bought = stall.buy(ware := stall.wares[0]).plant
    assert ware not in stall.wares and stall.offer_for(bought) < ware.price
    assert max(prices.GROWN_OFFERS.values()) < prices.LITTER_COST


def test_a_request_pays_once_and_the_save_stays_sound(garden):
    stall = Stall(garden)
    wanted = stall.requests[0]
    stall.deliver(wanted, plant := garden.welcome(wanted.example).plant)
    assert plant.gone and wanted not in stall.requests and garden.record.pollen == 1000 + wanted.reward
    assert msgspec.json.decode(encode(garden.record), type=Record) == garden.record
    with pytest.raises(ValueError, match="not in the garden"):
        replace(garden.record, planted=plant.number).__post_init__()


def test_a_piece_that_was_put_away_comes_back_free(garden):
    grounds = Grounds(garden)
    grounds.set_out("fountain", (40, 14))
    grounds.put_away(grounds.at((40, 14)))
    grounds.set_out("fountain", (41, 14))
    assert garden.record.pollen == 1000 - prices.PIECES["fountain"]
    with pytest.raises(Unmet, match="no room"):
        grounds.set_out("bench", landmarks()["gate"])


def test_bad_post_says_why_and_too_much_is_refused(tmp_path):
    card, dot = postcards.read_postcard(POSTCARD), Image.new("RGB", (1, 1))
    (tmp_path / "a.png").write_bytes(POSTCARD.read_bytes()[:5000])
    (tmp_path / "b.png").write_bytes(with_label(dot, postcards.KEYWORD, replace(card, version=2)))
    dot.save(tmp_path / "c.png")
    for letter, reason in zip(post.open_letters([tmp_path]), ("whole PNG", "version 2", "strip"), strict=True):
        assert reason in letter.contents
    with pytest.raises(BadInput, match="limit"):
        post.open_letters([POSTCARD] * (post.MOST_LETTERS + 1))


def test_a_postcard_made_from_the_save_gives_back_its_flowers(garden, home, tmp_path, capsys):
    home.mkdir(exist_ok=True)
    files_of(home, 1)[0].write_bytes(encode(garden.record))
    assert run(["postcard", "make", "--out", card := str(tmp_path / "card.png")]) == 0
    assert run(["postcard", "cuttings", card, "--out", str(tmp_path), "--json"]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()[1:]]
    assert [read_flower(Path(row["file"])) for row in rows] == [p.flower for p in Grounds(garden).potted().values()]


def test_a_dropped_postcard_is_visited_for_a_cutting(hands):
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(POSTCARD)))
    hands.wait(0.1)
    hands.play(parse_replay("12 right\n10"))
    assert tap(hands, E) == "Blooming" and hands.app.garden.record.plants[-1].gift


def test_buying_and_moving_a_pot_by_keys(hands, garden):
    assert tap(hands, pygame.KSCAN_M, ENTER, RIGHT, ENTER, ENTER, ENTER, RIGHT, ENTER, ESCAPE) == "GardenScene"
    assert Grounds(garden).at((41, 14)).kind == "basket"


def test_selling_by_keys(hands, garden):
    hands.app.push(Trading(hands.app))
    hands.app.scene.focus.on = "Sell a flower"
    hands.wait(0.04)
    if tap(hands, ENTER, ENTER) == "Confirm":
        tap(hands, RIGHT, ENTER)
    assert garden.record.plants[-1].gone and tap(hands) == "Trading"


def test_a_name_stays_text_and_exports_never_overwrite(hands, home):
    hands.app.push(FlowerCard(hands.app, plant := hands.app.garden.planted))
    hands.wait(0.04)
    tap(hands, DOWN, DOWN, ENTER)
    hands.app.scene.type("[use] ../Zoë")
    assert tap(hands, ENTER, DOWN, DOWN, *[ENTER] * 6) == "FlowerCard" and plant.name == "[use] ../Zoë"
    assert {path.name for path in (home / "exports").iterdir()} == {"flower-use-zoë.png", "flower-use-zoë-2.png"}


def test_every_landmark_and_spot_can_be_walked_to_by_gentle_moves():
    walked = Survey(plan()).soonest < NEVER
    assert [cell for cell in (*landmarks().values(), *spots()) if not walked[cell[1], cell[0]]] == []


def test_the_charms_are_clicked_where_they_hang():
    with contextlib.closing(staged(grown_garden(1, flowers=12), (640, 360))) as app:
        app.frame(0)
        (column, row), garden = bough_cell(), app.scene
        for across, *_ in STRINGS:
            garden.focus.hover(garden.view.spot(app.pen, column - 0.6 + across, row - 2), dragging=False)
            assert garden.focus.on == (column, row)
            garden.focus.on = None
