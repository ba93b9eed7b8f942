"""The page on which an aid lays out its proposals. Nothing changes until one is kept."""

from functools import partial

from game.engine import tiles
from game.engine.level import Level
from game.engine.stage import runs
from game.ui.art.colours import CARD, CREAM, CRUMBLES, GOLD, MUTED, ROSE
from game.ui.widgets.pen import Box, Pen
from game.ui.workshop import marks, widgets
from game.ui.workshop.aids.desk import Adopt, Desk, look_at, show_verdict
from game.ui.workshop.easel import Easel
from game.ui.workshop.errand import sentence
from game.workshop.aids.proposals import Proposal, warning
from game.workshop.sheet import Region
lazy from game.ui.workshop.workshop import Workshop

CARDS, FEW = 4, 25
CARD_TOP, CARD_WIDTH, CARD_HEIGHT, CARD_PITCH = 428, 299, 202, 311
ROW = 640


class Proposing(Desk[list[Proposal]]):
    main: Box = 24, 68, 1232, 350
    if_none = ""
    framed = True
    """Whether it works in a box. If not, its changes are scattered, and each is ringed."""
    marked = True
    """Whether it opens with its route and its changes shown."""

    def __init__(self, workshop: Workshop, level: Level, region: Region | None, adopt: Adopt) -> None:
        super().__init__(workshop, level)
        self.selection, self._adopt = region, adopt
        self.seed = self.chosen = 0
        self._before, self._marked = False, self.marked
        self._easels = [Easel(self.app) for _ in range(CARDS)]
        self._easel, self._original = Easel(self.app), Easel(self.app)
        self._original.show(level)
        self._asked = False

    @property
    def region(self) -> Region:
        """For the aids that need a selection."""
        assert self.selection
        return self.selection

    @property
    def offer(self) -> Proposal | None:
        return self.result[self.chosen] if self.result else None

    def draw_choices(self, pen: Pen, x: float) -> None:
        """The aid's own controls, in the bottom row from `x`, and 250 wide."""

    def aim(self, easel: Easel, region: Region, box: Box, margin: int) -> None:
        look_at(easel, region, box, margin)

    def arrive(self, result: list[Proposal]) -> None:
        self.chosen = 0
        for easel, each in zip(self._easels, result, strict=False):
            easel.show(each.level)
        if not self._asked or isinstance(self.focus.on, int):
            self.focus.on = 0 if result else "Leave it"
        self._asked = True

    def act(self, action: str) -> None:
        if action == "hint":
            self._roll()
        elif action == "map":
            self._compare()
        elif action == "dials":
            self._try()
        else:
            super().act(action)
            if isinstance(self.focus.on, int) and self.focus.on < len(self.result or ()):
                self.chosen = self.focus.on

    def draw(self, pen: Pen) -> None:
        keys = "[accept]", "Keep", "[hint]", "Roll again", "[map]", "Before and after", "[dials]", "Try it"
        self.begin_desk(pen, (*keys, "[back]", "Leave it"))
        self._draw_main(pen)
        for number in range(CARDS if self.result else 0):
            self._draw_card(pen, number)
        if not self.result:
            self._draw_wait(pen)
        chip, idle = partial(widgets.chip, self, pen), not self.offer
        chip("Roll again", (284, ROW, 140, 38), self._roll)
        chip("Keep this", (24, ROW, 140, 38), self._keep, dim=idle)
        chip("Try it", (174, ROW, 100, 38), self._try, dim=idle)
        self.draw_choices(pen, 434)
        chip("Before", (866, ROW, 120, 38), self._compare, on=self._before)
        chip("Marks", (996, ROW, 120, 38), self._mark, on=self._marked)
        chip("Leave it", (1126, ROW, 130, 38), self.leave)
        self.offer_models(pen)
        self.focus.draw_ring(pen, 13 if isinstance(self.focus.on, int) else 9)

    def _draw_main(self, pen: Pen) -> None:
        offer = self.offer
        region = offer.region if offer else self.selection
        easel = self._easel if offer and not self._before else self._original
        self._easel.show(offer.level if offer else None)
        if region:
            self.aim(easel, region, self.main, 3)
        easel.draw(pen, self.main)
        grown = offer and offer.level.things.shape != self.level.things.shape
        if region and self.framed and not (grown and self._before):
            marks.outline(pen, easel, region)
        if offer and easel is self._easel and easel.settled and self._marked:
            self._mark_changes(pen, easel, offer)
            marks.route(pen, easel, offer.verdict.route, offer.verdict.strain)
            marks.dead_ends(pen, easel, offer.verdict.dead_ends)
        middle, top = self.main[0] + self.main[2] / 2, self.main[1] + 32
        if self._before:
            pen.prompt(("As it is now",), middle, top, 16)
        elif self.result and (words := warning(self.result)):
            pen.prompt((sentence(words), "[hint]", "Roll again"), middle, top, 16)

    def _draw_card(self, pen: Pen, number: int) -> None:
        assert self.result
        x = 24 + CARD_PITCH * number
        box, picture = (x, CARD_TOP, CARD_WIDTH, CARD_HEIGHT), (x + 4, CARD_TOP + 4, CARD_WIDTH - 8, 146)
        if number >= len(self.result):
            pen.panel(box, CARD, 0.4, 13)
            return
        offer, easel, here = self.result[number], self._easels[number], number == self.chosen
        self.focus.offer(number, box, partial(self._pick, number))
        pen.panel(box, widgets.CHOSEN if here else CARD, 1, 13)
        self.aim(easel, offer.region, picture, max(6 - min(offer.region[2:]) // 2, 0))
        easel.draw(pen, picture)
        if self.framed:
            marks.outline(pen, easel, offer.region, GOLD if here else MUTED)
        elif easel.settled:
            self._mark_changes(pen, easel, offer)
        show_verdict(pen, offer.verdict, x + 12, CARD_TOP + 164, CARD_WIDTH - 24)
        count = int(offer.changed.sum())
        facts = (
            offer.label,
            f"{count} tile{'s' * (count != 1)}",
            "" if offer.label else f"difficulty {offer.verdict.difficulty:g}",
        )
        pen.text(" · ".join(filter(None, facts)), x + 12, CARD_TOP + 186, 14, MUTED, widest=CARD_WIDTH - 24)

    def _draw_wait(self, pen: Pen) -> None:
        pen.panel((24, CARD_TOP, 1232, CARD_HEIGHT), CARD, 0.6, 13)
        words = "Thinking…" if self.thinking else self.trouble or self.if_none
        pen.text(words, 640, CARD_TOP + 88, 20, ROSE if self.trouble else CREAM, "centre", 1180)
        if self.thinking:
            pen.progress((480, CARD_TOP + 116, 320, 8), self.thinking.latest or 0)

    def _pick(self, number: int) -> None:
        """A first click shows it, and a second keeps it."""
        if number == self.chosen:
            self._keep()
        self.chosen = number

    def _keep(self) -> None:
        if offer := self.offer:
            self.app.pop()
            self._adopt(offer.level)

    def _try(self) -> None:
        if offer := self.offer:
            self.workshop.play(offer.level)

    def _roll(self) -> None:
        self.seed += 1
        self._asked &= not isinstance(self.focus.on, int)
        self.begin_work()

    def _compare(self) -> None:
        self._before = not self._before

    def _mark(self) -> None:
        self._marked = not self._marked

    def _mark_changes(self, pen: Pen, easel: Easel, offer: Proposal) -> None:
        """The more there are, the fainter, so that they never hide what they mark."""
        empty, many = offer.level.picture == tiles.AIR, offer.changed.sum() > FEW
        ringed = not (self.framed or many)
        marks.changes(pen, easel, (offer.changed & ~empty & (not ringed), offer.changed & empty), 0.45 if many else 1)
        for row, first, end in runs(offer.changed) if ringed else ():
            marks.outline(pen, easel, (first, row, end - first, 1), CRUMBLES if empty[row, first] else GOLD)
