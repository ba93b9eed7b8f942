"""Worn charms as they are seen and heard below: on the HUD, round the player, and in the landing's satchel."""

import math

from pygame import Vector2

from game.campaign.charms.terms import EFFECTS
from game.campaign.charms.worn import Drew, Sign, Warded, Woke, Worn
from game.engine.level import Cell
from game.engine.world import is_taken
from game.flowers.genome import Flower
from game.ui.art import props
from game.ui.art.colours import CREAM, CRUMBLES, FAINT, GOLD, INK
from game.ui.audio import Audio
from game.ui.camera import ease
from game.ui.charms.cards import colour_of_charm, draw_medallion
from game.ui.charms.emblems import GIFTS, gift_emblem
from game.ui.diorama import Diorama
from game.ui.widgets.pen import Pen

SHOWN, FLIGHT, RISE = 2.6, 0.35, 1.1
SOUNDS: dict[type, str] = {Woke: "charm", Drew: "pollen", Warded: "warded"}
FIREFLIES = 5
CENTRE = Vector2(0.5, 0.5)


def draw_worn(pen: Pen, worn: Worn, x: float, y: float, pitch: float, size: float) -> None:
    """Each with the wakings that it has left."""
    for place, card in enumerate(worn.wearing.cards):
        at, asleep = x + pitch * place, worn.asleep(place)
        draw_medallion(pen, card, at, y, size, asleep and not worn.gifts[EFFECTS[card.effect].gift])
        pen.panel((at + 0.4 * size - 11, y + 0.36 * size - 9, 22, 18), INK, 1, 9)
        pen.text(str(worn.left(place)), at + 0.4 * size, y + 0.36 * size, 13, FAINT if asleep else CREAM, "centre")


class Signs:
    def __init__(self, worn: Worn, view: Diorama, audio: Audio, seeds: dict[Cell, Flower]) -> None:
        self._worn, self._view, self._audio, self._seeds = worn, view, audio, seeds
        self._lately: dict[Sign, float] = {}
        """When each last happened."""

    def update(self) -> bool:
        """Returns whether a charm has just done anything."""
        view, (signs, self._worn.signs) = self._view, (self._worn.signs, [])
        self._lately = {sign: when for sign, when in self._lately.items() if view.now - when < SHOWN}
        for sound in {SOUNDS[type(sign)] for sign in signs}:
            self._audio.play(sound)
        for sign in signs:
            self._lately[sign] = view.now
            if not isinstance(sign, Drew):
                colour = colour_of_charm(self._worn.wearing.cards[sign.place]) if isinstance(sign, Woke) else CRUMBLES
                view.particles.sparks(view.at.x, view.at.y - 0.6, colour, 14, 6)
        return bool(signs)

    def draw(self, pen: Pen) -> None:
        worn, view = self._worn, self._view
        if not (count := len(worn.wearing.cards)):
            return
        middle, tile = view.at - (0, 0.5), view.camera.tile / pen.scale
        if worn.gifts["ward"]:
            (x, y), radius = view.spot(pen, *middle), round(0.85 * tile)
            pen.panel((x - radius, y - radius, 2 * radius, 2 * radius), CRUMBLES, 0.75, radius, outline=2)
            pen.glow(CRUMBLES, x, y, 1.5 * radius, 0.2 + 0.08 * math.sin(3 * view.now))
        if worn.gifts["fireflies"]:
            self._draw_fireflies(pen, middle)
        left, top, said = pen.right - 38 - 52 * (count - 1), pen.top + 80, 0
        for sign, when in self._lately.items():
            since = view.now - when
            if isinstance(sign, Woke):
                card = worn.wearing.cards[sign.place]
                pen.glow(colour_of_charm(card), left + 52 * sign.place, top, 70, 1.2 * math.exp(-1.5 * since))
                emblem = gift_emblem(EFFECTS[card.effect].gift)
                pen.prompt((emblem, EFFECTS[card.effect].words), pen.right, top + 50 + 40 * said, 16)
                if since < RISE:
                    x, y = view.spot(pen, *middle)
                    size = 4 * math.ceil(11 * ease(6 * since) * ease(5 * (RISE - since)) + 0.01)
                    pen.icon(emblem, x + 44 * said, y - tile - 40 * ease(since / RISE), size)
                said += 1
            elif isinstance(sign, Drew) and since < FLIGHT:
                at = (sign.grain + CENTRE).lerp(middle, (since / FLIGHT) ** 2)
                pen.icon(props.wild_pollen(), *view.spot(pen, *at), tile)
        draw_worn(pen, worn, left, top, 52, 44)

    def _draw_fireflies(self, pen: Pen, middle: Vector2) -> None:
        view, colour = self._view, GIFTS["fireflies"][1]
        lying = [cell for cell in self._seeds if view.world and not is_taken(view.world, view.level, cell)]
        if not lying:
            return
        cell = min(lying, key=middle.distance_to)
        way = cell + CENTRE - middle
        way *= min(5 / max(way.length(), 0.01), 1)
        for fly in range(FIREFLIES):
            along = (0.45 * view.now + fly / FIREFLIES) % 1
            x, y = view.spot(pen, *middle + way * along + (0, 0.3 * math.sin(5 * view.now + 2.4 * fly) - 0.3))
            pen.glow(colour, x, y, 16, math.sin(math.pi * along))
            pen.icon(gift_emblem("fireflies"), x, y, 2 * math.ceil(9 * math.sin(math.pi * along) + 0.01))
        x, y = view.spot(pen, cell[0] + 0.5, cell[1])
        pen.glow(GOLD, x, y - 36, 60, 0.3)
        pen.flower(self._seeds[cell], x, y - 36 + 3 * math.sin(2 * view.now), 56)
