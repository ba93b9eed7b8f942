import contextlib
import json
import threading

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

import underbloom
from game.cli import run
from game.engine import tiles
from game.engine.level import Level, Lever, layers
from game.generators.corpus import own_levels
from game.prover.brute import ransack
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from game.ui.workshop.aids import AIDS
from game.ui.workshop.workshop import Workshop
from game.workshop.aids import proposals
from game.workshop.aids.advisers import study
from game.workshop.sheet import same_tiles
from underbloom import BadInput, Draft, Region, blank_level, level_text, parse_level

HOLE = Region(14, 0, 12, 16)


@pytest.fixture(autouse=True, scope="module")
def few_takes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(proposals, "WINDOWS_IN_ALL", 5)
        yield


def holed():
    (draft := Draft(blank_level(40))).erase(HOLE)
    return draft.level


@some.composite
def level_and_region(draw, widest=24):
    """Noise of any size, with levers that change any cell but their own footing."""
    width, height, levers = draw(some.integers(5, widest)), draw(some.integers(2, widest)), draw(some.integers(0, 2))
    rng = np.random.default_rng(draw(some.integers(0, 2**32)))
    grids, things = layers(rng.choice(np.frombuffer(b"\0\0\0\0\0\1\1\2\3\4\5\7\22", np.uint8), (height, width)))
    grids = np.where(rng.random((1 << levers, height, width)) < 0.1 * levers, tiles.ROCK, grids).astype(np.uint8)
    for column, thing in zip(rng.permutation(width), [tiles.START, tiles.EXIT] + [tiles.LEVER] * levers, strict=False):
        row = rng.integers(height - 1)
        things[row : row + 2, column], grids[:, row : row + 2, column] = (thing, 0), (tiles.AIR, tiles.ROCK)
    corner = some.tuples(some.integers(0, width - 1), some.integers(0, height - 1))
    return Level(grids, things, (Lever(),) * levers, style=blank_level().style), Region.between(
        draw(corner), draw(corner)
    )


def redraw(aid, level, region, **how):
    other = {"complete": (), "restyle": ("works",), "morph": (region._replace(column=0, row=0),)}[aid]
    return getattr(underbloom, aid)(level, region, *other, **how)


def check_only_the_region_changes(level, region, offer):
    new, outside = offer.level, np.ones(level.things.shape, np.bool_)
    outside[region.slices] = False
    assert (new.grids == level.grids)[:, outside].all() and (new.things == level.things)[outside].all()
    assert (new.start, new.exits, new.lever_cells, new.levers) == (
        level.start,
        level.exits,
        level.lever_cells,
        level.levers,
    )
    assert (offer.changed == ((new.grids != level.grids).any(axis=0) | (new.things != level.things))).all()
    assert same_tiles(parse_level(level_text(new)), new)


@pytest.mark.parametrize("aid", ["complete", "restyle", "morph"])
@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(level_and_region())
def test_nothing_changes_outside_the_region(aid, case):
    (offer,) = redraw(aid, *case, count=1)
    check_only_the_region_changes(*case, offer)


def test_a_hole_is_filled_in_four_ways_that_can_be_won_and_a_seed_repeats_them():
    level = holed()
    offers = underbloom.complete(level, HOLE, seed=1)
    assert not underbloom.judge(level).winnable and underbloom.check(offers[0].level).solvable
    assert len({level_text(each.level) for each in offers}) == 4
    assert same_tiles(offers[0].level, underbloom.complete(level, HOLE, seed=1)[0].level)
    assert not same_tiles(offers[0].level, underbloom.complete(level, HOLE, seed=2)[0].level)


def test_a_taught_model_draws_only_what_it_has_seen():
    (draft := Draft(blank_level(60))).box("ledge", (10, 11, 40, 1))
    model = underbloom.train("ngram", [draft.level])
    (offer,) = underbloom.complete(holed(), HOLE, count=1, model=model)
    check_only_the_region_changes(holed(), HOLE, offer)
    assert offer.verdict.winnable and set(offer.level.picture[HOLE.slices].flat) <= {tiles.AIR, tiles.ROCK, tiles.LEDGE}
    with pytest.raises(BadInput, match="no style 'works'"):
        underbloom.restyle(holed(), HOLE, "works", model=model)


def test_growing_a_taught_models_examples_can_be_called_off_midway():
    def progress(share):
        if share:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        study("ngram", progress)


def test_continuations_fill_a_blank_stretch_or_else_make_room():
    (offer,) = underbloom.suggest(blank_level(40), count=1)
    check_only_the_region_changes(blank_level(40), Region(5, 0, 16, 16), offer)
    assert offer.changed.any()

    spire = own_levels()["spire-01.txt"]
    (offer,) = underbloom.suggest(spire, count=1)
    assert np.array_equal(np.delete(offer.level.picture, offer.region.slices[0], axis=0), spire.picture)


