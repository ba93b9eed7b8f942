"""The pause menu, and the credits."""

from collections.abc import Callable

import pygame

from game.ui.app import App
from game.ui.art.colours import GOLD, MUTED
from game.ui.scenes.options import Options
from game.ui.scenes.page import Dialog
from game.ui.widgets.pen import Pen, Phrase

KEYS: tuple[tuple[Phrase, str], ...] = (
    (("[left]", "[right]"), "Run"),
    (("[jump]",), "Jump; hold to go higher"),
    (("[up]", "[down]"), "Climb; drop through ledges"),
    (("[use]",), "Use"),
    (("[rewind]",), "Rewind to the last lever or lamp"),
    (("[map]", "[hint]"), "Map; hint, in a tomb"),
    (("[dials]",), "Dials"),
)
CREDITS = (
    ("Tombs", "After Tombs of Tomeria by Cook and Colton, as told in PCG-Based Game Design Patterns."),
    ("Wilds", "After the conditional VAE of Sarkar, Yang and Cooper, and the PCGML survey of Summerville and others."),
    (
        "Flowers and species",
        "After Petalz by Risi, Lehman, D’Ambrosio, Hall and Stanley. The polar CPPN encoding is claimed in "
        "US patent 8,982,149; public listings disagree on whether it is in force.",
    ),
    ("Type", "Nunito, under the SIL Open Font License."),
    ("Everything else", "Code, art, sounds, levels and names are model-authored."),
)


class Pause(Dialog):
    def __init__(self, app: App, *extras: tuple[str, Callable[[], None]], footnote: str = "", seed: str = "") -> None:
        super().__init__(app)
        self._extras, self._footnote, self._seed = extras, footnote, seed

    def draw(self, pen: Pen) -> None:
        app = self.app
        y = self.begin_dialog(pen, "Paused", 780, 440)
        choices = [
            ("Resume", self.leave),
            *self._extras,
            *([("Copy the seed", self._copy)] if self._seed else []),
            ("Options", lambda: app.push(Options(app))),
            *([("Back to the title", self._to_title)] if app.to_title else []),
            ("Quit", app.quit),
        ]
        self.menu(pen, choices, 452, y, 336)
        for number, (keys, meaning) in enumerate(KEYS):
            pen.phrase(keys, 736, y + 18 + 39 * number, 16, align="right")
            pen.text(meaning, 752, y + 18 + 39 * number, 18, MUTED)
        pen.text(self._footnote or "Your garden saves itself as you play.", 640, y + 312, 16, MUTED, "centre", 720)

    def _copy(self) -> None:
        pygame.scrap.put_text(self._seed)
        self.app.tell("Copied. Paste it to a friend, or into a terminal")

    def _to_title(self) -> None:
        for scene in list(self.app.scenes):
            scene.interrupt()
        assert self.app.to_title
        self.app.to_title()


class Credits(Dialog):
    def draw(self, pen: Pen) -> None:
        y = self.begin_dialog(pen, "Credits", 900, 480)
        for heading, text in CREDITS:
            pen.text(heading, 230, y + 8, 18, GOLD)
            pen.paragraph(text, 230, y + 34, 17, 820)
            y += 66 + 22 * (len(text) // 100)
        self.menu(pen, [("Back", self.leave)], 640, 528)
