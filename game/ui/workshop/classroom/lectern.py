"""The learner, its dials, and the lesson's progress."""

import dataclasses
import textwrap
from collections.abc import Callable
from functools import partial

import msgspec
import pygame

from game.generators.contract import Dial, Setting
from game.generators.neural import NeuralLearner
from game.learning.training import has_torch, torch_command
from game.nursery.registry import SUMMARIES, learner_named
from game.ui.art.colours import CREAM, FAINT, GOLD, INK, MUTED, ROSE
from game.ui.widgets.parts import button, slider
from game.ui.widgets.pen import Pen
from game.ui.workshop.classroom.parts import begin_panel, counted, sentence
from game.ui.workshop.classroom.seedling import Seedling
from game.ui.workshop.station import Station
from game.ui.workshop.widgets import chip, chooser
from game.workshop.lesson import Lesson

BOX = 884, 68, 372, 612
LEFT, WIDTH = 898, 344
USUAL, FIRST_PRESET = "usual", "quick"
LETTERS_A_LINE = 40
MOST_STOPS = 100


class Lectern:
    def __init__(self, station: Station, begin: Callable[[], None], cancel: Callable[[], None]) -> None:
        self._station, self._begin, self._cancel = station, begin, cancel
        self.names = sorted(SUMMARIES, key=lambda name: isinstance(learner_named(name), NeuralLearner))
        """Those that anyone can train come first."""
        self._command = "" if has_torch() else torch_command()
        self.seedling = Seedling()
        self.choose(self.names[0])

    def choose(self, name: str, preset: str = FIRST_PRESET) -> None:
        self.name, self.learner = name, learner_named(name)
        self._dials = [_by_powers(dial) for dial in self.learner.dials]
        self._take_preset(preset if preset in self.learner.presets else USUAL)

    def draw(self, pen: Pen, examples: int, lesson: Lesson | None, trouble: str) -> None:
        station = self._station
        begin_panel(pen, BOX, 2, "Learner")
        chooser(station, pen, "learner", [] if lesson else self.names, self.name, (1036, 79, 206, 34), self.choose)
        pen.paragraph(SUMMARIES[self.name], LEFT + 2, 138, 15, WIDTH)
        if isinstance(self.learner, NeuralLearner) and self._command and not lesson:
            self._draw_command(pen)
            return
        if lesson:
            self._draw_progress(pen, lesson)
        else:
            self._draw_dials(pen)
        if trouble:
            pen.paragraph(sentence(trouble)[:170], LEFT + 2, 552, 14, WIDTH, ROSE)
        label = "Cancel" if lesson else f"Teach from {counted(examples, 'example')}" if examples else "Teach"
        press = self._cancel if lesson else self._begin
        button(station, pen, label, (LEFT, 618, WIDTH, 48), press, "teach", dim=not (examples or lesson))

    def _draw_dials(self, pen: Pen) -> None:
        if not (dials := self._dials):
            said = "There is nothing to set before it learns. Shape its levels afterwards, on the Dials."
            pen.paragraph(said, LEFT + 2, 204, 15, WIDTH, FAINT)
            self.seedling.draw(pen, LEFT + WIDTH / 2, 510)
            return
        pen.text("Preset", LEFT + 4, 203, 17, MUTED)
        presets = [USUAL, *self.learner.presets]
        chooser(self._station, pen, "preset", presets, self._preset, (1036, 187, 206, 32), self._take_preset)
        pitch = min(252 / len(dials), 38)
        for number, dial in enumerate(dials):
            box, turn = (LEFT - 10, 228 + pitch * number, WIDTH + 20, pitch - 2), partial(self._turn, dial.name)
            if slider(self._station, pen, dial, getattr(self.settings, dial.name), box, turn):
                pen.paragraph(f"{dial.help} ({dial.name})", LEFT + 2, 244 + pitch * len(dials), 14, WIDTH, GOLD)

    def _draw_progress(self, pen: Pen, lesson: Lesson) -> None:
        pen.paragraph("It goes on studying while you play, until you quit the game.", LEFT + 2, 204, 15, WIDTH, FAINT)
        self.seedling.draw(pen, LEFT + WIDTH / 2, 510)
        doing = f"Studying: {lesson.share:.0%}" if lesson.share else "Getting ready…"
        pen.text(doing, LEFT + 2, 572, 15, widest=220)
        if (left := lesson.seconds_left) is not None:
            about = f"{5 * (left // 5 + 1):.0f} s" if left < 55 else f"{left / 60:.0f} min"
            pen.text(f"{about} left", LEFT + WIDTH - 2, 572, 15, MUTED, "right", 110)
        pen.progress((LEFT, 591, WIDTH, 12), lesson.share)

    def _draw_command(self, pen: Pen) -> None:
        pen.text("This one needs torch", LEFT + 2, 214, 20, GOLD)
        pen.paragraph(
            "A neural network learns with it, though playing does not. Run this in a terminal:",
            LEFT + 2,
            246,
            15,
            WIDTH,
        )
        lines = textwrap.wrap(self._command, LETTERS_A_LINE, break_on_hyphens=False)[:8]
        pen.panel((LEFT, 298, WIDTH, tall := 24 * len(lines) + 24), INK, 1, 9)
        for number, line in enumerate(lines):
            pen.text(line, LEFT + 12, 322 + 24 * number, 15, CREAM, widest=WIDTH - 24)
        chip(self._station, pen, "Copy the command", (LEFT, 310 + tall, 190, 38), self.copy)
        chip(self._station, pen, "I have run it", (LEFT + 198, 310 + tall, 146, 38), self._look_again)

    def copy(self) -> None:
        if self._command:
            pygame.scrap.put_text(self._command)
            self._station.app.tell("Copied the command that adds torch")

    def _look_again(self) -> None:
        if has_torch():
            self._command, self._station.focus.on = "", "teach"
        else:
            self._station.app.refuse("There is still no torch here")

    def _take_preset(self, preset: str) -> None:
        self._preset, self.settings = preset, self.learner.tune({}, None if preset == USUAL else preset)

    def _turn(self, name: str, value: Setting) -> None:
        self._preset, self.settings = (
            "your own",
            self.learner.tune(msgspec.structs.asdict(self.settings) | {name: value}),
        )


def _by_powers(dial: Dial) -> Dial:
    """On an even slider from one step to a million, every useful value would be in the first pixel."""
    if len(dial.stops) <= MOST_STOPS or not 0 < 100 * (low := float(dial.stops[0])) <= float(dial.stops[-1]):
        return dial
    rungs = {float(f"{digit}e{power}") for power in range(-8, 10) for digit in (1, 2, 3, 5)} | {float(dial.default)}
    return dataclasses.replace(
        dial, stops=tuple(dial.read(r) for r in sorted(rungs) if low <= r <= float(dial.stops[-1]))
    )
