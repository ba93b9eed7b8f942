"""Every generator side by side: how each stands on the leaderboard, and a level of the one at hand."""

from collections.abc import Callable
from functools import partial

from game.campaign.weavers import WEAVERS
from game.nursery.recipe import Recipe
from game.nursery.registry import GENERATORS
from game.ui.art.colours import CARD, CREAM, FAINT, GAINED, GOLD, LILAC, MUTED, RAISED
from game.ui.scenes.page import Page, night
from game.ui.widgets.pen import Box, Pen
from game.ui.workshop.preview import Preview
from game.workshop.leaderboard.standing import BASELINE, COLUMNS, EXAMPLES, Column, Standing, shipped_standings
lazy from game.ui.workshop.workshop import Workshop

STAGE: Box = 330, 14, 926, 176
TOP, PITCH = 238, 29
FIGURES, BREADTH = 330, 92
KEYS = "[move]", "Look", "[accept]", "Choose, or sort by a column", "[back]", "Back"
YARDSTICKS = {
    EXAMPLES: "The levels that they all learned from: what real levels score.",
    BASELINE: "Every tile drawn by chance alone: what any generator must beat.",
}
SAMPLE = 112
"""Columns, which fill the stage."""
SETTLING = 0.15
"""Seconds on a row before its level is grown, so that passing over others costs nothing."""


class Leaderboard(Page):
    paint_budget = 0.004  # It has nearly two hundred figures to letter.

    def __init__(self, workshop: Workshop, choose: Callable[[str], None]) -> None:
        super().__init__(workshop.app)
        self._seed, self._choose, self._preview = workshop.recipe.seed, choose, Preview(self.app)
        self._standings = {
            name: shipped_standings().get(name, Standing(name, 0)) for name in (*GENERATORS, *YARDSTICKS)
        }
        self._best = {column: self._ordered(column, *GENERATORS)[0] for column in COLUMNS}
        self._sort(next(column for column in COLUMNS if column.field == "divergence"))
        self.focus.on = self._shown = workshop.recipe.generator.name
        self._since = -SETTLING

    def update(self, dt: float) -> None:
        if self.focus.on in GENERATORS and self.focus.on != self._shown:
            self._shown, self._since = str(self.focus.on), self.age
        generator, grown = GENERATORS[self._shown], self._preview.recipe
        if self.age > self._since + SETTLING and not (grown and grown.generator is generator):
            short = {dial.name: SAMPLE for dial in generator.dials if dial.name == "length"}
            self._preview.regrow(Recipe(generator, generator.tune(short), self._seed))
        self._preview.update(dt)

    def interrupt(self) -> None:
        self._preview.stop()
        self._preview.recipe = None

    def leave(self) -> None:
        self._preview.stop()
        super().leave()

    def draw(self, pen: Pen) -> None:
        pen.screen.blit(night(pen.screen.size))
        pen.phrase(KEYS, 640, 700, 15)
        pen.text("The leaderboard", 28, 33, 28)
        self._draw_about(pen)
        self._preview.draw(pen, STAGE, set())
        pen.text("Generator", 36, TOP - 21, 14, MUTED)
        pen.text("In descents", 168, TOP - 21, 14, MUTED)
        for number, column in enumerate(COLUMNS):
            box = FIGURES + BREADTH * number, TOP - 36, BREADTH - 2, 30
            self.focus.offer(column, box, partial(self._sort, column))
            colour = GOLD if column is self._sorted_by else MUTED
            pen.text(column.label, box[0] + BREADTH / 2, TOP - 21, 14, colour, "centre", BREADTH - 10)
        for row, standing in enumerate(self._rows):
            self._draw_row(pen, standing, TOP + PITCH * row)
        self.focus.draw_ring(pen, 8)

    def _draw_about(self, pen: Pen) -> None:
        on = self.focus.on
        if isinstance(on, Column):
            title, words = (
                on.label,
                f"{on.help} {'More' if on.better > 0 else 'Less'} is better, and the best is green.",
            )
        else:
            title, words = (on, YARDSTICKS[on]) if on in YARDSTICKS else (self._shown, GENERATORS[self._shown].summary)
        pen.text(str(title), 28, 80, 22, GOLD, widest=290)
        pen.paragraph(words, 28, 112, 15, 286)

    def _draw_row(self, pen: Pen, standing: Standing, y: float) -> None:
        name, middle, box = standing.name, y + PITCH / 2 - 1, (24, y, 1232, PITCH - 2)
        real = name in GENERATORS
        lit = self.focus.offer(name, box, partial(self._take, name) if real else None)
        pen.panel(box, RAISED if lit else CARD, 1 if real else 0.45, 8)
        pen.text(name, 36, middle, 16, CREAM if real else MUTED, widest=124)
        pen.text(_in_descents(name) if real else "", 168, middle, 14, LILAC if name in WEAVERS else FAINT, widest=156)
        for number, column in enumerate(COLUMNS):
            best = real and column.figure(standing) == column.figure(self._best[column]) is not None
            colour = GAINED if best else CREAM if real and column.figure(standing) is not None else MUTED
            pen.text(column.words(standing), FIGURES + BREADTH * (number + 0.5), middle, 15, colour, "centre", 84)

    def _ordered(self, column: Column, *names: str) -> list[Standing]:
        def place(standing: Standing) -> tuple[bool, float]:
            figure = column.figure(standing)
            return figure is None, -column.better * (figure or 0)

        return sorted(map(self._standings.__getitem__, names), key=place)

    def _sort(self, column: Column) -> None:
        self._sorted_by, self._rows = column, self._ordered(column, *self._standings)

    def _take(self, name: str) -> None:
        self._preview.stop()
        self.app.pop()
        self._choose(name)


def _in_descents(name: str) -> str:
    places = {"tomb": "The tombs", "vault": "The vaults", "room": "A vault’s rooms"}
    return WEAVERS[name].name.replace("the", "The", 1) if name in WEAVERS else places.get(name, "Workshop only")
