"""Three ways to sort the same flowers into species."""

from game.ui.scenes.page import Page
from game.ui.widgets.pen import Pen


class Charts(Page):
    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "Three charts", ("[back]", "Close"))
