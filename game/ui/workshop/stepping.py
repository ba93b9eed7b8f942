"""Watching a level grow. Paused, it can be painted on, and the generator goes on from the paint."""

import dataclasses
from collections.abc import Callable
from functools import partial

from game.base.errors import BadInput, Unmet
from game.engine import tiles
from game.engine.level import Level
from game.generators.contract import Dial
from game.generators.steps import BRUSHES, FREE, UNPAINTED, Dab, Painted
from game.nursery.worker import Growth
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, GAINED, GOLD, LILAC, MUTED, ROSE
from game.ui.scenes.confirm import Confirm
from game.ui.scenes.page import Page, night
from game.ui.widgets.parts import slider
from game.ui.widgets.pen import Pen
from game.ui.workshop import marks
from game.ui.workshop.cursor import Cursor, Stroke
from game.ui.workshop.curves import draw_curves
from game.ui.workshop.easel import Easel
from game.ui.workshop.widgets import chip, play_button
from game.workshop.folio import Folio
from game.workshop.growing import Growing, step_by_step
from game.workshop.shelves import shelf
lazy from game.ui.workshop.workshop import Workshop

LONGEST_STEP, WHOLE_SHOW = 0.7, 9.0
"""In seconds. A growth of many steps takes them faster."""
NAMES = dict(zip(BRUSHES, ("Rock", "Air", "Ledge", "Vine", "Thorns"), strict=True))


