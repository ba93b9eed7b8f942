"""The three trials in which the player bends steps: guided, co-creator and adversary."""

import itertools

import numpy as np
import pygame

from game.campaign.trials.adversary import Adversary
from game.campaign.trials.bridge import PITCH, PLACES, column_of
from game.campaign.trials.chasm import NEAR_EDGE, Leaf, row_of
from game.campaign.trials.co_creator import TURNS, CoCreator
from game.campaign.trials.guided import STRETCHES, Guided
from game.campaign.trials.puzzle import BRAMBLES, UNSET
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GAINED, GOLD, INK, MUTED, RAISED, ROSE
from game.ui.art.sketch import Sketch
from game.ui.art.sprout import LEAF, SKIN, Mood
from game.ui.trials import trinkets
from game.ui.trials.bridging import BEAD_ROW, LANTERN_ROW, Bending
from game.ui.trials.show import TILE, TRAY, TRAY_HEIGHT
from game.ui.widgets.pen import Pen

CHOOSE = "[left]", "[right]", "Choose", "[up]", "[down]", "Bend"


class Guiding(Bending[Guided]):
    keys = *CHOOSE, "[accept]", "Take back"

    def own_places(self) -> list[int]:
        return [place for place, step in enumerate(self.trial.settings) if step != UNSET]

    def draw_memory(self, pen: Pen) -> None:
        """The beads over the chasm show all that it knows, so the tray is left to the rounds."""
        for places, most in STRETCHES.items():
            left, here = self.puzzle.corrections_left(self.trial.settings, places), self.slot in places
            x, width = self.spot(pen, column_of(places.start) - 0.4, 0)[0], TILE * (PITCH * len(places) - 0.2)
            pen.panel((x, TRAY + 8, width, TRAY_HEIGHT - 16), RAISED if here else CARD, 0.9, 14)
            words = f"Correct {most} here" if most else "Here it is on its own"
            pen.text(
                words, x + width / 2, TRAY + (32 if most else 50), 19, CREAM if here else MUTED, "centre", width - 20
            )
            for number in range(most):
                spare = icons.spark(GOLD if number < left else FAINT)
                pen.icon(spare, x + width / 2 + 32 * (number - (most - 1) / 2), TRAY + 66, 26 if number < left else 14)
            for row in range(5, BRAMBLES) if places.start else ():
                pen.screen.fill(FAINT, pen.rect((*self.spot(pen, column_of(places.start) - 0.5, row), 1, 10)))


class TakingTurns(Bending[CoCreator]):
    keys = *CHOOSE, "[accept]", "Lay it, and go on"
    knows = "What you have laid after each step"

    def place_of(self, slot: int) -> int:
        return 2 * slot

    def next_slot(self) -> int:
        return min(self.slot + 1, TURNS - 1)

    def own_places(self) -> list[int]:
        return list(range(0, PLACES, 2))

    def cues_in_focus(self) -> list[int]:
        return [] if self.trial.ready else [self.trial.settings[self.slot]]

    def cue_icon(self, cue: int) -> Sketch:
        return trinkets.bead(cue, GOLD)

    def draw_cue(self, pen: Pen, place: int) -> None:
        steps = self.span.steps
        whose = (
            "You"
            if place % 2 == 0
            else "It"
            if steps[place] == UNSET
            else "It copies"
            if steps[place] == steps[place - 1]
            else "It learned"
        )
        pen.text(
            whose, *self.spot(pen, column_of(place) + 1, LANTERN_ROW), 17, LEAF if place % 2 else GOLD, "centre", 92
        )


class Duelling(Bending[Adversary]):
    keys = CHOOSE
    knows = "All it remembers of your way"
    last_word = "You got me! Now cross my copy."

    @property
    def mood(self) -> Mood:
        beaten = len(self._copied()) <= self.puzzle.copies_allowed
        return (
            "smug"
            if not (beaten and self.settled)
            else "happy"
            if self.trial.solved
            else "sad"
            if self.trial.ready
            else "puzzled"
        )

    def changed(self) -> None:
        self.hinted = None
        self._way: list[Leaf] = self.puzzle.leaves(np.array(self.trial.settings))
        self.lay(self.span.leaves, len(self.span.leaves) + self.trial.ready)

    def drunk(self, place: int) -> bool:
        return False

    def dew_shown(self) -> list[int]:
        return [] if self.trial.ready else super().dew_shown()

    def height_in_focus(self) -> int | None:
        return self._way[self.slot].height if self.slot < len(self._way) else None

    def draw_step(self, pen: Pen, place: int) -> None:
        """The player's step beside its copy."""
        x, y = self.spot(pen, column_of(place) + 1, BEAD_ROW)
        copied = place in self._copied()
        pen.panel((x - 41, y - 15, 82, 30), RAISED if copied else INK, 0.8, 15)
        pen.icon(trinkets.bead(self.trial.settings[place], GOLD), x - 25, y, 24)
        pen.icon(trinkets.bead(self.span.steps[place], SKIN), x + 25, y, 24)
        if copied:
            pen.text("=", x, y, 22, ROSE, "centre")
        else:
            pen.icon(icons.cross(GAINED), x, y, 13)

    def draw_growth(self, pen: Pen) -> None:
        super().draw_growth(pen)
        if self.trial.ready:
            return
        camera, missed = self.view.camera, self.puzzle.missed(self._way)
        knots = [(NEAR_EDGE, row_of(self.puzzle.near)), *((leaf.column + 1, row_of(leaf.height)) for leaf in self._way)]
        for one, other in itertools.pairwise(knots):
            pygame.draw.aaline(pen.screen, GOLD, camera.to_screen(*one), camera.to_screen(*other), pen.pixels(3))
        for place, knot in enumerate(knots[1:]):
            x, y = self.spot(pen, *knot)
            if place in self.puzzle.dew and place not in missed:
                pen.icon(trinkets.blossom(trinkets.DEW), x, y, 28)
            pen.panel((x - 6, y - 6, 12, 12), CREAM if place == self.slot else GOLD, 1, 6)

    def draw_tray(self, pen: Pen) -> None:
        super().draw_tray(pen)
        copied, allowed, dew = len(self._copied()), self.puzzle.copies_allowed, len(self.puzzle.dew)
        gathered = dew - len(self.puzzle.missed(self._way))
        for x, figure, caption, met in (
            (250, f"{gathered} of {dew}", "dewdrops on your way", gathered == dew),
            (1030, str(copied), f"steps copied; {allowed or 'none'} allowed", copied <= allowed),
        ):
            pen.text(figure, x, TRAY + 34, 32, GAINED if met else CREAM, "centre")
            pen.phrase((*(icons.tick(GAINED),) * met, caption), x, TRAY + 72, 17, widest=260)

    def _copied(self) -> list[int]:
        return [place for place, step in enumerate(self.span.steps) if step == self.trial.settings[place]]
