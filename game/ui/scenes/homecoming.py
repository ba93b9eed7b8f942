"""The summary on return: each level of the descent, and what came home."""

import math

from game.analysis.realms import realms
from game.campaign.charms.outing import on_its_last_descent
from game.campaign.descents import PAR_BONUS, WIN_BONUS, Haul
from game.campaign.doors import words_on
from game.engine.world import TICKS_PER_SECOND
from game.ui.app import App
from game.ui.art import icons, props
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, INK, MUTED, ROSE, colour_of, vault_palette
from game.ui.art.emblems import emblem
from game.ui.camera import ease
from game.ui.scenes.atlas import draw_realm
from game.ui.scenes.hud import clock
from game.ui.scenes.page import Page
from game.ui.scenes.storybook import Storybook
from game.ui.vaults.ornament import rose
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen
from game.ui.widgets.tale_cards import draw_closing

PITCH, TOP, HEIGHT = 240, 132, 286
FEATS = {"wilds": "Beat the clock", "tomb": "Few pulls", "vault": "Every chamber"}


def _draw_extra(pen: Pen, giver: str, pollen: int, x: float, y: float) -> None:
    pen.text(f"{giver} {pollen:+}", x, y, 16, GOLD if pollen > 0 else ROSE, "centre", 100)


class Homecoming(Page):
    place = "garden"

    def __init__(self, app: App, haul: Haul) -> None:
        super().__init__(app)
        self._haul, self._seeds = haul, haul.seeds

    def draw(self, pen: Pen) -> None:
        haul = self._haul
        self.begin_page(pen, "", ())
        heading, verdict = self._words()
        pen.text(heading, 640, 56, 38, CREAM, "centre", 1100)
        pen.text(verdict, 640, 102, 19, MUTED, "centre", 1100)
        for depth in range(len(haul.route.places)):
            self._draw_leg(pen, depth, 640 + PITCH * (depth - (len(haul.route.places) - 1) / 2))
        lower = 98 * bool(haul.tale)
        rumoured = [leg.seeds[0] for leg in haul.legs if leg.rumoured]
        for number, seed in enumerate(self._seeds):
            colour = colour_of(seed)
            x, shown = 640 + 100 * (number - (len(self._seeds) - 1) / 2), ease(3 * self.age - 0.5 * number - 1)
            pen.glow(colour, x, 476 + lower, 80, 0.5 * shown)
            y = 480 + lower + 4 * math.sin(2.5 * self.age + number)
            pen.icon(props.seed(colour, seed in rumoured), x, y, 4 * round(21 * shown))
            if seed is haul.stowaway:
                pen.text("This one clung to your scarf", x, 530 + 0.9 * lower, 15, MUTED, "centre")
        if not self._seeds:
            pen.text("No seeds this time", 640, 478 + lower, 22, MUTED, "centre")
        x, y = (280, 662) if haul.tale else (574, 566)
        pen.icon(props.pollen(), x, y, 64)
        pen.text(f"{round(haul.pollen * ease(self.age))} pollen", x + 22, y, 26, GOLD)
        if haul.windfall:
            _draw_extra(pen, "The tale", haul.windfall, x - 90, y)
        going = "Plant the seeds" if self._seeds else "Back to the garden"
        button(self, pen, going, (480, 636 if haul.tale else 616, 320, 52), self.leave)
        if tale := haul.tale:
            draw_closing(pen, haul, 482)
            button(
                self,
                pen,
                "The book of tales",
                (824, 636, 220, 52),
                lambda: self.app.push(Storybook(self.app, tale.title)),
            )

    def _words(self) -> tuple[str, str]:
        haul = self._haul
        if not haul.safe:
            kept = "your best seed and half your pollen" if self._seeds else "half your pollen"
            kept += ", and what your charms held on to" * bool(haul.charms.gifts["clasp"] or haul.charms.gifts["purse"])
            again = "" if haul.in_earnest else ". No day has passed, and the same levels wait for another try"
            return "The ruin sends you home", f"You keep {kept}{again}"
        if not haul.route.flower:
            return "You found the way out", "Each seed will bloom in your garden"
        taken = clock(haul.ticks / TICKS_PER_SECOND)
        verdict = f"{haul.levels_won} of {len(haul.route.places)} levels in {taken}"
        verdict += ", and the rumoured seed" * any(leg.rumoured for leg in haul.legs)
        verdict += ". A charm left your least seed below" * (
            haul.charms.asks("a seed") and any(leg.seeds for leg in haul.legs)
        )
        verdict += "".join(f". {card.name} crumbles away" for card in haul.charms.cards if on_its_last_descent(card))
        verdict = f"The descent of {haul.route.date}: {verdict}" if haul.route.date else verdict
        return "You won through" if haul.to_the_bottom else "Home, with everything", verdict

    def _draw_leg(self, pen: Pen, depth: int, x: float) -> None:
        haul, left, width = self._haul, x - PITCH / 2 + 10, PITCH - 20
        leg = haul.legs[depth] if depth < len(haul.legs) else None
        pen.panel((left, TOP, width, HEIGHT), CARD, 1 if leg else 0.4, 16)
        if depth:
            pen.icon(icons.arrow("right", GOLD if leg else FAINT), left - 10, TOP + 70, 14)
        box, place = (left + 10, TOP + 10, width - 20, 120), haul.route.places[depth]
        if leg and place == "vault":
            pen.panel(box, (colours := vault_palette(haul.route.flower)).near, 1, 10)
            pen.icon(rose(colours, 12), x, TOP + 70, 27)
        elif leg:
            draw_realm(pen, realms()[leg.realm], box, self.age, self.app.painter, muse=haul.route.flower)
        else:
            pen.panel(box, INK, 0.6, 10)
            pen.icon(emblem(place), x, TOP + 70, 64)
        if not leg:
            pen.text("Not reached", x, TOP + 154, 18, FAINT, "centre")
            return
        name = (leg.title or realms()[leg.realm].name) if haul.route.flower else "The Threshold"
        pen.text(name, x, TOP + 154, 19, CREAM, "centre", width - 20)
        pen.text(words_on(haul.doors[depth - 1]) if depth else "Through the gate", x, TOP + 180, 16, MUTED, "centre")
        bonus = WIN_BONUS * leg.won + PAR_BONUS * leg.par_met
        gathered = (
            props.wild_pollen(),
            str(leg.pollen - bonus - leg.charmed - leg.sprouted),
            props.seed(GOLD, False),
            str(len(leg.seeds)),
        )
        pen.phrase((clock(leg.ticks / TICKS_PER_SECOND), *gathered), x, TOP + 212, 18, CREAM)
        pen.text(
            f"Way out +{WIN_BONUS}" if leg.won else "Ended here", x, TOP + 240, 16, GOLD if leg.won else ROSE, "centre"
        )
        extras = [(giver, pollen) for giver, pollen in (("Charms", leg.charmed), ("Sprout", leg.sprouted)) if pollen]
        for row, (giver, pollen) in enumerate(extras):
            pen.panel((x - 56, TOP + 98 - 30 * row, 112, 26), INK, 0.9, 13)
            _draw_extra(pen, giver, pollen, x, TOP + 111 - 30 * row)
        if leg.par_met:
            pen.text(f"{FEATS[place]} +{PAR_BONUS}", x, TOP + 263, 16, GOLD, "centre")
