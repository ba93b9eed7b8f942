"""The map: the whole level, and a preview of any levers already found, singly or together."""

from functools import partial
from typing import Protocol

from game.engine.level import Level
from game.engine.world import World
from game.ui.app import App
from game.ui.art import props
from game.ui.art.colours import CREAM, FAINT, INK, RAISED
from game.ui.diorama import Diorama
from game.ui.scenes.foresight import Foresight, Preview, legend
from game.ui.scenes.hud import lever_action, lever_name
from game.ui.scenes.page import Page
from game.ui.widgets.pen import Pen, Phrase


class Mapped(Protocol):
    level: Level
    world: World
    view: Diorama
    foresight: Foresight
    found_levers: set[int]

    def draw_tomb(self, pen: Pen, preview: Preview | None) -> None: ...


class TombMap(Page):
    def __init__(self, app: App, tomb: Mapped) -> None:
        super().__init__(app)
        self._tomb = tomb
        self._imagined: list[int] = []

    def act(self, action: str) -> None:
        super().act("back" if action == "map" else action)

    def update(self, dt: float) -> None:
        self._tomb.view.update(dt, None, True)

    def draw(self, pen: Pen) -> None:
        tomb, preview = self._tomb, None
        level, state = tomb.level, int(tomb.world.levers)
        if self._imagined:
            here, there = (level.lever_cells[self._imagined[end]] for end in (0, -1))
            question = state, here, state ^ sum(1 << lever for lever in self._imagined), there
            preview = tomb.foresight.ask(question, tomb.view.camera.far_tile)
        tomb.draw_tomb(pen, preview)

        width = min(196, 1240 // max(len(level.levers), 1))
        for number, lever in enumerate(level.levers):
            x, y, chosen = 644 + width * (number - len(level.levers) / 2), pen.bottom - 48, number in self._imagined
            box, found = (x, y, width - 8, 40), number in tomb.found_levers
            if found:
                self.focus.offer(number, box, partial(self._imagine, number))
            pen.panel(box, props.lever_colour(lever) if chosen else RAISED if found else INK, 0.95, 13)
            words = lever_action(lever, bool(state >> number & 1)) if found else "Not visited yet"
            colour = INK if chosen else CREAM if found else FAINT
            pen.text(f"{lever_name(number)}  {words}", x + width / 2 - 4, y + 20, 17, colour, "centre", width - 24)
        self.focus.draw_ring(pen)
        keys: Phrase = ("[accept]", "Imagine it pulled", "[map]", "Close") if tomb.found_levers else ("[map]", "Close")
        pen.prompt(legend(level, tomb.world, preview.shift) if preview else keys, 640, pen.top + 68, 15)

    def _imagine(self, lever: int) -> None:
        if lever in self._imagined:
            self._imagined.remove(lever)
        else:
            self._imagined.append(lever)
