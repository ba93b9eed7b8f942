"""The simulated players: what each does with its hands, and how well it judges by eye."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.engine.level import Level
from game.engine.tick import run
from game.engine.world import Buttons, World
from game.prover.novice.mind import fumble
from game.prover.proof import prove, win_with_seeds
from game.prover.vaults.expedition import win_vault


class Played(NamedTuple):
    buttons: Buttons
    hinted: bool = False


Hands = Callable[[Level, World, np.random.Generator], Played]
"""Plays on in the world until it is won, lost or given up."""


@dataclass(frozen=True)
class Player:
    hands: Hands
    blur: float
    """The error of its eye for flowers."""
    plans: float
    """The share of its choices of door, gate flower and breeding settings that are made with a goal in mind."""
    dawdle: float
    """How long it takes over the garden, as a multiple of the expert's time."""


def _sure_hands(level: Level, world: World, _rng: np.random.Generator) -> Played:
    replay = win_vault(level, world, with_seeds=True) if level.vault else win_with_seeds(level)
    if (replay := prove(level, try_harder=False).replay if replay is None else replay) is not None:
        run(world, level.stage, replay)
    return Played(np.zeros(0, np.uint8) if replay is None else replay)


def _unsure_hands(level: Level, world: World, rng: np.random.Generator) -> Played:
    hints: list[None] = []
    buttons = fumble(level, world, rng, on_hint=lambda: hints.append(None))
    return Played(buttons, bool(hints))


PLAYERS = {"expert": Player(_sure_hands, 0.05, 1, 1), "novice": Player(_unsure_hands, 0.25, 0.5, 1.5)}
