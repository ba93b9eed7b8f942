"""A floor plan in tiles: each chamber's box, each doorway's, and the openings that they make."""

from dataclasses import dataclass

import numpy as np

from game.base.seeds import derive
from game.engine.tiles import AIR, ROCK, Grid
from game.engine.vault import Box
from game.generators.vaults.layouts.layout import OPPOSITE, Doorway, Layout
from game.generators.vaults.rooms.plan import BREADTH, Opening

WIDE, TALL = 24, 14
"""The tiles of a plot, walls included."""
FLOOR = 12
"""The row of a plot that side doorways stand on."""
SHAFTS = range(5, 17)
"""The columns of a plot at which a shaft may begin."""


@dataclass(frozen=True)
class Site:
    layout: Layout
    chambers: list[Box]
    doorways: list[Box]
    """Each goes through both walls."""

    @staticmethod
    def of(layout: Layout, seed: int) -> Site:
        boxes = [Box((c.column * WIDE, c.row * TALL), (c.wide * WIDE, c.tall * TALL)) for c in layout.chambers]
        return Site(layout, boxes, [_box(doorway, seed) for doorway in layout.doorways])

    def openings(self, chamber: int) -> dict[int, Opening]:
        """By doorway."""
        found, corner = {}, self.chambers[chamber].at
        for number, (doorway, box) in enumerate(zip(self.layout.doorways, self.doorways, strict=True)):
            if chamber in doorway.chambers:
                side = doorway.side if doorway.chambers[0] == chamber else OPPOSITE[doorway.side]
                axis = int(side in ("left", "right"))
                found[number] = Opening(side, box.at[axis] - corner[axis])
        return found

    def bare(self) -> Grid:
        """Empty chambers, and halls that are no more than the ways between their doorways."""
        wide, tall = self.layout.size
        picture = np.full((tall * TALL, wide * WIDE), ROCK, np.uint8)
        for number, (chamber, box) in enumerate(zip(self.layout.chambers, self.chambers, strict=True)):
            inside = picture[box.cells]
            if chamber.kind != "hall":
                inside[1:-2, 1:-1] = AIR
            rows = slice(box.size[1] - 2 - BREADTH, box.size[1] - 2)
            columns = slice(box.size[0] // 2 - 1, box.size[0] // 2 + 2)
            for side, at in self.openings(number).values():
                across = slice(at, at + BREADTH)
                if side in ("left", "right"):
                    inside[across, slice(columns.stop) if side == "left" else slice(columns.start, None)] = AIR
                    inside[at : rows.stop, columns] = AIR
                else:
                    inside[slice(rows.stop) if side == "top" else slice(rows.start, None), across] = AIR
                    inside[rows, min(at, columns.start) : max(across.stop, columns.stop)] = AIR
        return picture


def _box(doorway: Doorway, seed: int) -> Box:
    column, row = max(doorway.plot, doorway.beyond)
    if doorway.side in ("left", "right"):
        return Box((column * WIDE - 1, row * TALL + FLOOR - BREADTH), (2, BREADTH))
    return Box((column * WIDE + SHAFTS[derive(seed, "shaft", column, row) % len(SHAFTS)], row * TALL - 1), (BREADTH, 2))