class Stepping(Page):
    takes_chords = True

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop.app)
        self._workshop, self._recipe = workshop, workshop.recipe
        self.easel, self.painted, self.brush = Easel(self.app), UNPAINTED, tiles.ROCK
        self.growing: Growing | None = None
        self.at, self.running = 0, True
        self._cursor = Cursor(self, self.easel, self._stroke)
        self._strokes: list[Painted] = []
        self._waited = 0.0
        self._haze: tiles.Grid | None = None
        self._folio: Folio | None = None
        """The painted level as an unsaved draft, which the editor recovers after a crash or a quit."""
        self._growth: Growth[Growing] | None = None
        self._regrow()
        self.focus.on = "run"

    @property
    def level(self) -> Level | None:
        return self.growing.level if self.growing and not self._growth else None

    def act(self, action: str) -> None:
        if self.focus.takes(action):
            return
        if action == "dials":
            self._with_level(self._workshop.play)
        elif action == "hint":
            self._run_or_pause()
        elif action == "undo":
            self._undo()
        elif action in ("previous", "next"):
            self._go_to(self.at + 1 + (1 if action == "next" else -1))
        else:
            super().act(action)

    def leave(self) -> None:
        if self.painted.dabs:
            lines = "The dials alone cannot grow what you have painted.", "To keep it, take it to the editor."
            self.app.push(Confirm(self.app, "Discard your paint?", lines, ("Stay", "Discard"), self._close))
        else:
            self._close()

    def update(self, dt: float) -> None:
        if self._growth and self._growth.future.done():
            try:
                self.growing, self._growth = self._growth.future.result(), None
            except (Unmet, BadInput) as reason:
                if self._strokes:
                    self._undo()
                    self.app.refuse(f"Nothing grows from that stroke: {reason}")
                else:
                    self._close()
                    self.app.refuse(f"These dials cannot be met: {reason}")
                return
            self.painted = dataclasses.replace(self.painted, attempt=self.growing.attempt)
            self._show(self.at)
            self._keep()
        if self.growing and self.running and not self._growth and self.easel.settled:
            self._waited += dt
            if self._waited > min(LONGEST_STEP, WHOLE_SHOW / len(self.growing.steps)):
                self._show(self.at + 1)
                self.running = self.at < len(self.growing.steps) - 1

    def draw(self, pen: Pen) -> None:
        pen.screen.blit(night(pen.screen.size))
        run = "Pause" if self.running else "Again" if self._at_the_end else "Go on"
        keys = ("[move]", "Move", "[accept]", "Paint") if self._cursor.held else ("[previous]", "[next]", "Step")
        pen.phrase((*keys, "[hint]", run, "[undo]", "Undo", "[dials]", "Play", "[back]", "Back"), 640, 700, 15)
        pen.text("Step by step", 28, 33, 28)
        step = self.growing.steps[self.at] if self.growing else None
        colour = CREAM if not self._at_the_end else GAINED if self.level else ROSE
        pen.text(step.caption if step else "Growing…", 1252, 35, 20, colour, "right", 1000)
        plotted = bool(self.growing and any(each.curves for each in self.growing.steps))
        self.easel.draw(pen, box := (24, 68, 924 if plotted else 1232, 520))
        if step and step.trail is not None:
            marks.trail(pen, self.easel, step.trail)
        if step and step.thread is not None:
            marks.thread(pen, self.easel, step.thread)
        if step and step.heat is not None:
            marks.heat(pen, self.easel, step.heat)
        if step and self.easel.settled:  # Until then, the picture is that of the step before.
            self._haze = step.haze
        if self._haze is not None:
            marks.haze(pen, self.easel, self._haze)
        if level := self.easel.level:
            mine = self.painted.fixed(level.things.shape, self.at + 1) != FREE
            marks.cells(pen, self.easel, mine, marks.bead(LILAC), 0.7)
        if step and plotted:
            draw_curves(pen, (956, 68, 300, 520), step.curves)
        self._cursor.offer(pen, box)
        self._draw_tools(pen, run)
        if not (self._cursor.active and self.app.controls.pointer):
            self.focus.draw_ring(pen, 9)

    @property
    def _at_the_end(self) -> bool:
        return bool(self.growing and self.at == len(self.growing.steps) - 1)

    def _draw_tools(self, pen: Pen, run: str) -> None:
        icon = icons.arrow("right", GOLD) if run == "Go on" else None
        chip(self, pen, run, (24, 600, 110, 34), self._run_or_pause, icon=icon, name="run")
        if self.growing:
            stops = tuple(range(1, len(self.growing.steps) + 1))
            timeline = Dial("step", "Step", "", 1, stops)
            pen.panel((144, 600, 470, 34), CARD, 1, 9)
            slider(self, pen, timeline, self.at + 1, (144, 600, 470, 34), lambda number: self._go_to(int(number)))
        pen.text("Paint on it at any step. What grows next heeds your paint.", 30, 660, 16, MUTED)
        for number, brush in enumerate(BRUSHES):
            box = 640 + 84 * number, 600, 78, 34
            chip(self, pen, NAMES[brush], box, partial(setattr, self, "brush", brush), on=brush == self.brush)
        chip(self, pen, "Undo", (640, 642, 120, 34), self._undo, dim=not self._strokes)
        chip(self, pen, "Take it to the editor", (766, 642, 288, 34), partial(self._with_level, self._edit))
        play_button(self, pen, (1076, 600, 180, 76), partial(self.act, "dials"), dim=not self.level)

    def _close(self) -> None:
        if self._growth:
            self._growth.cancel()
        if self._folio:
            self.app.grower.submit(self._folio.discard)
        super().leave()

    def _keep(self) -> None:
        if not self.level:
            return
        self._folio = self._folio or Folio(shelf("unsaved"), None if self.painted.dabs else self.level)
        self._folio.draft.adopt(self.level)
        self.app.grower.submit(self._folio.keep if self.painted.dabs else self._folio.discard)

    def _edit(self, level: Level) -> None:
        self._workshop.edit(self._folio if self._folio and self.painted.dabs else level)

    def _regrow(self) -> None:
        if self._growth:
            self._growth.cancel()
        self._growth = Growth(self.app.grower, partial(step_by_step, self._recipe, self.painted))

    def _show(self, at: int) -> None:
        """With the paint of this step, which the generator only meets in the next."""
        assert self.growing
        self.at, self._waited = min(max(at, 0), len(self.growing.steps) - 1), 0
        level = self.growing.steps[self.at].level
        if (
            fresh := Painted(tuple(dab for dab in self.painted.dabs if dab.step <= self.at))
        ).dabs and not self._at_the_end:
            bare = (fresh.fixed(level.things.shape) == FREE) | tiles.among(level.things, *tiles.MARKERS)
            level = dataclasses.replace(level, grids=fresh.over(level.grids), things=level.things * bare)
        self.easel.show(level)

    def _go_to(self, number: int) -> None:
        if self.growing:
            self.running = False
            self._show(number - 1)

    def _run_or_pause(self) -> None:
        self.running = not self.running
        if self.running and self._at_the_end:
            self._show(0)

    def _stroke(self, stroke: Stroke) -> None:
        if not self.growing:
            return
        if stroke.phase == "down":
            self.running = False
            self._strokes.append(self.painted)
        if stroke.phase == "up":
            self._regrow()
            return
        # The gate's word is no step of the generator's, so paint on it goes on the draft.
        at = min(self.at, max(len(self.growing.steps) - 2, 0))
        dab = Dab(at, *stroke.cell, tiles.AIR if stroke.erasing else self.brush)
        self.painted = dataclasses.replace(self.painted, dabs=(*self.painted.dabs, dab))
        self._show(at)

    def _undo(self) -> None:
        if not self._strokes:
            self.app.refuse("There is nothing to undo")
            return
        self.painted = self._strokes.pop()
        self._regrow()

    def _with_level(self, use: Callable[[Level], None]) -> None:
        if self.level:
            use(self.level)
        else:
            self.app.refuse("Still growing" if self._growth or not self.growing else self.growing.steps[-1].caption)
