import contextlib
import ctypes
import json
import math
from pathlib import Path

import msgspec
import pygame
import pytest
from pygame._sdl2 import controller

from benchmarks import screens
from game.base.errors import BadInput
from game.campaign.garden import new_record
from game.engine.world import DOWN, JUMP, RIGHT, new_world
from game.formats.level_text import parse_level
from game.ui import window
from game.ui.app import App, Scene
from game.ui.art.caps import Cap
from game.ui.art.colours import WHITE, palette
from game.ui.bindings import BUTTONS, KEYS, PAD, rebound
from game.ui.scenes.options import Options
from game.ui.scenes.pause import Pause
from game.ui.scenes.playing import Playing
from game.ui.scenes.rebinding import PATIENCE, Rebinding
from game.ui.settings import Settings, SettingsFile
from game.ui.shots.puppeteer import Puppeteer
from game.ui.widgets.parts import button

ENTER, ESCAPE = pygame.KSCAN_RETURN, pygame.KSCAN_ESCAPE


class Listener(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.heard, self.draw = [], lambda pen: None
        self.act = self.type = self.heard.append

    def interrupt(self):
        self.heard.append("interrupted")


class Strolling(Playing):
    def __init__(self, app, text):
        level = parse_level(text)
        super().__init__(app, level, new_world(level), palette("garden"), None)
        self.update, self.draw = self.play, lambda pen: None


class Hands(Puppeteer):
    def post(self, kind, **what):
        pygame.event.post(pygame.Event(kind, **what))
        self.frame()

    def keys(self, *scancodes):
        for scancode in scancodes:
            self.tap(scancode)

    def pad(self, *names):
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.post(kind, instance_id=7, button=PAD.index(name))

    def tilt(self, x, y):
        for axis, value in enumerate((x, y)):
            self.post(pygame.CONTROLLERAXISMOTION, instance_id=7, axis=axis, value=round(32767 * value))

    def open(self, scene):
        self.app.push(scene)
        self.frame()
        return scene


@pytest.fixture
def app():
    pygame.display.init()
    pygame.event.clear()
    with contextlib.closing(App(pygame.Surface((640, 360), depth=32), new_record(1))) as app:
        app.show(Listener(app))
        yield app


@pytest.fixture
def hands(app):
    return Hands(app)


def test_settings_are_kept_and_a_partial_file_is_filled_in(home):
    chosen = Settings(music=35, no_damage=True, keys=dict(rebound(KEYS, "jump", 0, pygame.KSCAN_K)))
    SettingsFile(home).store(chosen)
    assert SettingsFile(home).load() == chosen
    (home / "settings.json").write_bytes(b'\xef\xbb\xbf{"speed": 70}\r\n')
    assert SettingsFile(home).load() == Settings(speed=70)


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\xfe{",
        b'{"speed": 0}',
        b'{"sped": 50}',
        b'{"keys": {"jump": [44]}}',
        json.dumps({"keys": KEYS | {"map": [ESCAPE]}}).encode(),
        json.dumps({"buttons": BUTTONS | {"map": ["Turbo"]}}).encode(),
        b'{"a":' * 9000,
    ],
    ids=lambda damage: repr(damage[-12:]),
)
def test_damaged_settings_are_set_aside(home, damage):
    home.mkdir()
    file = SettingsFile(home)
    file.path.write_bytes(damage)
    assert file.load() == Settings() and "settings.damaged-1" in file.notice
    file.store(Settings())
    assert (home / "settings.damaged-1").read_bytes() == damage


def test_newer_settings_are_left_alone(home):
    home.mkdir()
    file = SettingsFile(home)
    file.path.write_text('{"version": 2, "hats": true}')
    file.store(file.load())
    assert "newer" in file.notice and "hats" in file.path.read_text()


@pytest.mark.parametrize("writable", [True, False])
def test_the_loop_opens_the_settings_and_keeps_changes(app, home, writable):
    if writable:
        SettingsFile(home).store(Settings(sounds=40, window=(700, 400)))
    else:
        home.write_text("a file where the folder should be")
    app.scene.update = lambda dt: (app.adjust(music=15), app.quit())
    opened = window.open_window()
    window.loop(app, opened)
    assert app.audio.music_volume == 0.15
    if writable:
        assert (app.audio.sound_volume, opened.size) == (0.4, (700, 400))
        assert SettingsFile(home).load() == Settings(sounds=40, music=15, window=(700, 400))
    else:
        assert "could not be saved" in app._notice[0]
    opened.destroy()


def test_a_taken_key_is_swapped_and_a_spare_one_can_be_cleared():
    swapped = rebound(KEYS, "jump", 0, pygame.KSCAN_R)
    assert (swapped["jump"], swapped["rewind"]) == ((pygame.KSCAN_R, pygame.KSCAN_Z), (pygame.KSCAN_SPACE,))
    assert rebound(KEYS, "jump", 0, pygame.KSCAN_Z)["jump"] == KEYS["jump"][::-1]
    assert rebound(KEYS, "jump", 1, pygame.KSCAN_Z)["jump"] == (pygame.KSCAN_SPACE,)
    assert rebound(KEYS, "map", 1, pygame.KSCAN_M) == KEYS


