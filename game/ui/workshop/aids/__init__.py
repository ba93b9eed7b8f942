"""The editor's aids on screen."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from game.engine.level import Level
from game.ui.workshop.aids.aiming import Aiming
from game.ui.workshop.aids.desk import Adopt, Desk
from game.ui.workshop.aids.pages import Completing, Continuing, Furnishing, Morphing, Repairing, Restyling
from game.ui.workshop.aids.proposing import Proposing
from game.ui.workshop.aids.reading import Reading
from game.workshop.sheet import Region
lazy from game.ui.workshop.workshop import Workshop


class Aid(NamedTuple):
    label: str
    help: str
    needs_region: bool
    opener: Callable[[Workshop, Level, Region | None, Adopt], None]
    """Pushes the aid's page, which calls `adopt` with a new level if the player keeps one."""


def _open(desk: Desk[Any]) -> None:
    desk.app.push(desk)
    desk.begin_work()


def _propose(page: type[Proposing], workshop: Workshop, level: Level, region: Region | None, adopt: Adopt) -> None:
    _open(page(workshop, level, region, adopt))


def _repair(workshop: Workshop, level: Level, _region: Region | None, adopt: Adopt) -> None:
    _open(Repairing(workshop, level, None, adopt))


def _morph(workshop: Workshop, level: Level, region: Region | None, adopt: Adopt) -> None:
    assert region
    workshop.app.push(
        Aiming(workshop.app, level, region, lambda toward: _open(Morphing(workshop, level, region, toward, adopt)))
    )


def _read(workshop: Workshop, level: Level, _region: Region | None, _adopt: Adopt) -> None:
    _open(Reading(workshop, level))


AIDS = (
    Aid("Complete", "Fill the selection to suit what lies round it.", True, partial(_propose, Completing)),
    Aid(
        "Continue",
        "Four ideas for the next screen, or the one after the selection.",
        False,
        partial(_propose, Continuing),
    ),
    Aid(
        "Restyle",
        "Draw the selection again in another style, keeping the way through.",
        True,
        partial(_propose, Restyling),
    ),
    Aid("Morph", "Turn the selection step by step into another part of the level.", True, _morph),
    Aid(
        "Furnish",
        "Lay out pollen and seeds anew, everywhere or in the selection.",
        False,
        partial(_propose, Furnishing),
    ),
    Aid("Repair", "See ways to make the level winnable and free of dead ends.", False, _repair),
    Aid("Critique", "Find its design patterns, its unusual spots and its hard parts.", False, _read),
)
