"""What the five trials of the bridge show alike: lanterns over the chasm, the dew, and the Sprout's beads."""

import math

import pygame

from game.campaign.trials.bridge import PITCH, PLACES, STEPS, Bridge, Span, column_of
from game.campaign.trials.chasm import FAR_EDGE, HIGHEST, NEAR_EDGE, row_of
from game.campaign.trials.puzzle import BRAMBLES, Move
from game.learning.urn import UNKNOWN, beads
from game.ui.art import icons
from game.ui.art.colours import CARD, FAINT, GOLD, INK, MUTED, ROSE, mix
from game.ui.art.sketch import Point, Sketch
from game.ui.art.sprout import EDGE, SKIN
from game.ui.art.surfaces import rounded
from game.ui.trials import trinkets
from game.ui.trials.leafing import Leafing
from game.ui.trials.show import TILE, TRAY, TRAY_HEIGHT
from game.ui.widgets.pen import Box, Pen

LANTERN_ROW, BEAD_ROW = 2.95, 4.05
MIND = mix(EDGE, INK, 0.55)
MEMORY_AT_THE_SIDE = 1040, TRAY, 228, TRAY_HEIGHT


class Bridging[Kind: Bridge](Leafing[Kind]):
    memory: Box = 390, TRAY, 500, TRAY_HEIGHT
    knows = ""

    @property
    def span(self) -> Span:
        assert isinstance(self.trial.growth, Span)
        return self.trial.growth

    def changed(self) -> None:
        super().changed()
        leaves = self.span.leaves
        stop = min((place + 1 for place in self.puzzle.missed(leaves)), default=PLACES)
        self.lay(leaves, PLACES + 1 if self.trial.ready else min(stop, len(leaves)))

    def landed(self, place: int) -> None:
        super().landed(place)
        if self.drunk(place):
            self.view.particles.sparks(column_of(place) + 1, row_of(self.puzzle.dew[place]) - 0.5, trinkets.DEW, 8)
            self.app.audio.play("pollen")

    def drunk(self, place: int) -> bool:
        return place < min(int(self.hops), len(self.leaves)) and self.leaves[place].height == self.puzzle.dew.get(place)

    def bubble(self, pen: Pen) -> Point:
        """Clear of the leaves and the dew nearby: under them if there is room, or else over."""
        marks = [*((place, leaf.height) for place, leaf in enumerate(self.leaves)), *self.puzzle.dew.items()]
        rows = [
            self.feet.y,
            *(row_of(height) for place, height in marks if abs(column_of(place) + 2 - self.feet.x) < 5),
        ]
        under, over = max(rows) + 2.3, min(rows) - 3.2
        fits_over, nearer_over = over > BEAD_ROW + 1, self.feet.y - over < under - self.feet.y + 1
        return self.spot(pen, self.feet.x - 1, over if fits_over and (nearer_over or under > BRAMBLES) else under)

    def dew_shown(self) -> list[int]:
        return list(self.puzzle.dew)

    def own_places(self) -> list[int]:
        """Where the step is the player's."""
        return []

    def cues_in_focus(self) -> list[int]:
        return []

    def cue_icon(self, cue: int) -> Sketch:
        return trinkets.lantern(cue)

    def draw_growth(self, pen: Pen) -> None:
        camera = self.view.camera
        rule = rounded((round((FAR_EDGE - NEAR_EDGE) * camera.tile), 3), 1, MUTED, 0.035)
        pen.screen.fblits((rule, camera.to_screen(NEAR_EDGE, row_of(height))) for height in range(HIGHEST + 1))
        for place in range(PLACES):
            self.draw_cue(pen, place)
            self.draw_step(pen, place)
        self.draw_leaves(pen, self.own_places())
        for place in self.dew_shown():
            self._draw_dew(pen, place)

    def draw_cue(self, pen: Pen, place: int) -> None:
        cue, camera, middle = int(self.puzzle.lanterns[place]), self.view.camera, column_of(place) + 1
        lit = cue in self.cues_in_focus() or (not self.settled and int(self.hops) == place)
        at = middle + 0.05 * math.sin(1.6 * self.view.now + place), LANTERN_ROW
        pygame.draw.aaline(pen.screen, FAINT, camera.to_screen(middle, 2), camera.to_screen(*at))
        pen.glow(trinkets.LANTERN_COLOURS[cue], *self.spot(pen, *at), 64, 0.6 if lit else 0.2)
        pen.icon(trinkets.lantern(cue), *self.spot(pen, *at), 38 if lit else 32)

    def draw_step(self, pen: Pen, place: int) -> None:
        x, y = self.spot(pen, column_of(place) + 1, BEAD_ROW)
        if (step := self.span.steps[place]) == UNKNOWN:
            pen.text("?", x, y, 20, FAINT, "centre")
        else:
            pen.icon(trinkets.bead(step, GOLD if place in self.own_places() else SKIN), x, y, 25)

    def _draw_dew(self, pen: Pen, place: int) -> None:
        x, y = self.spot(pen, column_of(place) + 1, row_of(self.puzzle.dew[place]))
        if self.drunk(place):
            cue = int(self.puzzle.lanterns[place]) if len(self.puzzle.lanterns) else 1
            pen.icon(trinkets.blossom(trinkets.LANTERN_COLOURS[cue]), x - 20, y - 6, 18)
            return
        pen.glow(trinkets.DEW, x, y - 16, 44, 0.4)
        pen.icon(trinkets.dewdrop(), x, y - 18 + 2 * math.sin(2.6 * self.view.now + place), 25)
        for dash in range(5):  # Where the leaf should lie.
            pen.screen.fill(trinkets.DEW, pen.rect((x - 30 + 13 * dash, y - 1, 8, 2)))

    def draw_tray(self, pen: Pen) -> None:
        self.draw_memory(pen)

    def draw_memory(self, pen: Pen) -> None:
        """Under each cue hangs its string of beads."""
        (left, top, width, height), counts = self.memory, self.span.counts
        pen.panel(self.memory, MIND, 0.95, 14)
        if width > 300:
            pen.paragraph(self.knows, left + 18, top + 38, 17, 140)
            left, width = left + 160, width - 160
        pitch = (width - 12) / len(counts)
        for cue, urn in enumerate(counts):
            x, string = left + 6 + pitch * (cue + 0.5), beads(urn)
            if cue in self.cues_in_focus():
                pen.panel((x - 20, top + 3, 40, height - 6), EDGE, 1, 12)
            pen.icon(self.cue_icon(cue), x, top + 19, 25)
            drop = min(22, 44 / max(len(string) - 1, 1))
            pen.screen.fill(FAINT, pen.rect((x - 0.5, top + 31, 1, 14)))
            for number, step in reversed(list(enumerate(string))):
                pen.icon(trinkets.bead(step, SKIN), x, top + 45 + number * drop - 2 * (len(string) > 2), 21)
            if not string:
                pen.text("?", x, top + 56, 18, FAINT, "centre")