@pytest.mark.parametrize(
    ("bindings", "action", "slot", "new"),
    [
        (KEYS, "map", 1, pygame.KSCAN_R),
        (KEYS, "map", 0, ENTER),
        (KEYS, "left", 0, pygame.KSCAN_M),
        (BUTTONS, "hint", 0, "B"),
    ],
)
def test_no_binding_loses_an_action_or_a_menu_key(bindings, action, slot, new):
    with pytest.raises(BadInput):
        rebound(bindings, action, slot, new)


def test_rebinding_changes_play_and_prompts_but_not_menus(app, hands):
    hands.open(Rebinding(app))
    hands.keys(*4 * [pygame.KSCAN_DOWN], ENTER, pygame.KSCAN_K)
    assert app.controls.caps(in_play=True)["jump"] == (Cap("K"),)
    hands.pad("right", "right", "A", "B")
    assert app.controls.caps(in_play=True)["jump"] == (Cap("B", pad=True),)
    hands.pad("B")
    hands.keys(pygame.KSCAN_SPACE)
    hands.pad("A")
    assert app.scene.heard == ["accept", "accept"] and not app.controls.buttons()
    hands.keys(pygame.KSCAN_K)
    assert app.controls.buttons() == JUMP


def test_asking_for_a_key_can_be_left(app, hands):
    page = hands.open(Rebinding(app))
    for leave in (lambda: hands.keys(ESCAPE), lambda: hands.pad("B"), lambda: app.frame(PATIENCE + 1)):
        hands.pad("A")
        leave()
        hands.pad("down")
    assert (app.scene, page.focus.on, app.settings) == (page, ("down", "Key"), Settings())


def test_the_options_are_set_by_gamepad_alone(app, hands):
    hands.open(Options(app))
    hands.pad("left", "down", "down", "down", "right", "down", "A", "down", "left", "down", "left", "down", "right")
    changed = {"sounds": 95, "text_size": 105, "shake": False, "flashes": False, "speed": 95, "no_damage": True}
    assert app.settings == msgspec.structs.replace(Settings(), **changed)
    hands.pad("down", "down", "down", "A", "B")
    assert app.settings == Settings() and isinstance(app.scene, Listener)


def test_the_mouse_turns_sliders_and_goes_back(app, hands):
    page = hands.open(Options(app))
    hands.post(pygame.MOUSEMOTION, pos=app.pen.to_pixels(*page.focus._widgets["music"].box.center), buttons=(0, 0, 0))
    hands.post(pygame.MOUSEWHEEL, x=0, y=-1)
    assert app.settings.music == 95
    hands.post(
        pygame.MOUSEBUTTONDOWN, pos=next(at for at, action in app.pen.spots if action == "back").center, button=1
    )
    hands.post(pygame.MOUSEBUTTONDOWN, pos=(0, 0), button=pygame.BUTTON_RIGHT)
    assert app.scene.heard == ["back"]


def test_only_start_pauses_and_unplugging_lets_go(app, hands):
    hands.pad("B")
    app.scene.in_play = True
    hands.pad("B", "Start")
    hands.tilt(1, 0)
    hands.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=7)
    assert app.scene.heard == ["back", "other", "back", "right", "interrupted"]
    assert [app.controls.buttons() for _ in range(2)] == [RIGHT, 0]


def test_the_stick_has_a_dead_zone_and_repeats(app, hands):
    hands.tilt(0.25, 0)
    assert not app.scene.heard and not app.controls.on_pad
    hands.tilt(0.85, 0.5)
    assert app.controls.buttons() == RIGHT
    hands.tilt(0.7, 0.7)
    assert app.controls.buttons() == RIGHT | DOWN and app.scene.heard == ["right", "other"]
    hands.wait(0.5)
    assert app.scene.heard.count("right") >= 3
    app.adjust(dead_zone=80)
    hands.tilt(0.5, 0)
    assert not app.controls.buttons()


