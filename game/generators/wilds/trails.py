"""The way that a player went through an example, cell by cell: the player's own if there is a run, or the bot's."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import tiles
from game.engine.level import SCREEN, Cell
from game.engine.movement import middle_row
from game.engine.tick import step
from game.engine.tiles import Grid
from game.engine.world import HURT, RETURNED, TILE, Buttons, is_taken
from game.generators.corpus import Example, unharmable
from game.generators.steps import AFOOT, ALOFT
from game.prover.proof import prove
from game.prover.sprint import sprint


class Trail(NamedTuple):
    marks: Grid
    """By row and column: 0, AFOOT or ALOFT. All 0 in a level that the bot could not win."""
    spurned: NDArray[np.bool_]
    """The pollen and pods that a player left behind."""
    gathered: NDArray[np.bool_]
    """Those that a player took. The bot has no tastes, so its trail has neither."""
    screens: NDArray[np.bool_]
    """The cells of the screens on the way from start to exit, counted from the bottom left, less any side trips."""


def trails_of(example: Example) -> Iterator[Trail]:
    level, shape = example.level, example.symbols.shape
    yield from (trail_of(example, run) for run in example.runs)
    if not example.runs:
        # The prover's slower searches would take seconds for each level that cannot be won.
        run = prove(level, try_harder=False).replay
        run = sprint(level) if run is None else run
        nothing = np.zeros(shape, np.bool_)
        if run is None:
            yield Trail(np.zeros(shape, np.uint8), nothing, nothing, ~nothing)
        else:
            yield trail_of(example, run)._replace(spurned=nothing, gathered=nothing)


def trail_of(example: Example, run: Buttons) -> Trail:
    """A leap that ends in harm is left out, since it is no way through."""
    level, marks = example.level, np.zeros(example.symbols.shape, np.uint8)
    world, padding = unharmable(level), len(marks) - level.height
    leap, screens = set[Cell](), list[Cell]()
    for buttons in run.tolist():
        events = step(world, level.stage, buttons)
        row, column = int(middle_row(world)) + padding, int(world.x // TILE)
        if harmed := events & (HURT | RETURNED) or world.stung:
            leap.clear()
        if harmed or not 0 <= row < len(marks):
            continue
        leap.add((row, column))
        if world.grounded or world.climbing or world.won:
            while leap:
                passed = leap.pop()
                marks[passed] = marks[passed] or ALOFT
            marks[row, column], screen = AFOOT, ((len(marks) - 1 - row) // SCREEN, column // SCREEN)
            screens = screens[: screens.index(screen) + 1] if screen in screens else [*screens, screen]
    spurned, gathered, crossed = np.zeros((3, *marks.shape), np.bool_)
    for column, row in level.cells(tiles.POLLEN, tiles.POD):
        (gathered if is_taken(world, level, (column, row)) else spurned)[row + padding, column] = True
    for up, along in screens:
        crossed[::-1][up * SCREEN : (up + 1) * SCREEN, along * SCREEN : (along + 1) * SCREEN] = True
    return Trail(marks, spurned, gathered, crossed)
