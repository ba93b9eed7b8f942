"""The options: sound, screen, assists and controls, with a card that explains the one in focus."""

import math
from functools import partial

import msgspec

from game.flowers.species import chart
from game.generators.contract import Setting, dials_of
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, INK, MUTED, RAISED, colour_of
from game.ui.camera import ease
from game.ui.scenes.page import Page
from game.ui.scenes.rebinding import Rebinding
from game.ui.settings import Settings, Sliders
from game.ui.widgets.parts import button, slider
from game.ui.widgets.pen import Box, Pen

DIALS = {dial.name: dial for dial in dials_of(Sliders)}
OTHERS = {
    "fullscreen": ("Fullscreen", "Fills the desktop. F11 or Alt+Enter does the same at any time."),
    "shake": ("Screen shake", "The view trembles when rock shifts or you are hurt."),
    "flashes": ("Flashes", "Turn this off to soften bright, sudden light."),
    "no_damage": ("No damage", "Dangers still send you back, but never take a heart."),
    "keys": ("Keys and buttons", "Choose what each key and gamepad button does."),
    "reset": ("Reset options", "Puts this page back as it came. Your keys are kept."),
}
GROUPS = {
    "Sound": ("sounds", "music"),
    "Screen": ("fullscreen", "text_size", "shake", "flashes"),
    "Assist": ("speed", "no_damage"),
    "Controls": ("dead_zone", "keys"),
}
LEFT, WIDTH, ROW = 180, 620, 48
SIDE, PICTURE = 1036, 262
EMBLEM = 59


class Options(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._knobs: dict[str, float] = {}
        self._turned = self._dt = 0.0

    def update(self, dt: float) -> None:
        self._dt = dt
        self._turned += 0.4 * dt * self.app.settings.speed

    def draw(self, pen: Pen) -> None:
        change = ("[left]", "[right]") if self.focus.on in DIALS else ("[accept]",)
        self.begin_page(pen, "Options", ("[up]", "[down]", "Choose", *change, "Change", "[back]", "Back"))
        y = 100
        for heading, names in GROUPS.items():
            pen.panel((40, y, LEFT + WIDTH - 32, ROW * len(names) + 12))
            pen.text(heading, 62, y + 6 + ROW / 2, 20, GOLD)
            for number, name in enumerate(names):
                self._draw_row(pen, name, (LEFT, y + 7 + ROW * number, WIDTH, ROW - 2))
            y += ROW * len(names) + 24
        self._explain(pen, str(self.focus.on))
        button(self, pen, OTHERS["reset"][0], (832, 618, 408, 46), self._reset, name="reset")
        self.focus.draw_ring(pen)

    def act(self, action: str) -> None:
        """The sliders keep left and right to themselves, so the button beside them comes after the last row."""
        if (self.focus.on, action) in (("keys", "down"), ("sounds", "up")):
            self.focus.on = "reset"
            self.app.audio.play("move")
        elif self.focus.on == "reset" and action in ("up", "down"):
            self.focus.on = "keys" if action == "up" else "sounds"
            self.app.audio.play("move")
        else:
            super().act(action)

    def _draw_row(self, pen: Pen, name: str, box: Box) -> None:
        app, (x, y, width, height) = self.app, box
        if name in DIALS:
            slider(self, pen, DIALS[name], getattr(app.settings, name), box, partial(self._turn, name))
            return
        middle, track = y + height / 2, x + 0.4 * width - 8
        if name == "keys":
            focused = self.focus.offer(name, box, lambda: app.push(Rebinding(app)))
            pen.phrase(("[accept]", "Change"), track, middle, 15, align="left")
        else:
            on = getattr(app.settings, name)
            focused = self.focus.offer(name, box, partial(self._turn, name, not on), partial(self._slide, name))
            knob = self._knobs[name] = on + (self._knobs.get(name, on) - on) * math.exp(-22 * self._dt)
            pen.panel((track, middle - 13, 52, 26), GOLD if on else INK, 1, 13)
            pen.panel((track + 3 + 26 * knob, middle - 10, 20, 20), INK if on else FAINT, 1, 10)
            pen.text("On" if on else "Off", track + 64, middle, 16, CREAM if on else MUTED)
        pen.text(OTHERS[name][0], x + 14, middle, 17, CREAM if focused else MUTED)

    def _explain(self, pen: Pen, name: str) -> None:
        label, words = (DIALS[name].label, DIALS[name].help) if name in DIALS else OTHERS[name]
        pen.panel((832, 100, 408, 506), CARD)
        if name == "dead_zone":
            self._draw_stick(pen)
        else:
            flower = self.muse or chart().species[EMBLEM].specimen
            pen.glow(colour_of(flower), SIDE, PICTURE, 150, 0.3)
            pen.flower(flower, SIDE, PICTURE, 220, ease(self.age / 0.5), -self._turned)
        pen.text(f"{label}: {getattr(self.app.settings, name)}%" if name in DIALS else label, 860, 450, 26, widest=352)
        pen.paragraph(words, 860, 492, 19, 352)

    def _draw_stick(self, pen: Pen) -> None:
        pads, reach = self.app.controls.pads, 110
        for radius, colour in ((reach, RAISED), (reach * pads.dead_zone, INK)):
            pen.panel((SIDE - radius, PICTURE - radius, 2 * radius, 2 * radius), colour, 1, radius)
        for way, (dx, dy) in icons.ARROWS.items():
            pen.icon(icons.arrow(way, FAINT), SIDE + 98 * dx, PICTURE + 98 * dy, 14)
        x, y = pads.tilt * reach + (SIDE, PICTURE)
        pen.panel((x - 9, y - 9, 18, 18), GOLD if pads.tilt.length() > pads.dead_zone else MUTED, 1, 9)

    def _turn(self, name: str, value: Setting) -> None:
        self.app.adjust(**{name: value})

    def _slide(self, name: str, way: int) -> None:
        if getattr(self.app.settings, name) != (way > 0):
            self.focus.act("accept")

    def _reset(self) -> None:
        now = self.app.settings
        self.app.take_up(msgspec.structs.replace(Settings(), keys=now.keys, buttons=now.buttons, window=now.window))
        self.app.tell("The options are as they came")
