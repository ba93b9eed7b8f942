"""Wild flowers, pollination and crosses."""

from typing import Literal

import msgspec
import numpy as np
from msgspec.structs import replace

from game.base.errors import BadInput
from game.flowers.genome import COLOURING_OUTPUTS, INPUTS, LAYERS, LIMITS, OUTLINE_OUTPUTS, PETALS, Flower, Unit
from game.learning import neat

Hold = Literal["nothing", "petals", "outline", "colour"]

HELD_GENES: dict[Hold, tuple[str, ...]] = {
    "nothing": (),
    "petals": ("petals",),
    "outline": ("petals", "layers", "point", "breadth", "outline"),
    "colour": ("hue", "pallor", "colouring"),
}
WILD_GENERATIONS = 8
WILD_MUTATION = neat.Mutation(reweigh=0.25, add_node=0.5, add_link=0.7, power=0.7)
WILD_PETALS = (4, 5, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 9, 10, 11, 12, 13, 14)
WILD_LAYERS = (1, 2, 2, 2, 3, 3, 3, 4, 4)


class Breeding(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    wildness: Unit = 0.5  # How far genes and weights move.
    hold: Hold = "nothing"  # What children keep of the first parent.
    reweigh: Unit = 0.6  # The chance for each link.
    add_node: Unit = 0.25  # The chance for each network.
    add_link: Unit = 0.4  # Likewise.


USUAL = Breeding()


def breeding(**settings: object) -> Breeding:
    """Settings as a user gave them, checked."""
    try:
        return msgspec.convert(settings, Breeding)
    except msgspec.ValidationError as error:
        raise BadInput(f"wildness runs from 0 to 1, and hold is one of {', '.join(HELD_GENES)}: {error}") from None


def wild_flower(rng: np.random.Generator) -> Flower:
    """A flower whose networks have been bred for some generations from minimal ones."""
    outline, colouring = (
        neat.mutate(neat.minimal(INPUTS, outputs, rng), rng, WILD_MUTATION, LIMITS, WILD_GENERATIONS)
        for outputs in (OUTLINE_OUTPUTS, COLOURING_OUTPUTS)
    )
    return Flower(
        petals=neat.pick(WILD_PETALS, rng),
        layers=neat.pick(WILD_LAYERS, rng),
        point=_unit(rng.beta(0.55, 0.55)),
        breadth=_unit(rng.beta(1.5, 1.3)),
        heart=_unit(rng.random()),
        hue=_turn(rng.random()),
        pallor=_unit(rng.beta(1.5, 1.5)),
        outline=outline,
        colouring=colouring,
    )


def breed(mother: Flower, father: Flower | None, rng: np.random.Generator, how: Breeding = USUAL) -> Flower:
    """One child of a cross or, with no father, of a flower pollinated by itself."""
    child = _mutate(mother if father is None else _cross(mother, father, rng), rng, how)
    return replace(child, **{gene: getattr(mother, gene) for gene in HELD_GENES[how.hold]})


def drift(flower: Flower, rng: np.random.Generator, wildness: float) -> Flower:
    """Move the plain genes and leave the networks."""
    return replace(
        flower,
        petals=_step(flower.petals, PETALS, rng, 0.7 * wildness),
        layers=_step(flower.layers, LAYERS, rng, 0.6 * wildness),
        point=_unit(rng.normal(flower.point, 0.26 * wildness)),
        breadth=_unit(rng.normal(flower.breadth, 0.3 * wildness)),
        heart=_unit(rng.normal(flower.heart, 0.25 * wildness)),
        hue=_turn(rng.normal(flower.hue, 0.08 * wildness)),
        pallor=_unit(rng.normal(flower.pallor, 0.3 * wildness)),
    )


def _mutate(flower: Flower, rng: np.random.Generator, how: Breeding) -> Flower:
    mutation = neat.Mutation(how.reweigh, how.add_node, how.add_link, power=0.9 * how.wildness)
    return replace(
        drift(flower, rng, how.wildness),
        outline=neat.mutate(flower.outline, rng, mutation, LIMITS),
        colouring=neat.mutate(flower.colouring, rng, mutation, LIMITS),
    )


def _cross(mother: Flower, father: Flower, rng: np.random.Generator) -> Flower:
    def between(hers: float, his: float) -> float:
        # Mostly near one parent, so that a child has her colour and his shape, not an average of everything.
        return hers + (his - hers) * rng.beta(0.4, 0.4)

    short_way = (father.hue - mother.hue + 0.5) % 1 - 0.5
    first, second = neat.pick(((mother, father), (father, mother)), rng)
    return Flower(
        petals=round(between(mother.petals, father.petals)),
        layers=round(between(mother.layers, father.layers)),
        point=between(mother.point, father.point),
        breadth=between(mother.breadth, father.breadth),
        heart=between(mother.heart, father.heart),
        hue=between(mother.hue, mother.hue + short_way),
        pallor=between(mother.pallor, father.pallor),
        outline=neat.cross(first.outline, second.outline, rng, LIMITS),
        colouring=neat.cross(second.colouring, first.colouring, rng, LIMITS),
    )


def _step(count: int, bounds: tuple[int, int], rng: np.random.Generator, chance: float) -> int:
    moved = count + neat.pick((-1, 1), rng) * (rng.random() < chance)
    return min(max(moved, bounds[0]), bounds[1])


def _unit(value: float) -> float:
    """Reflected into 0..1: clamping would heap flowers at the ends."""
    return round(1 - abs(value % 2 - 1), 3)


def _turn(value: float) -> float:
    return round(value % 1, 3)
