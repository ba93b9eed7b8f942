"""Six buds open, each with the world that it would grow. One is kept."""

import math
from functools import partial

from game.campaign.worlds import links
from game.flowers.species import chart
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, GOLD, MUTED, RAISED, ROSE
from game.ui.art.glimpse import glimpse
from game.ui.camera import ease
from game.ui.charms.emblems import gift_emblem
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.page import Page
from game.ui.scenes.pause import Pause
from game.ui.widgets.pen import Pen

OPENING_SECONDS = 0.6


class Litter(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.garden.record.litter
        self._litter = app.garden.record.litter
        self._foretold = app.garden.foretold()
        app.audio.play("bloom")

    def leave(self) -> None:
        self.app.push(Pause(self.app))

    def draw(self, pen: Pen) -> None:
        record = self.app.garden.record
        self.begin_page(
            pen,
            "Keep one bud",
            ("[move]", "Look", "[accept]", "Keep it, and learn its species"),
        )
        pen.text("Under each bud is the world that it would grow", 1240, 58, 18, MUTED, "right")
        pen.panel((40, 108, 250, 556), CARD, 0.6, 18)
        pen.text("From", 165, 134, 17, MUTED, "centre")
        for place, number in enumerate(self._litter.parents):
            x, size = (165, 140) if len(self._litter.parents) == 1 else (106 + 118 * place, 104)
            pen.flower(record.plants[number].flower, x, 228, size)
            pen.text(record.plants[number].name, x, 320, 19, CREAM, "centre")
        if record.pinned is None:
            pen.icon(icons.pin(RAISED), 165, 460, 44)
            pen.paragraph(
                "Pin a missing species in the herbarium, and it will stand here to guide you.", 62, 520, 16, 206
            )
        else:
            pen.phrase((icons.pin(ROSE), "Looking for"), 165, 392)
            pen.ghost(record.pinned, 165, 496, 160)
            pen.paragraph(chart().species[record.pinned].clue.capitalize(), 62, 600, 17, 206, CREAM)

        for number, bud in enumerate(self._litter.buds):
            x, y = 306 + 314 * (number % 3), 108 + 282 * (number // 3)
            lit = self.focus.offer(number, (x, y, 306, 274), partial(self._keep, number))
            pen.panel((x, y, 306, 274), RAISED if lit else CARD, 1, 18)
            if opened := ease((self.age - 0.09 * number - 0.02) / OPENING_SECONDS):
                pen.flower(bud, x + 153, y + 88, 160, opened, 60 * (1 - opened) + 4 * lit * math.sin(2 * self.age))
                pen.picture(glimpse(bud, (pen.pixels(282), pen.pixels(66))), x + 153, y + 207)
                colour, _, _, outline = links(bud)
                pen.text(f"{colour.effect} · {outline.effect.lower()}", x + 153, y + 256, 15, MUTED, "centre", 286)
            if opened == 1 and self._litter.omen:
                new = number in self._foretold
                pen.phrase(
                    (gift_emblem("omen"), "New" if new else "Known"), x + 14, y + 24, 17, GOLD if new else MUTED, "left"
                )
        self.focus.draw_ring(pen, 18)

    def _keep(self, bud: int) -> None:
        if self.age > OPENING_SECONDS:  # A double press at the bench must not choose blind.
            self.app.swap(Blooming(self.app, self.app.garden.keep(bud)))
