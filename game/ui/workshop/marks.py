"""What is drawn over an easel's level. Each kind of mark has its own shape, so none is told by colour alone."""

import functools

import numpy as np
import pygame
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.level import Level
from game.generators.steps import AFOOT, ALOFT
from game.ui.art import icons
from game.ui.art.colours import CRUMBLES, GAINED, GOLD, GROWS, INK, LILAC, ROSE, WHITE, Colour, mix
from game.ui.art.sketch import Sketch
from game.ui.art.surfaces import tinted
from game.ui.widgets.pen import Pen
from game.ui.workshop.easel import Easel

Flags = NDArray[np.bool_]
Points = NDArray[np.float64]
STRAINS = WHITE, mix(WHITE, ROSE, 0.5), ROSE
MIST = mix(INK, LILAC, 0.22)
BEAD_PITCH = 6
MOST = 1500
"""More marks than this would hide the level, and cost a frame."""


@functools.cache
def bead(colour: Colour) -> Sketch:
    pad = Sketch(-0.5, -0.5, 0.5, 0.5, detail=60)
    pad.dot(0, 0, 0.3, INK)
    pad.dot(0, 0, 0.21, colour)
    return pad


@functools.cache
def footstep() -> Sketch:
    pad = Sketch(-0.5, -0.5, 0.5, 0.5, detail=60)
    pad.stroke([(-0.18, 0.22), (0.18, 0.22)], 0.3, INK)
    pad.stroke([(-0.18, 0.22), (0.18, 0.22)], 0.17, WHITE)
    return pad


@functools.cache
def footing() -> Sketch:
    pad = Sketch(-0.5, -0.5, 0.5, 0.5, detail=60)
    pad.box(-0.6, -0.3, 0.6, 0.6, GAINED)
    pad = pad.faded(0.3)
    pad.box(-0.6, 0.3, 0.6, 0.6, GAINED)
    return pad


@functools.cache
def trap() -> Sketch:
    return icons.cross(ROSE).outlined(INK, 0.08)


@functools.cache
def tick_mark(grew: bool) -> Sketch:
    """The lever preview's dots and hatching, pared down for small tiles."""
    pad = Sketch(-0.5, -0.5, 0.5, 0.5, detail=60)
    if grew:
        pad.dot(0, 0, 0.2, GROWS)
    else:
        pad.stroke([(-0.45, 0.45), (0.45, -0.45)], 0.13, CRUMBLES)
    return pad


