import contextlib
import json

import numpy as np
import pygame
import pytest

from game.base.errors import BadInput, Unmet
from game.base.seeds import stream
from game.campaign.descents import Expedition
from game.campaign.garden import Garden
from game.campaign.journey import Route
from game.campaign.saves import SaveFile, encode
from game.campaign.trials.alcove import alcove_of
from game.campaign.trials.contract import PLAYERS
from game.campaign.trials.kinds import KINDS, PUZZLES
from game.campaign.trials.trial import Trial
from game.cli import run
from game.engine import tiles
from game.engine.world import RIGHT
from game.learning import urn
from game.prover.proof import prove
from game.ui.scenes.descent import take_up
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from underbloom import Move, Run, new_trial, parse_level


def on_a_landing(garden):
    route = Route(garden.planted.flower, 5, ("tomb", "wilds", "wilds"))
    trip = Expedition(garden, route, parse_level("@*>\n###"))
    trip.world.won = 1
    trip.leave_level(0)
    return trip


def test_an_urn_deals_its_commonest_bead_first_and_keeps_to_its_frequencies():
    counts = urn.tally(np.array([0, 0, 0, 1, 1]), np.array([1, 2, 2, 2, 0]), (3, 3))
    assert urn.deal(counts, np.array([0, 1, 0, 0, 1, 0, 2])).tolist() == [2, 0, 2, 1, 2, 2, urn.UNKNOWN]
    assert urn.beads(counts[0]) == [2, 2, 1]


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(PUZZLES)))
def test_a_trial_is_solved_by_its_solution_and_by_hints_from_anywhere_but_not_by_chance(seed, kind):
    trial = new_trial(kind, seed)
    assert not trial.solved and trial.ready == trial.puzzle.is_a_run
    PLAYERS["expert"](trial, 0, stream(0))
    assert trial.solved and trial.world.won and not prove(trial.growth.level, try_harder=False).dead_ends

    trial = Trial(trial.puzzle)
    PLAYERS["random"](trial, KINDS[kind].patience, stream(0))
    assert not trial.solved
    for _ in range(20):
        if not trial.ready:
            trial.act(trial.hint())
    assert trial.ready


def test_a_correction_returns_at_the_same_lantern_and_can_be_undone():
    trial = new_trial("guided", 3)
    before, lanterns = trial.growth.steps, trial.puzzle.lanterns
    trial.act(Move(0, lesson := (before[0] + 1) % 5))
    assert trial.growth.steps == np.where(lanterns == lanterns[0], lesson, before).tolist()
    for refused in (Move(9, 0), Move(10, 0), Move(0, 5), Run(np.full(600, RIGHT, np.uint8))):
        with pytest.raises(Unmet):
            trial.act(refused)
    trial.act("undo")
    assert trial.growth.steps == before


def test_the_co_creator_copies_until_it_is_shown_what_follows():
    trial = new_trial("co-creator")
    for turn, step in enumerate((1, 3, 1)):
        trial.act(Move(turn, step))
    assert trial.growth.steps[:7] == [1, 1, 3, 3, 1, 3, urn.UNKNOWN]


def test_the_ghost_must_be_followed_through_all_its_dew():
    trial = new_trial("role-model", 1)
    assert (trial.growth.level.grids[0][:17] == tiles.THORNS).any()
    trial.world.won = 1
    trial.settle()
    assert not (trial.crossings or trial.world.won) and trial.dew_left >= 5


def test_the_sprout_waits_for_three_species():
    assert alcove_of(on_a_landing(Garden(grown_garden(1, flowers=2)))) is None


def test_a_trial_resumes_from_the_save_and_pays_once(home):
    def reopened(garden):
        with contextlib.closing(SaveFile(home)) as file:
            file.store(encode(garden.record))
            return Expedition(Garden(file.load()))

    trip = on_a_landing(Garden(grown_garden(1, flowers=12)))
    pollen, blanks, alcove = trip.haul.pollen, trip.garden.record.charms.granted, alcove_of(trip)
    first, *rest = (trial := alcove.grow()).solution
    trial.act(first)
    assert alcove.note(trial) is None
    for actions, paid in ((rest, (8, True)), (rest[-1:], None)):
        alcove = alcove_of(trip := reopened(trip.garden))
        trial = alcove.grow()
        for action in actions:
            trial.act(action)
        assert trial.solved and alcove.note(trial) == paid
    record = trip.garden.record
    assert (trip.haul.pollen, record.charms.granted, record.trials.met) == (pollen + 8, blanks + 1, {"guided": 1})


def test_a_trial_is_entered_from_a_landing_left_for_nothing_and_won_with_the_keys(monkeypatch):
    with contextlib.closing(staged(grown_garden(1, flowers=5), (640, 360))) as app:
        monkeypatch.setattr(app.glasshouse, "grow", lambda *orders: [app.grower.submit(int) for _ in orders])
        monkeypatch.setattr("game.ui.scenes.landing.Landing._paint_ahead", lambda _: None)
        hands, trip, app.hidden = Puppeteer(app), on_a_landing(app.garden), True
        app.push(landing := take_up(app, trip))
        hands.play(np.full(8, RIGHT, np.uint8))
        hands.tap(pygame.KSCAN_E, 0.1)
        app.scene.way_to_leave()[1]()
        assert app.scene is landing
        pollen = trip.haul.pollen
        hands.frame()
        hands.tap(pygame.KSCAN_E, 0)
        app.frame(0.08)  # A tap that is over within one slow frame still counts.
        hands.wait(0.1)
        scene = app.scene
        *moves, crossing = scene.trial.solution
        for slot, step in moves:
            for _ in range((slot - scene.show.slot) % 10):
                hands.tap(pygame.KSCAN_RIGHT)
            for _ in range(abs(bend := scene.trial.growth.steps[slot] - step)):
                hands.tap(pygame.KSCAN_UP if bend > 0 else pygame.KSCAN_DOWN)
        hands.wait(2)
        hands.play(crossing.buttons)
        hands.wait(1.3)
        assert app.scene is landing and trip.haul.pollen == pollen + 8
        assert trip.haul.legs[-1].sprouted == 8


def test_the_command_reports_each_trial_and_refuses_nonsense(capsys):
    assert run(["trials", "--player", "idle", "--kind", "editable", "--count", "2", "--json"]) == 0
    rows = [*map(json.loads, capsys.readouterr().out.splitlines())]
    assert [(row["kind"], row["solved"]) for row in rows] == [("editable", False)] * 2
    for line in ("trials --kind x", "trials --depth 3", "play --trial x", "play --depth 1", "play a --trial guided"):
        assert run(line.split()) == 2
    with pytest.raises(BadInput):
        new_trial("guided", -1)
