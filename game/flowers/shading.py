"""Light and shade for one sector of a flower, from one petal's midrib to the next.

The sector is a table of rays by steps outward. Lengths are in units of the picture's radius; colours run from 0 to 1.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper, kernel
from game.flowers.pixels import pack, unit
from game.learning.network import Floats

Table = NDArray[np.float64]

SHADOW = 0.1  # How far a petal's shadow spreads.
RIM = 0.028
HEART = 0.05  # Nearer the centre than this, the heart hides everything.

# A petal's edge where a ray crosses it: its radius, and the distance from it per unit of radius.
RADIUS, SLANT = range(2)
# Its side where a circle crosses it: the ray, the arc between two rays, the slant again, and any gap beyond the tip.
RAY, ARC, SIDE_SLANT, BEYOND = range(4)
# What a ray holds at each step: colour so far, the share still uncovered, and the light that gets through.
RED, GREEN, BLUE, CLEAR, LIGHT = range(5)


@kernel
def measure(outlines: Floats, half_angle: float, pitch: float, edges: Table, sides: Table) -> None:
    """Tabulate each layer's outline by ray and by step. The nearer of the two tangents gives the distance from it."""
    last, steps = outlines.shape[1] - 1, sides.shape[1]
    arc = half_angle / last
    for layer in range(outlines.shape[0]):
        for ray in range(edges.shape[1]):
            place = unit(ray * pitch / half_angle) * last * 0.99999
            at = int(place)
            fall = outlines[layer, at] - outlines[layer, at + 1]
            radius = outlines[layer, at] - fall * (place - at)
            edges[layer, ray, RADIUS] = radius
            edges[layer, ray, SLANT] = radius * arc / math.sqrt(radius * arc * radius * arc + fall * fall + 1e-12)
        at, tip = last - 1, 0
        for other in range(last):
            tip = other if outlines[layer, other] > outlines[layer, tip] else tip
        for step in range(steps):
            radius = step / (steps - 2)
            while at > tip and outlines[layer, at] < radius:
                at -= 1
            fall = outlines[layer, at] - outlines[layer, at + 1] + 1e-6
            sides[layer, step, RAY] = (at + unit((outlines[layer, at] - radius) / fall)) * arc / pitch
            sides[layer, step, ARC] = radius * pitch
            sides[layer, step, SIDE_SLANT] = fall / math.sqrt(radius * arc * radius * arc + fall * fall)
            sides[layer, step, BEYOND] = unit(radius - outlines[layer, tip])


@helper
def _inside(gap: float, slant: float) -> float:
    """A tangent is trusted only near where it touches; further in it would draw edges that are not there."""
    return gap * (slant + 5.0 * (gap if gap > 0.0 else 0.0))


@helper
def _shadow(outward: float, aside: float, beyond: float) -> float:
    """How deep in a petal's shadow a point is, from its distance to the chord between two points of the outline.

    One is `outward` of it along its ray. The other is `aside` round its circle, and `beyond` if that passes the tip.
    """
    aside, run = aside if aside > 0.0 else 0.0, outward - beyond
    nearest = unit(outward * run / (run * run + aside * aside + 1e-12))
    outward, aside = outward - nearest * run, nearest * aside
    close = unit(1.0 - math.sqrt(outward * outward + aside * aside) * (1.0 / SHADOW))
    return close * close


