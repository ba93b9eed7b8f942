"""From a model's many takes to a few proposals: those that join their surroundings, and keep the level winnable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.analysis.patterns import UNSEEN
from game.engine import tiles
from game.engine.level import SCREEN, Level
from game.engine.tiles import Grid
from game.generators.contract import Progress, stages
from game.learning.layers import Floats
from game.prover.perches import Flags
from game.prover.repair import repair_draft
from game.prover.tidying import beside
from game.workshop.aids.brief import MARGIN, Adviser, Brief
from game.workshop.aids.finishing import fill_out, neatened, without_pockets
from game.workshop.aids.habits import ground_of
from game.workshop.aids.site import Site
from game.workshop.sheet import Region
from game.workshop.verdict import Verdict, judge

MOST_PROPOSALS = 16
WINDOWS_IN_ALL, FEWEST_TAKES, MOST_TAKES = 200, 4, 48
"""A larger region gets fewer takes."""
TRIES = 3
"""How many takes are judged for each proposal as they were drawn. As many again are judged after mending."""
ODD = 6.0
"""In nats. A tile that surprises less than this costs a take nothing, or the plainest take would always win."""
UNTIDY = 3.0
ALIKE = 0.15
"""Two takes are as good as one if their ground differs in less than this share of the cells that either has filled."""
SEED_REACH = 3


@dataclass(frozen=True, eq=False)
class Proposal:
    level: Level
    """The whole level as it would be. The one that was given is never changed."""
    changed: Flags
    """By row and column of the new level, the cells that differ in any lever state."""
    verdict: Verdict
    region: Region
    """Where the aid worked."""
    label: str = ""


def proposal(before: Level, after: Level, region: Region, label: str = "") -> Proposal:
    changed = (before.grids != after.grids).any(axis=0) | (before.things != after.things)
    return Proposal(after, changed, judge(after), region, label)


def warning(proposals: Sequence[Proposal]) -> str:
    """What to tell the user if none will do."""
    if not proposals or any(each.verdict.winnable for each in proposals):
        return ""
    column, row = proposals[0].verdict.end
    return f"none of these can surely be won: the first one's way stops at column {column}, row {row}"


def propose(
    site: Site,
    adviser: Adviser,
    briefs: Sequence[Brief],
    count: int,
    rng: np.random.Generator,
    progress: Progress,
    fault: Callable[[Grid], Floats] | None = None,
    most_takes: int = MOST_TAKES,
) -> list[Proposal]:
    """At least one and at most `count`, the best first. `fault` adds, in nats, to the cost of each of some views."""
    free = briefs[0].free
    takes = max(min(int(WINDOWS_IN_ALL * SCREEN**2 / max(int(free.sum()), 1)), most_takes), FEWEST_TAKES, count)
    *drawing, judging = stages(progress, len(briefs) + 1)
    drawn = [
        adviser.draw(brief, -(-takes // len(briefs)), rng, heard) for brief, heard in zip(briefs, drawing, strict=True)
    ]
    rough = fill_out(np.concatenate(drawn), free)
    neat = np.stack([neatened(view, free) for view in without_pockets(rough, free)])
    costs = _misfits(adviser, neat, free) + UNTIDY * np.sqrt((neat != rough).sum(axis=(1, 2)))
    views = _unlike(neat[np.argsort(costs + (fault(neat) if fault else 0), kind="stable")], free, TRIES * count)

    tried: list[Proposal] = []
    for turn in range(2 * len(views)):
        if sum(not any(_shortfall(site, each)) for each in tried) >= count:
            break
        judging(turn / (2 * len(views)))
        number = turn % len(views)
        if turn == number:
            tried.append(proposal(site.level, site.laid(views[number]), site.region))
        elif any(_shortfall(site, tried[number])):
            tried[number] = min(_mended(site, tried[number]), tried[number], key=lambda each: _shortfall(site, each))
    tried = [each for each in tried if each.changed.any()] or tried[:1]
    return [_reseeded(site, each) for each in sorted(tried, key=lambda each: _shortfall(site, each))[:count]]


def unheard(_share: float) -> None:
    """Progress that nobody listens to."""


def _reseeded(site: Site, offer: Proposal) -> Proposal:
    """A seed whose way up has been drawn over moves to the highest place in the site that can be reached."""
    level, reach = offer.level, offer.verdict.reach
    things, prize = level.things.copy(), level.prize
    for column, row in filter(site.region.holds, level.seeds):
        around = np.s_[row : row + SEED_REACH + 1, max(column - SEED_REACH, 0) : column + SEED_REACH + 1]
        places = np.argwhere(reach & site.free & (things == tiles.NOTHING) & tiles.footholds(level.grids[0]))
        if offer.changed[around].any() and not reach[around].any() and len(places):
            y, x = places[0].tolist()
            things[row, column], things[y, x] = tiles.NOTHING, tiles.SEED
            prize = (x, y) if prize == (column, row) else prize
    if (things == level.things).all():
        return offer
    return proposal(site.level, replace(level, things=things, prize=prize), site.region)


def _shortfall(site: Site, offer: Proposal) -> tuple[int, ...]:
    """The ways in which it is worse than a level should be, and than this one was, the gravest first."""
    was, now = site.before, offer.verdict
    if not now.winnable:
        (column, row), ways_out = now.end, offer.level.exits
        return 1, min(abs(column - x) + abs(row - y) for x, y in ways_out) // (SCREEN // 2)
    stranded = int((now.dead_ends & ~was.dead_ends).sum())
    bolder = len(now.bold_moves) > len(was.bold_moves) * was.winnable
    return 0, now.pulls < was.pulls * was.winnable, stranded > 0, bolder


def _mended(site: Site, offer: Proposal) -> Proposal:
    """With those of the gate's repairs that lie in the site."""
    if offer.level.levers:
        return offer
    picture = np.where(site.free, ground_of(repair_draft(offer.level)), ground_of(offer.level))
    view = neatened(site.view(picture, UNSEEN), site.view(site.free, False))
    return proposal(site.level, site.laid(view), site.region)


def _misfits(adviser: Adviser, views: Grid, free: Flags) -> Floats:
    """All the surprise on the two sides of the seam, and whatever is odd within."""
    near = np.s_[..., MARGIN - 2 : 2 - MARGIN, MARGIN - 2 : 2 - MARGIN]
    free, known = free[near], ~free[near] & (views[0][near] != UNSEEN)
    seam = (known & beside(free, False).any(axis=0)) | (free & beside(known, False).any(axis=0))
    surprise = adviser.habits.surprise(views[near])
    return np.asarray((surprise * seam + (surprise - ODD).clip(0) * free).sum(axis=(1, 2)))


def _unlike(views: Grid, free: Flags, most: int) -> list[Grid]:
    """The first few, those that are not like an earlier one going before those that are."""
    kept: list[Grid] = []
    for least in (ALIKE, 0):
        for view in views:
            if len(kept) < most and all(_difference(view[free], other[free]) > least for other in kept):
                kept.append(view)
    return kept


def _difference(one: Grid, other: Grid) -> float:
    ground = [cells * (cells != tiles.POLLEN) for cells in (one, other)]
    return float(np.sum(ground[0] != ground[1]) / max(np.count_nonzero(ground[0] | ground[1]), 1))
