"""What is said of a plant wherever it is shown."""

from game.campaign.record import Plant
from game.flowers.species import chart
from game.ui.art import tokens
from game.ui.art.colours import CREAM, MUTED
from game.ui.widgets.pen import Pen, Phrase


def rarity(species: int) -> Phrase:
    word = chart().species[species].rarity
    count, colour = tokens.RARITIES[word]
    return *[tokens.star(colour)] * count, word.capitalize()


def origin(plant: Plant) -> str:
    if plant.gift:
        return "Bred from a gift" if plant.parents else "A gift from a friend"
    return "Bred in your garden" if plant.parents else "Bought at the stall" if plant.bought else "Found wild"


def portrait(pen: Pen, plant: Plant, x: float, y: float, size: float) -> None:
    """The flower, over three lines that take 110 units."""
    species, under = chart().species[plant.species], y + size / 2
    pen.glow(species.colour, x, y, 0.75 * size, 0.22)
    pen.flower(plant.flower, x, y, size)
    pen.text(plant.name, x, under + 26, 26, CREAM, "centre", max(size, 210))
    pen.text(species.name, x, under + 58, 17, MUTED, "centre", max(size, 210))
    pen.phrase(rarity(plant.species), x, under + 86, 15)
