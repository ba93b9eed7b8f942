"""Writing a charm: fix any of its fields, and watch the quill write the rest."""

import functools
import math
from concurrent.futures import Future
from functools import partial

import msgspec

from game.base.errors import BadInput, Unmet
from game.campaign.charms.bough import Bough
from game.campaign.charms.cards import FIELDS, LONGEST_NAME, Card, Wish, tidy_name
from game.campaign.charms.quill import garden_quill
from game.campaign.charms.terms import TERMS
from game.ui.app import App
from game.ui.art import tokens
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, INK, LILAC, MUTED, WHITE, mix
from game.ui.art.sketch import Sketch
from game.ui.charms import cards
from game.ui.charms.choosing import TermPicker
from game.ui.charms.emblems import paint_emblems_ahead
from game.ui.charms.faces import ROSETTE, blank_charm
from game.ui.scenes.choosing import KEYS
from game.ui.scenes.naming import Naming
from game.ui.scenes.page import Page
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen

MIDDLE = 960.0, 376.0
LABELS = {"name": "Name", "trigger": "When", "effect": "Effect", "cost": "Cost"}
ORDER = *TERMS, "name"
"""As the model writes them."""
FIELD_SECONDS, PAUSE = 0.85, 0.3


@functools.cache
def quill() -> Sketch:
    """Its origin is its nib."""
    pad = Sketch(-0.1, -1.1, 0.9, 0.05, 200)
    pad.blob([(0.14, -0.22), (0.12, -0.7), *[(0.76, -1.04)] * 2, (0.62, -0.42)], WHITE, LILAC)
    pad.stroke([(0, 0), (0.24, -0.48), (0.7, -0.98)], 0.035, mix(LILAC, INK, 0.35), 0.008)
    pad.stroke([(0, 0), (0.07, -0.14)], 0.012, GOLD, 0.06)
    return pad.outlined(INK, 0.012)


class Writing(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._bough, self._wish = Bough(app.garden), Wish()
        self._shown = self._wish
        """The last wish whose card has been painted."""
        self._drafting: Future[Card] | None = None
        self.focus.on = "Write it"
        app.painter.submit(paint_emblems_ahead)

    def act(self, action: str) -> None:
        if not self._drafting:
            super().act(action)

    def update(self, dt: float) -> None:
        if (drafting := self._drafting) and drafting.done():
            self._drafting = None
            try:
                self.app.swap(Inking(self.app, self._wish, self._bough.hang(drafting.result())))
            except (BadInput, Unmet) as reason:
                self.app.refuse(str(reason))

    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "Write a charm", KEYS)
        pen.text("Choose as much as you like, or nothing. The quill writes the rest.", 40, 106, 19, MUTED, widest=700)
        for row, field in enumerate(FIELDS):
            y, words = 140 + 88 * row, cards.words_of(self._wish, field)
            self.focus.offer(field, box := (40, y, 660, 76), partial(self._ask, field))
            pen.panel(box, CARD, 1, 13)
            pen.text(LABELS[field], 62, y + 38, 18, MUTED)
            if not words:
                pen.icon(quill(), 160, y + 56, 38)
            elif field in TERMS:
                cards.draw_term(pen, field, getattr(self._wish, field), 174, y + 38, 38)
            pen.text(words or "Left to the quill", 210, y + 38, 22, CREAM if words else FAINT, widest=470)
        gleam = sum(not getattr(self._wish, field) for field in TERMS)
        for star in range(len(TERMS)):
            pen.icon(tokens.star(GOLD if star < gleam else CARD), 56 + 28 * star, 522, 24)
        note = "A star for each of when, effect and cost that the quill chooses. Stars may let it wake more often."
        pen.paragraph(note, 146, 511, 17, 540)
        button(self, pen, "Write it", (40, 586, 320, 58), self._write)
        pen.icon(blank_charm(), 398, 615, 44)
        pen.text(f"Uses a blank charm. You have {self._bough.blanks}", 426, 615, 18, MUTED)
        cards.draw_card(pen, self._shown, *MIDDLE, self.age)
        self.focus.draw_ring(pen)

    def _ask(self, field: str) -> None:
        if field == "name":
            self.app.push(Naming(self.app, "Left to the quill", LONGEST_NAME, partial(self._fix, field)))
        else:
            self.app.push(TermPicker(self.app, field, self._wish, partial(self._fix, field)))

    def _fix(self, field: str, term: str) -> None:
        self._wish = Wish(**msgspec.structs.asdict(self._wish) | {field: tidy_name(term) if field == "name" else term})
        self.app.painter.submit(self._show, self._wish, self.app.pen.pixels(cards.WIDE))

    def _show(self, wish: Wish, width: int) -> None:
        cards.paint_ahead(wish, width)
        self._shown = wish

    def _write(self) -> None:
        wish, width = self._wish, self.app.pen.pixels(cards.WIDE)

        def draft() -> Card:
            card, so_far = self._bough.draft(wish, garden_quill()), wish
            for field in ORDER:
                so_far = msgspec.structs.replace(so_far, **{field: getattr(card, field)})
                cards.paint_ahead(so_far, width)
            return card

        self._drafting = self._drafting or self.app.painter.submit(draft)


