"""The panels' colours, and each place's palette."""

import dataclasses
import functools
import tomllib

from game.base.paths import shipped
from game.flowers.genome import Flower
from game.flowers.traits import traits

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    return int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


BLACK, WHITE = (0, 0, 0), (255, 255, 255)
NIGHT, CARD, RAISED, INK = rgb("#1e1a3a"), rgb("#242044"), rgb("#342e60"), rgb("#120f24")
CREAM, MUTED, FAINT, GOLD = rgb("#fff4dc"), rgb("#c9c2e0"), rgb("#7f78a3"), rgb("#ffd76a")
CRUMBLES, GROWS, GAINED, ROSE, LILAC = rgb("#7fe6ff"), rgb("#ffcf6a"), rgb("#a8ffc8"), rgb("#ff7a8a"), rgb("#d2a8ff")


@dataclasses.dataclass(frozen=True, eq=False)
class Palette:
    place: str
    sky: tuple[Colour, ...]
    glow: Colour
    far: Colour
    near: Colour
    deep: Colour
    stone: Colour
    rim: Colour
    moss: Colour
    moss_light: Colour
    mote: Colour
    blossom: Colour


@functools.lru_cache(maxsize=32)
def palette(place: str, tint: Colour | None = None) -> Palette:
    codes = tomllib.loads(shipped("assets/palettes.toml").read_text(encoding="utf-8"))[place]
    plain = Palette(place, tuple(map(rgb, codes.pop("sky"))), **{name: rgb(code) for name, code in codes.items()})
    if tint is None:
        return plain
    # Dusk first: a raw yellow or green would turn the blue haze to mud.
    dusk = mix(mix(tint, rgb("#8a3cc8"), 0.28), BLACK, 0.55)
    return dataclasses.replace(
        plain,
        sky=tuple(mix(colour, dusk, share) for colour, share in zip(plain.sky, (0.15, 0.4, 0.62, 0.2), strict=True)),
        glow=mix(plain.glow, mix(tint, BLACK, 0.3), 0.85),
        far=mix(plain.far, dusk, 0.45),
        near=mix(plain.near, dusk, 0.2),
        stone=mix(plain.stone, tint, 0.06),
        rim=mix(plain.rim, tint, 0.15),
        mote=mix(plain.mote, tint, 0.4),
        blossom=tint,
    )


def tomb_palette(planted: Flower | None) -> Palette:
    return palette("tomb", colour_of(planted) if planted else None)


@functools.lru_cache(maxsize=64)
def colour_of(flower: Flower) -> Colour:
    return traits(flower).colour
