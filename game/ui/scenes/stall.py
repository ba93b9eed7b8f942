"""The stall: today's seeds, the trader's requests, and her offers."""

from functools import partial

from game.base.errors import Unmet
from game.campaign.record import Plant
from game.campaign.requests import Request
from game.campaign.stall import Stall, Ware
from game.ui.app import App
from game.ui.art import landmarks, props
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, MUTED, ROSE
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.choosing import KEYS, Picker
from game.ui.scenes.confirm import Confirm
from game.ui.scenes.flower_show import FlowerShow
from game.ui.scenes.page import Page
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen
from game.ui.widgets.portrait import rarity


class Trading(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._stall = Stall(app.garden)
        self._take_stock()

    def draw(self, pen: Pen) -> None:
        garden, stall = self.app.garden, self._stall
        self.begin_page(pen, "The stall", KEYS)
        pen.purse(garden.record.pollen, 1190, 54)
        pen.glow(GOLD, 210, 320, 220, 0.2)
        pen.icon(landmarks.trader(self.age % 4 > 3.85), 210, 400, 84)
        pen.icon(landmarks.stall(), 210, 472, 84)
        pen.text("Seeds for sale" if stall.wares else "Sold out until your next descent", 420, 108, 19, MUTED)
        for ware in stall.wares:
            x = 420 + 278 * ware.place
            self.focus.offer(("ware", ware.place), box := (x, 132, 264, 264), partial(self._buy, ware))
            pen.panel(box, CARD, 1, 13)
            pen.flower(ware.flower, x + 132, 232, 160)
            pen.text("" if garden.has_earned(ware.species) else "New", x + 14, 154, 17, GOLD)
            pen.phrase(rarity(ware.species), x + 132, 334, 15)
            short = garden.record.pollen < ware.price
            pen.phrase((f"Buy for {ware.price} pollen",), x + 132, 368, 19, FAINT if short else CREAM)
        pen.text("Requests" if stall.requests else "A new request comes with each descent", 420, 426, 19, MUTED)
        for place, wanted in enumerate(stall.requests):
            y, fitting, left = 450 + 76 * place, len(self._fitting[wanted.number]), stall.descents_left(wanted)
            self.focus.offer(("request", place), box := (420, y, 820, 68), partial(self._answer, wanted))
            pen.panel(box, CARD, 1, 13)
            pen.flower(wanted.example, 458, y + 34, 52)
            pen.text(f"{wanted.customer} wants {wanted.words}", 500, y + 22, 19, CREAM, widest=620)
            have = f"You have {fitting} to give" if fitting else "You have none to give"
            waits = f"waits {left} more descent{'s' * (left > 1)}" if left else "last chance"
            pen.text(f"{have} · {waits}", 500, y + 49, 15, GOLD if fitting else MUTED if left else ROSE, widest=620)
            pen.icon(props.pollen(), 1164, y + 34, 52)
            pen.text(str(wanted.reward), 1182, y + 34, 22)
        button(self, pen, "Sell a flower", (60, 520, 300, 56), partial(self._pick, None))
        button(self, pen, "The flower show", (60, 590, 300, 56), lambda: self.app.push(FlowerShow(self.app)))
        self.focus.draw_ring(pen)

    def _take_stock(self) -> None:
        living, stall = self.app.garden.living(), self._stall
        self._spare = [plant for plant in living if not stall.why_not_sell(plant)]
        self._fitting = {wanted.number: list(filter(wanted.fits, self._spare)) for wanted in stall.requests}

    def _buy(self, ware: Ware) -> None:
        try:
            self.app.push(Blooming(self.app, self._stall.buy(ware)))
            self.app.audio.play("buy")
            self._take_stock()
        except Unmet as reason:
            self.app.refuse(str(reason))

    def _answer(self, wanted: Request) -> None:
        if self._fitting[wanted.number]:
            self._pick(wanted)
        else:
            self.app.refuse("Breed or find one. She takes no gifts, none of her own seeds, and not the one at the gate")

    def _pick(self, wanted: Request | None) -> None:
        def pay(plant: Plant) -> int:
            return wanted.reward if wanted else self._stall.offer_for(plant)

        def part_with(plant: Plant) -> None:
            if wanted:
                self._stall.deliver(wanted, plant)
            else:
                self._stall.sell(plant)
            self._take_stock()
            self.app.pop()
            self.app.audio.play("sell")
            self.app.tell(f"{plant.name} fetched {pay(plant)} pollen")

        def choose(plant: Plant) -> None:
            if self._stall.is_last_of_its_kind(plant):
                lines = f"{plant.name} is your only flower of its species.", "It keeps its place in the herbarium."
                answers = "Keep it", f"Take {pay(plant)} pollen"
                self.app.push(Confirm(self.app, "The last of its kind", lines, answers, partial(part_with, plant)))
            else:
                part_with(plant)

        title, plants = ("Give a flower", self._fitting[wanted.number]) if wanted else ("Sell a flower", self._spare)
        self.app.push(Picker(self.app, title, plants, choose, lambda plant: f"She offers {pay(plant)} pollen"))
