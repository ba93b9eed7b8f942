"""The gate: plant a flower, see the world that it grows, and go down."""

import pygame

from game.campaign.descents import next_order, next_place
from game.campaign.record import Plant
from game.engine.level import Level
from game.flowers.species import chart
from game.flowers.traits import traits
from game.ui.app import App
from game.ui.art import icons, props
from game.ui.art.colours import CARD, CREAM, GOLD, INK, MUTED, Palette, level_palette
from game.ui.art.plan import plan
from game.ui.art.surfaces import Size
from game.ui.scenes.descent import descend
from game.ui.scenes.page import Page, world_of
from game.ui.widgets.parts import PlantGrid, button
from game.ui.widgets.pen import Pen
from game.ui.wild_camera import fold

PICTURE = 784, 244, 432, 243


class Gate(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.garden.planted
        self._grid = PlantGrid(app.garden.record.plants, app.garden.planted)
        self._plant(app.garden.planted)
        self.focus.on = app.garden.planted.number

    def draw(self, pen: Pen) -> None:
        planted, place = self._planted, next_place(self.app.garden)
        self.begin_page(
            pen,
            "The gate",
            ("[move]", "Move", "[accept]", "Plant; again to go down", "[back]", "Back"),
        )
        pen.text(
            "The ruin grows wilds and tombs by turns, in the image of the flower planted here.",
            1240,
            58,
            18,
            MUTED,
            "right",
        )
        self._grid.draw(self, pen, {planted.number: "Planted"}, self._choose)
        pen.panel((760, 108, 480, 556), CARD, 1, 18)
        pen.flower(planted.flower, 838, 176, 108)
        pen.text(f"{place} of the", 910, 154, 18, MUTED)
        pen.text(chart().species[planted.species].name, 910, 188, 32, CREAM, widest=310)
        pen.panel(PICTURE, INK, 1, 8)
        if self._growth.future.done() and not self._growth.future.exception():
            self._draw_level(pen, self._growth.future.result())
        else:
            pen.text("Growing…", 1000, 365, 20, GOLD, "centre")
        seen = self._traits
        causes = (
            f"{seen.petals} petals, hue",
            f"{seen.layers} layer{'s' * (seen.layers > 1)}",
            "Spiky" if seen.spikiness > 0.6 else "Soft" if seen.spikiness < 0.25 else "Pointed",
        )
        for number, (cause, effect) in enumerate(zip(causes, world_of(planted.flower, place), strict=True)):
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
        self._planted, self._traits, self._growth = (
            plant,
            traits(plant.flower),
            self.app.glasshouse.grow(next_order(self.app.garden))[0],
        )
        self._picture: tuple[float, pygame.Surface, list[tuple[float, float]]] | None = None

    def _go_down(self) -> None:
        self.app.swap(descend(self.app))

    def _draw_level(self, pen: Pen, level: Level) -> None:
        if not self._picture or self._picture[0] != pen.scale:
            size = pen.pixels(PICTURE[2]), pen.pixels(PICTURE[3])
            self._picture = pen.scale, *_folded_plan(level, level_palette(level, self._planted.flower), size)
        _, picture, places = self._picture
        pen.picture(picture, PICTURE[0] + PICTURE[2] / 2, PICTURE[1] + PICTURE[3] / 2)
        marks = [props.lever_arm(props.lever_colour(lever)) for lever in level.levers]
        marks += [props.seed(GOLD, False)] * len(level.seeds) + [props.doorway(CREAM, GOLD)]
        for mark, (x, y) in zip(marks, places, strict=True):
            pen.icon(mark, PICTURE[0] + x * PICTURE[2], PICTURE[1] + y * PICTURE[3], 15)


def _folded_plan(level: Level, colours: Palette, size: Size) -> tuple[pygame.Surface, list[tuple[float, float]]]:
    """The picture, and where its levers, seeds and exit are, as shares of its sides."""
    # Folded on a larger sheet and then shrunk, so that a tile need not be a whole number of pixels.
    sheet = pygame.Surface((2 * PICTURE[2], 2 * PICTURE[3]), depth=32)
    sheet.fill(INK)
    tile, strips = fold((level.width, level.height), sheet.get_rect().inflate(-8, -8), 64)
    whole = plan(level, colours, tile)
    sheet.blits([(whole, corner, [side * tile for side in cells]) for cells, corner in strips])
    places = [
        ((x + (column - cells.x + 0.5) * tile) / sheet.width, (y + (row - cells.y + 0.8) * tile) / sheet.height)
        for column, row in (*level.lever_cells, *level.seeds, level.exits[0])
        for cells, (x, y) in strips
        if cells.collidepoint(column, row)
    ]
    return pygame.transform.smoothscale(sheet, size), places
