import contextlib
import random

import numpy as np
import pygame
import pytest
from pygame import KSCAN_DOWN as DOWN
from pygame import KSCAN_E as E
from pygame import KSCAN_ESCAPE as ESCAPE
from pygame import KSCAN_LEFT as LEFT
from pygame import KSCAN_RETURN as ENTER
from pygame import KSCAN_RIGHT as RIGHT
from pygame import KSCAN_TAB as TAB

from game.campaign.garden import new_record
from game.campaign.saves import SaveFile
from game.campaign.worlds import wild_dials
from game.engine.world import EVENTS, state_hash
from game.prover.bot import gather_seeds
from game.prover.survey import Survey
from game.ui import launch
from game.ui.app import App
from game.ui.audio import Audio, recipes, synthesize
from game.ui.controls import MENU_KEYS, PLAY_KEYS
from game.ui.scenes.garden import GardenScene
from game.ui.scenes.practice import Practice
from game.ui.scenes.title import Title
from game.ui.shots import SHOTS
from game.ui.shots.levels import set_out, win_unseen
from game.ui.shots.puppeteer import Puppeteer, grown_garden, staged
from underbloom import parse_level, parse_replay

SMALL = (640, 360)


def showing(app):
    return type(app.scene).__name__


@contextlib.contextmanager
def saved_game(home):
    pygame.display.init()
    pygame.event.clear()
    with contextlib.closing(SaveFile(home)) as file:
        app = App(pygame.Surface(SMALL, depth=32), file.load() or new_record(11), file)
        with contextlib.closing(app):
            app.show(garden := GardenScene(app), Title(app, garden))
            yield app, Puppeteer(app)


@pytest.fixture
def game():
    with contextlib.closing(staged(grown_garden(2, flowers=30), SMALL)) as app:
        yield app, Puppeteer(app)


def press_on_to_the_garden(hands):
    seen = []
    while showing(hands.app) != "GardenScene" or hands.app.garden.record.pouch:
        seen.append(showing(hands.app))
        hands.tap(ENTER, 0.2)
        assert len(seen) < 40
    return set(seen)


def as_a_gamepad(monkeypatch):
    """Each key that is posted arrives as the button that does the same."""
    names = {LEFT: "DPAD_LEFT", RIGHT: "DPAD_RIGHT", pygame.KSCAN_UP: "DPAD_UP", DOWN: "DPAD_DOWN", E: "X"}
    names |= {ENTER: "A", pygame.KSCAN_SPACE: "A", ESCAPE: "B", TAB: "RIGHTSHOULDER"}
    kinds = {pygame.KEYDOWN: pygame.CONTROLLERBUTTONDOWN, pygame.KEYUP: pygame.CONTROLLERBUTTONUP}
    post = pygame.event.post

    def translated(event):
        button = getattr(pygame, f"CONTROLLER_BUTTON_{names[event.scancode]}")
        post(pygame.Event(kinds[event.type], button=button, instance_id=0))

    monkeypatch.setattr(pygame.event, "post", translated)


