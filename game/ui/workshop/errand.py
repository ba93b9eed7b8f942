"""A short wait for work on another thread, over the scene that asked for it."""

from collections.abc import Callable

from game.base.errors import BadInput, Unmet
from game.generators.steps import Watch
from game.nursery.worker import Growth
from game.ui.app import App, Scene
from game.ui.scenes.waiting import UNNOTICED
from game.ui.widgets.pen import Pen

LONGEST_NOTICE = 240


class Errand[Result](Scene):
    """It closes, and then calls `then` with the result or says what went wrong."""

    takes_post = True

    def __init__(
        self,
        app: App,
        doing: str,
        work: Callable[[Watch], Result],
        then: Callable[[Result], None],
        stoppable: bool = True,
    ) -> None:
        super().__init__(app)
        self._doing, self._then, self._stoppable, self._below = doing, then, stoppable, app.scene
        self._job = Growth(app.grower, work)

    def act(self, action: str) -> None:
        if action == "back" and self._stoppable:
            self._job.cancel()
            self.app.pop()

    def update(self, dt: float) -> None:
        if self._job.future.done():
            self.app.pop()
            try:
                self._then(self._job.future.result())
            except (BadInput, Unmet) as error:
                self.app.audio.play("refuse")
                self.app.tell(sentence(str(error)), 8)

    def draw(self, pen: Pen) -> None:
        self._below.draw(pen)
        if self.age > UNNOTICED:
            pen.prompt((self._doing, "[back]", "Stop") if self._stoppable else (self._doing,), 640, 330, 22)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def sentence(complaint: str) -> str:
    """For the screen. One that begins with a file's name keeps its case."""
    text = printable(complaint[:LONGEST_NOTICE]) + "…" * (len(complaint) > LONGEST_NOTICE)
    return text if ": " in text and "." in text.partition(": ")[0] else text[:1].upper() + text[1:]
