"""The ways into a trial: the wait while it grows, practice at any kind that has been met, and its menu."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from game.campaign.trials.diary import DEEPEST
from game.campaign.trials.kinds import PUZZLES, new_trial
from game.campaign.trials.trial import Trial
from game.flowers.genome import Flower
from game.ui.app import App, Scene
from game.ui.art import greenery
from game.ui.art.backdrop import backdrop
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, MUTED, tomb_palette
from game.ui.art.sprout import draw_sprout
from game.ui.painting_ahead import VARIETIES
from game.ui.scenes.choosing import KEYS, Choices
from game.ui.scenes.page import Dialog, Page
from game.ui.scenes.waiting import UNNOTICED
from game.ui.trials import trinkets
from game.ui.trials.scene import TrialScene
from game.ui.trials.show import paint_rock_ahead, tile_for
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen

DEPTHS = "Gentle", "Tricky", "Deep"
SEEDS = 1_000_000
"""Of practice trials. Few enough to be read off the pause menu and passed on."""


def grow_ahead(app: App, grow: Callable[[], Trial], lantern: Flower | None) -> Future[Trial]:
    def work() -> Trial:
        trial, colours = grow(), tomb_palette(lantern)
        backdrop(colours, app.screen.size)
        for variety in VARIETIES:
            greenery.tuft(colours, *variety).at(tile_for(app.screen.size))
        trinkets.paint_ahead(tile_for(app.screen.size))
        paint_rock_ahead(trial.puzzle.arena.grids[0], colours, app.screen.size)
        return trial

    return app.grower.submit(work)


class Coming(Page):
    """Gives way to the scene that `arrive` makes."""

    def __init__(self, app: App, growing: Future[Trial], arrive: Callable[[Trial], Scene]) -> None:
        super().__init__(app)
        self._growing, self._arrive = growing, arrive

    def leave(self) -> None:
        if len(self.app.scenes) > 1:
            super().leave()

    def update(self, dt: float) -> None:
        if self._growing.done():
            self.app.swap(self._arrive(self._growing.result()))

    def draw(self, pen: Pen) -> None:
        if self.age > UNNOTICED:
            self.begin_page(pen, "", ())
            draw_sprout(pen.screen, *pen.to_pixels(640, 390), 90 * pen.scale, self.age, "puzzled")
            pen.text("The Sprout is thinking of one…", 640, 440, 24, MUTED, "centre")


def practise(app: App, kind: str, seed: int | None, depth: int | None) -> Scene:
    growing = grow_ahead(app, partial(new_trial, kind, secrets.randbelow(SEEDS) if seed is None else seed, depth), None)
    return Coming(app, growing, lambda trial: ForFun(app, trial, None))


class ForFun(TrialScene):
    """It gives no reward, and nothing of it is saved."""

    def finish(self) -> None:
        self.app.swap(WellDone(self.app, self.trial))

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        app, puzzle = self.app, self.trial.puzzle
        if below := app.scenes[: app.scenes.index(self)]:
            return "Walk away", lambda: app.show(*below)
        return "Try another", lambda: app.show(practise(app, puzzle.name, None, puzzle.depth))


class WellDone(Dialog):
    def __init__(self, app: App, trial: Trial) -> None:
        super().__init__(app)
        self._puzzle = trial.puzzle

    def leave(self) -> None:
        if len(self.app.scenes) > 1:
            super().leave()
        else:
            self.app.quit()

    def draw(self, pen: Pen) -> None:
        depth = self._puzzle.depth
        choices: Choices = [
            ("Another", partial(self._again, depth)),
            *[("A harder one", partial(self._again, depth + 1))] * (depth < DEEPEST),
            ("Back" if len(self.app.scenes) > 1 else "Quit", self.leave),
        ]
        y = self.begin_dialog(pen, "You are both across", 520, 250 + 56 * len(choices))
        draw_sprout(pen.screen, *pen.to_pixels(640, y + 112), 62 * pen.scale, self.age, "happy")
        self.menu(pen, choices, 640, y + 134)

    def _again(self, depth: int) -> None:
        self.app.swap(practise(self.app, self._puzzle.name, None, depth))


class Repertoire(Page):
    def draw(self, pen: Pen) -> None:
        self.begin_page(pen, "Play with the Sprout", KEYS)
        draw_sprout(
            pen.screen, *pen.to_pixels(190, 450), 125 * pen.scale, self.age, "calm" if self.age % 7 < 5 else "happy"
        )
        pen.text("Just for fun: no rewards", 190, 496, 18, MUTED, "centre", 300)
        met = {str(name): solved for name, solved in self.app.garden.record.trials.met.items()}
        for row, (name, puzzle) in enumerate(PUZZLES.items()):
            y = 108 + 80 * row
            pen.panel((370, y, 870, 72), CARD, 1 if name in met else 0.4, 14)
            if name not in met:
                pen.text("Yet to be met, on a landing", 394, y + 36, 18, FAINT)
                continue
            pen.text(puzzle.title, 394, y + 24, 22, CREAM, widest=260)
            pen.text(f"Solved: {met[name]}", 800, y + 24, 15, GOLD, "right")
            pen.text(puzzle.gist, 394, y + 52, 16, MUTED, widest=410)
            for depth, label in enumerate(DEPTHS):
                box = 824 + 136 * depth, y + 14, 128, 44
                button(self, pen, label, box, partial(self._play, name, depth), f"{name} {depth}")

    def _play(self, kind: str, depth: int) -> None:
        self.app.push(practise(self.app, kind, None, depth))
