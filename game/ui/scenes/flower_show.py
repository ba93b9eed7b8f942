"""The flower show at the stall: give the Sprout its tastes, and watch it breed a bed for three critics."""

import contextlib
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial

import msgspec

from game.campaign.prices import SHOW_PRIZE
from game.campaign.show.breeder import BUDS, SEASONS, Tastes
from game.campaign.show.judging import DIALS, Show, award, todays_seed
from game.campaign.show.planning import plan_show
from game.engine.level import Level
from game.flowers.genome import Flower
from game.generators.contract import Setting
from game.nursery.worker import Job
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, CRUMBLES, FAINT, GAINED, GOLD, INK, MUTED, RAISED, ROSE, mix
from game.ui.art.critics import CRITICS
from game.ui.art.sprout import Mood, draw_sprout
from game.ui.art.surfaces import bloom
from game.ui.camera import DRAWER, ease
from game.ui.scenes.page import Page
from game.ui.scenes.practice import Practice
from game.ui.scenes.waiting import Waiting
from game.ui.widgets.parts import button, dial_drawer
from game.ui.widgets.pen import Pen, Phrase

SEASON_SECONDS = 0.6
MIDDLE, STOCK_Y, BED_Y = 475, 640, 280
SMALL, LARGE = 46, 90
RIBBONS = GOLD, ROSE, CRUMBLES
"""A colour for each critic."""