@pytest.mark.parametrize("device", ["keyboard", "gamepad"])
def test_the_whole_loop_by_one_device_alone(device, home, monkeypatch):
    if device == "gamepad":
        as_a_gamepad(monkeypatch)
    with saved_game(home) as (app, hands):
        record = app.garden.record
        hands.tap(ENTER, 0.1)
        hands.play(parse_replay("50 right\n10 right jump\n22 right\n20"))
        hands.tap(E, 0.2)
        assert showing(app) == "Descent"
        hands.play(gather_seeds(Survey(app.scene.level), app.scene.world))
        hands.play(hands.way_out())
        hands.wait(1.2)
        assert press_on_to_the_garden(hands) >= {"Homecoming", "Blooming", "Herbarium"}
        assert len(record.plants) == 3 and app.garden.herbarium()

        hands.play(parse_replay("68 left\n20"))
        hands.tap(E, 0.1)
        hands.tap(ENTER, 0.1)
        assert showing(app) == "Bench"
        hands.tap(ENTER, 0.1)
        hands.tap(ENTER, 1)
        assert showing(app) == "Litter"
        chosen = record.litter.buds[1]
        hands.tap(RIGHT)
        press_on_to_the_garden(hands)
        child = record.plants[-1]
        assert child.flower == chosen and len(child.parents) == 2

        hands.play(parse_replay("38 right\n10 right jump\n22 right\n20"))
        hands.tap(E, 0.1)
        assert showing(app) == "Gate"
        for key in (RIGHT, LEFT, ENTER):
            hands.tap(key, 0.1)
        wilds, waiting = app.scene, state_hash(app.scene.world)
        assert showing(app) == "Descent" and app.garden.planted is child
        assert wilds.level.origin.dials["length"] == wild_dials(child.flower).length

        for key in (TAB, RIGHT, TAB):
            hands.tap(key, 0.1)
        assert showing(app) == "Practice"
        assert app.scene.level.origin.dials["length"] == wilds.level.origin.dials["length"] + 8
        win_unseen(hands)
        assert showing(app) == "PracticeOver" and state_hash(wilds.world) == waiting and not record.pouch
        hands.tap(ESCAPE)
        assert app.scene is wilds
        hands.play(hands.way_out()[:200])
        left_at = state_hash(wilds.world)

    with saved_game(home) as (app, hands):
        hands.tap(ENTER)
        assert showing(app) == "Descent" and state_hash(app.scene.world) == left_at
        assert app.garden.record.plants == record.plants
        app.scene.world.won, app.scene.world.taken[:] = 1, 255
        hands.wait(1.2)
        assert showing(app) == "Landing"

    with saved_game(home) as (app, hands):
        hands.tap(ENTER, 0.1)
        assert showing(app) == "Landing"
        hands.play(parse_replay("24 left\n10"))
        hands.tap(E, 0.1)
        assert press_on_to_the_garden(hands) >= {"Homecoming", "Blooming"}
        assert app.garden.record.descent is None and len(app.garden.record.plants) > len(record.plants)


def test_a_door_opens_on_a_level_that_has_already_grown(game):
    app, hands = game
    scene = set_out(hands)
    hands.wait(1.6)
    growths = app.glasshouse.grow(*scene.trip.ways_on().values())
    assert len(growths) > 1 and all(growth.future.done() for growth in growths)
    win_unseen(hands)
    hands.tap(pygame.KSCAN_M, 0.1)
    hands.tap(DOWN)
    hands.tap(LEFT)
    hands.tap(ENTER, 0.04)
    assert showing(app) == "Descent" and app.scene.level is growths[1].future.result()


def test_the_gate_changes_its_world_with_the_flower_and_plants_only_on_going_down(game):
    app, hands = game
    planted = app.garden.planted
    SHOTS["gate"](hands)
    before = pygame.transform.average_color(app.screen)
    hands.tap(LEFT, 0.8)
    assert pygame.transform.average_color(app.screen) != before and app.garden.planted is planted
    hands.tap(RIGHT)
    hands.tap(RIGHT)
    hands.tap(ENTER, 0.1)
    assert app.garden.record.descent.route.date and app.garden.planted is planted


@pytest.mark.parametrize("name", SHOTS)
def test_every_scene_draws_a_picture(name, game):
    app, hands = game
    app.screen = pygame.Surface((840, 360) if len(name) % 2 else (640, 480), depth=32)
    SHOTS[name](hands)
    assert len(np.unique(pygame.surfarray.array2d(app.screen)[::4, ::4])) > 200


def test_the_clock_of_the_wilds_waits_for_the_first_step(game):
    app, hands = game
    app.push(Practice(app, parse_level("@.........>\n###########\n+++\nstyle = { meadow = 1 }")))
    hands.wait(0.3)
    assert app.scene.world.tick == 0
    hands.tap(RIGHT, 0.3)
    assert app.scene.world.tick > 10


