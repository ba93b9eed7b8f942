"""A glimpse of the world that a flower would grow, drawn from its dials in a millisecond, with no level behind it.

Every glimpse uses the same lots, so that what differs between two is what their flowers made differ.
"""

import functools
import math

import numpy as np
import pygame

from game.base.seeds import stream
from game.campaign.journey import Spoke
from game.campaign.worlds import bearing_of, style_of, wild_dials
from game.flowers.genome import Flower
from game.ui.art.colours import CREAM, SPIRE, WHITE, WORKS, Palette, colour_of, mix, styled_palette
from game.ui.art.emblems import emblem
from game.ui.art.surfaces import Size, rounded, tinted

_LOTS = stream("glimpse").random((24, 3)).tolist()
_GAP_PLACES = 7, 3, 10, 5
TOYS_TO_A_PICTURE = 2.2


@functools.lru_cache(maxsize=16)
def glimpse(flower: Flower, size: Size) -> pygame.Surface:
    dials, at = wild_dials(flower), bearing_of(flower)
    colours = styled_palette(style_of(dials), colour_of(flower))
    sheet = _scenery(colours, (2 * size[0], 2 * size[1]))
    steps, (width, height) = 8 + flower.petals, sheet.size
    gaps = _GAP_PLACES[: round(at.gaps * dials.meadow * 0.6)]
    floors = []
    for step in (step for step in range(steps) if step not in gaps):
        climbed = (step // 2) / ((steps - 1) // 2) * at.height / 10
        ground = pygame.FRect(width * step / steps, height * (0.76 - 0.42 * climbed), width / steps + 2, height)
        sheet.fill(colours.deep, ground)
        pygame.draw.rect(sheet, colours.moss_light, (*ground.topleft, ground.width, height / 16), border_radius=3)
        floors.append(ground.midtop)
    picture = pygame.transform.smoothscale(sheet, size)
    toys: dict[Spoke, int] = {"thorns": at.thorns, "creatures": at.creatures - 1, "springs": at.springs - 2}
    wanted = [name for turn in range(3) for name, amount in toys.items() if round(amount / TOYS_TO_A_PICTURE) > turn]
    for number, name in enumerate(wanted):
        x, y = floors[round((number + 0.5) / len(wanted) * (len(floors) - 1))]
        emblem(name).stamp(picture, x / 2, y / 2 - size[1] * 0.105, size[1] * 0.32)
    picture.blit(rounded(size, size[1] // 7, WHITE, 1), special_flags=pygame.BLEND_RGBA_MIN)
    return picture


def _scenery(colours: Palette, size: Size) -> pygame.Surface:
    """Hills for the meadow, towers for the spire and hanging vines for the works, each by its share."""
    sky = tinted(np.array(colours.sky)[:, np.newaxis], np.ones((len(colours.sky), 1)))
    sheet, (width, height) = pygame.transform.smoothscale(sky, size), size
    pygame.draw.circle(sheet, mix(colours.glow, CREAM, 0.7), (0.2 * width, 0.42 * height), 0.15 * height)
    hills = [(width * x / 40, height * (0.58 + 0.09 * math.sin(x / 2.6) + 0.04 * math.sin(x))) for x in range(41)]
    pygame.draw.polygon(sheet, colours.far, [*hills, size, (0, height)])
    for x, tall, _ in _LOTS[: round(9 * colours.shares[SPIRE])]:
        left, top, wide = x * width, height * (0.2 + 0.3 * tall), 0.13 * height
        outline = [(0, height), (0, 0), (-0.2 * wide, 0), (wide / 2, -1.4 * wide), (1.2 * wide, 0), (wide, 0)]
        tower = [(left + dx, top + dy) for dx, dy in (*outline, (wide, height))]
        pygame.draw.polygon(sheet, mix(colours.far, colours.near, 0.6), tower)
    roof = 0.14 * height * colours.shares[WORKS]
    for _, x, long in _LOTS[9 : 9 + round(7 * colours.shares[WORKS])]:
        sheet.fill(colours.moss, (x * width, 0, height / 40, roof + height * (0.15 + 0.25 * long)))
    sheet.fill(colours.deep, (0, 0, width, roof))
    return sheet
