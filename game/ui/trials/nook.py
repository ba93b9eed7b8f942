"""The Sprout's alcove, as a landing shows it."""

import functools
from collections.abc import Callable

from game.campaign.descents import Expedition
from game.campaign.trials.alcove import Alcove, Reward, alcove_of
from game.campaign.trials.kinds import PUZZLES
from game.campaign.trials.trial import Trial
from game.flowers.genome import Flower
from game.ui.app import App
from game.ui.art.colours import CREAM, GAINED, GOLD, INK, mix
from game.ui.art.sketch import Sketch, mirrored
from game.ui.art.sprout import EDGE, LEAF, LEAF_SHADE, Mood, draw_sprout, paint_moods_ahead
from game.ui.diorama import Diorama
from game.ui.trials import trinkets
from game.ui.trials.scene import TrialScene
from game.ui.trials.visiting import Coming, grow_ahead
from game.ui.widgets.pen import Pen, Phrase

COLUMN, FLOOR, REACH = 8.9, 15, 1.2


def nook_of(app: App, trip: Expedition, view: Diorama) -> Nook | None:
    return Nook(app, alcove, view, trip.route.flower) if (alcove := alcove_of(trip)) else None


def paint_nook_ahead(tile: int) -> None:
    _bower().at(tile)
    paint_moods_ahead()


class Nook:
    def __init__(self, app: App, alcove: Alcove, view: Diorama, lantern: Flower | None) -> None:
        self._app, self._alcove, self._view, self._lantern = app, alcove, view, lantern
        self._growing = None if alcove.sitting.solved else grow_ahead(app, alcove.grow, lantern)

    @property
    def at_hand(self) -> bool:
        return abs(COLUMN - self._view.at.x) < REACH

    @property
    def prompt(self) -> Phrase:
        if self._alcove.sitting.solved:
            return ("The Sprout is worn out. It will have another trial on the next landing",)
        return "[use]", f"“{PUZZLES[self._alcove.sitting.kind].title}”: a trial for pollen. Leaving costs nothing"

    def enter(self) -> None:
        if self._growing and not self._alcove.sitting.solved:
            app = self._app
            app.audio.play("accept")
            app.push(Coming(app, self._growing, lambda trial: InEarnest(app, trial, self._lantern, self._alcove)))

    def draw(self, pen: Pen) -> None:
        view, solved = self._view, self._alcove.sitting.solved
        at, tile = view.camera.to_screen(COLUMN, FLOOR), view.camera.tile
        _bower().stamp(pen.screen, *at, tile)
        mood: Mood = "asleep" if solved else "happy" if self.at_hand else "calm"
        draw_sprout(pen.screen, *at, tile, view.now, mood, 1 if view.at.x > COLUMN else -1)
        x, y = pen.from_pixels(at)
        pen.text("Sprout", x, y + 32, 21, GOLD if self.at_hand else CREAM, "centre")
        if not (self._app.garden.record.trials.met or self.at_hand):
            pen.prompt(("Play with me?",), x, y - 128, 16)


class InEarnest(TrialScene):
    def __init__(self, app: App, trial: Trial, lantern: Flower | None, alcove: Alcove) -> None:
        super().__init__(app, trial, lantern)
        self._alcove = alcove
        self._reward: Reward | None = None
        self.made_progress()

    def made_progress(self) -> None:
        self._reward = self._alcove.note(self.trial) or self._reward

    def finish(self) -> None:
        self.app.pop()
        if reward := self._reward:
            self.app.audio.play("gift")
            self.app.tell(f"The Sprout gives you {reward.pollen} pollen" + " and a blank charm" * reward.charm)

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        below = self.app.scenes[: self.app.scenes.index(self)]
        return "Walk away: it costs nothing", lambda: self.app.show(*below)


@functools.cache
def _bower() -> Sketch:
    """An arch of twigs and leaves, hung with its lanterns."""
    pad, arch = Sketch(-1.6, -2.9, 1.6, 0.1, detail=100), mirrored((0.5, -2.4), (1.15, -1.6), (1.05, 0))
    pad.blob([*arch[:3], arch[2], arch[3], *arch[3:]], mix(EDGE, INK, 0.5), mix(GAINED, EDGE, 0.72))
    pad.stroke([*arch[3:], *arch[:3]], 0.16, mix(LEAF_SHADE, EDGE, 0.4))
    sprays = (
        (1.07, -0.25, 60),
        (1.1, -0.75, 75),
        (1.06, -1.25, 40),
        (0.88, -1.8, 55),
        (0.52, -2.18, 15),
        (0.12, -2.33, 50),
    )
    for side in (-1, 1):
        for x, y, degrees in sprays:
            pad.leaf(side * x, y, side * degrees, 0.52, LEAF, LEAF_SHADE)
            pad.leaf(side * x, y, side * (degrees - 85), 0.34, LEAF_SHADE, EDGE)
    for colour, (x, y) in zip(
        trinkets.LANTERN_COLOURS, ((-1.08, -1), (-0.75, -2), (0, -2.35), (0.75, -2), (1.08, -1)), strict=True
    ):
        pad.dot(x, y, 0.12, colour)
    return pad