def test_a_virtual_gamepad_is_plugged_in_played_and_pulled_out(app, hands):
    if not (bundled := list(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"))):
        pytest.skip("SDL is not where the Linux wheel keeps it")
    sdl = ctypes.CDLL(str(bundled[0]))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    sdl.SDL_SetHintWithPriority(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1", 2)
    controller.init()

    def after(result):
        pygame.event.pump()
        hands.frame()
        return result

    index = after(sdl.SDL_JoystickAttachVirtual(1, 6, 15, 0))
    stick = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
    after(sdl.SDL_JoystickSetVirtualButton(stick, pygame.CONTROLLER_BUTTON_A, 1))
    after(sdl.SDL_JoystickSetVirtualAxis(stick, pygame.CONTROLLER_AXIS_LEFTX, 30_000))
    assert app.controls.buttons() == JUMP | RIGHT
    after(sdl.SDL_JoystickDetachVirtual(index))
    assert app.scene.heard == ["accept", "right", "interrupted"] and not app.controls.buttons()


def test_typing_takes_the_letters(app, hands):
    app.scene.typing = True
    hands.keys(pygame.KSCAN_E, pygame.KSCAN_SPACE, pygame.KSCAN_M, pygame.KSCAN_A)
    hands.post(pygame.TEXTINPUT, text="é")
    hands.keys(pygame.KSCAN_BACKSPACE, pygame.KSCAN_LEFT, ENTER, ESCAPE)
    assert app.scene.heard == ["é", "erase", "left", "accept", "back"]


def test_half_speed_is_the_same_ticks_in_twice_the_time(app, hands):
    worlds = []
    for speed, frames in ((100, 30), (50, 60)):
        app.adjust(speed=speed)
        app.push(scene := Strolling(app, "@..........>\n############"))
        pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_RIGHT))
        for _ in range(frames):
            hands.frame()
        worlds.append((scene.world.tick, scene.world.x))
    assert worlds[0] == worlds[1] and worlds[0][0] == 30


@pytest.mark.parametrize("no_damage", [False, True])
def test_no_damage_keeps_the_hearts(app, hands, no_damage):
    app.adjust(no_damage=no_damage, shake=False)
    scene = hands.open(Strolling(app, "@.^......>\n##########"))
    hearts = scene.world.hearts
    hands.post(pygame.KEYDOWN, scancode=pygame.KSCAN_RIGHT)
    hands.wait(0.5)
    assert (scene.world.hearts == hearts) == no_damage and scene.view.steady and not scene.view.soft


def test_flashes_off_dims_a_burst(app, hands):
    app.scene.draw = lambda pen: (pen.screen.fill(0), pen.glow(WHITE, 640, 360, 200, 1))
    hands.wait(2)
    bright = app.screen.get_at((320, 180)).r
    app.adjust(flashes=False)
    hands.frame()
    assert app.screen.get_at((320, 180)).r < bright / 2


def test_frames_slow_down_when_nobody_is_there(app, hands):
    assert window.pace_for(app, 0.01) == 0.01
    hands.post(pygame.WINDOWFOCUSLOST)
    app.frame(3)
    assert app.scene.heard == ["interrupted"] and window.pace_for(app, 0.01) == window.AWAY_PACE
    hands.post(pygame.WINDOWFOCUSGAINED)
    assert window.pace_for(app, 0.01) == 0.01


def test_pause_copies_the_code_and_saves_before_the_title(app, hands):
    below = app.scene
    app.to_title = lambda: below.heard.append("title")
    hands.open(Pause(app, code=lambda: "TOMB-7K2M-9QXA"))
    hands.keys(pygame.KSCAN_RIGHT, ENTER)
    assert pygame.scrap.get_text() == "TOMB-7K2M-9QXA"
    hands.keys(pygame.KSCAN_UP, pygame.KSCAN_UP, ENTER)
    assert below.heard == ["interrupted", "title"]


def test_a_dropped_file_waits_and_a_long_notice_wraps(app, hands):
    hands.post(pygame.DROPFILE, file="rose.png")
    assert app.letterbox == [Path("rose.png")] and "garden" in app._notice[0]
    app.tell(("[hint]", "[not a key] " + "many words " * 30), math.inf)
    pen = screens.redrawn(app)
    assert len(pen.lines) > 2 and "[not a key]" in pen.lines[0].text and not list(screens.text_faults(pen))


def test_text_grows_only_where_it_has_room(app):
    def draw(pen):
        pen.text("Free", 100, 100, 20)
        pen.panel((100, 200, pen.measure("Boxed in", 20) + 12, 40))
        pen.text("Boxed in", 106, 220, 20)
        pen.text("Leaning on", 100, 300, 20)
        pen.text("a neighbour", 106 + pen.measure("Leaning on", 20), 300, 20)

    app.screen, app.scene.draw = pygame.Surface((1280, 720), depth=32), draw
    app.adjust(text_size=125)
    sizes = {line.text: line.pixels for line in screens.redrawn(app).lines}
    assert sizes == {"Free": 25, "Boxed in": 20, "Leaning on": 20, "a neighbour": 25}


def test_the_audit_sees_each_kind_of_fault(app):
    def draw(pen):
        pen.text("Off the edge", 1240, 100, 20)
        pen.panel((100, 200, 60, 40))
        pen.text("Out of its panel", 106, 220, 20)
        pen.text("Squeezed to nothing", 100, 300, 20, widest=60)
        pen.text("One", 100, 400, 20)
        pen.text("Other", 110, 404, 20)
        for name in ("", "hidden"):
            button(app.scene, pen, "Same", (500, 500, 200, 40), app.quit, name)

    app.scene.draw, app.scene.act = draw, app.scene.focus.act
    assert [*screens.text_faults(screens.redrawn(app)), *screens.out_of_reach(app)] == [
        "'Off the edge' leaves the window",
        "'Out of its panel' leaves its panel",
        "'Squeezed to nothing' is too small",
        "'One' overlaps 'Other'",
        "the widget 'hidden' cannot be reached",
    ]


@pytest.mark.parametrize("name", ["pause-seed", "options", "keys"])
def test_the_menus_pass_the_audit(name):
    assert screens.audit(name, ((1280, 720), (640, 360))).faults == {}
