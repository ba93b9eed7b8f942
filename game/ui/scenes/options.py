"""The options."""

from game.ui.scenes.page import Page
from game.ui.widgets.pen import Pen


class Options(Page):
    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "Options", ("[back]", "Back"))
