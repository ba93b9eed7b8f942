"""A descent follows a tale: which one, what each door does, and what it all comes to."""

from collections.abc import Sequence

from game.base.seeds import derive, stream
from game.campaign.journey import Leg, Route
from game.campaign.prices import LITTER_COST
from game.campaign.record import Record
from game.campaign.tales.fortunes import GIFT, LIGHT_SHARE, TOLL, WAGER
from game.campaign.tales.pacing import pace
from game.campaign.tales.plot import Plot
from game.campaign.tales.shelf import own_plots, shelf
from game.campaign.tales.tale import Lines, Tale, fortunes_in
from game.campaign.wild_seeds import wild_seed
from game.engine.world import HEARTS
from game.flowers.species import chart

FAREWELL = "You turn for home. The rest of this tale will keep until another day."
QUIET_DESCENTS = 2
"""The first tomb, and the first world that a flower grows."""


def tales_have_begun(record: Record) -> bool:
    return record.descents >= QUIET_DESCENTS and bool(record.journey.realms)


def tale_for(record: Record, route: Route) -> Tale | None:
    """The bookmarked one, or each in turn. The daily descent's is the same for everyone."""
    if not (route.flower and tales_have_begun(record)):
        return None
    if route.date:
        return tale_of(route)
    plots = shelf().plots
    in_turn = plots[(record.descents - QUIET_DESCENTS) % len(plots)]
    return tale_of(route, next((plot for plot in plots if plot.title == record.journey.bookmark), in_turn))


def tale_of(route: Route, plot: Plot | None = None) -> Tale:
    plot = plot or own_plots()[derive(route.seed, "tale") % len(own_plots())]
    farewells = plot.situation.farewells or (FAREWELL,)
    return Tale(plot.title, farewells[route.seed % len(farewells)], pace(plot, len(route.places) - 1, route.seed))


def hearts_after(lines: Lines, hearts: int) -> int:
    for fortune in fortunes_in(lines):
        hearts = HEARTS if fortune == "mend" else max(hearts - (fortune == "hurt"), 1)
    return hearts


def turn_page(tale: Tale, door: int, route: Route, found: frozenset[int]) -> None:
    """Go through the door with this number."""
    tale.earlier, tale.here = tale.told, tale.here.through(door)
    give_seeds(tale, tale.here.lines, route, found)


def give_seeds(tale: Tale, lines: Lines, route: Route, found: frozenset[int]) -> None:
    assert route.flower
    for _ in range(fortunes_in(lines).count("seed")):
        rng = stream(route.seed, "the tale's seed", len(tale.seeds))
        tale.seeds += (wild_seed(chart().classify(route.flower), found, len(tale.earlier), False, rng),)


def windfall(tale: Tale, legs: Sequence[Leg], at_the_bottom: bool) -> int:
    """The pollen that it has given, less what it has cost. It never takes the price of a litter."""
    fortunes = fortunes_in(sum(tale.told, tale.closing(at_the_bottom)))
    pollen = GIFT * fortunes.count("gain") - TOLL * fortunes.count("pay")
    for lines, leg in zip(tale.told, legs, strict=False):
        pollen += ("light" in fortunes_in(lines)) * (leg.pollen // LIGHT_SHARE)
        pollen += ("hurry" in fortunes_in(lines)) * leg.par_met * WAGER
    return max(pollen, min(LITTER_COST - sum(leg.pollen for leg in legs), 0))


def end_tale(record: Record, tale: Tale, route: Route, found: frozenset[int], at_the_bottom: bool) -> None:
    give_seeds(tale, closing := tale.closing(at_the_bottom), route, found)
    record.journey.heard |= {mark_of(line.words) for line in sum(tale.told, closing)}
    if at_the_bottom and record.journey.bookmark == tale.title:
        record.journey.bookmark = ""


def mark_of(sentence: str) -> int:
    """Short enough to keep for every line that has been heard."""
    return derive(sentence) % 2**32
