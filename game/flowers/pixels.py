"""The painter's last strokes, on whole pixels.

A *spread* colour keeps red, blue, green and alpha each in 16 bits of one integer, so that one multiplication scales all
four. Indices are made unsigned in hot loops, because Numba checks signed ones for wrapping.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.base.compile import helper, kernel

LOW_BYTES = 0x00FF00FF00FF00FF
OPAQUE = 255 << 48
# A dab is a rounded stroke from (X, Y) to (X + DX, Y + DY).
X, Y, DX, DY, RADIUS, BLUR, OPACITY, RED, GREEN, BLUE = range(10)


@helper
def unit(value: float) -> float:
    value = value if value > 0.0 else 0.0
    return value if value < 1.0 else 1.0


@helper
def pack(red: float, green: float, blue: float) -> int:
    """Spread a colour whose channels are within 0..1."""
    return int(255.0 * red) | int(255.0 * blue) << 16 | int(255.0 * green) << 32


@helper
def _pixel(weighted: np.uint64) -> np.uint64:
    """RGBA bytes, from a sum of spread colours whose weights add up to 256."""
    spread = weighted >> np.uint64(8) & np.uint64(LOW_BYTES)
    return spread | spread >> np.uint64(24)


@kernel
def unfold(
    cells: NDArray[np.uint64], steps: int, petals: int, polar: NDArray[np.uint16], pixels: NDArray[np.uint32]
) -> None:
    """Repeat a flattened sector round a picture, or round as many of its top rows as `pixels` has."""
    rays, size = cells.shape[0] // steps - 1 & 0xFFFF, pixels.shape[1]
    steps &= 0xFFFF  # The masks prove that 32 bits will do, which doubles the width of the vector instructions.
    one, four, next_ray = np.uint64(1), np.uint64(4), np.uint64(steps)
    corner = _pixel(cells[steps - 1] << np.uint64(8)) & np.uint64(0xFFFFFF)
    for y in range(pixels.shape[0]):
        # Each pixel first holds where to look: a cell, and sixteenths of the way to the next ray and the next step.
        for x in range(size):
            angle = np.uint32((polar[0, y, x] * petals & 0xFFFF) * rays) >> 12
            radius = np.uint32(polar[1, y, x] * (steps - 2 & 0xFFFF)) >> 12
            pixels[y, x] = ((angle >> 4) * steps + (radius >> 4)) << 8 | (angle & 15) << 4 | radius & 15
        margin = int(size / 2 - math.sqrt((y + 0.5) * (size - y - 0.5)))
        for x in range(margin):
            pixels[y, x] = pixels[y, size - 1 - x] = corner
        for column in range(np.uint64(margin), np.uint64(size - margin)):
            look = pixels[y, column]
            at, onward, outward = np.uint64(look >> 8), np.uint64(look >> 4 & 15), np.uint64(look & 15)
            near = (cells[at] << four) + (cells[at + one] - cells[at]) * outward
            at += next_ray
            far = (cells[at] << four) + (cells[at + one] - cells[at]) * outward
            pixels[y, column] = _pixel((near << four) + (far - near) * onward)


@kernel
def dab(dabs: NDArray[np.float64], scale: float, pixels: NDArray[np.uint32]) -> None:
    """Paint rounded strokes, lit from above. They must lie well inside the picture, which runs from -1 to 1."""
    centre, zoom = (pixels.shape[0] - 1) / 2, scale * pixels.shape[0] / 2
    for at in range(dabs.shape[0]):
        x, y = centre + dabs[at, X] * zoom, centre + dabs[at, Y] * zoom
        dx, dy, blur = dabs[at, DX] * zoom, dabs[at, DY] * zoom, dabs[at, BLUR] * zoom + 1
        reach, opacity = dabs[at, RADIUS] * zoom + blur / 2, 256 * dabs[at, OPACITY]
        colour = np.uint64(pack(dabs[at, RED], dabs[at, GREEN], dabs[at, BLUE]))
        wide, tall = abs(dx) / 2 + reach, abs(dy) / 2 + reach
        per_length, per_blur, per_reach = 1 / (dx * dx + dy * dy + 1e-9), 1 / blur, 1 / reach
        for row in range(int(y + dy / 2 - tall + 1), int(y + dy / 2 + tall + 1)):
            for column in range(int(x + dx / 2 - wide + 1), int(x + dx / 2 + wide + 1)):
                onward = unit(((column - x) * dx + (row - y) * dy) * per_length)
                right, down = column - x - onward * dx, row - y - onward * dy
                if right * right + down * down < reach * reach:
                    cover = opacity * unit((reach - math.sqrt(right * right + down * down)) * per_blur)
                    lit = int(cover * unit(1.02 - 0.22 * down * per_reach))
                    old = np.uint64(pixels[row, column])
                    old = (old | old << np.uint64(24)) & np.uint64(LOW_BYTES)
                    paint = colour * np.uint64(lit) + np.uint64(OPAQUE) * np.uint64(int(cover))
                    pixels[row, column] = _pixel(old * np.uint64(256 - int(cover)) + paint)
