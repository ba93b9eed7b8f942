"""Arranging the garden: a cursor that hops from spot to spot, and the catalogue of things to set there."""

import math
from collections.abc import Callable
from functools import partial

from pygame import Vector2

from game.base.errors import Unmet
from game.campaign import prices
from game.campaign.grounds import Grounds, spots
from game.campaign.pieces import POTS, Kind, Piece
from game.campaign.record import Plant
from game.engine.level import Cell
from game.ui.app import App
from game.ui.art import icons
from game.ui.art.colours import CARD, CREAM, FAINT, GOLD, MUTED, RAISED, mix
from game.ui.ornament_show import STILLS, draw_piece
from game.ui.scenes.choosing import KEYS, Choices, Errands, Picker
from game.ui.scenes.page import Page
from game.ui.scenes.strolling import Strolling
from game.ui.widgets.pen import Pen
from game.ui.yard import Yard

BACKING = mix(RAISED, FAINT, 0.45)
SLACK = 10
"""How far the cursor strays, in tiles, before the view follows. Any less, and spots would slide from under a mouse."""


class Arranging(Page):
    def __init__(self, app: App, garden: Strolling, yard: Callable[[], Yard]) -> None:
        super().__init__(app)
        self._garden, self._yard, self._grounds = garden, yard, Grounds(app.garden)
        self._carried: Piece | None = None
        self._eye = Vector2(garden.view.at)
        self._cell = self.focus.on = min(spots(), key=self._eye.distance_to)

    def leave(self) -> None:
        if self._carried:
            self._carried = None
        else:
            super().leave()

    def update(self, dt: float) -> None:
        view, self._cell = self._garden.view, next((cell for cell in spots() if cell == self.focus.on), self._cell)
        self._eye.x = min(max(self._eye.x, self._cell[0] - SLACK), self._cell[0] + SLACK)
        view.update(dt, None, False)
        view.camera.follow(self._eye, 0, True, dt)

    def draw(self, pen: Pen) -> None:
        garden, yard = self._garden, self._yard()
        yard.pieces = [piece for piece in yard.pieces if piece is not self._carried]
        garden.draw_yard(pen, yard)
        tile = garden.view.camera.tile / pen.scale
        for cell in spots():
            x, y = garden.on_page(pen, cell)
            self.focus.offer(cell, (x - tile / 2, y - tile, tile, tile), partial(self._press, cell))
            pen.panel((x - 3, y + 8, 6, 6), CREAM, 0.7, 3)
        if self._carried:
            at = pen.to_pixels(*garden.on_page(pen, self._cell, 0.45 + 0.08 * math.sin(5 * self.age)))
            draw_piece(pen.screen, self._carried.kind, *at, garden.view.camera.tile, self.age)
        self.focus.draw_ring(pen, 9)
        x, y = garden.on_page(pen, self._cell, -0.9 - 0.1 * math.sin(5 * self.age))
        pen.glow(GOLD, x, y - 1.4 * tile, 1.6 * tile, 0.4)
        pen.icon(icons.arrow("up", GOLD), x, y, 30)
        piece = self._grounds.at(self._cell)
        verb = "Set it down" if self._carried else piece.kind.capitalize() if piece else "Put something here"
        keys = "[move]", "Move", "[accept]", verb, "[back]", "Put it back" if self._carried else "Done"
        pen.prompt(keys, 640, pen.bottom - 44)

    def _press(self, cell: Cell) -> None:
        app, piece = self.app, self._grounds.at(cell)
        if self._carried:
            self._grounds.move(self._carried, cell)
            self._carried = None
            self._settle(cell)
        elif piece:
            choices: Choices = [("Move", partial(self._lift, piece)), ("Put away", partial(self._put_away, piece))]
            if piece.is_pot:
                choices.insert(1, ("Choose its flower", partial(choose_flower, app, piece)))
            app.push(Errands(app, piece.kind.capitalize(), choices))
        else:
            app.push(Catalogue(app, cell, self._settle))

    def _lift(self, piece: Piece) -> None:
        self._carried = piece

    def _put_away(self, piece: Piece) -> None:
        self._grounds.put_away(piece)
        self._settle(self._cell)

    def _settle(self, cell: Cell) -> None:
        self.app.audio.play("place")
        self._garden.view.particles.sparks(cell[0] + 0.5, cell[1] + 0.5, GOLD, 12)


class Catalogue(Page):
    def __init__(self, app: App, cell: Cell, settle: Callable[[Cell], None]) -> None:
        super().__init__(app)
        self._cell, self._settle, self._grounds = cell, settle, Grounds(app.garden)

    def draw(self, pen: Pen) -> None:
        pollen = self.app.garden.record.pollen
        self.begin_page(pen, "Pots and ornaments", KEYS)
        pen.purse(pollen, 1190, 54)
        for place, (kind, price) in enumerate(prices.PIECES.items()):
            x, y, stored = 40 + 202 * (place % 6), 96 + 194 * (place // 6), len(self._grounds.stored(kind))
            self.focus.offer(kind, box := (x, y, 190, 184), partial(self._choose, kind))
            pen.panel(box, CARD, 1, 13)
            pen.panel((x + 6, y + 6, 178, 120), BACKING, 1, 9)
            tile = min(106 / STILLS[kind]().height, 96 if kind in POTS else 42) * pen.scale
            draw_piece(pen.screen, kind, *pen.to_pixels(x + 95, y + 120), round(tile), self.age)
            pen.text(kind.capitalize(), x + 95, y + 142, 17, CREAM, "centre", 170)
            cost = f"{stored} in the shed" if stored else f"{price} pollen"
            pen.text(cost, x + 95, y + 167, 15, GOLD if stored or price <= pollen else MUTED, "centre", 170)
        self.focus.draw_ring(pen)

    def _choose(self, kind: Kind) -> None:
        try:
            self._grounds.set_out(kind, self._cell)
            self.app.pop()
            self._settle(self._cell)
        except Unmet as reason:
            self.app.refuse(str(reason))


def choose_flower(app: App, pot: Piece) -> None:
    def pot_up(plant: Plant) -> None:
        Grounds(app.garden).pot_up(pot, plant)
        app.audio.play("place")
        app.pop()

    app.push(Picker(app, "A flower for this pot", app.garden.living(), pot_up))
