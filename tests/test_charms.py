import dataclasses
import itertools
import json

import msgspec
import numpy as np
import pytest

import underbloom
from game.base.errors import BadInput, Unmet
from game.base.paths import shipped
from game.base.seeds import stream
from game.campaign.charms.blanks import grant_blank
from game.campaign.charms.bough import Bough
from game.campaign.charms.cards import FIELDS, Card, Wish
from game.campaign.charms.casket import Wearing
from game.campaign.charms.deck import OWN_DECK, card_line, read_deck
from game.campaign.charms.quill import Quill, own_quill
from game.campaign.charms.terms import COSTS, EFFECTS, TRIGGERS, affords
from game.campaign.charms.wearer import play_wearing
from game.campaign.charms.worn import Worn
from game.campaign.descents import PAR_BONUS, WIN_BONUS, Expedition
from game.campaign.garden import Garden, new_record
from game.campaign.journey import Route
from game.campaign.players import Played
from game.campaign.record import Record
from game.campaign.saves import encode
from game.campaign.stall import Stall
from game.cli import run
from game.engine import tick
from game.engine.vault import EAST, GATHER, GOAL, SOUTH
from game.engine.world import JUMPED, LEFT, LOST, REWIND, RIGHT, is_over, new_world
from game.flowers.breeding import Breeding
from game.flowers.species import chart

LANE = underbloom.parse_level("..................\n.@.!..!..*......>.\n##################\n")
THORNS = underbloom.parse_level("..........\n.@..^^..>.\n##########\n")
FIELD = underbloom.parse_level("ooo.......\n..........\n.@......>.\n##########\n")


def garden_wearing(*terms, species=7):
    garden = Garden(new_record(1))
    for each in chart().species[:species]:
        garden.welcome(each.specimen)
    garden.record.charms.cards = [Card("Test", *each) for each in terms]
    garden.record.charms.worn = list(range(len(terms)))
    return garden


def set_out(garden, level=LANE, date=""):
    return Expedition(garden, Route(garden.planted.flower, 0, ("wilds",) * 3, date=date), level)


def hold(trip, buttons, ticks):
    happened = 0
    for _ in range(ticks):
        happened |= trip.worn.notice(tick.step(trip.world, trip.level.stage, buttons))
    return happened


def there_and_back(garden):
    hold(trip := set_out(garden), RIGHT, 300)
    trip.leave_level(0)
    return trip.come_home()


def test_raw_drafts_keep_what_is_fixed_in_every_way_and_most_are_new():
    rng, known = stream("drafts"), {card.terms for card in read_deck(OWN_DECK)}
    every = [terms for terms in itertools.product(TRIGGERS, EFFECTS, COSTS) if affords(terms[2], terms[1])]
    names = "Grandma's Lucky Button", "Zoë", "Honey Jar", "Mr. Pickwick 2"
    wishes = [
        Wish(*(field * kept for field, kept in zip((names[n % 4], *every[at]), fixed, strict=True)))
        for fixed in itertools.product((0, 1), repeat=4)
        for n, at in enumerate(rng.integers(len(every), size=12))
    ]
    drafts = zip(own_quill().drafts(wishes, rng), wishes, strict=True)
    sound = [card for card, wish in drafts if card and card.grants(wish)]
    assert len(sound) >= 0.95 * len(wishes) and sum(card.terms not in known for card in sound) > len(wishes) / 2


def test_a_light_cost_buys_few_wakings_and_no_great_effect():
    assert Card("A", "gather", "3 pollen", "nothing").wakings == 2
    assert Card("A", "gather", "3 pollen", "no rest").wakings == 11
    with pytest.raises(BadInput, match="too light"):
        underbloom.write_charm(trigger="gather", effect="seed", cost="nothing")


def test_a_blank_is_spent_once_and_reloading_writes_the_same_charm():
    assert not grant_blank(garden_wearing(species=6))
    bough = Bough(garden := garden_wearing())
    reloaded = Bough(Garden(msgspec.json.decode(encode(garden.record), type=Record)))
    bough.hang(card := bough.draft(Wish(effect="heart"), own_quill()))
    assert card == reloaded.draft(Wish(effect="heart"), own_quill()) and (card.effect, card.gleam) == ("heart", 2)
    with pytest.raises(Unmet, match="no blank"):
        bough.hang(card)
    assert grant_blank(garden)
    bough.wear(bough.hang(card))
    with pytest.raises(Unmet, match="same cost"):
        bough.wear(0)
    bough.let_go(0)
    assert bough.casket.wearing == (card,)


def test_rewinding_and_resuming_wake_nothing_twice():
    trip = set_out(garden := garden_wearing(("lamp", "1 pollen", "crumbles")))
    for _ in range(2):
        for buttons, ticks in ((RIGHT, 55), (REWIND, 1), (LEFT, 60)):
            hold(trip, buttons, ticks)
        trip.suspend()
        trip = Expedition(garden := Garden(msgspec.json.decode(encode(garden.record), type=Record)))
    assert trip.worn.gifts["pollen"] == 2


@pytest.mark.parametrize("terms", [("hurt", "heart", "no rest"), ("hurt", "ward", "dear litters")])
def test_a_charm_spares_a_heart_and_moves_nobody(terms):
    trip, bare = set_out(garden_wearing(terms), THORNS), new_world(THORNS)
    while not is_over(bare):
        tick.step(bare, THORNS.stage, RIGHT)
        assert not hold(trip, RIGHT, 1) & LOST and (trip.world.x, trip.world.y) == (bare.x, bare.y)
    assert trip.world.hearts == 1


