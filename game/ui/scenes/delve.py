"""Playing a level: levers and their previews, the hint, and the way to the map and the dials."""

import math
from collections.abc import Callable

import numpy as np

from game.base.errors import BadInput
from game.engine import world as events
from game.engine.level import Cell, Level
from game.engine.movement import NOWHERE, middle_row
from game.engine.tick import lever_at_hand
from game.engine.world import TILE, World, is_over
from game.flowers.genome import Flower
from game.nursery.codes import code_of
from game.prover.guide import Guide
from game.prover.vaults.guide import tomb_of
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import FAINT, Palette, level_palette
from game.ui.art.surfaces import Size
from game.ui.camera import whole_level_box
from game.ui.painting_ahead import paint_beside_dials, paint_level_ahead, paint_state_ahead
from game.ui.scenes import hud
from game.ui.scenes.foresight import Foresight, Preview, legend, openings
from game.ui.scenes.lessons import Lessons
from game.ui.scenes.pause import Pause
from game.ui.scenes.playing import Playing
from game.ui.scenes.tomb_map import TombMap
from game.ui.scenes.tuning import Tuning, place_of
from game.ui.vaults.chart import VaultMap
from game.ui.vaults.prompts import draw_vault_bars
from game.ui.vaults.steward import DEEDS, Steward
from game.ui.widgets.pen import Pen, Phrase
from game.workshop.runs import keep_run

LINGER = 0.25
"""Seconds at a lever before the camera eases out, so that running past leaves it alone."""
ADMIRE = 3.5
"""Seconds after a pull in which its result is shown, before the preview of undoing it."""
AT_REST = 40
NEARBY = 6
OPENING_LOOK, HINT_LOOK, FAREWELL = 2.2, 2.5, 1.0
WORTH_SAVING = events.PULLED | events.GOT_SEED | events.UNLOCKED | events.MARKED | events.HURT | events.WON | DEEDS
WORTH_SAVING |= events.ENTERED


