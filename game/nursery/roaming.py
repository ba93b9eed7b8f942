"""Levels from all over the dials that descents reach, for charting the realms."""

import numpy as np

from game.base.errors import Unmet
from game.base.seeds import derive, stream
from game.engine.level import SCREEN, STYLES, Level
from game.generators.contract import Progress
from game.generators.tombs.dials import TombDials
from game.generators.tombs.tomb import TOMB
from game.generators.wilds.cvae import CVAE, CvaeDials
from game.generators.wilds.repertoire import AMOUNTS
from game.nursery.gate import raise_level

TOMB_EVERY = 5
STYLES_BLENDED = 0.45, 0.45, 0.1
"""The odds of one, two and three styles."""


def roam(seed: int, count: int, progress: Progress = lambda _share: None) -> list[Level]:
    """Proven levels, of which every fifth is a tomb. Dials that cannot be met are drawn again."""
    levels: list[Level] = []
    attempt = 0
    while (number := len(levels)) < count:
        progress(number / count)
        rng, luck = stream(seed, "roam", number, attempt), derive(seed, "roamed", number, attempt)
        try:
            if number % TOMB_EVERY:
                levels.append(raise_level(CVAE, _wild_dials(rng), luck).level)
            else:
                levels.append(raise_level(TOMB, _tomb_dials(rng), luck).level)
            attempt = 0
        except Unmet:
            attempt += 1
    return levels


def _wild_dials(rng: np.random.Generator) -> CvaeDials:
    blended = rng.permutation(len(STYLES))[: 1 + rng.choice(len(STYLES), p=STYLES_BLENDED)]
    shares = rng.dirichlet([3] * len(blended))
    return CVAE.tune(
        {STYLES[style]: round(float(share), 1) for style, share in zip(blended, shares, strict=True)}
        | {name: int(rng.integers(11)) for name in AMOUNTS}
        | {"length": SCREEN * int(rng.integers(10, 26)), "difficulty": int(rng.integers(10))}
    )


def _tomb_dials(rng: np.random.Generator) -> TombDials:
    size, levers = rng.random(), int(rng.integers(2, 6))
    return TOMB.tune(
        {name: int(rng.integers(10)) for name in ("thorns", "beetles")}
        | {"width": 48 + 2 * round(8 * size), "height": 27 + round(9 * size), "vines": int(rng.integers(1, 8))}
        | {"levers": levers, "pulls": max(levers - 1, 2), "rule": str(rng.choice(TOMB.dial("rule").stops))}
    )
