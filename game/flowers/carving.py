"""Carve a flower in relief, as rings of points round its axis: the heart, each layer of petals, and the foot.

Lengths are in units of the flower's radius. A point is placed by its angle, its height and its *footing*: the radius at
which the line to it from an eye below the base cuts the base. Footings grow from ring to ring, so the eye sees every
face once and none can cross another. Walls follow those lines, so they flare like a bud and never lean past 45°.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.flowers import anatomy, palette, pixels
from game.flowers.genome import Flower
from game.flowers.hearts import heart
from game.flowers.painting import MARGIN

Table = NDArray[np.float64]

RAYS = 720  # About; each half petal gets a whole number.
EYE = 0.85  # Below the base.
FLOOR = 0.06  # The lowest that a petal lies.
STEP, BOWL, CUP = 0.05, 0.13, 0.06  # The rise from layer to layer, toward a petal's tip, and toward its edges.
ROLL, RIB, MARKING = 0.022, 0.012, 0.012  # The rounding of an edge, and the depth of the midrib and of markings.
LEDGE = 0.003  # The least by which a layer's footing passes that of the one above.
ACROSS, ALONG = 192, 96


class Rings(NamedTuple):
    """Tables by ring and by ray, innermost ring first. Rays go clockwise from the petal that points up."""

    footing: Table
    height: Table
    colour: Table

    @property
    def places(self) -> NDArray[np.complex128]:
        """Seen from above, as x + iy."""
        rays = self.footing.shape[1]
        return np.asarray(1j * np.exp(-1j * math.tau * np.arange(rays) / rays) * self.footing * _flare(self.height))


def carve(flower: Flower) -> Rings:
    dabs, scale = heart(flower)
    dabs = dabs[dabs[:, pixels.OPACITY] > 0.5]  # The rest are shadows.
    dabs[:, : pixels.BLUR] *= scale / MARGIN
    bed = int(dabs[:, pixels.RADIUS].argmax())
    bands = [_dome(flower, dabs[bed])]
    for layer in reversed(range(flower.layers)):
        bands.append(_layer(flower, layer, bands[-1].footing[-1] + LEDGE))
    rim = bands[-1]
    bands.append(Rings(rim.footing[-1:] + LEDGE, np.zeros_like(rim.height[-1:]), rim.colour[-1:]))
    rings = Rings(*map(np.concatenate, zip(*bands, strict=True)))
    _stud(rings, np.delete(dabs, bed, axis=0))
    return rings


def _flare(height: Table) -> Table:
    return 1 + height / EYE


def _half_petal(flower: Flower) -> int:
    """In rays."""
    return round(RAYS / 2 / flower.petals)


def _dome(flower: Flower, bed: Table) -> Rings:
    radius, rays = 1.12 * bed[pixels.RADIUS], 2 * flower.petals * _half_petal(flower)
    out = np.linspace(0, 1, round(radius / 0.006) + 1)[1:, None].repeat(rays, axis=1)
    height = FLOOR + STEP * (flower.layers - 1) + CUP + 0.02 + 0.55 * radius * np.sqrt(1.04 - out**2)
    return Rings(radius * out / _flare(height), height, np.full((*out.shape, 3), bed[pixels.RED :]))


def _layer(flower: Flower, layer: int, start: Table) -> Rings:
    """One layer, from the footings at which the layer above it ends. Half a petal is carved, and mirrored round."""
    half, half_angle = _half_petal(flower), anatomy.half_angle(flower)
    turn = np.abs((np.arange(len(start)) + (layer + 1) * half) % (2 * half) - half)  # Rays from the nearest midrib.
    start = start[np.unique(turn, return_index=True)[1]]
    outline = anatomy.outlines(flower, ACROSS)[layer].astype(np.float64)
    angles = np.linspace(0, math.pi / flower.petals, half + 1)
    edge = np.maximum(np.interp(angles, np.linspace(0, half_angle, ACROSS), outline), 0.01)
    floor, bowl = FLOOR + STEP * layer, BOWL / outline.max() ** 1.5
    border = edge / _flare(floor + bowl * edge**2 + CUP - ROLL)
    end = np.maximum(border, start + LEDGE)

    # Rings crowd toward the rolled edge. The innermost layer has more, for the stamens.
    count = 28 + round(50 * outline.max()) * (layer == flower.layers - 1)
    share = np.linspace(0, 1, count)[:, None]
    footing = start + (end - start) * (share + share**3 * (1 - share) * 0.95)
    out = np.minimum(footing / border, 1)
    radius = out * edge
    inside = _from_edge(radius * np.exp(1j * angles), edge * np.exp(1j * angles))
    widest = outline.max() * math.sin(min(half_angle, angles[-1])) * 0.62
    rolled = 1 - np.sqrt(1 - np.maximum(1 - inside / 0.025, 0) ** 2 * 0.96)
    cupped = np.maximum(1 - inside / widest, 0) ** 2
    rib = np.exp(-np.square(radius * np.sin(angles) / 0.012)) * np.minimum(3 * (1 - out), 1)

    spot = (np.minimum(angles / half_angle, 1) * (ACROSS - 1)).astype(int), (out * (ALONG - 1)).astype(int)
    hue, tone = (table[layer][spot] for table in anatomy.pigments(flower, ACROSS, ALONG))
    relief = RIB * (1 - rib) + MARKING * (1 + np.tanh(5 * (tone - tone.mean()))) / 2
    height = floor + bowl * radius**2 + CUP * cupped - ROLL * rolled + relief
    return Rings(footing[:, turn], height[:, turn], palette.dye(hue, tone)[:, turn].astype(np.float64))


def _from_edge(points: NDArray[np.complex128], edge: NDArray[np.complex128]) -> Table:
    """The distance to a half petal's edge, which goes on inward along the seam with the next petal."""
    starts, runs = edge, np.diff(edge, append=0)
    offsets = points[..., None] - starts
    return np.asarray(np.abs(offsets - np.clip((offsets / runs).real, 0, 1) * runs).min(axis=-1))


def _stud(rings: Rings, dabs: Table) -> None:
    """Raise the painter's florets and stamens as rounded beads."""
    places, beads = rings.places.conj(), np.zeros_like(rings.height)  # A picture's y runs downward.
    radii = np.abs(places)
    for dab in dabs:
        at, stroke = complex(dab[pixels.X], dab[pixels.Y]), complex(dab[pixels.DX], dab[pixels.DY]) + 1e-9
        radius = max(1.15 * dab[pixels.RADIUS], 0.012)
        near = np.nonzero(np.abs(radii - abs(at + stroke / 2)) < abs(stroke) / 2 + radius)
        offsets = places[near] - at
        apart = np.abs(offsets - np.clip((offsets / stroke).real, 0, 1) * stroke)
        bead = radius * np.maximum(1 - np.square(apart / radius), 0)
        raised = tuple(index[bead > beads[near]] for index in near)
        beads[near] = np.maximum(beads[near], bead)
        rings.colour[raised] = dab[pixels.RED :]
    rings.height[:-1] += 0.8 * beads[:-1]
