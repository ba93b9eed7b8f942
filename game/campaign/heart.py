"""The Heart: three chambers, each opened by a different flower that the player bred."""

from game.base.errors import Unmet
from game.campaign import milestones
from game.campaign.garden import Garden
from game.campaign.heart_record import CHAMBERS
from game.campaign.record import Plant
from game.engine.world import World
from game.flowers.genome import Flower
from game.flowers.traits import traits
from game.generators.heart.bones import Dials
from game.generators.heart.chambers import DESIGNS, Chamber, Design, dials_of, grow_chamber


def dials_for(flower: Flower) -> Dials:
    return dials_of(traits(flower))


class Heart:
    def __init__(self, garden: Garden) -> None:
        self._garden, self._record = garden, garden.record.heart

    @property
    def open(self) -> bool:
        return milestones.HEART.reached(self._garden)

    @property
    def chamber(self) -> int:
        """The next to cross, or CHAMBERS when none is left."""
        return len(self._record.keys)

    @property
    def design(self) -> Design:
        if self.chamber == CHAMBERS:
            raise Unmet("Every chamber of the Heart has been crossed")
        return DESIGNS[self.chamber]

    @property
    def keys(self) -> list[Plant]:
        """The plants that opened the chambers so far."""
        return [self._garden.record.plants[number] for number in self._record.keys]

    def candidates(self) -> list[Plant]:
        return [plant for plant in self._garden.record.plants if self._may_serve(plant)]

    def grow(self, flower: Flower) -> Chamber:
        return grow_chamber(self.design, dials_for(flower))

    def nearness(self, flower: Flower) -> float:
        """How well a flower looks to fit the riddle, from 0 to 1. It has no say in whether the chamber opens."""
        return self.design.nearness(dials_for(flower))

    def cross(self, plant: Plant, world: World) -> None:
        """Record a win in the chamber that this plant grew."""
        if not self.open:
            raise Unmet(f"The Heart opens at {milestones.HEART.species} species")
        if not self._may_serve(plant):
            raise Unmet(f"{plant.name} cannot be planted here: each chamber takes a different flower that you bred")
        if not (chamber := self.grow(plant.flower)).passable:
            raise Unmet(chamber.advice)
        if not world.won:
            raise Unmet("The chamber has not been crossed yet")
        self._garden.record.pollen += int(world.pollen)
        self._record.keys.append(plant.number)
        self._record.ended = self.chamber == CHAMBERS
        self._garden.save()

    def _may_serve(self, plant: Plant) -> bool:
        return bool(plant.parents) and not (plant.gift or plant.gone or plant.number in self._record.keys)
