"""What the window, keyboard, gamepads and mouse report, passed on to the scene as actions."""

from pathlib import Path

import pygame

from game.ui import gamepad
from game.ui.bindings import CHORDS, Input, key_names
from game.ui.widgets.focus import Touch
lazy from game.ui.app import App

MOUSE = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL
ENTER = pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER


def handle(app: App, event: pygame.Event) -> None:
    if event.type == pygame.KEYDOWN:
        mod = event.dict.get("mod", 0)
        alt, ctrl = mod & pygame.KMOD_ALT, mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
        if event.scancode == pygame.KSCAN_F11 or (alt and event.scancode in ENTER):
            app.adjust(fullscreen=not app.settings.fullscreen)
        elif ctrl and not alt and app.scene.takes_chords and (chord := CHORDS.get(event.dict.get("key", 0))):
            app.controls.on_pad, app.controls.idle = False, 0
            app.scene.act("redo" if chord == "undo" and mod & pygame.KMOD_SHIFT else chord)
        elif not (alt and event.scancode == pygame.KSCAN_TAB):
            _press(app, event.scancode)
    elif event.type == pygame.KEYUP:
        app.controls.release(event.scancode)
    elif event.type == pygame.TEXTINPUT and app.scene.typing:
        app.scene.type(event.text)
    elif event.type == pygame.KEYMAPCHANGED:
        key_names.cache_clear()
    elif event.type in gamepad.EVENTS:
        _gamepad(app, event)
    elif event.type in MOUSE:
        _mouse(app, event)
    else:
        _window(app, event)


def _press(app: App, pressed: Input) -> None:
    controls, scene = app.controls, app.scene
    pointer = controls.pointer
    controls.on_pad, controls.pointer, controls.idle = isinstance(pressed, str), None, 0
    if not scene.overhear(pressed) and (action := controls.press(pressed, scene.in_play, scene.typing)):
        if action == "other" and not (controls.on_pad or scene.in_play):
            controls.pointer = pointer  # Such a key, like Ctrl, is pressed with the other hand on the mouse.
        scene.act(action)


def _gamepad(app: App, event: pygame.Event) -> None:
    pressed, let_go = app.controls.pads.take(event)
    for button in let_go:
        app.controls.release(button)
    for button in pressed:
        _press(app, button)
    if event.type == pygame.CONTROLLERDEVICEREMOVED:
        app.controls.on_pad = False
        app.scene.interrupt()
        app.tell("The gamepad was unplugged")


def _mouse(app: App, event: pygame.Event) -> None:
    controls, scene = app.controls, app.scene
    controls.idle = 0
    if event.type == pygame.MOUSEWHEEL:
        wheel = controls.pointer and Touch("wheel", app.pen.from_pixels(controls.pointer), turned=(event.x, event.y))
        if wheel and scene.focus.touch(wheel):
            return
        if event.y and not scene.in_play and not scene.focus.scroll(1 if event.y > 0 else -1):
            scene.act("up" if event.y > 0 else "down")
        return
    controls.pointer, point = event.pos, app.pen.from_pixels(event.pos)
    if event.type == pygame.MOUSEMOTION:
        if (event.buttons[0] and scene.focus.slides) or not scene.focus.touch(Touch("hover", point)):
            scene.focus.hover(point, dragging=bool(event.buttons[0]))
    elif event.type == pygame.MOUSEBUTTONUP:
        scene.focus.touch(Touch("up", point, event.button))
    elif event.button <= pygame.BUTTON_RIGHT and scene.focus.touch(Touch("down", point, event.button)):
        controls.on_pad = False
    elif event.button in (pygame.BUTTON_RIGHT, pygame.BUTTON_X1):
        scene.act("back")
    elif event.button == pygame.BUTTON_LEFT:
        controls.on_pad = False
        if not scene.focus.click(point):
            scene.act(next((action for spot, action in app.pen.spots if spot.collidepoint(event.pos)), "other"))


def _window(app: App, event: pygame.Event) -> None:
    if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
        app.quit()
    elif event.type == pygame.DROPFILE:
        app.letterbox.append(Path(event.file))
        app.controls.idle = 0
        if not app.scene.takes_post:
            taker = next((scene for scene in reversed(app.scenes) if scene.takes_post), app.scene)
            app.tell(f"What you dropped is waiting for you {taker.post_waits}")
    elif event.type == pygame.WINDOWFOCUSLOST:
        app.focused = False
        app.scene.focus.lift()
        app.scene.interrupt()
    elif event.type == pygame.WINDOWFOCUSGAINED:
        app.focused, app.controls.idle = True, 0
    elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
        app.hidden = True
        app.scene.interrupt()
    elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN):
        app.hidden = False
    elif event.type == pygame.WINDOWSIZECHANGED:
        app.controls.idle = 0
