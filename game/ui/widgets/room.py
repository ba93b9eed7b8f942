"""How far each piece of text can be enlarged: never out of its panel, nor into anything beside it.

A scene draws in one pass, so what will be drawn later is known from the frame before.
"""

import functools
from collections.abc import Callable

from pygame import FRect

Box = tuple[float, float, float, float]
GROWTHS = (1.0, 1.05, 1.1, 1.15, 1.2, 1.25)
MARGIN = 5
"""Kept clear at either end of enlarged text."""


class Room:
    def __init__(self) -> None:
        self.most = 0
        """The largest of the GROWTHS that is wanted."""
        self._panels: list[FRect] = []
        self._things: set[Box] = set()
        self._were: set[Box] = set()
        self._still: list[FRect] = []
        self._texts: list[list[FRect]] = []
        self._neighbours: list[list[FRect]] = []

    def begin(self, growth: float, window: Box) -> None:
        self.most = sum(each <= growth for each in GROWTHS) - 1
        # Only what stands still counts, so that words do not flinch as petals drift by.
        self._still, self._were = [FRect(box) for box in self._things & self._were], self._things
        self._neighbours = [[boxes[min(n, len(boxes) - 1)] for boxes in self._texts] for n in range(self.most + 1)]
        self._panels, self._things, self._texts = [FRect(window)], set(), []

    def panel(self, box: Box) -> None:
        if self.most:
            self._panels.append(FRect(box))
            self._things.add(box)

    def thing(self, box: Box) -> None:
        if self.most:
            self._things.add(box)

    def claim(self, shape: Callable[[float], Box], limit: float, floating: bool = False) -> float:
        """The growth, up to `limit`, for text whose box at each growth is `shape`. Floating text has no panel."""
        if not self.most:
            return 1
        boxes = [FRect(shape(each)) for each in GROWTHS[: self.most + 1] if each <= max(limit, 1)]
        plain, texts = boxes[0], self._neighbours
        holders = (self._panels[n] for n in plain.collidelistall(self._panels[: 1 if floating else None]))
        walls = functools.reduce(FRect.clip, (box for box in holders if box.contains(plain)), self._panels[0])
        # What it lies on already is its backing, or itself a frame ago.
        under, itself = set(plain.collidelistall(self._still)), set(plain.collidelistall(texts[0]))

        def clear(step: int, others: list[FRect], but: set[int]) -> bool:
            return but.issuperset(boxes[step].inflate(2 * MARGIN, 0).collidelistall(others))

        def fits(step: int) -> bool:
            inside = walls.contains(boxes[step].inflate(2 * MARGIN, MARGIN))
            return inside and clear(step, self._still, under) and clear(step, texts[0], itself)

        alone = next((step for step in range(len(boxes) - 1, 0, -1) if fits(step)), 0)
        self._texts.append(boxes[: alone + 1])
        return GROWTHS[next((step for step in range(alone, 0, -1) if clear(step, texts[step], itself)), 0)]
