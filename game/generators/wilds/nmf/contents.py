"""A screen as one vector for each kind of content, and such vectors as a screen again. Screens here are turned."""

from typing import Literal, NamedTuple

import numpy as np

from game.engine import tiles
from game.engine.level import SCREEN
from game.engine.stage import runs
from game.engine.tiles import Grid
from game.generators.wilds.makeup import depths, edge_cells
from game.learning.layers import Floats
from game.learning.wavefront import turned, upright
from game.prover.perches import Flags, Numbers

HALF = SCREEN // 2
SIZES = {"depth": SCREEN, "standing": 2 * SCREEN, "hanging": SCREEN * SCREEN}
ENOUGH = 0.4
"""A sum of parts is blurred, so less than half of a thing counts as one."""
ENOUGH_POLLEN = 0.27
"""Pollen is scattered the widest, and so blurred the most. At this, as much comes out as went in."""
STEP_PRICES = 1.3, 0.25
"""In squared tiles, for ground and for walls. Nobody walks on a wall, so it may taper."""
HEADROOM, TALLEST_TRUNK = 5, 4


class Content(NamedTuple):
    name: str
    told_by: Literal["depth", "standing", "hanging"]
    """One number for each slice; an amount for each half of each column; or for each slice, the places that have it."""
    tile: int = tiles.ROCK
    richness: int = 2
    """Its share of the parts."""
    shortest: int = 1
    """The least run of it, side by side, that is kept."""


GROUND, GAPS, ROOF = (Content(name, "depth", richness=1) for name in ("ground", "gaps", "roof"))
CONTENTS = (
    *(GROUND, GAPS, ROOF),
    Content("platforms", "hanging", tiles.ROCK, 5, 2),
    Content("ledges", "hanging", tiles.LEDGE, 6, 2),
    Content("brittle rock", "hanging", tiles.BRITTLE, 2, 2),
    Content("ferries", "hanging", tiles.FERRY, 2, 4),
    Content("lifts", "hanging", tiles.LIFT, 2, 2),
    Content("vines", "hanging", tiles.VINE),
    Content("pods", "hanging", tiles.POD),
    Content("trunks", "standing", tiles.TRUNK_LEFT),
    Content("springs", "standing", tiles.SPRING),
    Content("thorns", "standing", tiles.THORNS),
    Content("spitters", "standing", tiles.SPITTER, 1),
    Content("beetles", "standing", tiles.BEETLE),
    Content("burrs", "standing", tiles.BURR, 1),
    Content("moths", "hanging", tiles.MOTH),
    Content("pollen", "hanging", tiles.POLLEN, 5),
)
"""In the order in which they are drawn."""


def vectors_of(screens: Grid, upward: bool) -> list[Floats]:
    """For each content, a matrix with a row for each screen."""
    ground, roof = depths(screens)
    gaps, loose = (ground == 0) & (not upward), ~edge_cells(ground, roof)
    # The ground is carried over its gaps, so that the two can be recombined.
    firm = np.maximum.accumulate(np.where(gaps, (~gaps).argmax(axis=1)[:, None], np.arange(SCREEN)), axis=1)
    found = [np.take_along_axis(ground, firm, axis=1), gaps, roof]
    for content in CONTENTS[len(found) :]:
        cells = screens == content.tile
        if content.tile == tiles.ROCK:
            cells = loose & (cells | (screens == tiles.SPRING))
        if content.told_by == "standing":
            columns = cells.swapaxes(1, 2) if upward else cells
            found.append(columns.reshape(-1, SCREEN, 2, HALF).sum(axis=3))
        else:
            found.append(cells)
    return [each.reshape(len(screens), -1).astype(np.float32) for each in found]


def slices_of(content: Content, upward: bool) -> Floats:
    """For each number of its vector, the slice that it tells of."""
    numbers = np.arange(size := SIZES[content.told_by], dtype=np.float32)
    return (numbers % 2 + 0.5) * HALF if content.told_by == "standing" and upward else numbers // (size // SCREEN)