def test_a_high_jump_at_the_end_of_a_run_is_not_taken_for_a_climb():
    (draft := Draft(blank_level(16, 28))).extend(right=14)
    for step in range(4):
        draft.box("ledge", (20 + 3 * (step % 2), 23 - 3 * step, 3, 1))
    draft.paint("exit", (24, 13))
    draft.paint("pollen", (10, 25))
    assert underbloom.suggest(draft.level, count=1)[0].level.width == 46


def test_the_works_bring_a_ceiling():
    (offer,) = underbloom.restyle(blank_level(40), HOLE, "works", count=1)
    assert offer.verdict.winnable and (offer.level.picture[0, HOLE.slices[1]] == tiles.ROCK).mean() > 0.5


def test_a_morph_draws_nearer_step_by_step():
    (hill := Draft(blank_level(40))).box("rock", (16, 8, 8, 6))
    steps = underbloom.morph(blank_level(40), HOLE, HOLE, count=2, source=hill.level)
    near, far = (np.sum(each.level.picture != hill.level.picture) for each in steps[::-1])
    assert near < 24 < far


def test_repairs_can_be_won_and_a_sound_level_needs_none():
    offers = underbloom.repairs(holed())
    assert [offers[0].label, offers[-1].label] == ["Fewest changes", "Redrawn by the model"]
    assert all(underbloom.check(each.level).solvable for each in offers)
    assert underbloom.repairs(blank_level(40)) == []


def test_the_critique_places_patterns_oddities_and_hard_parts():
    draft = Draft(blank_level(40))
    draft.erase((20, 14, 5, 2))
    for tile, cell in (("beetle", (9, 13)), ("beetle", (11, 13)), ("thorns", (30, 4))):
        draft.paint(tile, cell)
    found = underbloom.critique(draft.level)
    assert [(each.name, each.region) for each in found.patterns] == [("horde", (9, 13, 3, 1)), ("gap", (19, 13, 7, 3))]
    assert [(each.name, each.region) for each in found.unusual] == [("thorns", (30, 4, 1, 1))]
    assert 15 < found.hard[0].region.column < 25
    assert underbloom.critique(blank_level(40)).findings == ()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda level: underbloom.complete(level, (30, 0, 11, 4)), "not inside a level of 40×16"),
        (lambda level: underbloom.complete(level, HOLE, count=17), "count"),
        (lambda level: underbloom.morph(level, HOLE, (0, 0, 3, 3)), "same size"),
        (lambda level: underbloom.critique("level.txt"), "give a level"),
        (lambda level: underbloom.suggest(level, model=3), "model"),
    ],
)
def test_bad_requests_are_refused(ask, message):
    with pytest.raises(BadInput, match=message):
        ask(blank_level(40))


def test_commands_write_proposals_and_say_when_none_can_be_won(tmp_path, capsys):
    underbloom.save_level(holed(), path := tmp_path / "holed.txt")
    words = ["complete", str(path), "--count", "1", "--out", str(tmp_path), "--json", "--region"]
    assert run([*words, "14,0,12,16"]) == 0
    row = json.loads(capsys.readouterr().out)
    assert row["winnable"] and underbloom.judge(underbloom.load_level(row["file"])).winnable
    assert run([*words, "0,0,5,5"]) == 2 and "already exists" in capsys.readouterr().err
    assert run([*words, "0,0,5,5", "--force"]) == 1 and "none of these" in capsys.readouterr().err
    assert run([*words, "1,2,x"]) == 2
    assert run(["critique", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["grade"] == "blocked"


def test_on_screen_nothing_changes_until_a_proposal_is_kept():
    with contextlib.closing(staged(grown_garden(2, flowers=1), (320, 180))) as app:
        hands, kept, below = Puppeteer(app), [], app.scene
        busy = threading.Event()
        app.grower.submit(busy.wait)
        AIDS[0].opener(Workshop(app), holed(), HOLE, kept.append)
        page = app.scene
        hands.frame()
        page.act("back")
        busy.set()
        assert app.scene is below and not page.thinking and not kept

        AIDS[0].opener(Workshop(app), holed(), HOLE, kept.append)
        hands.wait(0.05)
        second = app.scene.result[1].level
        hands.tap(pygame.KSCAN_RIGHT)
        assert not kept
        hands.tap(pygame.KSCAN_RETURN)
        assert kept == [second] and app.scene is below


def test_leaving_the_repair_page_calls_off_its_raw_search(monkeypatch):
    searching, flags = threading.Event(), []

    def search(level, grain, called_off):
        flags.append(called_off)
        searching.set()
        assert left.wait(60)
        return ransack(level, grain, called_off=called_off)

    monkeypatch.setattr("game.prover.proof.ransack", search)
    (draft := Draft(blank_level(32, 10))).erase((10, 8, 10, 2))
    with contextlib.closing(staged(grown_garden(2, flowers=1), (320, 180))) as app:
        left = threading.Event()
        next(aid for aid in AIDS if aid.label == "Repair").opener(Workshop(app), draft.level, None, print)
        assert searching.wait(120)
        app.scene.act("back")
        left.set()
    assert all(flag[0] for flag in flags)
