"""A pet name for each flower."""

import numpy as np

from game.base.errors import Unmet
from game.learning.neat import pick

LONGEST_NAME = 16
HEADS = (
    "Ama",
    "Bri",
    "Cle",
    "Do",
    "Ele",
    "Fa",
    "Gwe",
    "Ha",
    "Isa",
    "Ju",
    "Ki",
    "Lu",
    "Ma",
    "No",
    "Ori",
    "Pe",
    "Sa",
    "Ti",
)
TAILS = ("bel", "dra", "la", "lin", "mi", "na", "nel", "ra", "ris", "sha", "via", "wen", "zel")


def pet_name(taken: set[str], rng: np.random.Generator) -> str:
    name = first = pick(HEADS, rng) + pick(TAILS, rng)
    number = 1
    while name in taken:
        number += 1
        name = f"{first} {number}"
    return name


def tidy_name(name: str) -> str:
    """A name as the player typed it, with single spaces."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Unmet(f"A name takes 1 to {LONGEST_NAME} letters")
    return name
