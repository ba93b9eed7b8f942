"""The levels of a descent, grown in turn with nobody playing them."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from game.analysis.character import character
from game.base.errors import BadInput
from game.campaign.doors import code_of, toward_rumour
from game.campaign.journey import Door, Route
from game.campaign.orders import Character, first_order, ways_on
from game.campaign.tales.following import tale_of
from game.campaign.tales.plot import Plot
from game.campaign.visions import Outlook, Vision
from game.engine.level import Level


@dataclass(frozen=True)
class Storey:
    level: Level
    door: str | None
    """The one that led here, such as "thorns+"."""
    doors: tuple[str, ...]
    """Those that lead on."""
    character: Character
    lines: tuple[str, ...]
    """Of the tale, on the way in and, after the last level, on the way home."""


def scout(route: Route, chosen: Sequence[str] = (), plot: Plot | None = None) -> Iterator[Storey]:
    """Go through the chosen doors and, when those run out, toward the rumour. With no plot, the seed picks one."""
    return (storey for storey, _ in _descend(route, chosen, plot))


def foresee(route: Route, chosen: Sequence[str], look: str, reach: int, plot: Plot | None = None) -> Vision:
    """From the landing after the chosen doors, look so many levels down one more."""
    if len(chosen) + 1 >= len(route.places):
        raise BadInput(f"{len(chosen)} doors were named, but this descent has {len(route.places) - 1} landings")
    _, here = next(itertools.islice(_descend(route, chosen, plot), len(chosen), None))
    return here.vision(_door_named(look, ways_on(route, here.taken, here.behind), len(here.behind)), reach)


def _door_named(code: str, doors: Iterable[Door], level: int) -> Door:
    codes = {code_of(door): door for door in doors}
    if (wanted := code.strip().lower()) not in codes:
        raise BadInput(f"after level {level} there is no door {wanted!r}; choose from {', '.join(codes)}")
    return codes[wanted]


def _descend(route: Route, chosen: Sequence[str], plot: Plot | None) -> Iterator[tuple[Storey, Outlook]]:
    if len(chosen) >= len(route.places):
        raise BadInput(f"{len(chosen)} doors were named, but this descent has {len(route.places)} levels")
    order, taken, behind = first_order(route), tuple[Door, ...](), []
    passage = tale_of(route, plot).here
    while True:
        behind.append(character(level := order.grow()))
        ways = ways_on(route, taken, behind)
        lines = tuple(line.words for line in passage.lines + (() if ways else passage.through(0).lines))
        storey = Storey(level, code_of(taken[-1]) if taken else None, tuple(map(code_of, ways)), behind[-1], lines)
        yield storey, Outlook(route, taken, tuple(behind), passage)
        if not ways:
            return
        if len(taken) >= len(chosen):
            door = toward_rumour(route, taken, ways) or next(iter(ways))
        else:
            door = _door_named(chosen[len(taken)], ways, len(behind))
        order, taken, passage = ways[door], (*taken, door), passage.through(list(ways).index(door))
