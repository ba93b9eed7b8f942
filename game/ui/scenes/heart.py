"""The door to the Heart: plant a flower that you bred, and see whether it grows a way through."""

from concurrent.futures import Future

import pygame

from game.campaign import milestones
from game.campaign.heart import Heart, dials_for
from game.campaign.heart_record import CHAMBERS
from game.campaign.record import Plant
from game.flowers.genome import Flower
from game.generators.heart.bones import Dials
from game.generators.heart.chambers import Chamber, grow_chamber
from game.ui.app import App
from game.ui.art import heartstone, icons
from game.ui.art.backdrop import backdrop, draw_motes
from game.ui.art.colours import CARD, CREAM, FAINT, GAINED, GOLD, INK, MUTED, ROSE, palette
from game.ui.blossoms import burst
from game.ui.camera import ease
from game.ui.chamber_view import ChamberView, paint_chamber_ahead
from game.ui.scenes.crossing import Crossing
from game.ui.scenes.ending import Ending
from game.ui.scenes.page import Page
from game.ui.widgets.flower_strip import FlowerStrip
from game.ui.widgets.parts import button
from game.ui.widgets.pen import Pen

PICTURE = 20, 72, 1240, 396
UNPLANTED = Dials(petals=0, layers=0, spikiness=0, warmth=0.6)
ORDINALS = "First", "Second", "Third"


def describe(dials: Dials, dial: str) -> str:
    """One trait, in the player's words."""
    spikiness, warmth = dials.spikiness, dials.warmth
    return {
        "petals": f"{dials.petals} petals",
        "layers": f"{dials.layers} layer{'s' * (dials.layers > 1)}",
        "spikiness": ("Round", "Tapered", "Spiky", "Very spiky")[sum(spikiness > step for step in (0.36, 0.64, 0.78))],
        "warmth": ("Cold", "Cool", "Mild", "Warm", "Hot")[sum(warmth > step for step in (0.14, 0.4, 0.6, 0.86))],
    }[dial]


