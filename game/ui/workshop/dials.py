"""The Dials tab: turn any generator's dials, and see its level regrow."""

import math
import secrets
from collections.abc import Callable
from functools import partial

from pygame import Vector2

from game.base.errors import BadInput
from game.base.seeds import checked
from game.engine.level import Level
from game.nursery.recipe import Recipe
from game.ui.art.colours import MUTED
from game.ui.widgets.pen import Box, Pen
from game.ui.workshop.asking import Asking
from game.ui.workshop.comparing import draw_comparison
from game.ui.workshop.cursor import Cursor
from game.ui.workshop.dial_board import DialBoard
from game.ui.workshop.preview import OVERLAYS, Preview
from game.ui.workshop.station import Station
from game.ui.workshop.stepping import Stepping
from game.ui.workshop.widgets import chip, play_button
lazy from game.ui.workshop.workshop import Workshop

STAGE: Box = 24, 108, 870, 492
STEADY_ROWS = 22
"""The gate often adds sky to a draft, and the preview should not jump when it does."""
ONE_TURN = 0.9
"""Seconds within which more turns of a dial are one step to undo."""
ROLLS = 100_000
TIPS = OVERLAYS | {
    "seed": "The same dials and seed always grow the same level. Press to type one.",
    "Roll": "Another seed, with the same dials.",
    "Lock": "Locked, the seed stays while you turn a dial, so that you see what the dial alone does.",
    "Compare": "Pin this level, and see it beside whatever you grow next.",
    "Swap": "Take up the pinned level’s dials, and pin these.",
    "Step by step": "Watch it grow. Pause, paint on the half-made level, and let it go on.",
    "Watch the bot": "The run that proved this level, in the real game.",
    "Edit": "Take this level to the editor.",
    "Raw": "The generator’s own draft, before the gate mends it or tries again.",
    "easel": "The wheel zooms in, and the middle button drags the view.",
}


