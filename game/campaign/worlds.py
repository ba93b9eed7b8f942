"""The link between the garden and the ruin: a flower's looks set a world's dials, smoothly."""

import functools
import math
from typing import NamedTuple

import msgspec
import numpy as np

from game.campaign.journey import Bearing
from game.engine.level import SCREEN, STYLES, Style
from game.flowers.genome import PETALS, Flower
from game.flowers.traits import Traits, traits
from game.generators.tombs.dials import DeepLevers, TombDials
from game.generators.vaults.dials import VaultDials
from game.generators.wilds.course import CLIMBING
from game.generators.wilds.cvae import CvaeDials

LEVERS_AND_PULLS = {1: (2, 2), 2: (3, 2), 3: (4, 3), 4: (5, 4)}
"""By the flower's layers."""
ROOM_FOR_BOTH = 4
"""A tomb with fewer levers gets one of the two deep ones."""
STYLE_HUES = 0.03, 0.72, 0.40
"""Warm flowers grow meadows, violet ones spires and green ones the works; hues between grow blends."""
PURE_WITHIN = 0.04
STYLE_NAMES = "meadows", "spires", "halls"
OPEN_GROUND = 0.5
"""Only the meadow has gaps, so they are promised only with this much of it."""
HUE_NAMES = {0.0: "Red", 0.07: "Orange", 0.14: "Yellow", 0.23: "Lime", 0.37: "Green", 0.48: "Turquoise"}
HUE_NAMES |= {0.6: "Blue", 0.74: "Violet", 0.88: "Pink"}
GEMS = {"Red": "Garnet", "Orange": "Amber", "Yellow": "Topaz", "Lime": "Peridot", "Green": "Jade"}
GEMS |= {"Turquoise": "Beryl", "Blue": "Lapis", "Violet": "Amethyst", "Pink": "Coral"}


class Link(NamedTuple):
    """One trait and what it grows, in the player's words."""

    cause: str
    effect: str


def bearing_of(flower: Flower) -> Bearing:
    """Where a descent starts. Every dial but height leaves room for a door to turn it either way."""
    seen = traits(flower)
    return Bearing(
        gaps=round(6 - 4 * _fullness(seen)),
        creatures=round(2 + 3 * seen.spikiness),
        thorns=round(1 + 4 * seen.spikiness),
        springs=3 + seen.layers,
        moving_ledges=2 + seen.layers,
        height=round(10 * _climbing(_shares(seen.hue))),
    )


def wild_dials(flower: Flower, bearing: Bearing | None = None, menace: int = 0) -> CvaeDials:
    seen, start = traits(flower), bearing_of(flower)
    at, shares = bearing or start, _shares(seen.hue)
    if at.height != start.height:
        # Height comes of blending in the spire, and flatness of blending in the meadow.
        toward = np.eye(len(STYLES))[STYLES.index("spire" if at.height > start.height else "meadow")]
        share = (at.height / 10 - _climbing(shares)) / (_climbing(toward) - _climbing(shares))
        shares += (toward - shares) * share
    meadow, spire, works = shares.clip(0, 1).round(1).tolist()
    # Climbing is slower than running, so a spire is shorter.
    screens = (15 + 10 * _fullness(seen)) * (1 - 0.4 * _climbing(shares))
    danger = min(round(3 * seen.spikiness) + menace, 10)
    toys = {name: amount for name, amount in msgspec.structs.asdict(at).items() if name != "height"}
    return CvaeDials(length=SCREEN * round(screens), meadow=meadow, spire=spire, works=works, difficulty=danger, **toys)


def tomb_dials(flower: Flower, bearing: Bearing | None = None, deep_levers: DeepLevers = "none") -> TombDials:
    seen, at = traits(flower), bearing or bearing_of(flower)
    size = min(1.5 * _fullness(seen), 1)
    levers, pulls = LEVERS_AND_PULLS[seen.layers]
    if deep_levers == "both" and levers < ROOM_FOR_BOTH:
        deep_levers = "dream" if seen.petals % 2 else "grain"
    coolness = _coolness(seen)
    return TombDials(
        width=48 + 2 * round(8 * size),
        height=27 + round(9 * size),
        levers=levers,
        pulls=pulls,
        deep_levers=deep_levers,
        rule="shelves" if coolness < -0.6 else "chimneys" if coolness > 0.5 else "caverns",
        vines=round(4 + 3 * math.cos(2 * math.pi * (seen.hue - 0.35))),
        thorns=at.thorns // 2,  # In close quarters they hurt twice as often.
        beetles=at.creatures,
    )


