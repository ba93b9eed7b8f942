"""Naming a flower or a charm, by typing or from a board of letters."""

import string
from collections.abc import Callable
from functools import partial

from game.base.errors import BadInput, Unmet
from game.flowers.genome import Flower
from game.ui.app import App
from game.ui.art.colours import CREAM, FAINT, INK
from game.ui.scenes.choosing import Choices
from game.ui.scenes.page import Dialog
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen

BOARD = string.ascii_uppercase + "-'!?" + string.digits


class Naming(Dialog):
    typing = True

    def __init__(
        self, app: App, hint: str, longest: int, give: Callable[[str], None], flower: Flower | None = None
    ) -> None:
        """`hint` stands in the empty box, and `give` may refuse what is typed."""
        super().__init__(app)
        self._hint, self._longest, self._give, self._flower, self._name = hint, longest, give, flower, ""

    def act(self, action: str) -> None:
        if action == "erase":
            self._erase()
        else:
            super().act(action)

    def type(self, text: str) -> None:
        if self.age:  # The key that opened this dialog may itself be a letter.
            self._add(text)
            self.focus.on = "Done"

    def draw(self, pen: Pen) -> None:
        y = self.begin_dialog(pen, "A new name", 700, 540)
        left = 436 if self._flower else 330
        if self._flower:
            pen.flower(self._flower, 372, y + 34, 88)
        pen.panel((left, y + 4, 950 - left, 60), INK, 1, 13)
        pen.text(self._name or self._hint, left + 20, y + 34, 30, CREAM if self._name else FAINT, widest=826 - left)
        pen.text(f"{len(self._name)}/{self._longest}", 936, y + 34, 15, FAINT, "right")
        for place, letter in enumerate(BOARD):
            box = 330 + 62.6 * (place % 10), y + 100 + 58 * (place // 10), 56, 52
            button(self, pen, letter, box, partial(self._pick, letter))
        keys: Choices = [
            ("Space", partial(self._add, " ")),
            ("Erase", self._erase),
            ("Cancel", self.leave),
            ("Done", self._done),
        ]
        for place, (label, press) in enumerate(keys):
            button(self, pen, label, (330 + 156.5 * place, y + 356, 150, 52), press)

    def _pick(self, letter: str) -> None:
        self._add(letter.lower() if self._name[-1:].strip() else letter)

    def _add(self, text: str) -> None:
        fits = text.isprintable() and len(self._name + text) <= self._longest
        self._name += text * fits
        self.app.audio.play("type" if fits else "refuse")

    def _erase(self) -> None:
        self._name = self._name[:-1]
        self.app.audio.play("type")

    def _done(self) -> None:
        try:
            self._give(self._name)
            self.app.pop()
        except (BadInput, Unmet) as reason:
            self.app.refuse(str(reason))
