"""The Share station: a level's code and files, and those of a friend."""

import string
from functools import partial
from pathlib import Path

import pygame

from game.analysis.realms import realm_of
from game.base.errors import BadInput
from game.engine.level import Level
from game.formats.level_files import parse_any_level
from game.formats.level_text import MAX_BYTES
from game.formats.model_file import Model
from game.generators.steps import Watch
from game.nursery.codes import LONGEST, Code, code_of, read_code, regrows
from game.nursery.gate import raise_level
from game.nursery.worker import Growth
from game.ui.art.colours import GAINED, GOLD, MUTED, Colour
from game.ui.widgets.pen import Pen
from game.ui.workshop.asking import Asking
from game.ui.workshop.browser import Browser, shortened
from game.ui.workshop.dropping import open_dropped
from game.ui.workshop.easel import Easel
from game.ui.workshop.errand import Errand, sentence
from game.ui.workshop.saving import save_copy
from game.ui.workshop.share_page import draw_share
from game.ui.workshop.station import Station
from game.workshop.shelves import shelf
lazy from game.ui.workshop.workshop import Workshop

BOARD = string.ascii_uppercase + string.digits


class Share(Station):
    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.easel, self.folder = Easel(self.app), shelf("exports")
        self.name = ""
        self.code: Code | None = None
        self.remark: tuple[str, Colour] = "", MUTED
        """About the code."""
        self.warning = ""
        self.checking: Growth[bool] | None = None
        self.source = ""
        """The tab whose level it shows."""
        self.sources: list[str] = []
        self._owed = False
        """Whether the Dials were left before their level was proven."""
        self._guest: tuple[Level, str, str] | None = None
        """A friend's level, with its name and warning."""

    @property
    def level(self) -> Level | None:
        return self.easel.level

    @property
    def made(self) -> Level | None:
        return self._guest[0] if self._guest else None

    def enter(self) -> None:
        made, last = self.workshop.made, self.workshop.dwelt_on
        self.turn_to(last if last in (*made, "Dials") else next(iter(made), ""))
        self._look_first()

    def welcome(self, level: Level, name: str = "", warning: str = "") -> None:
        """Show a friend's level, and keep it while other tabs are used."""
        self._guest = level, name, warning
        self.turn_to("Share")
        self._look_first()

    def retire(self) -> None:
        if self.checking:
            self.checking.cancel()
        self.checking = None

    def show(self, level: Level | None, name: str = "", warning: str = "") -> None:
        self.retire()
        self.easel.show(level)
        self.name, self.warning, self.code, self.remark = name, warning, None, ("", MUTED)
        if level:
            self.name = name or level.title or (realm_of(level).name if level.origin else "A level")
            try:
                self.code, self.remark = code_of(level).using(self._models), ("Checking the code…", MUTED)
                self.checking = Growth(self.app.grower, partial(regrows, level, self._models))
            except BadInput as error:
                self.remark = sentence(str(error)), MUTED

    def act(self, action: str) -> None:
        if action == "copy":
            self.copy()
        elif action == "paste":
            self.paste()
        elif action == "save":
            self.save(".txt")
        else:
            super().act(action)

    def update(self, dt: float) -> None:
        if self._owed:
            self._owed, recipe = False, self.workshop.recipe
            grow = partial(raise_level, recipe.generator, recipe.dials, recipe.seed, False)
            self.app.push(Errand(self.app, "Growing…", grow, lambda grown: self.show(grown.level)))
        if self.checking and self.checking.future.done():
            if self.checking.future.result():
                self.remark = "Checked: it grows this very level, tile for tile.", GAINED
                if self.code and self.code.recipe.generator.borrowed:
                    self.remark = "It needs your model. A friend without it needs the level’s file.", GOLD
            else:
                self.code = None
                self.remark = "Its dials and seed now grow something else, so share it as a file.", MUTED
            self.checking = None

    def draw(self, pen: Pen) -> None:
        draw_share(self, pen)

    def take_code(self, text: str) -> None:
        """Raises BadInput."""
        code = read_code(text).using(self._models)

        def grow(watch: Watch) -> tuple[Level, str]:
            return (level := code.grow(watch)), code.doubt(level)

        self.app.push(Errand(self.app, "Growing…", grow, lambda grown: self.welcome(grown[0], "", grown[1])))

    @property
    def _models(self) -> list[Model]:
        taught = (generator.borrowed for generator in self.workshop.generators.values())
        return [model for model in (*taught, self.app.borrowed) if model]

    def turn_to(self, tab: str) -> None:
        self.source = self.workshop.dwelt_on = tab
        self.sources = list(self.workshop.made)
        if tab == "Share" and self._guest:
            self.show(*self._guest)
        else:
            self.show(self.workshop.made.get(tab))
        self._owed = tab == "Dials" and not self.level

    def _look_first(self) -> None:
        self.focus.withdraw()
        self.focus.on = "Copy the code" if self.code else "Play" if self.level else "Type a code"

    def copy(self) -> None:
        if self.code and not self.checking:
            pygame.scrap.put_text(str(self.code))
            self.app.tell(f"Copied: {self.code}")
        else:
            self.app.refuse(self.remark[0] or "There is no level here yet")

    def tune(self) -> None:
        if self.code:
            self.workshop.tune(self.code.recipe)
        else:
            self.copy()

    def ask(self) -> None:
        self.app.push(Asking(self.app, "A friend’s code", self.take_code, "", "Such as TOMB-32D8-SK5", LONGEST, BOARD))

    def paste(self) -> None:
        text = pygame.scrap.get_text()[: MAX_BYTES + 1]
        try:
            if len(text) > MAX_BYTES or not text.strip():
                raise BadInput("the clipboard holds neither a code nor a level")
            if "\n" in text.strip():
                self.app.push(
                    Errand(self.app, "Opening…", lambda _: parse_any_level(text, "what you pasted"), self.welcome)
                )
            else:
                self.take_code(text)
        except BadInput as error:
            self.app.refuse(sentence(str(error)))

    def browse(self) -> None:
        self.app.push(Browser(self.app, "Open a level", partial(open_dropped, self.workshop)))

    def choose_folder(self) -> None:
        def choose(path: Path) -> None:
            self.folder = path if path.is_dir() or path == shelf("exports") else path.parent

        self.app.push(Browser(self.app, "Where to save", choose, folders=True, start=self.folder))

    def save(self, suffix: str) -> None:
        def saved(path: Path) -> None:
            self.app.tell(f"Saved: {shortened(str(path), 150)}", 6)

        if self.level:
            save_copy(self.app, self.level, self.folder, self.name, suffix, saved)
        else:
            self.app.refuse("There is no level here yet")
