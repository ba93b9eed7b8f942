"""A pet name for each flower."""

import numpy as np

from game.learning.neat import pick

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