@kernel
def shade(
    edges: Table,
    sides: Table,
    pigment: Floats,
    width: float,
    gloss: Table,
    gloom: Floats,
    sharpness: float,
    work: Table,
    sector: NDArray[np.uint64],
) -> None:
    """Lay petals on each ray from front to back, skipping what is hidden.

    A petal is `width` rays from midrib to side, and `gloss` is the extra light across it, left and right.
    `gloom` is the colour of shadow, and `work` is room for one ray and one strip of pigment.
    """
    rays, steps, one = sector.shape[0] - 1, np.uint64(sector.shape[1]), np.uint64(1)
    layers, across, along = pigment.shape[0], pigment.shape[1] - 1.001, pigment.shape[2] - 1.001
    stride = 1.0 / (sector.shape[1] - 2)
    seen, strip = work[0], work[1]
    lose_red, lose_green, lose_blue = 1.0 - gloom[RED], 1.0 - gloom[GREEN], 1.0 - gloom[BLUE]
    for ray in range(rays + 1):
        for cell in range(steps):
            seen[cell, RED] = seen[cell, GREEN] = seen[cell, BLUE] = 0.0
            seen[cell, CLEAR] = seen[cell, LIGHT] = 1.0
        hidden = np.uint64(HEART / stride)
        for stroke in range(2 * layers):
            # Two petals of a layer may cross a ray, and each lies over the next, as in a real corolla.
            layer, under = layers - 1 - (stroke >> 1), stroke & 1
            turn = (ray + layer * (rays >> 1)) % rays
            turn = rays - turn if under else turn
            edge, slant, side = edges[layer, turn, RADIUS], edges[layer, turn, SLANT], sides[layer]
            aside, darkness = unit(turn / width), 0.8 * unit(3.0 - 3.0 * turn / rays)
            sheen, scale = gloss[under, int(aside * (gloss.shape[1] - 1) + 0.5)], 1.0 / (edge + 1e-4)
            step = hidden
            while step < steps:
                radius = np.int64(step) * stride
                inside = _inside(edge - radius, slant)
                beside = _inside((side[step, RAY] - turn) * side[step, ARC], side[step, SIDE_SLANT])
                inside = inside if inside < beside - side[step, BEYOND] else beside - side[step, BEYOND]
                if inside * sharpness < -0.5:
                    break
                if step == hidden:
                    _blend(pigment[layer], aside * across, strip)
                weight, out = unit(inside * sharpness + 0.5) * seen[step, CLEAR], unit(radius * scale)
                light = seen[step, LIGHT] * (0.4 + out * (1.2 - 0.66 * out) + sheen * out * (1.2 - out))
                rim = unit(1.0 - inside * (1.0 / RIM))
                shine = weight * (0.5 * rim * rim * out * light + unit(light - 1.0))
                dark, rest, spot = unit(1.0 - light), weight - shine, np.uint64(int(out * along))
                onward = out * along - np.int64(spot)
                red = strip[spot, RED] + (strip[spot + one, RED] - strip[spot, RED]) * onward
                green = strip[spot, GREEN] + (strip[spot + one, GREEN] - strip[spot, GREEN]) * onward
                blue = strip[spot, BLUE] + (strip[spot + one, BLUE] - strip[spot, BLUE]) * onward
                seen[step, RED] += shine + rest * red * (1.0 - dark * lose_red)
                seen[step, GREEN] += shine + rest * green * (1.0 - dark * lose_green)
                seen[step, BLUE] += shine + rest * blue * (1.0 - dark * lose_blue)
                seen[step, CLEAR] -= weight
                seen[step, LIGHT] *= 1.0 - darkness
                step += one
            depth = 1.0 if stroke < 2 * layers - 1 else 0.0  # Nothing lies under the last petal.
            while step < steps and depth > 0.0:
                gap = (turn - side[step, RAY]) * side[step, ARC]
                depth = darkness * _shadow(np.int64(step) * stride - edge, gap, side[step, BEYOND])
                seen[step, LIGHT] *= 1.0 - depth
                step += one
            while hidden < steps and seen[hidden, CLEAR] < 0.004:
                hidden += one
        _store(seen, pack(1.0 - lose_red, 1.0 - lose_green, 1.0 - lose_blue), sector[ray])


@helper
def _store(seen: Table, colour: int, cells: NDArray[np.uint64]) -> None:
    for step in range(cells.shape[0]):
        alpha = 1.0 - seen[step, CLEAR]
        if alpha > 0.002:  # Beyond the edge the last colour runs on, so that scaling brings in no dark fringe.
            whole = 1.0 / alpha
            colour = pack(seen[step, RED] * whole, seen[step, GREEN] * whole, seen[step, BLUE] * whole)
        cells[step] = colour | int(255.0 * alpha + 0.5) << 48


@helper
def _blend(pigment: Floats, place: float, strip: Table) -> None:
    """The pigment along one ray, which lies between two rows of the table."""
    left = int(place)
    near, far = pigment[left], pigment[left + 1]
    for spot in range(near.shape[0]):
        for channel in range(3):
            strip[spot, channel] = near[spot, channel] + (far[spot, channel] - near[spot, channel]) * (place - left)
