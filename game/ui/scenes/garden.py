"""The garden: a place to walk in, with pots, the herbarium's lectern and the gate."""

import dataclasses
import math

import numpy as np
import pygame

from game.base.paths import shipped
from game.campaign.record import Plant
from game.engine import tiles
from game.engine import world as events
from game.engine.level import Cell
from game.engine.world import new_world
from game.flowers.species import chart
from game.formats.level_text import read_level
from game.ui.app import App
from game.ui.art import props
from game.ui.art.colours import BLACK, INK, MUTED, colour_of, mix, palette, rgb
from game.ui.art.surfaces import bloom, shine
from game.ui.scenes.bench import Bench
from game.ui.scenes.herbarium import Herbarium
from game.ui.scenes.pause import Pause
from game.ui.scenes.playing import Playing
from game.ui.scenes.practice_litter import PracticeLitter
from game.ui.scenes.story import advice, awaiting, through_the_gate
from game.ui.widgets.pen import Pen

GATE_SIZE = 2.3
UNPLANTED = rgb("#4fd0c0")


class GardenScene(Playing):
    place = "garden"

    def __init__(self, app: App) -> None:
        plan = read_level(shipped("levels/garden.txt"))
        self._pots = sorted(plan.seeds, key=lambda cell: (-cell[1], abs(cell[0] - plan.start[0] - 0.1)))
        self._lectern, self._gate = plan.cells(tiles.CHECKPOINT)[0], plan.exits[0]
        level = dataclasses.replace(plan, things=np.where(plan.things == tiles.START, plan.things, tiles.NOTHING))
        super().__init__(app, level, new_world(level), palette("garden"), None)
        self._gate_for: tuple[int, int | None] | None = None

    def act(self, action: str) -> None:
        app = self.app
        if action == "back":
            app.push(Pause(app))
        elif action == "hint":
            app.push(Herbarium(app))
        elif action == "dials":
            app.garden.learn("dials")
            app.push(PracticeLitter(app))

    def update(self, dt: float) -> None:
        app = self.app
        if scene := awaiting(app):
            app.push(scene)
        else:
            self._prepare_gate()
            was_held = self.world.held
            if self.play(dt) & events.JUMPED:
                app.garden.learn("jump")
            if self.world.held & ~was_held & events.USE:
                self._use()

    def carry_lantern(self) -> None:
        self.view.hero.carry(planted.flower if (planted := self.app.garden.planted) else None)

    def _prepare_gate(self) -> None:
        record = self.app.garden.record
        if self._gate_for != (record.descents, record.planted):
            self._gate_for = record.descents, record.planted
            self.carry_lantern()

    def draw(self, pen: Pen) -> None:
        self.draw_scenery(pen, self._potted())
        garden = self.app.garden
        pen.panel((pen.left + 16, pen.top + 14, 268, 40), INK, 0.7, 20)
        pen.purse(garden.record.pollen, pen.left + 42, pen.top + 34)
        found = f"{len(garden.herbarium())} of {len(chart().species)} species"
        pen.text(found, pen.left + 266, pen.top + 34, 18, MUTED, "right")
        pen.phrase(
            ("[hint]", "Herbarium", "[dials]", "Dials", "[back]", "Pause"),
            pen.right - 20,
            pen.bottom - 24,
            14,
            align="right",
        )
        if said := advice(garden):
            pen.prompt(said.words, 640, pen.bottom - 66, 20)
        if (near := self._at_hand()) == self._gate:
            self.say_overhead(pen, ("[use]", "Go down"), near[0] + 0.5, near[1] - 3.6)
        elif near == self._lectern:
            self.say_overhead(pen, ("[use]", "Read the herbarium"), near[0] + 0.5, near[1] - 1.7)
        elif near:
            self.say_overhead(pen, ("[use]", f"Breed {self._potted()[near].name}"), near[0] + 0.5, near[1] - 2.3)

    def draw_scenery(self, pen: Pen, potted: dict[Cell, Plant]) -> None:
        self.view.draw(pen.screen, pen.screen.get_rect(), lambda: self._draw_furniture(pen.screen, potted))

    def fill_pots(self, plants: list[Plant]) -> dict[Cell, Plant]:
        """A plant keeps its pot until a newer one needs it."""
        return {self._pots[plant.number % len(self._pots)]: plant for plant in plants[-len(self._pots) :]}

    def _potted(self) -> dict[Cell, Plant]:
        return self.fill_pots(self.app.garden.record.plants)

    def _at_hand(self) -> Cell | None:
        at = self.view.at
        places = [(self._gate, 1.8), (self._lectern, 1.4), *((pot, 1.0) for pot in self._potted())]
        return next(
            (cell for cell, reach in places if abs(cell[0] + 0.5 - at.x) < reach and -0.1 < cell[1] + 1 - at.y < 1.5),
            None,
        )

    def _use(self) -> None:
        app, near = self.app, self._at_hand()
        if near:
            app.audio.play("accept")
        if near == self._gate:
            app.push(through_the_gate(app))
        elif near == self._lectern:
            app.push(Herbarium(app))
        elif near:
            app.push(Bench(app, self._potted()[near]))

    def _draw_furniture(self, screen: pygame.Surface, potted: dict[Cell, Plant]) -> None:
        camera, now, planted = self.view.camera, self.view.now, self.app.garden.planted
        tile, (x, y) = camera.tile, camera.to_screen(self._gate[0] + 0.5, self._gate[1] + 1)
        light = colour_of(planted.flower) if planted else UNPLANTED
        props.doorway(mix(light, BLACK, 0.85), mix(light, BLACK, 0.25)).stamp(screen, x, y, GATE_SIZE * tile)
        shine(screen, light, x, y - tile, 3 * tile, 0.35 + 0.08 * math.sin(2 * now))
        if planted:
            crest = bloom(planted.flower, round(1.25 * tile))
            screen.blit(crest, crest.get_rect(center=(x, y - 1.48 * GATE_SIZE * tile)))
        props.lectern().stamp(screen, *camera.to_screen(self._lectern[0] + 0.5, self._lectern[1] + 1), tile)
        for cell in self._pots:
            x, y = camera.to_screen(cell[0] + 0.5, cell[1] + 1)
            if plant := potted.get(cell):
                away = cell[0] + 0.5 - self.view.at.x
                brushed = 22 * away * math.exp(-away * away * 1.5) * (abs(cell[1] + 1 - self.view.at.y) < 2)
                lean, tall = 4 * math.sin(1.3 * now + cell[0]) + brushed, tile * (1.15 + 0.2 * (plant.number * 5 % 3))
                head = pygame.Vector2(x, y - 0.6 * tile) + pygame.Vector2(0, -tall).rotate(lean)
                shine(screen, colour_of(plant.flower), head.x, head.y, 1.8 * tile, 0.2)
                props.stem().stamp_bent(screen, x, y - 0.6 * tile, tile, tall, lean)
                picture = bloom(plant.flower, round(1.55 * tile))
                screen.blit(picture, picture.get_rect(center=head))
            props.pot().stamp(screen, x, y, tile)
