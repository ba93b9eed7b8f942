"""Element labels: which kinds of thing a window holds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.base.compile import kernel
from game.engine import tiles
from game.engine.tiles import Grid
from game.formats.legends import KNOWN

Symbol = tuple[str, int]
"""A letter, and the game tile that it plays as."""

OF_GAME = {
    "smb": {"enemy": "E", "pipe": "< > [ ]", "coin": "o", "breakable": "S", "question": "?Q"},
    "kid-icarus": {"hazard": "H", "door": "D", "moving": "M", "stationary": "T"},
    "mega-man": {"hazard": "HC", "door": "D", "ladder": "|", "platform": "M", "collectable": "LlWw+*U"},
}
"""The labels of Sarkar, Yang and Cooper, in each game's letters. Spaces part the cells of a block."""

OURS = {
    **{"beetle": "b", "burr": "t", "moth": "m", "spitter": "s", "thorns": "^", "pollen": "o", "pod": "?"},
    **{"trunk": "[ ]", "ledge": "=", "vine": "|", "brittle": "%", "spring": "S", "ferry": "~", "lift": ":"},
    **{"key": "k", "door": "D"},
}


class Element(NamedTuple):
    name: str
    block: tuple[tuple[int, ...], ...]
    """The symbols that may stand in each cell of a 2×2 block, in reading order. Cells left out may hold anything."""


def elements_of(alphabet: Sequence[Symbol]) -> tuple[Element, ...]:
    """The paper's elements if the alphabet is of its games alone; otherwise ours, by what each letter plays as."""
    spelled = [(letter, tiles.LETTERS[tile]) for letter, tile in alphabet]
    knows = [[game for game, legend in KNOWN.items() if legend.tiles.get(letter) == ours] for letter, ours in spelled]
    games = [game for game in OF_GAME if [game] in knows]
    foreign = any(letter != ours for letter, ours in spelled)
    if games and foreign and all(by or ours == "." for by, (_, ours) in zip(knows, spelled, strict=True)):
        elements = [
            _element(f"{game}_{name}".replace("-", "_"), block, letters)
            for game in games
            for letters in [[letter if game in by else " " for by, (letter, _) in zip(knows, spelled, strict=True)]]
            for name, block in OF_GAME[game].items()
        ]
    else:
        elements = [_element(name, block, [ours for _, ours in spelled]) for name, block in OURS.items()]
    return tuple(element for element in elements if all(element.block))


def _element(name: str, block: str, letters: Sequence[str]) -> Element:
    return Element(
        name, tuple(tuple(n for n, letter in enumerate(letters) if letter in cell) for cell in block.split())
    )


def element_table(elements: Sequence[Element], symbols: int) -> NDArray[np.int64]:
    """For each cell of the block and each symbol, a bit for each element that it suits. One more symbol is unseen."""
    table = np.zeros((4, symbols + 1), np.int64)
    for bit, element in enumerate(elements):
        table[len(element.block) :] |= 1 << bit
        for cell, allowed in enumerate(element.block):
            table[cell, list(allowed)] |= 1 << bit
    return table


def elements_in(windows: Grid, table: NDArray[np.int64], count: int) -> NDArray[np.bool_]:
    """By window of symbols, and element."""
    found = np.empty((len(windows), count), np.bool_)
    _find(windows.copy(), table, found)
    return found


@kernel
def _find(windows: Grid, table: NDArray[np.int64], found: NDArray[np.bool_]) -> None:
    count, height, width = windows.shape
    for number in range(count):
        bits = 0
        for row in range(height):
            for column in range(width):
                suits = table[0, windows[number, row, column]]
                for cell in range(1, 4 if suits else 0):
                    y, x = row + cell // 2, column + cell % 2
                    suits &= table[cell, windows[number, y, x] if y < height and x < width else table.shape[1] - 1]
                bits |= suits
        for element in range(found.shape[1]):
            found[number, element] = bits >> element & 1