class FlowerShow(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        seed = todays_seed(app.garden)
        # A worker that stands aside for frames is much slower, and here nothing matters but the wait.
        thread = ThreadPoolExecutor(1)
        self.planning = Job[int, Show](thread, lambda tell: Show(plan_show(seed, tell)))
        thread.shutdown(wait=False)
        self._breeding: Future[None] | None = None
        self._today = app.garden.record.today
        self.tastes = self._today.tastes or Tastes()
        self._grown, self._scale = 0.0, 1.0
        self.focus.on = "go" if self._today.tastes else "colour"

    @property
    def show(self) -> Show | None:
        with contextlib.suppress(CancelledError, TimeoutError):
            return self.planning.future.result(timeout=0)
        return None

    @property
    def _judged(self) -> bool:
        return self._grown >= SEASONS

    def act(self, action: str) -> None:
        if action == "hint" and self.show:
            self._hint(self.show.plan.answer)
        else:
            super().act(action)

    def leave(self) -> None:
        self.planning.cancel()
        super().leave()

    def interrupt(self) -> None:
        if not self.app.running:
            self.planning.cancel()

    def update(self, dt: float) -> None:
        if self.tastes == self._today.tastes and not self._breeding:  # The bed of an earlier visit grows back.
            self._breed()
        if self.show and self._breeding and self._breeding.done() and not self._judged:
            self._breeding.result()
            was, self._grown = self._grown, min(self._grown + dt / SEASON_SECONDS, SEASONS)
            if int(self._grown) > int(was):
                self.app.audio.play("place" if not self._judged else "discovery" if self.show.pleased else "back")

    def draw(self, pen: Pen) -> None:
        self._scale, show = pen.scale, self.show
        self.begin_page(pen, "The flower show", ())
        pen.slide = 0
        pen.text("The Sprout breeds alone. Give it tastes that will please all three.", 350, 58, 17, MUTED, widest=560)
        keys = "[up]", "[down]", "Choose", "[left]", "[right]", "Turn", "[hint]", "Hint", "[back]", "Leave"
        pen.phrase(keys, 40, 698, 15, align="left")
        if show:
            self._draw_critics(pen, show)
            self._draw_stocks(pen, show)
            self._draw_seasons(pen, show)
        else:
            pen.text("The critics are finding their seats…", MIDDLE, 360, 21, MUTED, "centre")
        draw_sprout(pen.screen, *pen.to_pixels(120, 668), 74 * pen.scale, self.age, self._mood())
        x = dial_drawer(self, pen, "The Sprout’s tastes", DIALS, self.tastes, self._turn, 1)
        prize = (
            "You have won today’s prize" if self.app.garden.record.today.shown else f"The prize is {SHOW_PRIZE} pollen"
        )
        pen.text(prize, x + DRAWER / 2, 622, 16, MUTED, "centre", DRAWER - 30)
        label, press = self._next_step()
        button(self, pen, label, (x + 12, 646, DRAWER - 24, 54), press, "go", dim=not show)
        self.focus.draw_ring(pen, 10)

    def _mood(self) -> Mood:
        if not (self.show and self._judged):
            return "calm"
        return "happy" if self.show.pleased else "puzzled"

    def _next_step(self) -> tuple[str, Callable[[], None]]:
        if self._breeding and not self._judged and self.tastes == self._today.tastes:
            return "Hurry", self._hurry
        if self.show and self._judged and self.show.pleased and self.tastes == self._today.tastes:
            return "Run the winner’s world", partial(self._run_lap, self.show)
        return "Let it breed", self._breed

    def _draw_critics(self, pen: Pen, show: Show) -> None:
        for number, ((name, critic), wish) in enumerate(zip(CRITICS.items(), show.plan.wishes, strict=True)):
            x, got = 40 + 293 * number, len(wish.pleased_by(show.seasons[-1].seen)) if self._judged else 0
            pleased = got >= wish.needed
            pen.panel((x, 92, 283, 116), mix(CARD, GAINED, 0.12 * pleased), 1, 14)
            pen.icon(critic(pleased), x + 52, 196, 72)
            pen.text(name, x + 106, 110, 14, RIBBONS[number], widest=140)
            pen.paragraph(f"“{wish.words}.”", x + 106, 136, 17, 170, CREAM)
            for pip in range(wish.needed):
                pen.panel((x + 106 + 19 * pip, 184, 13, 13), RIBBONS[number] if pip < got else INK, 1, 6.5)
            if pleased:
                pen.icon(icons.tick(GAINED), x + 260, 188, 22)

    def _draw_stocks(self, pen: Pen, show: Show) -> None:
        for number, stock in enumerate(show.plan.stocks, 1):
            x, chosen = _stock_x(number), number == self.tastes.stock
            pen.panel((x - 60, STOCK_Y - 40, 120, 80), RAISED if chosen else CARD, 1, 12)
            pen.flower(stock, x + 12, STOCK_Y, 72)
            pen.text(str(number), x - 42, STOCK_Y, 20, GOLD if chosen else FAINT, "centre")

    def _draw_seasons(self, pen: Pen, show: Show) -> None:
        for number in range(SEASONS):
            last, opened = number == SEASONS - 1, ease(2 * (self._grown - number))
            y, pitch, size = (BED_Y, 106, LARGE) if last else (566 - 51 * number, 56 + 8 * number, SMALL)
            spots = [MIDDLE + pitch * (place - (BUDS - 1) / 2) for place in range(BUDS)]
            chosen = self._grown > number + 0.6 and not last
            for place, x in enumerate(spots):
                if not opened:
                    pen.panel((x - size / 4, y - size / 4, size / 2, size / 2), CARD, 1, size / 4)
                    continue
                if chosen and place in show.seasons[number].kept:
                    pen.panel((x - 25, y - 25, 50, 50), GAINED, 1, 25, outline=2)
                pen.flower(show.seasons[number].buds[place], x, y, size, opened)
        pen.text("It keeps the ringed buds,", 690, STOCK_Y - 10, 15, MUTED, widest=220)
        pen.text("and breeds the next row from them.", 690, STOCK_Y + 10, 15, MUTED, widest=230)
        for number, wish in enumerate(show.plan.wishes if self._judged else ()):
            for place in wish.pleased_by(show.seasons[-1].seen):
                pen.panel((spots[place] - 22 + 16 * number, BED_Y - 58, 11, 11), RIBBONS[number], 1, 5.5)

    def _turn(self, name: str, value: Setting) -> None:
        self.tastes = msgspec.structs.replace(self.tastes, **{name: value})

    def _hint(self, answer: Tastes) -> None:
        """Loves come first, since the other dials mean little without them."""
        order = sorted(DIALS, key=lambda dial: not dial.is_choice)
        if dial := next(
            (each for each in order if getattr(self.tastes, each.name) != getattr(answer, each.name)), None
        ):
            self._turn(dial.name, getattr(answer, dial.name))
        self.focus.on = dial.name if dial else "go"
        self.app.audio.play("hint")

    def _breed(self) -> None:
        if show := self.show:
            self._grown, self._today.tastes = 0, self.tastes
            self.app.garden.save()
            self._breeding = self.app.painter.submit(_breed_and_paint, show, self.tastes, self._scale)
            self.app.audio.play("seed")

    def _hurry(self) -> None:
        if self._breeding and self._breeding.done():
            self._grown = SEASONS - 1e-6

    def _run_lap(self, show: Show) -> None:
        growth = self.app.glasshouse.grow(show.lap)[0]
        self.app.push(Waiting(self.app, growth, show.winner, lambda level: Lap(self.app, level, show.winner)))


class Lap(Practice):
    """The winner's world is run as it grew, so it has no dials."""

    def __init__(self, app: App, level: Level, lantern: Flower | None) -> None:
        super().__init__(app, level, lantern)
        app.tell("Reach the way out to win the show. What you gather here stays with the critics", 6)

    @property
    def dials_prompt(self) -> Phrase:
        return ()

    def act(self, action: str) -> None:
        super().act("other" if action == "dials" else action)

    def finish(self) -> None:
        if not self.world.won:
            self.play_regrown(self.level)
            return
        prize = award(self.app.garden)
        self.app.show(self.app.scenes[0])
        self.app.audio.play("milestone")
        self.app.tell(f"Best in show! The critics give you {prize} pollen" if prize else "Best in show, once again")

    def play_regrown(self, level: Level) -> None:
        self.app.show(self.app.scenes[0], Lap(self.app, level, self.lantern))

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        return "Back to the garden", super().way_to_leave()[1]


def _stock_x(number: int) -> float:
    return MIDDLE + 132 * (number - 2)


def _breed_and_paint(show: Show, tastes: Tastes, scale: float) -> None:
    """The first season is painted here. Later ones are painted as they open, a few in each frame."""
    show.act(tastes)
    for bud in show.seasons[0].buds:
        bloom(bud, round(SMALL * scale))
