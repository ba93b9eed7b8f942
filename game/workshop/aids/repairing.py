"""Repairs to choose from, each with its changes."""

import contextlib
from dataclasses import replace

import numpy as np

from game.base.errors import Unmet
from game.base.seeds import checked, derive
from game.engine.level import SCREEN, Cell, Level
from game.engine.tiles import Grid
from game.generators.contract import Progress, stages
from game.prover.brute import NEVER_CALLED_OFF
from game.prover.perches import Flags
from game.prover.repair import repair, repair_draft
from game.workshop.aids.advisers import Taught, adviser_for, model_of
from game.workshop.aids.brief import Adviser
from game.workshop.aids.critique import odd_cells
from game.workshop.aids.finishing import neatened
from game.workshop.aids.habits import ground_of
from game.workshop.aids.proposals import Proposal, proposal, unheard
from game.workshop.aids.redrawing import complete
from game.workshop.aids.site import Site, redrawn, whole_of
from game.workshop.sheet import Region, same_tiles
from game.workshop.verdict import judge

PATCH = 10
"""The side of what the model redraws round a fault."""
MOST_PATCHES = 4
SMOOTHINGS = 6


def repairs(
    level: Level,
    seed: int = 0,
    *,
    model: Taught = None,
    progress: Progress = unheard,
    called_off: Flags = NEVER_CALLED_OFF,
) -> list[Proposal]:
    """Up to four ways to put a level right, or none if nothing is wrong. Raises Unmet if it cannot be helped."""
    whole, seed = whole_of(level), checked(seed)
    model = model_of(model)
    searching, *patching = stages(progress, MOST_PATCHES + 1)
    searching(0)
    verdict, least, found = judge(level), level, {}
    with contextlib.suppress(Unmet):
        found["Fewest changes"] = least = repair(level, called_off)
    searching(0.8)
    if not level.levers and verdict.grade != "gentle":
        found["No bold jumps"] = repair_draft(level)

    adviser, picture = adviser_for(level, model), ground_of(level)
    if (denoised := adviser.mended(picture, Site(level, whole).free)) is not None:
        found = _denoised(_changed(level, denoised, denoised != picture), level, called_off) | found
    else:
        # The search shows where the faults are. Failing that, they are where the route stops or a player is stranded.
        faults = proposal(level, least, whole).changed
        if not faults.any():
            faults = verdict.dead_ends.copy()
            faults[max(verdict.end[1], 0), verdict.end[0]] |= not verdict.winnable
        found["Redrawn by the model"] = _patched(least, faults, derive(seed, "repair"), model, patching)
        found["Unusual spots smoothed"] = _smoothed(least, adviser)

    offers: list[Proposal] = []
    for label, mended in found.items():
        if not any(same_tiles(mended, other) for other in (level, *(each.level for each in offers))):
            offer = proposal(level, redrawn(level, mended.grids, mended.things, mended.prize), whole, label)
            rows, columns = np.nonzero(offer.changed)
            box = Region.between((int(columns.min()), int(rows.min())), (int(columns.max()), int(rows.max())))
            offers.append(replace(offer, region=box))
    winning = [each for each in offers if each.verdict.winnable]
    if not winning and (not verdict.winnable or verdict.dead_ends.any()):
        raise Unmet("no repair was found that can surely be won")
    return winning


def _denoised(denoised: Level, level: Level, called_off: Flags) -> dict[str, Level]:
    """A denoiser knows what looks wrong, but not what can be jumped. So the search may have to finish its work."""
    found = {"Denoised": denoised}
    if not same_tiles(denoised, level):
        with contextlib.suppress(Unmet):
            found["Denoised, then bridged"] = repair(denoised, called_off)
    return found


def _patched(level: Level, faults: Flags, seed: int, model: Taught, patching: list[Progress]) -> Level:
    for heard in patching:
        if faults.any():
            patch = _patch(level, faults)
            level = complete(level, patch, seed, count=1, model=model, progress=heard)[0].level
            faults[patch.slices] = False
    return level


def _patch(level: Level, faults: Flags) -> Region:
    """Round the leftmost fault and those close to it."""
    cells = np.argwhere(faults.T)
    close = cells[(abs(cells - cells[0]) < PATCH - 2).all(axis=1)]
    column, row = ((close.min(axis=0) + close.max(axis=0)) // 2 - PATCH // 2 + 1).tolist()
    corner: Cell = min(column + PATCH, level.width) - 1, min(row + PATCH, level.height) - 1
    if level.height - corner[1] < SCREEN // 4:  # A pit goes all the way down.
        corner = corner[0], level.height - 1
    return Region.between((max(column, 0), max(row, 0)), corner)


def _smoothed(level: Level, adviser: Adviser) -> Level:
    """Each unusual tile becomes what the examples have among such neighbours."""
    picture, free = ground_of(level), Site(level, whole_of(level)).free
    touched = np.zeros_like(free)
    for _ in range(SMOOTHINGS):
        surprise, usual = adviser.opinion(picture)
        odd = odd_cells(surprise, adviser.unusual) & free
        picture, touched = np.where(odd, usual, picture), touched | odd
    return _changed(level, picture, touched)


def _changed(level: Level, picture: Grid, touched: Flags) -> Level:
    site = Site(level, whole_of(level), touched)
    return site.laid(site.view(neatened(picture, touched), 0))
