"""A picture for each trigger and each gift."""

import functools
import math
from collections.abc import Callable
from functools import partial

from game.campaign.charms.terms import Gift
from game.ui.art import beasts, emblems, icons, props, tackle, tokens
from game.ui.art.colours import CREAM, CRUMBLES, GAINED, GOLD, INK, LILAC, ROSE, WHITE, Colour, mix, rgb
from game.ui.art.props import LEAF, LEAF_DARK
from game.ui.art.sketch import Sketch, mirrored
from game.ui.vaults import hedgehog
from game.ui.widgets.pen import Pen

AMBER, BRONZE, DEEP = rgb("#ffa040"), rgb("#b8782c"), rgb("#3a8fe0")


def _pollen(pad: Sketch) -> None:
    for x, y, size in ((-0.2, 0.17, 0.2), (0.21, 0.19, 0.17), (0.02, -0.17, 0.23)):
        for turn in range(9):
            pad.dot(x + size * math.sin(turn * math.tau / 9), y + size * math.cos(turn * math.tau / 9), size / 4, AMBER)
        pad.oval(x, y, size, size, CREAM, GOLD)


def _draw(pad: Sketch) -> None:
    pad.stroke([(0.05 * n * math.sin(n), 0.048 * n * math.cos(n)) for n in range(11)], 0.03, CREAM, 0.1)
    for x, y, size in ((0.36, -0.33, 0.09), (0.08, -0.42, 0.06), (-0.36, 0.36, 0.07)):
        pad.oval(x, y, size, size, CREAM, GOLD)


def _heart(pad: Sketch) -> None:
    pad.blob(mirrored((0, -0.2), (0.2, -0.47), (0.52, -0.32), (0.44, 0.08), (0, 0.45)), mix(ROSE, WHITE, 0.4), ROSE)
    pad.oval(-0.22, -0.2, 0.07, 0.05, WHITE)


def _ward(pad: Sketch) -> None:
    shield = mirrored((0, -0.47), (0.2, -0.35), (0.4, -0.35), (0.4, -0.35), (0.42, 0.2), (0, 0.47))
    pad.blob(shield, WHITE, CRUMBLES)
    pad.blob([(0.8 * x, 0.8 * y) for x, y in shield], CRUMBLES, DEEP)
    pad.leaf(0, 0.24, 0, 0.48, WHITE, GAINED)


def _seed(pad: Sketch) -> None:
    pad.stroke([(0, 0), (0, -0.2)], 0.05, LEAF)
    for degrees in (-58, 52):
        pad.leaf(0, -0.17, degrees, 0.44, GAINED, LEAF_DARK)
    pad.blob(mirrored((0, -0.12), (0.34, 0.2), (0.2, 0.48)), CREAM, AMBER)


def _clasp(pad: Sketch) -> None:
    for side in (-1, 1):
        pad.stroke([(0, -0.15), (0.2 * side, -0.25), (0.32 * side, -0.44)], 0.045, CREAM)
    pad.oval(0, 0.14, 0.29, 0.33, CREAM, BRONZE)
    pad.oval(0, 0.14, 0.21, 0.25, LILAC, rgb("#6a3cc8"))
    pad.blob(mirrored((0, 0), (0.14, 0.18), (0.08, 0.3)), WHITE, GOLD)


def _purse(pad: Sketch) -> None:
    pad.blob(mirrored((0.05, -0.38), (0.3, -0.5), (0.1, -0.2), (0.46, 0.16), (0.36, 0.46)), rgb("#f0b888"), BRONZE)
    pad.stroke([(-0.17, -0.2), (0, -0.15), (0.17, -0.2)], 0.07, ROSE)
    pad.oval(0, 0.16, 0.15, 0.15, CREAM, GOLD)


def _time(pad: Sketch) -> None:
    pad.blob(mirrored((0.27, -0.4), (0.27, -0.4), (0.28, -0.16), (0, 0), (0.28, 0.16), *[(0.27, 0.4)] * 2), CRUMBLES)
    pad.polygon(mirrored((0.19, -0.2), (0.015, -0.02), (0.015, 0.2), (0.22, 0.38)), GOLD, AMBER)
    for y in (-0.41, 0.41):
        pad.stroke([(-0.31, y), (0.31, y)], 0.09, CREAM)


