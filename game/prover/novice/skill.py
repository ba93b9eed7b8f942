"""What sets one simulated player apart from another."""

from dataclasses import dataclass

from game.engine.world import TICKS_PER_SECOND

MINUTE = 60 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Skill:
    """The defaults are for someone who has played few platformers. Times are in ticks."""

    delay: int = 15
    """From something going wrong to doing anything about it."""
    noise: float = 3.0
    """The standard deviation of the moment of each press and release."""
    hesitation: int = 60
    """The usual pause before a hard jump. Thinking at a lever takes a few of these."""
    seed_tries: int = 3
    """How many falls near a seed it takes to give up on it. At 0, seeds are ignored."""
    pollen_detour: int = 45
    """How far out of the way a grain of pollen is worth going, on average."""
    hint_after: int = 3 * MINUTE
    """How long in a tomb without finding a seed, before asking for hints."""
    patience: int = 10 * MINUTE
    """How long in one level before giving up."""


NOVICE = Skill()
