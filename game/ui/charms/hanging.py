"""The bough as it hangs in the garden, from the rock beside the gate."""

import functools
import math

import pygame

from game.campaign.charms.bough import Bough
from game.campaign.charms.terms import EFFECTS
from game.campaign.grounds import landmarks
from game.engine.level import Cell
from game.ui.art.colours import CREAM, GOLD, LILAC
from game.ui.art.greenery import BARK, BARK_LIGHT
from game.ui.art.props import LEAF, LEAF_DARK
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import shine
from game.ui.camera import Camera
from game.ui.charms.emblems import gift_emblem
from game.ui.charms.faces import blank_charm, medallion

STRINGS = (-1.05, 0.25, 0.7), (-0.2, 0.42, 1.25), (0.6, 0.4, 0.55)
"""For each charm: where on the bough it is tied, and the length of its string."""


def bough_cell() -> Cell:
    """The gate keeps it clear, so no garden has anything standing there."""
    column, row = landmarks()["gate"]
    return column - 2, row


@functools.cache
def _bough() -> Sketch:
    pad = Sketch(-1.9, -0.9, 1.6, 2.2, detail=100)
    for x, y, length in STRINGS:
        pad.stroke([(x, y), (x, y + length)], 0.04, CREAM)
    pad.stroke([(1.3, -0.7), (1.1, 0.4), (-0.3, 0.5), (-1.4, 0.15)], 0.3, BARK, 0.1)
    pad.stroke([(1.26, -0.7), (1.06, 0.35), (-0.3, 0.46), (-1.35, 0.14)], 0.16, BARK_LIGHT, 0.05)
    for x, y, turn in ((-1.35, 0.16, -70), (-1.2, 0.2, -150), (-0.8, 0.3, -30), (-0.6, 0.4, 200), (0.1, 0.45, 150)):
        pad.leaf(x, y, turn, 0.46, LEAF, LEAF_DARK)
        for petal in range(0, 360, 72):
            pad.leaf(x + 0.12, y - 0.04, petal + turn, 0.18, CREAM, LILAC)
    return pad


def draw_bough(screen: pygame.Surface, camera: Camera, bough: Bough, now: float) -> None:
    """It glows while there is a blank to write."""
    (column, row), tile = bough_cell(), camera.tile
    x, y = camera.to_screen(column - 0.6, row - 3.7)
    _bough().stamp(screen, x, y, tile)
    for slot, (across, down, length) in enumerate(STRINGS):
        at = x + across * tile, y + (down + length + 0.36) * tile
        worn = bough.casket.wearing[slot : slot + 1]
        shine(screen, GOLD, *at, tile, 0.35 + 0.25 * math.sin(3 * now + slot) if bough.blanks else 0.1)
        charm = medallion(worn[0].name, *worn[0].terms) if worn else blank_charm()
        charm.stamp_bent(screen, *at, 0.9 * tile, 0.9 * tile, swing := 7 * math.sin(1.7 * now + 2 * slot))
        for card in worn:
            gift_emblem(EFFECTS[card.effect].gift).stamp_bent(screen, *at, tile / 2, tile / 2, swing)
