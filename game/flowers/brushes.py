"""The painter's compiled strokes. Lengths are in units of the flower's radius, and colours run from 0 to 1."""

import math

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper, kernel
from game.learning.network import Floats

SHADOW = 0.085  # How far a petal's shadow spreads.
RIM = 0.03
# What a ray holds at each step outward, while petals are laid on it from front to back.
RED, GREEN, BLUE, CLEAR, LIGHT = range(5)


@helper
def _unit(value: float) -> float:
    value = value if value > 0.0 else 0.0
    return value if value < 1.0 else 1.0


@kernel
def shade_sector(
    petals: Floats,
    sides: Floats,
    pigment: Floats,
    gloom: Floats,
    sharpness: float,
    ray: Floats,
    sector: NDArray[np.uint32],
) -> None:
    """Fill `sector`, (angle, radius) from one midrib to the next, with packed RGBA.

    `petals[layer, turn]` is the edge's radius, its slant, the place across the petal and the gloss, `turn` rays from the
    midrib. `sides[layer, step]` is the ray at which the petal ends, and the distance from that side for each ray.
    """
    rays, steps = sector.shape[0] - 1, sector.shape[1]
    layers, along = pigment.shape[0], pigment.shape[2] - 1
    stride = 1.0 / (steps - 2)
    for angle in range(rays + 1):
        for step in range(steps):
            ray[step, RED] = ray[step, GREEN] = ray[step, BLUE] = 0.0
            ray[step, CLEAR] = ray[step, LIGHT] = 1.0
        hidden = 0
        for stroke in range(2 * layers):
            # Two petals of each layer may cross a ray. Each lies over its next neighbour, as in a real corolla.
            layer, under = layers - 1 - stroke // 2, stroke % 2
            turn = (angle + layer * rays // 2) % rays
            turn = rays - turn if under else turn
            edge, slant, place = petals[layer, turn, 0], petals[layer, turn, 1], petals[layer, turn, 2]
            gloss = petals[layer, turn, 3 + under]
            strip = int(place)
            blend = place - strip
            darkness = 0.62 * _unit(3.0 - 3.0 * turn / rays)
            scale = 1.0 / (edge + 1e-4)
            for step in range(hidden, steps):
                radius = step * stride
                inside = (edge - radius) * slant
                beside = (sides[layer, step, 0] - turn) * sides[layer, step, 1] - sides[layer, step, 2]
                inside = inside if inside < beside else beside
                if inside < -SHADOW:
                    break
                cover = _unit(inside * sharpness + 0.5)
                if cover > 0.0:
                    out = _unit(radius * scale)
                    spot = int(out * along * 0.9999)
                    onward = out * along - spot
                    light = ray[step, LIGHT] * (0.5 + out * (1.15 - 0.65 * out) + gloss * out * (1.15 - out))
                    rim = _unit(1.0 - inside * (1.0 / RIM))
                    shine = 0.42 * rim * rim * out * light + _unit(light - 1.0)
                    light = _unit(light)
                    weight = cover * ray[step, CLEAR]
                    for channel in range(3):
                        near, far = pigment[layer, strip, spot, channel], pigment[layer, strip + 1, spot, channel]
                        near += (pigment[layer, strip, spot + 1, channel] - near) * onward
                        far += (pigment[layer, strip + 1, spot + 1, channel] - far) * onward
                        colour = (near + (far - near) * blend) * (light + (1.0 - light) * gloom[channel])
                        ray[step, channel] += weight * (colour + (1.0 - colour) * shine)
                    ray[step, CLEAR] -= weight
                    if cover == 1.0 and step == hidden:
                        hidden += 1
                near_edge = _unit(1.0 + inside * (1.0 / SHADOW))
                ray[step, LIGHT] *= 1.0 - darkness * near_edge * near_edge
        colours = 0
        for step in range(steps):
            alpha = 1.0 - ray[step, CLEAR]
            if alpha > 0.002:  # Beyond the edge the last colour runs on, so that scaling brings in no dark fringe.
                colours = 0
                for channel in range(3):
                    colours |= int(255.0 * _unit(ray[step, channel] / alpha)) << 8 * channel
            sector[angle, step] = colours | int(255.0 * alpha + 0.5) << 24


@helper
def _mix(first: int, second: int, share: int) -> int:
    """Blend four channels at once, each in 16 bits of its own. `share` is out of 256."""
    return (
        np.int64(np.uint64(first) * np.uint64(256 - share) + np.uint64(second) * np.uint64(share)) >> 8
        & 0x00FF00FF00FF00FF
    )


@helper
def _spread(packed: int) -> int:
    return (packed | packed << 24) & 0x00FF00FF00FF00FF


@kernel
def unfold(sector: NDArray[np.uint32], petals: int, polar: NDArray[np.uint16], pixels: NDArray[np.uint32]) -> None:
    """Repeat `sector` round the picture. `polar` gives each pixel's angle and radius, both out of 65,536."""
    rays, steps = sector.shape[0] - 1, sector.shape[1] - 2
    for pixel in range(pixels.shape[0]):
        angle = (polar[pixel, 0] * petals & 0xFFFF) * rays >> 8
        radius = polar[pixel, 1] * steps >> 8
        ray, step = np.uint64(angle >> 8), np.uint64(radius >> 8)  # Unsigned indices need no check for wrapping.
        next_ray, next_step = ray + np.uint64(1), step + np.uint64(1)
        near = _mix(_spread(np.int64(sector[ray, step])), _spread(np.int64(sector[ray, next_step])), radius & 255)
        far = _mix(
            _spread(np.int64(sector[next_ray, step])), _spread(np.int64(sector[next_ray, next_step])), radius & 255
        )
        mixed = _mix(near, far, angle & 255)
        pixels[pixel] = mixed | mixed >> 24


@kernel
def dab(dabs: Floats, picture: NDArray[np.uint8]) -> None:
    """Paint rounded strokes lit from above. Each row: x and y of both ends, radius, softness, opacity and RGB."""
    half = picture.shape[0] / 2
    for at in range(dabs.shape[0]):
        x, y, dx, dy = dabs[at, 0], dabs[at, 1], dabs[at, 2], dabs[at, 3]
        radius, blur, opacity = dabs[at, 4], dabs[at, 5] + 1.0 / half, dabs[at, 6]
        wide, tall = abs(dx) / 2 + radius + blur / 2, abs(dy) / 2 + radius + blur / 2
        length = 1.0 / (dx * dx + dy * dy + 1e-9)
        for row in range(int((y + dy / 2 - tall + 1) * half), int((y + dy / 2 + tall + 1) * half + 1)):
            for column in range(int((x + dx / 2 - wide + 1) * half), int((x + dx / 2 + wide + 1) * half + 1)):
                right, down = (column + 0.5) / half - 1 - x, (row + 0.5) / half - 1 - y
                onward = _unit((right * dx + down * dy) * length)
                right, down = right - onward * dx, down - onward * dy
                cover = opacity * _unit((radius - math.sqrt(right * right + down * down)) / blur + 0.5)
                if cover > 0.0:
                    light = 1.0 - 0.2 * (0.5 * right + down) / (radius + blur)
                    for channel in range(3):
                        old = picture[row, column, channel]
                        picture[row, column, channel] = old + (255 * _unit(dabs[at, 7 + channel] * light) - old) * cover
                    picture[row, column, 3] += (255 - picture[row, column, 3]) * cover


@kernel
def measure(edges: Floats, reaches: Floats, pitch: float, half_angle: float, petals: Floats, sides: Floats) -> None:
    """Tabulate each layer's edge twice, by angle and by radius: its tangents give the distance from it."""
    last, steps = edges.shape[1] - 1, sides.shape[1]
    arc = half_angle / last
    for layer in range(edges.shape[0]):
        reach = reaches[layer]
        for turn in range(petals.shape[1]):
            place = _unit(turn * pitch / half_angle) * last * 0.99999
            at = int(place)
            fall = (edges[layer, at] - edges[layer, at + 1]) * reach
            edge = edges[layer, at] * reach - fall * (place - at)
            petals[layer, turn, 0] = edge
            petals[layer, turn, 1] = edge * arc / math.sqrt((edge * arc) ** 2 + fall * fall + 1e-12)
        at, tip = last - 1, 0
        for other in range(last):
            tip = other if edges[layer, other] > edges[layer, tip] else tip
        for step in range(steps):
            radius = step / (steps - 2)
            while at > tip and edges[layer, at] * reach < radius:
                at -= 1
            fall = (edges[layer, at] - edges[layer, at + 1]) * reach + 1e-6
            sides[layer, step, 0] = (at + _unit((edges[layer, at] * reach - radius) / fall)) * arc / pitch
            span = math.sqrt((radius * arc) ** 2 + fall * fall)
            sides[layer, step, 1] = radius * pitch * fall / span
            sides[layer, step, 2] = _unit(radius - reach)
