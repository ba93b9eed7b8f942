"""The whole ruin in section, for the ending: the Heart's hall, the caves above it, and broken towers on top."""

import numpy as np

from game.base.seeds import stream
from game.engine.tiles import AIR, LEDGE, ROCK, VINE, Grid
from game.generators.tombs.cave import beside, erode

WIDTH, HEIGHT = 64, 80
"""Wide enough to fill the widest window."""
MIDDLE, SURFACE, HEART_ROW = WIDTH // 2, 16, 70
CRUST = 3
TOWERS = """
    ...#.#..................................................#.#.....
    ...###.............................................#....###.....
    ...###..........#.#..............................#.#...#####....
    ..#####.........####............................####....###.....
    ...###.........#####...........................#####....###.....
    ...###..........###=........................==..###.....###==...
    ...######.......##|.............................|##.....###.....
    ...###.|........##|.............................|##..######.....
    ...###.|..==....####==......................#######...|.###.....
    ...###..........###..........................|..###...|.###.....
    ...###......#######..........................|..###.....###.....
    ..#####......|..###..##...................==....####....####....
    .#######.....|.#####.###.......................######..######...
    ##########....##########.................##..##################.
    ##########################............##########################
"""


def ruin() -> Grid:
    rng, (rows, columns) = stream("ruin"), np.mgrid[:HEIGHT, :WIDTH]
    across = np.abs(columns + 0.5 - MIDDLE)
    # Storeys of rock, so that there are many floors to flower, about a shaft for the stems to climb.
    chance = 0.48 + 0.24 * np.sin(0.95 * rows + 1.6 * np.sin(0.22 * columns)) - 0.4 * np.exp(-((across / 2.2) ** 2))
    hall = np.hypot(across / 13.5, (rows - HEART_ROW - 2).clip(None, 0) / 8.5) < 1
    floor = rows >= HEART_ROW + 6 - (across < 4.5) - (across < 2.5) - (across > 8) - 2 * (across > 11)
    stone = rng.random((HEIGHT, WIDTH)) < chance
    for _ in range(3):
        stone = erode((stone & ~hall | floor | (rows < SURFACE + CRUST))[np.newaxis], "shelves")[0]
    grid = np.where(stone & ~hall | floor, ROCK, AIR).astype(np.uint8)
    air, luck = grid == AIR, rng.random((HEIGHT, WIDTH))
    roomy = air & beside(air, 0, -1) & beside(air, 0, -2) & beside(air, 0, 1) & beside(air, 0, 2)
    ledges = roomy & beside(roomy, 1, 0) & beside(roomy, 2, 0) & (luck < 0.6) & (rows % 3 == 0) & (columns % 5 == 0)
    grid[(ledges | beside(ledges, -1, 0) | beside(ledges, -2, 0)) & (across > 2) & ~hall] = LEDGE
    vines = roomy & beside(~air, 0, -3) & (luck > 0.82) & (across > 4)
    grid[(vines | beside(vines, 0, 1) | beside(vines, 0, 2)) & (grid == AIR)] = VINE
    grid[:SURFACE] = AIR
    towers = [[".#=|".index(letter) for letter in row] for row in TOWERS.split()]
    grid[SURFACE - len(towers) : SURFACE] = towers
    return grid
