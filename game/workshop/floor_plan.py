"""Keeping a vault's floor plan true to its tiles as they are edited."""

import numpy as np
from msgspec.structs import replace

from game.base.errors import BadInput
from game.engine import tiles
from game.engine.level import Cell, Level
from game.engine.stage import runs
from game.engine.tiles import Grid
from game.engine.vault import BARRED, Box, Chamber, Doorway, Vault
from game.formats.vault_notes import QUARRY
from game.prover.perches import Flags


def refitted(vault: Vault, was: Grid, things: Grid, origin: Cell) -> Vault:
    """Moved to a new origin. A doorway that has lost its door is open, and a new door is a locked one."""

    def moved[Boxed: Box](box: Boxed) -> Boxed:
        return replace(box, at=(box.at[0] + origin[0], box.at[1] + origin[1]))

    def stretched(chamber: Chamber) -> Chamber:
        """Where it met the level's edge, it still does. Raises BadInput."""
        at, old, new = np.array(chamber.at), was.shape[::-1], things.shape[::-1]
        first = np.where(at == 0, 0, np.maximum(at + origin, 0))
        end = np.where(at + chamber.size == old, new, np.minimum(at + chamber.size + origin, new))
        if (end <= first).any():
            raise BadInput("that would cut a whole chamber off the vault")
        return replace(chamber, at=tuple(first.tolist()), size=tuple((end - first).tolist()))

    guardian = moved(vault.guardian) if vault.guardian else None
    vault = Vault(tuple(map(stretched, vault.chambers)), tuple(map(moved, vault.doorways)), guardian)
    doors, doorways = runs((things == tiles.DOOR).T), []
    for doorway in vault.doorways:
        barred = any(doorway.holds(door[:2]) for door in doors)
        fits = barred == (doorway.kind in BARRED)
        if fits or barred or doorway.chambers[0] != doorway.chambers[1]:
            doorways.append(doorway if fits else replace(doorway, kind="locked" if barred else "open"))
    for column, top, end in doors:
        if not vault.doorway_at((column, top)):
            chamber = vault.chamber_at((column, top)) or 0
            doorways.append(Doorway((column, top), (1, end - top), (chamber, chamber), "locked"))
    return replace(vault, doorways=tuple(doorways))


def quarry_cells(level: Level) -> Flags:
    """The pollen and beetles that a chamber's goal asks for."""
    cells = np.zeros(level.things.shape, np.bool_)
    for chamber in level.vault.chambers if level.vault else ():
        if chamber.goal in QUARRY:
            cells[chamber.cells] = level.things[chamber.cells] == QUARRY[chamber.goal][0]
    return cells


def bound_by_plan(level: Level) -> Flags:
    """The cells that a vault's rules rest on: each door's frame, and the guardian's arena with its floor."""
    cells = np.zeros(level.things.shape, np.bool_)
    if level.vault:
        for column, top, end in runs((level.things == tiles.DOOR).T):
            cells[top - 1 : end + 1, column - 1 : column + 2] = True
        if arena := level.vault.guardian:
            rows, columns = arena.cells
            cells[rows.start : rows.stop + 1, columns] = True
    return cells