def _hint(pad: Sketch) -> None:
    for ray in (-2, -1, 0, 1, 2):
        pad.stroke([(0.13 * ray, -0.15), (0.2 * ray, -0.4 + 0.035 * ray * ray)], 0.05, GOLD, 0.02)
    pad.blob([(-0.48, 0.06)] * 2 + [(0, -0.34)] + [(0.48, 0.06)] * 2 + [(0, 0.46)], WHITE, LILAC)
    pad.oval(0, 0.06, 0.19, 0.19, DEEP, GAINED)
    pad.dot(0, 0.06, 0.09, INK)
    pad.dot(0.06, 0, 0.04, WHITE)


def _fireflies(pad: Sketch) -> None:
    for x, y, size in ((-0.1, 0.16, 1), (0.28, -0.2, 0.55), (-0.27, -0.3, 0.42)):
        for side in (-1, 1):
            pad.leaf(x, y - 0.14 * size, 78 * side, 0.38 * size, WHITE, CRUMBLES)
        pad.oval(x, y + 0.08 * size, 0.15 * size, 0.21 * size, CREAM, rgb("#d8f050"))
        pad.dot(x, y - 0.17 * size, 0.09 * size, BRONZE)


def _litter(pad: Sketch) -> None:
    for side, colour in ((-1, ROSE), (1, LILAC)):
        pad.stroke([(-0.1 * side, 0.44), (0.14 * side, 0.2), (0.22 * side, -0.1)], 0.05, LEAF)
        for petal in range(6):
            pad.leaf(0.22 * side, -0.14 + 0.06 * side, 60 * petal, 0.27, mix(colour, WHITE, 0.5), colour)
        pad.dot(0.22 * side, -0.14 + 0.06 * side, 0.06, GOLD)


def _omen(pad: Sketch) -> None:
    pad.box(-0.27, 0.26, 0.27, 0.46, GOLD, BRONZE)
    pad.oval(0, -0.07, 0.38, 0.38, mix(LILAC, WHITE, 0.4), rgb("#6a3cc8"))
    pad.polygon(mirrored((0, -0.32), (0.06, -0.13), (0.24, -0.07), (0.06, -0.01), (0, 0.18)), WHITE, GOLD)


def _well(pad: Sketch) -> None:
    pad.blob(mirrored((0, -0.46), (0.4, 0.1), (0.26, 0.46)), WHITE, DEEP)
    pad.stroke([(-0.17, 0.12), (-0.16, 0.26), (-0.04, 0.32)], 0.04, WHITE)


def _haggle(pad: Sketch) -> None:
    pad.stroke([(0, -0.42), (0, 0.38)], 0.06, CREAM)
    pad.stroke([(-0.3, -0.22), (0.3, -0.36)], 0.055, GOLD)
    pad.stroke([(-0.17, 0.41), (0.17, 0.41)], 0.08, GOLD)
    for x, y in ((-0.3, -0.22), (0.3, -0.36)):
        pad.stroke([(x - 0.14, y + 0.34), (x, y), (x, y), (x + 0.14, y + 0.34)], 0.022, CREAM)
        pad.blob([(x - 0.18, y + 0.33)] * 2 + [(x + 0.18, y + 0.33)] * 2 + [(x, y + 0.55)], GOLD, BRONZE)


def _favour(pad: Sketch) -> None:
    pad.box(-0.45, -0.31, 0.45, 0.31, WHITE, rgb("#e6cfb4"))
    pad.stroke([(-0.38, -0.24), (0, 0.08), (0, 0.08), (0.38, -0.24)], 0.03, BRONZE)
    pad.dot(0, 0.06, 0.11, ROSE)


def _lamp(pad: Sketch) -> None:
    pad.polygon(mirrored((0.28, -0.2), (0.19, 0.36)), CREAM, AMBER)
    pad.polygon(mirrored((0.05, -0.46), (0.38, -0.18)), LILAC)
    pad.stroke([(-0.2, 0.39), (0.2, 0.39)], 0.1, LILAC)


