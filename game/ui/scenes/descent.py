"""Going down: the wait for a level, the level itself, and what comes home."""

import math
from collections.abc import Callable

from game.base.errors import Unmet
from game.campaign.descents import PAR_BONUS, Expedition, Haul, next_order
from game.engine.level import Level
from game.engine.world import TICKS_PER_SECOND
from game.nursery.worker import Growth
from game.ui.app import NOTICE_SECONDS, App
from game.ui.art import props
from game.ui.art.colours import GOLD, MUTED, colour_of
from game.ui.camera import ease
from game.ui.scenes.delve import Delve
from game.ui.scenes.hud import clock
from game.ui.scenes.page import Dialog, Page
from game.ui.scenes.practice import Practice
from game.ui.widgets.pen import Pen


class Waiting(Page):
    """Shown until a level has grown, which it usually has already."""

    def __init__(self, app: App, growth: Growth[Level], arrive: Callable[[Level], None]) -> None:
        super().__init__(app)
        self._growth, self._arrive = growth, arrive

    def update(self, dt: float) -> None:
        if self._growth.future.done():
            try:
                self._arrive(self._growth.future.result())
            except Unmet as unmet:
                self.app.pop()
                self.app.refuse(str(unmet))

    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "", ())
        for grain in range(8):
            turn = 2.5 * self.age + grain * math.tau / 8
            pen.icon(props.pollen(), 640 + 46 * math.cos(turn), 330 + 46 * math.sin(turn), 20 + 5 * grain)
        pen.text("The ruin is shifting…", 640, 430, 24, MUTED, "centre")


def descend(app: App) -> Waiting:
    return Waiting(
        app,
        app.glasshouse.grow(next_order(app.garden))[0],
        lambda level: app.swap(Descent(app, Expedition(app.garden, level))),
    )


class Descent(Delve):
    def __init__(self, app: App, trip: Expedition) -> None:
        planted = app.garden.planted
        super().__init__(app, trip.level, trip.world, planted.flower if planted else None, trip.descent.found_levers)
        self._trip, self._warned_until = trip, -1.0
        seeds = zip(trip.level.seeds, trip.descent.seeds, strict=True)
        self.view.things.seed_colours = {cell: colour_of(flower) for cell, flower in seeds}

    def act(self, action: str) -> None:
        if action == "hint" and self.levers and not self._trip.descent.hinted and self.age > self._warned_until:
            self._warned_until = self.age + NOTICE_SECONDS
            self.app.tell("A hint forgoes this tomb’s par bonus. Press H again to take one")
        else:
            super().act(action)

    def made_progress(self, hinted: bool = False) -> None:
        self._trip.descent.hinted |= hinted
        self._trip.suspend()
        if hinted:
            self.app.tell("", 0)

    def finish(self) -> None:
        par = self.foresight.guide.result().par or 0
        self.app.show(self.app.scenes[0], Homecoming(self.app, self._trip.come_home(par), self._trip, par))

    def play_regrown(self, level: Level) -> None:
        self.app.push(Practice(self.app, level, self.lantern))
        self.app.tell("A practice copy, with no rewards. Your descent waits under Esc")

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        return "Go home: one seed, half the pollen", self.finish


class Homecoming(Dialog):
    def __init__(self, app: App, haul: Haul, trip: Expedition, par: int) -> None:
        super().__init__(app)
        self._haul, self._colours = haul, [colour_of(seed) for seed in haul.seeds]
        if not haul.won:
            self._verdict = "You keep one seed and half your pollen" if haul.seeds else "You keep half your pollen"
        elif to_beat := trip.level.time_to_beat:
            taken = f"{clock(trip.world.tick / TICKS_PER_SECOND)}, with {clock(to_beat)} to beat"
            self._verdict = f"{taken}: {PAR_BONUS} more pollen" if haul.par_met else f"{taken}. Beat it for a bonus"
        elif haul.par_met:
            self._verdict = f"Par met, unhinted: {PAR_BONUS} more pollen"
        else:
            why = "You took a hint, so there is no bonus" if haul.hinted else "Meet par for a bonus"
            self._verdict = f"Pulls {trip.world.pulls} · par {par}. {why}"

    def draw(self, pen: Pen) -> None:
        haul = self._haul
        y = self.begin_dialog(pen, "You found the way out" if haul.won else "The ruin sends you home", 600, 400)
        pen.text(self._verdict, 640, y, 19, GOLD if haul.par_met else MUTED, "centre")
        for number, colour in enumerate(self._colours):
            x, shown = 640 + 110 * (number - (len(self._colours) - 1) / 2), ease(3 * self.age - 0.5 * number - 0.5)
            pen.glow(colour, x, y + 92, 90, 0.5 * shown)
            pen.icon(
                props.seed(colour, False), x, y + 96 + 4 * math.sin(2.5 * self.age + number), 4 * round(24 * shown)
            )
        if not haul.seeds:
            pen.text("No seeds this time", 640, y + 92, 22, MUTED, "centre")
        pen.icon(props.pollen(), 582, y + 176, 64)
        pen.text(f"{round(haul.pollen * ease(self.age))} pollen", 604, y + 176, 26, GOLD)
        self.menu(pen, [("Plant the seeds" if haul.seeds else "Back to the garden", self.leave)], 640, y + 226)
