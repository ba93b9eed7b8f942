"""The dials that every generator of wilds has. Each adds its own."""

from typing import Annotated, Literal

import msgspec

from game.engine.level import STYLES, Style
from game.generators.contract import dial
from game.generators.placement.dials import Treasure

Heading = Literal["natural", "across", "upward", "both"]


class WildDials(msgspec.Struct, frozen=True):
    length: Annotated[int, dial("Length", "Tiles from the start to the way out, across and up.", 40, 400, 8)] = 200
    meadow: Annotated[float, dial("Meadow", "Open ground with pits, trunks and beetles.", 0, 1, 0.1)] = 0.0
    spire: Annotated[float, dial("Spire", "A climb by ledges and springs.", 0, 1, 0.1)] = 0.0
    works: Annotated[float, dial("Works", "Halls and shafts, with vines and spitters.", 0, 1, 0.1)] = 0.0
    heading: Annotated[Heading, dial("Heading", "Which way the level runs. Each style has its natural way.")] = (
        "natural"
    )
    difficulty: Annotated[int, dial("Danger", "How hard the level grows toward its end.", 0, 10)] = 5
    treasure: Treasure = 0


class NoSettings(msgspec.Struct, frozen=True):
    """For a model whose training has nothing to set."""


def style_of(dials: WildDials, known: tuple[int, ...]) -> Style:
    """The shares asked for. With all three at 0, the first style that the model knows."""
    asked = Style(dials.meadow, dials.spire, dials.works)
    if asked == Style():
        return Style(**{STYLES[known[0]]: 1.0})
    return Style(*(round(share, 3) for share in asked.shares))
