"""One show, being played: tune the Sprout, let it breed, and cross the world that the winning flower grows."""

import functools
import itertools
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from game.base.errors import Unmet
from game.base.seeds import derive
from game.campaign import prices
from game.campaign.garden import Garden
from game.campaign.orders import Order
from game.campaign.routes import SEEDS
from game.campaign.show.breeder import Season, Tastes, breed_alone
from game.campaign.show.planning import Plan
from game.campaign.worlds import wild_dials
from game.engine.tick import run
from game.engine.world import new_world
from game.flowers.genome import Flower
from game.generators.contract import dials_of
from game.prover.proof import prove

DIALS = dials_of(Tastes)
LAP, LAP_DANGER = 48, 2
SHOWINGS = 12
"""What a person gets through in three minutes."""

Action = Tastes | Literal["cross"]


class Show:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.solved = plan, False
        self.seasons: list[Season] = []

    @property
    def solution(self) -> Sequence[Action]:
        return self.plan.answer, "cross"

    @property
    def pleased(self) -> bool:
        return bool(self.seasons) and all(wish.met_by(self.seasons[-1].seen) for wish in self.plan.wishes)

    @property
    def winner(self) -> Flower:
        return self.seasons[-1].buds[self.seasons[-1].kept[0]]

    @property
    def lap(self) -> Order:
        """A few screens of what the winner would grow at the gate."""
        dials = replace(wild_dials(self.winner), length=LAP, difficulty=LAP_DANGER)
        return Order(dials, self.plan.seed % SEEDS, title="A lap of honour")

    def legal(self) -> Sequence[Action]:
        return ["cross"] if self.pleased else _every_taste()

    def act(self, action: Action) -> None:
        """The bot crosses. A player does so in the game instead."""
        if isinstance(action, Tastes):
            self.seasons = breed_alone(self.plan.stocks[action.stock - 1], action, self.plan.seed)
        elif self.pleased:
            world = new_world(level := self.lap.grow())
            if (replay := prove(level).replay) is not None:
                run(world, level.stage, replay)
            self.solved = bool(world.won)
        else:
            raise Unmet("The critics are not yet pleased")


def todays_seed(garden: Garden) -> int:
    return derive(garden.record.seed, "show", garden.record.today.number)


def award(garden: Garden) -> int:
    """The prize, which is given once between descents."""
    prize = 0 if garden.record.today.shown else prices.SHOW_PRIZE
    garden.record.pollen += prize
    garden.record.today.shown = True
    garden.save()
    return prize


@functools.cache
def _every_taste() -> list[Tastes]:
    return [Tastes(*stops) for stops in itertools.product(*(dial.stops for dial in DIALS))]  # type: ignore[arg-type]
