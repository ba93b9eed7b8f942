"""A species not yet found, drawn as a plan of itself: a thin line round a faint wash, with no shading and no heart."""

import math

import numpy as np

from game.flowers.painting import Picture, polar
from game.learning.network import Floats

REACH = 0.88
LINE_OPACITY, WASH_OPACITY = 0.62, 0.17


def ghost(petals: int, half_angle: float, outline: Floats, colour: tuple[int, int, int], size: int) -> Picture:
    turns, radius = polar(size) / 65536
    pitch = math.tau / petals
    angle = np.abs((turns * petals + 0.5) % 1 - 0.5) * pitch
    # Narrowed so that the petals stand apart and can be counted.
    angles = np.linspace(0, min(half_angle, 0.54 * pitch), len(outline))
    edge, slope = (np.interp(angle, angles, REACH * part) for part in (outline, np.gradient(outline, angles)))
    inside = (edge - radius) * radius / np.hypot(radius, slope) * size / 2  # In pixels.
    line = np.clip(0.9 + size / 300 - np.abs(inside), 0, 1) * np.clip(5 * radius - 1.2, 0, 1)
    wash = np.clip(inside + 0.5, 0, 1) * np.clip(1.6 * radius - 0.2, 0, 1)
    picture = np.empty((size, size, 4), np.uint8)
    picture[..., :3] = colour
    picture[..., 3] = 255 * np.maximum(LINE_OPACITY * line, WASH_OPACITY * wash)
    return picture
