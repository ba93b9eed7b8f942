"""What a landing says of the rumoured seed."""

from game.campaign.descents import Expedition
from game.campaign.doors import lacking, words_on
from game.campaign.journey import Door, Route
from game.ui.art.colours import CREAM, GOLD, INK, MUTED
from game.ui.widgets.pen import Pen
from game.ui.widgets.web import rumoured_seed


def rumour_says(route: Route, taken: tuple[Door, ...]) -> str:
    wanted = [f"“{words_on(door)}”" for door in lacking(route, taken)]
    if len(wanted) > len(route.places) - 1 - len(taken):
        return "Its trail has gone cold."
    if len(wanted) > 1:
        return f"It takes {len(wanted)} marked doors, one after another: {' and '.join(wanted)}."
    return f"It lies just beyond the door marked {wanted[0]}." if wanted else ""


def draw_rumour(pen: Pen, trip: Expedition, x: float, y: float) -> None:
    if rumour := trip.route.rumour:
        found = any(leg.rumoured for leg in trip.descent.legs)
        passed = "You are carrying it." if found else "It lay in a level now behind you."
        pen.panel((x, y, 280, 204), INK, 0.85, 18)
        pen.ghost(rumour.species, x + 52, y + 54, 76)
        pen.text("Rumour tells of", x + 100, y + 40, 16, MUTED)
        pen.phrase(("a rare seed", rumoured_seed(rumour)), x + 100, y + 66, 20, GOLD, "left")
        pen.paragraph(rumour_says(trip.route, trip.descent.doors) or passed, x + 20, y + 112, 16, 240, CREAM)
