"""A trial on screen: one set of controls for every kind, and then the crossing."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from game.base.errors import Unmet
from game.campaign.trials.puzzle import Move
from game.campaign.trials.trial import Action, Trial
from game.engine.world import HURT, RETURNED
from game.flowers.genome import Flower
from game.ui.app import NOTICE_SECONDS, App
from game.ui.art.colours import CREAM, GOLD, tomb_palette
from game.ui.art.icons import ARROWS
from game.ui.scenes.pause import Pause
from game.ui.scenes.playing import Playing
from game.ui.trials.caving import Caving
from game.ui.trials.following import Following
from game.ui.trials.schooling import Picking, Threading
from game.ui.trials.show import OneScreen, Show
from game.ui.trials.steering import Duelling, Guiding, TakingTurns
from game.ui.widgets.focus import Touch
from game.ui.widgets.pen import Pen, Phrase

SHOWS: dict[str, type[Show[Any]]] = {"guided": Guiding, "co-creator": TakingTurns, "adversary": Duelling}
SHOWS |= {"trainee": Picking, "editable": Threading, "role-model": Following, "interrupted": Caving}
FAREWELL, ELBOW_ROOM = 1.1, 5
HELP = "[undo]", "Undo", "[hint]", "Hint", "[back]", "Pause or leave"
RUNNING = "[left]", "[right]", "Run", "[jump]", "Jump", "[rewind]", "Rewind"


class TrialScene(Playing):
    """What is saved, and where leaving leads, is left to subclasses."""

    place, takes_chords = "landing", True

    def __init__(self, app: App, trial: Trial, lantern: Flower | None) -> None:
        arena = trial.puzzle.arena
        super().__init__(app, arena, trial.world, tomb_palette(lantern), lantern)
        self.view.camera = OneScreen((arena.width, arena.height), self.view.at)
        self.trial, self.level, self.in_play = trial, trial.growth.level, False
        self.show = SHOWS[trial.puzzle.name](app, trial, trial.puzzle, self.view)
        self.focus.on, self._over_for = self.show.slot, 0.0
        self._aside: Phrase = ()
        self._aside_until = 0.0

    @property
    def muse(self) -> Flower | None:
        return self.lantern

    def made_progress(self) -> None:
        """Something has happened that is worth saving."""

    def finish(self) -> None:
        raise NotImplementedError

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        raise NotImplementedError

    def interrupt(self) -> None:
        if self.app.scene is self and not self.trial.solved:
            puzzle = self.trial.puzzle
            footnote = f"{puzzle.title} · seed {puzzle.seed} · depth {puzzle.depth}"
            self.app.push(Pause(self.app, self.way_to_leave(), footnote=footnote, dials=""))

    def act(self, action: str) -> None:
        if action == "back":
            self.interrupt()
        elif action == "hint" and not self.trial.solved:
            self._hint()
        elif self.trial.ready:
            return
        elif action == "undo":
            self.focus.on = self.trial.moves[-1].slot if self.trial.moves else self.focus.on
            self._do("undo")
        elif action == "accept":
            self._press()
        elif action in ("up", "down"):
            self._nudge(-ARROWS[action][1])
        elif action in ARROWS:
            self.focus.on = self.show.slot = (self._slot() + ARROWS[action][0]) % len(self.trial.settings)
            self.app.audio.play("move")

    def buttons(self) -> int:
        held = super().buttons()
        return held if self.in_play else 0

    def update(self, dt: float) -> None:
        trial = self.trial
        self._slot()
        self.show.update(dt)
        if self.in_play != (open_now := trial.ready and self.show.settled):
            self.in_play = open_now
            if open_now:
                self.app.controls.change_scene()  # The key that made the last move must not also jump.
                self.app.audio.play("bloom")
        if self.play(dt) & HURT:
            trial.falls += 1
            self.made_progress()
        if trial.solved:
            self._over_for += dt
            if self._over_for > FAREWELL:
                self.finish()
        else:
            self._settle()

    def _settle(self) -> None:
        trial = self.trial
        if self.world.won and trial.dew_left:
            self.app.refuse("Some dew was left behind. Once more, from the start")
        trial.settle()
        if trial.world is not self.world:
            self.view.hero.react(RETURNED)
            self._regrown()
        elif trial.solved:
            self.made_progress()

    def draw(self, pen: Pen) -> None:
        trial, show = self.trial, self.show
        self.view.draw(pen.screen, pen.screen.get_rect(), partial(self._draw_growth, pen))
        pen.text(trial.puzzle.title, 640, 14, 15, GOLD, "centre")
        pen.text(trial.puzzle.line, 640, 40, 21, CREAM, "centre", 1240)
        show.draw_tray(pen)
        if not trial.ready:
            for slot, box in enumerate(show.boxes(pen)):
                self.focus.offer(slot, box, touch=self._touch)
            self.focus.draw_ring(pen)
        if self.age < self._aside_until:
            show.draw_words(pen, self._aside)
        elif show.settled and self.view.at.distance_to(show.feet) > ELBOW_ROOM * trial.ready:
            show.draw_words(pen, (show.words,))
        keys = (*RUNNING, *HELP[2 if trial.puzzle.is_a_run else 4 :]) if trial.ready else (*show.keys, *HELP)
        pen.phrase(keys, 640, 700, 15, widest=1240)

    def _draw_growth(self, pen: Pen) -> None:
        self.show.draw_growth(pen)
        self.show.draw_sprout(pen)

    def _say(self, *phrase: str) -> None:
        """The Sprout says it, since a notice would hide the lanterns."""
        self._aside, self._aside_until = phrase, self.age + NOTICE_SECONDS

    def _slot(self) -> int:
        if isinstance(self.focus.on, int):
            self.show.slot = self.focus.on
        return self.show.slot

    def _touch(self, touch: Touch) -> None:
        if self.trial.ready:
            return
        self._slot()
        if touch.turned[1]:
            self._nudge(1 if touch.turned[1] > 0 else -1)
        elif touch.phase == "down":
            if way := -1 if touch.button == pygame.BUTTON_RIGHT else self.show.clicked(self.app.pen, touch.point[1]):
                self._nudge(way)
            else:
                self._press()

    def _nudge(self, way: int) -> None:
        self._move(self.trial.puzzle.nudged(self.trial.settings, self._slot(), way))

    def _press(self) -> None:
        self._slot()
        if self._move(self.show.pressed()):
            self.focus.on = self.show.next_slot()

    def _move(self, move: Move | None) -> bool:
        """Returns whether the slot is now as the move has it."""
        return move is not None and (self.trial.settings[move.slot] == move.choice or self._do(move))

    def _do(self, action: Action) -> bool:
        try:
            self.trial.act(action)
        except Unmet as unmet:
            self.app.audio.play("refuse")
            self._say(str(unmet))
            return False
        self._aside_until = 0
        self.app.audio.play("place")
        self._regrown()
        return True

    def _regrown(self) -> None:
        trial = self.trial
        self.level, self.world = trial.growth.level, trial.world
        self.view.people(trial.puzzle.arena, trial.world)
        self.show.changed()
        self.made_progress()

    def _hint(self) -> None:
        """The first asking points to a move, and the second makes it."""
        if self.trial.ready and not self.trial.puzzle.is_a_run:
            return
        move, show = self.trial.hint(), self.show
        self.app.audio.play("hint")
        if move and move == show.hinted:
            self._do(move)
        elif move:
            show.hinted, self.focus.on = move, move.slot
            self._say(show.hint_words(move) + ".", "[hint]", "Do it for me")
        self.made_progress()