def _pod(pad: Sketch) -> None:
    pad.leaf(-0.44, 0.44, 45, 1.26, LEAF, LEAF_DARK)
    for along in (-0.16, 0, 0.16):
        pad.oval(along, -along, 0.12, 0.12, CREAM, GOLD)


GIFTS: dict[Gift, tuple[Callable[[Sketch], None], Colour]] = {
    "pollen": (_pollen, GOLD),
    "draw": (_draw, AMBER),
    "heart": (_heart, ROSE),
    "ward": (_ward, CRUMBLES),
    "seed": (_seed, GAINED),
    "clasp": (_clasp, LILAC),
    "purse": (_purse, rgb("#ffb088")),
    "time": (_time, rgb("#78e0d0")),
    "hint": (_hint, rgb("#b0b8ff")),
    "fireflies": (_fireflies, rgb("#d8f070")),
    "litter": (_litter, rgb("#ffa0d0")),
    "omen": (_omen, rgb("#c088ff")),
    "well": (_well, rgb("#70b8ff")),
    "haggle": (_haggle, rgb("#ff9068")),
    "favour": (_favour, rgb("#ffc8c0")),
}
TRIGGERS: dict[str, tuple[Callable[[], Sketch], Colour]] = {
    "gather": (props.wild_pollen, rgb("#e89838")),
    "lamp": (lambda: _drawn(_lamp), rgb("#d86848")),
    "seed": (partial(props.seed, GOLD, False), rgb("#58a868")),
    "stomp": (partial(emblems.emblem, "creatures"), rgb("#c84858")),
    "pod": (lambda: _drawn(_pod), rgb("#88b048")),
    "spring": (partial(emblems.emblem, "springs"), rgb("#48a8e8")),
    "moth": (partial(beasts.moth, 0), rgb("#7860d0")),
    "ride": (partial(emblems.emblem, "moving_ledges"), rgb("#30a0a8")),
    "lever": (partial(emblems.emblem, "tomb"), rgb("#5868c0")),
    "key": (tackle.key, rgb("#a058c0")),
    "guardian": (partial(hedgehog.standing, 0, 0), rgb("#b86840")),
    "hurt": (partial(emblems.emblem, "thorns"), rgb("#c83878")),
    "last heart": (partial(icons.heart, ROSE), rgb("#884070")),
    "way out": (partial(props.doorway, CREAM, GOLD), rgb("#f08870")),
    "unhurt": (tokens.drop, rgb("#70b8c8")),
    "every seed": (partial(props.seed, GAINED, True), rgb("#309070")),
    "par": (lambda: _drawn(_time), rgb("#4880e0")),
}
"""Each with its colour: of the rosette on a card, and of the sky behind it."""


@functools.cache
def gift_emblem(gift: Gift) -> Sketch:
    return _drawn(GIFTS[gift][0])


def _drawn(painter: Callable[[Sketch], None]) -> Sketch:
    painter(pad := Sketch(-0.55, -0.55, 0.55, 0.55, detail=260))
    return pad.outlined(INK, 0.014)


def paint_emblems_ahead() -> None:
    for gift in GIFTS:
        gift_emblem(gift)
    for trigger in TRIGGERS:
        _fit(trigger)


def draw_trigger(pen: Pen, trigger: str, x: float, y: float, size: float) -> None:
    """Fitted to a square, since these are the levels' own pictures, of all sizes and origins."""
    sketch, across, down, extent = _fit(trigger)
    sketch.stamp(pen.screen, *pen.to_pixels(x - across * size, y - down * size), size / extent * pen.scale)


@functools.cache
def _fit(trigger: str) -> tuple[Sketch, float, float, float]:
    sketch = TRIGGERS[trigger][0]()
    inked, unit = sketch.large.get_bounding_rect(), sketch.width / sketch.large.width
    extent = max(inked.size) * unit
    return sketch, (sketch.left + inked.centerx * unit) / extent, (sketch.top + inked.centery * unit) / extent, extent
