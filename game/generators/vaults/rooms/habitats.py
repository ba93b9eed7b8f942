"""Where in a shell each sprite could go. A site is a few cells that are filled together, such as a hollow's floor."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.engine import tiles
from game.engine.level import Cell
from game.engine.stage import runs
from game.engine.tiles import AIR, ROCK
from game.generators.vaults.rooms.description import Habitat, Sprite
from game.generators.vaults.rooms.shell import Shell
from game.generators.vaults.rooms.trails import arcs

FIXED = "entrance", "doorway"
GARLANDS = "trail", "shelf"
"""The habitats whose sites are many cells, and so give a room most of its cover."""
WIDEST_HOLLOW = 4
BOWS = (), (1,), (1, 1), (1, 2, 1), (1, 2, 2, 1), (1, 2, 3, 2, 1), (1, 2, 2, 1), (1, 2, 3, 2, 1), (1, 2, 3, 3, 2, 1)
ROWS = [(1,) * (length if length < 4 else 4 - length % 2) for length in range(len(BOWS))]
"""By the length of a floor, the heights of the cells over it."""
ELBOW_ROOM = 3
"""How far along its row a roaming sprite keeps others away."""
MARGINS = {"trail": (1, 1, 0), "shelf": (1, 1, 0), "overhead": (1, 1, 2), "step": (0, 5, 0)}
"""The cells that any other sprite keeps clear: to each side, above and below."""

Spot = tuple[list[Cell], Cell | None]
"""A site's cells, and the perch that it is reached from if it has to be."""


class Site(NamedTuple):
    cells: tuple[Cell, ...]
    perch: Cell | None
    filled: int
    claimed: int
    """A bit for each cell that it fills, and for each that it keeps clear of other sprites."""

    def crowds(self, other: Site) -> bool:
        return bool(self.filled & other.claimed or self.claimed & other.filled)

    def distance(self, cell: Cell) -> int:
        return abs(self.cells[0][0] - cell[0]) + abs(self.cells[0][1] - cell[1])