def test_a_dial_is_dragged_with_the_mouse(game):
    app, hands = game
    hands.tap(TAB, 0.4)
    for event in (
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(545, 45), button=1),
        pygame.Event(pygame.MOUSEMOTION, pos=(639, 200), buttons=(1, 0, 0)),
    ):
        pygame.event.post(event)
    hands.wait(0.1)
    assert app.scene.parent.petals == 14


def test_dials_that_cannot_be_met_leave_the_last_proven_tomb(game):
    app, hands = game
    SHOTS["preview"](hands)
    for key in (TAB, *[DOWN] * 5, *[LEFT] * 4, DOWN, *[RIGHT] * 3, TAB):
        hands.tap(key, 0.05)
    dials = app.scene.level.origin.dials
    assert dials["pulls"] < 1 << dials["levers"]


def test_a_held_key_runs_along_the_gates_shelf(game):
    app, hands = game
    SHOTS["gate"](hands)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=LEFT))
    hands.wait(0.05)
    first = app.scene.focus.on
    hands.wait(0.45)
    assert app.scene.focus.on != first


def test_the_dials_outlast_a_quit_that_is_called_off(game):
    app, hands = game
    SHOTS["wilds"](hands)
    hands.tap(TAB, 0.1)
    app.scene.act("right")
    app.quit()
    app.scene.interrupt()
    app.running = True
    hands.wait(0.1)
    assert showing(app) == "Tuning"


def test_a_covered_scene_takes_no_press_until_it_is_drawn_again(game):
    app, hands = game
    SHOTS["flower"](hands)
    for key in (DOWN, DOWN, DOWN, ENTER):
        hands.tap(key)
    app.scene.act("back")
    app.scene.act("accept")
    assert showing(app) == "FlowerCard"


def test_losing_focus_pauses_and_a_hint_is_remembered(game):
    app, hands = game
    SHOTS["hint"](hands)
    pygame.event.post(pygame.Event(pygame.WINDOWFOCUSLOST))
    hands.frame()
    assert showing(app) == "Pause" and app.garden.record.descent.hinted


def test_a_level_file_plays_and_has_no_dials(game):
    app, hands = game
    app.show(Practice(app, parse_level("@.o.b.!..>\n##########")))
    for key in (TAB, pygame.KSCAN_H, pygame.KSCAN_M, ESCAPE):
        hands.tap(key, 0.1)
    hands.play(hands.way_out())
    hands.wait(1.2)
    assert showing(app) == "PracticeOver"


@pytest.mark.parametrize("start", ["garden", "preview"])
def test_mashing_keys_breaks_nothing(game, start):
    app, hands = game
    SHOTS[start](hands)
    dice, keys, seen = random.Random(1), sorted({*MENU_KEYS, *PLAY_KEYS}), set()
    for _ in range(1200):
        pygame.event.post(pygame.Event(dice.choice((pygame.KEYDOWN, pygame.KEYUP)), scancode=dice.choice(keys)))
        app.frame(0.04)
        seen.add(showing(app))
    assert len(seen) >= 4


def test_the_real_loop_reaches_the_title_and_quits(monkeypatch, home):
    monkeypatch.setattr(Title, "draw", lambda *_: pygame.event.post(pygame.Event(pygame.QUIT)))
    monkeypatch.setattr(launch, "share_the_interpreter", lambda: None)
    launch.launch()
    assert not pygame.display.get_init() and home.is_dir()


def test_every_event_has_a_sound_that_neither_clips_nor_clicks():
    assert set(EVENTS) <= set(recipes())
    for recipe in recipes().values():
        wave = synthesize(recipe)
        assert 1000 < np.abs(wave).max() < 16000 and abs(wave[0]) + abs(wave[-1]) < 50


def test_no_audio_device_means_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    pygame.mixer.quit()
    audio = Audio()
    audio.open()
    audio.play("jumped")
    assert not pygame.mixer.get_init()