class Dials(Station):
    first_focus = "generator"

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.live = Preview(self.app)
        self.pinned: Preview | None = None
        self.overlays, self.locked = {"Changes"}, True
        self._board = DialBoard(self, self.change)
        self._cursor = Cursor(self, self.live.easel, lambda stroke: self._zoom() if stroke.phase == "down" else None)
        self._past: list[Recipe] = []
        self._future: list[Recipe] = []
        self._turned, self._resting = ("", -math.inf), False

    @property
    def level(self) -> Level | None:
        return self.live.level

    def enter(self) -> None:
        self._resting = False
        if self.live.recipe and self.live.recipe != self.workshop.recipe:
            self._past.append(self.live.recipe)
        if self.live.recipe != self.workshop.recipe or not self.live.verdict:
            self.live.regrow(self.workshop.recipe)
        if self.pinned and self.pinned.recipe and not self.pinned.verdict:
            self.pinned.regrow(self.pinned.recipe)

    def retire(self) -> None:
        self._resting = True
        for preview in filter(None, (self.live, self.pinned)):
            preview.stop()

    def change(self, recipe: Recipe, dial: str = "") -> None:
        carrying_on = bool(dial) and dial == self._turned[0] and self.age - self._turned[1] < ONE_TURN
        if not carrying_on:
            self._past.append(self.workshop.recipe)
        self._turned, self._future = (dial, self.age), []
        self._take_up(recipe.seeded(secrets.randbelow(ROLLS)) if dial and not self.locked else recipe, carrying_on)

    def act(self, action: str) -> None:
        if action in ("undo", "redo"):
            self._retrace(action)
        elif action == "hint":
            self._roll()
        elif action == "dials":
            self._with_level(self.workshop.play)
        else:
            super().act(action)

    def update(self, dt: float) -> None:
        if self._resting:  # A quit was called off.
            self.enter()
        for preview in filter(None, (self.live, self.pinned)):
            preview.update(dt)

    def draw(self, pen: Pen) -> None:
        keys = "[left]", "[right]", "Turn", "[hint]", "Roll", "[undo]", "Undo", "[dials]", "Play", "[back]", "Leave"
        self.begin_station(pen, ("[move]", "Look", "[accept]", "Zoom", "[back]", "Done") if self._cursor.held else keys)
        other = self.pinned.recipe if self.pinned else None
        self._board.draw(pen, self.workshop.recipe, other, TIPS.get(str(self.focus.on), ""))
        self._draw_tools(pen)
        if self.pinned:
            box = draw_comparison(pen, STAGE, self.pinned, self.live, self.overlays, self.workshop.name_of)
        else:
            self.live.easel.rows = STEADY_ROWS
            self.live.draw(pen, box := STAGE, self.overlays)
        self._cursor.offer(pen, box)
        self._draw_switches(pen)
        words, colour = self.live.status
        words += f" · difficulty {self.live.verdict.difficulty} of 10" if self.live.verdict else ""
        pen.text(words, 30, 663, 16, colour, widest=730)
        play_button(self, pen, (774, 612, 120, 64), partial(self.act, "dials"), dim=not self.level)
        if not (self._cursor.active and self.app.controls.pointer):
            self.focus.draw_ring(pen, 9)

    def _draw_tools(self, pen: Pen) -> None:
        workshop, x = self.workshop, 24.0

        def tool(label: str, width: float, press: Callable[[], None], gap: float = 6, **looks: bool) -> None:
            nonlocal x
            name = "seed" if label.startswith("Seed") else label
            chip(self, pen, label, (x, 68, width, 32), press, on=looks.get("on"), dim=bool(looks.get("dim")), name=name)
            x += width + gap

        tool(f"Seed {workshop.recipe.seed}", 104, self._ask_for_seed)
        tool("Roll", 56, self._roll)
        tool("Lock", 58, self._toggle_lock, 20, on=self.locked)
        tool("Undo", 62, partial(self._retrace, "undo"), dim=not self._past)
        tool("Redo", 62, partial(self._retrace, "redo"), 20, dim=not self._future)
        tool("Compare", 90, self._compare, on=bool(self.pinned))
        tool("Swap", 60, self._swap, 20, dim=not self.pinned)
        tool("Step by step", 108, lambda: self.app.push(Stepping(workshop)))
        tool("Watch the bot", 118, partial(self._with_level, workshop.watch), dim=not self.level)
        tool("Edit", 54, partial(self._with_level, workshop.edit), dim=not self.level)

    def _draw_switches(self, pen: Pen) -> None:
        for number, name in enumerate(OVERLAYS):
            box: Box = 24 + 96 * number, 612, 90, 30
            chip(self, pen, name, box, partial(self._toggle, name), on=name in self.overlays)
        chip(self, pen, "Raw", (408, 612, 58, 30), self._toggle_raw, on=self.live.raw)
        easel = self.live.easel
        if levers := len(easel.level.levers) if easel.level else 0:
            pen.text("Levers", 540, 627, 15, MUTED, "right")
        for lever in range(levers):
            box, pulled = (548 + 216 / max(levers, 6) * lever, 612, 216 / max(levers, 6) - 4, 30), easel.state >> lever
            chip(self, pen, str(lever + 1), box, partial(self._pull, lever), on=bool(pulled & 1))

    def _take_up(self, recipe: Recipe, carrying_on: bool = False) -> None:
        self.workshop.recipe = recipe
        self.live.regrow(recipe, carrying_on)

    def _with_level(self, use: Callable[[Level], None]) -> None:
        if self.level:
            use(self.level)
        else:
            self.app.refuse("Still growing" if self.live.busy else self.live.status[0])

    def _retrace(self, action: str) -> None:
        source, sink = (self._past, self._future) if action == "undo" else (self._future, self._past)
        if not source:
            self.app.refuse(f"There is nothing to {action}")
            return
        sink.append(self.workshop.recipe)
        self._turned = "", -math.inf
        self._take_up(source.pop())

    def _roll(self) -> None:
        self.change(self.workshop.recipe.seeded(secrets.randbelow(ROLLS)))

    def _ask_for_seed(self) -> None:
        def sow(text: str) -> None:
            if not text.isdecimal():
                raise BadInput("a seed is a whole number, such as 42")
            self.change(self.workshop.recipe.seeded(checked(int(text))))

        hint = str(self.workshop.recipe.seed)
        self.app.push(Asking(self.app, "A seed", lambda text: sow(text or hint), "", hint, 20, "1234567890"))

    def _toggle_lock(self) -> None:
        self.locked = not self.locked

    def _toggle(self, overlay: str) -> None:
        self.overlays ^= {overlay}
        if overlay == "Dead ends" and overlay in self.overlays and not self.live.raw:
            self.app.tell("A proven level has no dead ends. Switch on Raw to see those that the gate closed")

    def _toggle_raw(self) -> None:
        self.live.raw = not self.live.raw
        self.live.regrow(self.workshop.recipe)

    def _pull(self, lever: int) -> None:
        self.live.easel.state ^= 1 << lever

    def _zoom(self) -> None:
        easel = self.live.easel
        easel.zoom, easel.middle = 0 if easel.zoom else 28, Vector2(self._cursor.cell)

    def _compare(self) -> None:
        if self.pinned:
            self.pinned.stop()
            self.pinned = None
        else:
            self.pinned = Preview(self.app)
            self.pinned.raw = self.live.raw
            self.pinned.regrow(self.workshop.recipe)

    def _swap(self) -> None:
        if not (self.pinned and (was := self.pinned.recipe)):
            self.app.refuse("Press Compare first, to pin a level")
            return
        self.pinned.regrow(self.workshop.recipe)
        self.change(was)
