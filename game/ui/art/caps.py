"""Keys and gamepad buttons, as prompts show them."""

import functools
from typing import NamedTuple

import pygame

from game.ui.art import icons
from game.ui.art.colours import CREAM, CRUMBLES, GAINED, GOLD, INK, ROSE
from game.ui.art.surfaces import lettering, line_width, rounded

FACES = {"A": GAINED, "B": ROSE, "X": CRUMBLES, "Y": GOLD}


class Cap(NamedTuple):
    name: str
    pad: bool = False


@functools.lru_cache(maxsize=256)
def cap_picture(cap: Cap, size: int) -> pygame.Surface:
    """To stand beside letters of this many pixels."""
    name, tall = cap.name, round(1.4 * size)
    if cap.pad and (name in icons.ARROWS or name == "stick"):
        return (icons.stick() if name == "stick" else icons.d_pad(name)).at(round(1.7 * size))
    if name in icons.ARROWS:
        mark, wide = icons.arrow(name, INK).at(round(0.8 * size)), tall
    else:
        small = max(round(0.85 * size), 1)
        mark = lettering(name, small, INK)
        wide = tall if len(name) == 1 else round(line_width(name, small) + 0.8 * size)
    colour, radius = (FACES.get(name, CREAM), tall // 2) if cap.pad else (CREAM, round(size / 3))
    picture = rounded((wide, tall), radius, colour, 1).copy()
    picture.blit(mark, mark.get_rect(center=((wide + 1) // 2 + (name not in icons.ARROWS) / 2, tall // 2)))
    return picture
