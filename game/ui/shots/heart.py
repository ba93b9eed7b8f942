"""Staged scenes of the Heart and the ending."""

from game.base.seeds import stream
from game.campaign.garden import Garden
from game.campaign.heart import Heart
from game.campaign.heart_record import CHAMBERS
from game.campaign.record import Plant
from game.flowers.breeding import breed
from game.flowers.species import chart
from game.ui.scenes.ending import Ending
from game.ui.scenes.full_chart import FullChart
from game.ui.scenes.heart import HeartDoor
from game.ui.shots.puppeteer import Puppeteer, Shot, opening

SPECIES = 46


def reach_the_heart(garden: Garden, species: int = SPECIES) -> None:
    """Add children of the chart's specimens until there are this many species."""
    rng = stream(garden.record.seed, "shot of the heart")
    while len(garden.herbarium()) < species:
        blank = rng.choice([each.number for each in chart().species if each.number not in garden.herbarium()])
        garden.welcome(breed(chart().species[blank].specimen, None, rng), (0,))
        garden.record.litters += 1


def breed_a_key(garden: Garden, opens: bool = True) -> Plant:
    """The garden's newest plant: one that opens the next chamber or, if not, comes near."""
    heart, rng = Heart(garden), stream(garden.record.seed, "shot of a key", len(garden.record.plants))
    while True:
        child = breed(chart().species[rng.integers(len(chart().species))].specimen, None, rng)
        if heart.nearness(child) > 0.6 and heart.grow(child).passable == opens:
            return garden.welcome(child, (0,)).plant


def _cross(garden: Garden, chambers: int) -> None:
    reach_the_heart(garden)
    for _ in range(chambers):
        garden.record.heart.keys.append(breed_a_key(garden).number)
    garden.record.heart.ended = chambers == CHAMBERS


def _door(chamber: int, opens: bool = True) -> Shot:
    def stage(hands: Puppeteer) -> None:
        _cross(hands.app.garden, chamber)
        if chamber < CHAMBERS:
            breed_a_key(hands.app.garden, opens)
        opening(HeartDoor, 3)(hands)

    return stage


def _crossing(chamber: int, share: float) -> Shot:
    def stage(hands: Puppeteer) -> None:
        _door(chamber)(hands)
        hands.app.scene.act("accept")
        hands.wait(0.1)
        route = hands.way_out()
        hands.play(route[: round(share * len(route))])

    return stage


def _ending(seconds: float) -> Shot:
    def stage(hands: Puppeteer) -> None:
        _cross(hands.app.garden, CHAMBERS)
        hands.app.push(Ending(hands.app))
        hands.app.scene.age = seconds - 0.5
        hands.wait(0.5)

    return stage


def _full_chart(hands: Puppeteer) -> None:
    reach_the_heart(hands.app.garden, len(chart().species))
    opening(FullChart, 6)(hands)


SHOTS: dict[str, Shot] = {
    "heart": _door(0, opens=False),
    "heart-well": _door(1),
    "heart-thicket": _door(2, opens=False),
    "heart-awake": _door(CHAMBERS),
    "chasm": _crossing(0, 0.55),
    "well": _crossing(1, 0.6),
    "thicket": _crossing(2, 0.7),
    "waking": _ending(7.6),
    "rising": _ending(19),
    "ending": _ending(38),
    "full-chart": _full_chart,
}
