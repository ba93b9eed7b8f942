"""What the garden owes the player: whatever is waiting to be shown, advice, and the way down."""

from typing import Literal, NamedTuple

from game.campaign.descents import Expedition
from game.campaign.garden import Garden
from game.campaign.grounds import Landmark
from game.campaign.milestones import CHARMS, HEART, MILESTONES, STALL
from game.campaign.orders import first_order
from game.campaign.routes import THRESHOLD, route_for
from game.flowers.species import chart
from game.ui.app import App, Scene
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.descent import descend, take_up
from game.ui.scenes.full_chart import FullChart
from game.ui.scenes.gate import Gate
from game.ui.scenes.litter import Litter
from game.ui.scenes.tidings import Tidings
from game.ui.widgets.pen import Phrase

Goal = Landmark | Literal["", "pot", "bough"]


class Advice(NamedTuple):
    words: Phrase
    toward: Goal = ""


def awaiting(app: App) -> Scene | None:
    """Called every frame in the garden, and comes before walking in it."""
    garden, record = app.garden, app.garden.record
    if record.descent:
        return take_up(app, Expedition(garden))
    if record.pouch:
        return Blooming(app, garden.bloom())
    if record.litter:
        return Litter(app)
    if news := next((each for each in MILESTONES if each.name not in record.lessons and each.reached(garden)), None):
        return Tidings(app, news)
    if "full chart" not in record.lessons and garden.species_earned() == len(chart().species):
        garden.learn("full chart")
        return FullChart(app)
    app.glasshouse.grow(first_order(route_for(garden, garden.planted)))
    return None


def through_the_gate(app: App) -> Scene:
    return Gate(app) if app.garden.planted else descend(app, THRESHOLD)


def advice(garden: Garden) -> Advice | None:
    """One thing at a time, and nothing once it has been done."""
    record = garden.record
    if not record.plants:
        if "jump" not in record.lessons:
            return Advice(("[left]", "[right]", "Run", "[jump]", "Jump"), "gate")
        return Advice(("The pots are empty. Seeds lie below, through the gate",), "gate")
    if not record.litters and not garden.why_not_breed():
        return Advice(("Stand by a flower and press", "[use]", "to tend and breed it"), "pot")
    if not record.journey.realms:
        return Advice(("At the gate, choose a flower. The ruin grows a world in its image",), "gate")
    if "dials" not in record.lessons and record.today.number == 4:
        return Advice(("[dials]", "opens the dials that grow things, here and below"))
    if STALL.reached(garden) and not record.met and record.today.number == 3:
        return Advice(("The trader buys spare flowers, and pays well for requests",), "stall")
    if not record.today.litters and not garden.why_not_breed() and record.today.number < 4:
        return Advice(("Spend your pollen on breeding. Most species grow no other way",), "pot")
    if not garden.why_not_water() and record.today.number < 8 and not all(plant.blooms for plant in garden.living()):
        return Advice(("A drooping flower has no blooms to breed with. Water it at the well",), "well")
    if record.today.number == 2:
        return Advice(("At the gate, each flower shows how many new species its world holds",), "gate")
    if HEART.reached(garden) and not record.heart.keys:
        return Advice(("The Heart is open. Its door is at the gate",), "gate")
    if CHARMS.reached(garden) and not record.charms.written:
        return Advice(("A blank charm hangs by the gate. Write it, and wear it below",), "bough")
    return None