def vault_dials(flower: Flower, bearing: Bearing | None = None, menace: int = 0) -> msgspec.Struct:
    seen, at = traits(flower), bearing or bearing_of(flower)
    dials: msgspec.Struct = VaultDials(
        rooms=chambers_for(flower),
        loops=round(2 + 2 * _coolness(seen)) / 2,
        keys=1 + seen.layers // 2,
        tasks=seen.layers,
        pulls=1 + (seen.layers > 2),
        drops=round(1 + _coolness(seen)),
        blows=2 + round(2 * seen.spikiness),
        danger=min((at.creatures + at.thorns + menace) // 2, 10),
    )
    return dials


def chambers_for(flower: Flower) -> int:
    return 9 + round(5 * _fullness(traits(flower)))


def vault_name(flower: Flower) -> str:
    return f"The {GEMS[_hue_name(traits(flower))]} Vault"


def style_of(dials: CvaeDials) -> Style:
    return Style(dials.meadow, dials.spire, dials.works)


def blend_of(style: Style) -> str:
    (most, first), (_, second), _ = sorted(zip(style.shares, STYLE_NAMES, strict=True), reverse=True)
    return first if most > 0.85 else f"{first}, some {second}" if most > 0.65 else f"{first} and {second}"


@functools.lru_cache(maxsize=64)
def links(flower: Flower) -> tuple[Link, Link, Link, Link]:
    """Colour, petals, layers and outline."""
    seen, wilds, tomb = traits(flower), wild_dials(flower), tomb_dials(flower)
    edge = int(seen.spikiness > 0.35) + int(seen.spikiness > 0.65)
    far = min(int(3 * _fullness(seen)), 2)
    length = ("Short runs", "Middling runs", "Long runs")[far]
    length += (", many gaps", ", some gaps", ", few gaps")[far] * (wilds.meadow >= OPEN_GROUND)
    toys = ("few", "some", "many", "most")[seen.layers - 1]
    return (
        Link(_hue_name(seen), blend_of(style_of(wilds)).capitalize()),
        Link(f"{seen.petals} petals", length),
        Link(f"{seen.layers} layer{'s' * (seen.layers > 1)}", f"{tomb.levers} levers, {toys} springs"),
        Link(("Soft", "Pointed", "Spiky")[edge], ("Calm", "Lively", "Thorny and fierce")[edge]),
    )


def in_a_line(flower: Flower) -> str:
    colour, petals, layers, outline = (link.effect.partition(", ")[0].lower() for link in links(flower))
    return f"At the gate it grows {colour}: {outline}, with {petals} and {layers}"


def _hue_name(seen: Traits) -> str:
    return HUE_NAMES[min(HUE_NAMES, key=lambda named: abs((named - seen.hue + 0.5) % 1 - 0.5))]


def _coolness(seen: Traits) -> float:
    """From -1 at orange to 1 at blue."""
    return -math.cos(2 * math.pi * (seen.hue - 0.08))


def _fullness(seen: Traits) -> float:
    """From 0 to 1. Five petals differ more from four than fourteen from thirteen."""
    return math.log(seen.petals / PETALS[0]) / math.log(PETALS[1] / PETALS[0])


def _shares(hue: float) -> np.ndarray:
    apart = abs((hue - np.array(STYLE_HUES) + 0.5) % 1 - 0.5)
    nearest, second = np.argsort(apart)[:2].tolist()
    shares = np.zeros(len(STYLES))
    shares[second] = max(apart[nearest] - PURE_WITHIN, 0) / (apart[nearest] + apart[second] - 2 * PURE_WITHIN)
    shares[nearest] = 1 - shares[second]
    return shares


def _climbing(shares: np.ndarray) -> float:
    return float(np.dot(CLIMBING, shares))
