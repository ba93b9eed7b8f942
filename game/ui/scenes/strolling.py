"""Walking in a garden, one's own or a friend's, and using whatever is at hand."""

import dataclasses
import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.campaign.pieces import plan
from game.engine import tiles
from game.engine import world as events
from game.engine.level import Cell, Level
from game.engine.world import new_world
from game.ui.app import App
from game.ui.art.colours import palette
from game.ui.scenes.playing import Playing
from game.ui.widgets.pen import Pen
from game.ui.yard import Yard


class Sight(NamedTuple):
    cell: Cell
    words: str
    use: Callable[[], None]
    height: float = 2.9
    reach: float = 1.0
    aside: float = 0
    """Tiles from its cell to the middle of its picture."""


@functools.cache
def _bare() -> Level:
    things = plan().things
    return dataclasses.replace(plan(), things=np.where(things == tiles.START, things, tiles.NOTHING))


class Strolling(Playing):
    place = "garden"

    def __init__(self, app: App) -> None:
        super().__init__(app, _bare(), new_world(_bare()), palette("garden"), None)

    def sights(self) -> list[Sight]:
        raise NotImplementedError

    def stroll(self, dt: float) -> int:
        happened = self.play(dt)
        if self.pressed & events.USE and (near := self._at_hand(self.sights())):
            self.app.audio.play("accept")
            near.use()
        return happened

    def carry_lantern(self) -> None:
        self.view.hero.carry(planted.flower if (planted := self.app.garden.planted) else None)

    def draw_yard(self, pen: Pen, yard: Yard) -> None:
        view, screen = self.view, pen.screen
        view.draw(screen, screen.get_rect(), lambda: yard.draw(screen, view.camera, view.now, view.at))

    def on_page(self, pen: Pen, cell: Cell, up: float = 0) -> tuple[float, float]:
        """The point this many tiles above a cell's foot."""
        return self.view.spot(pen, cell[0] + 0.5, cell[1] + 1 - up)

    def draw_sights(self, pen: Pen) -> None:
        """Name the one at hand. Any of them can be clicked."""
        sights, tile = self.sights(), self.view.camera.tile / pen.scale
        for sight in sights:
            (x, y), half = self.on_page(pen, sight.cell, sight.height), 0.8 * sight.reach * tile
            self.focus.offer(sight.cell, (x + sight.aside * tile - half, y, 2 * half, sight.height * tile), sight.use)
        if near := self._at_hand(sights):
            pen.prompt(("[use]", near.words), *self.on_page(pen, near.cell, near.height + 0.6), 18)

    def _at_hand(self, sights: list[Sight]) -> Sight | None:
        x, y = self.view.at
        near = [one for one in sights if abs(one.cell[0] + 0.5 - x) < one.reach and -0.1 < one.cell[1] + 1 - y < 1.5]
        return min(near, key=lambda one: abs(one.cell[0] + 0.5 - x), default=None)
