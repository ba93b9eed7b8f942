"""Asking before something is given up."""

from collections.abc import Callable

from game.ui.app import App
from game.ui.art.colours import CREAM, MUTED
from game.ui.scenes.page import Dialog
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen


class Confirm(Dialog):
    """The focus starts on the safe answer."""

    def __init__(
        self, app: App, title: str, lines: tuple[str, str], answers: tuple[str, str], go_on: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self._title, self._lines, self._answers, self._go_on = title, lines, answers, go_on

    def draw(self, pen: Pen) -> None:
        y = self.begin_dialog(pen, self._title, 720, 280)
        pen.text(self._lines[0], 640, y + 12, 21, CREAM, "centre", 660)
        pen.text(self._lines[1], 640, y + 46, 17, MUTED, "centre", 660)
        for label, x, press in zip(self._answers, (360, 650), (self.leave, self._agree), strict=True):
            button(self, pen, label, (x, y + 100, 270, 48), press)

    def _agree(self) -> None:
        self.app.pop()
        self._go_on()


class Unsaved(Confirm):
    def __init__(self, app: App, verb: str, go_on: Callable[[], None]) -> None:
        lines = (
            f"It cannot be saved, because {app.scribe.trouble}.",
            "Stay, and the game keeps trying. Your last save is safe either way.",
        )
        super().__init__(app, "Your latest play is not saved", lines, ("Stay", f"{verb} anyway"), go_on)

    def update(self, dt: float) -> None:
        if not self.app.scribe.trouble:
            self._agree()


def once_saved(app: App, verb: str, go_on: Callable[[], None]) -> None:
    """Leave the open garden by way of `go_on`, asking first if that would lose anything."""
    if app.scribe.finish():
        go_on()
    else:
        app.push(Unsaved(app, verb, go_on))