class Habitats:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._rows = shell, shell.picture.tolist()
        self._floors = runs(shell.standing)
        self._safe = [shell.niche, *(cell for porch in shell.porches for cell in porch.ground)]
        self._kept = self._bits([*self._safe, *(cell for porch in shell.porches for cell in porch.passage)])
        self._kept |= self._bits([(shell.niche[0], shell.niche[1] + 1)])
        self._hollows = [floor for floor in self._floors if self._is_hollow(*floor)]
        self._floors = [floor for floor in self._floors if floor not in self._hollows]
        self._found: dict[Sprite, list[Site]] = {}

    def of(self, sprite: Sprite) -> list[Site]:
        if sprite not in self._found:
            self._found[sprite] = list(self._sites(sprite))
        return self._found[sprite]

    def _sites(self, sprite: Sprite) -> Iterator[Site]:
        finders: dict[Habitat, Callable[[], Iterable[Spot]]] = {
            "entrance": lambda: [([self._shell.start], None)],
            "doorway": lambda: [([self._shell.way_out], None)],
            "wall": list,
            "floor": lambda: self._on_floors(3),
            "long floor": lambda: self._on_floors(5),
            "hollow": lambda: [([(x, row) for x in range(left, end)], None) for row, left, end in self._hollows],
            "trail": lambda: [*self._jumps(), *self._shelves(3, BOWS)],
            "shelf": lambda: self._shelves(2, BOWS, ROWS),
            "air": self._flyways,
            "overhead": self._overhead,
            "socket": self._sockets,
            "step": self._steps,
        }
        for cells, perch in finders[sprite.habitat]():
            filled = self._bits(cells)
            in_the_way = filled & self._kept or (sprite.roams and self._threatens(cells[0], sprite.roams))
            if sprite.habitat in FIXED or not in_the_way:
                across, up, down = (ELBOW_ROOM, 0, 0) if sprite.roams else MARGINS.get(sprite.habitat, (0, 0, 0))
                near = itertools.product(cells, range(-across, across + 1), range(-up, down + 1))
                around = [(x + aside, y + below) for (x, y), aside, below in near]
                yield Site(tuple(cells), perch, filled, self._bits(around))

    def _bits(self, cells: Iterable[Cell]) -> int:
        width = len(self._rows[0])
        return sum({1 << row * width + column for column, row in cells if 0 <= column < width and row >= 0})

    def _is_air(self, left: int, end: int, top: int, bottom: int) -> bool:
        return (
            left >= 0
            and end <= len(self._rows[0])
            and not any(any(row[left:end]) for row in self._rows[top : bottom + 1])
        )

    def _headroom(self, column: int, row: int, rows: int) -> bool:
        return not any(tiles.SOLID[self._rows[max(row - up, 0)][column]] for up in range(1, rows + 1))

    def _threatens(self, cell: Cell, roams: int) -> bool:
        column, row = cell
        return any(
            y == row
            and abs(x - column) <= roams + 1
            and ROCK not in self._rows[row][min(x, column) + 1 : max(x, column)]
            for x, y in self._safe
        )

    def _is_hollow(self, row: int, left: int, end: int) -> bool:
        line = self._rows[row]
        walled = left > 1 and end < len(line) - 1 and line[left - 1] == line[end] == ROCK
        on_rock = all(tile == ROCK for tile in self._rows[row + 1][left:end])
        return walled and on_rock and end - left <= WIDEST_HOLLOW and self._is_air(left, end, row - 2, row)

    def _on_floors(self, shortest: int) -> Iterator[Spot]:
        for row, left, end in self._floors:
            for column in range(left + 1, end - 1) if end - left >= shortest else ():
                if all(self._headroom(column + aside, row, 2) for aside in (-1, 0, 1)):
                    yield [(column, row)], (column, row)

    def _jumps(self) -> Iterator[Spot]:
        firm = np.zeros_like(self._shell.standing)
        for row, left, end in self._floors:
            firm[row, left:end] = True
        firm[:, [0, -1]] = False
        return ((cells, perch) for perch, cells in arcs(self._shell, firm) if self._is_clear(cells))

    def _shelves(self, shortest: int, *shapes: Sequence[tuple[int, ...]]) -> Iterator[Spot]:
        """Over the middle of a floor, or of each part of a long one."""
        for row, left, end in self._floors:
            parts = -(-(end - left) // (len(BOWS) - 1))
            for part in range(parts if end - left >= shortest else 0):
                first, last = (left + (end - left) * each // parts for each in (part, part + 1))
                for heights in dict.fromkeys(shape[last - first] for shape in shapes):
                    begin = first + (last - first - len(heights)) // 2
                    if self._is_air(begin, begin + len(heights), row - max(heights), row):
                        yield [(begin + along, row - up) for along, up in enumerate(heights)], (begin, row)

    def _is_clear(self, cells: list[Cell]) -> bool:
        return all(self._rows[row][column] == AIR for column, row in cells)

    def _flyways(self) -> Iterator[Spot]:
        """Over the middle of a floor or a hollow, at the height of a jump."""
        for row, left, end in self._hollows + [floor for floor in self._floors if floor[2] - floor[1] > 4]:
            column = (left + end) // 2
            for up in (2, 3, 4):
                if self._is_air(column - 2, column + 3, row - up - 2, row - up + 1):
                    yield [(column, row - up)], None
                    break

    def _overhead(self) -> Iterator[Spot]:
        for row, left, end in self._floors:
            column = (left + end) // 2
            if (
                end - left >= 3
                and self._is_air(column - 2, column + 3, row - 4, row - 2)
                and self._headroom(column, row, 2)
            ):
                yield [(column, row - 3)], (column, row)

    def _sockets(self) -> Iterator[Spot]:
        """In the wall at the end of a floor, looking along it."""
        for row, left, end in self._floors:
            line = self._rows[row]
            for wall, behind, near in ((left - 1, left - 2, left), (end, end + 1, end - 1)):
                if end - left >= 3 and 0 <= wall < len(line) and self._headroom(near, row, 3):
                    backed = line[min(max(behind, 0), len(line) - 1)] == ROCK
                    if backed and line[wall] == self._rows[row + 1][wall] == ROCK:
                        yield [(wall, row)], None

    def _steps(self) -> Iterator[Spot]:
        """Let into a floor, under a clear rise to a platform that a jump cannot reach."""
        standing = self._shell.standing
        for row, left, end in self._floors:
            for column in (left, end - 1) if end - left >= 4 and row > 7 else ():
                firm = self._rows[row + 1][column] == self._rows[row + 2][column] == ROCK
                if firm and self._is_air(column, column + 1, row - 7, row):
                    if standing[row - 6 : row - 3, max(column - 3, 0) : column + 4].any():
                        yield [(column, row + 1)], None
