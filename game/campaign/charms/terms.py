"""What a card may say: its triggers, effects and costs, and what each is worth.

Worth is reckoned in pollen. A cost pays for only so much of it in a descent, which is what keeps every card fair.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

type Gift = Literal[
    "pollen", "draw", "heart", "ward", "seed", "clasp", "purse", "time", "hint", "fireflies",
    "litter", "omen", "well", "haggle", "favour",
]  # fmt: skip
BOONS: tuple[Gift, ...] = "litter", "omen", "well", "haggle", "favour"
"""The gifts that are carried home, and wait there until they are used."""


class Trigger(NamedTuple):
    words: str
    often: float
    """Times in a descent, between the simulated novice and expert."""
    daring: float = 1
    """What is hard to bring about makes a cost go further."""


class Effect(NamedTuple):
    words: str
    gift: Gift
    amount: int
    worth: int
    most: int
    """Wakings in a descent, whatever is paid."""


class Cost(NamedTuple):
    words: str
    pays: int


TRIGGERS = {
    "gather": Trigger("With every tenth pollen in a level", 8),
    "lamp": Trigger("When you light a new lamp", 7),
    "seed": Trigger("When you pick up a seed", 6),
    "stomp": Trigger("When you stomp a beetle", 4, 1.1),
    "pod": Trigger("When you burst a pod", 1.5, 1.2),
    "spring": Trigger("When a new spring throws you", 3, 1.1),
    "moth": Trigger("When you bounce off a new moth", 1, 1.3),
    "ride": Trigger("When a new ledge carries you", 3, 1.1),
    "lever": Trigger("When you first pull a lever", 4, 1.1),
    "key": Trigger("When you find a key", 1.5, 1.2),
    "guardian": Trigger("When you strike a guardian", 2, 1.2),
    "hurt": Trigger("When you are hurt", 2),
    "last heart": Trigger("When you are down to one heart", 1, 1.2),
    "way out": Trigger("When you reach the way out", 3),
    "unhurt": Trigger("When you finish a level unhurt", 2, 1.2),
    "every seed": Trigger("When you finish with every seed", 3, 1.1),
    "par": Trigger("When you beat the clock or par", 2, 1.3),
}
EFFECTS = {
    "1 pollen": Effect("Gain 1 pollen", "pollen", 1, 1, 20),
    "3 pollen": Effect("Gain 3 pollen", "pollen", 3, 3, 12),
    "8 pollen": Effect("Gain 8 pollen", "pollen", 8, 8, 5),
    "20 pollen": Effect("Gain 20 pollen", "pollen", 20, 20, 2),
    "draw": Effect("The next 6 grains fly to you", "draw", 6, 5, 8),
    "heart": Effect("Mend a heart", "heart", 1, 33, 1),
    "ward": Effect("Your next hurt takes no heart", "ward", 1, 21, 1),
    "seed": Effect("Gain a wild seed", "seed", 1, 30, 1),
    "clasp": Effect("If you fall, keep one more seed", "clasp", 1, 12, 1),
    "purse": Effect("If you fall, keep 10 more pollen", "purse", 10, 4, 6),
    "time": Effect("Par eases by 8 seconds, or a pull", "time", 1, 4, 4),
    "hint": Effect("Hints are free for one level", "hint", 1, 3, 2),
    "fireflies": Effect("Fireflies show you the next seed", "fireflies", 1, 2, 9),
    "litter": Effect("Your next litter costs 5 less", "litter", 5, 4, 8),
    "omen": Effect("A litter will mark its new species", "omen", 1, 14, 2),
    "well": Effect("The well holds another watering", "well", 1, 4, 2),
    "haggle": Effect("A seed at the stall costs 10 less", "haggle", 10, 7, 3),
    "favour": Effect("A request will pay 12 more", "favour", 12, 9, 3),
}
COSTS = {
    "nothing": Cost("It asks nothing", 6),
    "dry well": Cost("You come home to a dry well", 9),
    "shy": Cost("Once you are hurt, it sleeps a level", 12),
    "small toll": Cost("Pay 2 pollen at each way out", 15),
    "bare stall": Cost("You come home to a bare stall", 18),
    "no bonus": Cost("Par earns you no bonus", 21),
    "dear litters": Cost("You come home to litters 5 dearer", 24),
    "a seed": Cost("Your least seed stays below", 27),
    "great toll": Cost("Pay 5 pollen at each way out", 30),
    "no rest": Cost("Landings mend no heart", 33),
    "two hearts": Cost("You set out with two hearts", 36),
    "crumbles": Cost("It crumbles after three descents", 42),
}
TERMS: dict[str, Mapping[str, Trigger | Effect | Cost]] = {
    "trigger": TRIGGERS,
    "effect": EFFECTS,
    "cost": COSTS,
}
TOLLS = {"small toll": 2, "great toll": 5}
DEARER = 5
LIFE = 3
"""Descents, of a charm that crumbles."""
RENEWED_BY = 3
"""Levels won. Were wakings renewed by any descent, turning home at the first landing would multiply them."""
EASED_SECONDS = 8
GLEAM = 0.1
"""How much further a cost goes for each of the three terms that was left to the quill."""


def power(trigger: str, effect: str) -> float:
    """What a cost must pay for the charm to wake as often as it is likely to be called on."""
    when, what = TRIGGERS[trigger], EFFECTS[effect]
    return min(when.often, what.most) * what.worth / when.daring


def eased_time(time_to_beat: int | None, eased: int) -> int | None:
    return time_to_beat and time_to_beat + EASED_SECONDS * eased


def affords(cost: str, effect: str) -> bool:
    return COSTS[cost].pays >= EFFECTS[effect].worth