class HeartDoor(Page):
    place = "heart"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._heart = Heart(app.garden)
        self._verdicts: dict[int, bool] = {}
        self._strip: FlowerStrip | None = None
        self._planted: Plant | None = None
        self._growing: tuple[Plant, Future[Chamber]] | None = None
        self._view: ChamberView | None = None
        if self._heart.chamber < CHAMBERS:
            self._view = ChamberView(grow_chamber(self._heart.design, UNPLANTED))
            if self._heart.open and (candidates := self._heart.candidates()):
                self._strip = FlowerStrip(self, candidates, self._plant, self._cross)
                self.focus.on = self._strip.chosen.number
                self._plant(self._strip.chosen)
        app.audio.play("heartbeat")

    @property
    def muse(self) -> Flower | None:
        return keys[-1].flower if (keys := self._heart.keys) else super().muse

    def update(self, dt: float) -> None:
        if not (view := self._view):
            return
        if self._growing and self._growing[1].done():
            (plant, growth), self._growing = self._growing, None
            view.regrow(growth.result(), plant.flower)
            self._planted, self._verdicts[plant.number] = plant, view.chamber.passable
            self.app.audio.play("place")
        if view.update(dt) and view.chamber.passable:
            self.app.audio.play("unlocked")

    def draw(self, pen: Pen) -> None:
        if self._view:
            self._draw_chamber(pen, self._view)
        else:
            self._draw_awake(pen)
        self.focus.draw_ring(pen)

    def _plant(self, plant: Plant) -> None:
        def grow(box: pygame.Rect) -> Chamber:
            chamber = grow_chamber(design, dials_for(plant.flower))
            paint_chamber_ahead(chamber, self.app.screen.size, box)
            return chamber

        design = self._heart.design
        if self._growing:
            self._growing[1].cancel()
        self._growing = plant, self.app.painter.submit(grow, Pen(self.app.screen).rect(PICTURE))

    def _cross(self) -> None:
        if self._growing or not (self._planted and self._view):
            self.app.refuse("Still growing")
        elif self._view.chamber.passable:
            self.app.audio.play("door")
            self.app.push(Crossing(self.app, self._planted, self._go_on))
        else:
            self.app.refuse("No way through yet. Try another flower, or go and breed one")

    def _go_on(self) -> None:
        app = self.app
        if self._heart.chamber == CHAMBERS:
            app.show(app.scenes[0], Ending(app))
        else:
            app.show(*app.scenes[: app.scenes.index(self)], HeartDoor(app))
            app.tell(f"{self._heart.keys[-1].name} has taken root. Further in, something stirs")

    def _draw_chamber(self, pen: Pen, view: ChamberView) -> None:
        view.draw(pen, pen.rect(PICTURE))
        self._draw_heading(pen)
        pen.slide = 22 * (1 - ease(self.age / 0.3))
        pen.panel((20, 496, 1240, 186), INK, 0.92, 22)
        if not self._strip:
            closed = f"The Heart opens at {milestones.HEART.species} species"
            reason = "Only a flower that you bred will take root here" if self._heart.open else closed
            pen.text(reason, 640, 556, 22, CREAM, "centre", 1100)
            button(self, pen, "Back", (540, 596, 200, 46), self.leave)
            return
        chamber = view.chamber
        if self._planted:
            self._draw_causes(pen, self._planted, chamber)
            pen.prompt((icons.heart(GAINED) if chamber.passable else icons.cross(ROSE), chamber.advice), 640, 470, 17)
        self._strip.draw(pen, 574, self._verdicts)
        button(self, pen, self._strip.order, (850, 513, 170, 44), self._strip.reorder, name="order")
        button(self, pen, "Cross", (1032, 513, 206, 44), self._cross, dim=not chamber.passable)
        keys = "[left]", "[right]", "Plant another", *(("[accept]", "Cross") if chamber.passable else ())
        pen.prompt((*keys, "[back]", "Leave, and come back later"), 640, 701, 14)

    def _draw_heading(self, pen: Pen) -> None:
        design, keys = self._heart.design, self._heart.keys
        pen.panel((20, 10, 1240, 56), INK, 0.8, 28)
        pen.text(design.name, 46, 38, 28, widest=230)
        pen.text(f"“{design.riddle}”", 640, 38, 23, GOLD, "centre", 660)
        pen.text(f"{ORDINALS[len(keys)]} chamber", 1104, 38, 15, MUTED, "right", 126)
        for number in range(CHAMBERS):
            x = 1138 + 44 * number
            if number < len(keys):
                pen.flower(keys[number].flower, x, 38, 42, burst(self.age - 0.3) if number == len(keys) - 1 else 1)
            else:
                pen.panel((x - 14, 24, 28, 28), GOLD if number == len(keys) else FAINT, 1, 14, outline=2)

    def _draw_causes(self, pen: Pen, plant: Plant, chamber: Chamber) -> None:
        pen.flower(plant.flower, 68, 535, 56)
        pen.text(plant.name, 106, 535, 21, widest=120)
        for number, (dial, effect) in enumerate(chamber.grown.items()):
            x, blamed = 240 + 302 * number, dial == chamber.lacking
            pen.panel((x, 513, 294, 44), CARD, 1, 13)
            if blamed:
                pen.panel((x, 513, 294, 44), ROSE, 1, 13, outline=2)
            pen.text(describe(dials_for(plant.flower), dial), x + 92, 535, 17, MUTED, "right", 84)
            pen.icon(icons.cross(ROSE) if blamed else icons.arrow("right", GOLD), x + 108, 535, 13)
            pen.text(effect, x + 124, 535, 17, CREAM, widest=162)

    def _draw_awake(self, pen: Pen) -> None:
        colours, keys = palette("heart"), self._heart.keys
        backdrop(colours, pen.screen.size).draw(pen.screen, 12 * self.age, 0.5)
        flowers = [key.flower for key in keys]
        heartstone.draw(pen.screen, pen.to_pixels(640, 270), 44 * pen.scale, self.age, flowers, [1] * len(keys), 1)
        draw_motes(pen.screen, colours.mote, 0, 0, self.age)
        pen.slide = 22 * (1 - ease(self.age / 0.3))
        pen.panel((340, 478, 600, 200), INK, 0.85, 22)
        pen.text("The Heart is awake", 640, 524, 34, CREAM, "centre", 560)
        pen.text(
            "{}, {} and {} keep it company".format(*(key.name for key in keys)), 640, 566, 18, MUTED, "centre", 560
        )
        button(self, pen, "Watch the ending again", (370, 606, 330, 48), lambda: self.app.push(Ending(self.app)))
        button(self, pen, "Back", (714, 606, 196, 48), self.leave)
