"""One tab of the workshop."""

from functools import partial
from pathlib import Path

from game.engine.level import Level
from game.ui.art.colours import CREAM, GOLD, MUTED
from game.ui.scenes.page import Page, night
from game.ui.widgets.pen import Pen, Phrase
from game.ui.workshop.dropping import open_dropped
lazy from game.ui.workshop.workshop import Workshop

TABS_LEFT, TAB_WIDTH = 330, 124


class Station(Page):
    takes_chords = takes_post = True
    post_waits = "behind this page"
    first_focus: str | None = None

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop.app)
        self.workshop, self.focus.framing = workshop, len(workshop.TABS)

    @property
    def level(self) -> Level | None:
        """The level that it shows, if any."""
        return None

    @property
    def made(self) -> Level | None:
        """The level that it has to share, if any."""
        return self.level

    @property
    def turns_tabs(self) -> bool:
        """Whether the keys that change the tab do so just now."""
        return True

    def enter(self) -> None:
        """Its tab has been chosen."""

    def retire(self) -> None:
        """Its tab is being left, or the game is closing. Stop all work, and keep what would be lost."""

    def receive(self, path: Path) -> bool:
        """Offered a dropped file or folder first. Returns whether it took it."""
        return False

    def act(self, action: str) -> None:
        if self.focus.takes(action):
            return
        if action in ("previous", "next"):
            self.workshop.turn(1 if action == "next" else -1)
        elif action == "dials" and self.level:
            self.workshop.play(self.level)
        else:
            super().act(action)

    def open_post(self) -> None:
        path = self.app.letterbox.pop(0)
        if not self.receive(path):
            open_dropped(self.workshop, path)

    def leave(self) -> None:
        self.app.audio.play("back")
        self.workshop.close()

    def interrupt(self) -> None:
        if not self.app.running or self.app.scene is not self:  # And not when the window merely loses focus.
            self.retire()

    def begin_station(self, pen: Pen, keys: Phrase) -> None:
        """Draws the night, the tabs and the prompts."""
        pen.screen.blit(night(pen.screen.size))
        pen.phrase(keys, 640, 700, 15, widest=1240)
        pen.text("Workshop", 28, 33, 28)
        tabs = self.workshop.TABS
        if self.turns_tabs:
            pen.phrase(("[previous]",), TABS_LEFT - 8, 33, 13, align="right")
            pen.phrase(("[next]",), TABS_LEFT + TAB_WIDTH * len(tabs) + 8, 33, 13, align="left")
        for number, tab in enumerate(tabs):
            x, here = TABS_LEFT + TAB_WIDTH * number, tab == self.workshop.tab
            lit = self.focus.offer(("tab", tab), (x + 3, 13, TAB_WIDTH - 6, 40), partial(self.workshop.go, tab))
            pen.text(
                tab, x + TAB_WIDTH / 2, 32, 20, GOLD if here else CREAM if lit else MUTED, "centre", TAB_WIDTH - 20
            )
            if here:
                pen.panel((x + 30, 47, TAB_WIDTH - 60, 3), GOLD, 1, 1.5)
