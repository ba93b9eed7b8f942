"""The post: friends' flowers to take in, and their gardens to visit."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.base.errors import BadInput, Unmet
from game.campaign.grounds import landmarks
from game.campaign.post import Letter, open_letters, postbox
from game.campaign.postcards import Postcard
from game.flowers.genome import Flower
from game.ui.app import App
from game.ui.art import icons, tokens
from game.ui.art.colours import CARD, GOLD, MUTED, ROSE
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.choosing import KEYS
from game.ui.scenes.page import Page
from game.ui.scenes.sending import send_postcard
from game.ui.scenes.strolling import Sight, Strolling
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen
from game.ui.yard import Yard

ABREAST, A_PAGE = 6, 12


def take_in(app: App, flower: Flower) -> None:
    try:
        app.push(Blooming(app, app.garden.receive(flower)))
        app.audio.play("gift")
    except Unmet as reason:
        app.refuse(str(reason))


class Visit(Strolling):
    def __init__(self, app: App, card: Postcard) -> None:
        super().__init__(app)
        self._yard, self._species = Yard(card.pieces(), card.potted(), card.crest), card.species
        self.carry_lantern()

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()

    def update(self, dt: float) -> None:
        self.stroll(dt)

    def sights(self) -> list[Sight]:
        pots = [
            Sight(cell, f"Take a cutting of {plant.name}", partial(take_in, self.app, plant.flower))
            for cell, plant in self._yard.potted.items()
        ]
        return [Sight(landmarks()["gate"], "Go home", self.app.pop, 4, 1.8), *pots]

    def draw(self, pen: Pen) -> None:
        self.draw_yard(pen, self._yard)
        pen.prompt((f"A friend’s garden, of {self._species} species", "[back]", "Go home"), 640, pen.bottom - 44)
        self.draw_sights(pen)


class Post(Page):
    takes_post = True

    def __init__(self, app: App, dropped: Sequence[Path] = ()) -> None:
        """With nothing dropped, it shows the postbox folder. A single dropped picture opens at once."""
        super().__init__(app)
        self._dropped, self._first = dropped, 0
        self._reading = app.painter.submit(self._read)
        self._letters: list[Letter] | None = None

    def update(self, dt: float) -> None:
        if self.app.letterbox:
            self.app.swap(open_dropped(self.app))
        elif self._letters is None and self._reading.done():
            self._letters, self.focus.on = self._reading.result(), None
            if self._dropped and len(self._letters) == 1 and not isinstance(self._letters[0].contents, str):
                self.app.pop()
                self._open(self._letters[0])

    def draw(self, pen: Pen) -> None:
        letters = self._letters or []
        self.begin_page(pen, "The post", KEYS)
        about = "Drop a friend’s flower or postcard on this window, or put it in"
        if not letters:
            pen.icon(tokens.envelope(), 640, 290, 220)
            pen.text("Opening…" if self._letters is None else "No post", 640, 410, 26, MUTED, "centre")
        for place, letter in enumerate(letters[self._first : self._first + A_PAGE]):
            x, y, contents = 40 + 202 * (place % ABREAST), 100 + 206 * (place // ABREAST), letter.contents
            lit = self.focus.offer(place, box := (x, y, 190, 194), partial(self._open, letter))
            pen.panel(box, CARD, 1, 13)
            if isinstance(contents, Flower):
                pen.flower(contents, x + 95, y + 82, 136)
                said = "Grow it in your garden, as a gift"
            elif isinstance(contents, Postcard):
                pen.icon(tokens.envelope(), x + 95, y + 82, 140)
                said = "Visit this garden"
            else:
                pen.icon(icons.cross(ROSE), x + 95, y + 82, 56)
                said = f"{letter.name[:40]}: {contents}"
            pen.text(letter.name[:30], x + 95, y + 172, 15, MUTED, "centre", 174)
            if lit:
                pen.text(said, 640, 530, 19, GOLD, "centre", 1200)
        pen.text(about, 40, 612, 17, MUTED, widest=620)
        pen.text(str(postbox()), 40, 642, 17, MUTED, widest=620)
        if len(letters) > A_PAGE:
            button(self, pen, "More", (740, 600, 160, 56), partial(self._more, len(letters)))
        button(self, pen, "Make a postcard", (920, 600, 320, 56), partial(send_postcard, self.app))
        self.focus.draw_ring(pen)

    def _read(self) -> list[Letter]:
        try:
            if not self._dropped:
                postbox().mkdir(parents=True, exist_ok=True)
            return open_letters(self._dropped or [postbox()])
        except (BadInput, OSError) as error:
            return [Letter("Not opened", str(error))]

    def _more(self, count: int) -> None:
        self._first = self._first + A_PAGE if self._first + A_PAGE < count else 0

    def _open(self, letter: Letter) -> None:
        if isinstance(letter.contents, Flower):
            take_in(self.app, letter.contents)
        elif isinstance(letter.contents, Postcard):
            self.app.push(Visit(self.app, letter.contents))
        else:
            self.app.audio.play("refuse")


def open_dropped(app: App) -> Post:
    dropped, app.letterbox = app.letterbox, []
    return Post(app, dropped)
