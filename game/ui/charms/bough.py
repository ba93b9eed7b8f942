"""The charm bough: every charm that is kept, and the three that are worn."""

from functools import partial

from game.base.errors import Unmet
from game.campaign.charms.bough import Bough
from game.campaign.charms.cards import Wish
from game.campaign.charms.casket import MOST_KEPT, MOST_WORN, Casket
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, INK, MUTED, RAISED
from game.ui.charms import cards
from game.ui.charms.emblems import gift_emblem
from game.ui.charms.faces import TALL, blank_charm
from game.ui.charms.writing import Writing
from game.ui.scenes.confirm import Confirm
from game.ui.scenes.page import Page
from game.ui.widgets.pen import Pen, Phrase

COLUMNS, PITCH = 6, (126, 174)
MIDDLE = 1040, 376
BLANK = "blank"


def boons_waiting(casket: Casket) -> Phrase:
    boons = casket.boons
    waiting = (
        (gift_emblem("litter"), boons["litter"], "{} off litters"),
        (gift_emblem("omen"), boons["omen"], "Omens: {}"),
        (gift_emblem("well"), boons["well"], "Waterings: {}"),
        (gift_emblem("haggle"), boons["haggle"], "{} off seeds"),
        (gift_emblem("favour"), boons["favour"], "{} more for a request"),
    )
    return tuple(part for emblem, amount, words in waiting if amount for part in (emblem, words.format(amount)))


class Charms(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._bough, self._casket = Bough(app.garden), app.garden.record.charms
        self._seen, self._painted = len(self._casket.cards), set[Wish]()
        self.focus.on = BLANK if self._bough.blanks or not self._casket.cards else 0
        for card in (Wish(), *self._casket.cards):
            app.painter.submit(self._paint, card, app.pen.pixels(cards.SMALL), app.pen.pixels(cards.WIDE))

    def act(self, action: str) -> None:
        if action == "hint" and isinstance(place := self.focus.on, int) and place < len(self._casket.cards):
            lines = (
                f"{cards.words_of(self._casket.cards[place], 'name')} will be gone for good.",
                "No blank comes back.",
            )
            self.app.push(
                Confirm(self.app, "Let it go?", lines, ("Keep it", "Let it go"), partial(self._let_go, place))
            )
        else:
            super().act(action)

    def update(self, dt: float) -> None:
        if len(kept := self._casket.cards) > self._seen:
            self.focus.on = len(kept) - 1
            self._painted.add(kept[-1])
        self._seen = len(kept)

    def draw(self, pen: Pen) -> None:
        casket, on = self._casket, self.focus.on
        card = casket.cards[on] if isinstance(on, int) and on < len(casket.cards) else None
        verb = "Write one" if not card else "Take it off" if on in casket.worn else "Wear it"
        self.begin_page(
            pen, "Charms", ("[move]", "Move", "[accept]", verb, *("[hint]", "Let it go") * bool(card), "[back]", "Back")
        )
        pen.text("Worn", 600, 56, 18, MUTED, "right")
        for slot in range(MOST_WORN):
            pen.panel((616 + 56 * slot, 32, 48, 48), RAISED, 1, 24, outline=2)
        for slot, worn in enumerate(casket.wearing):
            cards.draw_medallion(pen, worn, 640 + 56 * slot, 56, 50)
        for place in range(-1, MOST_KEPT):
            row, column = divmod(place + 1, COLUMNS)
            self._draw_place(pen, place, 92 + PITCH[0] * column, 186 + PITCH[1] * row)
        if card in self._painted and card:
            pen.glow(cards.colour_of_charm(card), *MIDDLE, 400, 0.3)
        if (card or Wish()) in self._painted:
            cards.draw_card(pen, card or Wish(), *MIDDLE, self.age)
        waiting = boons_waiting(casket) or ("Worn charms wake on every descent but the daily one",)
        pen.phrase(waiting, 40, 648, 17, MUTED, "left", 740)
        self.focus.draw_ring(pen, 11)

    def _draw_place(self, pen: Pen, place: int, x: float, y: float) -> None:
        box = left, top, wide, tall = x - cards.SMALL / 2, y - TALL * cards.SMALL / 2, cards.SMALL, TALL * cards.SMALL
        ring, kept = (left - 5, top - 5, wide + 10, tall + 10), self._casket.cards
        pen.panel(box, CARD, 1 if place < 0 else 0.4, 8)
        if place < 0:
            self.focus.offer(BLANK, ring, self._write)
            blanks = self._bough.blanks
            pen.icon(blank_charm(), x, y - 20, 84)
            pen.text(
                f"{blanks or 'No'} blank{'s' * (blanks != 1)}", x, y + 50, 17, CREAM if blanks else FAINT, "centre"
            )
        elif place < len(kept):
            self.focus.offer(place, ring, partial(self._toggle, place))
            if kept[place] in self._painted:
                cards.draw_small(pen, kept[place], x, y)
            if place in self._casket.worn:
                pen.panel((left + wide - 20, top - 6, 26, 26), GOLD, 1, 13)
                pen.icon(icons.tick(INK), left + wide - 7, top + 7, 16)

    def _paint(self, card: Wish, *widths: int) -> None:
        for width in widths:
            cards.paint_ahead(card, width)
        self._painted.add(card)

    def _write(self) -> None:
        if reason := self._bough.why_not_write():
            self.app.refuse(reason)
        else:
            self.app.push(Writing(self.app))

    def _toggle(self, place: int) -> None:
        try:
            if place in self._casket.worn:
                self._bough.take_off(place)
            else:
                self._bough.wear(place)
                self.app.audio.play("charm")
        except Unmet as reason:
            self.app.refuse(str(reason))

    def _let_go(self, place: int) -> None:
        self._bough.let_go(place)
        self.focus.on = place - 1 if place else BLANK
