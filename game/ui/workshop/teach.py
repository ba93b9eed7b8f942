"""The Teach station: examples in, a learner at work, and levels out."""

import os
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from game.engine.level import Level
from game.generators.contract import FROM_RUNS
from game.nursery.registry import learner_named
from game.ui.app import App
from game.ui.scenes.confirm import Confirm
from game.ui.widgets.pen import Pen
from game.ui.workshop.classroom.lectern import Lectern
from game.ui.workshop.classroom.showcase import Showcase
from game.ui.workshop.classroom.tray import Tray
from game.ui.workshop.station import Station
from game.workshop.lesson import Lesson
lazy from game.ui.workshop.workshop import Workshop

WORTH_ASKING = 30
"""Seconds of training that a slip of the finger should not throw away."""
_lessons: WeakKeyDictionary[App, Lesson] = WeakKeyDictionary()
"""A lesson can take many minutes, so it goes on while the player is anywhere else in the game."""


class Unfinished(Confirm):
    """Asks before quitting in the middle of a lesson."""

    def update(self, dt: float) -> None:
        if (lesson := _lessons[self.app]).done.is_set():
            (self.leave if lesson.trouble else self._agree)()


def once_learned(app: App, go_on: Callable[[], None]) -> None:
    if (lesson := _lessons.get(app)) and not lesson.done.is_set():
        lines = (
            f"{lesson.name} is {lesson.share:.0%} through its lesson.",
            "Quit now, and what it has learned is lost. Wait here, and the game closes when it is done.",
        )
        app.push(Unfinished(app, "A lesson is under way", lines, ("Stay", "Quit anyway"), go_on))
    else:
        go_on()


class Teach(Station):
    first_focus = "+ Ours"

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.lectern, self.showcase = Lectern(self, self._begin, self._cancel), Showcase(self)
        learners = map(learner_named, self.lectern.names)
        self._trays = {learner.suffixes: Tray(self, learner, self._heed_runs) for learner in learners}
        self._trouble, self._has_taught = "", False
        if self.lesson:
            self.lectern.choose(self.lesson.name)

    @property
    def level(self) -> Level | None:
        return self.showcase.level

    @property
    def tray(self) -> Tray:
        return self._trays[self.lectern.learner.suffixes]

    @property
    def lesson(self) -> Lesson | None:
        return _lessons.get(self.app)

    def retire(self) -> None:
        for tray in self._trays.values():
            tray.rest()
        self.showcase.rest()

    def receive(self, path: Path) -> bool:
        """A file that only another learner reads brings that one forward."""
        suffix = path.suffix.lower()
        readers = [name for name in self.lectern.names if suffix in self._trays[learner_named(name).suffixes].suffixes]
        if readers and self.lectern.name not in readers and not self.lesson:
            self.lectern.choose(readers[0])
        if wanted := suffix in self.tray.suffixes or os.path.isdir(path):  # noqa: PTH112 - That never raises.
            self.tray.add(path)
        return wanted

    def act(self, action: str) -> None:
        if action == "copy":
            self.lectern.copy()
        else:
            super().act(action)

    def update(self, dt: float) -> None:
        if self.lesson and self.lesson.done.is_set():
            self._finish(_lessons.pop(self.app))
        self.tray.update()
        self.showcase.update(dt)
        self.lectern.seedling.update(dt, self.lesson.share if self.lesson else float(self._has_taught))

    def draw(self, pen: Pen) -> None:
        play = ("[dials]", "Play") if self.level else ()
        self.begin_station(pen, ("[accept]", "Choose", *play, "[back]", "Leave"))
        self.tray.draw(pen)
        self.lectern.draw(pen, len(self.tray.chosen), self.lesson, self._trouble)
        self.showcase.draw(pen)
        self.focus.draw_ring(pen, 9)

    def _heed_runs(self) -> None:
        if not self.lesson:
            name = next(name for name in self.lectern.names if learner_named(name).heeds_runs)
            self.lectern.choose(name, FROM_RUNS)

    def _begin(self) -> None:
        if self.tray.busy:
            self.app.refuse("The examples are still being read")
        elif not (examples := self.tray.chosen):
            self.app.refuse("Add some examples first")
        elif not self.lesson:
            self._trouble = ""
            _lessons[self.app] = Lesson(self.lectern.name, examples, self.lectern.settings, 0, self._announce)

    def _cancel(self) -> None:
        if not (lesson := self.lesson):
            return
        if lesson.seconds_spent < WORTH_ASKING:
            lesson.cancel()
        else:
            lines = f"It is {lesson.share:.0%} done.", "What it has learned so far will be lost."
            self.app.push(Confirm(self.app, "Stop this lesson?", lines, ("Go on", "Stop"), lesson.cancel))

    def _announce(self, lesson: Lesson) -> None:
        if isinstance(self.app.scene, Teach):
            return
        if lesson.trouble:
            self.app.tell(f"{lesson.name}’s lesson went wrong: {lesson.trouble}", 8)
        elif lesson.taught:
            self.app.tell(f"{lesson.name} has finished its lesson. See the workshop’s Teach tab", 6)

    def _finish(self, lesson: Lesson) -> None:
        self._trouble, self._has_taught = lesson.trouble, bool(lesson.taught)
        if lesson.taught:
            self._trouble = self._trouble and f"It is not on the shelf. Rename it to try again. {self._trouble}"
            self.app.audio.play("seed")
            self.showcase.add(lesson.taught)
