"""Starting the game, and getting the kernels ready behind a progress picture."""

import concurrent.futures
import contextlib
import gc
import math
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from game.base.paths import home
from game.campaign.slots import Slots, fresh_record
from game.engine.level import Level
from game.engine.tick import lever_at_hand, step
from game.engine.world import new_world
from game.flowers.species import chart
from game.formats.level_text import parse_level
from game.formats.model_file import Model
from game.generators.contract import Generator
from game.nursery.codes import Code
from game.nursery.gate import raise_level
from game.nursery.registry import generator_named
from game.nursery.warming import warm_generator, warm_guide
from game.ui.app import App, Scene
from game.ui.art.colours import GOLD, MUTED, RAISED, ROSE, level_palette
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import bloom
from game.ui.painting_ahead import paint_level_ahead
from game.ui.scenes.confirm import Unsaved, once_saved
from game.ui.scenes.page import night
from game.ui.scenes.practice import Practice
from game.ui.scenes.title import EMBLEM, paint_title_ahead, show_title
from game.ui.widgets.pen import Pen
from game.ui.window import loop, open_window
from game.ui.workshop.editing.quitting import Unkept, once_kept
from game.ui.workshop.teach import Unfinished, once_learned

PETALS = 12
FEW_COLLECTIONS = 200_000
"""New objects between garbage collections while starting, when nearly all of them are there to stay."""
Order = tuple[Generator[Any], Any, int]
"""A generator, its dials and a seed."""


def launch(
    level: Level | None = None,
    order: Order | None = None,
    model: Model | None = None,
    code: Code | None = None,
    scene: Callable[[App], Scene] | None = None,
) -> None:
    """Play the saved garden or, without touching it, one level or `scene`. `code` is where the order came from."""
    apart = bool(level or order or scene)
    usual = gc.get_threshold()
    gc.set_threshold(FEW_COLLECTIONS)
    with contextlib.ExitStack() as closing:
        slots = closing.enter_context(contextlib.closing(Slots(home())))
        record = fresh_record() if apart else slots.open_latest()
        closing.callback(pygame.quit)
        window = open_window()
        app = closing.enter_context(contextlib.closing(App(window.get_surface(), record, slots.file)))

        app.borrowed = model
        chores = app.right_of_way.worker("chores")

        def get_ready(report: Callable[[float], None]) -> Level | None:
            with concurrent.futures.ThreadPoolExecutor(1) as second_core:
                if not apart:
                    second_core.submit(paint_title_ahead, app)
                warm_up(report)
            if apart or record.descent:
                warm_guide()
            if single := code.grow() if code else raise_level(*order).level if order else level:
                paint_level_ahead(single, level_palette(single, None), app.screen.size)
            return single

        def begin(single: Level | None) -> None:
            if single:
                app.show(Practice(app, single))
                if code and (doubt := code.doubt(single)):
                    app.tell(doubt, 10)
            elif scene:
                app.show(scene(app))
            else:
                app.to_title = partial(show_title, app, slots)
                app.to_title()
            # The first tomb is ready-grown, so the prover and generators can wake while the player settles in.
            chores.submit(app.audio.open)
            chores.submit(warm_guide)
            for name in () if apart else ("cvae", "tomb", "vault"):
                chores.submit(warm_generator, generator_named(name))
            window.set_icon(bloom(chart().species[EMBLEM].specimen, 64))
            gc.freeze()
            gc.set_threshold(*usual)
            share_the_interpreter()

        app.show(Loading(app, get_ready, begin))
        run_until_quit(app, partial(loop, app, window))


def run_until_quit(app: App, run: Callable[[], None]) -> None:
    """Quitting asks first if it would lose play, a draft or a lesson. Quitting again while it asks is a yes."""
    agreed = False

    def agree() -> None:
        nonlocal agreed
        agreed, app.running = True, False

    def put_away() -> None:
        app.running = False
        for scene in list(app.scenes):
            scene.interrupt()
        app.running = True
        once_kept(app, partial(once_saved, app, "Quit", agree))

    while not agreed:
        run()
        if agreed or isinstance(app.scene, Unsaved | Unkept):
            return
        app.running = True
        if isinstance(app.scene, Unfinished):
            app.pop()
            put_away()
        else:
            once_learned(app, put_away)


def share_the_interpreter() -> None:
    """A frame must never wait long for a worker to hand the interpreter back."""
    sys.setswitchinterval(0.0001)


def warm_up(report: Callable[[float], None] = lambda _: None) -> None:
    """Load the kernels that play needs or, on the first ever start, compile them. Reports the share under way."""
    level = parse_level("@>")
    for share, work in (
        (0.5, lambda: bloom(chart().species[0].specimen, 8)),
        (0.6, lambda: lever_at_hand(new_world(level), level.stage)),
        (1.0, lambda: step(new_world(level), level.stage, 0)),
    ):
        report(share)
        work()


class Loading(Scene):
    def __init__(
        self, app: App, work: Callable[[Callable[[float], None]], Level | None], then: Callable[[Level | None], None]
    ) -> None:
        super().__init__(app)
        self._shown = self._heading_for = 0.0
        self._work, self._then = concurrent.futures.ThreadPoolExecutor(1).submit(work, self._report), then
        self._petals = [Sketch(-0.3, -1, 0.3, 0) for _ in range(2)]
        for petal, colours in zip(self._petals, ((RAISED, RAISED), (ROSE, GOLD)), strict=True):
            petal.leaf(0, -0.2, 0, 0.8, *colours)

    def update(self, dt: float) -> None:
        self._shown += (self._heading_for - self._shown) * (1 - math.exp(-0.6 * dt))
        # Few frames, so that the work has the interpreter to itself.
        if not concurrent.futures.wait([self._work], 0.1).not_done:
            self._then(self._work.result())

    def draw(self, pen: Pen) -> None:
        pen.screen.blit(night(pen.screen.size))
        size = 90 * pen.scale
        for number in range(PETALS):
            petal = self._petals[number < self._shown * PETALS]
            petal.stamp_bent(pen.screen, *pen.to_pixels(640, 320), size, size, 360 * number / PETALS + 8 * self.age)
        if self.age > 1.2:
            pen.text("Waking the garden…", 640, 460, 26, align="centre")
            pen.text("The first start takes a little while. Later ones are quick.", 640, 498, 17, MUTED, "centre")

    def _report(self, share: float) -> None:
        self._heading_for = share
