"""A pet name for each flower."""

import itertools

import numpy as np

from game.base.errors import Unmet
from game.learning.neat import pick

LONGEST_NAME = 16
HEADS = "Ama Bri Cle Do Ele Fa Gwe Ha Isa Ju Ki Lu Ma No Ori Pe Sa Ti Ve Wi Yo Ze Ro Cali Mi".split()  # noqa: SIM905
TAILS = "bel dra la lin mi na nel ra ris sha via wen zel fia ssa tte".split()  # noqa: SIM905
TRIES = 12


def pet_name(taken: set[str], rng: np.random.Generator) -> str:
    """Numbered only when nearly all are taken."""
    names = [pick(HEADS, rng) + pick(TAILS, rng) for _ in range(TRIES)]
    numbered = (f"{names[0]} {number}" for number in itertools.count(2))
    return next(name for name in itertools.chain(names, numbered) if name not in taken)


def tidy_name(name: str) -> str:
    """A name as the player typed it, with single spaces."""
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Unmet(f"A name takes 1 to {LONGEST_NAME} letters")
    return name
