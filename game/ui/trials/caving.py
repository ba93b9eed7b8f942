"""The interrupted trial: one chamber at a time swells with living stone, which sets when it is stopped."""

import math
from concurrent.futures import Future

import numpy as np
from pygame import Vector2

from game.campaign.trials.interrupted import BEATS, CHAMBERS, ROOF, SPAN, Cave, Interrupted, columns_of
from game.campaign.trials.puzzle import BRAMBLES, UNSET, Move
from game.campaign.trials.trial import Trial
from game.engine.tiles import CHECKPOINT, ROCK
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, GAINED, GOLD, MUTED, RAISED, ROSE
from game.ui.art.sketch import Point
from game.ui.art.sprout import Mood
from game.ui.diorama import Diorama
from game.ui.trials import trinkets
from game.ui.trials.show import TILE, TRAY, TRAY_HEIGHT, Show, paint_rock_ahead
from game.ui.widgets.pen import Box, Pen

BEAT_SECONDS, LULL = 0.36, 3
"""After the last beat, it waits so many more and begins again."""
SWELLING = 14


class Caving(Show[Interrupted]):
    keys = "[left]", "[right]", "Choose", "[accept]", "Stop it, or let it grow again"

    def __init__(self, app: App, trial: Trial, puzzle: Interrupted, view: Diorama) -> None:
        super().__init__(app, trial, puzzle, view)
        self._clock, self._growing = 0.0, -1
        self._swell = np.zeros(puzzle.arena.things.shape)
        """How far each cell of living stone has come."""
        self._setting: Future[None] | None = None
        self._tried: set[Move] = set()
        self.changed()
        self.slot = self.next_slot()

    @property
    def beat(self) -> int:
        return min(int(self._clock), BEATS - 1)

    @property
    def settled(self) -> bool:
        return self._setting is None

    @property
    def mood(self) -> Mood:
        stopped = self.trial.settings[self.slot]
        return "calm" if stopped == UNSET else "sad" if self.puzzle.verdict(self.slot, stopped) else "happy"

    @property
    def words(self) -> str:
        return (
            super().words
            if self.trial.ready
            else self.puzzle.verdict(self.slot, self.trial.settings[self.slot]) or "Just right!"
        )

    def changed(self) -> None:
        super().changed()
        app, grid = self.app, self.trial.growth.level.grids[0]
        self._setting = app.painter.submit(paint_rock_ahead, grid, self.view.colours, app.screen.size)
        self._tried |= {Move(*each) for each in enumerate(self.trial.settings)}

    def pressed(self) -> Move:
        return Move(self.slot, self.beat if self.trial.settings[self.slot] == UNSET else UNSET)

    def next_slot(self) -> int:
        wanting = [each for each, beat in enumerate(self.trial.settings) if self.puzzle.verdict(each, beat)]
        return self.slot if self.slot in wanting or not wanting else wanting[0]

    def bubble(self, pen: Pen) -> Point:
        """Over the wall behind it, to leave the chamber in view."""
        return self.spot(pen, self.feet.x - 1.6, self.feet.y - 3)

    def hint_words(self, move: Move) -> str:
        return "Let this one grow again" if move.choice == UNSET else "Stop it at the mark on its bar"

    def boxes(self, pen: Pen) -> list[Box]:
        corners = (self.spot(pen, columns_of(chamber).start - 0.2, ROOF - 0.2) for chamber in range(CHAMBERS))
        return [(x, y, TILE * (SPAN + 0.4), TRAY + TRAY_HEIGHT - y) for x, y in corners]

    def update(self, dt: float) -> None:
        settings, was = self.trial.settings, self.beat
        growing = self.slot if settings[self.slot] == UNSET else -1
        self._clock = (self._clock + dt * self.app.settings.speed / 100 / BEAT_SECONDS) % (BEATS + LULL)
        self._clock, self._growing = self._clock * (growing == self._growing), growing
        if growing >= 0 and self.beat != was:
            self.squash = 0.22
            self.app.audio.play("grabbed")
        if self._setting and self._setting.done():
            self._setting, middle = None, Vector2(columns_of(self.slot).start + SPAN / 2, BRAMBLES / 2)
            self.view.landscape.shift_to(self.trial.growth.level.grids[0], middle)
        wanted = np.zeros_like(self._swell)
        for chamber, stopped in enumerate(settings):
            if chamber == growing or (stopped != UNSET and self._setting):
                wanted[:, columns_of(chamber)] = self.puzzle.stone[chamber][
                    self.beat if chamber == growing else stopped
                ]
        self._swell += (wanted * (self.view.landscape.now.grid != ROCK) - self._swell) * (1 - math.exp(-SWELLING * dt))
        self.squash *= math.exp(-9 * dt)
        self._walk(dt)

    def _walk(self, dt: float) -> None:
        """It conducts from the doorway before the chamber, and waits at the way out once all are done."""
        arena = self.puzzle.arena
        doorways = [(2, arena.start[1]), *sorted(arena.cells(CHECKPOINT)), (arena.exits[0][0] - 1, arena.exits[0][1])]
        perch = Vector2(doorways[CHAMBERS if self.trial.ready else self.slot]) + Vector2(0.2, 1)
        if perch != self.feet:
            for at in (self.feet, perch):
                self.view.particles.sparks(at.x, at.y - 0.6, GAINED, 8)
            self.feet, self.squash, self.facing = perch, -0.4, -1 if self.trial.ready else 1

    def draw_growth(self, pen: Pen) -> None:
        camera, cave, sizes = self.view.camera, self.trial.growth, (8 * self._swell).round().astype(int)
        for row, column in np.argwhere(sizes).tolist():
            bud = trinkets.bud((3 * row + 5 * column) % 4, bool(sizes[row - 1, column] < 4))
            bud.stamp(pen.screen, *camera.to_screen(column + 0.5, row + 0.5), camera.tile * sizes[row, column] / 8)
        assert isinstance(cave, Cave)
        for column, row in cave.reached if self.settled and not self.trial.ready else ():
            x, y = self.spot(pen, column + 0.5, row + 0.75)
            pen.glow(GAINED, x, y, 30, 0.3)
            pen.icon(icons.spark(GAINED), x, y, 13)

    def draw_tray(self, pen: Pen) -> None:
        """Each bar keeps the moments already tried, so that they can be closed in on."""
        for chamber, (left, _, width, _) in enumerate(self.boxes(pen)):
            stopped, lit = self.trial.settings[chamber], chamber == self._growing
            pen.panel((left + 6, TRAY + 6, width - 12, TRAY_HEIGHT - 12), RAISED if lit else CARD, 0.9, 12)
            verdict = self.puzzle.verdict(chamber, stopped)
            state = "Growing…" if lit else "Waiting" if stopped == UNSET else verdict or "It can be crossed"
            colour = CREAM if lit else MUTED if stopped == UNSET else ROSE if verdict else GAINED
            pen.text(state, left + width / 2, TRAY + 28, 19, colour, "centre", width - 40)
            start, length = left + 26, width - 52
            pen.progress((start, TRAY + 52, length, 10), ((self.beat if lit else stopped) + 1) / BEATS)
            for slot, beat in sorted(self._tried):
                if slot == chamber and beat != UNSET and beat not in (moment := self.puzzle.moments[chamber]):
                    way = "right" if beat < moment.start else "left"
                    pen.icon(icons.arrow(way, ROSE), start + length * (beat + 1) / BEATS, TRAY + 76, 14)
            if self.hinted and self.hinted.slot == chamber and self.hinted.choice != UNSET:
                x = start + length * (self.hinted.choice + 1) / BEATS
                pen.icon(icons.arrow("up", GOLD), x, TRAY + 74 + 3 * self.pulse, 18)