def test_a_simulated_player_plays_on_when_a_charm_saves_it():
    def blunder(level, world, _rng):
        began = world.tick
        tick.run(world, level.stage, buttons := np.full(999, RIGHT, np.uint8))
        return Played(buttons[: world.tick - began])

    play_wearing(trip := set_out(garden_wearing(("hurt", "heart", "no rest")), THORNS), blunder, stream(0))
    assert trip.descent.charms.woken == [1] and not trip.world.hearts


def test_stepping_into_the_first_thorns_brings_nothing_home():
    garden = garden_wearing(("hurt", "20 pollen", "crumbles"), ("hurt", "seed", "no rest"), ("hurt", "omen", "a seed"))
    hold(trip := set_out(garden, THORNS), RIGHT, 999)
    trip.leave_level(0)
    haul = trip.come_home()
    assert not (haul.pollen or haul.seeds or garden.record.charms.boons.held)


def test_pollen_is_drawn_in_but_never_from_a_chamber_that_asks_for_it():
    def drawn(level):
        wearing = Wearing((Card("A", "lamp", "draw", "shy"),), [0])
        wearing.gifts.add("draw", 2)
        Worn(wearing, level, world := new_world(level)).notice(JUMPED)
        return world.pollen

    ward = np.zeros((1, FIELD.stage.wards.shape[1]), np.int64)
    ward[0, [GOAL, EAST, SOUTH]] = GATHER, 10, 4
    (chamber := dataclasses.replace(FIELD)).__dict__["stage"] = FIELD.stage._replace(wards=ward)
    assert (drawn(FIELD), drawn(chamber)) == (2, 0)


def test_gifts_come_home_and_costs_are_paid():
    garden = garden_wearing(
        ("lamp", "3 pollen", "small toll"), ("seed", "seed", "two hearts"), ("lamp", "haggle", "dear litters")
    )
    haul, stall = there_and_back(garden), Stall(garden)
    assert haul.pollen == WIN_BONUS + PAR_BONUS + 6 - 2 and len(haul.legs[0].seeds) == 2 and garden.litter_cost == 15
    garden.record.pollen = (ware := stall.wares[0]).price
    stall.buy(ware)
    assert ware.price in (50, 120) and not stall.wares[0].haggled and set_out(garden).world.hearts == 2


def test_boons_are_used_up_in_the_garden():
    garden = garden_wearing(
        ("lamp", "litter", "dry well"), ("seed", "omen", "bare stall"), ("par", "favour", "no bonus")
    )
    assert there_and_back(garden).pollen == WIN_BONUS and garden.record.today.watered and not Stall(garden).wares
    assert garden.litter_cost == 0 and Stall(garden).requests[0].reward in (47, 82)
    buds = garden.breed(garden.planted, how=Breeding(wildness=1)).buds
    assert garden.foretold() == [n for n, bud in enumerate(buds) if chart().classify(bud) >= 7] != []
    assert garden.litter_cost == 25 and not garden.record.charms.boons["omen"]


def test_short_descents_renew_no_wakings_and_a_charm_may_crumble():
    garden = garden_wearing(("lamp", "8 pollen", "dear litters"), ("key", "well", "crumbles"))
    assert [there_and_back(garden).legs[0].charmed for _ in range(4)] == [16, 8, 0, 16]
    assert [card.cost for card in garden.record.charms.cards] == ["dear litters"]


def test_charms_stay_out_of_the_daily_descent():
    trip = set_out(garden_wearing(("lamp", "3 pollen", "two hearts")), date="2027-01-01")
    hold(trip, RIGHT, 300)
    assert trip.world.hearts == 3 and not trip.leave_level(0).charmed


def test_what_the_command_writes_is_a_deck_however_it_is_saved(tmp_path, capsys):
    assert run(["charms", "write", "--name", "old  tom’s hat", "--cost", "Shy", "--count", "3"]) == 0
    (path := tmp_path / "deck.txt").write_text(capsys.readouterr().out + "\n \n", "utf-8-sig", newline="\r\n")
    assert run(["charms", "deck", str(path), "--json"]) == 0
    rows = [*map(json.loads, capsys.readouterr().out.splitlines())]
    assert [(row["name"], row["cost"]) for row in rows] == [("Old Tom's Hat", "shy")] * 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [("A | lamp | heart", "written as"), ("A | lump | heart | a seed", "no trigger"), ("花 | lamp | well | shy", "花")],
)
def test_a_bad_card_is_refused_by_its_line(tmp_path, line, cause):
    (path := tmp_path / "deck.txt").write_text(f"# mine\n{line}\n", "utf-8")
    with pytest.raises(BadInput, match=f"line 2: .*{cause}"):
        read_deck(path)


def test_another_model_or_a_damaged_one_is_no_quill():
    model = underbloom.load_model(shipped("models/charms.safetensors"))
    for notes, arrays in (({"kind": "cvae"}, {}), ({"extra": {}}, {}), ({}, {"places": model.arrays["places"][1:]})):
        with pytest.raises(BadInput):
            Quill(underbloom.Model(msgspec.structs.replace(model.notes, **notes), model.arrays | arrays))


def test_a_quill_trains_on_a_deck_of_ones_own(tmp_path):
    pytest.importorskip("torch")
    lines = [card_line(*(getattr(card, field) for field in FIELDS)) for card in read_deck(OWN_DECK)[:10]]
    (path := tmp_path / "deck.txt").write_text("\n".join([*lines, "Teatime | lamp | well | shy"]), "utf-8")
    model = underbloom.train_quill(path, steps=2)
    assert "Teatime" in model.notes.extra["tokens"] and len(Quill(model).drafts([Wish()], stream(0))) == 1