def stamp(pen: Pen, easel: Easel, points: Points, sketch: Sketch, size: float = 1, alpha: float = 1) -> None:
    """One sketch at each of these rows of x and y in tiles. `size` is in tiles."""
    at, seen = easel.pixels(points)
    picture = sketch.at(max(round(size * easel.fold.tile), 3))
    if alpha < 1:
        (picture := picture.copy()).set_alpha(round(255 * alpha))
    corners = at[seen] - np.array(picture.size) // 2
    pen.screen.set_clip(easel.place)
    pen.screen.fblits([(picture, corner) for corner in corners[:: len(corners) // MOST + 1].tolist()])
    pen.screen.set_clip(None)


def cells(pen: Pen, easel: Easel, which: Flags, sketch: Sketch, size: float = 1, alpha: float = 1) -> None:
    """One sketch on each cell that is set."""
    rows, columns = np.divmod(np.flatnonzero(which), which.shape[1])
    stamp(pen, easel, np.column_stack([columns, rows]) + 0.5, sketch, size, alpha)


def heat(pen: Pen, easel: Easel, warmth: tiles.Grid) -> None:
    """A heat map, from 0 to 255 on each cell: from dusk through rose to gold, so that it shows on any sky."""
    share = warmth / 255
    inks = np.stack([np.interp(share, (0.1, 0.6, 1), ramp) for ramp in zip(INK, ROSE, GOLD, strict=True)], axis=-1)
    _lay_over(pen, easel, tinted(inks, 0.35 + 0.55 * share))


def haze(pen: Pen, easel: Easel, thickness: tiles.Grid) -> None:
    """A mist, from 0 to 255 on each cell. It glows where it is thin."""
    share = thickness / 255
    mist = tinted(np.add(LILAC, np.subtract(MIST, LILAC) * share[..., None]), 0.92 * np.sqrt(share))
    _lay_over(pen, easel, mist)


def _lay_over(pen: Pen, easel: Easel, wash: pygame.Surface) -> None:
    """It has a pixel for each cell."""
    pen.screen.set_clip(easel.place)
    for strip, corner in easel.fold.strips:
        part = easel.in_view(strip, corner).clip(wash.get_rect())
        for place in easel.rects(part):
            pen.screen.blit(pygame.transform.scale(wash.subsurface(part), place.size), place)
    pen.screen.set_clip(None)


def trail(pen: Pen, easel: Easel, marks: tiles.Grid) -> None:
    """An imagined path: dashes where it is afoot, and dots where it flies."""
    cells(pen, easel, marks == AFOOT, footstep())
    cells(pen, easel, marks == ALOFT, bead(WHITE), 0.7)


def thread(pen: Pen, easel: Easel, numbers: tiles.Grid) -> None:
    """A line through cells in the order of their numbers, with a bead at its end."""
    rows, columns = np.nonzero(numbers)
    points = np.column_stack([columns, rows])[numbers[rows, columns].argsort()].astype(np.float64) + 0.5
    at, seen = easel.pixels(points)
    # It breaks where the level is folded onto another line.
    joined = seen[:-1] & seen[1:] & (abs(np.diff(at, axis=0) - np.diff(points, axis=0) * easel.fold.tile) < 2).all(1)
    for start, end in zip(at[:-1][joined].tolist(), at[1:][joined].tolist(), strict=True):
        pygame.draw.line(pen.screen, GOLD, start, end, pen.pixels(2))
    stamp(pen, easel, points[-1:], bead(GOLD), 1.6)


def route(pen: Pen, easel: Easel, points: Points, strain: Points) -> None:
    """A dotted line, fine enough not to be taken for pollen. It is thicker and redder where the way is hard."""
    along = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    unit = pen.scale / easel.fold.tile
    places = np.arange(0, along[-1], BEAD_PITCH * unit)
    beads = np.column_stack([np.interp(places, along, axis) for axis in points.T])
    grade = np.digitize(np.interp(places, along, strain), (0.3, 0.6))
    for number, colour in enumerate(STRAINS):
        stamp(pen, easel, beads[grade == number], bead(colour), (7 + 1.5 * number) * unit)


def reach(pen: Pen, easel: Easel, which: Flags) -> None:
    """In a tomb, only as much of it as has a footing with the levers as they are shown."""
    if (level := easel.level) and level.levers and which.shape == level.things.shape:
        grid = level.stage.grids[easel.state]
        which = which & (tiles.footholds(grid) | (grid == tiles.VINE))
    cells(pen, easel, which, footing())


def dead_ends(pen: Pen, easel: Easel, which: Flags) -> None:
    cells(pen, easel, which, trap(), max(1, 14 * pen.scale / easel.fold.tile))


def differences(before: Level, after: Level) -> tuple[Flags, Flags]:
    """The cells of `after` that hold something new, and those that were emptied. Bottom left corners are aligned."""
    height, width = min(before.height, after.height), min(before.width, after.width)
    was = after.picture.copy()
    was[-height:, :width] = before.picture[-height:, :width]
    changed = was != after.picture
    return changed & (after.picture != tiles.AIR), changed & (after.picture == tiles.AIR)


def changes(pen: Pen, easel: Easel, changed: tuple[Flags, Flags], alpha: float = 1) -> None:
    """From `differences`. As in a lever's preview, what grew is dotted and what went is hatched."""
    for which, grew in zip(changed, (True, False), strict=True):
        cells(pen, easel, which, (icons.change if easel.fold.tile > 24 * pen.scale else tick_mark)(grew), alpha=alpha)


def outline(pen: Pen, easel: Easel, region: tuple[int, int, int, int], colour: Colour = GOLD) -> None:
    """Around a box of cells."""
    pen.screen.set_clip(easel.place.inflate(4, 4))
    for rect in easel.rects(region):
        edge = pen.pixels(2)
        pygame.draw.rect(pen.screen, mix(colour, INK, 0.85), rect.inflate(4 * edge, 4 * edge), 2 * edge, 3 * edge)
        pygame.draw.rect(pen.screen, colour, rect.inflate(2 * edge, 2 * edge), edge, 2 * edge)
    pen.screen.set_clip(None)
