"""What the garden owes the player: whatever is waiting to be shown, advice, and the way down."""

from typing import Literal, NamedTuple

from game.campaign.descents import Expedition
from game.campaign.garden import Garden
from game.ui.app import App, Scene
from game.ui.scenes.blooming import Blooming
from game.ui.scenes.descent import Descent, descend
from game.ui.scenes.gate import Gate
from game.ui.scenes.litter import Litter
from game.ui.widgets.pen import Phrase

Landmark = Literal["", "gate", "pot", "lectern", "stall", "well"]


class Advice(NamedTuple):
    words: Phrase
    toward: Landmark = ""


def awaiting(app: App) -> Scene | None:
    """Called every frame in the garden, and comes before walking in it."""
    record = app.garden.record
    if record.descent:
        return Descent(app, Expedition(app.garden))
    if record.pouch:
        return Blooming(app, app.garden.bloom())
    if record.litter:
        return Litter(app)
    return None


def through_the_gate(app: App) -> Scene:
    return Gate(app) if app.garden.planted else descend(app)


def advice(garden: Garden) -> Advice | None:
    record = garden.record
    if "jump" not in record.lessons:
        return Advice(("[left]", "[right]", "Run", "[jump]", "Jump"), "gate")
    if not record.plants:
        return Advice(("The pots are empty. Seeds lie below, through the gate",), "gate")
    if not record.litters and not garden.why_not_breed():
        return Advice(("Stand by a flower and press", "[use]", "to breed it"), "pot")
    if record.descents < 2:
        return Advice(("Plant a flower at the gate, and the ruin grows a world in its image",), "gate")
    return (
        None if "dials" in record.lessons else Advice(("[dials]", "turns the dials that grow things, here and below"))
    )