class Delve(Playing):
    """What becomes of a finished level, and of one regrown by the dials, is left to subclasses."""

    teaches = True
    """Whether what is done here counts as the player's having learned it."""

    def __init__(
        self,
        app: App,
        level: Level,
        world: World,
        lantern: Flower | None,
        found_levers: set[int],
        colours: Palette | None = None,
    ) -> None:
        super().__init__(app, level, world, colours or level_palette(level, lantern), lantern)
        self.place = place_of(level)
        self._steward = Steward(app, self.view) if level.vault else None
        self.levers, self.found_levers = level.lever_cells, found_levers
        self.standing: hud.Standing | None = None
        self.foresight = Foresight(level, app.painter)
        app.painter.submit(paint_level_ahead, level, self.view.colours, app.screen.size)
        if level.vault and level.origin:
            app.painter.submit(paint_beside_dials, level, self.view.colours, app.screen.size)
        self._lessons = Lessons(app.garden, self.view)
        self._hinted: Cell | None = None
        self._lingered = self._over_for = self._admiring_until = 0.0
        self._looking = OPENING_LOOK if self.levers and not level.vault else 0
        self._painted: set[tuple[int, Size]] = set()
        self.view.camera.pulled_back = float(bool(self._looking))

    @property
    def muse(self) -> Flower | None:
        return self.lantern

    @property
    def par(self) -> int | None:
        return self.foresight.guide.result().par if self.foresight.guide.done() else None

    @property
    def trail(self) -> list[Cell]:
        """The hinted way through a vault."""
        return self._steward.trail if self._steward else []

    @property
    def dials_prompt(self) -> Phrase:
        return ("[dials]", "Dials") if self.level.origin else ()

    def finish(self) -> None:
        raise NotImplementedError

    def play_regrown(self, level: Level) -> None:
        raise NotImplementedError

    def way_to_leave(self) -> tuple[str, Callable[[], None]]:
        raise NotImplementedError

    def made_progress(self, hinted: bool = False) -> None:
        """Something has happened that is worth saving."""

    def act(self, action: str) -> None:
        app = self.app
        if is_over(self.world):
            return
        self._looking = 0
        if action == "back":
            self.interrupt()
        elif action == "map":
            app.audio.play("accept")
            app.push((VaultMap if self.level.vault else TombMap)(app, self))
        elif action == "hint" and self._steward:
            self._steward.ask_the_way()
        elif action == "hint" and self.levers:
            self._hint()
        elif action == "dials":
            try:
                app.push(Tuning(app, self.level, self.lantern, self.play_regrown, self.view.camera))
                app.garden.learn("dials")
            except BadInput as error:
                app.refuse(str(error))

    def interrupt(self) -> None:
        self.made_progress()
        if self.app.scene is self and not is_over(self.world):
            origin = self.level.origin
            footnote = (
                f"{self.level.title or origin.generator.capitalize()} · seed {origin.seed}"
                if origin
                else self.level.title
            )
            leaving, dials = self.way_to_leave(), "".join(map(str, self.dials_prompt[1:]))
            self.app.push(Pause(self.app, leaving, footnote=footnote or " ", code=self.share_code(), dials=dials))

    def share_code(self) -> Callable[[], str]:
        code = _code(self.level)
        return lambda: code

    def update(self, dt: float) -> None:
        if self._lever_at_hand() is None:
            self._lingered = 0
        elif abs(self.world.vx) < AT_REST:
            self._lingered += dt
        self._looking -= dt
        happened = self.play(dt, self._lingered > LINGER or self._looking > 0)
        if happened & events.PULLED:
            self._hinted, self._lingered, self._admiring_until = None, 2 * LINGER, self.age + ADMIRE
        if happened & events.WON and self.level.style and not self.level.vault:
            self.app.grower.submit(keep_run, self.level, np.array(self.held[: self.world.tick], np.uint8))
        if happened & WORTH_SAVING:
            self.made_progress()
        if self._steward:
            self.place = self._steward.place
            if (found := self._steward.update(happened)) is not None:
                self._give_hint(found)
        if self.teaches:
            self._lessons.update(dt, happened)
        self._look_ahead()
        if is_over(self.world):
            self._over_for += dt
            if self._over_for > FAREWELL:
                self.finish()

    def draw(self, pen: Pen) -> None:
        lever = self._lever_at_hand()
        preview = None if lever is None or self.age < self._admiring_until else self._preview(lever)
        self.draw_tomb(pen, preview)
        if lever is not None:
            marks = legend(self.level, self.world, preview.shift) if preview and self.view.camera.pulled_back else ()
            words = hud.lever_prompt(self.level.levers[lever], bool(self.world.levers >> lever & 1))
            pen.prompt(("[use]", words, *((icons.divider(FAINT), *marks) if marks else ())), 640, pen.bottom - 28, 18)
        elif lesson := self._lessons.phrase:
            pen.prompt(lesson, 640, pen.bottom - 28, 18)
        else:
            keys = (
                "[map]",
                "Map",
                *(("[hint]", "Hint") if self.levers or self._steward else ()),
                "[rewind]",
                "Back to lever" if self._marked_at_a_lever() else "Back to lamp",
            )
            pen.prompt((*keys, *self.dials_prompt), pen.right, pen.bottom - 24, 14)

    def draw_tomb(self, pen: Pen, preview: Preview | None) -> None:
        view = self.view
        view.draw(
            pen.screen,
            whole_level_box(pen.screen.size),
            lambda: self.foresight.draw(pen.screen, view.camera, preview, view.now),
        )
        if view.camera.pulled_back == 1:
            if preview:
                hud.draw_openings(pen, view, list(openings(self.level, self.world, preview.shift)))
            hud.draw_labels(pen, view, point_out_player=not preview or self._lever_at_hand() is None)
        elif self.level.style and not view.camera.pulled_back:
            hud.draw_seed_pointers(pen, view)
        if self._steward:
            self._steward.draw_trail()
            draw_vault_bars(pen, view)
        if hinted := self._hinted or next(reversed(self.trail), None):
            hud.draw_hint(pen, view, hinted, pointing=not self.trail)
        hud.draw_bars(pen, view, self.par, self.lantern, self.standing)

    def _marked_at_a_lever(self) -> bool:
        return (self.world.mark_x // TILE, self.world.mark_y // TILE - 1) in self.levers

    def _lever_at_hand(self) -> int | None:
        column = lever_at_hand(self.world, self.level.stage)
        return None if column == NOWHERE else self.levers.index((column, middle_row(self.world)))

    def _preview(self, lever: int) -> Preview | None:
        state, cell = int(self.world.levers), self.levers[lever]
        return self.foresight.ask((state, cell, state ^ 1 << lever, cell), self.view.camera.far_tile)

    def _look_ahead(self) -> None:
        """Have the pictures ready for this state, and for the pull of any lever that is close."""
        camera, state = self.view.camera, int(self.world.levers)
        if camera.near_tile == 1:
            return
        close = [number for number, cell in enumerate(self.levers) if math.dist(cell, self.view.at) < NEARBY]
        self.found_levers.update(close)
        for lever in close:
            self._preview(lever)
        if self.level.vault and not tomb_of(self.level).holds((int(self.view.at.x), int(self.view.at.y) - 1)):
            return
        wanted = {(each, self.app.screen.size) for each in (state, *(state ^ 1 << lever for lever in close))}
        for each, window in wanted - self._painted:
            self.app.painter.submit(paint_state_ahead, self.level, each, self.view.colours, window)
        self._painted = wanted

    def _hint(self) -> None:
        guide = self.foresight.guide.result()
        assert isinstance(guide, Guide)
        if stop := guide.next_stop(self.world):
            self._hinted, self._looking = stop, HINT_LOOK
        self._give_hint(bool(stop))

    def _give_hint(self, found: bool) -> None:
        if found:
            self.app.audio.play("hint")
            self.made_progress(hinted=True)
        else:
            self.app.refuse(("No hint from here. Stand on firm ground, or", "[rewind]", "rewind"))


def _code(level: Level) -> str:
    try:
        return str(code_of(level))
    except BadInput:
        return ""
