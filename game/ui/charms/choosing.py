"""Choosing one term for a card, or leaving it to the quill."""

from collections.abc import Callable
from functools import partial

from game.campaign.charms.cards import Wish, why_too_light
from game.campaign.charms.terms import TERMS
from game.ui.app import App
from game.ui.art.colours import CREAM, FAINT, GOLD, INK, MUTED, RAISED
from game.ui.charms.cards import draw_term
from game.ui.scenes.page import Dialog
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen

TITLES = {"trigger": "When does it wake?", "effect": "What does it do?", "cost": "What does it ask?"}
NOTES = {
    "trigger": "The harder the feat, the more often it may wake",
    "effect": "The greater the gift, the heavier the cost that it needs",
    "cost": "From light to heavy. A heavier cost lets it wake more often",
}
LEAVE = "Leave it to the quill"


class TermPicker(Dialog):
    def __init__(self, app: App, field: str, wish: Wish, choose: Callable[[str], None]) -> None:
        super().__init__(app)
        self._field, self._wish, self._choose = field, wish, choose
        self.focus.on = getattr(wish, field) or LEAVE

    def draw(self, pen: Pen) -> None:
        field, terms = self._field, TERMS[self._field]
        rows = -(-len(terms) // 3)
        y = self.begin_dialog(pen, TITLES[field], 1220, 214 + 62 * rows)
        pen.text(NOTES[field], 640, y - 2, 17, MUTED, "centre")
        for place, (term, meaning) in enumerate(terms.items()):
            left, top = 54 + 394 * (place // rows), y + 28 + 62 * (place % rows)
            self.focus.offer(term, box := (left, top, 384, 54), partial(self._pick, term))
            barred = self._why_not(term)
            pen.panel(box, INK if barred else RAISED, 1, 13)
            draw_term(pen, field, term, left + 30, top + 27, 32)
            colour = FAINT if barred else GOLD if term == getattr(self._wish, field) else CREAM
            pen.text(meaning.words, left + 58, top + 27, 18, colour, widest=316)
        button(self, pen, LEAVE, (480, y + 44 + 62 * rows, 320, 50), partial(self._pick, ""))
        self.focus.draw_ring(pen)

    def _why_not(self, term: str) -> str | None:
        terms = {"cost": self._wish.cost, "effect": self._wish.effect, self._field: term}
        return why_too_light(terms["cost"], terms["effect"])

    def _pick(self, term: str) -> None:
        if reason := self._why_not(term):
            self.app.refuse(reason)
        else:
            self.app.pop()
            self._choose(term)
