"""Whether a generator's dials do anything, and whether its dial of danger does what it says."""

from collections.abc import Sequence

import numpy as np

from game.analysis.character import PERILS, character
from game.analysis.metrics import measure
from game.base.errors import Unmet
from game.base.seeds import stream
from game.engine.level import Level
from game.generators.contract import Dial
from game.generators.wilds.dials import WildDials
from game.learning.gaussian_process import Floats
from game.nursery.gate import raise_level
from game.nursery.recipe import Recipe
from game.workshop.leaderboard.yardstick import Yardstick, mean

DANGER_DIALS = "difficulty", "danger", "thorns"
PAIRS, FLIPS = 24, 4000
BY_CHANCE = 0.02
"""How often a dial that does nothing may pass for live."""


def draft_of(recipe: Recipe) -> Level | None:
    try:
        return raise_level(recipe.generator, recipe.dials, recipe.seed, raw=True).level
    except Unmet:
        return None


def danger_response(styles: Sequence[Sequence[Recipe]]) -> float | None:
    """Spearman's correlation of the dial with the pits, creatures and thorns that grow, within each style."""
    dials = {dial.name: dial for dial in styles[0][0].generator.dials}
    dial, correlations = next(dials[name] for name in DANGER_DIALS if name in dials), []
    for recipes in styles:
        stops = [dial.stops[round(at)] for at in np.linspace(0, len(dial.stops) - 1, len(recipes))]
        drafts = [(stop, draft_of(each.turned({dial.name: stop}))) for stop, each in zip(stops, recipes, strict=True)]
        pairs = [(stop, sum(map(character(draft).__getitem__, PERILS))) for stop, draft in drafts if draft]
        if len(pairs) > 2:
            asked, grown = map(_ranks, np.array(pairs, np.float64).T)
            correlations.append(float(asked @ grown / (np.linalg.norm(asked) * np.linalg.norm(grown) or 1)))
    return mean(correlations)


def live_dials(recipes: Sequence[Recipe], yardstick: Yardstick) -> dict[str, int]:
    """Of the dials that it adds to those of all wilds."""
    own = [dial for dial in recipes[0].generator.dials if dial.name not in WildDials.__struct_fields__]
    if len(recipes) < PAIRS:
        return {}
    return {"live_dials": sum(_is_live(dial, recipes[:PAIRS], yardstick) for dial in own), "dials": len(own)}


def moves_a_metric(changes: Floats) -> bool:
    """Given each pair's change in each metric. It is a sign-flip test of the largest, so many metrics are no help."""
    signs = stream(0, "flips").choice((1, -1), (FLIPS, len(changes)))
    signs[0] = 1
    largest = abs(signs @ (changes / np.maximum(np.linalg.norm(changes, axis=0), 1e-12))).max(axis=1)
    return bool((largest >= largest[0] - 1e-9).mean() <= BY_CHANCE)


def _is_live(dial: Dial, recipes: Sequence[Recipe], yardstick: Yardstick) -> bool:
    def metrics(level: Level) -> list[float]:
        return [*map(float, measure(level).values()), *yardstick.originality(level)]

    changes = []
    for recipe in recipes:
        low, high = (draft_of(recipe.turned({dial.name: dial.stops[end]})) for end in (0, -1))
        if low and high:
            changes.append(np.subtract(metrics(high), metrics(low)))
    return bool(changes) and moves_a_metric(np.array(changes))


def _ranks(values: Floats) -> Floats:
    """About their middle. Equal values share a rank."""
    return np.asarray(np.sign(values[:, np.newaxis] - values).sum(axis=1))
