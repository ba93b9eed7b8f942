"""Silhouettes on the wilds' horizons. Each is white, one unit tall above its origin, and runs on below it."""

import functools
import math

from game.ui.art.colours import WHITE
from game.ui.art.sketch import Point, Sketch, mirrored

DETAIL = 420
SPOKES = 10
REACH = 0.9
"""Half the length of an aqueduct."""
WINDOWS = (-0.66, -0.5, -0.3)
"""The heights of a tower's lit windows."""


def _slab(pad: Sketch, left: float, top: float, right: float, bottom: float) -> None:
    pad.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], WHITE)


def _ivy(pad: Sketch, x: float, y: float, leaves: int) -> None:
    pad.stroke([(x, y), (x + 0.006, y + 0.02 * leaves), (x, y + 0.035 * leaves)], 0.006, WHITE)
    for leaf in range(leaves):
        pad.leaf(x, y + 0.035 * leaf, 125 * (-1) ** leaf, 0.05, WHITE)


@functools.cache
def giant_flower(variety: int) -> Sketch:
    pad, x, y = Sketch(-0.4, -1.05, 0.45, 0.5, DETAIL), 0.05, -0.76
    pad.stroke([(0, 0.5), (-0.05, -0.1), (0.07, -0.45), (x, y)], 0.04, WHITE, 0.022)
    pad.leaf(-0.01, -0.14, 58, 0.3, WHITE)
    pad.leaf(0.02, -0.3, -58, 0.22, WHITE)
    if variety == 0:
        for turn in (math.tau * ray / 22 for ray in range(22)):
            tip = x + 0.2 * math.cos(turn), y + 0.2 * math.sin(turn)
            pad.stroke([(x, y), tip], 0.008, WHITE)
            pad.dot(*tip, 0.023, WHITE)
    elif variety == 1:
        for lean in (-38, -13, 13, 38):
            pad.leaf(x, y + 0.08, lean, 0.33, WHITE)
        pad.dot(x, y, 0.095, WHITE)
    else:
        petals = (7, 13, 9)[variety % 3]
        for petal in range(petals):
            pad.leaf(x, y, 360 * petal / petals + 10, 0.26, WHITE)
    pad.dot(x, y, 0.05, WHITE)
    return pad


@functools.cache
def tower(variety: int) -> Sketch:
    pad = Sketch(-0.25, -1.05, 0.25, 0.5, DETAIL)
    shaft: list[Point] = [(0.068, -0.76), (0.068, -0.73), (0.045, -0.7), (0.05, -0.42), (0.075, -0.41), (0.075, -0.385)]
    pad.polygon(mirrored(*shaft, (0.058, -0.36), (0.085, 0.5)), WHITE)
    if variety % 2:
        pad.blob(mirrored((0, -0.96), (0.012, -0.89), (0.1, -0.82), (0.05, -0.74)), WHITE)
    else:
        pad.polygon(mirrored((0, -0.98), (0.035, -0.84), (0.085, -0.755)), WHITE)
    pad.stroke([(0, -0.9), (0, -1.03)], 0.006, WHITE)
    pad.polygon([(0, -1.03), (0.06, -1.012), (0, -0.995)], WHITE)
    for side, y in ((1, -0.56), (-1, -0.26))[: variety % 3]:
        turret = mirrored((0, -0.2), (0.045, -0.07), (0.028, -0.07), (0.028, 0.04), (0, 0.09))
        pad.polygon([(0.125 * side + a, y + b) for a, b in turret], WHITE)
        pad.stroke([(0.125 * side, y + 0.05), (0.08 * side, y + 0.07), (0.04 * side, y + 0.15)], 0.018, WHITE)
    return pad


