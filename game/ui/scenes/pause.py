"""The pause menu, and the credits."""

from collections.abc import Callable

import pygame

from game.ui.app import App
from game.ui.art.colours import GOLD, INK, MUTED
from game.ui.scenes.options import Options
from game.ui.scenes.page import Dialog
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen, Phrase

KEYS: tuple[tuple[Phrase, str], ...] = (
    (("[left]", "[right]"), "Run"),
    (("[jump]",), "Jump; hold to go higher"),
    (("[up]", "[down]"), "Climb; drop through ledges"),
    (("[use]",), "Use"),
    (("[rewind]",), "Rewind to a lever or lamp"),
    (("[map]",), "Map"),
    (("[hint]",), "Hint, in a tomb, vault or trial"),
)
CREDITS = (
    ("Tombs", "After Tombs of Tomeria by Cook and Colton, as told in PCG-Based Game Design Patterns."),
    ("Wilds", "After the conditional VAE of Sarkar, Yang and Cooper, and the PCGML survey of Summerville and others."),
    ("Vaults", "After the dungeons of Valtchanov and Brown, and the GVG-LG generators of Khalifa and others."),
    ("Tales", "After Scheherazade-IF. The visions are after Sliding Doors, and the charms after Mystical Tutor."),
    (
        "Flowers",
        "After Petalz by Risi, Lehman, D’Ambrosio, Hall and Stanley. The polar CPPN encoding is claimed in "
        "US patent 8,982,149; public listings disagree on whether it is in force.",
    ),
    ("Music", "Generated as you play, with its scale and tune taken from your flower."),
    ("Type", "Nunito, under the SIL Open Font License."),
    ("Everything else", "Code, art, sounds, levels, tales, charms and names are model-authored."),
)


class Pause(Dialog):
    def __init__(
        self,
        app: App,
        *extras: tuple[str, Callable[[], None]],
        footnote: str = "",
        code: Callable[[], str] = str,
        dials: str = "Dials",
    ) -> None:
        """`code` gives the level's share code, once that is known. `dials` is what that key does, if anything."""
        super().__init__(app)
        self._extras, self._footnote, self._code = extras, footnote, code
        self._keys = KEYS + ((("[dials]",), dials),) * bool(dials)

    def draw(self, pen: Pen) -> None:
        app = self.app
        choices = [
            ("Resume", self.leave),
            *self._extras,
            ("Options", lambda: app.push(Options(app))),
            ("Credits", lambda: app.push(Credits(app))),
            *([("Back to the title", self._to_title)] if app.to_title else []),
            ("Quit", app.quit),
        ]
        tall = max(56 * len(choices) - 10, 38 * len(self._keys))
        y = self.begin_dialog(pen, "Paused", 880, tall + 176)
        self.menu(pen, choices, 410, y, 356)
        pen.caps = app.controls.caps(in_play=True)
        pen.panel((612, y, 436, tall), INK, 0.45, 13)
        for number, (keys, meaning) in enumerate(self._keys):
            middle = y + 4 + (tall - 8) * (number + 0.5) / len(self._keys)
            pen.phrase(keys, 724, middle, 16, align="right", widest=100)
            pen.text(meaning, 740, middle, 17, MUTED, widest=296)
        foot = y + tall + 41
        if code := self._code():
            button(self, pen, "Copy the code", (858, foot - 20, 190, 40), self._copy)
            pen.text(self._footnote, 838, foot - 12, 15, MUTED, "right", 600)
            pen.text(code, 838, foot + 12, 19, GOLD, "right", 600)
        else:
            pen.text(self._footnote or "Your garden saves itself as you play.", 640, foot, 17, MUTED, "centre", 800)

    def _copy(self) -> None:
        pygame.scrap.put_text(self._code())
        self.app.tell(f"Copied: {self._code()}")

    def _to_title(self) -> None:
        for scene in list(self.app.scenes):
            scene.interrupt()
        assert self.app.to_title
        self.app.to_title()


class Credits(Dialog):
    def draw(self, pen: Pen) -> None:
        y = self.begin_dialog(pen, "Credits", 1180, 640)
        for heading, text in CREDITS:
            pen.text(heading, 250, y + 14, 18, GOLD, "right", 180)
            pen.paragraph(text, 274, y + 14, 17, 926)
            y += 48 + 18 * (len(text) // 90)
        self.menu(pen, [("Back", self.leave)], 640, 614)
