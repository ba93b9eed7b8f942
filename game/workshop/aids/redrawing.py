"""The three aids that draw a region anew, and change nothing outside it: complete, restyle and morph."""

import dataclasses
from functools import partial

import numpy as np

from game.analysis.patterns import UNSEEN
from game.base.errors import BadInput
from game.base.seeds import checked, stream
from game.engine import tiles
from game.engine.level import STYLES, Level
from game.engine.tiles import Grid
from game.generators.contract import Progress, stages
from game.generators.wilds.course import CLIMBING
from game.generators.wilds.reading import Blend, read_blend, read_number
from game.learning.layers import Floats
from game.learning.wavefront import ACROSS, UPWARD
from game.prover.tidying import beside
from game.workshop.aids.advisers import Taught, adviser_for
from game.workshop.aids.brief import MARGIN, Adviser, Likeness
from game.workshop.aids.proposals import MOST_PROPOSALS, Proposal, propose, unheard
from game.workshop.aids.site import Site, read_region
from game.workshop.draft import Box

KEEP_BEDROCK = 1.5
"""In nats, like the worths and the pull below."""
VARIETY_WORTH, ENOUGH_KINDS = 1.5, 6
ROOM_FOR_A_SCREEN = 12
STYLE_WORTH = 80.0
LICENCE = 0.6
PULL = 5.0
"""How hard a morph is pressed toward a tile that both ends have."""
TAKES_A_STEP = 12


def complete(
    level: Level,
    region: Box,
    seed: int = 0,
    *,
    count: int = 4,
    style: Blend | None = None,
    model: Taught = None,
    progress: Progress = unheard,
) -> list[Proposal]:
    """Ways to fill a hole, the best first. Whatever is in it now is ignored, but for its start, exit and the like."""
    hole, adviser = read_region(region, level), adviser_for(level, model, style is not None)
    site = Site(level, hole, ~tiles.among(level.picture, *adviser.keeps))
    blend = site.style(adviser) if style is None else _blend(style, adviser)
    briefs = [site.brief(blend, heading) for heading in site.headings]
    for brief in briefs if level.levers and site.before.winnable else ():
        site.keep_way(brief.lean)  # A puzzle cannot be mended afterward.
    return propose(site, adviser, briefs, read_count(count), stream(checked(seed), "complete"), progress, _plainness)


def restyle(
    level: Level,
    region: Box,
    style: Blend,
    seed: int = 0,
    *,
    count: int = 4,
    model: Taught = None,
    progress: Progress = unheard,
) -> list[Proposal]:
    """The region's layout and the way through it, drawn again in another style."""
    site, adviser = Site(level, read_region(region, level)), adviser_for(level, model, True)
    wanted = _blend(style, adviser)
    likes = (Likeness(site.picture, site.style(adviser), 1),)
    briefs = [dataclasses.replace(site.brief(wanted), likes=likes, licence=LICENCE)]
    site.keep_way(briefs[0].lean)
    rock, under_way = site.picture == tiles.ROCK, np.logical_or.accumulate(site.view(site.trodden, False))
    briefs[0].lean[under_way & rock & beside(rock | (site.picture == UNSEEN), True).all(axis=0), tiles.ROCK] += (
        KEEP_BEDROCK
    )
    if min(site.region[2:]) >= ROOM_FOR_A_SCREEN:
        # Some takes treat the region as a screen of its own, running the way that the style does.
        natural = UPWARD if wanted @ CLIMBING > 0.5 else ACROSS if wanted @ CLIMBING < 0.25 else briefs[0].heading
        briefs.append(dataclasses.replace(briefs[0], heading=natural, band=MARGIN, alone=True))

    def off_style(views: Grid) -> Floats:
        kinship = adviser.habits.kinship(views[:, MARGIN:-MARGIN, MARGIN:-MARGIN])
        others = [each for each in adviser.styles if not wanted[each]] or list(adviser.styles)
        return np.asarray(STYLE_WORTH * (kinship[:, others].max(axis=1) - kinship @ wanted).clip(-1))

    return propose(site, adviser, briefs, read_count(count), stream(checked(seed), "restyle"), progress, off_style)


def morph(
    level: Level,
    region: Box,
    toward: Box,
    seed: int = 0,
    *,
    count: int = 4,
    source: Level | None = None,
    model: Taught = None,
    progress: Progress = unheard,
) -> list[Proposal]:
    """The region at even steps toward another of its size, in this level or in `source`. The two ends are left out."""
    site, adviser, source = Site(level, read_region(region, level)), adviser_for(level, model), source or level
    other = Site(source, read_region(toward, source, "toward"))
    if other.region[2:] != site.region[2:]:
        sizes = [f"{each.region.width}×{each.region.height}" for each in (other, site)]
        raise BadInput(f"toward: it is {sizes[0]} and the region is {sizes[1]}; they must be the same size")
    ends, steps, proposals = [(each.picture, each.style(adviser)) for each in (site, other)], read_count(count), []
    for step, heard in enumerate(stages(progress, steps)):
        share = (step + 1) / (steps + 1)
        likes = Likeness(*ends[0], 1 - share), Likeness(*ends[1], share)
        brief = dataclasses.replace(site.brief(ends[0][1] + share * (ends[1][1] - ends[0][1])), likes=likes)
        for like in likes:
            brief.lean[...] += PULL * like.share * (like.picture[..., None] == np.arange(len(tiles.LETTERS)))
        # Every step has the same luck, so that one differs from the next only by how far along it is.
        rng = stream(checked(seed), "morph")
        (best,) = propose(site, adviser, [brief], 1, rng, heard, partial(_off_course, likes), TAKES_A_STEP)
        proposals.append(dataclasses.replace(best, label=f"{share:.0%} of the way"))
    return proposals


def read_count(count: int) -> int:
    return int(read_number(count, "count", 1, MOST_PROPOSALS, whole=True))


def _blend(style: Blend, adviser: Adviser) -> Floats:
    return read_blend(style, [STYLES[number] for number in adviser.styles])


def _plainness(views: Grid) -> Floats:
    """Bare ground joins anything, and so would win too often."""
    kinds = np.array([len(np.unique(view[MARGIN:-MARGIN, MARGIN:-MARGIN])) for view in views], np.float32)
    return np.asarray(VARIETY_WORTH * (ENOUGH_KINDS - kinds).clip(0))


def _off_course(likes: tuple[Likeness, Likeness], views: Grid) -> Floats:
    """By how many cells each view misses its place on the line between the two ends."""
    inner = np.s_[..., MARGIN:-MARGIN, MARGIN:-MARGIN]
    apart = np.sum(likes[0].picture[inner] != likes[1].picture[inner])
    misses = [abs((views[inner] != like.picture[inner]).sum(axis=(1, 2)) - apart * (1 - like.share)) for like in likes]
    return np.asarray(misses[0] + misses[1], np.float32)