def drawn(lines: Grid, content: Content, vector: Floats, upward: bool) -> Grid:
    """The screen with one more content in it."""
    if content.told_by == "standing":
        picture = upright(lines, upward)
        for column, half in np.argwhere((amounts := vector.reshape(SCREEN, 2)) >= ENOUGH).tolist():
            _stand(picture, content.tile, column, half, max(round(float(amounts[column, half])), 1))
        return turned(picture, upward)
    if content is GAPS:
        gaps = vector >= ENOUGH
        gaps &= np.convolve(gaps, (1, 0, 1), "same") > 0
        return np.where(gaps[:, None], np.uint8(tiles.AIR), lines)
    if content.told_by == "depth":
        least = int(content is GROUND or upward)
        deep = np.minimum(_terraced(vector, STEP_PRICES[upward]), SCREEN - HEADROOM - depths(lines)[0]).clip(least)
        cells = edge_cells(deep * (content is GROUND), deep * (content is ROOF))
    else:
        room = tiles.among(lines, tiles.AIR, tiles.ROCK if content.tile == tiles.POD else tiles.AIR)
        cells = room & (vector.reshape(SCREEN, SCREEN) >= (ENOUGH_POLLEN if content.tile == tiles.POLLEN else ENOUGH))
        if content.shortest > 1 and cells.any():
            cells = turned(_floors(upright(cells, upward), upright(lines, upward), content), upward)
    return np.where(cells, np.uint8(content.tile), lines)


def _terraced(depth: Floats, price: float) -> Numbers:
    """Parts overlap, and so their sum ripples. It is cut into the level steps that fit it best, at a price for each."""
    sums, squares = ([0.0, *np.cumsum(each).tolist()] for each in (depth, depth**2))
    best: list[tuple[float, list[int]]] = [(0, [])]
    for end in range(1, SCREEN + 1):
        steps = []
        for first, (cost, before) in enumerate(best):
            length, total = end - first, sums[end] - sums[first]
            cost += squares[end] - squares[first] - total**2 / length + price * (1 + (length == 1))
            steps.append((cost, before + [round(total / length)] * length))
        best.append(min(steps))
    return np.array(best[-1][1])


def _floors(cells: Flags, picture: Grid, content: Content) -> Flags:
    """Without the runs that are too short, or that are thin floors and lie on or under another."""
    floors, thin = np.pad(tiles.FLOOR.take(picture), ((1, 1), (0, 0))), content.tile not in (tiles.ROCK, tiles.LIFT)
    for row, first, end in runs(cells)[::-1]:
        crowded = thin and 3 * floors[row : row + 3 : 2, first:end].sum() >= end - first
        cells[row, first:end] = floors[row + 1, first:end] = end - first >= content.shortest and not crowded
    return cells


def _stand(picture: Grid, tile: int, column: int, half: int, amount: int) -> None:
    """On the lowest bare floor in this half of the column, if it has one."""
    line = picture[:, column].tolist()
    rows = range(SCREEN - 1 - half * HALF, max(HALF - 2 - half * HALF, 1), -1)
    floors = (tiles.ROCK, tiles.LEDGE) if tile in tiles.CREATURES else (tiles.ROCK,)
    row = next((y - 1 for y in rows if line[y] in floors and line[y - 1] == line[y - 2] == tiles.AIR), None)
    if row is None:
        return
    if tile == tiles.SPRING:
        picture[row + 1, column] = tile
    elif tile != tiles.TRUNK_LEFT:
        picture[row, column] = tile
    else:
        pair = picture[max(row + 1 - min(amount, TALLEST_TRUNK), 0) : row + 2, column : column + 2]
        if pair.shape[1] == 2 and not pair[:-1].any() and (pair[-1] == tiles.ROCK).all():
            pair[:-1] = tiles.TRUNK_LEFT, tiles.TRUNK_RIGHT
