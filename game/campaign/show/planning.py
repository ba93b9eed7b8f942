"""A show is made backward: from tastes that breed a striking bed, to critics who wish for just that."""

import functools
from collections.abc import Callable
from typing import NamedTuple, get_args

import numpy as np
from msgspec.structs import replace

from game.base.seeds import stream
from game.campaign.show.breeder import Colour, Tastes, breed_alone
from game.campaign.show.critics import MOST, Wish
from game.flowers.breeding import wild_flower
from game.flowers.features import Looks, looks
from game.flowers.genome import Flower
from game.learning.neat import pick

LOVES = {"colour": get_args(Colour)[1:], "petals": ("fewer", "more"), "edge": ("round", "spiky")}
VARIED = {"colour": 5, "petals": 4}


class Plan(NamedTuple):
    seed: int
    stocks: tuple[Flower, ...]
    wishes: tuple[Wish, ...]
    answer: Tastes

    def bed(self, tastes: Tastes) -> tuple[Looks, ...]:
        return breed_alone(self.stocks[tastes.stock - 1], tastes, self.seed)[-1].seen

    def is_met_by(self, tastes: Tastes) -> bool:
        bed = self.bed(tastes)
        return all(wish.met_by(bed) for wish in self.wishes)


@functools.lru_cache(maxsize=1)
def plan_show(seed: int, tell: Callable[[int], None] = lambda _: None) -> Plan:
    """`tell` hears the number of each attempt, and may raise to cancel."""
    attempt = 0
    while not ((plan := _draft(seed, stream(seed, "critics", attempt))) and _is_fair(plan) and _needs_every_love(plan)):
        tell(attempt := attempt + 1)
    return plan


def _draft(seed: int, rng: np.random.Generator) -> Plan | None:
    stocks, free = tuple(wild_flower(rng) for _ in range(3)), pick(("colour", "petals", ""), rng)
    loves = {trait: "any" if trait == free else pick(ways, rng) for trait, ways in LOVES.items()}
    stock, wildness, parents = (int(rng.integers(low, high)) for low, high in ((1, 4), (3, 6), (2, 5)))
    plan = Plan(seed, stocks, (), replace(Tastes(stock, wildness=wildness, parents=parents), **loves))
    bed = plan.bed(plan.answer)
    counts = sorted((seen.petals for seen in bed), reverse=loves["petals"] == "more")
    wishes = tuple(
        Wish(trait, way, VARIED[trait] if way == "any" else counts[MOST - 1]) for trait, way in loves.items()
    )
    # Only a wish that its stock does not already grant asks anything of the breeder.
    given = sum(wish.way != "any" and wish.likes(looks(stocks[stock - 1])) for wish in wishes)
    return plan._replace(wishes=wishes) if given <= (not free) and all(wish.met_by(bed) for wish in wishes) else None


def _is_fair(plan: Plan) -> bool:
    """A tuning a notch away must please the critics too, so that the answer is an idea and not a lucky number."""
    answer = plan.answer
    turns = [(name, getattr(answer, name) + way) for name in ("wildness", "parents") for way in (-1, 1)]
    near = (replace(answer, **{name: value}) for name, value in turns if 1 <= value <= 5)
    return any(map(plan.is_met_by, near)) and not plan.is_met_by(Tastes())


def _needs_every_love(plan: Plan) -> bool:
    """Without any one of them, no stock pleases the critics."""
    loves = [trait for trait in LOVES if getattr(plan.answer, trait) != "any"]
    careless = (replace(plan.answer, stock=stock, **{trait: "any"}) for trait in loves for stock in (1, 2, 3))
    return not any(map(plan.is_met_by, careless))
