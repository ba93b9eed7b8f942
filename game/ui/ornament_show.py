"""Pots and ornaments on screen, with whatever turns, sways, flies or glows."""

import math
from collections.abc import Callable

import pygame

from game.campaign.pieces import Kind
from game.ui.art import ornaments as art
from game.ui.art.colours import CRUMBLES, GOLD, LILAC, ROSE, Colour
from game.ui.art.pots import POTS
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import shine

STILLS: dict[str, Callable[[], Sketch]] = POTS | {
    "toadstools": art.toadstools,
    "bench": art.bench,
    "lamp post": art.lamp_post,
    "pinwheel": art.stick,
    "beehive": art.beehive,
    "wind chimes": art.crook,
    "stone snail": art.snail,
    "crystals": art.crystals,
    "lantern arch": art.arch,
    "fountain": art.fountain,
    "blossom tree": art.tree,
}
LIGHTS: dict[str, tuple[Colour, float, float]] = {
    "lamp post": (GOLD, 2.25, 2.2),
    "crystals": (CRUMBLES, 0.6, 1.8),
    "toadstools": (ROSE, 0.6, 1.2),
    "moon bowl": (LILAC, 0.3, 1.2),
}
"""Colour, height and reach."""


def draw_piece(screen: pygame.Surface, kind: Kind, x: float, y: float, tile: float, now: float) -> None:
    def put(sketch: Sketch, across: float, up: float) -> None:
        sketch.stamp(screen, x + across * tile, y - up * tile, tile)

    put(STILLS[kind](), 0, 0)
    if kind in LIGHTS:
        colour, height, reach = LIGHTS[kind]
        shine(screen, colour, x, y - height * tile, reach * tile, 0.4 + 0.07 * math.sin(2 * now))
    elif kind == "pinwheel":
        art.sails().stamp_bent(screen, x, y - 1.5 * tile, tile, tile, 4 * (round(35 * now) % 45))
    elif kind == "beehive":
        for bee in range(4):
            put(art.bee(), 0.95 * math.sin((1 + 0.2 * bee) * now + 2 * bee), 1.3 + 0.5 * math.sin(2.3 * now + bee))
    elif kind == "wind chimes":
        for tube, long in enumerate((0.7, 1.05, 0.9, 0.6)):
            swing = 7 * math.sin(2.4 * now + 0.8 * tube)
            art.chime().stamp_bent(screen, x + (0.2 * tube - 0.1) * tile, y - 2 * tile, tile, long * tile, swing)
    elif kind == "lantern arch":
        for across, up, colour in ((-0.62, 2.8, ROSE), (0, 3, GOLD), (0.62, 2.8, CRUMBLES)):
            put(art.paper_lantern(colour), across, up)
            shine(screen, colour, x + across * tile, y - (up - 0.43) * tile, tile, 0.4 + 0.1 * math.sin(2 * now + up))
    elif kind == "fountain":
        for drop in range(32):
            flown = (0.7 * now + drop / 32) % 1
            put(art.speck(art.WATER), (-1, 0.75, -0.75, 1)[drop % 4] * flown, 1.75 + 4.4 * flown - 5.6 * flown**2)
    elif kind == "blossom tree":
        for petal in range(7):
            fallen = (0.16 * now + 0.37 * petal) % 1
            put(art.speck(art.BLOSSOM), 0.5 * petal - 1.5 + 0.3 * math.sin(9 * fallen + petal), 2.7 * (1 - fallen))
