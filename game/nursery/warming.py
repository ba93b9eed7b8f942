"""Loading or compiling the kernels ahead of time, by putting them to a little real work."""

import functools

from game.formats.level_text import parse_level
from game.generators.tombs.dials import TombDials
from game.generators.tombs.tomb import TOMB
from game.nursery.gate import raise_level
from game.prover.proof import prove


@functools.cache
def warm_prover() -> None:
    prove(parse_level("@..>\n####"))


@functools.cache
def warm_generators() -> None:
    raise_level(TOMB, TombDials(width=32, height=18, levers=2, pulls=1), seed=0)
