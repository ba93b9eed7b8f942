"""The gate: plant a flower, see the tomb that it grows, and go down."""

import pygame

from game.campaign.record import Plant
from game.engine.level import Level
from game.flowers.species import chart
from game.flowers.traits import traits
from game.ui.app import App
from game.ui.art import icons, props
from game.ui.art.colours import CARD, CREAM, GOLD, INK, MUTED, tomb_palette
from game.ui.art.plan import plan
from game.ui.scenes.descent import descend
from game.ui.scenes.page import Page, world_of
from game.ui.widgets.parts import PlantGrid, button
from game.ui.widgets.pen import Pen

PICTURE = 784, 244, 432, 243


class Gate(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.garden.planted
        self._grid = PlantGrid(app.garden.record.plants, app.garden.planted)
        self._plant(app.garden.planted)
        self.focus.on = app.garden.planted.number

    def draw(self, pen: Pen) -> None:
        planted = self._planted
        self.begin_page(
            pen,
            "The gate",
            ("[left]", "[right]", "[up]", "[down]", "Move", "[Enter]", "Plant; again to go down", "[Esc]", "Back"),
        )
        pen.text("The ruin grows a tomb in the image of the flower planted here.", 1240, 58, 18, MUTED, "right")
        self._grid.draw(self, pen, {planted.number: "Planted"}, self._choose)
        pen.panel((760, 108, 480, 556), CARD, 1, 18)
        pen.flower(planted.flower, 838, 176, 108)
        pen.text("Tomb of the", 910, 154, 18, MUTED)
        pen.text(chart().species[planted.species].name, 910, 188, 32, CREAM, widest=310)
        pen.panel(PICTURE, INK, 1, 8)
        if self._growth.future.done() and not self._growth.future.exception():
            self._draw_tomb(pen, self._growth.future.result())
        else:
            pen.text("Growing…", 1000, 365, 20, GOLD, "centre")
        seen = self._traits
        causes = (
            f"{seen.petals} petals, hue",
            f"{seen.layers} layer{'s' * (seen.layers > 1)}",
            "Spiky" if seen.spikiness > 0.6 else "Soft" if seen.spikiness < 0.25 else "Pointed",
        )
        for number, (cause, effect) in enumerate(zip(causes, world_of(planted.flower), strict=True)):
            pen.text(cause, 928, 510 + 26 * number, 17, MUTED, "right")
            pen.icon(icons.arrow("right", GOLD), 946, 510 + 26 * number, 12)
            pen.text(effect, 964, 510 + 26 * number, 17)
        button(self, pen, "Go down", (784, 592, 432, 52), self._go_down)
        self.focus.draw_ring(pen)

    def _choose(self, plant: Plant) -> None:
        if plant is self._planted:
            self._go_down()
        else:
            self._plant(plant)

    def _plant(self, plant: Plant) -> None:
        self.app.garden.plant_at_gate(plant)
        self._planted, self._traits, self._growth = plant, traits(plant.flower), self.app.next_tomb()
        self._colours = tomb_palette(plant.flower)
        self._picture: tuple[float, pygame.Surface] | None = None

    def _go_down(self) -> None:
        self.app.swap(descend(self.app))

    def _draw_tomb(self, pen: Pen, level: Level) -> None:
        tile = min(PICTURE[2] / level.width, PICTURE[3] / level.height)
        if not self._picture or self._picture[0] != pen.scale:
            size = pen.pixels(tile * level.width), pen.pixels(tile * level.height)
            self._picture = pen.scale, pygame.transform.smoothscale(plan(level, self._colours, 4), size)
        x, y = PICTURE[0] + PICTURE[2] / 2, PICTURE[1] + PICTURE[3] / 2
        pen.picture(self._picture[1], x, y)
        marks = [
            (cell, props.lever_arm(props.lever_colour(lever)))
            for cell, lever in zip(level.lever_cells, level.levers, strict=True)
        ]
        marks += [(cell, props.seed(GOLD, False)) for cell in level.seeds] + [
            (level.exits[0], props.doorway(CREAM, GOLD))
        ]
        for (column, row), mark in marks:
            pen.icon(mark, x + (column + 0.5 - level.width / 2) * tile, y + (row + 0.8 - level.height / 2) * tile, 15)
