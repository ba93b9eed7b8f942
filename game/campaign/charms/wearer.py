"""What a simulated player does with charms."""

import numpy as np

from game.campaign.descents import Expedition
from game.campaign.players import Hands
from game.engine.tick import step
from game.engine.world import copy_world, is_over


def play_wearing(trip: Expedition, hands: Hands, rng: np.random.Generator) -> bool:
    """Play the level to its end, and say whether a hint was taken.

    No charm changes movement, so the hands play a copy of the world and their buttons are then pressed in the real one.
    """
    level, world, hinted = trip.level, trip.world, False
    if not trip.descent.charms.cards:
        return hands(level, world, rng).hinted
    while True:
        played = hands(level, rehearsal := copy_world(world), rng)
        hinted |= played.hinted
        for buttons in played.buttons.tolist():
            if happened := step(world, level.stage, buttons):
                trip.worn.notice(happened)
        if is_over(world) or rehearsal.hearts:  # Otherwise a charm saved the last heart, and there is more to play.
            return hinted