@functools.cache
def aqueduct() -> Sketch:
    """Two storeys, broken off at each end and overgrown."""
    pad = Sketch(-1.05, -1.05, 1.05, 0.5, DETAIL)
    for bays, top, foot in ((4, -0.6, 0.5), (8, -0.9, -0.59)):
        bay = 2 * REACH / bays
        radius, turns = 0.37 * bay, [math.pi * step / 12 for step in range(13)]
        for middle in (bay * (number + 0.5) - REACH for number in range(bays)):
            arch = [(middle + radius * math.cos(turn), top + 0.07 + radius * (1 - math.sin(turn))) for turn in turns]
            left, right = middle - 0.51 * bay, middle + 0.51 * bay
            piers = [(middle - radius, foot), (left, foot), (left, top), (right, top), (right, foot)]
            pad.polygon([*piers, (middle + radius, foot), *arch], WHITE)
        pad.polygon([(-REACH - 0.1, top), (REACH + 0.12, top), (REACH, top + 0.07), (-REACH, top + 0.06)], WHITE)
    for x, leaves in ((-0.97, 5), (-0.62, 4), (-0.2, 7), (0.28, 3), (0.7, 6), (0.98, 4)):
        _ivy(pad, x, -0.56, leaves)
        for bush in range(leaves % 4):
            pad.dot(0.85 * x + 0.045 * bush, -0.9, 0.025 + 0.02 * (bush % 2), WHITE)
    return pad


@functools.cache
def water_tower() -> Sketch:
    pad = Sketch(-0.35, -1.05, 0.5, 0.5, DETAIL)
    pad.polygon(mirrored((0, -1.02), (0.22, -0.89), (0.18, -0.89), (0.18, -0.66), (0.23, -0.66), (0.23, -0.63)), WHITE)
    for side in (-1, 1):
        pad.stroke([(0.15 * side, -0.65), (0.26 * side, 0.5)], 0.028, WHITE)
        for y in (-0.62, -0.32, -0.02):
            pad.stroke([((0.21 + 0.1 * y) * side, y), (-(0.24 + 0.1 * y) * side, y + 0.3)], 0.012, WHITE)
    pad.stroke([(0.15, -0.76), (0.3, -0.76), (0.4, -0.76), (0.4, -0.66), (0.4, 0.5)], 0.05, WHITE)
    for y in (-0.55, -0.25):
        _slab(pad, 0.36, y, 0.44, y + 0.025)
    _ivy(pad, -0.22, -0.64, 6)
    return pad


@functools.cache
def reeds() -> Sketch:
    pad = Sketch(-0.7, -1.05, 0.7, 0.5, DETAIL // 2)
    for x, tall in ((-0.4, 0.6), (-0.14, 1), (0.12, 0.78), (0.38, 0.5)):
        pad.stroke([(0.6 * x, 0.5), (0.8 * x, -0.4 * tall), (1.2 * x, -tall)], 0.03, WHITE, 0.015)
        pad.stroke([(1.08 * x, -0.7 * tall), (1.17 * x, -0.9 * tall)], 0.07, WHITE)
        pad.stroke([(0.6 * x, 0.5), (0.7 * x, -0.2), (1.3 * x + 0.16, -0.6 * tall)], 0.08, WHITE, 0.005)
    return pad


@functools.cache
def wheel() -> Sketch:
    """A water wheel, from its axle, one unit across."""
    pad = Sketch(-0.52, -0.52, 0.52, 0.52, DETAIL)
    for radius, width in ((0.42, 0.04), (0.31, 0.02)):
        turns = (math.tau * step / 30 for step in range(33))
        pad.stroke([(radius * math.cos(turn), radius * math.sin(turn)) for turn in turns], width, WHITE)
    for paddle in range(2 * SPOKES):
        x, y = math.cos(math.pi * paddle / SPOKES), math.sin(math.pi * paddle / SPOKES)
        pad.stroke([(0.31 * x * (paddle % 2), 0.31 * y * (paddle % 2)), (0.49 * x, 0.49 * y)], 0.026, WHITE)
    pad.dot(0, 0, 0.07, WHITE)
    return pad


@functools.cache
def trestle() -> Sketch:
    """What a wheel turns on, from its axle."""
    pad = Sketch(-0.4, -0.1, 0.4, 1, DETAIL)
    for side in (-1, 1):
        pad.stroke([(0, 0), (0.34 * side, 1)], 0.06, WHITE)
    return pad


@functools.cache
def downpipe() -> Sketch:
    """One unit of it, which repeats downward from its origin."""
    pad = Sketch(-0.12, 0, 0.12, 1, 2 * DETAIL)
    _slab(pad, -0.018, -0.1, 0.018, 1.1)
    for y in (0.1, 0.42, 0.78):
        _slab(pad, -0.028, y, 0.028, y + 0.016)
    pad.stroke([(0, 0.27), (0.05, 0.27)], 0.012, WHITE)
    pad.oval(0.052, 0.27, 0.008, 0.034, WHITE)
    _ivy(pad, -0.024, 0.43, 6)
    return pad