class Inking(Page):
    """The charm is already saved. Any key finishes the show."""

    paint_budget = math.inf  # A line that grows is new at every letter, and must not blink.

    def __init__(self, app: App, wish: Wish, place: int) -> None:
        super().__init__(app)
        self._bough, self._place = Bough(app.garden), place
        self._card = self._bough.casket.cards[place]
        self._missing = [field for field in ORDER if not getattr(wish, field)]
        self._length = len(self._missing) * (FIELD_SECONDS + PAUSE) + PAUSE
        self._time, self._nib = 0.0, (MIDDLE[0] + 150, MIDDLE[1] + 100)

    def act(self, action: str) -> None:
        if self._time < self._length:
            self.update(self._length - self._time + 1e-6)
        else:
            super().act(action)

    def update(self, dt: float) -> None:
        was, before = self._time, self._shares()
        self._time += dt
        if was < self._length <= self._time:
            self.app.audio.play("charm-written")
        elif any(before[field] < 1 <= share for field, share in self._shares().items()):
            self.app.audio.play("charm")
        elif any(0 < share < 1 for share in before.values()) and int(12 * was) != int(12 * self._time):
            self.app.audio.play("quill")

    def draw(self, pen: Pen) -> None:
        done, (x, y), colour = self._time - self._length, MIDDLE, cards.colour_of_charm(self._card)
        x -= 320 * (1 - math.exp(-9 * self._time))
        self.begin_page(pen, "", KEYS if done >= 0 else ("[accept]", "Skip"))
        pen.slide, y = 0, y - 56 * (1 - math.exp(-9 * self._time))
        if done >= 0:
            pen.glow(colour, x, y, 480, 0.45 + 0.5 * math.exp(-2 * done))
            self._draw_sparks(pen, x, y, done)
        nib = cards.draw_card(pen, self._card, x, y, self.age, self._shares())
        if done < 0:
            since = self._time % (FIELD_SECONDS + PAUSE)
            if self._time > PAUSE and since < PAUSE:
                pen.glow(CREAM, x, y + ROSETTE * cards.WIDE, 220, 0.7 * (1 - since / PAUSE))
            self._nib = nib or self._nib
            pen.glow(GOLD, *self._nib, 26, 0.5 * bool(nib))
            pen.icon(quill(), self._nib[0], self._nib[1] + (3 * math.sin(38 * self._time) if nib else -8), 110)
        elif reason := self._bough.why_not_wear(self._place):
            pen.paragraph(reason, 816, 630, 16, 420)
            button(self, pen, "Hang it on the bough", (490, 616, 300, 52), self.leave)
        else:
            button(self, pen, "Wear it", (380, 616, 250, 52), self._wear)
            button(self, pen, "Hang it on the bough", (650, 616, 250, 52), self.leave)

    def _draw_sparks(self, pen: Pen, x: float, y: float, since: float) -> None:
        for spark in range(26 if since < 1.5 else 0):
            reach = (1 - math.exp(-3 * since)) * (330 + 40 * (spark * 7 % 5))
            at = x + reach * math.sin(2.4 * spark), y + 0.8 * reach * math.cos(2.4 * spark)
            pen.icon(tokens.star(GOLD), *at, 2 * math.ceil(10 * (1 - since / 1.5)))

    def _shares(self) -> dict[str, float]:
        start = (self._time - PAUSE) / FIELD_SECONDS
        return {field: start - turn * (1 + PAUSE / FIELD_SECONDS) for turn, field in enumerate(self._missing)}

    def _wear(self) -> None:
        self._bough.wear(self._place)
        self.app.audio.play("charm")
        self.app.pop()