class Bending[Kind: Bridge](Bridging[Kind]):
    """The slots are steps over the chasm, which up and down bend."""

    def place_of(self, slot: int) -> int:
        return slot

    def height_in_focus(self) -> int | None:
        leaves = self.span.leaves[self.place_of(self.slot) :]
        return leaves[0].height if leaves else None

    def cues_in_focus(self) -> list[int]:
        return [] if self.trial.ready else [int(self.puzzle.lanterns[self.slot])]

    def boxes(self, pen: Pen) -> list[Box]:
        places = map(self.place_of, range(len(self.trial.settings)))
        return [(*self.spot(pen, column_of(place) - 0.45, 2.2), TILE * (PITCH - 0.1), TILE * 14.3) for place in places]

    def clicked(self, pen: Pen, y: float) -> int:
        rise = self._handle(pen)[1] - y
        return 0 if abs(rise) < 14 else 1 if rise > 0 else -1

    def hint_words(self, move: Move) -> str:
        return f"Make this step {trinkets.STEP_NAMES[move.choice]}" if move.choice in STEPS else "Leave this step to it"

    def draw_growth(self, pen: Pen) -> None:
        if not self.trial.ready:
            pen.screen.blit(rounded((place := pen.rect(self.boxes(pen)[self.slot])).size, 13, GOLD, 0.07), place)
        super().draw_growth(pen)

    def draw_tray(self, pen: Pen) -> None:
        super().draw_tray(pen)
        if self.trial.ready:
            return
        (x, y), trial = self._handle(pen), self.trial
        for way, name, reach in ((1, "up", -66), (-1, "down", 40)):
            move = self.puzzle.nudged(trial.settings, self.slot, way)
            allowed = (
                move and move.choice != trial.settings[self.slot] and not self.puzzle.why_not(trial.settings, move)
            )
            pen.icon(
                icons.arrow(name, GOLD if allowed else mix(FAINT, CARD, 0.3)), x, y + reach - 3 * way * self.pulse, 22
            )
        if self.hinted and self.hinted.choice in STEPS:
            x, y = self.spot(pen, column_of(self.place_of(self.hinted.slot)) + 2, BEAD_ROW)
            pen.icon(trinkets.bead(self.hinted.choice, ROSE), x, y, 22 + round(4 * self.pulse))

    def _handle(self, pen: Pen) -> Point:
        """The leaf in focus or, where none has grown, a point level with the Sprout."""
        height = self.height_in_focus()
        x, y = self.spot(
            pen, column_of(self.place_of(self.slot)) + 1, self.feet.y if height is None else row_of(height)
        )
        return x, y
